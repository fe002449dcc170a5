"""One action on a practice problem: a check, a hint, the full solution or a fresh start."""

from collections.abc import Callable

from markupsafe import Markup

from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import Marked, Part, Problem, Verdict
from mvlesson.practice.hints import hints, steps_to
from mvlesson.practice.pages.pieces import solution, verdict
from mvlesson.practice.pages.record import Record
from mvlesson.practice.progress import attempt

_SOLVED = 9  # No part has this many hints, so this stage of help always shows the solution.

MarkAll = Callable[[Problem, dict[str, str]], dict[str, Marked]]


class Turn:
    """The browser keeps the problem's state, as the notes of the last reply.

    `checked` has each part's text as it was last checked. `help` has how many stages of help each
    part has had. `done` says that no part is left untried; the home page's map reads that too.
    """

    def __init__(
        self, problem: Problem, request: Request, record: Record, mark_all: MarkAll
    ) -> None:
        self.problem = problem
        self.request = request
        self.record = record
        self.mark_all = mark_all
        self.names = [part.name for part in problem.parts]
        self.checked: dict[str, str] = dict(request.notes.get("checked", {}))
        self.help: dict[str, int] = dict(request.notes.get("help", {}))
        self.marked: dict[str, Marked] = {}

    def reply(self) -> Reply:
        action = self.request.action
        name = self.request.on
        reply = Reply()
        # A button may be pressed just as the problem changes, and then names none of its parts.
        if action == "check" and name in self.names:
            self._check(name)
            reply.focus = self._focus_after(name)
        elif action == "again":
            self.checked = {}
            self.help = {}
            reply.typed = dict.fromkeys(self.names, "")
            reply.focus = "title"
        else:
            self.marked = self.mark_all(self.problem, self.checked)
            if action == "hint" and name in self.names:
                self._reveal(name, self.help.get(name, 0) + 1)
                reply.focus = f"hint-{name}"
            elif action == "solve":
                for each in self.names:
                    self._reveal(each, _SOLVED)
                reply.focus = "title"
        reply.regions = self._regions()
        is_done = all(self._is_tried(each) for each in self._left())
        reply.notes = {"checked": self.checked, "help": self.help, "done": is_done}
        return reply

    def _check(self, name: str) -> None:
        """Marks the part. A repeated or unreadable answer is not recorded as an attempt."""
        typed = self.request.typed.get(name, "")
        is_new = self.checked.get(name) != typed
        self.checked[name] = typed
        self.marked = self.mark_all(self.problem, self.checked)
        if is_new and self._is_tried(name):
            self._record(name, self.marked[name])

    def _reveal(self, name: str, stage: int) -> None:
        was_shown = self._is_shown(name)
        self.help[name] = stage
        if self._is_shown(name) and not was_shown and not self._is_earned(name):
            self._record(name, None)

    def _record(self, name: str, marked: Marked | None) -> None:
        """Adds an attempt to the progress. With no `marked`, the answer was shown."""
        helped = name in self.help or self._is_given_away(name)
        self.record.add([attempt(self.problem, name, marked, self.request.now, helped)])

    def _is_given_away(self, name: str) -> bool:
        """Returns whether a solution that is on the screen uses this part's answer."""
        for part in self.problem.parts:
            if not self._is_shown(part.name):
                continue
            if any(name in step.formula.names for step in steps_to(self.problem, part)):
                return True
        return False

    def _is_earned(self, name: str) -> bool:
        return name in self.marked and self.marked[name].earns_marks

    def _is_tried(self, name: str) -> bool:
        return name in self.marked and self.marked[name].verdict != Verdict.UNREADABLE

    def _is_shown(self, name: str) -> bool:
        """Returns whether the part's solution is shown. It is the stage after the last hint."""
        stage = self.help.get(name, 0)
        return stage > 0 and stage > len(hints(self.problem, self.problem.part(name)))

    def _left(self) -> list[str]:
        """Returns the names of the parts that are neither right nor solved for the student."""
        return [name for name in self.names if not (self._is_earned(name) or self._is_shown(name))]

    def _focus_after(self, name: str) -> str:
        """Returns the id to move to after a check. Only a right answer moves the focus on."""
        if not self._is_earned(name):
            return ""
        left = self._left()
        after = self.names.index(name) + 1
        for each in self.names[after:] + self.names[:after]:
            if each in left:
                return f"box-{each}"
        return "next"

    def _regions(self) -> dict[str, str]:
        is_settled = not self._left()
        is_solved = all(self._is_shown(name) for name in self.names)
        regions = {"onward": macros("practice.html").onward(self.problem, is_settled, is_solved)}
        for part in self.problem.parts:
            typed = self.checked.get(part.name, "")
            regions[f"said-{part.name}"] = verdict(self.marked.get(part.name), typed)
            regions[f"help-{part.name}"] = self._help(part)
        return regions

    def _help(self, part: Part) -> Markup:
        page = macros("practice.html")
        if self._is_shown(part.name):
            return page.solved(part, solution(self.problem, part))
        if self._is_earned(part.name):
            return Markup()
        return page.help(part, hints(self.problem, part), self.help.get(part.name, 0))

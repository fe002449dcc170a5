"""The practice page: one problem at a time, with hints, and the student's progress below it."""

from functools import lru_cache

import marimo as mo

from mvlesson.errors import LessonError
from mvlesson.practice import WORKED, Part, Problem, Verdict, progress
from mvlesson.practice.hints import hints, steps_to
from mvlesson.practice.kinds import KINDS, find, kind_of
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.progress import attempt
from mvlesson.practice.standing import next_kind, reason, standing
from mvlesson.ui.answers import verdict
from mvlesson.ui.practice import problems
from mvlesson.ui.practice import progress as progress_view
from mvlesson.ui.practice.problems import button, notice, text
from mvlesson.ui.practice.sheet import Log, Reply, Request, sheet

_TOPICS = {
    "": "A mix, leaning to my weak spots",
    **{kind.id: kind.title for kind in KINDS.values()},
    "worked": "The course's worked examples",
}
_SOLVED = 9  # more stages of help than any part has


def desk() -> mo.ui.anywidget:
    return sheet(Desk().respond)


class Desk:
    def __init__(self) -> None:
        self._find = lru_cache(maxsize=1)(find)  # this visitor's own, and gone with them

    def respond(self, request: Request) -> Reply:
        log, query = Log(request), request.query
        topic, id = query.get("topic", [""])[-1], query.get("problem", [None])[-1]
        try:
            problem, fault = None if id is None else self._find(id.strip().lower()), ""
        except LessonError as error:
            problem, fault = None, str(error)
        if topic not in _TOPICS:
            problem, topic = None, ""
            fault = "This link names an unknown topic. Choose one from the list."

        if request.action == "topic":
            return Reply(address=_onward(request, log, None, request.on), focus="topic")
        if request.action == "next":
            return Reply(address=_onward(request, log, problem, topic), focus="title")
        if not problem and not fault:
            return Reply(address=_onward(request, log, None, topic))

        reply = _Turn(problem, request, log).reply() if problem else Reply()
        if request.action == "open":
            why = (
                ""
                if topic or not problem or problem.id in WORKED or not log.attempts
                else reason(standing(log.attempts), kind_of(problem))
            )
            shown = _problem(problem, why) if problem else _refusal(fault)
            reply.regions = {"page": _page(topic, shown)} | reply.regions
            reply.focus = request.on
        if request.action == "load":
            reply.regions["loaded"], reply.focus = _load(log, request.on), "choose"
        reply.regions |= {
            "damage": progress_view.damage(log),
            "standing": progress_view.panel(log),
            "files": progress_view.files(log),
        }
        reply.stored = log.text
        return reply


def _onward(request: Request, log: Log, current: Problem | None, topic: str) -> str:
    """The next problem's address."""
    if topic == "worked":
        ids = list(WORKED)
        id = ids[(ids.index(current.id) + 1) % len(ids) if current and current.id in ids else 0]
    else:
        draw, last = Draw(f"next-{request.seed}"), kind_of(current) if current else ""
        id = KINDS[topic or next_kind(standing(log.attempts), draw, last)].id_for(request.seed)
    return f"?problem={id}" + (topic and f"&topic={topic}")


def _load(log: Log, file: str) -> str:
    try:
        loaded = progress.loads(file)
    except LessonError as error:
        return notice(f"That file was not loaded. {error} Your progress here is unchanged.")
    before = len(log.attempts)
    log.add(loaded)
    return (
        f"<p>Loaded. Attempts in the file: {len(loaded)}. New to this browser: "
        f"{len(log.attempts) - before}.</p>"
    )


class _Turn:
    """One action on a problem. The notes hold each part's text as last checked, and its help."""

    def __init__(self, problem: Problem, request: Request, log: Log) -> None:
        self.problem, self.request, self.log = problem, request, log
        self.checked: dict[str, str] = dict(request.notes.get("checked", {}))
        self.help: dict[str, int] = dict(request.notes.get("help", {}))

    def reply(self) -> Reply:
        action, name = self.request.action, self.request.on
        names = [part.name for part in self.problem.parts]
        if action in ("check", "hint") and name not in names:  # pressed as the problem changed
            action = "refresh"
        typed = self.request.typed.get(name, "")
        fresh = action == "check" and self.checked.get(name) != typed
        if fresh:
            self.checked[name] = typed
        self.marked = mark_all(self.problem, self.checked)
        if fresh and self.marked[name].verdict != Verdict.UNREADABLE:
            self._record(name, shown=False)
        if action == "hint":
            self._reveal(name, self.help.get(name, 0) + 1)
        if action == "solve":
            for each in names:
                self._reveal(each, _SOLVED)

        left = [n for n in names if not (self._earned(n) or self._is_shown(n))]
        focus = {"hint": f"hint-{name}", "solve": "title"}.get(action, "")
        if action == "check" and self._earned(name):
            later = [n for n in left if names.index(n) > names.index(name)] or left
            focus = f"box-{later[0]}" if later else "next"
        regions = {"onward": self._onward(left)}
        for part in self.problem.parts:
            said = verdict(self.marked.get(part.name), self.checked.get(part.name, ""))
            regions |= {f"said-{part.name}": said, f"help-{part.name}": self._help(part)}
        return Reply(regions, notes={"checked": self.checked, "help": self.help}, focus=focus)

    def _earned(self, name: str) -> bool:
        return name in self.marked and self.marked[name].earns_marks

    def _is_shown(self, name: str) -> bool:
        stage = self.help.get(name, 0)
        return stage > 0 and stage > len(hints(self.problem, self.problem.part(name)))

    def _reveal(self, name: str, stage: int) -> None:
        was_shown, self.help[name] = self._is_shown(name), stage
        if self._is_shown(name) and not was_shown and not self._earned(name):
            self._record(name, shown=True)

    def _record(self, name: str, shown: bool) -> None:
        marked = None if shown else self.marked[name]
        seen = any(self._is_shown(p.name) and self._uses(p, name) for p in self.problem.parts)
        helped = name in self.help or seen
        self.log.add([attempt(self.problem, name, marked, self.request.now, helped)])

    def _uses(self, part: Part, name: str) -> bool:
        """Whether this part's solution shows that one's answer."""
        return any(f"<{name}>" in step.template for step in steps_to(self.problem, part))

    def _help(self, part: Part) -> str:
        stage, id = self.help.get(part.name, 0), f"hint-{part.name}"
        if self._is_shown(part.name):
            worked = problems.solution(self.problem, part)
            return f'<div class="mv-solution" id="{id}" tabindex="-1">{worked}</div>'
        if self._earned(part.name):
            return ""
        stages = hints(self.problem, part)
        words = "Show the answer" if stage == len(stages) else "Another hint" if stage else "Hint"
        given = "".join(f'<div class="mv-clue">{text(hint)}</div>' for hint in stages[:stage])
        return given + button(words, "hint", part.name, "mv-plain", id)

    def _onward(self, left: list[str]) -> str:
        solved = all(self._is_shown(part.name) for part in self.problem.parts)
        return (
            button("Next problem", "next", style="" if left else "mv-primary", id="next")
            + ("" if solved else button("Show the full solution", "solve", style="mv-plain"))
            + button("Copy link", "copy", f"?problem={self.problem.id}", "mv-plain")
        )


def _problem(problem: Problem, why: str) -> str:
    parts = "".join(
        problems.asked(
            problem,
            part,
            part.name,
            beside=button("Check", "check", part.name),
            below=f'<div id="help-{part.name}" aria-live="polite"></div>',
        )
        for part in problem.parts
    )
    return (
        f'<div class="mv-heading"><h2 id="title" tabindex="-1" data-top>{problem.title}</h2>'
        f'<span class="mv-quiet">{why}</span></div>'
        f'{problems.story(problem)}{parts}<div class="mv-row mv-closing" id="onward"></div>'
    )


def _refusal(fault: str) -> str:
    return f'<div role="alert">{notice(fault)}</div>' + button(
        "Start a new problem", "next", style="mv-primary"
    )


def _page(topic: str, problem: str) -> str:
    topics = "".join(
        f'<option value="{id}"{" selected" * (id == topic)}>{title}</option>'
        for id, title in _TOPICS.items()
    )
    return (
        '<label class="mv-row mv-topic">Topic <select id="topic" data-do="topic">'
        f"{topics}</select></label>"
        f'{problem}<h2 class="mv-section">Your progress</h2><div id="standing"></div>'
        '<div class="mv-row" id="files"></div><div id="loaded" role="status"></div>'
        '<input type="file" id="file" accept=".json" aria-label="Progress file" hidden>'
    )

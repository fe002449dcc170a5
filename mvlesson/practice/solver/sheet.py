"""What a student has entered on the solver's page, and how each button changes it.

Each kind of question has boxes of its own, named as in `line-data.x` and `line-data.own.h0`.
"""

from collections.abc import Mapping
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.markup.exchange import Request
from mvlesson.output import is_printout
from mvlesson.practice.solver.boxes import KINDS, Refusal
from mvlesson.practice.solver.printed import Printed, read_output

# A program's output does not give these, so they are kept when it fills the other boxes.
_OF_THE_QUESTION = ("x_at", "x0", "level", "m", "y0")
_ESTIMATES = ("slope", "B")


class Sheet:
    """The text in every box, and the notes that the browser keeps for us.

    The notes have these keys:

    - "added": for each kind, the boxes that were added to its first few.
    - "checked": for each box, the text that was last worked or marked.
    - "aside": for each kind, the student's text that an example or a clearing replaced.
    - "printed": for each kind, the texts that a program's output gave, and the notes on them.
    - "question": the kind, and a number that grows at each new question. The form keeps a fold open
      by its id, so the solution's folds have that number in theirs, and start closed.
    """

    def __init__(self, request: Request) -> None:
        self.typed = dict(request.typed)
        self.notes: dict[str, dict[str, Any]] = {
            key: dict(request.notes.get(key, {}))
            for key in ("added", "checked", "aside", "printed")
        }
        chosen = self.typed.get("kind", "")
        self._turn_to(chosen if chosen in KINDS else next(iter(KINDS)))
        self.notes["question"] = {"kind": self.id, "number": 0} | request.notes.get("question", {})
        self.bad_output: Refusal | None = None  # This says why pasted output filled no boxes.

    def _turn_to(self, id: str) -> None:
        self.id, self.kind, self.prefix = id, KINDS[id], f"{id}."
        added = self.notes["added"].get(id, [])
        self.added = [name for name in added if name in self.kind.boxes]

    @property
    def in_view(self) -> list[str]:
        """The givens that have a box on the page. One that was put away keeps its text, unused."""
        return [*self.kind.shown, *self.added]

    def worked(self) -> dict[str, str]:
        """The text of each given that was last worked, by name."""
        checked = self.notes["checked"]
        texts = {name: checked.get(self.prefix + name, "") for name in self.kind.boxes}
        return {name: text for name, text in texts.items() if text.strip()}

    def answers(self) -> dict[str, str]:
        """The text of each answer that was last marked, by its part's name."""
        start = f"{self.prefix}own."
        checked = self.notes["checked"].items()
        return {box.removeprefix(start): text for box, text in checked if box.startswith(start)}

    def notes_on_output(self) -> list[str]:
        """What was noticed in the output that filled the boxes, while they hold its estimates."""
        printed, worked = self.notes["printed"].get(self.id), self.worked()
        if printed and all(worked.get(name) == printed["texts"].get(name) for name in _ESTIMATES):
            return list(printed["notes"])
        return []

    def act(self, action: str, on: str) -> str:
        """Does what that button asks. Returns the id of what should then have the focus, or ""."""
        before = _stripped(self.worked())
        offered = [name for name in on.split() if name in self.kind.boxes]
        is_replaced = action in ("example", "clear", "undo")
        focus = ""
        if is_replaced:
            self._replace(action)
            self._work()
        elif action == "toggle":
            focus = self._toggle(offered)
        elif action == "offer":
            focus = self._take_offer(offered)
        elif action == "work":
            self._fill_from_output()
            self._work()
            focus = "result"
        elif action == "check":
            self.notes["checked"][on] = self.typed.get(on, "")
        is_other_kind = self.notes["question"]["kind"] != self.id
        if is_replaced or is_other_kind or _stripped(self.worked()) != before:
            self._start_question()
        self.notes["added"][self.id] = self.added
        return focus

    def _toggle(self, names: list[str]) -> str:
        """Adds or puts away each box. A new one gets the focus, as it may be far down a phone."""
        focus = ""
        for name in names:
            if name in self.added:
                self.added.remove(name)
            else:
                self.added.append(name)
                focus = f"box-{self.prefix}{name}"
        return focus

    def _take_offer(self, names: list[str]) -> str:
        """Adds the boxes. A tick is turned over and worked at once, and others get the focus."""
        self.added += [name for name in names if name not in self.in_view]
        box = self.prefix + names[0]
        if self.kind.boxes[names[0]].sort != "tick":
            return f"box-{box}"
        self.typed[box] = "" if self.typed.get(box) else "yes"
        self._work()
        return "result"

    def _work(self) -> None:
        for name in self.kind.boxes:
            box = self.prefix + name
            self.notes["checked"][box] = self.typed.get(box, "") if name in self.in_view else ""

    def _start_question(self) -> None:
        """The answers stay in their boxes, but none counts as checked."""
        checked = self.notes["checked"]
        self.notes["checked"] = {name: checked[name] for name in checked if ".own." not in name}
        self.notes["question"] = {"kind": self.id, "number": self.notes["question"]["number"] + 1}

    def _replace(self, action: str) -> None:
        """Loads the example, clears the boxes, or brings back the text that was put aside."""
        if action == "undo":
            self._fill(self.notes["aside"].pop(self.id, {}))
        elif action == "example":
            self._fill(self._prefixed(self.kind.example))
        else:
            self._fill({})

    def _fill(self, new: dict[str, str]) -> None:
        """Puts these texts in place of all this kind's. The student's own are put aside first."""
        old = {
            box: text for box, text in self.typed.items() if box.startswith(self.prefix) and text
        }
        if old and old != self._prefixed(self.kind.example):
            self.notes["aside"][self.id] = old
        self.typed |= dict.fromkeys(old, "") | new
        filled = [name for name in self.kind.boxes if self.prefix + name in new]
        self.added = [name for name in filled if name not in self.kind.shown]

    def _prefixed(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {self.prefix + name: text for name, text in texts.items()}

    def _fill_from_output(self) -> None:
        """If any box holds a program's output, a kind with summaries gets its figures."""
        for name in self.in_view:
            text = self.typed.get(self.prefix + name, "")
            if text.strip() and (name == "output" or is_printout(text)):
                try:
                    self._fill_with(read_output(text), pasted_in=name)
                except LessonError as why:
                    self.bad_output = Refusal(str(why), name)
                return

    def _fill_with(self, printed: Printed, pasted_in: str) -> None:
        kept = {
            name: self.typed.get(self.prefix + name, "")
            for name in _OF_THE_QUESTION
            if name in self.in_view and name != pasted_in
        }
        self.notes["added"][self.id] = [name for name in self.added if name != "output"]
        self._turn_to("line-summary" if printed.is_line else "matrix-summary")
        self.typed["kind"] = self.id
        kept = {name: text for name, text in kept.items() if text and name in self.kind.boxes}
        self._fill(self._prefixed(kept | printed.texts))
        self.notes["printed"][self.id] = {"texts": printed.texts, "notes": printed.notes}


def _stripped(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: text.strip() for name, text in texts.items()}

"""The solver's form. What is typed stays in the browser tab until the student asks for a result."""

from dataclasses import asdict

import anywidget
import marimo as mo
import traitlets

from mvlesson.practice.solver import KINDS, Refused, Solution, solve
from mvlesson.reading import LONGEST_DATA
from mvlesson.ui.head import script

_SPEC = {
    "longest": LONGEST_DATA,
    "kinds": [asdict(kind) | {"id": name} for name, kind in KINDS.items()],
}


class _Widget(anywidget.AnyWidget):
    _esm = script("enter.js", "element.js", "solver.js")
    spec = traitlets.Dict().tag(sync=True)
    asked = traitlets.Dict().tag(sync=True)  # the kind, its sheet's number and its boxes' text
    faulty = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the boxes to look at


class Form(mo.ui.anywidget):
    """Make and display it in one cell, and call `solve` in the next."""

    def __init__(self) -> None:
        super().__init__(_Widget(spec=_SPEC))

    @property
    def sheet(self) -> str:
        """Stays the same while one question is corrected, and changes for another question."""
        return f"{self.widget.asked.get('kind')} {self.widget.asked.get('sheet')}"

    def solve(self) -> Solution | Refused | None:
        """None until something has been entered."""
        kind, typed = self.widget.asked.get("kind"), self.widget.asked.get("typed", {})
        self.widget.faulty = []
        if kind not in KINDS or not any(text.strip() for text in typed.values()):
            return None
        try:
            return solve(kind, typed)
        except Refused as refused:
            self.widget.faulty = [name for refusal in refused.refusals for name in refusal.names]
            return refused

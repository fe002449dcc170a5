"""What the visitor has chosen. The browser keeps it, apart for each file and example."""

import copy
from typing import Any
from urllib.parse import quote

from mvlesson.data import Choices, changed
from mvlesson.errors import LessonError
from mvlesson.markup.exchange import Request
from mvlesson.reading.level import read_level
from mvlesson.reading.text import Unreadable

EXAMPLES = {
    "cars": ("cars.csv", "dist ~ speed"),
    "mtcars": ("mtcars.csv", "mpg + hp ~ wt"),
    "penguins": ("penguins.csv", "bill_length_mm + bill_depth_mm ~ body_mass_g + species"),
    "children": ("nhanes_2017_2018_children.csv", "height_in ~ poly(age, 3) * sex"),
    "output from R": ("mtcars_summary.txt", ""),
}


def box_for(name: str, prefix: str = "at") -> str:
    """The name of a predictor's box. It has no spaces, since `data-about` lists names."""
    return f"{prefix}.{quote(name)}"


class Work:
    """`typed` is the boxes' text, and `own` is all else about the source that is in use."""

    def __init__(self, request: Request) -> None:
        afresh = request.action == "forget"
        self.notes: dict[str, Any] = {} if afresh else copy.deepcopy(request.notes)
        self.typed = dict.fromkeys(request.typed, "") if afresh else dict(request.typed)
        self.files = {file["id"]: file for file in request.files}  # the latest first
        self.sources: dict[str, dict[str, Any]] = self.notes.setdefault("sources", {})
        self.id: str = self.notes.get("source", "")
        wanted = request.on if request.action == "use" else self.id
        if wanted != self.id or not self.id:
            self._switch(wanted or next(iter(self.files), "mtcars"))
        for gone in self.sources.keys() - {*self.files, *EXAMPLES, self.id}:
            del self.sources[gone]
        self.own = self.sources[self.id]
        self.typed["level"] = self.typed.get("level", "").strip() or "95%"

    def _switch(self, id: str) -> None:
        """A new file may be a corrected one, so it starts with the user's own formula and x₀."""
        carried = dict(self.typed)
        if self.id:
            self.sources[self.id]["typed"] = carried
            self.notes["previous"] = self.id
        if self.id in EXAMPLES and carried.get("formula") == EXAMPLES[self.id][1]:
            worked = (self.sources[file] for file in self.files if file in self.sources)
            carried = next((own.get("typed", {}) for own in worked), {})
        start = {"formula": EXAMPLES[id][1]} if id in EXAMPLES else carried
        typed = self.sources.setdefault(id, {}).pop("typed", start)
        self.typed = dict.fromkeys(self.typed, "") | {"level": self.typed.get("level", "")} | typed
        self.id = self.notes["source"] = id

    @property
    def name(self) -> str:
        return EXAMPLES[self.id][0] if self.id in EXAMPLES else self.files[self.id]["name"]

    @property
    def choices(self) -> Choices:
        """How to read the table. Each sheet has its own."""
        return self.own.get("choices", {}).get(self.own.get("sheet", ""), {})

    def choose(self, change: Choices) -> None:
        if "sheet" in change:
            self.own["sheet"] = change["sheet"]
        elif change.keys() & {"header", "separator"}:  # other rows and columns are then meant
            change = change | {"rows": None, "columns": None}
        sheet = self.own.get("sheet", "")
        chosen = changed(self.choices, change | {"sheet": sheet or None})
        self.own.setdefault("choices", {})[sheet] = chosen

    def one_of(self, box: str, options: list[str]) -> str:
        """A list's choice, or its first option if that choice is not on offer."""
        if self.typed.get(box) not in options:
            self.typed[box] = options[0]
        return self.typed[box]

    def level(self) -> float:
        try:
            return float(read_level(self.typed["level"]))
        except Unreadable:
            raise LessonError("The level must be a number, as in 95%, 95 or 0.95.") from None

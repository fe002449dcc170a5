"""What the visitor has chosen and typed. The browser keeps it, apart for each source.

A source is a file, a paste or an example. The notes that go back and forth hold:

    source      the id of the source in use
    refused     that id again, if the source has never been read; the browser then does not store it
    sources     a dict for each source, by its id, with the one that was used last at the end
    checked     the boxes' text when the results were worked out

Browsers keep these notes from one release to the next, so no key may change its meaning.
"""

import copy
import json
from typing import Any
from urllib.parse import quote

from mvlesson.data.page.corrections import Corrections
from mvlesson.errors import LessonError
from mvlesson.markup.exchange import Request
from mvlesson.reading.level import read_level
from mvlesson.reading.text import Unreadable

# Each example has a file, and the formula that it starts with.
EXAMPLES = {
    "cars": ("cars.csv", "dist ~ speed"),
    "mtcars": ("mtcars.csv", "mpg + hp ~ wt"),
    "penguins": ("penguins.csv", "bill_length_mm + bill_depth_mm ~ body_mass_g + species"),
    "children": ("nhanes_2017_2018_children.csv", "height_in ~ poly(age, 3) * sex"),
    "output from R": ("mtcars_summary.txt", ""),
}


def box_for(name: str, prefix: str = "at") -> str:
    """Returns the name of a predictor's box. It has no spaces, since `data-about` lists names."""
    return f"{prefix}.{quote(name)}"


class Work:
    """`typed` is the boxes' text, and `own` is all else about the source that is in use."""

    def __init__(self, request: Request) -> None:
        self.action, self.on = request.action, request.on
        self.change: dict[str, Any] = json.loads(self.on) if self.action == "set" else {}
        self.notes: dict[str, Any] = copy.deepcopy(request.notes)
        self.typed = dict(request.typed)
        if self.action == "forget":
            self.notes, self.typed = {}, dict.fromkeys(self.typed, "")
        self.files = {file["id"]: file for file in request.files}  # the latest first
        self.sources: dict[str, dict[str, Any]] = self.notes.setdefault("sources", {})
        self.id: str = self.notes.get("source", "")
        self.refused = ""

        was_refused = self.notes.pop("refused", "")
        wanted = self._wanted(was_refused)
        if wanted != self.id:
            self._switch(wanted)
        if was_refused != self.id:
            self.files.pop(was_refused, None)
        self.own = self.sources[self.id]
        self.corrections = Corrections(self.own)
        self.typed["level"] = self.typed.get("level", "").strip() or "95%"

    def _wanted(self, was_refused: str) -> str:
        if self.action == "use":
            return self.on
        is_gone = self.id == was_refused and self.id not in self.files
        if self.id and not is_gone:
            return self.id
        return self.last_that_opened() or next(iter(self.files), "mtcars")

    def _switch(self, id: str) -> None:
        """Puts away the boxes' text with the source that is left, and takes out the other's."""
        if self.id:
            left = self.sources[self.id] = self.sources.pop(self.id)
            left["typed"] = self.typed
            left.pop("remark", None)
        own = self.sources[id] = self.sources.pop(id, {})
        start = {"formula": EXAMPLES[id][1]} if id in EXAMPLES else {}
        emptied = dict.fromkeys(self.typed, "") | {"level": self.typed.get("level", "")}
        self.typed = emptied | own.pop("typed", start)
        self.id = self.notes["source"] = id

    def to_keep(self) -> dict[str, Any]:
        """Returns the notes for the reply, without the sources that the browser no longer has."""
        for id, own in list(self.sources.items()):
            is_gone = id != self.id and id not in self.files and id not in EXAMPLES
            # If a lost file is being looked for, its work must outlast the wrong ones.
            is_awaited = own.get("has_opened", True) and not self.own.get("opens")
            if is_gone and not is_awaited:
                del self.sources[id]
        return self.notes | {"checked": self.typed, "refused": self.refused}

    @property
    def name(self) -> str:
        return self.name_of(self.id)

    def name_of(self, id: str) -> str:
        if id in EXAMPLES:
            return EXAMPLES[id][0]
        if id in self.files:
            return str(self.files[id]["name"])
        return str(self.sources[id].get("name", ""))

    def others(self) -> list[str]:
        """Returns the ids of the other sources, with the one that was used last first."""
        return [id for id in reversed(self.sources) if id != self.id]

    def last_that_opened(self) -> str | None:
        for id in self.others():
            if self.sources[id].get("opens") and (id in self.files or id in EXAMPLES):
                return id
        return None

    def opens(self) -> None:
        self.own |= {"opens": True, "has_opened": True}

    def fails_to_open(self) -> None:
        self.own["opens"] = False
        if not self.own.get("has_opened", True):
            self.refused = self.id

    def take_boxes_of(self, id: str) -> None:
        """Fills the boxes as they were left for another source. The level stays as it is."""
        self.typed |= self.sources[id].get("typed", {}) | {"level": self.typed["level"]}

    def one_of(self, box: str, options: list[str]) -> str:
        """Returns a list's choice, or its first option if that choice is not on offer."""
        if self.typed.get(box) not in options:
            self.typed[box] = options[0]
        return self.typed[box]

    def level(self) -> float:
        try:
            return float(read_level(self.typed["level"]))
        except Unreadable:
            raise LessonError("The level must be a number, as in 95%, 95 or 0.95.") from None

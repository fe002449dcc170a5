"""One column as it was read: numbers, dates or categories."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from mvlesson.common.names import listed, match, quoted
from mvlesson.data import numerals
from mvlesson.data.files.choices import Choices, Question
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Literal["number", "date", "category"]
    values: Array  # NaN where missing; days for a date; the level's position for a category
    levels: tuple[str, ...] = ()
    note: str = ""  # a choice that was made in reading it
    decided: Choices = field(default_factory=dict)  # the choices that apply to it, as they stand
    questions: tuple[Question, ...] = ()
    thousands_points: bool = False  # whether the file has 2.350 for 2350

    def text(self, value: float) -> str:
        if self.kind == "category":
            return self.levels[int(value)]
        return numerals.date_text(value) if self.kind == "date" else numerals.plain(value)

    def value(self, given: object) -> float:
        """What a user gives for x₀, coded as `values` are."""
        if self.kind == "number":
            return numerals.typed_number(self.name, given, self.thousands_points)
        if self.kind == "date":
            text = str(given).strip()
            day = numerals.day(text)
            if not (text[:4].isdigit() and np.isfinite(day)):
                raise LessonError(
                    f"{quoted(self.name)} needs a date like 2024-01-31, not {quoted(given)}."
                )
            return day
        level = match(given, self.levels)
        if level is None and numerals.is_number(given):  # 6.0 means the level 6.
            level = match(numerals.plain(numerals.number(str(given), ".")), self.levels)
        if level is None:
            raise LessonError(
                f"No case in the fit has {quoted(self.name)} equal to {quoted(given)}, so the "
                f"model says nothing about it. Its categories are {listed(self.levels, 30)}."
            )
        return float(self.levels.index(level))

    def take(self, keep: np.ndarray | slice) -> "Column":
        """The column in these rows, where none is missing, with only the categories they have."""
        values = self.values[keep]
        if self.kind != "category":
            return replace(self, values=values)
        present, codes = np.unique(values, return_inverse=True)
        levels = tuple(self.levels[int(code)] for code in present)
        return replace(self, values=codes.astype(float), levels=levels)

    def as_category(self) -> "Column":
        """The column with a category for each distinct value. No value may be missing."""
        if self.kind == "category":
            return self
        present, codes = np.unique(self.values, return_inverse=True)
        return Column(self.name, "category", codes.astype(float), tuple(map(self.text, present)))

"""What one column holds: numbers, dates or categories."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from mvlesson.data import numerals
from mvlesson.data.names import fold, listed, match, quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

MISSING = {"", ".", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
# "Na" may be a category, but among numbers it can only mean that one is missing.
_MISSING_NUMBER = {word.casefold() for word in MISSING} | {"n.a."}
_DOLLARS = re.compile(r"[ -]*[$£]")  # $245,000 has no decimal comma
_HUNDREDS = re.compile(r" *-?[1-9]\d\d *")  # beside 950, 1,200 is likely in thousands


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Literal["number", "date", "category"]
    values: Array  # NaN where missing; days for a date; the level's position for a category
    levels: tuple[str, ...] = ()
    note: str = ""  # a choice that was made in reading it
    problem: str = ""  # why it cannot be used, unless factor() asks for categories
    thousands_points: bool = False  # it has 2.350 for 2350

    def text(self, value: float) -> str:
        if self.kind == "category":
            return self.levels[int(value)]
        return numerals.date_text(value) if self.kind == "date" else numerals.plain(value)

    def value(self, given: object) -> float:
        """What a user gives for x₀, as one of `values`."""
        if self.kind == "number":
            return numerals.typed_number(self.name, given, self.thousands_points)
        if self.kind == "date":
            day = numerals.days([str(given)], "ISO8601")[0]
            if not (numerals.is_date(str(given)) and np.isfinite(day)):
                raise LessonError(
                    f"{quoted(self.name)} needs a date like 2024-01-31, not {quoted(given)}."
                )
            return float(day)
        level = match(given, self.levels)
        if level is None and numerals.is_number(given):  # 6.0 for the level 6
            level = match(numerals.plain(numerals.number(str(given), ".")), self.levels)
        if level is None:
            raise LessonError(
                f"No case in the fit has {quoted(self.name)} equal to {quoted(given)}, so the "
                f"model says nothing about it. Its categories are {listed(self.levels, 30)}."
            )
        return float(self.levels.index(level))

    def take(self, keep: np.ndarray | slice) -> "Column":
        """These rows only, which are complete, and only the categories that they have."""
        values = self.values[keep]
        if self.kind != "category":
            return replace(self, values=values)
        codes, present = pd.factorize(values, sort=True)
        levels = tuple(self.levels[int(code)] for code in present)
        return replace(self, values=codes.astype(float), levels=levels)

    def as_category(self) -> "Column":
        if self.kind == "category":
            return self
        codes, present = pd.factorize(self.values, sort=True)
        return Column(self.name, "category", codes.astype(float), tuple(map(self.text, present)))


def from_series(name: str, series: pd.Series, rows: np.ndarray) -> Column:
    """A data frame's column, whose type is taken at its word unless it is text."""
    if isinstance(series.dtype, pd.CategoricalDtype):
        codes = series.cat.codes.to_numpy()
        levels = tuple(
            numerals.plain(level) if isinstance(level, float) else tidy(level)
            for level in series.cat.categories
        )
        if len(set(levels)) == len(levels):
            return Column(name, "category", np.where(codes < 0, np.nan, codes), levels)
    if series.dtype.kind == "M":
        return Column(name, "date", numerals.days(series))
    if series.dtype.kind in "iuf":
        return Column(name, "number", series.to_numpy(float, na_value=np.nan))
    cells = np.array([cell_of(entry) for entry in series.astype(object).fillna("")], dtype=object)
    return Cells(name, cells, rows).column(set(), "")


def cell_of(entry: object) -> str | float:
    """A spreadsheet's or a data frame's entry as a number, or else as text."""
    if isinstance(entry, bool | np.bool_):
        return str(entry).upper()
    return float(entry) if isinstance(entry, int | float | np.integer | np.floating) else str(entry)


class Cells:
    """A column before its kind is known. Each distinct cell is read once."""

    def __init__(self, name: str, cells: np.ndarray, rows: np.ndarray) -> None:
        self.name, self.rows = name, rows
        self.codes, self.distinct = pd.factorize(cells)
        self.counts = np.bincount(self.codes)
        self.stored = np.array([not isinstance(cell, str) for cell in self.distinct])
        self.written = np.array(
            [
                isinstance(cell, str) and cell.strip().casefold() not in _MISSING_NUMBER
                for cell in self.distinct
            ]
        )
        self.texts, self.unit = numerals.without_unit(self.distinct[self.written].tolist())
        self.marks, self.either = numerals.decimal_marks(self.texts)
        if "," in self.either and not self.marks and _DOLLARS.match(self.distinct[self.written][0]):
            self.marks["."] = 1

    def column(self, file_marks: set[str], separator: str) -> Column:
        mark = self._decimal_mark(file_marks, separator)
        values = np.full(len(self.distinct), np.nan)
        values[self.stored] = self.distinct[self.stored]
        values[self.written] = numerals.numbers(self.texts, mark or ".")
        if self._mostly(~np.isnan(values)):
            return self._numbers(values, mark)
        if any(map(numerals.is_date, self.texts[:20])):
            readings = numerals.date_readings(self.texts)
            values[:], values[self.written] = np.nan, readings[0]
            if self._mostly(~np.isnan(values)):
                return self._dates(values, readings)
        return self._categories()

    def _mostly(self, read: np.ndarray) -> bool:
        """Whether the cells that could be read outnumber the rest, or are more varied."""
        stray = (self.written | self.stored) & ~read
        return self.counts[read].sum() >= self.counts[stray].sum() or read.sum() > stray.sum()

    def _decimal_mark(self, file_marks: set[str], separator: str) -> str | None:
        """The column's own proof decides. Without one, all the other signs must agree."""
        if self.marks:
            return self.marks.most_common(1)[0][0]
        signs = set(file_marks)
        if "," not in self.either:
            european = separator == ";" or ("," in file_marks and separator != ",")
            if not (self.either and european):
                return "."
        elif separator == ";":
            signs.add(",")
        elif (separator == "," and signs) or any(map(_HUNDREDS.fullmatch, self.texts)):
            signs.add(".")
        return signs.pop() if len(signs) == 1 else None

    def _numbers(self, values: Array, mark: str | None) -> Column:
        if (stray := self.written & ~np.isfinite(values)).any():
            return self._categories(
                f"{quoted(self.name)} holds numbers, except for {self._where(stray)}. Correct "
                "that or leave it blank. If the column is meant as categories, use factor()."
            )
        if mark is None:
            return self._categories(
                f"{quoted(self.name)} has {quoted(self.either)}, and the file does not settle "
                "whether that mark is for decimals or thousands. Save the numbers without "
                "thousands marks or, if it is a decimal mark, add a final 0 to one of them."
            )
        notes = [f"has its {self.unit} signs left off"] if self.unit else []
        grouped = bool(self.either) and mark not in self.either
        if grouped or ("," in self.either and not self.marks):
            marks = "thousands marks" if grouped else "decimal commas"
            value = numerals.plain(numerals.number(self.either, mark))
            notes.append(f"has {marks}: {self.either.strip()} is read as {value}")
        note = f"{quoted(self.name)} {' and '.join(notes)}." if notes else ""
        points = mark == "," and any("." in text for text in self.texts)
        return Column(self.name, "number", values[self.codes], note=note, thousands_points=points)

    def _dates(self, values: Array, readings: Sequence[Array]) -> Column:
        if (stray := (self.written | self.stored) & np.isnan(values)).any():
            return self._categories(
                f"{quoted(self.name)} holds dates, except for {self._where(stray)}. Write them "
                "all alike, as in 2024-01-31."
            )
        if (differ := readings[0] != readings[-1]).any():
            return self._categories(
                f"{quoted(self.name)} has dates like {quoted(self.texts[differ.argmax()])}, with "
                "either the day or the month first. Write them as in 2024-01-31."
            )
        return Column(self.name, "date", values[self.codes])

    def _where(self, stray: np.ndarray) -> str:
        places = np.flatnonzero(stray[self.codes])
        found = [
            f"{quoted(self.distinct[self.codes[i]])} in row {self.rows[i]}" for i in places[:3]
        ]
        more = [f"{len(places) - 3:,} more"] if len(places) > 3 else []
        return listed(found + more, quote=False)

    def _categories(self, problem: str = "") -> Column:
        """Spellings that differ only in case or spacing are one category, under the commonest."""
        texts = [tidy(c) if isinstance(c, str) else numerals.plain(c) for c in self.distinct]
        keys = [None if text in MISSING else fold(text) for text in texts]
        spellings = Counter[tuple[str, str]]()
        for key, text, count in zip(keys, texts, self.counts.tolist(), strict=True):
            if key is not None:
                spellings[key, text] += count
        usual: dict[str, str] = {}
        for (key, text), _ in spellings.most_common():
            usual.setdefault(key, text)
        position: dict[str | None, int] = {key: i for i, key in enumerate(sorted(usual))}
        values = np.array([position.get(key, np.nan) for key in keys], dtype=float)[self.codes]

        merged = [f"{quoted(t)} as {quoted(usual[key])}" for key, t in spellings if t != usual[key]]
        note = f"In {quoted(self.name)}, read {listed(merged, 4, quote=False)}." if merged else ""
        levels = tuple(usual[key] for key in sorted(usual))
        return Column(self.name, "category", values, levels, note, problem)

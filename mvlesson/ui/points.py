"""A few points that the student can edit. A bad edit is refused, and stays in its box to mend."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from markupsafe import escape

from mvlesson.errors import LessonError
from mvlesson.exact.values import as_matrix
from mvlesson.markup import render
from mvlesson.markup.exchange import Reply, Request
from mvlesson.numeric.arrays import Array
from mvlesson.reading import Ambiguous, Wanted, read_given
from mvlesson.reading.parsing import THOUSANDS
from mvlesson.ui.form import Form

FEWEST, MOST, DECIMALS = 3, 60, 4


class Column:
    """One box of numbers. `name` is in the plural, as in "speeds".

    An entry must lie in the range of `within`. With no `within`, there is room for a stray entry
    several times the largest of `start`.
    """

    def __init__(self, name: str, unit: str, start: Any, within: Any = None) -> None:
        self.name, self.unit = name, unit
        values = np.array(start, dtype=float).ravel()
        self.start = _listed(values)
        if within is None:
            most = 5 * 10 ** math.ceil(math.log10(abs(values).max() or 1))
            within = (-most if values.min() < 0 else 0, most)
        self.low, self.high = float(min(within)), float(max(within))

    def written(self, values: Array, like: Array) -> str:
        """Writes values as a student would: in range, and to three figures of `like`'s range."""
        places = min(2 - math.floor(math.log10(np.ptp(like) or 1)), DECIMALS)
        return _listed(values.round(places).clip(self.low, self.high) + 0.0)


def _listed(values: Array) -> str:
    return ", ".join(np.format_float_positional(value, trim="-") for value in values)


def read_column(column: Column, text: str) -> Array:
    """Returns the numbers in one box, or raises LessonError. No message repeats what was typed."""
    name = column.name
    try:
        wanted = Wanted((1, None), asked=("x", "y", name))
        entries = as_matrix(read_given(text, wanted).value) if text.strip() else []
    except Ambiguous:
        raise LessonError(f"The {name} cannot be read. {THOUSANDS}") from None
    except LessonError as error:
        raise LessonError(f"The {name} cannot be read. {error}") from None
    if len(entries) > MOST:
        raise LessonError(f"This picture takes up to {MOST} {name}. For more, see Your data.")
    for place, entry in enumerate(entries, start=1):
        if not column.low <= float(entry) <= column.high:
            fault = f"must be from {column.low:g} to {column.high:g} {column.unit}"
            raise LessonError(f"Entry {place} of the {name} {fault}.")
    return np.array([round(float(entry), DECIMALS) for entry in entries])


def read_points(columns: Sequence[Column], texts: Sequence[str]) -> tuple[Array, Array]:
    """Returns the x and y of enough points to fit a line and estimate σ²."""
    x, y = map(read_column, columns, texts)
    xs, ys = (column.name for column in columns)
    if len(x) != len(y):
        raise LessonError(
            f"The boxes hold {len(x)} and {len(y)} numbers. Give as many {ys} as {xs}."
        )
    if len(x) < FEWEST:
        raise LessonError(
            f"Give at least {FEWEST} points: two fix the line, and leave none for s²."
        )
    if np.ptp(x) == 0:
        raise LessonError(f"All the {xs} are the same, so there is no slope to fit. Change one.")
    return x, y


def examples(columns: Sequence[Column]) -> dict[str, list[str]]:
    """The boxes' text for the given points, and for three sets that each change one thing.

    A point whose x is moved keeps its residual, so it slides along the fitted line.
    """
    xs, ys = columns
    x, y = read_points(columns, [xs.start, ys.start])
    centred = x - x.mean()
    slope = centred @ y / (centred @ centred)
    outlier = y.copy()
    outlier[abs(centred).argmin()] += np.ptp(y) or 1
    close = x.mean() + centred / 4
    far = close.copy()
    far[x.argmax()] = xs.high

    def moved(to: Array) -> list[str]:
        return [xs.written(to, like=x), ys.written(y + slope * (to - x), like=y)]

    return {
        "As given": [xs.start, ys.start],
        "An outlier": [xs.start, ys.written(outlier, like=y)],
        "Close together": moved(close),
        "Close, with one far away": moved(far),
    }


class Points(Form):
    """Two boxes, and a button for each example. `xy` holds the last points that were accepted.

    On a light page, a menu of `ready` stands in for it.
    """

    label = "Points"
    live_only = "type your own points"

    def __init__(self, *columns: Column) -> None:
        self._columns = columns
        self._start = [column.start for column in columns]
        self._examples = examples(columns)
        self.ready = {name: {"value": texts} for name, texts in self._examples.items()}
        html = render("points.html", columns=columns, examples=self._examples)
        super().__init__(self._respond, "points", html=html, value=self._start)

    def _respond(self, request: Request) -> Reply:
        if request.action in ("reset", "example"):
            texts = self._examples.get(request.on, self._start)
            boxes = self._by_box(texts)
            return Reply({"refusal": ""}, typed=boxes, notes={"checked": boxes}, value=texts)

        accepted = list(request.notes.get("checked", self._by_box(self._start)).values())
        if self._refusal(accepted):  # The browser kept them from before the givens changed.
            accepted = self._start
        refusal = ""
        if request.action == "refit":
            typed = [request.typed.get(column.name, "") for column in self._columns]
            refusal = self._refusal(typed)
            if not refusal:
                accepted = typed
        notes = {"checked": self._by_box(accepted)}
        return Reply({"refusal": escape(refusal)}, notes=notes, value=accepted)

    def _by_box(self, texts: Sequence[str]) -> dict[str, str]:
        return {column.name: text for column, text in zip(self._columns, texts, strict=True)}

    def _refusal(self, texts: Sequence[str]) -> str:
        """Returns why these points cannot be fitted, or "" if they can."""
        try:
            read_points(self._columns, texts)
        except LessonError as error:
            return str(error)
        return ""

    @property
    def xy(self) -> tuple[Array, Array]:
        return read_points(self._columns, list(self.widget.value))

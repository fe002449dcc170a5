"""Rectangles of cells, such as A1:B17, and the current regions that Excel finds on a sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mvlesson.common.names import quoted
from mvlesson.data import limits
from mvlesson.errors import LessonError

_CORNER = r"\$?([A-Z]{1,3})(?:\$?([1-9][0-9]{0,7}))?"
_RANGE = re.compile(f"{_CORNER}:{_CORNER}")


class Range(NamedTuple):
    """Rows and columns are counted from 1, as a spreadsheet shows them. Both ends are included."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"

    @property
    def slices(self) -> tuple[slice, slice]:
        """The index of these cells in an array that starts at A1."""
        return slice(self.top - 1, self.bottom), slice(self.left - 1, self.right)

    def has_row(self, row: int) -> bool:
        return self.top <= row <= self.bottom

    def is_above(self, other: "Range") -> bool:
        """Whether it ends before the other starts, and they share a column."""
        return self.bottom < other.top and self.left <= other.right and other.left <= self.right

    def union(self, other: "Range") -> "Range":
        """The smallest range that holds both."""
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Range(top, left, max(self.bottom, other.bottom), max(self.right, other.right))

    def holds(self, other: "Range") -> bool:
        return self.union(other) == self


def read_range(text: str) -> Range:
    """The range that is typed as A1:B17, as $A$1:$B$17, or as A:B for whole columns."""
    found = _RANGE.fullmatch(text.upper().replace(" ", ""))
    if not found or bool(found[2]) != bool(found[4]):
        raise LessonError(f"{quoted(text)} is not a range of cells. Write one like A1:B17.")
    left, right = sorted([column_number(found[1]), column_number(found[3])])
    top, bottom = sorted([int(found[2] or 1), int(found[4] or limits.TABLE_CELLS)])
    return Range(top, left, bottom, right)


def column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    letters = ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters


def current_regions(filled: np.ndarray) -> Iterator[Range]:
    """Each rectangle of cells that has only empty cells round it, from the top of the sheet.

    `filled` says which cells are not empty. A later region may enclose an earlier one.
    """
    unseen = filled.flatten()
    start = 0
    while unseen.size:
        start += int(unseen[start:].argmax())  # This is the next filled cell, if any is left.
        if not unseen[start]:
            return
        row, column = divmod(start, filled.shape[1])
        region = _grown(Range(row + 1, column + 1, row + 1, column + 1), filled)
        unseen.reshape(filled.shape)[region.slices] = False
        yield region


def _grown(cells: Range, filled: np.ndarray) -> Range:
    """The range, stretched until no filled cell touches it, even at a corner."""
    while True:
        top, left, bottom, right = cells
        columns = filled[:, max(left - 2, 0) : right + 1]
        top -= _reach(columns[: top - 1][::-1])
        bottom += _reach(columns[bottom:])
        rows = filled[max(top - 2, 0) : bottom + 1].T
        left -= _reach(rows[: left - 1][::-1])
        right += _reach(rows[right:])
        if cells == (top, left, bottom, right):
            return cells
        cells = Range(top, left, bottom, right)


def _reach(lines: np.ndarray) -> int:
    """How many lines come before the first empty one.

    They are looked at in batches that double, so a small region on a long sheet costs little.
    """
    reach = 0
    while reach < len(lines):
        used = lines[reach : 2 * reach + 1].any(axis=1)
        if not used.all():
            return reach + int(used.argmin())
        reach = min(2 * reach + 1, len(lines))
    return reach

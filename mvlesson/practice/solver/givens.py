"""What is known of the givens so far: their text, their values, and how far each is rounded."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from mvlesson.common import numerals
from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.transforms import Transform
from mvlesson.practice.marking.rounding import Entries, entries
from mvlesson.practice.solver.boxes import Box, sentence, spoken
from mvlesson.reading import LONGEST, Ambiguous, Wanted, read_given
from mvlesson.reading.parsing import THOUSANDS
from mvlesson.reading.text import LONGEST_DATA
from mvlesson.reading.wanted import Shape

SINGLE = ("number", "count", "level")  # The sorts of box that hold one number.

_NEVER_ROUNDED = {"x", "y", "X", "Y", "x_at", "x0", "y0", "level", "n", "p", "df", "m"}
_SUMS_OF_PRODUCTS = {"sum_x2", "sum_y2", "sum_xy", "XtX", "XtY", "YtY"}
# The labels that books use for a box, though another box has that name.
_ALSO_CALLED = {
    "fitted": ("y", "y0"),
    "y0": ("y",),
    "bonferroni": ("t", "B"),
    "F_band": ("F",),
    "F_new": ("F",),
}


@dataclass
class Givens:
    """What has been read so far, and what was assumed in reading it."""

    boxes: Mapping[str, Box]
    typed: dict[str, str]
    values: dict[str, Value] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # For a note, the boxes by which the student can correct what it assumes.
    offers: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # For a box, its numerals with every digit that was typed.
    numerals: dict[str, list[str]] = field(default_factory=dict)
    # The decimal mark to use if no given settles it.
    assumed_mark: str | None = None
    # For a quantile, a remark to add to each right answer that uses it.
    remarks: dict[str, str] = field(default_factory=dict)
    # With a transform, `values` has the outcome as it is fitted, and `measured` as it was typed.
    transform: Transform | None = None
    measured: dict[str, Value] = field(default_factory=dict)
    # Whether ȳ settles the sign of an x̄ whose size comes from SE(intercept).
    is_sign_from_ybar: bool = False

    @property
    def in_use(self) -> set[str]:
        """The boxes that were filled in, less any that were set aside for a fuller value."""
        return self.typed.keys() & self.values.keys()

    def note(self, text: str, *offers: str) -> None:
        """Tells the student of an assumption, once. `offers` are the boxes that can correct it."""
        text = sentence(text)
        if offers:
            self.offers[text] = offers
        if text not in self.notes:
            self.notes.append(text)

    def named(self, *names: str) -> str:
        """These givens in words, in the order of their boxes."""
        words = [spoken(box) for name, box in self.boxes.items() if name in names]
        if not words:  # Of the results that two routes can reach, only this one has no box.
            return "the fitted mean's variance"
        return joined(words)

    def slack(self, name: str, cut: bool = True) -> Entries:
        """For each entry, the most by which the number before rounding may differ from it.

        With `cut`, it allows for digits that were cut off, and for sums that were rounded.
        """
        sizes = [abs(entry) for entry in entries(self.values[name])]
        are_whole = all(size.denominator == 1 for size in sizes)
        is_full_sum = name in ("sum_x", "sum_y") or (name in _SUMS_OF_PRODUCTS and are_whole)
        if name in _NEVER_ROUNDED or name not in self.numerals or (is_full_sum and not cut):
            return [Fraction(0)] * len(sizes)
        slacks = _slacks(self.numerals[name], cut)
        # An entry such as 2.5^2 is no numeral. It gets twice the largest relative slack of any.
        share = 2 * max((slack / size for size, slack in slacks.items() if size), default=0)
        return [slacks.get(size, share * size) for size in sizes]

    def is_rounded(self, name: str) -> bool:
        return any(self.slack(name))

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark in 19,800, if the other givens settle that."""
        found = []
        for name, text in self.typed.items():
            if self.boxes[name].sort in SINGLE:
                found += re.findall(numerals.RUN, text)
            else:  # In a list, 1,5 may be two numbers, so only a point is evidence.
                found += re.findall(r"\.\d", text)
        return numerals.typed_mark(found) or self.assumed_mark

    def read(self, name: str, text: str, shape: Shape) -> Value:
        """The value of one box's text, or of a row of it. A label there may name only that box."""
        box = self.boxes[name]
        asked = (name, *_ALSO_CALLED.get(name, ()))
        wanted = Wanted(shape, asked=asked, others=self.boxes, may_be_column=name in ("X", "Y"))
        limit = LONGEST if box.sort in SINGLE else LONGEST_DATA
        try:
            given = read_given(text, wanted, limit)
        except Ambiguous:
            mark = "." if box.sort == "count" else self.mark
            if mark is None and box.sort not in SINGLE:
                raise LessonError(THOUSANDS) from None
            given = read_given(text, replace(wanted, mark=mark), limit)
            meaning = "decimals" if mark == "," else "thousands"
            self.note(f"A comma in {spoken(box)} is taken to mark {meaning}.")
        self.numerals.setdefault(name, []).extend(given.numerals)
        return given.value


def _slacks(typed: list[str], cut: bool) -> dict[Fraction, Fraction]:
    """By a numeral's size: half a unit in its last place, or a whole one if it may be cut off.

    A whole number below 100 is exact. So is a decimal of one figure, unless longer ones stop at
    the same place.
    """
    decimals = [abs(Decimal(numeral)) for numeral in typed]
    finest = min((_last_place(each) for each in decimals if _figures(each) > 1), default=None)
    slacks = {}
    for numeral in decimals:
        figures, place = _figures(numeral), _last_place(numeral)
        is_small_and_whole = place == 0 and figures < 3
        is_lone_figure = place != 0 and figures == 1 and place != finest
        unit = Fraction(10) ** place
        if is_small_and_whole or is_lone_figure:
            slack = Fraction(0)
        elif cut and figures >= 3 and place < 0:
            slack = unit
        else:
            slack = unit / 2
        slacks[Fraction(numeral)] = slack
    return slacks


def _figures(numeral: Decimal) -> int:
    return len(numeral.as_tuple().digits)


def _last_place(numeral: Decimal) -> int:
    """The power of ten that its last digit counts."""
    return int(numeral.as_tuple().exponent)

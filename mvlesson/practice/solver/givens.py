"""Each box's text as an exact value, with how far rounding may have moved it."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import sympy as sp

from mvlesson.common import numerals
from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.marking.rounding import Entries, entries
from mvlesson.practice.solver.boxes import MOST_CASES, MOST_COLUMNS, Box, Refusal, sentence, spoken
from mvlesson.reading import LONGEST, NUMBER, Ambiguous, Unreadable, Wanted, one_number, read_given
from mvlesson.reading.level import read_level
from mvlesson.reading.parsing import THOUSANDS
from mvlesson.reading.text import LONGEST_DATA
from mvlesson.reading.wanted import Shape

_NEVER_ROUNDED = {"x", "y", "X", "Y", "x_at", "x0", "y0", "level", "n", "p", "df", "m"}
_SUMS = {"sum_x2", "sum_y2", "sum_xy", "XtX", "XtY", "YtY"}  # of the data, which books give in full
SHARES = {"level", "r", "R2", "h0"}  # where 12% means 0.12
_ALSO_CALLED = {  # labels that books use for a box, though another box has that name
    "fitted": ("y", "y0"),
    "y0": ("y",),
    "bonferroni": ("t", "B"),
    "F_band": ("F",),
    "F_new": ("F",),
}
_DATA = ("x", "y", "X", "Y")
_SINGLE = ("number", "count", "level")
_MOST_DIGITS = 400  # in a table: those of each column's longest entry, over a common denominator
_LARGEST_COUNT = 10**9


class TooLarge(Refusal):
    """The page adds a link to the one that takes whole files."""

    def __init__(self, what: str, name: str) -> None:
        limit = f"The solver works exactly, on up to {MOST_CASES} cases and {MOST_COLUMNS} columns."
        super().__init__(f"{what} {limit}", name)


@dataclass
class Givens:
    """What has been read so far, and what was assumed in reading it."""

    boxes: Mapping[str, Box]
    typed: dict[str, str]
    values: dict[str, Value] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    offers: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by note, boxes to correct it
    numerals: dict[str, list[str]] = field(default_factory=dict)  # by box, with all their digits
    assumed_mark: str | None = None  # the decimal mark, for when no other given settles it
    remarks: dict[str, str] = field(default_factory=dict)  # by quantile, for answers that use it

    @property
    def in_use(self) -> set[str]:
        """The boxes that were filled in, less any that were set aside for a fuller value."""
        return self.typed.keys() & self.values.keys()

    def note(self, text: str, *offers: str) -> None:
        if offers:
            self.offers[text] = offers
        if sentence(text) not in self.notes:
            self.notes.append(sentence(text))

    def named(self, *names: str) -> str:
        """In the boxes' own order. One result with two routes has no box."""
        words = [spoken(box) for name, box in self.boxes.items() if name in names]
        return joined(words or ["the fitted mean's variance"])

    def slack(self, name: str, cut: bool = True) -> Entries:
        """For each entry, the most by which the number that was rounded, or `cut`, may differ."""
        sizes = [abs(entry) for entry in entries(self.values[name])]
        whole = all(size.denominator == 1 for size in sizes)
        is_exact_sum = not cut and (name in ("sum_x", "sum_y") or (name in _SUMS and whole))
        if name in _NEVER_ROUNDED or name not in self.numerals or is_exact_sum:
            return [Fraction(0)] * len(sizes)
        slacks = _slacks(self.numerals[name], cut)
        worked = 2 * max((slack / size for size, slack in slacks.items() if size), default=0)
        return [slacks.get(size, worked * size) for size in sizes]

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark in 19,800, if the other givens settle that."""
        found = []
        for name, text in self.typed.items():
            # In a list, 1,5 may be two numbers. So only a point there is evidence.
            found += re.findall(numerals.RUN if self.boxes[name].sort in _SINGLE else r"\.\d", text)
        return numerals.typed_mark(found) or self.assumed_mark

    def read(self, name: str, text: str, shape: Shape) -> Value:
        """One box's text, or a row of it. A label there may name only that box."""
        box = self.boxes[name]
        asked = (name, *_ALSO_CALLED.get(name, ()))
        wanted = Wanted(shape, asked=asked, others=self.boxes, may_be_column=name in ("X", "Y"))
        limit = LONGEST if box.sort in _SINGLE else LONGEST_DATA
        try:
            given = read_given(text, wanted, limit)
        except Ambiguous:
            mark = "." if box.sort == "count" else self.mark
            if mark is None and box.sort not in _SINGLE:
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
    written = [(n, len(n.as_tuple().digits), int(n.as_tuple().exponent)) for n in decimals]
    places = {place for _, figures, place in written if figures > 1}
    slacks = {}
    for numeral, figures, place in written:
        exact = figures < 3 if place == 0 else figures == 1 and place != min(places, default=None)
        units = 0 if exact else 2 if cut and figures >= 3 and place < 0 else 1
        slacks[Fraction(numeral)] = units * Fraction(10) ** place / 2
    return slacks


def read_box(box: Box, givens: Givens) -> Value:
    text = givens.typed[box.name]
    if box.sort == "tick":
        return sp.S.One
    if box.sort not in _SINGLE and len(text) > LONGEST_DATA:
        raise TooLarge(f"{box.symbol} is longer than {LONGEST_DATA:,} characters.", box.name)
    if "%" in text and box.name not in SHARES:
        text = givens.typed[box.name] = re.sub(r"\\?%", " ", text)
        givens.note(f"The % in {spoken(box)} is taken for a unit, so 12% is 12.")
    try:
        if box.name == "x_at":
            return _one_or_several(text, givens)
        return (_number if box.sort in _SINGLE else _matrix)(box, text, givens)
    except Refusal:
        raise
    except LessonError as error:
        why = str(error)[0].lower() + str(error)[1:]
        joint = "," if why.startswith(("at ", "in ")) else ":"
        raise Refusal(f"In the box for {spoken(box)}{joint} {why}", box.name) from None


def _number(box: Box, text: str, givens: Givens) -> Value:
    if box.sort == "level":
        return read_level(text, givens.note)
    value = one_number(givens.read(box.name, text, NUMBER))
    if box.sort == "count" and not (value.is_integer and 1 <= value <= _LARGEST_COUNT):
        raise LessonError(f"This must be a whole number from 1 to {_LARGEST_COUNT:,}.")
    return value


def _one_or_several(text: str, givens: Givens) -> Value:
    """A number if it can be one, as 1,5 can. But (2,3) is a column, and so are labels or lines."""
    several = "For several, put a semicolon between them."
    if re.search(r"\d,\d+[)\]}]\s*\Z|=.*[,;].*=|\S\s*\n\s*\S", text):
        value = givens.read("x_at", text, (None, 1))
    elif not (value := givens.read("x_at", text, NUMBER)).is_Matrix:
        if spaced := re.search(r"(?<![\d.])\d{1,3}(?: |,\d{3},)(\d{3})(?!\d)", text):
            why = f"This could be one x₀ or several. For one, type only its digits. {several}"
            error = Unreadable(why, spaced.start(1))
            error.locate(text)
            raise error
        if len(givens.numerals["x_at"]) > 1:
            givens.note(f"x₀ is read as the one number {plain(value)}. {several}")
    elif value.cols > 1:
        value = givens.read("x_at", text, (None, 1))
    if value.is_Matrix and value.cols > 1:
        raise LessonError("Each x₀ of a line is one number. Put a semicolon between them.")
    return value


def _matrix(box: Box, text: str, givens: Givens) -> Value:
    per_case = box.name in _DATA
    shape = (1, None) if box.sort == "list" and not _may_be_pairs(box, givens) else (None, None)
    if box.sort == "symmetric" and (value := _from_triangle(box, text, givens)) is not None:
        givens.note(f"{box.symbol} was typed as a triangle, and is completed by symmetry.")
    else:
        givens.numerals.pop(box.name, None)  # those of the rows that were tried
        value = as_matrix(givens.read(box.name, text, shape))
    longest = MOST_CASES if per_case else MOST_COLUMNS + 1
    flat_square = box.sort == "symmetric" and 1 in value.shape and len(value) <= longest**2
    if not flat_square and (max(value.shape) > longest or min(value.shape) > MOST_COLUMNS + 1):
        raise TooLarge(f"{box.symbol} is {value.rows} by {value.cols}.", box.name)
    columns = (value.T if value.rows > value.cols else value).tolist()
    if sum(map(_digits, columns)) > _MOST_DIGITS:
        raise TooLarge(f"The numbers in {box.symbol} have too many digits. Round them.", box.name)
    return value


def _may_be_pairs(box: Box, givens: Givens) -> bool:
    return {"x", "y"} & givens.typed.keys() == {box.name}


def _from_triangle(box: Box, text: str, givens: Givens) -> Value | None:
    """Rows of 1, 2, 3, … entries are a lower triangle, and rows that shorten an upper one."""
    lines = [line.strip(" \t\r[](),") for line in re.split(r"[;\n]|\] *,? *\[", text)]
    lines = [line for line in lines if line]
    try:
        rows = [
            list(as_matrix(givens.read(box.name, line, (1, None))))
            for line in lines[: MOST_COLUMNS + 2]
        ]
    except LessonError:
        return None
    size, lengths = len(lines), [len(row) for row in rows]
    if size < 2 or list(range(1, size + 1)) not in (lengths, lengths[::-1]):
        return None
    if lengths[0] == 1:
        return Matrix(size, size, lambda i, j: rows[max(i, j)][min(i, j)])
    return Matrix(size, size, lambda i, j: rows[min(i, j)][abs(i - j)])


def _digits(column: list[Value]) -> float:
    denominator = math.lcm(*(int(entry.q) for entry in column))
    return math.log10(1 + max(abs(int(entry.p)) * denominator // int(entry.q) for entry in column))

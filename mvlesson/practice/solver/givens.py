"""Each box's text as an exact value, with how far rounding may have moved it."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.marking.rounding import Entries, entries
from mvlesson.practice.solver.boxes import MOST_CASES, MOST_COLUMNS, Box, Refusal, sentence, spoken
from mvlesson.reading import NUMBER, THOUSANDS, may_mark_thousands, read, read_number
from mvlesson.reading.level import read_level
from mvlesson.reading.text import LONGEST_DATA
from mvlesson.words import joined

_NEVER_ROUNDED = {"x", "y", "X", "Y", "x_at", "x0", "y0", "level", "n", "p", "df", "m"}
_SUMS = {"sum_x2", "sum_y2", "sum_xy", "XtX", "XtY", "YtY"}  # of the data, which books give in full
SHARES = {"level", "r", "R2", "h0"}  # where 12% means 0.12
_NUMERAL = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3}(?!\d))?")
_GROUPED = r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,]\d|\d)"
_NO_DECIMALS = rf"{_GROUPED}|\d+(?:,\d+){{2,}}"  # thousands, or a list
_BRACKETED = r"[(\[{]-?[\d.]+(?:,-?[\d.]+)+[)\]}]"  # as in c(2,3)
_LABEL = r"([^\s,;=:(\[$]+)\s*(?:[=:]|\bis\b)"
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
    assumed_comma: str | None = None  # for when no other given settles it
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
        if name in _NEVER_ROUNDED or name not in self.typed or is_exact_sum:
            return [Fraction(0)] * len(sizes)
        slacks = _slacks(self.typed[name], cut)
        worked = 2 * max((slack / size for size, slack in slacks.items() if size), default=0)
        return [slacks.get(size, worked * size) for size in sizes]

    @cached_property
    def comma(self) -> str | None:
        """What stands for the comma in 19,800, if the other givens settle that."""
        numbers = [text for name, text in self.typed.items() if self.boxes[name].sort in _SINGLE]
        points = any(re.search(r"\.\d", text) for text in self.typed.values())
        points = points or any(re.search(r"\d,\d{3},\d{3}", text) for text in numbers)
        commas = any(re.search(r"\d,\d", re.sub(_NO_DECIMALS, "", text)) for text in numbers)
        return self.assumed_comma if points == commas else "." if commas else ""


def _slacks(text: str, cut: bool) -> dict[Fraction, Fraction]:
    """By a numeral's size: half a unit in its last place, or a whole one if it may be cut off.

    A whole number below 100 is exact. So is a decimal of one figure, unless longer ones stop at
    the same place.
    """
    text = text.replace("−", "-")
    if "." not in text and not re.search(r"\d,\d+,\d|, ", text):
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    numerals = [Decimal(found) for found in _NUMERAL.findall(text)]
    written = [(n, len(n.as_tuple().digits), int(n.as_tuple().exponent)) for n in numerals]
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
    if box.sort in ("list", "table", "symmetric") and len(text) > LONGEST_DATA:
        raise TooLarge(f"{box.symbol} is longer than {LONGEST_DATA:,} characters.", box.name)
    if "%" in text and box.name not in SHARES:
        text = re.sub(r"\\?%", "", text)
        givens.note(f"The % in {spoken(box)} is taken for a unit, so 12% is 12.")
    try:
        if box.name in ("x_at", "x0"):
            text = _as_points(text)
        text = givens.typed[box.name] = _settle_commas(box, text, givens)
        if box.name == "x_at":
            return _one_or_several(text, givens)
        return (_number if box.sort in _SINGLE else _matrix)(box, text, givens)
    except Refusal:
        raise
    except LessonError as error:
        why = str(error)[0].lower() + str(error)[1:]
        joint = "," if why.startswith("at ") else ":"
        raise Refusal(f"In the box for {spoken(box)}{joint} {why}", box.name) from None


def _as_points(text: str) -> str:
    """The reader would take a repeated label for a later line of working, and drop a point."""
    bare = re.sub(r"[_{}]", "", unicodedata.normalize("NFKC", text))  # x₀ and x_{0} are x0
    labels = [label for label in re.findall(_LABEL, bare) if re.search(r"[^\W\d]", label)]
    if len(set(labels)) < len(labels):
        raise LessonError(
            "A name comes twice. Leave the names out, and put a semicolon between the points."
        )
    return re.sub(_BRACKETED, lambda listed: listed[0].replace(",", ", "), text)


def _settle_commas(box: Box, text: str, givens: Givens) -> str:
    """Where a comma may mark thousands, the other givens' way of writing decimals decides."""
    mark = "" if box.sort == "count" else givens.comma
    if box.sort in _SINGLE:
        if mark is None or not re.search(_GROUPED, text) or re.search(r"\.\d|,\d+,", text):
            return text
    elif not may_mark_thousands(text, cells=box.name in _DATA and not _may_be_pairs(box, givens)):
        return text
    elif mark is None or (box.name == "X" and not re.search(r"\d[ \t]+-?\d|\d, ", text)):
        raise LessonError(THOUSANDS)
    givens.note(f"A comma in {spoken(box)} is taken to mark {'decimals' if mark else 'thousands'}.")
    return re.sub(_GROUPED, lambda number: number[0].replace(",", mark), text)


def _number(box: Box, text: str, givens: Givens) -> Value:
    value = read_level(text, givens.note) if box.sort == "level" else read_number(text)
    if box.sort == "count" and not (value.is_integer and 1 <= value <= _LARGEST_COUNT):
        raise LessonError(f"This must be a whole number from 1 to {_LARGEST_COUNT:,}.")
    return value


def _one_or_several(text: str, givens: Givens) -> Value:
    """A number if it can be one, as 1,5 and 1 200 can; and otherwise a column."""
    one = read(text, NUMBER)
    if one.is_Matrix:
        column = one if one.cols == 1 else read(text, (None, 1))
        if column.cols > 1:
            raise LessonError("Each x₀ of a line is one number. Put a semicolon between them.")
        return column
    if len(_NUMERAL.findall(re.sub(r"[A-Za-z]_?\{?\d", "", text))) > 1:
        said = f"x₀ is read as the one number {plain(one)}."
        givens.note(f"{said} For several, put a semicolon between them.")
    return one


def _matrix(box: Box, text: str, givens: Givens) -> Value:
    per_case = box.name in _DATA
    shape = (1, None) if box.sort == "list" and not _may_be_pairs(box, givens) else (None, None)
    if box.sort == "symmetric" and (value := _from_triangle(text)) is not None:
        givens.note(f"{box.symbol} was typed as a triangle, and is completed by symmetry.")
    else:
        value = as_matrix(read(text, shape, limit=LONGEST_DATA))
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


def _from_triangle(text: str) -> Value | None:
    """Rows of 1, 2, 3, … entries are a lower triangle, and rows that shorten an upper one."""
    lines = [line.strip(" \t\r[](),") for line in re.split(r"[;\n]|\] *,? *\[", text)]
    lines = [line for line in lines if re.search(r"\d", line)]
    if any("=" in line for line in lines[1:]):  # the numbers before it would pass for a label
        return None
    try:
        rows = [list(as_matrix(read(line, (1, None)))) for line in lines[: MOST_COLUMNS + 2]]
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

"""Reads each box's text as an exact value."""

import math
import re

import sympy as sp

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.transforms import TRANSFORMS
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.solver.boxes import MOST_CASES, MOST_COLUMNS, Box, Refusal, spoken
from mvlesson.practice.solver.givens import SINGLE, Givens
from mvlesson.reading import NUMBER, Unreadable, one_number
from mvlesson.reading.level import read_level
from mvlesson.reading.text import LONGEST_DATA

_SHARES = {"level", "r", "R2", "h0"}  # In these boxes 12% means 0.12.
_DATA = ("x", "y", "X", "Y")
# A table's digits are those of each column's longest entry, put over a common denominator.
_MOST_DIGITS = 400
_LARGEST_COUNT = 10**9

# These are the signs of a list of x₀: an ending as in (2,3), two labels, or two lines.
_LISTED = re.compile(r"\d,\d+[)\]}]\s*\Z|=.*[,;].*=|\S\s*\n\s*\S")
# 80 100 and 150,250,350 could each be one number in groups of thousands, or several.
_IN_THREES = re.compile(r"(?<![\d.])\d{1,3}(?: |,\d{3},)(\d{3})(?!\d)")


class TooLarge(Refusal):
    """Givens that are beyond the solver. Its page then offers the page that takes whole files."""

    def __init__(self, what: str, name: str) -> None:
        limit = f"The solver works exactly, on up to {MOST_CASES} cases and {MOST_COLUMNS} columns."
        super().__init__(f"{what} {limit}", name)


def read_boxes(givens: Givens) -> list[Refusal]:
    """Gives a value to each box that can be read. Returns a refusal for each that cannot."""
    refusals = []
    for name in list(givens.typed):
        box = givens.boxes[name]
        try:
            if name == "y_transform":
                givens.transform = TRANSFORMS[_choice(box, givens.typed[name])]
            else:
                givens.values[name] = _value(box, givens)
        except Refusal as refusal:
            refusals.append(refusal)
        except LessonError as error:
            why = str(error)[0].lower() + str(error)[1:]
            joint = "," if why.startswith(("at ", "in ")) else ":"
            refusals.append(Refusal(f"In the box for {spoken(box)}{joint} {why}", name))
    return refusals


def _choice(box: Box, text: str) -> str:
    chosen = text.strip().lower()
    if chosen not in box.options:
        raise LessonError(f"The choices are {joined(list(box.options))}.")
    return chosen


def _value(box: Box, givens: Givens) -> Value:
    text = givens.typed[box.name]
    if box.sort == "tick":
        return sp.S.One
    if box.sort not in SINGLE and len(text) > LONGEST_DATA:
        raise TooLarge(f"{box.symbol} is longer than {LONGEST_DATA:,} characters.", box.name)
    if "%" in text and box.name not in _SHARES:
        text = givens.typed[box.name] = re.sub(r"\\?%", " ", text)
        givens.note(f"The % in {spoken(box)} is taken for a unit, so 12% is 12.")
    if box.name == "x_at":
        return _one_or_several(text, givens)
    if box.sort in SINGLE:
        return _number(box, text, givens)
    return _matrix(box, text, givens)


def _number(box: Box, text: str, givens: Givens) -> Value:
    if box.sort == "level":
        return read_level(text, givens.note)
    value = one_number(givens.read(box.name, text, NUMBER))
    if box.sort == "count" and not (value.is_integer and 1 <= value <= _LARGEST_COUNT):
        raise LessonError(f"This must be a whole number from 1 to {_LARGEST_COUNT:,}.")
    return value


def _one_or_several(text: str, givens: Givens) -> Value:
    """A line's x₀: a number if the text can be one, as 1,5 can, and otherwise a column."""
    if not _LISTED.search(text):
        value = givens.read("x_at", text, NUMBER)
        if not value.is_Matrix:
            _query_one_x0(text, value, givens)
            return value
        if value.cols == 1:
            return value
    value = givens.read("x_at", text, (None, 1))
    if value.is_Matrix and value.cols > 1:
        raise LessonError("Each x₀ of a line is one number. Put a semicolon between them.")
    return value


def _query_one_x0(text: str, value: Value, givens: Givens) -> None:
    """Refuses or notes an x₀ that was read as one number, but may have been meant as several."""
    advice = "For several, put a semicolon between them."
    if grouped := _IN_THREES.search(text):
        why = f"This could be one x₀ or several. For one, type only its digits. {advice}"
        error = Unreadable(why, grouped.start(1))
        error.locate(text)
        raise error
    if len(givens.numerals["x_at"]) > 1:
        givens.note(f"x₀ is read as the one number {plain(value)}. {advice}")


def _matrix(box: Box, text: str, givens: Givens) -> Value:
    value = _from_triangle(box, text, givens) if box.sort == "symmetric" else None
    if value is not None:
        givens.note(f"{box.symbol} was typed as a triangle, and is completed by symmetry.")
    else:
        givens.numerals.pop(box.name, None)  # These came from trying its rows as a triangle's.
        is_one_row = box.sort == "list" and not _may_be_pairs(box, givens)
        value = as_matrix(givens.read(box.name, text, (1, None) if is_one_row else (None, None)))
    _refuse_if_too_large(box, value)
    return value


def _may_be_pairs(box: Box, givens: Givens) -> bool:
    """Whether it is x with no y, or y with no x."""
    return {"x", "y"} & givens.typed.keys() == {box.name}


def _from_triangle(box: Box, text: str, givens: Givens) -> Value | None:
    """The symmetric matrix whose triangle this is, or None if it is no triangle.

    Rows of 1, 2, 3, … entries are a lower triangle, and rows that shorten are an upper one.
    """
    lines = [_without_brackets(line) for line in re.split(r"[;\n]|\] *,? *\[", text)]
    lines = [line for line in lines if line]
    size = len(lines)
    if not 2 <= size <= MOST_COLUMNS + 2:
        return None
    try:
        rows = [list(as_matrix(givens.read(box.name, line, (1, None)))) for line in lines]
    except LessonError:
        return None
    lengths = [len(row) for row in rows]
    if lengths == list(range(1, size + 1)):
        return Matrix(size, size, lambda i, j: rows[max(i, j)][min(i, j)])
    if lengths == list(range(size, 0, -1)):
        return Matrix(size, size, lambda i, j: rows[min(i, j)][abs(i - j)])
    return None


def _without_brackets(line: str) -> str:
    """A row without the matrix's brackets. One that closes a function, as in ln(2), is kept."""
    row = line.strip(" \t\r[](),")
    unclosed = row.count("(") - row.count(")")
    return row + ")" * unclosed


def _refuse_if_too_large(box: Box, value: Value) -> None:
    widest = MOST_COLUMNS + 1  # The intercept's column is one more.
    longest = MOST_CASES if box.name in _DATA else widest
    is_square_in_a_list = box.sort == "symmetric" and 1 in value.shape and len(value) <= widest**2
    if not is_square_in_a_list and (max(value.shape) > longest or min(value.shape) > widest):
        raise TooLarge(f"{box.symbol} is {value.rows} by {value.cols}.", box.name)
    columns = (value.T if value.rows > value.cols else value).tolist()
    if sum(map(_digits, columns)) > _MOST_DIGITS:
        raise TooLarge(f"The numbers in {box.symbol} have too many digits. Round them.", box.name)


def _digits(column: list[Value]) -> float:
    """The length of the column's largest numerator, once all have one denominator."""
    denominator = math.lcm(*(int(entry.q) for entry in column))
    return math.log10(1 + max(abs(int(entry.p)) * denominator // int(entry.q) for entry in column))

"""Cuts a text that was typed or pasted whole, such as `[1 2; 3 4]`, into a box for each number.

The reader says what the entries are. Each box then gets its number as it was written, so 0.60
keeps its last figure. A text with an entry that is not written in it stays in the single box.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from mvlesson import reading
from mvlesson.errors import LessonError
from mvlesson.exact.values import as_matrix
from mvlesson.practice import Part, Problem
from mvlesson.practice.marking.answer import readings
from mvlesson.practice.marking.rounding import entries
from mvlesson.reading.arithmetic import shape_of
from mvlesson.reading.text import LONGEST_DATA

Cells = list[list[str]]

_NUMBER = re.compile(r"-?(?:\d+/\d+(?![\d.])|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)")
_WITH_COMMA = re.compile(r"-?\d+,\d+")


def cut_answer(problem: Problem, part: Part, typed: str) -> Cells | None:
    """Returns the rows of boxes for an answer, or None if it must stay in the single box."""
    if part.formula:
        return None
    try:
        answers = readings(problem, part, typed, {})
    except reading.Unreadable:
        return _one_sum(typed)
    likely = [answer for answer in answers if answer.has_shape] or answers
    answer = likely[0]
    if len(likely) > 1 or answer.expression.names:
        return None
    found = answer.typed.entries
    if len(found) == 1:
        return _one_sum(typed)
    if not answer.expression.is_plain and len(_NUMBER.findall(typed)) != len(found):
        return None  # It has working, such as a factor before a matrix, which boxes would lose.
    _, columns = problem.shape(part) if answer.has_shape else shape_of(answer.amount)
    return _as_written(typed, found, columns)


def cut_given(typed: str, is_list: bool) -> Cells | None:
    """Returns the rows of boxes for one of the solver's givens, or None if it must stay whole."""
    if re.search(r"\d,\d{3}", typed):
        return None  # What the comma means in 1,200 may depend on the other givens.
    rows = 1 if is_list else None
    try:
        value = reading.read(typed, (rows, None), limit=LONGEST_DATA)
    except LessonError:
        return None
    if not value.is_Matrix:
        return _one_sum(typed)
    return _as_written(typed, entries(value), as_matrix(value).cols)


def _one_sum(typed: str) -> Cells | None:
    """Returns a single box for a text that gives one number, such as 9/20, or else None."""
    text = typed.strip()
    if "\t" in text or "\n" in text:
        return None
    try:
        value = reading.read(typed, reading.NUMBER)
    except LessonError:
        return None
    if value.is_Matrix:
        return None
    return [[text.removeprefix("[1] ")]]  # R prints that label before a number.


def _as_written(typed: str, found: Sequence[Fraction], columns: int) -> Cells | None:
    """Returns rows with each entry's numeral from `typed`, or None if an entry has none there."""
    text = typed.replace("−", "-")
    numerals = [each.replace(",", ".") for each in _WITH_COMMA.findall(text)]
    numerals += _NUMBER.findall(text)
    written: dict[Fraction, str] = {}
    # Of two numerals with one value the longer is kept, so that R's label [1,] is not its 1.00.
    for numeral in sorted(numerals, key=len):
        with suppress(ValueError, ZeroDivisionError):
            written[Fraction(numeral)] = numeral
    if not all(entry in written for entry in found):
        return None
    cells = [written[entry] for entry in found]
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]

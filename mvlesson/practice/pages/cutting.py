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
    if part.formula:
        return None
    try:
        answers = readings(problem, part, typed, {})
    except reading.Unreadable:
        return _one_sum(typed)
    answer, *others = [answer for answer in answers if answer.has_shape] or answers
    if others or answer.expression.names:
        return None
    found = answer.typed.entries
    if len(found) == 1:
        return _one_sum(typed)
    if not answer.expression.is_plain and len(_NUMBER.findall(typed)) != len(found):
        return None
    _, columns = problem.shape(part) if answer.has_shape else shape_of(answer.amount)
    return _as_written(typed, found, columns)


def cut_given(typed: str, is_list: bool) -> Cells | None:
    """What a comma means in 1,200 may depend on the other givens, so such a text stays whole."""
    if re.search(r"\d,\d{3}", typed):
        return None
    try:
        value = reading.read(typed, (1 if is_list else None, None), limit=LONGEST_DATA)
    except LessonError:
        return None
    if not value.is_Matrix:
        return _one_sum(typed)
    return _as_written(typed, entries(value), as_matrix(value).cols)


def _one_sum(typed: str) -> Cells | None:
    with suppress(LessonError):
        if not re.search(r"[\t\n]", typed.strip()):
            value = reading.read(typed, reading.NUMBER)
            return (
                None if value.is_Matrix else [[typed.strip().removeprefix("[1] ")]]
            )  # as R prints it
    return None


def _as_written(typed: str, found: Sequence[Fraction], columns: int) -> Cells | None:
    text = typed.replace("−", "-")
    numerals = [each.replace(",", ".") for each in _WITH_COMMA.findall(text)]
    numerals += _NUMBER.findall(text)
    written: dict[Fraction, str] = {}
    for numeral in sorted(numerals, key=len):  # so R's label [1,] does not stand for its 1.00
        with suppress(ValueError, ZeroDivisionError):
            written[Fraction(numeral)] = numeral
    if not all(entry in written for entry in found):
        return None
    cells = [written[entry] for entry in found]
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]

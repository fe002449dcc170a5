"""Exact numbers and matrices, and tests of which values are possible."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import sympy as sp

from mvlesson.errors import LessonError

Matrix = sp.ImmutableMatrix
Value = Any  # a sympy number or Matrix; sympy has no type annotations


def rational(number: object) -> Value:
    """The number as it is written: 0.1 is 1/10, not the nearest float."""
    try:
        return sp.Rational(Fraction(str(number)))
    except (ValueError, ZeroDivisionError):
        raise LessonError(f"{number} is not a finite number.") from None


def matrix(rows: Iterable[Iterable[object]]) -> Value:
    entries = [[rational(entry) for entry in line] for line in rows]
    if len({len(line) for line in entries}) != 1:
        raise LessonError("A matrix needs one or more rows, all of the same length.")
    return Matrix(entries)


def row(*entries: object) -> Value:
    return matrix([entries])


def flat(value: Value) -> list[Value]:
    """A matrix's entries row by row, or a number on its own."""
    return value.flat() if value.is_Matrix else [value]


def anything(value: Value) -> bool:
    return True


def nonnegative(value: Value) -> bool:
    return bool(value >= 0)


def positive(value: Value) -> bool:
    return bool(value > 0)


def is_count(value: Value) -> bool:
    return bool(value.is_integer and value > 0)


def is_covariance(value: Value) -> bool:
    """Symmetric and positive semidefinite: its characteristic polynomial alternates in sign."""
    square = value if value.is_Matrix else Matrix([[value]])
    if not square.is_square or square != square.T:
        return False
    return all((-1) ** k * c >= 0 for k, c in enumerate(square.charpoly().all_coeffs()))

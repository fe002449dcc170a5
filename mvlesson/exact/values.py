"""Exact numbers and matrices, and tests of which values are possible."""

from collections.abc import Iterable
from fractions import Fraction
from math import isqrt
from typing import Any

import sympy as sp

from mvlesson.errors import LessonError

Matrix = sp.ImmutableMatrix
Value = Any  # a sympy number or Matrix; sympy has no type annotations


class NoValue(LessonError):
    """A step has no result for these givens. The message says why."""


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
    if isinstance(value, Matrix):
        return list(value.args[2])  # This is much quicker than value.flat().
    return value.flat() if value.is_Matrix else [value]


def as_matrix(value: Value) -> Value:
    return value if value.is_Matrix else Matrix([[value]])


def is_finite(value: Value) -> bool:
    """Whether no entry came from a division by zero, which sympy does without complaint."""
    return not any(entry is sp.zoo or entry is sp.nan for entry in flat(value))


def anything(value: Value) -> bool:
    return True


def nonnegative(value: Value) -> bool:
    return bool(value >= 0)


def positive(value: Value) -> bool:
    return bool(value > 0)


def all_nonnegative(value: Value) -> bool:
    return all(map(nonnegative, flat(value)))


def all_positive(value: Value) -> bool:
    return all(map(positive, flat(value)))


def is_count(value: Value) -> bool:
    return bool(value.is_integer and value > 0)


def root(value: Value) -> Value:
    """The square root, as a fraction: exact where it is rational, and otherwise to 30 figures.

    sympy's own root factorises its argument, which is slow for long numbers.
    """
    if value < 0:
        raise NoValue("A variance came out negative, so it has no square root.")
    fraction = value if value.is_Rational else sp.Rational(value.n(30))
    top, bottom = int(fraction.p), int(fraction.q)
    # √(a/b) = √(abk²)/(bk), where k is large enough to give the whole-number root 30 figures.
    k = 10**30 // max(isqrt(top * bottom), 1) + 1
    return sp.Rational(isqrt(top * bottom * k**2), bottom * k)


def logarithm(value: Value) -> Value:
    """The natural logarithm, as a fraction that is right to 30 figures."""
    if value <= 0:
        raise NoValue("Only a number above zero has a logarithm.")
    return rational(sp.log(value).evalf(30))


def exponential(value: Value) -> Value:
    """e to this power, as a fraction that is right to 30 figures."""
    if abs(value) > 230:  # e²³⁰ is about 10¹⁰⁰.
        raise NoValue("This power of e is too large or too small to work out.")
    return rational(sp.exp(value).evalf(30))


def only_entry(value: Value) -> Value:
    """The number in a 1 by 1 matrix. A larger matrix raises a LessonError."""
    if len(flat(value)) != 1:
        raise LessonError("This is a {} by {} matrix, and not one number.".format(*value.shape))
    return flat(value)[0]

"""The rule on rounding: exact, or rounded to three or more significant figures."""

import math
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

FIGURES = 3
_FLOAT = Fraction(1, 10**12)  # the relative error allowed in a pasted float
_TEN = Fraction(10)

Entries = list[Fraction]


def place(number: Fraction, figures: int = FIGURES) -> Fraction:
    """The place value of a significant figure: 0.1 for the third figure of 64.58."""
    if not number:
        return number
    top, bottom = abs(number.numerator), number.denominator
    power = math.floor(math.log10(top) - math.log10(bottom) + 1)
    while bottom * 10 ** max(power, 0) > top * 10 ** max(-power, 0):  # the logarithm is inexact
        power -= 1
    return _TEN ** (power - figures + 1)


def rounded(number: Fraction, figures: int = FIGURES) -> Fraction:
    """A tie goes away from zero, as it does by hand."""
    return Fraction(Context(figures, ROUND_HALF_UP).divide(number.numerator, number.denominator))


def last_place(typed: Fraction, true: Fraction, figures: int = FIGURES) -> Fraction:
    """The coarsest place, at that figure of `true` or beyond, to which `typed` could be rounded."""
    unit = place(true, figures)
    for _ in range(15):
        if not unit or typed % unit == 0:
            return unit
        unit /= 10
    return Fraction(0)


def _agrees(typed: Fraction, true: Fraction, among: Entries, figures: int | None) -> bool:
    gap = abs(typed - true)
    if not true:  # where a matrix has a 0, a float may have noise of the size of its largest entry
        return gap <= _FLOAT * max(map(abs, among))
    if gap * 10 ** ((figures or 1) - 1) > abs(true):  # the usual case, and quick to see
        return False
    return gap <= _FLOAT * abs(true) or (
        figures is not None and 2 * gap <= last_place(typed, true, figures)
    )


def agreeing(typed: Entries, true: Entries, figures: int | None = FIGURES) -> list[bool]:
    """Entry by entry, whether it is the true value, or that value rounded, a tie either way."""
    return [_agrees(t, v, true, figures) for t, v in zip(typed, true, strict=True)]


def agree(typed: Entries, true: Entries, figures: int | None = FIGURES) -> bool:
    return all(_agrees(t, v, true, figures) for t, v in zip(typed, true, strict=True))


def cut_off(typed: Entries, true: Entries) -> bool:
    """Digits were dropped without rounding, as in 0.666 for 2/3."""
    return all(
        t == v or 0 < abs(v) - abs(t) < last_place(t, v) and t * v > 0
        for t, v, fine in zip(typed, true, agreeing(typed, true), strict=True)
        if not fine
    )


def drift(number: Fraction, start: Fraction = Fraction(0)) -> Fraction:
    """The most by which a number can be out, relatively, once it is rounded in its turn."""
    own = abs(1 - rounded(number) / number)
    return start + min(own + start, place(number) / abs(2 * number))

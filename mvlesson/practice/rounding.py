"""The rule on rounding: exact, or rounded to three or more significant figures."""

import math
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
    power = _TEN ** math.floor(math.log10(top) - math.log10(bottom) + 1)
    while power > abs(number):  # the logarithm is only nearly right
        power /= 10
    return power / _TEN ** (figures - 1)


def rounded(number: Fraction, figures: int = FIGURES) -> Fraction:
    """A tie goes away from zero, as it does by hand."""
    unit = place(number, figures)
    if not unit:
        return number
    return math.floor(abs(number) / unit + Fraction(1, 2)) * unit * (1 if number > 0 else -1)


def last_place(typed: Fraction, true: Fraction, figures: int = FIGURES) -> Fraction:
    """The coarsest place, at that figure of `true` or beyond, to which `typed` could be rounded."""
    unit = place(true, figures)
    for _ in range(15):
        if not unit or typed % unit == 0:
            return unit
        unit /= 10
    return Fraction(0)


def same(typed: Fraction, true: Fraction, largest: Fraction) -> bool:
    """Where a matrix has a 0, a float may have noise of the size of its largest entry."""
    return abs(typed - true) <= _FLOAT * abs(true or largest)


def agreeing(typed: Entries, true: Entries, figures: int | None = FIGURES) -> list[bool]:
    """Entry by entry, whether it is the true value, or that value rounded, a tie either way."""
    largest = max(map(abs, true))
    return [
        same(t, v, largest) or (figures is not None and 2 * abs(t - v) <= last_place(t, v, figures))
        for t, v in zip(typed, true, strict=True)
    ]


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

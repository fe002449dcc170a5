"""Rounding as people do it: to three significant figures, or to two decimals."""

import math
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

from mvlesson.exact import Value
from mvlesson.exact.values import flat
from mvlesson.reading.arithmetic import amount

FIGURES, HUNDREDTH = 3, Fraction(1, 100)
_TEN = Fraction(10)

Entries = list[Fraction]


def entries(value: Value) -> Entries:
    return [amount(entry) for entry in flat(value)]


def place(number: Fraction, figures: int = FIGURES) -> Fraction:
    """The place value of a significant figure: 0.1 for the third figure of 64.58."""
    if not number:
        return number
    top, bottom = abs(number.numerator), number.denominator
    power = math.floor(math.log10(top) - math.log10(bottom) + 1)
    while bottom * 10 ** max(power, 0) > top * 10 ** max(-power, 0):  # the logarithm is inexact
        power -= 1
    return _TEN ** (power - figures + 1)


def to_figures(number: Fraction) -> Fraction:
    return Fraction(Context(FIGURES, ROUND_HALF_UP).divide(number.numerator, number.denominator))


def is_round(number: Fraction) -> bool:
    """Nobody would round it further."""
    return number % HUNDREDTH == 0 and number == to_figures(number)


def last_place(typed: Fraction, coarsest: Fraction, within: Fraction | int = 0) -> Fraction:
    """The place, this or a finer, to which `typed`, or a number so near it, may be rounded."""
    if not coarsest:
        return coarsest
    units, slack = typed / coarsest, within and within / coarsest
    for finer in (10**k for k in range(15)):  # in whole numbers, since marking does little else
        over = units.numerator * finer % units.denominator
        if min(over, units.denominator - over) <= slack * (finer * units.denominator):
            return coarsest / finer
    return Fraction(0)


def agree(typed: Entries, true: Entries, figures: int = FIGURES) -> bool:
    """Each entry is the true one to so many figures or more. A tie may go either way."""
    pairs = zip(typed, true, strict=True)
    return all(2 * abs(t - v) <= last_place(t, place(v, figures)) for t, v in pairs)


def cut_off(typed: Entries, true: Entries) -> bool:
    """Digits were dropped without rounding, as in 0.666 for 2/3."""
    return all(
        agree([t], [v]) or (0 < abs(v) - abs(t) < last_place(t, place(v)) and t * v > 0)
        for t, v in zip(typed, true, strict=True)
    )

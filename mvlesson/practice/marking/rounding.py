"""Rounding as people do it: to three significant figures, or to two decimals."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context
from fractions import Fraction
from functools import partial
from itertools import product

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
    return _keeping_figures(FIGURES, ROUND_HALF_UP, number)


def _keeping_figures(figures: int, ties: str, number: Fraction) -> Fraction:
    return Fraction(Context(figures, ties).divide(number.numerator, number.denominator))


def _keeping_decimals(decimals: int, ties: str, number: Fraction) -> Fraction:
    whole, rest = divmod(abs(number.numerator) * 10**decimals, number.denominator)
    is_tie = 2 * rest == number.denominator
    if 2 * rest > number.denominator or (is_tie and ties == ROUND_HALF_UP):
        whole += 1
    return Fraction(whole if number > 0 else -whole, 10**decimals)


def _habits(figures: range, decimals: range) -> list[Callable[[Fraction], Fraction]]:
    """Not rounding at all, and keeping so many figures or decimals with ties going either way."""
    ties = (ROUND_HALF_UP, ROUND_HALF_DOWN)
    return [
        Fraction,
        *(partial(_keeping_figures, *how) for how in product(figures, ties)),
        *(partial(_keeping_decimals, *how) for how in product(decimals, ties)),
    ]


HABITS = _habits(figures=range(3, 8), decimals=range(2, 7))  # R prints seven figures
_SHORT_HABITS = _habits(figures=range(3, 5), decimals=range(2, 4))


def written_down(numbers: Sequence[Fraction]) -> set[tuple[Fraction, ...]]:
    """The ways in which these results may be written down, all alike, to be used again."""
    return {tuple(map(habit, numbers)) for habit in _SHORT_HABITS}


def is_round(number: Fraction) -> bool:
    """Nobody would round it further."""
    return number % HUNDREDTH == 0 and number == to_figures(number)


def last_place(typed: Fraction, coarsest: Fraction) -> Fraction:
    """The place, this or a finer, to which `typed` may have been rounded."""
    if not coarsest:
        return coarsest
    units = typed / coarsest
    for finer in (10**k for k in range(15)):  # in whole numbers, since marking does little else
        if units.numerator * finer % units.denominator == 0:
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

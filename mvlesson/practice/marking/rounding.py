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

FIGURES = 3
ZERO, HUNDREDTH = Fraction(0), Fraction(1, 100)
_TEN = Fraction(10)
_MOST_PLACES = 15  # A number that needs so many more places is exact, and was not rounded.

Entries = list[Fraction]


def entries(value: Value) -> Entries:
    """A number's or a matrix's entries, row by row, as Python's fractions."""
    return [amount(entry) for entry in flat(value)]


def place(number: Fraction, figures: int = FIGURES) -> Fraction:
    """The place value of a significant figure: 0.1 for the third figure of 64.58, and 0 for 0."""
    if number == 0:
        return ZERO
    top, bottom = abs(number.numerator), number.denominator
    # The logarithm is inexact, so start one too high, and come down until 10^power ≤ |number|.
    power = math.floor(math.log10(top) - math.log10(bottom) + 1)
    while bottom * 10 ** max(power, 0) > top * 10 ** max(-power, 0):
        power -= 1
    return _TEN ** (power - figures + 1)


def _keeping_figures(figures: int, ties: str, number: Fraction) -> Fraction:
    return Fraction(Context(figures, ties).divide(number.numerator, number.denominator))


def _keeping_decimals(decimals: int, ties: str, number: Fraction) -> Fraction:
    whole, rest = divmod(abs(number.numerator) * 10**decimals, number.denominator)
    is_tie = 2 * rest == number.denominator
    if 2 * rest > number.denominator or (is_tie and ties == ROUND_HALF_UP):
        whole += 1
    return Fraction(whole if number > 0 else -whole, 10**decimals)


def _habits(figures: range, decimals: range) -> list[Callable[[Fraction], Fraction]]:
    """Ways to round: not at all, or to so many figures or decimals, with ties going either way."""
    ties = (ROUND_HALF_UP, ROUND_HALF_DOWN)
    return [
        Fraction,
        *(partial(_keeping_figures, *how) for how in product(figures, ties)),
        *(partial(_keeping_decimals, *how) for how in product(decimals, ties)),
    ]


# A coefficient may be copied with as many as the seven figures that R prints.
HABITS = _habits(figures=range(3, 8), decimals=range(2, 7))
# A result that is worked by hand is written down with fewer.
_SHORT_HABITS = _habits(figures=range(3, 5), decimals=range(2, 4))


def written_down(numbers: Sequence[Fraction]) -> set[tuple[Fraction, ...]]:
    """Each way in which these results may be written down, all rounded alike, to be used again."""
    return {tuple(map(habit, numbers)) for habit in _SHORT_HABITS}


def is_round(number: Fraction) -> bool:
    """Whether it has at most two decimals and three figures, so that nobody would round it."""
    return number % HUNDREDTH == 0 and number == _keeping_figures(FIGURES, ROUND_HALF_UP, number)


def last_place(typed: Fraction, coarsest: Fraction) -> Fraction:
    """The place value of the last digit that is not 0, or `coarsest` if that is finer.

    With `coarsest` 0.1, it is 0.01 for 64.58, and 0.1 for 65. It is 0 for a fraction such as 1/3.
    """
    if coarsest == 0:
        return ZERO
    units = typed / coarsest
    for places in range(_MOST_PLACES):
        if units.numerator * 10**places % units.denominator == 0:
            return coarsest / 10**places
    return ZERO


def agree(typed: Entries, true: Entries, figures: int = FIGURES) -> bool:
    """Whether each entry is the true one to so many figures or more. A tie may go either way."""
    for answer, value in zip(typed, true, strict=True):
        half_unit = last_place(answer, place(value, figures)) / 2
        if abs(answer - value) > half_unit:
            return False
    return True


def cut_off(typed: Entries, true: Entries) -> bool:
    """Whether each entry is rightly rounded, or has had digits dropped, as in 0.666 for 2/3."""
    for answer, value in zip(typed, true, strict=True):
        dropped = abs(value) - abs(answer)
        is_cut_off = answer * value > 0 and 0 < dropped < last_place(answer, place(value))
        if not (is_cut_off or agree([answer], [value])):
            return False
    return True

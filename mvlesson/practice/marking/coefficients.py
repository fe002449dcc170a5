"""The short list of fitted values that rounding the coefficients really gives.

Far from x = 0, a fitted value is a small difference of large terms. So a slope that is rounded
in the usual way can move it a long way, but only to one of a few values.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from operator import mul
from typing import NamedTuple

from mvlesson.exact import Value, Working
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.marking.rounding import HABITS, entries, written_down

Row = tuple[Fraction, ...]


class _Equation(NamedTuple):
    """One outcome's coefficients, with the intercept first."""

    coefficients: Row
    means: Row  # of the other columns of X, if the intercept was worked from them
    furthest: Fraction | None  # the share of its size by which rounding may move a coefficient


def fitted_values(
    working: Working, name: str, outcome: int, furthest: Fraction | None
) -> frozenset[Fraction]:
    """For one outcome of the fitted value that has this name."""
    true = entries(working[name])[outcome]
    if name in working.givens:
        return frozenset([true])
    working = working.to(name)
    names: list[str] = [
        each for each in ("B", "intercept", "slope") if each in working.behind(name)
    ]
    equation = _Equation(*_coefficients(working, names, outcome), furthest)

    def linear(fitted: str) -> tuple[Fraction, Row]:
        return entries(working[fitted])[outcome], _weights(working, fitted, names, outcome)

    inputs = working.step(name).formula.names
    if any(each in names for each in inputs):
        return frozenset(_moved(*linear(name), equation))
    # A total or a difference. Each case's fitted value may have been written down rounded.
    signs = tuple(_weights(working, name, [case], outcome)[0] for case in inputs)
    return _combined(signs, tuple(map(linear, inputs)), equation)


@lru_cache(maxsize=16)
def _combined(
    signs: Row, cases: tuple[tuple[Fraction, Row], ...], equation: _Equation
) -> frozenset[Fraction]:
    found = set()
    for values in set(zip(*(_moved(*case, equation) for case in cases), strict=True)):
        for written in written_down(values):
            found.add(sum(map(mul, signs, written), Fraction(0)))
    return frozenset(found)


@lru_cache(maxsize=16)
def as_centres(values: frozenset[Fraction]) -> frozenset[Fraction]:
    """An interval may be put round any of them, as it is or as it was written down."""
    return frozenset(short for value in values for (short,) in written_down([value]))


def _coefficients(working: Working, names: list[str], outcome: int) -> tuple[Row, Row]:
    """And the predictors' means, which give the intercept as ȳ − Σ bⱼ x̄ⱼ."""
    values, means = working.values, []
    if names == ["B"]:
        if "B" not in working.givens and "XtX" in values and values["XtX"][0]:
            means = entries(values["XtX"][0, 1:] / values["XtX"][0])
        return tuple(entries(values["B"][:, outcome])), tuple(means)
    if {"slope", "xbar"} <= working.behind("intercept"):
        means = entries(values["xbar"])
    return tuple(entries(values[name])[0] for name in names), tuple(means)


def _weights(working: Working, fitted: str, names: list[str], outcome: int) -> Row:
    """How much the fitted value gains when each of these is raised by 1. It is linear in them."""
    held = {name: working[name] for name in names}
    true = entries(working[fitted])[outcome]
    raised = (held | {name: value} for name in names for value in _each_row_raised(held[name]))
    return tuple(entries(working.given(each)[fitted])[outcome] - true for each in raised)


def _each_row_raised(value: Value) -> Iterator[Value]:
    if not value.is_Matrix:
        yield value + 1
        return
    rows = as_matrix(value).tolist()
    for k, row in enumerate(rows):
        yield Matrix([*rows[:k], [entry + 1 for entry in row], *rows[k + 1 :]])


@lru_cache(maxsize=64)
def _moved(true: Fraction, weights: Row, equation: _Equation) -> Row:
    """The fitted value from each way of rounding the equation."""
    return tuple(true + sum(map(mul, weights, errors)) for errors in _errors(equation))


@lru_cache(maxsize=64)
def _errors(equation: _Equation) -> tuple[Row, ...]:
    """What each way of rounding adds to the coefficients. The slopes are all rounded alike."""
    if not equation.coefficients:
        return ((),)
    first, *slopes = equation.coefficients

    def is_fair(rounded: Row, true: Row) -> bool:
        pairs = zip(rounded, true, strict=True)
        return equation.furthest is None or all(
            abs(a - b) <= equation.furthest * abs(b) for a, b in pairs
        )

    found = set()
    for rounded in {tuple(map(habit, slopes)) for habit in HABITS}:
        if is_fair(rounded, tuple(slopes)):
            errors = tuple(a - b for a, b in zip(rounded, slopes, strict=True))
            reworked = first - sum(map(mul, errors, equation.means))
            for intercept, habit in product({first, reworked}, HABITS):
                if is_fair((habit(intercept),), (intercept,)):
                    found.add((habit(intercept) - first, *errors))
    return tuple(found)

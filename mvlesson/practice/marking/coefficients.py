"""The short list of fitted values that rounding the coefficients really gives.

Far from x = 0, a fitted value is a small difference of large terms. So a slope that is rounded
in the usual way can move it a long way, but only to one of a few values.

A fitted value is linear in the coefficients. If rounding adds eⱼ to coefficient j, it adds Σ wⱼeⱼ
to the fitted value, where the weight wⱼ is usually x₀'s entry j.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from mvlesson.exact import Value, Working
from mvlesson.exact.values import Matrix
from mvlesson.practice.marking.rounding import HABITS, ZERO, Entries, entries, written_down

Row = tuple[Fraction, ...]


class _Equation(NamedTuple):
    """One outcome's fitted equation."""

    coefficients: Row  # with the intercept first
    means: Row  # of the predictors, if the intercept was worked from them as ȳ − Σ bⱼ x̄ⱼ
    furthest: Fraction | None  # the share of its size by which rounding may move a coefficient


class _Fitted(NamedTuple):
    """One outcome's fitted value, and the weight of each coefficient in it."""

    true: Fraction
    weights: Row


class ShortList:
    """The short lists for the fitted value that has this name, one for each outcome."""

    def __init__(self, working: Working, name: str, furthest: Fraction | None) -> None:
        self.working, self.name, self.furthest = working.to(name), name, furthest
        behind = working.behind(name)
        self.coefficient_names = tuple(
            each for each in ("B", "intercept", "slope") if each in behind
        )
        self._lists: dict[int, frozenset[Fraction]] = {}
        self._raised: dict[tuple[str, ...], list[Working]] = {}

    def fitted_values(self, outcome: int) -> frozenset[Fraction]:
        if outcome not in self._lists:
            self._lists[outcome] = self._worked_out(outcome)
        return self._lists[outcome]

    def centres(self, outcome: int) -> frozenset[Fraction]:
        """An interval may be put round any of the fitted values, in full or as written down."""
        return _written_down(self.fitted_values(outcome))

    def _worked_out(self, outcome: int) -> frozenset[Fraction]:
        if self.name in self.working.givens:
            return frozenset([entries(self.working[self.name])[outcome]])
        equation = self._equation(outcome)
        inputs = self.working.step(self.name).formula.names
        if any(each in self.coefficient_names for each in inputs):
            fitted = self._linear_in(self.coefficient_names, self.name, outcome)
            return frozenset(_from_rounded(fitted, equation))
        # It is a total or a difference, and its inputs are several cases' fitted values.
        signs = tuple(self._linear_in((case,), self.name, outcome).weights[0] for case in inputs)
        cases = tuple(self._linear_in(self.coefficient_names, case, outcome) for case in inputs)
        return _combined(signs, cases, equation)

    def _equation(self, outcome: int) -> _Equation:
        working, values = self.working, self.working.values
        means: Entries = []
        if self.coefficient_names == ("B",):
            coefficients = entries(values["B"][:, outcome])
            if "B" not in working.givens and "XtX" in values and values["XtX"][0]:
                # With an intercept, the first row of XᵀX is n and then each predictor's sum.
                means = entries(values["XtX"][0, 1:] / values["XtX"][0])
        else:
            coefficients = [entries(values[name])[0] for name in self.coefficient_names]
            if {"slope", "xbar"} <= working.behind("intercept"):
                means = entries(values["xbar"])
        return _Equation(tuple(coefficients), tuple(means), self.furthest)

    def _linear_in(self, inputs: tuple[str, ...], fitted: str, outcome: int) -> _Fitted:
        """A fitted value, and what it gains as each input, or each row of one, is raised by 1."""
        if inputs not in self._raised:  # The same workings serve every outcome.
            self._raised[inputs] = list(_each_raised(self.working, inputs))
        true = entries(self.working[fitted])[outcome]
        gains = (entries(raised[fitted])[outcome] - true for raised in self._raised[inputs])
        return _Fitted(true, tuple(gains))


def _each_raised(working: Working, names: tuple[str, ...]) -> Iterator[Working]:
    """The working with each of these values, or each row of one, raised by 1 and the rest held."""
    held = {name: working[name] for name in names}
    for name in names:
        for raised in _each_row_raised(held[name]):
            yield working.given(held | {name: raised})


def _each_row_raised(value: Value) -> Iterator[Value]:
    if not value.is_Matrix:
        yield value + 1
        return
    rows = value.tolist()
    for k, row in enumerate(rows):
        yield Matrix([*rows[:k], [entry + 1 for entry in row], *rows[k + 1 :]])


@lru_cache(maxsize=16)
def _combined(signs: Row, cases: tuple[_Fitted, ...], equation: _Equation) -> frozenset[Fraction]:
    """The totals or differences. Each case's fitted value may have been written down rounded."""
    by_case = [_from_rounded(case, equation) for case in cases]
    found = set()
    for fitted_values in set(zip(*by_case, strict=True)):  # One rounded equation gave them all.
        for written in written_down(fitted_values):
            found.add(_dot(signs, written))
    return frozenset(found)


@lru_cache(maxsize=16)
def _written_down(values: frozenset[Fraction]) -> frozenset[Fraction]:
    found = set()
    for value in values:
        found |= {written for (written,) in written_down([value])}
    return frozenset(found)


@lru_cache(maxsize=64)
def _from_rounded(fitted: _Fitted, equation: _Equation) -> Row:
    """The fitted value from each way of rounding the equation."""
    return tuple(fitted.true + _dot(fitted.weights, errors) for errors in _errors(equation))


@lru_cache(maxsize=64)
def _errors(equation: _Equation) -> tuple[Row, ...]:
    """What each way of rounding the equation adds to its coefficients.

    The slopes are all rounded alike. The intercept is the true one, or is worked from the rounded
    slopes, and is then rounded in any way.
    """
    if not equation.coefficients:
        return ((),)
    true_intercept, *slopes = equation.coefficients

    def is_fair(rounded: Fraction, true: Fraction) -> bool:
        return equation.furthest is None or abs(rounded - true) <= equation.furthest * abs(true)

    found = set()
    for rounded_slopes in {tuple(map(habit, slopes)) for habit in HABITS}:
        if not all(map(is_fair, rounded_slopes, slopes)):
            continue
        slope_errors = [
            rounded - true for rounded, true in zip(rounded_slopes, slopes, strict=True)
        ]
        reworked = true_intercept - _dot(slope_errors, equation.means)
        for intercept, habit in product({true_intercept, reworked}, HABITS):
            rounded = habit(intercept)
            if is_fair(rounded, intercept):
                found.add((rounded - true_intercept, *slope_errors))
    return tuple(found)


def _dot(a: Iterable[Fraction], b: Iterable[Fraction]) -> Fraction:
    """Σ aⱼbⱼ, which is 0 if either is empty."""
    return sum((u * v for u, v in zip(a, b, strict=False)), ZERO)

"""Designs, coefficients and covariances that are real, and yet fit for pencil and paper."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

from mvlesson.exact import Value, matrix, rational, row
from mvlesson.exact.elimination import inverse
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import Outcome, Setting


@dataclass(frozen=True)
class Study:
    """A design that is not centred, and the place at which to predict.

    Each of `cases` has one case's values of the predictors, and `at` has those of x₀.
    """

    cases: list[tuple[int, ...]]
    at: tuple[int, ...]

    @property
    def n(self) -> int:
        return len(self.cases)

    @property
    def p(self) -> int:
        return 1 + len(self.at)

    @property
    def x(self) -> list[int]:
        return [case[0] for case in self.cases]

    @property
    def xbar(self) -> Value:
        return rational(sum(self.x)) / self.n

    @property
    def Sxx(self) -> Value:
        return sum((x - self.xbar) ** 2 for x in self.x)

    @cached_property
    def X(self) -> Value:
        return matrix((1, *case) for case in self.cases)

    @cached_property
    def XtX_inv(self) -> Value:
        return inverse(self.X.T * self.X)

    @property
    def x0(self) -> Value:
        return row(1, *self.at)

    @property
    def h0(self) -> Value:
        return (self.x0 * self.XtX_inv * self.x0.T)[0]


def one_predictor(draw: Draw, n: int) -> Study:
    """Returns n values of x from 1 to 8, and a place in their range that is not their mean.

    x̄ is whole and Sxx divides 200, so that (XᵀX)⁻¹ has three decimals at most.
    """
    while True:
        x = [draw.between(1, 8) for _ in range(n - 1)]
        x.append(n - sum(x) % n)  # The last value makes the sum a multiple of n.
        xbar = sum(x) // n
        Sxx = sum((value - xbar) ** 2 for value in x)
        if max(x) <= 8 and Sxx in (8, 10, 20, 25, 40, 50, 100):
            break
    lowest = max(min(x), 2)
    at = draw.one([value for value in range(lowest, max(x) + 1) if value != xbar])
    return Study([(value,) for value in sorted(x)], (at,))


def two_predictors(draw: Draw) -> Study:
    """Returns a design in which five values of x are crossed with two of z."""
    low_x = draw.between(1, 3)
    low_z = draw.between(0, 1)
    cases = [(low_x + i, low_z + j) for i in range(5) for j in (0, 2)]
    x_at = low_x + draw.one((1, 3, 4))
    z_at = draw.between(1, low_z + 2)
    return Study(list(cases), (x_at, z_at))


def line(draw: Draw, outcome: Outcome) -> tuple[Value, Value]:
    """Returns an intercept and a slope that are near the outcome's usual ones."""
    slope = outcome.slope + rational(draw.between(-1, 1)) / 2
    intercept = rational(outcome.intercept + draw.between(-2, 2))
    return intercept, slope


def line_summary(draw: Draw, design: Study, outcome: Outcome) -> dict[str, Value]:
    """Returns the summary statistics of a fitted line, by their names as givens."""
    intercept, slope = line(draw, outcome)
    s2 = rational(draw.one(variances(outcome)))
    return {
        "intercept": intercept,
        "slope": slope,
        "xbar": design.xbar,
        "Sxx": design.Sxx,
        "s2": s2,
    }


def coefficients(draw: Draw, setting: Setting) -> Value:
    """Returns B, which has an intercept and a slope in each outcome's column."""
    return matrix(line(draw, outcome) for outcome in setting.outcomes).T


def variances(outcome: Outcome) -> range:
    """Returns the whole numbers near the outcome's usual variance.

    They never include 1, which is its own root and would hide a missed multiplication.
    """
    return range(outcome.sd * (outcome.sd - 1), outcome.sd * (outcome.sd + 1) + 1)


def covariance(draw: Draw, setting: Setting, to_invert: bool = False) -> Value:
    """Returns a 2 by 2 matrix of whole numbers, whose correlation is from 0.2 to 0.75 in size.

    One that is to be inverted by hand has a determinant that divides 2,000.
    """
    while True:
        a, d = (draw.one(variances(outcome)) for outcome in setting.outcomes)
        b = setting.sign * draw.between(1, isqrt(a * d))
        # The squared correlation, b²/(ad), must be from 0.04 to 0.56.
        if not 4 * a * d <= 100 * b * b <= 56 * a * d:
            continue
        determinant = a * d - b * b
        if to_invert and 2000 % determinant != 0:
            continue
        return matrix([[a, b], [b, d]])

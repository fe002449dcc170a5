"""What a printed regression table determines about a prediction, and what it only bounds.

A table has each coefficient's variance but not their covariances, so it does not give h₀.
Yet a sum's standard deviation is at most the sum of its parts', and an intercept costs 1/n:

    1/n ≤ h₀ ≤ (Σ|x₀ⱼ|·seⱼ)² / s²
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from mvlesson.common.names import listed, match, one_value_each, quoted
from mvlesson.common.quantiles import two_sided_t
from mvlesson.data import numerals
from mvlesson.data.formulas.expressions import Expr
from mvlesson.errors import LessonError

BASE = "(the base level)"  # R and statsmodels do not print its name
NUMBER = r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?[0-2]?\d\d?)?"
Bounds = tuple[float, float]


def rounding(figure: str) -> float:
    """Half a unit in the last printed digit."""
    return 0.5 * 10.0 ** int(Decimal(figure).as_tuple().exponent)


def printed(figure: str) -> Bounds | None:
    """The least and the greatest value that round to a figure, if it is a usable number."""
    if not (re.fullmatch(NUMBER, figure) and abs(float(figure)) + rounding(figure) < 1e100):
        return None
    return float(figure) - rounding(figure), float(figure) + rounding(figure)


@dataclass(frozen=True)
class Coefficient:
    """One row of the table, with its figures as printed."""

    name: str
    estimate: str  # "" if there is none
    se: str  # BASE for a base level
    numbers: tuple[Expr, ...] = ()
    levels: tuple[tuple[str, str], ...] = ()  # a factor and one of its levels

    @property
    def is_intercept(self) -> bool:
        return not (self.numbers or self.levels)

    def value(self, case: Mapping[str, Any]) -> float:
        """This row's entry in x₀."""
        if any(case[factor] != level for factor, level in self.levels):
            return 0.0
        value = math.prod(float(number.evaluate(case)) for number in self.numbers)
        if not abs(value) < 1e150:
            raise LessonError(f"{quoted(self.name)} has no usable value for this case.")
        return float(value)


@dataclass(frozen=True)
class Estimate:
    """A prediction from a table. Bounds allow for the table's rounding; None means unknown."""

    x0: tuple[float, ...]
    fitted: float
    rounding: float  # how far the coefficients' rounding can have moved it
    h0: Bounds | None
    mean_half_width: Bounds | None
    new_half_width: Bounds | None


@dataclass(frozen=True)
class Reading:
    """How a table was read. `read_printouts` takes another `column`, `intercept` or `infer`."""

    rows: Mapping[str, Sequence[str]]  # each row's figures
    column: int  # the place of the coefficient among them
    intercept: str  # a row's name, or "" for none
    doubts: tuple[str, ...]  # what was not plain, in sentences
    infer: bool = False  # categories and transforms come from the names; else each row is a box
    can_infer: bool = False  # whether that is a choice


@dataclass(frozen=True)
class Printout:
    program: str  # "R", "statsmodels", "Stata", or "" for any other
    outcome: str
    coefficients: tuple[Coefficient, ...]
    predictors: Mapping[str, tuple[str, ...]]  # a factor's levels, base first; none for a number
    n: int | None
    df: int | None
    s: Bounds | None  # the residual standard deviation, as closely as its printed digits give it
    reading: Reading
    no_intervals: str = ""  # why the table bounds no intervals
    notes: tuple[str, ...] = ()

    def at(self, case: Mapping[str, Any] | None = None, level: float = 0.95) -> Estimate:
        given = one_value_each((case or {}).items(), self.predictors)
        values = {name: self._value(name, value) for name, value in given.items()}
        x0 = tuple(row.value(values) for row in self.coefficients)
        pairs = list(zip(x0, self.coefficients, strict=True))
        fitted = math.fsum(x * float(row.estimate) for x, row in pairs)
        slack = sum(abs(x) * rounding(row.estimate) for x, row in pairs)
        if self.no_intervals or not (self.n and self.df and self.s):
            return Estimate(x0, fitted, slack, None, None, None)

        t, (s_low, s_high) = two_sided_t(level, self.df), self.s
        least = 1 / self.n if any(row.is_intercept for row in self.coefficients) else 0.0
        largest_se = sum(abs(x) * (float(row.se) + rounding(row.se)) for x, row in pairs)
        return Estimate(
            x0,
            fitted,
            slack,
            h0=(least, (largest_se / s_low) * (largest_se / s_low)),
            mean_half_width=(t * s_low * math.sqrt(least), t * largest_se),
            new_half_width=(t * s_low * math.sqrt(1 + least), t * math.hypot(s_high, largest_se)),
        )

    def _value(self, name: str, given: Any) -> str | float:
        levels = self.predictors[name]
        if not levels:
            return numerals.typed_number(name, given)
        if (level := match(given, levels)) is None:
            raise LessonError(
                f"The table has no row for {quoted(name)} equal to {quoted(given)}. Its "
                f"categories are {listed(levels, 30)}."
            )
        return level

"""What a printed regression table determines about a prediction, and what it only bounds.

A table has each coefficient's variance but not their covariances, so it does not give h₀.
Yet a sum's standard deviation is at most the sum of its parts', and an intercept costs 1/n:

    1/n ≤ h₀ ≤ (Σ|x₀ⱼ|·seⱼ)² / s²
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mvlesson.common.names import listed, match, one_value_each, quoted
from mvlesson.common.quantiles import two_sided_t
from mvlesson.data import numerals
from mvlesson.data.formulas.expressions import Expr
from mvlesson.errors import LessonError
from mvlesson.output import Coefficient, summary
from mvlesson.output.figures import Bounds, rounding

BASE = "(the base level)"  # R and statsmodels do not print its name


@dataclass(frozen=True)
class Term(Coefficient):
    """A coefficient with what it multiplies: a product of numbers and of factors' indicators."""

    numbers: tuple[Expr, ...] = ()
    levels: tuple[tuple[str, str], ...] = ()  # each is a factor and one of its levels

    @property
    def is_intercept(self) -> bool:
        return not (self.numbers or self.levels)

    def value(self, case: Mapping[str, Any]) -> float:
        """Returns this term's entry in x₀."""
        if any(case[factor] != level for factor, level in self.levels):
            return 0.0
        value = math.prod(float(number.evaluate(case)) for number in self.numbers)
        if not abs(value) < 1e150:
            raise LessonError(f"{quoted(self.name)} has no usable value for this case.")
        return float(value)


@dataclass(frozen=True)
class Estimate:
    """A prediction from a table. Bounds allow for the table's rounding, and None means unknown."""

    x0: tuple[float, ...]
    fitted: float
    rounding: float  # how far the coefficients' rounding can have moved the fitted value
    h0: Bounds | None
    mean_half_width: Bounds | None
    new_half_width: Bounds | None


@dataclass(frozen=True)
class Reading(summary.Reading):
    """How a table was read. `read_printouts` takes another `column`, `intercept` or `infer`."""

    infer: bool = False  # True: the rows' names give categories and transforms. False: a box each
    can_infer: bool = False  # whether `infer` makes a difference


@dataclass(frozen=True)
class Printout:
    program: str  # "R", "statsmodels", "Stata", or "" for any other
    outcome: str
    coefficients: tuple[Term, ...]
    predictors: Mapping[str, tuple[str, ...]]  # a factor's levels, base first; none for a number
    n: int | None
    df: int | None
    s: Bounds | None  # the residual standard deviation, as closely as its printed digits give it
    reading: Reading
    no_intervals: str = ""  # a sentence on why the table bounds no intervals
    notes: tuple[str, ...] = ()

    def at(self, case: Mapping[str, Any] | None = None, level: float = 0.95) -> Estimate:
        """Returns the fitted value for a case, and bounds on h₀ and on the two half-widths."""
        given = one_value_each((case or {}).items(), self.predictors)
        values = {name: self._value(name, value) for name, value in given.items()}
        x0 = tuple(term.value(values) for term in self.coefficients)
        pairs = list(zip(x0, self.coefficients, strict=True))
        fitted = math.fsum(x * float(term.estimate) for x, term in pairs)
        slack = sum(abs(x) * rounding(term.estimate) for x, term in pairs)
        if self.no_intervals or not (self.n and self.df and self.s):
            return Estimate(x0, fitted, slack, None, None, None)

        t = two_sided_t(level, self.df)
        s_low, s_high = self.s
        has_intercept = any(term.is_intercept for term in self.coefficients)
        least_h0 = 1 / self.n if has_intercept else 0.0
        largest_se = sum(abs(x) * (float(term.se) + rounding(term.se)) for x, term in pairs)
        ratio = largest_se / s_low
        return Estimate(
            x0,
            fitted,
            slack,
            h0=(least_h0, ratio * ratio),  # a product overflows to infinity, where ** would raise
            mean_half_width=(t * s_low * math.sqrt(least_h0), t * largest_se),
            new_half_width=(
                t * s_low * math.sqrt(1 + least_h0),
                t * math.hypot(s_high, largest_se),
            ),
        )

    def _value(self, name: str, given: Any) -> str | float:
        levels = self.predictors[name]
        if not levels:
            return numerals.typed_number(name, given)
        level = match(given, levels)
        if level is None:
            raise LessonError(
                f"The table has no row for {quoted(name)} equal to {quoted(given)}. Its "
                f"categories are {listed(levels, 30)}."
            )
        return level

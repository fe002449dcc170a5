"""Designs, coefficients and covariances that are real, and yet fit for pencil and paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

from mvlesson.common.quantiles import two_sided_t
from mvlesson.exact import Value, matrix, rational, row, tex
from mvlesson.exact.elimination import inverse
from mvlesson.exact.notation import SYMBOLS
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import Outcome, Setting

TAILS = ("0.10", "0.05", "0.025", "0.01", "0.005")  # the columns of a table of t


@dataclass(frozen=True)
class Study:
    """The predictors' values, case by case, and those at which we predict. None is centred."""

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
    """x̄ is whole and Sxx divides 200, so that (XᵀX)⁻¹ has three decimals at most."""
    while True:
        x = [draw.between(1, 8) for _ in range(n - 1)]
        x.append(-sum(x) % n or n)
        xbar = sum(x) // n
        Sxx = sum((value - xbar) ** 2 for value in x)
        if max(x) <= 8 and Sxx in (8, 10, 20, 25, 40, 50, 100):
            break
    at = draw.one([value for value in range(max(min(x), 2), max(x) + 1) if value != xbar])
    return Study([(value,) for value in sorted(x)], (at,))


def two_predictors(draw: Draw) -> Study:
    """Five values of x crossed with two of z."""
    low_x, low_z = draw.between(1, 3), draw.between(0, 1)
    cases = [(low_x + i, low_z + j) for i in range(5) for j in (0, 2)]
    return Study(list(cases), (low_x + draw.one((1, 3, 4)), draw.between(1, low_z + 2)))


def line(draw: Draw, outcome: Outcome) -> tuple[Value, Value]:
    """An intercept and a slope."""
    slope = outcome.slope + rational(draw.between(-1, 1)) / 2
    return rational(outcome.intercept + draw.between(-2, 2)), slope


def line_summary(draw: Draw, design: Study, outcome: Outcome) -> dict[str, Value]:
    intercept, slope = line(draw, outcome)
    summary = {"intercept": intercept, "slope": slope, "xbar": design.xbar, "Sxx": design.Sxx}
    return summary | {"s2": rational(draw.one(variances(outcome)))}


def line_story(setting: Setting, design: Study, outcome: Outcome, summary: dict[str, Value]) -> str:
    return (
        rf"{setting.study(design.n, outcome)} The fitted line is $\hat\alpha + \hat\beta x$, and "
        rf"$s^2$ estimates the variance of the errors. They are independent and normal, with "
        f"constant variance.{shown(**summary)}"
    )


def printed_t(tail: float, df: int) -> str:
    """As a table has it, by the upper tail in per cent."""
    return f"{two_sided_t(1 - tail / 50, df):.3f}"


def t_table(tails: Mapping[str, float], *dfs: int) -> str:
    """`tails` has each column's heading, and its upper tail in per cent."""
    rows = ([f"$t_{{{df}}}$", *(printed_t(tail, df) for tail in tails.values())] for df in dfs)
    return table(["upper tail", *tails], *rows)


def coefficients(draw: Draw, setting: Setting) -> Value:
    return matrix(line(draw, outcome) for outcome in setting.outcomes).T


def variances(outcome: Outcome) -> range:
    """Never 1, which is its own root and hides a missed multiplication."""
    return range(outcome.sd * (outcome.sd - 1), outcome.sd * (outcome.sd + 1) + 1)


def covariance(draw: Draw, setting: Setting, to_invert: bool = False) -> Value:
    """Whole numbers, with a correlation between 0.2 and 0.75 in size.

    One that is to be inverted by hand has a determinant that divides 2,000.
    """
    while True:
        a, d = (draw.one(variances(outcome)) for outcome in setting.outcomes)
        b = setting.sign * draw.between(1, isqrt(a * d))
        real = 4 * a * d <= 100 * b * b <= 56 * a * d
        if real and not (to_invert and 2000 % (a * d - b * b)):
            return matrix([[a, b], [b, d]])


def shown(**values: Value) -> str:
    """Givens on a line of their own, which breaks between them on a narrow screen."""
    pieces = (f"{{{SYMBOLS[name]} = {tex(value)}}}" for name, value in values.items())
    return "\n\n$$" + r", \quad \allowbreak ".join(pieces) + "$$\n\n"


def table(heads: Sequence[object], *rows: Sequence[object]) -> str:
    """Markdown, with every column but the first set to the right."""
    lines = [heads, ["---", *["--:"] * (len(heads) - 1)], *rows]
    return "\n\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines) + "\n"

"""Reports of an interval, worked in six lines of which one is faulty."""

from decimal import ROUND_HALF_UP, Context
from typing import NamedTuple

from mvlesson.exact import Value, rational, s, tex
from mvlesson.exact.line import AVERAGE_VAR, DISTANCE, MEAN_VAR, NEW_VAR
from mvlesson.exact.terms import Term, sqrt
from mvlesson.exact.typeset import plain
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.derivations import Line
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import Outcome, Setting
from mvlesson.practice.kinds.stories import printed_t, shown

_LINES = ("s2", "h0", "variance", "t", "margin", "conclusion")


class _Calculation(NamedTuple):
    """A line's right formula, why it is right, and the formulas that a faulty report may use."""

    right: Term
    why: str
    wrong: list[Term]


_S2 = _Calculation(
    s.SSE / (s.n - 2),
    "A line leaves $n - 2$ degrees of freedom.",
    [s.SSE / s.n, s.SSE / (s.n - 1)],
)
_H0 = _Calculation(
    1 / s.n + DISTANCE,
    r"For a line, $h_0 = 1/n + (x_0 - \bar x)^2/S_{xx}$.",
    [DISTANCE, 1 / s.n + s.x_at**2 / s.Sxx],
)
_VARIANCES = {
    "mean": _Calculation(
        MEAN_VAR, r"A mean has no noise of its own: $h_0s^2$.", [NEW_VAR, s.h0 * sqrt(s.s2)]
    ),
    "new": _Calculation(
        NEW_VAR, r"A new case adds its own noise: $(1 + h_0)s^2$.", [MEAN_VAR, 1 + MEAN_VAR]
    ),
    "average": _Calculation(
        AVERAGE_VAR,
        r"Only the $m$ new cases' own noise averages out: $(1/m + h_0)s^2$.",
        [MEAN_VAR, NEW_VAR, NEW_VAR / s.m],
    ),
}
_MARGIN = _Calculation(
    s.t * sqrt(s.variance),
    "The half-width is $t$ times the square root of the variance.",
    [s.t * s.variance, sqrt(s.t * s.variance), s.t * sqrt(s.variance / s.n)],
)


class _Aim(NamedTuple):
    """What a report's interval is for."""

    target: str  # This is "mean", "new" or "average".
    g: int  # The interval is one of this many that must cover together.
    wanted: str  # This is the target in words.
    overclaims: list[str]  # A faulty conclusion says that the interval is for one of these.


def _aim(draw: Draw, setting: Setting, outcome: Outcome, x: int, m: int) -> _Aim:
    at = setting.described(x)
    mean = f"the mean {outcome.name} of all {setting.cases} {at}"
    single = f"the {outcome.name} of the next {setting.case} {at}"
    each = f"the {outcome.name} of every one of the next {m} {setting.cases} {at}"
    average = f"the average {outcome.name} of the next {m} {setting.cases} {at}"
    g = draw.one((2, 4, 5))
    aims = [
        _Aim("mean", 1, mean, [single, each]),
        _Aim("mean", g, mean, [single, each]),
        _Aim("new", 1, single, [each]),
        _Aim("average", 1, average, [single, each]),
    ]
    return draw.one(aims)


def _worked(formula: Term, values: dict[str, Value]) -> tuple[Value, str]:
    """Returns the formula's value to four figures, and the TeX of the arithmetic."""
    value = formula.value(values)
    rounded = rational(Context(4, ROUND_HALF_UP).create_decimal(str(value.evalf(20))))
    relation = "=" if value == rounded else r"\approx"
    return rounded, f"{formula.tex(values)} {relation} {tex(rounded)}"


class _Writer:
    """Writes each line from the numbers printed above it, whether those are right or not."""

    def __init__(self, draw: Draw, values: dict[str, Value]) -> None:
        self.draw = draw
        self.values = values
        self.spoilt = draw.one(_LINES)

    def calculation(self, name: str, words: str, calculation: _Calculation) -> Line:
        """Returns a line of arithmetic. It counts as faulty only if it is over 5% out."""
        formula = calculation.right
        if name == self.spoilt:
            formula = self.draw.one(calculation.wrong)
        true_value, true_arithmetic = _worked(calculation.right, self.values)
        value, arithmetic = _worked(formula, self.values)
        self.values[name] = value
        is_out = abs(value - true_value) > true_value / 20
        correction = words.format(true_arithmetic) if is_out else ""
        return Line(words.format(arithmetic), calculation.why, correction)

    def quantile(self, level: int, g: int, df: int) -> Line:
        """Returns the line that looks up t. A faulty one forgets the two tails, or the family."""

        def sentence(tail: Value) -> str:
            t = printed_t(float(tail), df)
            return f"For an upper tail of {plain(tail)}%, $t_{{{df}}} = {t}$."

        right = rational(100 - level) / (2 * g)
        tail = right
        correction = ""
        if self.spoilt == "t":
            factors = (2, g) if g > 1 else (2,)
            tail = self.draw.one(factors) * right
            correction = sentence(right)
        self.values["t"] = rational(printed_t(float(tail), df))
        why = f"The {100 - level}% is shared among {2 * g} tails."
        return Line(sentence(tail), why, correction)

    def conclusion(self, aim: _Aim, level: int, unit: str) -> Line:
        ends = rf"${tex(self.values['fitted'])} \pm {tex(self.values['margin'])}$ {unit}"

        def sentence(what: str) -> str:
            return f"With at least {level}% confidence, {what} lies in {ends}."

        why = "An interval speaks only of the target that it was made for."
        if self.spoilt == "conclusion":
            return Line(sentence(self.draw.one(aim.overclaims)), why, sentence(aim.wanted))
        return Line(sentence(aim.wanted), why)


def report(draw: Draw, setting: Setting) -> tuple[str, list[Line]]:
    """Returns what the student is told, and the report's lines."""
    design = numbers.one_predictor(draw, draw.one((8, 10)))
    outcome = draw.one(setting.outcomes)
    [x] = design.at
    df = design.n - 2
    m = draw.between(3, 6)
    level = draw.one((90, 95))
    intercept, slope = numbers.line(draw, outcome)
    given = {
        "n": rational(design.n),
        "xbar": design.xbar,
        "Sxx": design.Sxx,
        "SSE": rational(df * draw.one(numbers.variances(outcome))),
        "x_at": rational(x),
        "fitted": intercept + slope * x,
    }
    aim = _aim(draw, setting, outcome, x, m)
    writer = _Writer(draw, given | {"m": rational(m)})
    lines = [
        writer.calculation("s2", "$s^2 = {}$", _S2),
        writer.calculation("h0", "$h_0 = {}$", _H0),
        writer.calculation("variance", "The variance needed is ${}$.", _VARIANCES[aim.target]),
        writer.quantile(level, aim.g, df),
        writer.calculation("margin", "The half-width is ${}$.", _MARGIN),
        writer.conclusion(aim, level, outcome.unit),
    ]
    reaches_below_zero = writer.values["margin"] > given["fitted"]
    slip_is_harmless = not any(line.correction for line in lines)
    if reaches_below_zero or slip_is_harmless:
        return report(draw, setting)

    sort = "confidence" if aim.target == "mean" else "prediction"
    told = f"A report is to give a {level}% {sort} interval for {aim.wanted}."
    if aim.g > 1:
        told += f" It is one of {aim.g} Bonferroni intervals, which together have that level."
    return f"{told} Its table of $t$ is right.{shown(**given)}", lines

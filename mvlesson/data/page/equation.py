"""Writes out a printed table's equation, the substitution of a case, and the prediction."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from mvlesson.common.words import minus
from mvlesson.data import Printout
from mvlesson.data.fitting import results
from mvlesson.data.formulas.expressions import INVERSES
from mvlesson.data.formulas.variables import read_variable
from mvlesson.data.numerals import rounded
from mvlesson.data.output.printout import Estimate
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.output.figures import Bounds


class Summand(NamedTuple):
    text: str
    is_zero: bool


def summands(table: Printout, factors: Sequence[str] | None = None) -> list[Summand]:
    """Returns each coefficient as it was printed, times its name or its entry in `factors`."""
    if factors is None:
        factors = [term.name for term in table.coefficients]
    pairs = list(zip(table.coefficients, factors, strict=True))
    pairs.sort(key=lambda pair: not pair[0].is_intercept)
    found: list[Summand] = []
    for term, factor in pairs:
        text = term.estimate.lstrip("+-")
        if text.startswith("."):
            text = f"0{text}"
        if not term.is_intercept:
            text = f"{text} × {factor}"
        if term.estimate.startswith("-"):
            text = f"− {text}"
        elif found:
            text = f"+ {text}"
        found.append(Summand(text, is_zero=factor == "0"))
    return found


def prediction(table: Printout, case: dict[str, str], level: float) -> Markup:
    found = table.at(case, level)
    factors = [f"({_number(x, 12)})" if x < 0 else _number(x, 12) for x in found.x0]
    # The coefficients' rounding matters beyond a tenth of s, or with no s 1% of the prediction.
    tolerable = table.s[0] / 10 if table.s else abs(found.fitted) / 100
    bounds = found.h0, found.mean_half_width, found.new_half_width
    return macros("data_output.html").prediction(
        table,
        summands(table, factors),
        fitted=_number(found.fitted),
        slack=_number(found.rounding, 2) if found.rounding > tolerable else "",
        original=_original_scale(table, found),
        bounds=[_outwards(pair) for pair in bounds if pair],
        level=results.percent(level),
    )


def _outwards(bounds: Bounds) -> tuple[str, str]:
    """Returns bounds to four figures, rounded away from each other so that they still hold."""
    low, high = bounds
    return _to_four_figures(low, math.floor), _to_four_figures(high, math.ceil)


def _to_four_figures(value: float, to_whole: Callable[[float], int]) -> str:
    if 0 < value < math.inf:
        unit = 10.0 ** (math.floor(math.log10(value)) - 3)
        value = to_whole(round(value / unit, 6)) * unit  # 0.03125 must not become 0.03124
    return _number(value)


def _original_scale(table: Printout, found: Estimate) -> str:
    """Returns a sentence that undoes the outcome's logarithm or root, or "" if it has none."""
    try:
        outcome = read_variable(table.outcome)
    except LessonError:
        return ""
    if outcome.op not in INVERSES or abs(found.fitted) > 300:
        return ""
    median, name = _number(INVERSES[outcome.op](found.fitted)), outcome.args[0].write(str)
    return f"Undoing the {outcome.op} gives {median}: the median of {name}, not its mean."


def _number(value: float, digits: int = 6) -> str:
    return minus(rounded(value, digits=digits))

"""Regression output: how it was read, the equation, the substitution and the prediction."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from mvlesson.common.words import minus
from mvlesson.data import Printout
from mvlesson.data.fitting import results
from mvlesson.data.formulas.expressions import INVERSES
from mvlesson.data.formulas.variables import read_variable
from mvlesson.data.numerals import rounded
from mvlesson.data.output.printout import BASE, Estimate
from mvlesson.data.page.grid import Control, control
from mvlesson.data.page.view import Field, choice
from mvlesson.data.page.work import Work, box_for
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.output.figures import Bounds


class Term(NamedTuple):
    text: str
    is_zero: bool


def controls(table: Printout) -> Iterator[Control]:
    read = table.reading
    if (width := max(map(len, read.rows.values()))) > 1:
        places = {j: f"column {j + 1}" for j in range(width)}
        yield control("Coefficients", "column", places, read.column)
    names = {"": "none"} | {row: row for row in read.rows}
    yield control("Intercept", "intercept", names, read.intercept)
    if read.can_infer:
        yield control("A box for each", "infer", {True: "predictor", False: "row"}, read.infer)


def notes(tables: list[Printout]) -> list[str]:
    found = [note for table in tables for note in table.notes if note not in table.reading.doubts]
    if any(BASE in levels for table in tables for levels in table.predictors.values()):
        found.append("A factor’s base level is the one category that has no row in the table.")
    return list(dict.fromkeys(found))


def fields(work: Work, tables: list[Printout]) -> list[Field]:
    found = []
    for name, levels in {n: each for t in tables for n, each in t.predictors.items()}.items():
        box = box_for(name, "given")
        work.typed[box] = work.typed.get(box) or "".join(levels[:1])
        found.append(choice(work, name, box, list(levels)) if levels else Field(name, box))
    return [*found, Field("Level", "level")]


def terms(table: Printout, factors: Iterable[str] | None = None) -> list[Term]:
    """The intercept first. The figures are as they were printed."""
    rows, found = table.coefficients, list[Term]()
    pairs = zip(rows, factors or (row.name for row in rows), strict=True)
    for row, factor in sorted(pairs, key=lambda pair: not pair[0].is_intercept):
        sign = "− " if row.estimate.startswith("-") else "+ " * bool(found)
        figure, times = row.estimate.lstrip("+-"), "" if row.is_intercept else f" × {factor}"
        found.append(Term(sign + "0" * figure.startswith(".") + figure + times, factor == "0"))
    return found


def prediction(work: Work, table: Printout) -> Markup:
    given = {name: work.typed[box_for(name, "given")] for name in table.predictors}
    found = table.at(given, level := work.level())
    factors = [f"({_number(x, 12)})" if x < 0 else _number(x, 12) for x in found.x0]
    coarse = found.rounding > (table.s[0] / 10 if table.s else abs(found.fitted) / 100)
    bounds = found.h0, found.mean_half_width, found.new_half_width
    return macros("data_output.html").prediction(
        table,
        terms(table, factors),
        fitted=_number(found.fitted),
        slack=_number(found.rounding, 2) if coarse else "",
        original=_original_scale(table, found),
        bounds=[_outwards(pair) for pair in bounds if pair],
        level=results.percent(level),
    )


def _outwards(bounds: Bounds) -> tuple[str, str]:
    """To four figures, rounded so that they are still bounds."""
    low, high = (
        round_(round(end / (unit := 10.0 ** (math.floor(math.log10(end)) - 3)), 6)) * unit
        if 0 < end < math.inf
        else end
        for end, round_ in zip(bounds, (math.floor, math.ceil), strict=True)
    )
    return _number(low), _number(high)


def _original_scale(table: Printout, found: Estimate) -> str:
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

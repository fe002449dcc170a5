"""Pasted regression output on /your-data/: the equation, the substitution and the prediction."""

import math
from collections.abc import Iterable
from html import escape

import marimo as mo

from mvlesson.data.expressions import INVERSES
from mvlesson.data.names import listed
from mvlesson.data.numerals import rounded
from mvlesson.data.printout import BASE, Bounds, Estimate, Printout
from mvlesson.data.results import ASSUMED
from mvlesson.data.variables import read_variable
from mvlesson.errors import LessonError
from mvlesson.ui.your_data import caution, grid, heading, notes, text
from mvlesson.ui.your_data.controls import LEVELS, Choices, Field, Fields
from mvlesson.words import minus


def case_fields(table: Printout, choices: Choices) -> Fields:
    fields = []
    for name, levels in table.predictors.items():
        before = choices.case.get(name, "")
        value = before if before in levels or not levels else levels[0]
        fields.append(Field(name, value, levels or None))
    return Fields([*fields, Field("Level", choices.level, list(LEVELS))])


def equation(table: Printout, case: Fields) -> mo.Html:
    size = f", fitted to {table.n:,} cases" if table.n else ""
    hints = list(table.notes)
    if any(BASE in levels for levels in table.predictors.values()):
        hints.append("A factor’s base level is the one category that has no row in the table.")
    return text(
        f"<p><b>Output from {table.program or 'a regression'}</b>{size}.</p>",
        heading("The equation"),
        _sum(table, (row.name for row in table.coefficients)),
        notes(hints),
        heading("Choose a case"),
        case,
    )


def prediction(table: Printout, case: Fields, choices: Choices) -> mo.Html:
    *values, choices.level = case.texts
    given = dict(zip(table.predictors, values, strict=True))
    choices.case |= given
    if empty := [name for name, value in given.items() if not value.strip()]:
        return text(f"<p>Type a value for {escape(listed(empty))}, and press Enter.</p>")
    found = table.at(given, LEVELS[choices.level])
    factors = [f"({_number(x, 12)})" if x < 0 else _number(x, 12) for x in found.x0]
    coarse = ""
    if found.rounding > (table.s[0] / 10 if table.s else abs(found.fitted) / 100):
        coarse = (
            "The table’s coefficients are rounded, and for this case that could move the "
            f"prediction by up to {_number(found.rounding, 2)}. Print more digits, or use the data."
        )
    return text(
        _sum(table, factors, f"<span>= <b>{_number(found.fitted)}</b></span>"),
        caution(coarse),
        notes(_original_scale(table, found)),
        heading("How sure is that?"),
        _bounds(found, choices.level) if found.h0 else f"<p>No intervals. {table.no_intervals}</p>",
        notes(["A table does not show the data’s range, so it cannot warn of extrapolation."]),
    )


def _sum(table: Printout, factors: Iterable[str], end: str = "") -> str:
    terms: list[str] = []
    for row, factor in zip(table.coefficients, factors, strict=True):
        sign = "− " if row.estimate.startswith("-") else "" if row.is_intercept else "+ "
        figure = row.estimate.lstrip("+-")
        term = sign + "0" * figure.startswith(".") + figure
        term += "" if row.is_intercept else f" × {escape(factor)}"
        dropped = ' class="mv-zero"' if factor == "0" else ""
        terms.insert(0 if row.is_intercept else len(terms), f"<span{dropped}>{term}</span>")
    terms[0] = terms[0].replace(">+ ", ">", 1)
    return f'<p class="mv-sum">predicted {escape(table.outcome)} = {" ".join(terms)} {end}</p>'


def _bounds(found: Estimate, level: str) -> str:
    assert found.h0 and found.mean_half_width and found.new_half_width
    rows = [
        (name, *(f"± {end}" for end in _outwards(widths)))
        for name, widths in (
            ("the mean", found.mean_half_width),
            ("a new case", found.new_half_width),
        )
    ]
    low, high = _outwards(found.h0)
    return (
        "<p>A table leaves out the coefficients’ covariances, so it does not give h₀. It only "
        f"shows that h₀ lies between {low} and {high}. Each interval is centred on the unrounded "
        "prediction, and its width lies between two bounds.</p>"
        + grid([f"{level} interval for", "at least", "at most"], rows, "mv-bounds")
        + f"<p>{ASSUMED} For the exact intervals, upload the data.</p>"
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


def _original_scale(table: Printout, found: Estimate) -> list[str]:
    try:
        outcome = read_variable(table.outcome)
    except LessonError:
        return []
    if outcome.op not in INVERSES or abs(found.fitted) > 300:
        return []
    median, name = _number(INVERSES[outcome.op](found.fitted)), outcome.args[0].write(str)
    return [f"Undoing the {outcome.op} gives {median}: the median of {name}, not its mean."]


def _number(value: float, digits: int = 6) -> str:
    return minus(rounded(value, digits=digits))

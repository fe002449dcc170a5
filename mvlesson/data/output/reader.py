"""Turns pasted regression output into tables that can predict."""

from contextlib import suppress
from typing import Any

from mvlesson.common.names import find, listed
from mvlesson.data.formulas import expressions
from mvlesson.data.formulas.formula import RightSide
from mvlesson.data.output.printout import Printout, Reading, Term
from mvlesson.data.output.terms import interpreted, may_be_no_factor, right_side
from mvlesson.errors import LessonError
from mvlesson.output import Summary, read_summaries
from mvlesson.output.cleaning import cleaned, on_one_line
from mvlesson.output.summary import ROWS_MISSING

_BOXES = (
    "Give each row its own value, as the program coded it: 1 or 0 for a category, the product for "
    "an interaction, the transformed value for a transform. The sum is right only for a linear fit."
)
_RELATED = "The prediction holds only for a case whose predictors are related as in the data."


def read_printout(text: str, outcome: str | None = None, **corrections: Any) -> Printout:
    """Returns the table of the named outcome, or of the first."""
    tables = {table.outcome: table for table in read_printouts(text, **corrections)}
    if outcome is None:
        return next(iter(tables.values()))
    return tables[find(outcome, tables, "outcome")]


def read_printouts(
    text: str, *, column: int | None = None, intercept: str | None = None, infer: bool | None = None
) -> list[Printout]:
    """Returns a table for each outcome. The keywords overrule the fields of its `reading`."""
    side = right_side(on_one_line(cleaned(text)))
    if side and not side.intercept and intercept is None:
        intercept = ""
    summaries = read_summaries(text, column=column, intercept=intercept)
    if side and any(_lacks_rows(summary, side) for summary in summaries):
        raise LessonError(ROWS_MISSING)
    return [printout_of(summary, side, infer) for summary in summaries]


def _lacks_rows(summary: Summary, side: RightSide) -> bool:
    """Every term of R's formula has at least one row, and so has the intercept."""
    if not side.intercept:
        return len(summary.rows) < len(side.terms)
    return not summary.names_an_intercept or len(summary.rows) < 1 + len(side.terms)


def printout_of(
    summary: Summary, side: RightSide | None = None, infer: bool | None = None
) -> Printout:
    """Works out what each row multiplies. If a name is not understood, each row gets a box."""
    terms = []
    for row in summary.rows:
        is_intercept = row.name == summary.reading.intercept
        numbers = () if is_intercept else (expressions.column(row.name),)
        terms.append(Term(**vars(row), numbers=numbers))
    predictors: dict[str, tuple[str, ...]] = {row.name: () for row in summary.slopes}
    reading = Reading(**vars(summary.reading))

    with suppress(LessonError):
        meant_terms, meant_predictors = interpreted(summary.program, terms, side)
        if infer is None:
            infer = side is None or not may_be_no_factor(meant_terms, summary)
        can_infer = meant_predictors != predictors
        reading = Reading(**vars(summary.reading), infer=infer, can_infer=can_infer)
        if infer:
            terms, predictors = meant_terms, meant_predictors

    return Printout(
        summary.program,
        summary.outcome,
        tuple(term for term in terms if term.estimate),
        predictors,
        summary.n,
        summary.df,
        summary.s_bounds,
        reading,
        summary.no_intervals,
        _notes(summary, reading),
    )


def _notes(summary: Summary, reading: Reading) -> tuple[str, ...]:
    notes = list(reading.doubts)
    if not reading.infer:
        notes.append(_BOXES)
    if dropped := [row.name for row in summary.rows if not (row.estimate or row.is_base)]:
        notes.append(f"The fit could not estimate {listed(dropped)}. {_RELATED}")
    if summary.is_redundant:
        notes.append(f"Some columns of X are redundant. {_RELATED}")
    return tuple(notes)

"""Prediction from a table of coefficients: an intercept, one number and one set of categories.

`indicators` has a 1 for the case's own category, and no entry for the base level.
`other_indicators` is the same row for a second category.
"""

from dataclasses import replace

from mvlesson.exact.regression import FITTED
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Term, by, called, first_entry, s, term
from mvlesson.exact.values import Matrix

_ROW = by(lambda x, indicators: Matrix([[1, x, *indicators]]), s.x_at, s.indicators)


def _effect(indicators: Term) -> Term:
    """The coefficient of the category that is indicated, which is 0 for the base level."""
    return first_entry(indicators * by(lambda B: B[2:, :], s.B))


INDICATORS = (
    Step(
        "x0",
        "The case as a row",
        called(r"(1,\ \text{the number},\ \text{the indicators})", _ROW),
        slips={
            "every-indicator-on": _ROW.where(
                indicators=by(lambda row: Matrix.ones(*row.shape), s.indicators)
            ),
            "indicator-left-off": _ROW.where(indicators=0 * s.indicators),
            "slope-not-multiplied": _ROW.where(x_at=term(1)),
        },
    ),
    replace(FITTED, title="Prediction"),
    Step(
        "contrast",
        "Change in the prediction",
        called(r"\hat\beta_\text{to}", _effect(s.other_indicators))
        - called(r"\hat\beta_\text{from}", _effect(s.indicators)),
        slips={"compared-with-base": _effect(s.other_indicators)},
        terms=(s.fitted, first_entry(s.fitted) + s.contrast),
    ),
)

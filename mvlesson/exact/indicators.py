"""Prediction from a table of coefficients: an intercept, one number and one set of categories.

`indicators` has a 1 for the case's own category, and no entry for the base level.
`other_indicators` is the same row for a second category.
"""

from dataclasses import replace

from mvlesson.exact.regression import FITTED
from mvlesson.exact.steps import Step
from mvlesson.exact.typeset import signed_sum
from mvlesson.exact.values import Matrix, Value


def _row(x_at: Value, indicators: Value) -> Value:
    return Matrix([[1, x_at, *indicators]])


def _effect(indicators: Value, B: Value) -> Value:
    return (indicators * B[2:, :])[0]


INDICATORS = (
    Step(
        "x0",
        "The case as a row",
        r"(1,\ \text{the number},\ \text{the indicators})",
        _row,
        slips={
            "every-indicator-on": lambda x_at, indicators: _row(
                x_at, Matrix.ones(*indicators.shape)
            ),
            "indicator-left-off": lambda x_at, indicators: _row(x_at, 0 * indicators),
            "slope-not-multiplied": lambda indicators: _row(1, indicators),
        },
    ),
    replace(
        FITTED,
        title="Prediction",
        detail=lambda x0, B: signed_sum([x * b for x, b in zip(x0, B, strict=True) if x]),
    ),
    Step(
        "contrast",
        "Change in the prediction",
        r"\hat\beta_\text{to} - \hat\beta_\text{from}",
        lambda indicators, other_indicators, B: _effect(other_indicators - indicators, B),
        slips={"compared-with-base": lambda other_indicators, B: _effect(other_indicators, B)},
        detail=lambda indicators, other_indicators, B: signed_sum(
            [_effect(other_indicators, B), -_effect(indicators, B)]
        ),
    ),
)

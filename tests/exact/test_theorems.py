"""A derivation verifies itself when built, so these show that it can fail."""

from dataclasses import replace

import pytest

from mvlesson.errors import LessonError
from mvlesson.exact import theorems
from mvlesson.exact.proof import Derivation, Fact

DERIVATIONS = [
    theorems.coefficient_error,
    theorems.weighted_sum,
    theorems.squared_weights,
    theorems.prediction_error,
    theorems.residual_products,
    theorems.unbiased_estimate,
]


@pytest.mark.parametrize("build", DERIVATIONS)
def test_any_wrong_line_is_caught(build):
    lines = build().lines
    for before, line in zip(lines, lines[1:], strict=False):
        with pytest.raises(LessonError, match="does not follow"):
            Derivation("", (before, replace(line, value=2 * line.value)))


@pytest.mark.parametrize("build", DERIVATIONS)
def test_no_line_stands_without_the_fact_that_it_names(build):
    lines = build().lines
    leaning = [k for k, line in enumerate(lines) if line.uses.substitution]
    assert leaning
    for k in leaning:
        with pytest.raises(LessonError, match="does not follow"):
            Derivation("", (lines[k - 1], replace(lines[k], uses=Fact())))

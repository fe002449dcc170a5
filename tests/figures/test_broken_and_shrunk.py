"""What the pictures of broken assumptions and of shrinkage say in words."""

import re

import numpy as np

from mvlesson.course.datasets import dataset
from mvlesson.figures import broken_assumptions, corrected_regions, penalties, predictors
from mvlesson.simulations import violations
from mvlesson.simulations.validation import Risk

X, SIGMA = np.vander(np.arange(-2.0, 3), 2, increasing=True), np.array([[4.0, 1], [1, 9]])


def test_the_key_gives_a_multiple_of_sigma_only_when_there_is_one():
    correlated = violations.correlated(X, SIGMA, [1, 2], [0, 0, 0, 0, -0.9], seed=0)
    other_shape = violations.unequal(X, [1, 2], "new", np.array([SIGMA] * 5 + [np.eye(2)]), seed=0)
    panel = corrected_regions.usual_and_corrected([correlated, other_shape], ["a", "b"], SIGMA)
    first, second = panel.frames
    assert "usual 95%: 1.60 Σ" in first and "corrected 95%: 2.68 Σ" in first
    assert "usual 95%: 1.60 Σ" in second and ">corrected 95%<" in second


def test_the_map_flags_a_point_beyond_every_cases_leverage():
    cases = np.column_stack([dataset("mtcars")["wt"], dataset("mtcars")["disp"]])
    points, h0 = np.array([[2.0, 100], [2, 400]]), np.array([0.08, 1.01])
    panel = predictors.leverage_map(cases, points, h0, ["weight", "engine"])
    assert ["extrapolation" in frame for frame in panel.frames] == [False, True]
    assert "at most 0.20" in panel.alts[0]


def test_skewed_errors_miss_on_one_side():
    # An exponential error is never 1 SD below its mean, and is 1.96 above with chance exp(−2.96).
    [alt] = broken_assumptions.error_histogram("skewed", 2, np.array([0.95]), seed=0).alts
    below, _, above = map(float, re.findall(r"([\d.]+)%", alt))
    assert below == 0 and abs(above - 100 * np.exp(-2.96)) < 1


def test_an_error_past_the_top_of_the_axes_is_given_in_figures():
    risk = Risk(np.array([0.1, 1, 10]), np.array([0.3, 0.2, 0.1]), np.array([0, 0.1, 4.4]), 1.35)
    panel = penalties.error_parts("", risk)
    assert ["5.5 ↑" in frame for frame in panel.frames] == [False, False, True]
    assert "data-spilled" not in panel.background + "".join(panel.frames)

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from mvlesson.course.datasets import dataset
from mvlesson.errors import LessonError
from mvlesson.simulations.shrinkage import path
from mvlesson.simulations.validation import TrueModel, cross_validate, deal, hold_out

NAMES = ["cyl", "disp", "hp", "drat", "wt", "qsec", "vs", "am", "gear", "carb"]
CARS, MPG = np.column_stack([dataset("mtcars")[n] for n in NAMES]), dataset("mtcars")["mpg"]

# From glmnet 4.1-6: α, λ, and then the intercept and the coefficients of cyl, disp and wt.
GLMNET = [
    (0, 0.1, [19.821379169, -0.267110320, -0.002400152, -1.821104097]),
    (0, 2, [19.637144573, -0.346452747, -0.005021286, -0.795383244]),
    (0.5, 0.1, [20.143620361, -0.273988582, 0, -2.186230006]),
    (0.5, 0.5, [25.901537556, -0.441504482, -0.004960574, -1.449154726]),
    (1, 0.5, [35.909701179, -0.857801827, 0, -2.677727642]),
    (1, 2, [31.871491362, -0.798669428, 0, -2.022896062]),
]


@pytest.mark.parametrize(("alpha", "penalty", "expected"), GLMNET)
def test_glmnets_figures_from_the_middle_of_a_path(alpha, penalty, expected):
    found = path(CARS, MPG, [0.01, penalty, 10], alpha).coefficients[1]
    assert_allclose(found[[0, 1, 2, 5]], expected, rtol=1e-6)


def test_every_glmnet_fit_in_the_reference(reference):
    case = json.loads((reference / "fits" / "mtcars_penalized.json").read_text())
    at = [case["points"][0]["at"][name] for name in NAMES]
    assert len(case["penalized"]) == 9
    for expected in case["penalized"]:
        found = path(CARS, MPG, expected["lambda"], expected["alpha"])
        wanted = [expected["coefficients"][name][0] for name in ["(Intercept)", *NAMES]]
        assert_allclose(found.coefficients[0], wanted, rtol=1e-9)
        assert_allclose(found.predict(at), expected["fitted"], rtol=1e-9)


@pytest.mark.parametrize("alpha", [0, 0.5, 1])
def test_a_path_runs_from_least_squares_to_the_average(alpha):
    none, huge = path(CARS, MPG, [0, 1e12], alpha).coefficients
    assert_allclose(none[[0, 5]], [12.3033741560, -3.7153039283])  # from R's lm
    assert_allclose(huge, [20.090625] + [0] * 10, atol=1e-8)


@given(st.integers(0, 999), st.integers(3, 12), st.integers(1, 15), st.sampled_from([0, 0.3, 1]))
def test_no_small_step_lowers_the_stated_objective(seed, n, k, alpha):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(n, k)) + rng.normal(size=(n, 1)), rng.normal(size=n)
    X = np.column_stack([X, 3 * X[:, 0]])  # a repeated predictor, and often more of them than cases
    Z = (X - X.mean(axis=0)) / X.std(axis=0)

    def objective(g):
        penalty = alpha * abs(g).sum() + (1 - alpha) / 2 * g @ g
        return ((y - y.mean() - Z @ g) ** 2).mean() / 2 + 0.1 * penalty

    g = path(X, y, 0.1, alpha).standardised[0]
    steps = 1e-5 * np.vstack([np.eye(k + 1), -np.eye(k + 1)])
    assert min(objective(g + step) for step in steps) >= objective(g) - 1e-14


@pytest.mark.parametrize("alpha", [0, 1])
def test_a_constant_predictor_changes_nothing(alpha):
    padded = path(np.column_stack([CARS, np.full(32, 0.1)]), MPG, 0.5, alpha).coefficients[0]
    assert_allclose(padded, [*path(CARS, MPG, 0.5, alpha).coefficients[0], 0], atol=1e-10)


@pytest.mark.parametrize(
    ("y", "penalty", "alpha", "words"),
    [(MPG, -1, 0, "zero or more"), (MPG, 1, 2, "between 0"), (MPG[1:], 1, 0, "32 entries")],
)
def test_refusals(y, penalty, alpha, words):
    with pytest.raises(LessonError, match=words):
        path(CARS, y, penalty, alpha)


def test_cross_validation_matches_cv_glmnet():
    scores = cross_validate(CARS, MPG, [2, 0.5, 0.1], 1, np.arange(32) % 8)
    assert_allclose(scores.held_out.value, [13.444215817, 8.771277610, 9.269560064], rtol=1e-7)


def test_folds_are_even_and_seeded():
    assert np.bincount(deal(32, 8, seed=0)).tolist() == [4] * 8
    assert (deal(32, 8, seed=0) == deal(32, 8, seed=0)).all()
    assert (deal(32, 8, seed=0) != deal(32, 8, seed=1)).any()


def test_holding_out_one_case_gives_the_leave_one_out_formula():
    scores = hold_out(CARS, MPG, 1, 1500, seed=0)
    X = np.column_stack([np.ones(32), CARS])
    H = X @ np.linalg.pinv(X)
    expected = (((MPG - H @ MPG) / (1 - np.diag(H))) ** 2).mean()
    assert abs(scores.held_out.value[-1] - expected) < 4 * scores.held_out.error[-1]
    assert (np.diff(scores.training.value) < 0).all()


def test_ridges_exact_error_is_confirmed_by_simulation():
    truth, penalties = TrueModel.like(CARS, MPG), np.array([0, 0.3, 10])
    risk, (counted, misses) = truth.risk(penalties), truth.simulate(penalties, 0, 5000, seed=0)
    assert risk.total[0] == pytest.approx(1 + 11 / 32)
    assert (abs(counted.value - risk.total) < 4 * counted.error).all()
    assert risk.saving[1] > 0.1 > 0 > risk.saving[2]
    assert misses[0].var() == pytest.approx(0.3025065 * 7.023544, rel=0.08)  # R's hatvalues, and s²


def test_shrinking_hardly_helps_with_the_childrens_heights():
    groups = dataset("nhanes_1999_2012_groups")
    indicators = groups["raceeth5cat"][:, None] == np.unique(groups["raceeth5cat"])[1:]
    predictors = np.column_stack([groups["age"], groups["sex"] == "male", indicators]).astype(float)
    statistics = (groups[name] for name in ("children", "mean_height_in", "sd_height_in"))
    truth = TrueModel.like_groups(predictors, *statistics)
    risk = truth.risk(np.logspace(-7, 1, 50))
    assert truth.sigma2**0.5 == pytest.approx(3.4694, abs=5e-5)  # the published root MSE
    assert risk.least_squares == pytest.approx(1 + 7 / 23467)
    assert 0 < risk.saving.max() < 7 / 23467

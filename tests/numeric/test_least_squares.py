import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mvlesson.course.datasets import dataset
from mvlesson.errors import LessonError
from mvlesson.numeric import fit

CARS = dataset("mtcars")
X = np.column_stack([np.ones(32), CARS["wt"]])
Y = np.column_stack([CARS["mpg"], CARS["hp"]])


def test_mtcars_as_in_r():
    point = fit(X, Y).at([1, 4])
    assert_allclose(point.fitted, [15.9072, 182.819], rtol=5e-6)
    assert point.h0 == pytest.approx(0.0518943, abs=5e-8)
    assert_allclose(point.mean.interval()[0], [14.4902, 17.3243], atol=5e-5)
    assert_allclose(point.new.interval(), [[9.5274, 22.2871], [72.985, 292.653]], atol=5e-4)


def test_a_known_sigma_gives_normal_quantiles_and_needs_no_spare_case():
    point = fit([1], [5], Sigma=4).at(1)
    assert_allclose(point.mean.interval(), [[5 - 2 * 1.959964, 5 + 2 * 1.959964]], rtol=1e-6)


def test_bonferroni_halves_each_tail():
    target = fit(X, Y, Sigma=np.eye(2)).at([1, 4]).new
    half = np.ptp(target.bonferroni(), axis=1) / 2
    assert_allclose(half, 2.241403 * np.sqrt(1.0518943), rtol=1e-6)  # R: qnorm(1 - 0.05/4)


def test_the_outline_lies_on_the_edge():
    region = fit(X, Y).at([1, 4]).new.region()
    assert_allclose(region.distance2(region.outline()), region.radius2)


def test_results_are_frozen_and_typeset():
    point = fit(X, Y).at([1, 4])
    with pytest.raises(dataclasses.FrozenInstanceError):
        point.h0 = 0
    with pytest.raises(ValueError, match="read-only"):
        point.fitted[0] = 0
    assert "h_0 &= 0.0518943" in point._repr_markdown_()


def test_the_callers_arrays_are_left_alone():
    design, outcomes = np.asfortranarray(X), np.asfortranarray(Y)
    fit(design, outcomes, weights=CARS["wt"])
    assert (design == X).all()
    assert (outcomes == Y).all()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: fit(X, Y[:-1]), "X has 32 rows and Y has 31"),
        (lambda: fit([[1, 2], [1]], [1, 2]), "rows of equal length"),
        (lambda: fit(X, CARS["model"]), "real numbers only"),
        (lambda: fit([], []), "X is empty"),
        (lambda: fit(X[None], Y), "one row per case"),
        (lambda: fit([1, 1, 1], [1, np.nan, 2]), "missing or infinite value in entry 2"),
        (lambda: fit(0 * X, Y), "all zeros"),
        (lambda: fit(X, Y).at([4]), "needs 2 entries"),
        (lambda: fit(X, Y).at([1, np.inf]), "infinite"),
        (lambda: fit(X, Y, Sigma=[[1]]), "must be 2 by 2"),
        (lambda: fit(X, Y, Sigma=[[1, 0.5], [0.2, 1]]), "symmetric"),
        (lambda: fit(X, Y, Sigma=[[-1, 0], [0, 1]]), "negative number on its diagonal"),
        (lambda: fit(X, Y, Sigma=[[1e-8, 2], [2, 1e8]]), "not a covariance matrix"),
        (lambda: fit(X[:2], Y[:2]), "no degrees of freedom"),
        (lambda: fit(X[1:4], Y[1:4]).at([1, 3]).new.region(), "at least 2 residual degrees"),
        (lambda: fit(X, Y[:, [0, 0]]).at([1, 3]).new.region(), "singular"),
        (lambda: fit(X, Y).at([1, 3]).new.interval(95), "between 0 and 1"),
        (lambda: fit(X, Y).at([1, 3]).average_of(2.5), "whole number"),
        (lambda: fit(X, Y, weights=CARS["am"]), "above zero"),
        (lambda: fit(X, Y, weights=CARS["wt"]).at([1, 3]).new, "its own weight"),
        (lambda: fit(X[:, [0, 1, 1]], Y).at([1, 3, 3.00001]), "not estimable"),
    ],
)
def test_refusals_say_what_is_wrong(attempt, message):
    with pytest.raises(LessonError, match=message):
        attempt()

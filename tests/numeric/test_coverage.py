"""Simulated coverage against the stated level, and against figures worked out elsewhere."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from mvlesson.numeric import fit, repeat
from mvlesson.numeric.sampling import generator, standard_normals

B, SIGMA = np.array([[10, 20], [2, -1]]), np.array([[4, 1], [1, 9]])


def line(n):
    return np.vander(np.arange(n) - (n - 1) / 2, 2, increasing=True)


def agrees(share, expected):
    return abs(share.value - expected) < 4 * np.sqrt(expected * (1 - expected) / share.total)


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("level", [0.8, 0.95])
def test_regions_hold_their_level(known, level):
    run = repeat(line(6), B, SIGMA, [1, 3], 40_000, seed=1)
    assert agrees(run.coverage(run.truth, run.h0, known=known, level=level), level)
    assert agrees(run.coverage(run.new, 1 + run.h0, known=known, level=level), level)


def test_the_means_region_catches_half_of_the_new_cases():
    run = repeat(line(5), B, SIGMA, [1, 1], 40_000, seed=2)
    assert agrees(run.coverage(run.new, run.h0, known=True), 0.499)


def test_the_two_theorems_and_the_unbiased_estimate():
    run = repeat(line(5), B, SIGMA, [1, 1], 200_000, seed=3)
    assert_allclose(np.cov(run.fitted.T), [[1.2, 0.3], [0.3, 2.7]], atol=0.03)
    assert_allclose(np.cov((run.new - run.fitted).T), [[5.2, 1.3], [1.3, 11.7]], atol=0.13)
    assert_allclose(run.S.mean(axis=0), SIGMA, atol=0.07)


def test_each_repeat_is_a_real_refit():
    U = np.random.default_rng(4).normal(size=(3, 7, 2))
    run = repeat(line(6), B, SIGMA, [1, 2], 3, seed=0, errors=lambda rng, repeats: U)
    for errors, fitted, S in zip(U, run.fitted, run.S, strict=True):
        model = fit(line(6), line(6) @ B + errors[:6])
        assert_allclose(fitted, model.at([1, 2]).fitted)
        assert_allclose(S, model.S)


@pytest.mark.parametrize("size", [3, 4])
def test_the_errors_are_independent_standard_normals(size):
    Z = standard_normals(generator(0), 100_000, size)
    assert Z.shape == (100_000, size)
    assert min(stats.kstest(column, "norm").pvalue for column in Z.T) > 0.001
    assert stats.kstest((Z**2).sum(axis=1), "chi2", [size]).pvalue > 0.001
    assert np.allclose(np.corrcoef(Z.T), np.eye(size), atol=0.012)
    assert stats.binomtest((abs(Z) > 3.5).sum(), Z.size, 2 * stats.norm.sf(3.5)).pvalue > 0.001
    assert np.array_equal(standard_normals(generator(0), 7, size), Z[:7])

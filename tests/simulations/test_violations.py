"""Each corrected formula, against hand-worked values and against the simulation's counts."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from mvlesson.course.datasets import dataset
from mvlesson.errors import LessonError
from mvlesson.numeric import Share, fit
from mvlesson.simulations import violations

DOSES = np.arange(-2.0, 3)
X, SIGMA = np.vander(DOSES, 2, increasing=True), np.array([[4.0, 1], [1, 9]])
CHI2 = -2 * np.log(0.05)


def near(share, chance):
    return abs(share.value - chance) <= 4 * np.sqrt(chance * (1 - chance) / share.total)


def confirmed(trial):
    """The simulated errors have the corrected covariance, and fill its ellipse as it says."""
    gap = abs(trial.counted - trial.corrected.covariance)
    return (gap < 4 * trial.counted_error).all() and near(trial.in_corrected, trial.level)


def coverage(usual, corrected):
    """What a 95% region with one multiplier covers of normal errors with another."""
    return 1 - np.exp(-CHI2 / 2 * usual / corrected)


def test_case_weights_of_a_line():
    assert_allclose(violations.case_weights(X, [1, 2]), 1 / 5 + 2 * DOSES / 10, atol=1e-14)


@pytest.mark.parametrize(
    ("c", "multiplier"),
    [
        ([0, 0, 0, 0, -0.9], 2.68),
        ([0, 0, 0, 0, 1], 0.4),
        ([0, 0.9, 0, 0, 0], 1.6),
        ([0.5, 0, -0.5, 0.5, -0.5], 2.2),
    ],
)
def test_a_correlated_case(c, multiplier):
    trial = violations.correlated(X, SIGMA, [1, 2], c, seed=1)
    assert_allclose(trial.corrected.covariance, multiplier * SIGMA)
    assert confirmed(trial)
    assert near(trial.in_usual, coverage(1.6, multiplier))


def test_correlations_that_no_errors_have_are_refused():
    with pytest.raises(LessonError, match="squares add up to 1.28"):
        violations.correlated(X, SIGMA, [1, 2], [0.8, 0, 0, 0, 0.8], seed=0)


@pytest.mark.parametrize(("aim", "own"), [("mean", 0), ("new", 1)])
def test_unequal_covariances_that_differ_in_shape(aim, own):
    Sigmas = np.array([SIGMA] * 4 + [[[25, -4], [-4, 1]], [[9, 2], [2, 1]]])
    trial = violations.unequal(X, [1, 2], aim, Sigmas, seed=2)
    assert_allclose(trial.corrected.covariance, 0.24 * SIGMA + 0.36 * Sigmas[4] + own * Sigmas[5])
    assert_allclose(trial.usual.covariance, (own + 0.6) * (4 * SIGMA + Sigmas[4]) / 5)
    assert confirmed(trial)
    assert (abs(trial.counted - trial.usual.covariance) > 4 * trial.counted_error).any()


def test_a_weighted_fit_needs_the_new_cases_variance():
    h0 = 0.9117647059  # from R's predict.lm with weights
    trial = violations.weighted(X, SIGMA, 2**DOSES, [1, 1.5], 3, seed=3)
    assert_allclose(trial.corrected.covariance, (3 + h0) * SIGMA)
    assert confirmed(trial)
    assert near(trial.in_usual, coverage(1 + h0, 3 + h0))


@pytest.mark.parametrize("shape", ["skewed", "heavy-tailed"])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_other_shapes_keep_the_covariance_and_lose_the_coverage(shape, level):
    trial = violations.non_normal(X, SIGMA, [1, 0], shape, level, seed=4)
    assert_allclose(trial.corrected.covariance, 1.2 * SIGMA)
    assert confirmed(trial)
    assert not near(trial.in_usual, level)
    assert trial.corrected.radius2 < 2 / (1 - level)  # Markov's inequality


def test_normal_errors_have_the_chi_square_radius():
    trial = violations.non_normal(X, SIGMA, [1, 0], "normal", 0.95, seed=0)
    assert trial.corrected.radius2 == pytest.approx(CHI2, rel=0.02)


def test_heavy_tails_cover_what_laplaces_distribution_does():
    # With the intercept known, x₀ = 0 leaves only the new error. P(d² > r²) = √2 r K₁(√2 r).
    trial = violations.non_normal(X[:, 1:], SIGMA, [0], "heavy-tailed", 0.95, seed=0)
    assert near(trial.in_usual, 1 - np.sqrt(2 * CHI2) * special.k1(np.sqrt(2 * CHI2)))


def test_each_position_gets_its_own_settings():
    found = violations.trials(
        violations.weighted, X, SIGMA, np.ones(5), x0=[[1, 0], [1, 2]], v0=[3, 5], seed=0
    )
    assert_allclose([t.corrected.covariance for t in found], [3.2 * SIGMA, 5.6 * SIGMA])


def test_a_curved_truth_moves_the_ellipse():
    # The best line through x² at these doses is the constant 2, so at 4 it misses by 14.
    trial = violations.curved(X, SIGMA, np.outer(DOSES**2, [1, -2]), [1, 4], [16, -32], seed=5)
    assert_allclose(trial.corrected.centre, [14, -28])
    assert_allclose(trial.corrected.covariance, 2.8 * SIGMA)
    assert confirmed(trial)
    assert trial.in_usual.value < 0.01


def test_generalised_inverses_agree_only_where_the_mean_is_estimable():
    design, B = np.column_stack([X, DOSES]), np.array([[10.0, 20], [4, 2], [-2, -3]])

    def both(x0):
        return [violations.without_column(design, B, SIGMA, j, x0, seed=6) for j in (2, 1)]

    for region, share in both([1, 1, 1]):
        assert_allclose(region.centre, [12, 19])
        assert_allclose(region.covariance, 0.3 * SIGMA)
        assert near(share, 0.95)
    for (region, share), centre in zip(both([1, 1, -2]), [(12, 19), (6, 22)], strict=True):
        assert_allclose(region.centre, centre)
        assert share.value < 0.01


def test_hidden_extrapolation_has_rs_leverages():
    cars = dataset("mtcars")
    design = np.column_stack([np.ones(32), cars["wt"], cars["disp"]])
    w = violations.case_weights(design, [1, 2, 400])
    assert w @ w == pytest.approx(1.0121094215)
    assert fit(design, cars["mpg"]).h0(design).max() == pytest.approx(0.1988912545)


def test_the_noise_that_is_drawn_made_the_errors_that_are_drawn():
    first, again, other = (
        violations.non_normal(X, SIGMA, [1, 0], "skewed", 0.95, seed=seed) for seed in (0, 0, 1)
    )
    assert_allclose(
        first.errors[: violations.KEPT, 0], first.noise[:, -1] - first.noise[:, :-1].mean(axis=1)
    )
    assert (first.errors == again.errors).all()
    assert (first.errors != other.errors).all()


def test_a_small_monte_carlo_error_is_not_shown_as_zero():
    assert str(Share(4998, 5000)) == "99.96% ± 0.03%"
    assert str(Share(4750, 5000)) == "95.0% ± 0.3%"


def test_the_fitted_means_without_a_column_are_the_samples_that_are_counted():
    design, B = np.column_stack([X, DOSES]), np.array([[10.0, 20], [4, 2], [-2, -3]])
    givens = design, B, SIGMA, 1, [1, 1, 0.5]
    fitted = violations.fitted_without_column(*givens, seed=6)
    _, share = violations.without_column(*givens, seed=6)

    # Without the feed, the water gets both slopes: the average fit is (10, 20) + 0.5 × (2, −1).
    assert_allclose(fitted.mean(axis=0), [11, 19.5], atol=0.1)
    # The true mean is (13, 20.5), and h₀ is 1/5 + 0.5²/10.
    gaps = fitted - [13, 20.5]
    distance2 = (gaps @ np.linalg.inv(0.225 * SIGMA) * gaps).sum(axis=1)
    assert (share.record == (distance2 <= -2 * np.log(0.05))).all()

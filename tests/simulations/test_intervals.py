"""Lesson 1's simulations, against R's t distribution for the cars at 21 mph."""

import numpy as np
import pytest

from mvlesson.course.datasets import dataset
from mvlesson.numeric import Share, fit, repeat
from mvlesson.simulations.intervals import (
    averages,
    covers,
    growing,
    intervals,
    own_coverage,
    running_sd,
)

X = np.column_stack([np.ones(50), dataset("cars")["speed"]])
CARS = fit(X, dataset("cars")["dist"])
SAMPLES = repeat(X, CARS.coefficients, CARS.S, [1, 21], 20_000, seed=3)
H0 = SAMPLES.h0


def assert_covers(multiplier, y, expected):
    share = Share.of(covers(intervals(SAMPLES, multiplier), y))
    assert share.value == pytest.approx(expected, abs=3.5 * share.error)


def test_each_interval_covers_its_own_target_and_the_mean_s_misses_most_cases():
    assert_covers(H0, SAMPLES.truth, 0.95)
    assert_covers(1 + H0, SAMPLES.new, 0.95)
    assert_covers(H0, SAMPLES.new, 0.31473)  # 2 pt(t √(h₀/(1 + h₀)), 48) − 1


def test_only_the_cases_own_noise_averages_out():
    sizes = np.array([1, 7, 100])
    means = averages(SAMPLES, sizes, seed=3)
    for m, y in zip(sizes, means, strict=True):
        assert_covers(1 / m + H0, y, 0.95)
    assert_covers((1 + H0) / 100, means[-1], 0.62359)  # from pt, likewise


def test_one_interval_covers_95_percent_only_on_average():
    shares = own_coverage(SAMPLES)
    assert shares.mean() == pytest.approx(0.95, abs=0.001)
    assert (shares < 0.93).mean() > 0.1 and (shares > 0.97).mean() > 0.1
    future = np.random.default_rng(0).normal(65.00149, 15.37959, 200_000)
    low, high = intervals(SAMPLES, 1 + H0)[shares.argmin()]
    assert ((low < future) & (future < high)).mean() == pytest.approx(shares.min(), abs=0.004)


def test_as_a_sample_grows_one_interval_closes_and_the_other_does_not():
    cases, fits = growing(CARS, np.array([4, 21, 25]), np.array([10, 10_000]), seed=0)
    assert np.array_equal(cases[0], cases[1][:10])
    assert np.ptp(fits[1].at([1, 21]).mean.interval()) / 2 < 0.5
    assert np.ptp(fits[1].at([1, 21]).new.interval()) / 2 == pytest.approx(
        1.96 * 15.37959, rel=0.03
    )


def test_a_running_sd_is_that_of_the_values_so_far():
    values = 1e7 + np.random.default_rng(0).normal(size=(2, 30))
    found = running_sd(values)
    assert np.isnan(found[:, 0]).all()
    for n in range(2, 31):
        assert found[:, n - 1] == pytest.approx(values[:, :n].std(axis=1, ddof=1))

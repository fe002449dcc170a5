"""Repeated samples with one outcome: what each sample's own 95% t interval covers."""

import numpy as np
from scipy import special

from mvlesson.numeric.arrays import Array
from mvlesson.numeric.least_squares import Fit, fit
from mvlesson.numeric.sampling import Repeats, repeat
from mvlesson.quantiles import two_sided_t


def resample(truth: Fit, X: Array, x0: Array, count: int, seed: int) -> Repeats:
    """Fresh samples at X, each with a new case at x₀, when this fit's line and S are the truth."""
    return repeat(X, truth.coefficients, truth.S, x0, count, seed=seed)


def intervals(samples: Repeats, multiplier: float) -> Array:
    """A [low, high] row per sample: its ŷ₀ ± t s √multiplier."""
    half = two_sided_t(0.95, samples.df) * np.sqrt(multiplier * samples.S[:, 0])
    return samples.fitted + half * [-1, 1]


def covers(ends: Array, y: Array) -> np.ndarray:
    """Whether each [low, high] row covers its y."""
    return (ends[:, 0] <= np.ravel(y)) & (np.ravel(y) <= ends[:, 1])


def own_coverage(samples: Repeats) -> Array:
    """The exact share of all new cases that lies in each sample's own prediction interval."""
    z = (intervals(samples, 1 + samples.h0) - samples.truth) / np.sqrt(samples.Sigma)
    return special.ndtr(z[:, 1]) - special.ndtr(z[:, 0])


def averages(samples: Repeats, sizes: Array, seed: int) -> Array:
    """A row for each m in `sizes`: for every sample, the average of m new cases at x₀."""
    rng = np.random.default_rng([seed, 1])  # a stream apart from the samples' own
    m = sizes.astype(int)
    errors = rng.normal(0, np.sqrt(samples.Sigma.item()), (m.max(), len(samples.fitted)))
    return samples.truth + errors.cumsum(axis=0)[m - 1] / m[:, None]


def growing(truth: Fit, x: Array, sizes: Array, seed: int) -> tuple[list[Array], list[Fit]]:
    """One sample from a true line, within the range of `x`. At each size: its rows, and its fit."""
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(int(sizes[-1])), rng.uniform(x.min(), x.max(), int(sizes[-1]))])
    y = rng.normal(truth.predict(X)[:, 0], np.sqrt(truth.S.item()))
    cases, ns = np.column_stack([X[:, 1], y]), sizes.astype(int)
    return [cases[:n] for n in ns], [fit(X[:n], y[:n]) for n in ns]

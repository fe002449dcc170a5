"""Repeated samples with one outcome: what each sample's own 95% t interval covers."""

from collections.abc import Mapping

import numpy as np
from scipy import special

from mvlesson.common.quantiles import two_sided_t
from mvlesson.numeric.arrays import Array, with_ones
from mvlesson.numeric.least_squares import Fit, fit
from mvlesson.numeric.sampling import Repeats, Share, repeat


def resample(truth: Fit, X: Array, x0: Array, count: int, seed: int) -> Repeats:
    """Draws samples at X, each with a new case at x₀. This fit's line and S are the truth."""
    return repeat(X, truth.coefficients, truth.S, x0, count, seed=seed)


def running_sd(values: Array) -> Array:
    """Returns, along each row, the standard deviation of the values so far. The first is nan."""
    n = np.arange(1, values.shape[-1] + 1)
    shifted = values - values[..., :1]  # so that the subtraction below loses few digits
    squares = (shifted**2).cumsum(axis=-1) - shifted.cumsum(axis=-1) ** 2 / n
    return np.sqrt(squares.clip(0) / np.where(n > 1, n - 1, np.nan))


def intervals(samples: Repeats, multiplier: float) -> Array:
    """Returns a [low, high] row per sample: its ŷ₀ ± t s √multiplier."""
    half = two_sided_t(0.95, samples.df) * np.sqrt(multiplier * samples.S[:, 0])
    return samples.fitted + half * [-1, 1]


def covers(ends: Array, y: Array) -> np.ndarray:
    """Returns whether each [low, high] row covers its y."""
    return (ends[:, 0] <= np.ravel(y)) & (np.ravel(y) <= ends[:, 1])


def own_coverage(samples: Repeats) -> Array:
    """Returns the exact share of all new cases in each sample's own prediction interval."""
    z = (intervals(samples, 1 + samples.h0) - samples.truth) / np.sqrt(samples.Sigma)
    return special.ndtr(z[:, 1]) - special.ndtr(z[:, 0])


def averages(samples: Repeats, sizes: Array, seed: int) -> Array:
    """Returns a row for each m in `sizes`: for every sample, the average of m new cases at x₀."""
    rng = np.random.default_rng([seed, 1])  # a stream apart from the samples' own
    m = sizes.astype(int)
    errors = rng.normal(0, np.sqrt(samples.Sigma.item()), (m.max(), len(samples.fitted)))
    totals = errors.cumsum(axis=0)[m - 1]  # each is the sum of the first m errors
    return samples.truth + totals / m[:, None]


def rule_coverage(
    samples: Repeats, sizes: Array, rules: Mapping[str, Array], seed: int
) -> dict[str, list[Share]]:
    """Counts how often each rule's interval covers the average of m new cases.

    A rule has a multiplier of σ² for each m in `sizes`, and gets a share for each.
    """
    targets = averages(samples, sizes, seed)
    right_multipliers = 1 / sizes + samples.h0
    shares: dict[str, list[Share]] = {}
    for name, multipliers in rules.items():
        limits = long_run(multipliers, right_multipliers, samples.df)
        shares[name] = []
        for multiplier, target, limit in zip(multipliers, targets, limits, strict=True):
            hits = covers(intervals(samples, multiplier), target)
            shares[name].append(Share.of(hits).towards(limit))
    return shares


def long_run(used: Array, right: Array, df: int) -> Array:
    """Returns a 95% interval's coverage if it has the `used` multiplier and not the `right` one."""
    return 2 * special.stdtr(df, two_sided_t(0.95, df) * np.sqrt(used / right)) - 1


def growing(
    truth: Fit, x: Array, sizes: Array, seed: int, noise: float = 1
) -> tuple[list[Array], list[Fit]]:
    """Draws one long sample from a true line, across the range of `x`.

    Returns the first n rows (x, y) for each n in `sizes`, and the fit to each of those. The first
    two cases are at the ends of the range. `noise` multiplies every error.
    """
    rng = np.random.default_rng(seed)
    ends = [x.min(), x.max()]
    xs = np.concatenate([ends, rng.uniform(x.min(), x.max(), int(sizes[-1]) - 2)])
    X = with_ones(xs)
    y = rng.normal(truth.predict(X)[:, 0], noise * np.sqrt(truth.S.item()))
    cases, ns = np.column_stack([xs, y]), sizes.astype(int)
    return [cases[:n] for n in ns], [fit(X[:n], y[:n]) for n in ns]


def refitted(others: Array, places: Array) -> list[Fit]:
    """Returns the line through `others` and one more case, for each of its `places`.

    Rows are (x, y).
    """
    models = []
    for place in places:
        x, y = np.vstack([others, place]).T
        models.append(fit(with_ones(x), y))
    return models

"""Fit ln y, back-transform its confidence interval, and count what that covers.

If ln y is normal with mean μ and SD σ, then y has median exp(μ) and mean exp(μ + σ²/2).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common.quantiles import two_sided_t
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import Share, repeat
from mvlesson.simulations.violations import REPEATS

LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class BackTransformed:
    median: float
    sigma: float  # the standard deviation of ln y
    ends: Array  # each sample's interval, on y's own scale

    @property
    def mean(self) -> float:
        return float(self.median * np.exp(self.sigma**2 / 2))

    def covers(self, value: float) -> np.ndarray:
        return (self.ends[:, 0] <= value) & (value <= self.ends[:, 1])

    @property
    def covers_median(self) -> Share:
        return Share.of(self.covers(self.median)).towards(LEVEL)

    @property
    def covers_mean(self) -> Share:
        return Share.of(self.covers(self.mean))


def back_transformed(
    X: Array, x0: ArrayLike, mu: float, sigma: float, *, seed: int
) -> BackTransformed:
    """`mu` is the true mean of ln y at x₀. Each sample estimates σ, and uses a t interval."""
    runs = repeat(X, np.zeros((X.shape[1], 1)), [[sigma**2]], x0, REPEATS, seed=seed)
    margins = two_sided_t(LEVEL, runs.df) * np.sqrt(runs.h0 * runs.S[:, 0])
    ends = np.exp(mu + runs.fitted + margins * [-1, 1])
    return BackTransformed(float(np.exp(mu)), float(sigma), ends)

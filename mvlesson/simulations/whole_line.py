"""Repeated samples round a straight line: whose band covers the line, and where it does not."""

from dataclasses import dataclass

import numpy as np

from mvlesson.numeric import Fit, Share, repeat
from mvlesson.numeric.arrays import Array, with_ones


@dataclass(frozen=True, eq=False)
class Lines:
    """Many samples' fitted lines. Each array has one row per sample."""

    errors: Array  # the fitted intercept and slope, minus the true ones
    s: Array
    model: Fit
    worst: Array  # the largest |error| / SE anywhere on the line, however far out

    def error(self, x: Array) -> Array:
        """Returns the fitted mean minus the true one: a row per sample, and a column per x."""
        return self.errors @ with_ones(x).T

    def se(self, x: Array) -> Array:
        return np.outer(self.s, np.sqrt(self.model.h0(with_ones(x))))

    def misses(self, x: Array, multiplier: float) -> np.ndarray:
        return abs(self.error(x)) > multiplier * self.se(x)

    def cover_at(self, x0: float, multiplier: float) -> Share:
        return Share.of(~self.misses(np.array([x0]), multiplier))

    def cover_line(self, multiplier: float) -> Share:
        return Share.of(self.worst <= multiplier)

    def near_miss(self, x: Array, narrow: float, wide: float, after: int) -> int:
        """Returns the number, from 1, of the first sample past `after` that needs the wide band.

        Its band clearly misses at some x with the `narrow` multiplier, and covers the whole line
        with the `wide` one.
        """
        clearly = self.misses(x, 1.1 * narrow).any(axis=1) & (self.worst < wide)
        return after + 1 + int(clearly[after:].argmax())


def fitted_lines(model: Fit, x: Array, count: int, seed: int) -> Lines:
    """Returns fresh samples at the same x, with the model for the truth."""
    X, B = with_ones(x), model.coefficients
    samples = repeat(X, B, model.noise.matrix, X[0], count, seed=seed)
    errors = (samples.coefficients - B)[..., 0]
    s = np.sqrt(samples.S.ravel())
    # By Cauchy and Schwarz's inequality, the largest |x₀e| / √h₀ over all x₀ is the length of Xe.
    worst = np.linalg.norm(errors @ X.T, axis=1) / s
    return Lines(errors, s, model, worst)

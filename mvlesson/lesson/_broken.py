"""Lesson 6's experiments, with one result for each position of a slider.

The arguments that are named in the plural have one entry for each position.
"""

from mvlesson.numeric import Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept
from mvlesson.simulations import violations
from mvlesson.simulations.violations import Aim, Trial


@kept
def tied(X: Array, Sigma: Array, x0: Array, cs: Array, *, seed: int) -> list[Trial]:
    return [violations.dependent(X, Sigma, x0, c, seed=seed) for c in cs]


@kept
def unequal(X: Array, x0: Array, aim: Aim, Sigmas: Array, *, seed: int) -> list[Trial]:
    return [violations.unequal(X, x0, aim, own, seed=seed) for own in Sigmas]


@kept
def weighted(X: Array, Sigma: Array, v: Array, x0s: Array, v0s: Array, *, seed: int) -> list[Trial]:
    pairs = zip(x0s, v0s, strict=True)
    return [violations.weighted(X, Sigma, v, x0, v0, seed=seed) for x0, v0 in pairs]


@kept
def wild(
    X: Array, Sigma: Array, x0: Array, aim: Aim, level: float, factors: Array, *, seed: int
) -> list[Trial]:
    return [violations.wild(X, Sigma, x0, aim, level, times, seed=seed) for times in factors]


@kept
def curved(
    X: Array, Sigma: Array, means: Array, x0s: Array, truths: Array, *, seed: int
) -> list[Trial]:
    pairs = zip(x0s, truths, strict=True)
    return [violations.curved(X, Sigma, means, x0, truth, seed=seed) for x0, truth in pairs]


@kept
def without_column(
    X: Array, B: Array, Sigma: Array, column: int, x0s: Array, *, seed: int
) -> tuple[list[Region], list[Share]]:
    fits = [violations.without_column(X, B, Sigma, column, x0, seed=seed) for x0 in x0s]
    return [region for region, _ in fits], [share for _, share in fits]

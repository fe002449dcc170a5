"""Count how many simulated errors a region of a given size and shape really holds."""

from collections.abc import Mapping, Sequence

import numpy as np

from mvlesson.numeric import quantiles
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.regions import Region
from mvlesson.numeric.sampling import Share, repeat

KEPT = 300  # errors to be drawn; all are counted


def errors_by_own_S(sizes: Sequence[int], Sigma: Array, *, seed: int) -> list[Array]:
    """For lines fitted to n cases, 1,000 prediction errors, on axes where (1 + h₀)S is I."""
    designs = (np.vander(np.arange(n), 2, increasing=True) for n in sizes)
    runs = (repeat(X, np.zeros((2, len(Sigma))), Sigma, [1, 2], 1000, seed=seed) for X in designs)
    return [run.standardised(run.new, 1 + run.h0, known=False) for run in runs]


def in_circle(errors: Array, radius2: float) -> Share:
    return Share.of((errors**2).sum(axis=1) <= radius2)


def in_box(errors: Array, reach: float) -> np.ndarray:
    return np.all(abs(errors) <= reach, axis=1)


def try_boxes(
    correlations: Array, boxes: Mapping[str, float], *, seed: int
) -> tuple[list[Region], list[Array], dict[str, list[Share]]]:
    """At each correlation of two standard normal errors: the 95% region, a few errors to draw,
    and the shares of 10,000 held by it and by each box, which reaches so far from zero."""
    radius2 = quantiles.radius2(0.95, 2, None)
    regions = [Region(np.zeros(2), np.array([[1, r], [r, 1]]), radius2) for r in correlations]
    standard = np.random.default_rng(seed).standard_normal((10_000, 2))
    errors = [standard @ np.linalg.cholesky(region.covariance).T for region in regions]
    shares = {name: [Share.of(in_box(e, reach)) for e in errors] for name, reach in boxes.items()}
    shares["ellipse"] = [Share.of(r.contains(e)) for r, e in zip(regions, errors, strict=True)]
    return regions, [e[:KEPT].copy() for e in errors], shares

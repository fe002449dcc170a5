"""Count how many simulated errors a region of a given size and shape really holds."""

from collections.abc import Mapping, Sequence

import numpy as np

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


def in_box(points: Array, box: Array) -> np.ndarray:
    return np.all((points >= box[:, 0]) & (points <= box[:, 1]), axis=1)


def try_boxes(
    regions: Sequence[Region], boxes: Mapping[str, Sequence[Array]], *, seed: int
) -> tuple[list[Array], dict[str, list[Share]]]:
    """Normal errors for each region: a few to draw, and the shares of 10,000 held."""
    standard = np.random.default_rng(seed).standard_normal((10_000, 2))
    errors = [standard @ np.linalg.cholesky(region.covariance).T for region in regions]
    shares = {
        name: [Share.of(in_box(e, box)) for e, box in zip(errors, sides, strict=True)]
        for name, sides in boxes.items()
    }
    shares["ellipse"] = [Share.of(r.contains(e)) for r, e in zip(regions, errors, strict=True)]
    return [e[:KEPT].copy() for e in errors], shares

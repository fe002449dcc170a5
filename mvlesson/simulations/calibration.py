"""Count how many simulated errors a region of a given size and shape really covers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from mvlesson.common import quantiles
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.regions import Region
from mvlesson.numeric.sampling import Repeats, Share, repeat


@dataclass(frozen=True, eq=False)
class OwnRegions:
    """Each sample's region from its own S, its prediction error, and whether that is inside."""

    df: int
    shapes: Array  # the squared radius times (1 + h₀)S
    errors: Array
    inside: np.ndarray


def plug_in(
    sizes: Sequence[int], Sigma: Array, *, seed: int, repeats: int = 5000
) -> tuple[list[Region], list[OwnRegions], list[Share]]:
    """Tries the 95% prediction region with S in the place of Σ, for lines fitted to n cases.

    Returns three lists, with an entry for each n in `sizes`: the region from Σ, the samples' own
    regions, and how often those cover a new case.
    """
    radius2 = quantiles.radius2(0.95, 2, None)
    known, estimated, shares = [], [], []
    for n in sizes:
        run = _lines(n, Sigma, repeats, seed)
        inside = (_standardised(run) ** 2).sum(axis=1) <= radius2
        shapes = radius2 * (1 + run.h0) * run.S
        known.append(Region(np.zeros(2), (1 + run.h0) * Sigma, radius2))
        estimated.append(OwnRegions(run.df, shapes, run.new - run.fitted, inside))
        shares.append(Share.of(inside).towards(quantiles.level_of(radius2, 2, run.df)))
    return known, estimated, shares


def errors_by_own_S(n: int, Sigma: Array, repeats: int, *, seed: int) -> Array:
    """Returns each sample's prediction error, standardised by its own (1 + h₀)S.

    So an error's squared length is its d², and every sample's region is the same circle.
    """
    return _standardised(_lines(n, Sigma, repeats, seed))


def _lines(n: int, Sigma: Array, repeats: int, seed: int) -> Repeats:
    """Fits two lines to each of many samples of n cases, with a new case at their mean x."""
    X = np.vander(np.arange(n), 2, increasing=True)
    return repeat(X, np.zeros((2, 2)), Sigma, X.mean(axis=0), repeats, seed=seed)


def _standardised(run: Repeats) -> Array:
    return run.standardised(run.new, 1 + run.h0, known=False)


def in_circle(errors: Array, radius2: float) -> Share:
    """Counts the rows whose squared length is at most `radius2`."""
    return Share.of((errors**2).sum(axis=1) <= radius2)


def in_box(errors: Array, reach: float) -> np.ndarray:
    """Returns whether each row has all its entries within `reach` of zero."""
    return np.all(abs(errors) <= reach, axis=1)


def box_level(reach: float, correlation: float) -> float:
    """Returns the chance that two standard normal errors are both within `reach` of zero.

    Given that the first is z, the second is normal with mean ρz and variance 1 − ρ². We integrate
    over z by Gauss and Legendre's rule.
    """
    nodes, weights = reach * np.array(np.polynomial.legendre.leggauss(48))
    total = 0.0
    for z, weight in zip(nodes, weights, strict=True):
        second = NormalDist(correlation * z, np.sqrt(1 - correlation**2))
        total += weight * NormalDist().pdf(z) * (second.cdf(reach) - second.cdf(-reach))
    return total


def try_boxes(
    correlations: Array, boxes: Mapping[str, float], *, seed: int, repeats: int = 10_000
) -> tuple[list[Region], list[Array], dict[str, list[Share]]]:
    """Compares boxes with the 95% ellipse, at each correlation of two standard normal errors.

    `boxes` says how far each named box reaches from zero. Returns the ellipses, the errors, and
    the shares that each box and the "ellipse" cover. Each has an entry for each correlation.
    """
    radius2 = quantiles.radius2(0.95, 2, None)
    standard = np.random.default_rng(seed).standard_normal((repeats, 2))
    regions, all_errors = [], []
    shares: dict[str, list[Share]] = {name: [] for name in [*boxes, "ellipse"]}
    for r in correlations:
        region = Region(np.zeros(2), np.array([[1, r], [r, 1]]), radius2)
        errors = standard @ np.linalg.cholesky(region.covariance).T
        for name, reach in boxes.items():
            shares[name].append(Share.of(in_box(errors, reach)).towards(box_level(reach, r)))
        shares["ellipse"].append(Share.of(region.contains(errors)).towards(0.95))
        regions.append(region)
        all_errors.append(errors)
    return regions, all_errors, shares

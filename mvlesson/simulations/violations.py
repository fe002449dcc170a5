"""Break one assumption, work out the corrected region, and count what each region covers.

Σ is known throughout, so that the broken assumption alone is to blame. An error is the target
minus the fitted mean, and the usual region is what the uncorrected formula gives for it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common import quantiles
from mvlesson.common.remembering import kept
from mvlesson.errors import LessonError
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.least_squares import fit
from mvlesson.numeric.regions import Region
from mvlesson.numeric.sampling import Errors, Repeats, Share, generator, normal_errors, repeat
from mvlesson.numeric.targets import Point, Target

T = TypeVar("T")
Aim = Literal["mean", "new"]
Shape = Literal["skewed", "heavy-tailed", "normal"]

REPEATS = 5000
KEPT = 150  # samples whose cases' own errors are kept, to be drawn
FOR_RADIUS = 40_000  # further samples, for a radius that has no formula


@dataclass(frozen=True, eq=False)
class Trial:
    """The usual and the corrected region for one experiment, and what each of them covered."""

    aim: Aim
    level: float
    usual: Region
    corrected: Region
    in_usual: Share
    in_corrected: Share
    counted: Array  # the covariance of all the simulated errors
    counted_error: Array  # each entry's Monte Carlo standard error
    errors: Array  # one row for each sample
    noise: Array  # the first few samples' own errors in the first outcome, the new case's last


@kept
def trials(experiment: Callable[..., T], *fixed: Any, seed: int, **each: Sequence[Any]) -> list[T]:
    """Runs the experiment at each position of a slider. Each keyword lists its values there."""
    results = []
    for values in zip(*each.values(), strict=True):
        setting = dict(zip(each, values, strict=True))
        results.append(experiment(*fixed, **setting, seed=seed))
    return results


def case_weights(X: ArrayLike, x0: ArrayLike) -> Array:
    """Returns w = x₀A: how much of each case's error goes into the fitted mean."""
    model = fit(X, np.zeros(len(np.asarray(X))), Sigma=1)
    return model.basis(X) @ model.basis([np.ravel(x0)])[0]


def _error_weights(X: ArrayLike, x0: ArrayLike, aim: Aim) -> Array:
    """Returns each case's weight in the target minus the fitted mean. The new case is last."""
    own_weight = 1 if aim == "new" else 0
    return np.append(-case_weights(X, x0), own_weight)


def new_cases(
    points: Sequence[Point], means: Array, sigma: float, count: int, *, seed: int
) -> tuple[Array, list[Share]]:
    """Draws normal new cases round each true mean.

    Returns a row of cases for each mean, and the share of each row in its point's 95% interval.
    """
    cases = means[:, None] + sigma * generator(seed).standard_normal(count)
    shares = []
    for point, mean, row in zip(points, means, cases, strict=True):
        low, high = point.new.interval()[0]
        truth = NormalDist(mean, sigma)
        inside = Share.of((low <= row) & (row <= high))
        shares.append(inside.towards(truth.cdf(high) - truth.cdf(low)))
    return cases, shares


def correlated(X: Array, Sigma: Array, x0: ArrayLike, c: ArrayLike, *, seed: int) -> Trial:
    """Cov(ε₀, Uᵢ) = cᵢΣ. The prediction error has covariance (1 + h₀ − 2∑wᵢcᵢ)Σ."""
    n, w = len(X), case_weights(X, x0)
    c = arrays.vector("c", c, n, "case")
    if c @ c > 1 + 1e-12:
        raise LessonError(
            f"No errors have these correlations: their squares add up to {c @ c:.3g}, and "
            "independent cases cannot share more than the whole of the new case's error."
        )

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        U = normal_errors(n, Sigma)(rng, repeats)
        U[:, n] = c @ U[:, :n] + np.sqrt(abs(1 - c @ c)) * U[:, n]
        return U

    h0 = w @ w
    usual = (1 + h0) * Sigma
    corrected = (1 + h0 - 2 * w @ c) * Sigma
    return _trial(X, x0, errors, seed, "new", _ellipse(usual), _ellipse(corrected))


def unequal(X: Array, x0: ArrayLike, aim: Aim, Sigmas: Array, *, seed: int) -> Trial:
    """Case i has its own Σᵢ, and the last is the new case's. The usual region averages them.

    The fitted mean has covariance ∑wᵢ²Σᵢ, and a new case adds Σ₀.
    """
    squares = _error_weights(X, x0, aim) ** 2
    usual = squares.sum() * Sigmas[:-1].mean(axis=0)
    corrected = np.tensordot(squares, Sigmas, 1)
    roots = np.linalg.cholesky(Sigmas)

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        Z = rng.standard_normal((repeats, *roots.shape[:2]))
        return np.einsum("ijk,rik->rij", roots, Z)  # each case's row is multiplied by its own root

    return _trial(X, x0, errors, seed, aim, _ellipse(usual), _ellipse(corrected))


def weighted(X: Array, Sigma: Array, v: Array, x0: ArrayLike, v0: float, *, seed: int) -> Trial:
    """Case i has covariance vᵢΣ, and the fit allows for it. The usual region takes v₀ to be 1."""
    model = fit(X, np.zeros((len(X), len(Sigma))), Sigma=Sigma, weights=1 / v)
    usual = model.at(x0, weight=1).new.region()
    corrected = model.at(x0, weight=1 / v0).new.region()

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        U = normal_errors(len(X), Sigma)(rng, repeats)
        U[:, -1] *= np.sqrt(v0)
        return U

    # Weighted least squares is least squares on rows divided by their standard deviations.
    return _trial(X / np.sqrt(v)[:, None], x0, errors, seed, "new", usual, corrected)


def shaped(shape: Shape, size: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Returns rows of mean zero and covariance I.

    Skewed is exponential, and heavy-tailed is Laplace.
    """
    if shape == "skewed":
        return rng.standard_exponential(size) - 1
    if shape == "heavy-tailed":  # a normal row with an exponential variance is Laplace
        variance = rng.standard_exponential((*size[:-1], 1))
        return np.sqrt(variance) * rng.standard_normal(size)
    return rng.standard_normal(size)


@kept
def shaped_errors(
    X: Array, sigma: float, x0: ArrayLike, shape: Shape, aim: Aim, *, seed: int
) -> tuple[Array, float]:
    """Returns each sample's target minus its fitted mean, for one outcome, and its exact SD."""
    weights = _error_weights(X, x0, aim)
    noise = sigma * shaped(shape, (REPEATS, len(X) + 1, 1), generator(seed))[..., 0]
    return noise @ weights, sigma * float(np.linalg.norm(weights))


def non_normal(
    X: Array, Sigma: Array, x0: ArrayLike, shape: Shape, level: float, *, seed: int
) -> Trial:
    """The covariance is still Σ. The corrected radius is a quantile of other samples' distances."""
    w, root = case_weights(X, x0), np.linalg.cholesky(Sigma).T

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        return shaped(shape, (repeats, len(X) + 1, len(Sigma)), rng) @ root

    usual = _ellipse((1 + w @ w) * Sigma, level)
    others = _error_weights(X, x0, "new") @ errors(np.random.default_rng(0), FOR_RADIUS)
    radius2 = float(np.quantile(usual.distance2(others), level))
    corrected = Region(usual.centre, usual.covariance, radius2)
    return _trial(X, x0, errors, seed, "new", usual, corrected, level=level)


def curved(
    X: Array, Sigma: Array, means: Array, x0: ArrayLike, mean0: Array, *, seed: int
) -> Trial:
    """The true means need not be XB. The error keeps its covariance, and gains a bias."""
    w = case_weights(X, x0)
    usual = _ellipse((1 + w @ w) * Sigma)
    corrected = Region(mean0 - w @ means, usual.covariance, usual.radius2)

    def outcomes(rng: np.random.Generator, repeats: int) -> Array:
        return np.vstack([means, mean0]) + normal_errors(len(X), Sigma)(rng, repeats)

    return _trial(X, x0, outcomes, seed, "new", usual, corrected)


def without_column(
    X: Array, B: Array, Sigma: Array, column: int, x0: ArrayLike, *, seed: int
) -> tuple[Region, Share]:
    """Dropping a redundant column is one generalised inverse.

    Returns its confidence region, round its average fit, and how often that covers x₀B.
    """
    mean, runs = _refits_without(X, B, Sigma, column, x0, seed)
    return mean.region(), runs.coverage(np.asarray(x0) @ B, runs.h0, known=True)


def fitted_without_column(
    X: Array, B: Array, Sigma: Array, column: int, x0: ArrayLike, *, seed: int
) -> Array:
    """Returns the fitted mean of each sample that `without_column` counts."""
    _, runs = _refits_without(X, B, Sigma, column, x0, seed)
    return runs.fitted


def _refits_without(
    X: Array, B: Array, Sigma: Array, column: int, x0: ArrayLike, seed: int
) -> tuple[Target, Repeats]:
    rest, at = np.delete(X, column, axis=1), np.delete(x0, column)
    model = fit(rest, X @ B, Sigma=Sigma)
    return model.at(at).mean, repeat(rest, model.coefficients, Sigma, at, REPEATS, seed=seed)


def _ellipse(covariance: Array, level: float = 0.95) -> Region:
    q = len(covariance)
    return Region(np.zeros(q), covariance, quantiles.radius2(level, q, None))


def _trial(
    X: Array,
    x0: ArrayLike,
    errors: Errors,
    seed: int,
    aim: Aim,
    usual: Region,
    corrected: Region,
    level: float = 0.95,
) -> Trial:
    """Refits on every simulated sample. B cancels from the errors, so it is taken to be zero."""
    q = len(usual.centre)
    runs = repeat(X, np.zeros((X.shape[1], q)), np.eye(q), x0, REPEATS, seed=seed, errors=errors)
    target = runs.new if aim == "new" else runs.truth
    misses = target - runs.fitted
    centred = misses - misses.mean(axis=0)
    counted = centred.T @ centred / REPEATS
    # Each entry of `counted` is an average of products, and this is their standard deviation.
    spread = np.sqrt((centred**2).T @ centred**2 / REPEATS - counted**2)
    return Trial(
        aim=aim,
        level=level,
        usual=usual,
        corrected=corrected,
        in_usual=Share.of(usual.contains(misses)),
        in_corrected=Share.of(corrected.contains(misses)).towards(level),
        counted=counted,
        counted_error=spread / np.sqrt(REPEATS),
        errors=misses,
        noise=errors(generator(seed), KEPT)[..., 0].copy(),
    )

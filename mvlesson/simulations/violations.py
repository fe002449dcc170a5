"""Break one assumption, work out the true ellipse, and count how each ellipse fares.

Σ is known throughout, so that the broken assumption alone is to blame. An error is the target
minus the fitted mean, and a promised ellipse is what the unbroken formula gives for it.
"""

from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mvlesson.errors import LessonError
from mvlesson.numeric import arrays, quantiles
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.least_squares import fit
from mvlesson.numeric.regions import Region
from mvlesson.numeric.sampling import Errors, Share, generator, normal_errors, repeat

Aim = Literal["mean", "new"]

REPEATS, KEPT = 5000, 150  # all are counted; the first few are kept, to be drawn
WILD = 0.2  # the share of cases whose errors are wild


@dataclass(frozen=True, eq=False)
class Trial:
    aim: Aim
    level: float
    promised: Region
    true: Region
    in_promised: Share
    in_true: Share
    counted: Array  # the covariance of all the simulated errors
    counted_error: Array  # each entry's Monte Carlo standard error
    errors: Array  # the first few
    noise: Array  # the first few samples' own errors in the first outcome, the new case's last


def case_weights(X: ArrayLike, x0: ArrayLike) -> Array:
    """w = x₀A: how much of each case's error goes into the fitted mean."""
    model = fit(X, np.zeros(len(np.asarray(X))), Sigma=1)
    return model.basis(X) @ model.basis([np.ravel(x0)])[0]


def dependent(X: Array, Sigma: Array, x0: ArrayLike, c: ArrayLike, *, seed: int) -> Trial:
    """Cov(ε₀, Uᵢ) = cᵢΣ. The prediction error has covariance (1 + h₀ − 2x₀Ac)Σ."""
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

    promised, true = (1 + w @ w) * Sigma, (1 + w @ w - 2 * w @ c) * Sigma
    return _trial(X, x0, errors, seed, "new", _ellipse(promised), _ellipse(true))


def unequal(X: Array, x0: ArrayLike, aim: Aim, Sigmas: Array, *, seed: int) -> Trial:
    """Case i has its own Σᵢ, and the last is the new case's. The promise uses the sample's average.

    The fitted mean has covariance Σ(x₀aᵢ)²Σᵢ, and a new case adds Σ₀.
    """
    squares = np.append(case_weights(X, x0), aim == "new") ** 2
    promised, true = squares.sum() * Sigmas[:-1].mean(axis=0), np.tensordot(squares, Sigmas, 1)
    roots = np.linalg.cholesky(Sigmas)

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        return np.einsum("ijk,rik->rij", roots, rng.standard_normal((repeats, *roots.shape[:2])))

    return _trial(X, x0, errors, seed, aim, _ellipse(promised), _ellipse(true))


def weighted(X: Array, Sigma: Array, v: Array, x0: ArrayLike, v0: float, *, seed: int) -> Trial:
    """Case i has covariance vᵢΣ and weight 1/vᵢ. The promise forgets the new case's own weight."""
    model = fit(X, np.zeros((len(X), len(Sigma))), Sigma=Sigma, weights=1 / v)
    promised, true = (model.at(x0, weight).new.region() for weight in (1, 1 / v0))

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        U = normal_errors(len(X), Sigma)(rng, repeats)
        U[:, -1] *= np.sqrt(v0)
        return U

    # Weighted least squares is least squares on rows divided by their standard deviations.
    return _trial(X / np.sqrt(v)[:, None], x0, errors, seed, "new", promised, true)


def wild(
    X: Array, Sigma: Array, x0: ArrayLike, aim: Aim, level: float, times: float, *, seed: int
) -> Trial:
    """Some cases' errors are `times` as large as the others'. Their covariance is still Σ."""
    n, q = len(X), len(Sigma)
    v = np.array([1, times**2]) / (1 - WILD + WILD * times**2)
    squares = np.append(case_weights(X, x0), aim == "new") ** 2
    root = np.linalg.cholesky(Sigma).T

    def errors(rng: np.random.Generator, repeats: int) -> Array:
        z = rng.standard_normal((repeats, n + 1, q + 1))
        is_wild = z[..., [q]] < special.ndtri(WILD)
        return np.sqrt(v[is_wild.astype(int)]) * (z[..., :q] @ root)

    # Given which cases are wild the error is normal, so its distance is a mixture of chi-squares.
    # Among cases of one weight, all that matters is how many are wild.
    shares, cases = np.unique((squares / squares.sum()).round(12), return_counts=True)
    if np.log2(cases + 1).sum() > 16:
        raise LessonError("The true radius sums over every set of wild cases: use 15 or fewer.")
    wilds = np.array(list(product(*map(range, cases + 1))))
    chances = (special.comb(cases, wilds) * WILD**wilds * (1 - WILD) ** (cases - wilds)).prod(1)
    scales = (v[0] * (cases - wilds) + v[1] * wilds) @ shares
    low, high = 0.0, safe_radius2(level, q)
    for _ in range(50):
        middle = (low + high) / 2
        too_small = chances @ special.chdtr(q, middle / scales) < level
        low, high = (middle, high) if too_small else (low, middle)

    promised = _ellipse(squares.sum() * Sigma, level)
    true = Region(promised.centre, promised.covariance, high)
    return _trial(X, x0, errors, seed, aim, promised, true, level=level)


def safe_radius2(level: float, q: int) -> float:
    """Holds at least the level for any errors, by Markov's inequality: d² averages q."""
    return q / (1 - quantiles.checked(level))


def curved(
    X: Array, Sigma: Array, means: Array, x0: ArrayLike, mean0: Array, *, seed: int
) -> Trial:
    """The true means need not be XB. The error keeps its covariance, and gains a bias."""
    w = case_weights(X, x0)
    promised = _ellipse((1 + w @ w) * Sigma)
    true = Region(mean0 - w @ means, promised.covariance, promised.radius2)

    def outcomes(rng: np.random.Generator, repeats: int) -> Array:
        return np.vstack([means, mean0]) + normal_errors(len(X), Sigma)(rng, repeats)

    return _trial(X, x0, outcomes, seed, "new", promised, true)


def without_column(
    X: Array, B: Array, Sigma: Array, column: int, x0: ArrayLike, *, seed: int
) -> tuple[Region, Share]:
    """Dropping a redundant column is one generalised inverse.

    Returns its ellipse for the mean, round its average fit, and how often that holds x₀B.
    """
    kept, at = np.delete(X, column, axis=1), np.delete(x0, column)
    model = fit(kept, X @ B, Sigma=Sigma)
    runs = repeat(kept, model.coefficients, Sigma, at, REPEATS, seed=seed)
    return model.at(at).mean.region(), runs.coverage(np.asarray(x0) @ B, runs.h0, known=True)


def _ellipse(covariance: Array, level: float = 0.95) -> Region:
    q = len(covariance)
    return Region(np.zeros(q), covariance, quantiles.radius2(level, q, None))


def _trial(
    X: Array,
    x0: ArrayLike,
    errors: Errors,
    seed: int,
    aim: Aim,
    promised: Region,
    true: Region,
    level: float = 0.95,
) -> Trial:
    """Refit on every simulated sample. B cancels from the errors, so zero serves for it."""
    q = len(promised.centre)
    runs = repeat(X, np.zeros((X.shape[1], q)), np.eye(q), x0, REPEATS, seed=seed, errors=errors)
    misses = (runs.new if aim == "new" else runs.truth) - runs.fitted
    centred = misses - misses.mean(axis=0)
    counted = centred.T @ centred / REPEATS
    spread = np.sqrt((centred**2).T @ centred**2 / REPEATS - counted**2)
    return Trial(
        aim,
        level,
        promised,
        true,
        Share.of(promised.contains(misses)),
        Share.of(true.contains(misses)),
        counted,
        spread / np.sqrt(REPEATS),
        misses[:KEPT].copy(),
        errors(generator(seed), KEPT)[..., 0].copy(),
    )

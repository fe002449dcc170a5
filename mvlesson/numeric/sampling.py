"""Repeated sampling: draw many training sets from a known truth, and refit each one."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.numeric import arrays, quantiles
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.least_squares import fit

# Given a generator and a number of repeats, errors of shape (repeats, n + 1, q).
# The last row of each repeat is the new case's.
Errors = Callable[["np.random.Generator", int], Array]  # quoted, so marking need not load it

BATCH = 15_000  # random numbers held at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Share:
    """A counted proportion, with its Monte Carlo standard error."""

    hits: int
    total: int

    @classmethod
    def of(cls, inside: np.ndarray) -> "Share":
        return cls(int(inside.sum()), inside.size)

    @property
    def value(self) -> float:
        return self.hits / self.total

    @property
    def error(self) -> float:
        return float(np.sqrt(self.value * (1 - self.value) / self.total))

    def __str__(self) -> str:
        """Too few draws, or all alike, have no honest standard error: show the count."""
        if self.total < 100 or self.hits in (0, self.total):
            return f"{self.hits:,} of {self.total:,}"
        decimals = max(1, -int(np.floor(np.log10(200 * self.error))))  # never "± 0.0%"
        return f"{self.value:.{decimals}%} ± {self.error:.{decimals}%}"


@dataclass(frozen=True, eq=False)
class Repeats:
    """One row per training sample."""

    truth: Array  # x₀B
    fitted: Array  # x₀B̂
    new: Array  # a fresh case at x₀
    S: Array
    h0: float
    df: int
    Sigma: Array
    coefficients: Array  # each sample's B̂

    def at(self, x0: ArrayLike) -> Array:
        """The same samples' fitted means at another x₀."""
        return np.atleast_1d(np.asarray(x0, dtype=float).squeeze()) @ self.coefficients

    def standardised(self, y: Array, multiplier: float, *, known: bool) -> Array:
        """From each fitted mean to y, on axes where multiplier × Σ, or × its own S, is I."""
        values, vectors = np.linalg.eigh(multiplier * (self.Sigma if known else self.S))
        along = np.einsum("...i,...ij->...j", y - self.fitted, vectors) / np.sqrt(values)
        return np.einsum("...j,...ij->...i", along, vectors)

    def coverage(self, y: Array, multiplier: float, *, known: bool, level: float = 0.95) -> Share:
        """How often the region with this multiplier holds y, which is `truth` or `new`."""
        radius2 = quantiles.radius2(level, len(self.Sigma), None if known else self.df)
        return Share.of((self.standardised(y, multiplier, known=known) ** 2).sum(axis=1) <= radius2)


def generator(seed: int) -> "np.random.Generator":
    """numpy's fastest, because drawing the errors is most of the cost of a refit."""
    return np.random.Generator(np.random.SFC64(seed))


def normal_errors(n: int, Sigma: Array) -> Errors:
    """The model's own errors: independent normal rows with covariance Σ."""
    values, vectors = np.linalg.eigh(Sigma)
    root = vectors * np.sqrt(values.clip(0)) @ vectors.T

    def draw(rng: np.random.Generator, repeats: int) -> Array:
        standard = rng.standard_normal((repeats * (n + 1), len(root)))
        return (standard @ root).reshape(repeats, n + 1, -1)

    return draw


def repeat(
    X: ArrayLike,
    B: ArrayLike,
    Sigma: ArrayLike,
    x0: ArrayLike,
    repeats: int,
    *,
    seed: int,
    errors: Errors | None = None,
) -> Repeats:
    """Draw Y = XB + U `repeats` times and refit. A longer run starts with the shorter one."""
    X, B = arrays.table("X", X), arrays.table("B", B)
    (n, p), q = X.shape, B.shape[1]
    if len(B) != p:
        raise LessonError(f"B needs {p} rows, one per column of X, but has {len(B)}.")
    repeats, means = arrays.count("The number of repeats", repeats), X @ B
    model = fit(X, means, Sigma=Sigma)
    point, Sigma = model.at(x0), model.noise.matrix
    Q = model.basis(X)
    solver = fit(X, Q, Sigma=np.eye(model.rank)).coefficients  # B̂ = solver QᵀY

    draw, rng = errors or normal_errors(n, Sigma), generator(seed)
    B_hat, new, E = np.empty((repeats, q, p)), np.empty((repeats, q)), np.empty((repeats, q, q))
    size = max(1, BATCH // ((n + 1) * q))
    for start in range(0, repeats, size):
        batch = slice(start, start + size)
        U = draw(rng, min(size, repeats - start))
        Y = np.add(U[:, :n].mT, means.T, order="C").reshape(-1, n)  # a row per sample and outcome
        effects = Y @ Q
        residuals = (Y - effects @ Q.T).reshape(-1, q, n)
        B_hat[batch] = (effects @ solver.T).reshape(-1, q, p)
        new[batch] = point.fitted + U[:, n]
        E[batch] = np.vecdot(residuals[:, :, None], residuals[:, None])
    E /= model.df or np.nan
    fitted = B_hat @ np.asarray(x0, dtype=float).ravel()
    return Repeats(point.fitted, fitted, new, E, point.h0, model.df, Sigma, B_hat.swapaxes(1, 2))

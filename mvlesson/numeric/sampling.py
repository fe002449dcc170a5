"""Repeated sampling: draw many training sets from a known truth, and refit each one."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations_with_replacement
from math import prod

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common import quantiles
from mvlesson.errors import LessonError
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.least_squares import fit

# Given a generator and a number of repeats, errors of shape (repeats, n + 1, q).
# The last row of each repeat is the new case's.
Errors = Callable[["np.random.Generator", int], Array]  # quoted, so marking need not load it

BATCH = 30_000  # random numbers held at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Share:
    """A counted proportion, with its Monte Carlo standard error.

    A lab can show it sample by sample if it has the `record` of which were hits.
    """

    hits: int
    total: int
    record: np.ndarray | None = field(default=None, compare=False, repr=False)
    limit: float | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, inside: np.ndarray) -> "Share":
        return cls(int(inside.sum()), inside.size, inside.astype(bool).ravel())

    def towards(self, limit: float) -> "Share":
        """With the share that it is known to have in the long run."""
        return replace(self, limit=float(limit))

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


class Running:
    """A number with a value after each sample. The first few may be nan, as an SD's first is."""

    def __init__(self, values: ArrayLike, decimals: int, unit: str = "") -> None:
        values = np.asarray(values, dtype=float)
        self.first = int(np.isfinite(values).argmax())
        if values.ndim != 1 or not np.isfinite(values[self.first :]).all():
            raise LessonError("A running number needs a value after each sample.")
        self.decimals, self.unit = max(decimals, 0), unit
        rounded = np.nan_to_num(values).round(decimals)
        self.units = (rounded * 10**self.decimals).round().astype(np.int64)  # of the last decimal

    @staticmethod
    def written(units: int, decimals: int, unit: str) -> str:
        return f"{units / 10**decimals:.{decimals}f}".replace("-", "−") + unit

    def __str__(self) -> str:
        return self.written(self.units[-1], self.decimals, self.unit)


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


def standard_normals(rng: "np.random.Generator", repeats: int, *shape: int) -> Array:
    """An array of them for each repeat, by Box and Muller's method, to seven figures.

    A processor takes many logarithms and sines at once, so this is twice as fast as numpy's own.
    """
    size = prod(shape)
    u, v = rng.random((repeats * ((size + 1) // 2), 2), np.float32).T
    radius, angle = np.sqrt(-2 * np.log(1 - u)), 2 * np.pi * v
    pairs = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1, dtype=float)
    return pairs.reshape(repeats, -1)[:, :size].reshape(repeats, *shape)


def _root(Sigma: Array) -> Array:
    values, vectors = np.linalg.eigh(Sigma)
    return vectors * np.sqrt(values.clip(0)) @ vectors.T


def normal_errors(n: int, Sigma: Array) -> Errors:
    """The model's own errors: independent normal rows with covariance Σ."""
    root = _root(Sigma)
    return lambda rng, repeats: standard_normals(rng, repeats, n + 1, len(root)) @ root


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

    # Least squares is linear and fits XB exactly, so only the errors U need fitting. Normal errors
    # are Z Σ^½, and it is quicker to multiply the sums of Z. The last axis counts the samples.
    draw = errors or (lambda rng, k: standard_normals(rng, k, n + 1, q))
    root, rng = np.eye(q) if errors else _root(Sigma), generator(seed)
    to_QtU, size = np.kron(Q.T, root), max(1, BATCH // ((n + 1) * q))
    B_hat, new, E = np.empty((p, q, repeats)), np.empty((q, repeats)), np.empty((q, q, repeats))
    for start in range(0, repeats, size):
        batch, drawn = slice(start, start + size), draw(rng, min(size, repeats - start))
        Z, ZtZ = drawn[:, :n], E[..., batch]
        QtU = (to_QtU @ Z.reshape(len(Z), -1).T).reshape(model.rank, q, -1)
        for i, j in combinations_with_replacement(range(q), 2):
            ZtZ[i, j] = ZtZ[j, i] = np.vecdot(Z[..., i], Z[..., j])
        E[..., batch] = root @ np.tensordot(root, ZtZ, 1) - np.einsum("kir,kjr->ijr", QtU, QtU)
        B_hat[..., batch] = model.coefficients[..., None] + np.tensordot(solver, QtU, 1)
        new[:, batch] = point.fitted[:, None] + root @ drawn[:, n].T
    E /= model.df or np.nan
    fitted = np.tensordot(np.asarray(x0, dtype=float).ravel(), B_hat, 1)
    B_hat = B_hat.transpose(2, 0, 1)
    return Repeats(point.fitted, fitted.T, new.T, E.T, point.h0, model.df, Sigma, B_hat)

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

# A function from a generator and a number of repeats to errors of shape (repeats, n + 1, q).
# The last row of each repeat is the new case's. The quotes avoid loading numpy.random early.
Errors = Callable[["np.random.Generator", int], Array]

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
        """Counts the true entries, and keeps their record."""
        return cls(int(inside.sum()), inside.size, inside.astype(bool).ravel())

    def towards(self, limit: float) -> "Share":
        """Returns the same count, with the share that it is known to approach in the long run."""
        return replace(self, limit=float(limit))

    @property
    def value(self) -> float:
        return self.hits / self.total

    @property
    def error(self) -> float:
        return float(np.sqrt(self.value * (1 - self.value) / self.total))

    def __str__(self) -> str:
        """Gives the count itself if the draws are too few or too alike for a standard error."""
        if self.total < 100 or self.hits in (0, self.total):
            return f"{self.hits:,} of {self.total:,}"
        decimals = max(1, -int(np.floor(np.log10(200 * self.error))))  # never "± 0.0%"
        return f"{self.value:.{decimals}%} ± {self.error:.{decimals}%}"


class Running:
    """A number with a value after each sample. The first few may be nan, as an SD's first is."""

    def __init__(self, values: ArrayLike, decimals: int, unit: str = "") -> None:
        values = np.asarray(values, dtype=float)
        self.first = int(np.isfinite(values).argmax())  # the index of the first value
        if values.ndim != 1 or not np.isfinite(values[self.first :]).all():
            raise LessonError("A running number needs a value after each sample.")
        self.decimals, self.unit = max(decimals, 0), unit
        rounded = np.nan_to_num(values).round(decimals)
        # Each value is kept as a whole number: with two decimals, 1.25 is 125 units.
        self.units = (rounded * 10**self.decimals).round().astype(np.int64)

    @staticmethod
    def written(units: int, decimals: int, unit: str) -> str:
        return f"{units / 10**decimals:.{decimals}f}".replace("-", "−") + unit

    def __str__(self) -> str:
        return self.written(self.units[-1], self.decimals, self.unit)


@dataclass(frozen=True, eq=False)
class Repeats:
    """The results of many refits. Every array but `truth` and `Sigma` has an entry per sample."""

    truth: Array  # x₀B
    fitted: Array  # x₀B̂
    new: Array  # a fresh case at x₀
    S: Array
    h0: float
    df: int
    Sigma: Array
    coefficients: Array  # each sample's B̂

    def at(self, x0: ArrayLike) -> Array:
        """Returns the same samples' fitted means at another x₀."""
        return np.atleast_1d(np.asarray(x0, dtype=float).squeeze()) @ self.coefficients

    def standardised(self, y: Array, multiplier: float, *, known: bool) -> Array:
        """Returns (y − fitted) C^(−½) for each sample, whose squared length is d².

        C is multiplier × Σ if Σ is `known`, and otherwise multiplier × the sample's own S.
        """
        noise = self.Sigma if known else self.S
        values, vectors = np.linalg.eigh(multiplier * noise)
        along_axes = np.einsum("...i,...ij->...j", y - self.fitted, vectors) / np.sqrt(values)
        return np.einsum("...j,...ij->...i", along_axes, vectors)

    def coverage(self, y: Array, multiplier: float, *, known: bool, level: float = 0.95) -> Share:
        """Counts how often the region with this multiplier covers y, such as `truth` or `new`."""
        df = None if known else self.df
        radius2 = quantiles.radius2(level, len(self.Sigma), df)
        distance2 = (self.standardised(y, multiplier, known=known) ** 2).sum(axis=1)
        return Share.of(distance2 <= radius2)


def generator(seed: int) -> "np.random.Generator":
    """Returns numpy's fastest generator. Drawing the errors is most of the cost of a refit."""
    return np.random.Generator(np.random.SFC64(seed))


def standard_normals(rng: "np.random.Generator", repeats: int, *shape: int) -> Array:
    """Returns an array of standard normals for each repeat, by Box and Muller's method.

    They are accurate to seven figures. A processor takes many logarithms and sines at once, so
    this is twice as fast as numpy's own method.
    """
    size = prod(shape)
    pairs_per_repeat = (size + 1) // 2
    u, v = rng.random((repeats * pairs_per_repeat, 2), np.float32).T
    radius = np.sqrt(-2 * np.log(1 - u))
    angle = 2 * np.pi * v
    pairs = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1, dtype=float)
    return pairs.reshape(repeats, -1)[:, :size].reshape(repeats, *shape)


def _root(Sigma: Array) -> Array:
    """Returns the symmetric square root of Σ, which exists even if Σ is singular."""
    values, vectors = np.linalg.eigh(Sigma)
    return vectors * np.sqrt(values.clip(0)) @ vectors.T


def normal_errors(n: int, Sigma: Array) -> Errors:
    """Returns the model's own errors: independent normal rows with covariance Σ."""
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
    n, p = X.shape
    q = B.shape[1]
    if len(B) != p:
        raise LessonError(f"B needs {p} rows, one per column of X, but has {len(B)}.")
    repeats = arrays.count("The number of repeats", repeats)
    model = fit(X, X @ B, Sigma=Sigma)
    point, Sigma = model.at(x0), model.noise.matrix

    # Least squares is linear and fits XB exactly, so only the errors U need fitting:
    #     B̂ = B + solver QᵀU        E = UᵀU − (QᵀU)ᵀ(QᵀU)
    Q = model.basis(X)
    solver = fit(X, Q, Sigma=np.eye(model.rank)).coefficients

    # The errors are U = Z root, where Z is drawn. It is quicker to multiply Z's sums by the root
    # than to multiply Z itself. The caller's own errors are used as they are.
    root = np.eye(q) if errors else _root(Sigma)
    Z_to_QtU = np.kron(Q.T, root)

    # In these arrays the last axis counts the samples.
    B_hat = np.empty((p, q, repeats))
    new = np.empty((q, repeats))
    E = np.empty((q, q, repeats))
    rng = generator(seed)
    batch_size = max(1, BATCH // ((n + 1) * q))
    for start in range(0, repeats, batch_size):
        size = min(batch_size, repeats - start)
        batch = slice(start, start + size)
        drawn = errors(rng, size) if errors else standard_normals(rng, size, n + 1, q)
        Z, z0 = drawn[:, :n], drawn[:, n]

        QtU = (Z_to_QtU @ Z.reshape(size, -1).T).reshape(model.rank, q, size)
        UtU = root @ np.tensordot(root, _cross_products(Z), 1)
        E[..., batch] = UtU - np.einsum("kir,kjr->ijr", QtU, QtU)
        B_hat[..., batch] = model.coefficients[..., None] + np.tensordot(solver, QtU, 1)
        new[:, batch] = point.fitted[:, None] + root @ z0.T

    S = E / model.df if model.df > 0 else np.full_like(E, np.nan)
    fitted = np.tensordot(np.asarray(x0, dtype=float).ravel(), B_hat, 1)
    return Repeats(
        truth=point.fitted,
        fitted=fitted.T,
        new=new.T,
        S=S.T,
        h0=point.h0,
        df=model.df,
        Sigma=Sigma,
        coefficients=B_hat.transpose(2, 0, 1),
    )


def _cross_products(Z: Array) -> Array:
    """Returns ZᵀZ for each sample. The samples are Z's first axis, and the result's last."""
    samples, _, q = Z.shape
    ZtZ = np.empty((q, q, samples))
    for i, j in combinations_with_replacement(range(q), 2):
        ZtZ[i, j] = ZtZ[j, i] = np.vecdot(Z[..., i], Z[..., j])
    return ZtZ

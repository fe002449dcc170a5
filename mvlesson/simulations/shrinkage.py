"""Ridge, lasso and elastic net for one outcome.

Z is the predictors, centred and divided by their standard deviations (divisor n). A fit minimises

    ‖y − a − Zg‖² / 2n  +  λ (α ‖g‖₁ + (1 − α) ‖g‖² / 2)

The intercept a is not penalised. α = 0 is ridge, and α = 1 is the lasso.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array, frozen

_MOST_SWEEPS = 20_000


@dataclass(frozen=True, eq=False)
class Path:
    """One row per penalty."""

    penalties: Array
    standardised: Array  # g
    coefficients: Array  # in the data's own units, the intercept first

    def predict(self, predictors: ArrayLike) -> Array:
        """A row per penalty, and a column per case."""
        return self.coefficients[:, :1] + self.coefficients[:, 1:] @ np.atleast_2d(predictors).T


def standardise(predictors: Array) -> tuple[Array, Array, Array]:
    """Z, with the means and standard deviations. A constant predictor becomes zeros."""
    centre, varies = predictors.mean(axis=0), np.ptp(predictors, axis=0) > 0
    scale = np.where(varies, predictors.std(axis=0), 1)
    return (predictors - centre) * varies / scale, centre, scale


def path(predictors: ArrayLike, y: ArrayLike, penalties: ArrayLike, alpha: float) -> Path:
    """The fit at every penalty. `predictors` has no column of ones."""
    table = arrays.table("The table of predictors", predictors)
    y = arrays.vector("y", y, len(table), "case")
    penalties = arrays.finite("The list of penalties", penalties).ravel()
    if (penalties < 0).any():
        raise LessonError("A penalty λ must be zero or more.")
    if not 0 <= alpha <= 1:
        raise LessonError(f"α must lie between 0 (ridge) and 1 (lasso), not {alpha}.")

    Z, centre, scale = standardise(table)
    R, r = Z.T @ Z / len(Z), Z.T @ (y - y.mean()) / len(Z)
    g, start = np.zeros((len(penalties), len(R))), np.zeros(len(R))
    for i in np.argsort(-penalties):  # each fit starts from its simpler neighbour
        ridged = R + penalties[i] * (1 - alpha) * np.eye(len(R))
        g[i] = start = _minimise(ridged, r, penalties[i] * alpha, start)
    slopes = g / scale
    coefficients = np.column_stack([y.mean() - slopes @ centre, slopes])
    return Path(frozen(penalties), frozen(g), frozen(coefficients))


def _minimise(R: Array, r: Array, l1: float, start: Array) -> Array:
    """The least of gᵀRg/2 − rᵀg + l1‖g‖₁.

    Coordinate descent finds the signs. Given those, one linear solve finishes the job exactly.
    """
    if l1 == 0:
        return np.linalg.lstsq(R, r)[0].astype(float)
    g = start.copy()
    for _ in range(_MOST_SWEEPS):
        for j in np.flatnonzero(np.diag(R)):
            pull = r[j] - R[j] @ g + R[j, j] * g[j]
            g[j] = np.sign(pull) * max(abs(pull) - l1, 0) / R[j, j]
        on, solved = g != 0, np.zeros(len(g))
        solved[on] = np.linalg.lstsq(R[on][:, on], r[on] - l1 * np.sign(g[on]))[0]
        for candidate in (solved, g):
            slope = r - R @ candidate
            gap = np.where(candidate != 0, abs(slope - l1 * np.sign(candidate)), abs(slope) - l1)
            if gap.max() <= 1e-11 * abs(r).max():
                return candidate + 0.0
    raise LessonError("The fit did not settle. Use a larger penalty, or an α below 1.")

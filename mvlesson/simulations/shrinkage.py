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
    """The fits at several penalties. Each array has one row per penalty."""

    penalties: Array
    standardised: Array  # g
    coefficients: Array  # in the data's own units, the intercept first

    def predict(self, predictors: ArrayLike) -> Array:
        """Returns the predictions, with a row per penalty and a column per case."""
        intercepts, slopes = self.coefficients[:, :1], self.coefficients[:, 1:]
        return intercepts + slopes @ np.atleast_2d(predictors).T


def standardise(predictors: Array) -> tuple[Array, Array, Array]:
    """Returns Z, the means and the standard deviations. A constant predictor becomes zeros."""
    centre = predictors.mean(axis=0)
    varies = np.ptp(predictors, axis=0) > 0
    scale = np.where(varies, predictors.std(axis=0), 1)
    Z = np.where(varies, (predictors - centre) / scale, 0)
    return Z, centre, scale


def path(predictors: ArrayLike, y: ArrayLike, penalties: ArrayLike, alpha: float) -> Path:
    """Returns the fit at every penalty. `predictors` has no column of ones."""
    table = arrays.table("The table of predictors", predictors)
    y = arrays.vector("y", y, len(table), "case")
    penalties = arrays.finite("The list of penalties", penalties).ravel()
    if (penalties < 0).any():
        raise LessonError("A penalty λ must be zero or more.")
    if not 0 <= alpha <= 1:
        raise LessonError(f"α must lie between 0 (ridge) and 1 (lasso), not {alpha}.")

    Z, centre, scale = standardise(table)
    n, k = Z.shape
    R = Z.T @ Z / n
    r = Z.T @ (y - y.mean()) / n
    g = np.zeros((len(penalties), k))
    start = np.zeros(k)
    # The largest penalty is fitted first. Each later fit starts from the one before it.
    for i in np.argsort(-penalties):
        ridged = R + penalties[i] * (1 - alpha) * np.eye(k)
        g[i] = _minimise(ridged, r, penalties[i] * alpha, start)
        start = g[i]
    slopes = g / scale
    coefficients = np.column_stack([y.mean() - slopes @ centre, slopes])
    return Path(frozen(penalties), frozen(g), frozen(coefficients))


def _minimise(R: Array, r: Array, l1: float, start: Array) -> Array:
    """Returns the g that minimises gᵀRg/2 − rᵀg + l1‖g‖₁.

    Coordinate descent finds the signs. Given those, one linear solve finishes the job exactly.
    """
    if l1 == 0:
        return np.linalg.lstsq(R, r)[0].astype(float)
    g = start.copy()
    for _ in range(_MOST_SWEEPS):
        for j in np.flatnonzero(np.diag(R)):
            # With the others fixed, the best g[j] is this, moved towards zero by l1, over R[j, j].
            pull = r[j] - R[j] @ g + R[j, j] * g[j]
            g[j] = np.sign(pull) * max(abs(pull) - l1, 0) / R[j, j]
        active = g != 0
        solved = np.zeros(len(g))
        right_side = r[active] - l1 * np.sign(g[active])
        solved[active] = np.linalg.lstsq(R[np.ix_(active, active)], right_side)[0]
        for candidate in (solved, g):
            if _is_minimum(candidate, R, r, l1):
                return candidate + 0.0  # adding 0 turns −0 into 0
    raise LessonError("The fit did not settle. Use a larger penalty, or an α below 1.")


def _is_minimum(g: Array, R: Array, r: Array, l1: float) -> bool:
    """At the minimum, r − Rg is l1 × sign(gⱼ) where gⱼ ≠ 0, and within ± l1 where gⱼ = 0."""
    slope = r - R @ g
    gap = np.where(g != 0, abs(slope - l1 * np.sign(g)), abs(slope) - l1)
    return bool(gap.max() <= 1e-11 * abs(r).max())

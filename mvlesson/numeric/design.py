"""The factorised design: h₀ and estimability, from triangular solves and no inverse.

scipy is imported only when something is fitted, because marking uses this package's quantiles
where there is no scipy.
"""

from dataclasses import dataclass

import numpy as np

from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

# A column is redundant when the others give it to this share of its length: about what
# survives a trip through a spreadsheet.
REDUNDANT = 1e-12


@dataclass(frozen=True, eq=False)
class Factorisation:
    """X, recoded as (X − X[:, constant] × shift) / scale, equals QR with its columns in `order`.

    Recoding changes no prediction, and keeps years or timestamps from swamping the digits.
    """

    constant: int
    shift: Array
    scale: Array
    order: np.ndarray
    R: Array  # rank by p

    @property
    def rank(self) -> int:
        return len(self.R)

    def solve(self, right: Array, trans: str = "N") -> Array:
        """R⁻¹ times `right`, or with `trans="T"` R⁻ᵀ times it, for the columns that are kept."""
        from scipy.linalg import solve_triangular

        return solve_triangular(self.R[:, : self.rank], right, trans=trans)

    def coordinates(self, rows: Array) -> Array:
        """For each row x₀, the row w with wR = x₀, so that h₀ = wwᵀ and the fit is wQᵀY."""
        recoded = ((rows - rows[:, [self.constant]] * self.shift) / self.scale)[:, self.order]
        redundant = self.R[:, self.rank :]
        w = self.solve(recoded[:, : self.rank].T, trans="T").T
        gap = abs(recoded[:, self.rank :] - w @ redundant)
        slack = 1e-9 * np.linalg.norm(redundant, axis=0) + 10 * REDUNDANT
        if (gap > np.linalg.norm(w, axis=1, keepdims=True) * slack).any():
            raise LessonError(
                "The mean at this x₀ is not estimable. In the data some columns of X are exact "
                "combinations of the others, and this x₀ breaks that relation, so equally good "
                "fits disagree about it. Choose an x₀ that keeps the relation, or drop a "
                "redundant column."
            )
        return w


def factorise(X: Array, Y: Array, weights: Array | None) -> tuple[Factorisation, Array, Array]:
    """The design; QᵀY, whose rows past the rank hold the residuals; and Y's shift."""
    from scipy.linalg import qr

    n, p = X.shape
    both = np.empty((n, p + Y.shape[1]), order="F")
    both[:, :p], both[:, p:] = X, Y

    constants = [j for j in range(p) if both[0, j] != 0 and (both[:, j] == both[0, j]).all()]
    constant = constants[0] if constants else 0
    shift = np.zeros(both.shape[1])
    if constants:
        centre = np.average(both, axis=0, weights=weights)
        centre[constant] = 0
        shift = centre / both[0, constant]
        both -= centre
    if weights is not None:
        both *= np.sqrt(weights)[:, None]

    # One pass over the n rows leaves a small triangle with the same cross-products.
    triangle = qr(both, mode="raw", overwrite_a=True, check_finite=False)[1]
    # Each column's length before the shift, since that is what its rounding errors follow.
    scale = np.hypot.reduce(triangle[:, :p] + triangle[:, [constant]] * shift[:p], axis=0)
    scale = np.where(scale != 0, abs(scale), 1)
    Q, R, order = qr(triangle[:, :p] / scale, pivoting=True)
    rank = int((abs(np.diag(R)) > REDUNDANT).sum())
    if rank == 0:
        raise LessonError("X is all zeros, so there is nothing to fit.")
    return (
        Factorisation(constant, shift[:p], scale, order, R[:rank]),
        Q.T @ triangle[:, p:],
        shift[p:],
    )

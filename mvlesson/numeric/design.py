"""The QR factorisation of the design X, which gives h₀ without inverting XᵀX.

scipy is imported only when something is fitted, so the package also loads where there is no scipy.
"""

from dataclasses import dataclass

import numpy as np

from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

# A column is redundant if the others reproduce it to within this share of its length.
# Numbers that have been saved by a spreadsheet are about this accurate.
REDUNDANT = 1e-12


@dataclass(frozen=True, eq=False)
class Factorisation:
    """The QR factorisation of X, after its columns are centred, scaled and put in `order`.

    The recoded design is (X − X[:, constant] × shift) / scale. Recoding changes no prediction. It
    stops a column of large and similar values, such as years, from losing digits.
    """

    constant: int  # the intercept's column; with no intercept it is 0, and `shift` is all zeros
    shift: Array
    scale: Array
    order: np.ndarray
    R: Array  # rank by p

    @property
    def rank(self) -> int:
        return len(self.R)

    def solve(self, right: Array, trans: str = "N") -> Array:
        """Returns R⁻¹ times `right`, or R⁻ᵀ times it with `trans="T"`.

        Only the first `rank` columns of R are used, because the others are redundant.
        """
        from scipy.linalg import solve_triangular

        return solve_triangular(self.R[:, : self.rank], right, trans=trans)

    def coordinates(self, rows: Array) -> Array:
        """Returns, for each row x₀, the row w with wR = x₀. Then h₀ = wwᵀ, and x₀B̂ = wQᵀY."""
        centred = rows - rows[:, [self.constant]] * self.shift
        recoded = (centred / self.scale)[:, self.order]
        w = self.solve(recoded[:, : self.rank].T, trans="T").T

        # x₀ is estimable only if wR = x₀ in the redundant columns too, up to rounding error.
        redundant = self.R[:, self.rank :]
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
    """Returns the factorisation of X, then QᵀY, and then the shift that centred Y.

    The first `rank` rows of QᵀY give the fit. The cross-products of its other rows are E.
    """
    from scipy.linalg import qr

    n, p = X.shape
    both = np.empty((n, p + Y.shape[1]), order="F")
    both[:, :p], both[:, p:] = X, Y

    constants = [j for j in range(p) if both[0, j] != 0 and (both[:, j] == both[0, j]).all()]
    constant, shift = 0, np.zeros(both.shape[1])
    if constants:  # centring leaves the model unchanged only if it has an intercept
        constant = constants[0]
        centre = np.average(both, axis=0, weights=weights)
        centre[constant] = 0
        shift = centre / both[0, constant]
        both -= centre
    if weights is not None:
        both *= np.sqrt(weights)[:, None]

    # One pass over the n rows leaves a small triangle with the same cross-products.
    triangle = qr(both, mode="raw", overwrite_a=True, check_finite=False)[1]
    # A column's rounding errors are in proportion to its length before it was centred.
    uncentred = triangle[:, :p] + triangle[:, [constant]] * shift[:p]
    scale = np.hypot.reduce(uncentred, axis=0)
    scale = np.where(scale != 0, abs(scale), 1)
    Q, R, order = qr(triangle[:, :p] / scale, pivoting=True)
    rank = int((abs(np.diag(R)) > REDUNDANT).sum())
    if rank == 0:
        raise LessonError("X is all zeros, so there is nothing to fit.")
    design = Factorisation(constant, shift[:p], scale, order, R[:rank])
    return design, Q.T @ triangle[:, p:], shift[p:]

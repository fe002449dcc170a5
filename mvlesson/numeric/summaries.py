"""A fit that is known only by its summaries."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.targets import Noise, Point


@dataclass(frozen=True, eq=False)
class Summaries:
    XtX_inv: Array
    noise: Noise

    def at(self, x0: ArrayLike, fitted: ArrayLike = 0) -> Point:
        """Returns the fit at one row x₀. With no fitted mean given, it is centred on zero."""
        row = arrays.vector("x₀", x0, len(self.XtX_inv), "column of X")
        q = len(self.noise.matrix)
        centre = frozen(np.zeros(q) + np.asarray(fitted, dtype=float).ravel())
        return Point(centre, float(row @ self.XtX_inv @ row), self.noise)


def from_summaries(XtX_inv: ArrayLike, S: ArrayLike, df: int) -> Summaries:
    noise = Noise(arrays.covariance("S", S), arrays.count("The degrees of freedom, n − p,", df))
    return Summaries(arrays.covariance("(XᵀX)⁻¹", XtX_inv), noise)

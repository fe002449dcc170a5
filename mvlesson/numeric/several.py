"""Several cases at once: intervals that cover together, and combinations of the cases.

A family is one outcome's intervals at all the cases. With several outcomes, each has its own.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common.quantiles import bonferroni, scheffe
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.targets import Point, Target

P = TypeVar("P", bound=Point)


class Combination(NamedTuple):
    """c times the cases' means, and c times new cases. H₀ is X₀(XᵀX)⁻¹X₀ᵀ."""

    mean: Target  # cH₀cᵀ Σ
    new: Target  # (ccᵀ + cH₀cᵀ) Σ


@dataclass(frozen=True, eq=False)
class Cases(Generic[P]):
    """The fit at the g rows of X₀. A family of intervals is g by q by [low, high]."""

    points: tuple[P, ...]
    basis: Array = field(repr=False)  # X₀ where the design is orthonormal: g by rank

    @property
    def H0(self) -> Array:
        """X₀(XᵀX)⁻¹X₀ᵀ. Fitted means i and j have covariance H₀[i, j] Σ."""
        return frozen(self.basis @ self.basis.T)

    def working_hotelling(self, level: float = 0.95) -> Array:
        """From the band that covers the mean at every x₀, these or any others."""
        W = scheffe(level, self.basis.shape[1], self._df)
        return _family((point.mean for point in self.points), W)

    def bonferroni_mean(self, level: float = 0.95) -> Array:
        """All g means are covered with at least the level."""
        t = bonferroni(level, len(self.points), self._df)
        return _family((point.mean for point in self.points), t)

    def bonferroni_prediction(self, level: float = 0.95) -> Array:
        """All g new cases are covered with at least the level."""
        t = bonferroni(level, len(self.points), self._df)
        return _family((point.new for point in self.points), t)

    def scheffe_prediction(self, level: float = 0.95) -> Array:
        """The same, by a multiplier that also covers every combination of the new cases."""
        multiplier = scheffe(level, len(self.points), self._df)
        return _family((point.new for point in self.points), multiplier)

    def combination(self, c: ArrayLike) -> Combination:
        """A total has c = (1, …, 1), and a difference (1, −1). New cases are independent."""
        c = arrays.vector("c", c, len(self.points), "case")
        centre = frozen(c @ [point.fitted for point in self.points])
        shared = float(np.sum((c @ self.basis) ** 2))
        own = float(c**2 @ [point.own_noise for point in self.points])
        noise = self.points[0].noise
        return Combination(Target(centre, shared, noise), Target(centre, own + shared, noise))

    @property
    def total(self) -> Combination:
        return self.combination(np.ones(len(self.points)))

    @property
    def _df(self) -> int | None:
        return self.points[0].noise.df


def _family(targets: Iterable[Target], multiplier: float) -> Array:
    return np.array([target.within(multiplier) for target in targets])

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
    """The targets for a combination c of the cases' means, and of new cases. H₀ is X₀(XᵀX)⁻¹X₀ᵀ."""

    mean: Target  # cH₀cᵀ Σ
    new: Target  # (ccᵀ + cH₀cᵀ) Σ


@dataclass(frozen=True, eq=False)
class Cases(Generic[P]):
    """The fit at the g rows of X₀.

    A family of intervals is an array with a [low, high] pair for each case and each outcome.
    """

    points: tuple[P, ...]
    basis: Array = field(repr=False)  # `Fit.basis` of X₀, which is g by rank

    @property
    def H0(self) -> Array:
        """X₀(XᵀX)⁻¹X₀ᵀ. Fitted means i and j have covariance H₀[i, j] Σ."""
        return frozen(self.basis @ self.basis.T)

    def working_hotelling(self, level: float = 0.95) -> Array:
        """Returns intervals for the means, from the band that covers every x₀ at once."""
        W = scheffe(level, self.basis.shape[1], self._df)
        return _family((point.mean for point in self.points), W)

    def bonferroni_mean(self, level: float = 0.95) -> Array:
        """Returns intervals that cover all g means together, with at least this level."""
        t = bonferroni(level, len(self.points), self._df)
        return _family((point.mean for point in self.points), t)

    def bonferroni_prediction(self, level: float = 0.95) -> Array:
        """Returns intervals that cover all g new cases together, with at least this level."""
        t = bonferroni(level, len(self.points), self._df)
        return _family((point.new for point in self.points), t)

    def scheffe_prediction(self, level: float = 0.95) -> Array:
        """Returns intervals for all g new cases together, with the multiplier √(gF)."""
        multiplier = scheffe(level, len(self.points), self._df)
        return _family((point.new for point in self.points), multiplier)

    def combination(self, c: ArrayLike) -> Combination:
        """A total has c = (1, …, 1), and a difference (1, −1). New cases are independent."""
        c = arrays.vector("c", c, len(self.points), "case")
        centre = frozen(c @ [point.fitted for point in self.points])
        h_c = float(np.sum((c @ self.basis) ** 2))
        own_noise = float(c**2 @ [point.own_noise for point in self.points])
        noise = self.points[0].noise
        return Combination(Target(centre, h_c, noise), Target(centre, own_noise + h_c, noise))

    @property
    def total(self) -> Combination:
        return self.combination(np.ones(len(self.points)))

    @property
    def _df(self) -> int | None:
        return self.points[0].noise.df


def _family(targets: Iterable[Target], multiplier: float) -> Array:
    return np.array([target.within(multiplier) for target in targets])

"""What can be asked at one x₀: the mean, a new case, or the average of m new cases."""

from dataclasses import dataclass, replace

import numpy as np

from mvlesson.common import quantiles
from mvlesson.errors import LessonError
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.regions import Region, box
from mvlesson.numeric.typeset import equations


@dataclass(frozen=True, eq=False)
class Noise:
    """The error covariance with its degrees of freedom, so that the quantiles always match it."""

    matrix: Array
    df: int | None  # None if the matrix is the known Σ

    @property
    def symbol(self) -> str:
        return r"\Sigma" if self.df is None else "S"


@dataclass(frozen=True, eq=False)
class Target:
    """A quantity estimated by `centre`, with error covariance multiplier × noise."""

    centre: Array
    multiplier: float
    noise: Noise

    @property
    def covariance(self) -> Array:
        return frozen(self.multiplier * self.noise.matrix)

    def interval(self, level: float = 0.95) -> Array:
        """Returns a [low, high] row per outcome. The level is for each alone, not all together."""
        return self.within(quantiles.two_sided_t(level, self.noise.df))

    def within(self, standard_errors: float) -> Array:
        """Returns a [low, high] row per outcome: the centre ± this many standard errors."""
        return box(self.centre, self.covariance, standard_errors)

    def bonferroni(self, level: float = 0.95) -> Array:
        """Returns intervals that cover all the outcomes together, with at least this level."""
        return self.within(quantiles.bonferroni(level, len(self.centre), self.noise.df))

    def region(self, level: float = 0.95) -> Region:
        """Returns the ellipsoid that covers all the outcomes together, with exactly this level."""
        radius2 = quantiles.radius2(level, len(self.centre), self.noise.df)
        if arrays.least_eigenvalue(self.noise.matrix) < 1e-12:
            raise LessonError(
                "The error covariance is singular: an outcome has no noise, or is a combination "
                "of the others, so the region is flat. Leave that outcome out."
            )
        return Region(self.centre, self.covariance, radius2)

    def _repr_markdown_(self) -> str:
        return equations((r"\text{centre}", self.centre), (r"\text{covariance}", self.covariance))


@dataclass(frozen=True, eq=False)
class Point:
    """The fit at one x₀. `weight` is the new case's; a weighted fit has no default for it."""

    fitted: Array
    h0: float
    noise: Noise
    weight: float | None = 1.0

    @property
    def mean(self) -> Target:
        """The mean response: h₀Σ."""
        return Target(self.fitted, self.h0, self.noise)

    @property
    def new(self) -> Target:
        """One new case: (1 + h₀)Σ."""
        return self.average_of(1)

    def average_of(self, m: int) -> Target:
        """Returns the average of m new cases: (1/m + h₀)Σ."""
        return Target(self.fitted, self.own_noise / arrays.count("m", m) + self.h0, self.noise)

    @property
    def own_noise(self) -> float:
        """The multiple of Σ that is a new case's own: 1, or 1/weight."""
        if self.weight is None:
            raise LessonError(
                "This fit is weighted, so a new case's noise depends on its own weight. "
                "Give it, as in at(x0, weight=1)."
            )
        return 1 / self.weight

    def centred(self) -> "Point":
        """Returns the same point with a fitted mean of zero, for pictures of errors."""
        return replace(self, fitted=frozen(0 * self.fitted))

    def outcomes(self, *columns: int) -> "Point":
        """Returns the same point for some of the outcomes only, such as a pair to draw."""
        chosen = list(columns)
        noise = Noise(frozen(self.noise.matrix[np.ix_(chosen, chosen)]), self.noise.df)
        return Point(frozen(self.fitted[chosen]), self.h0, noise, self.weight)

    def _repr_markdown_(self) -> str:
        rows = [
            (r"x_0\hat B", self.fitted),
            ("h_0", np.array(self.h0)),
            (rf"h_0{self.noise.symbol}", self.mean.covariance),
        ]
        if self.weight is not None:
            own = "1" if self.weight == 1 else "1/w_0"
            rows.append((rf"({own}+h_0){self.noise.symbol}", self.new.covariance))
        return equations(*rows)

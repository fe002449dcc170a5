"""An ellipsoid of outcomes: all y with (y − centre) covariance⁻¹ (y − centre)ᵀ ≤ radius2."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array, finite
from mvlesson.numeric.typeset import equations


def box(centre: Array, covariance: Array, multiplier: float) -> Array:
    """Returns one [low, high] row per outcome: the centre ± multiplier standard deviations."""
    half = multiplier * np.sqrt(np.diag(covariance))
    return np.column_stack([centre - half, centre + half])


@dataclass(frozen=True, eq=False)
class Region:
    centre: Array
    covariance: Array
    radius2: float

    @property
    def shadows(self) -> Array:
        """The region's extent along each outcome, one [low, high] row each."""
        return box(self.centre, self.covariance, np.sqrt(self.radius2))

    @property
    def semi_axes(self) -> Array:
        """Half-lengths, longest first: the roots of the eigenvalues, times the radius."""
        eigenvalues = np.linalg.eigvalsh(self.covariance)[::-1]
        return np.sqrt(self.radius2 * eigenvalues.clip(0))

    @property
    def angle(self) -> float:
        """Degrees from the first outcome's axis to the long axis, from 0 up to 180."""
        (a, b), (_, d) = self._plane()
        return float(np.degrees(np.arctan2(2 * b, a - d) / 2) % 180)

    def outline(self, points: int = 73) -> Array:
        """Returns points round the edge of a two-outcome region, the last equal to the first."""
        (a, b), (_, d) = self._plane()
        # The point (cos θ, cos(θ − phase)) goes round an ellipse with correlation cos(phase).
        phase = 0.0
        if a * d != 0:
            phase = np.arccos(np.clip(b / np.sqrt(a * d), -1, 1))
        turn = np.linspace(0, 2 * np.pi, points)
        circuit = np.column_stack([np.cos(turn), np.cos(turn - phase)])
        return self.centre + circuit * np.sqrt(self.radius2 * np.array([a, d]))

    def distance2(self, y: ArrayLike) -> Array:
        """Returns d² = (y − centre) covariance⁻¹ (y − centre)ᵀ for each row of y."""
        y = np.atleast_1d(finite("The point", y))
        if y.shape[-1] != len(self.centre):
            raise LessonError(f"The point needs {len(self.centre)} entries, one per outcome.")
        gap = y - self.centre
        if not self.covariance.any():  # h₀ = 0: the region is its centre
            return np.where(gap.any(axis=-1), np.inf, 0.0)
        return (gap * np.linalg.solve(self.covariance, gap.T).T).sum(axis=-1)

    def contains(self, y: ArrayLike) -> np.ndarray:
        return self.distance2(y) <= self.radius2

    def _plane(self) -> Array:
        """Returns the covariance, after checking that it is for two outcomes."""
        if len(self.centre) != 2:
            raise LessonError("An ellipse needs exactly two outcomes. Choose a pair.")
        return self.covariance

    def _repr_markdown_(self) -> str:
        return equations(
            (r"\text{centre}", self.centre),
            (r"\text{covariance}", self.covariance),
            (r"\text{radius}^2", self.radius2),
        )

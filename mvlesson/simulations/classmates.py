"""The class as the sample: each student draws their own sample from one truth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common.quantiles import level_of, radius2
from mvlesson.errors import LessonError
from mvlesson.numeric import Point, arrays, fit
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import normal_errors

LEVEL = 0.95
MOST_CASES = 500  # in a sample that a phone shows


@dataclass(frozen=True, eq=False)
class Sample:
    Y: Array
    B_hat: Array
    point: Point  # the fit at x₀
    new: Array  # one new case there
    covers: bool  # the mean's region holds the true mean
    mean_catches: bool  # the mean's region holds the new case
    prediction_catches: bool  # the prediction region holds the new case


class Truth:
    """The true straight lines. With one outcome each sample estimates σ²; with two, Σ is known."""

    def __init__(
        self, X: ArrayLike, B: ArrayLike, Sigma: ArrayLike, x0: ArrayLike, labels: Sequence[str]
    ) -> None:
        self.X, self.B = arrays.table("X", X), arrays.table("B", B)
        n, p = self.X.shape
        self.q = self.B.shape[1]
        self.x0 = arrays.vector("x₀", x0, 2, "column of X")
        if p != 2 or (self.X[:, 0] != 1).any() or self.x0[0] != 1:
            raise LessonError("For the class's samples, each row of X, and x₀, is (1, x).")
        if len(self.B) != 2 or self.q > 2:
            raise LessonError("For the class's samples, B has two rows, and one column or two.")
        if n > MOST_CASES:
            raise LessonError(f"A phone's sample has at most {MOST_CASES} cases, not {n}.")
        if len(labels) != 1 + self.q:
            raise LessonError("Give one label for x, and one for each outcome.")
        self.labels = list(labels)
        self.Sigma = arrays.covariance("Σ", Sigma, self.q)
        self.point = fit(self.X, self.X @ self.B, Sigma=self.Sigma).at(self.x0)
        self.mean = self.x0 @ self.B
        self._errors = normal_errors(n, self.Sigma)
        # A trial draw raises any error now, before a student's phone asks for a sample.
        self.draw(np.random.default_rng(0))

    def draw(self, rng: np.random.Generator) -> Sample:
        U = self._errors(rng, 1)[0]
        Y = self.X @ self.B + U[:-1]
        new = self.mean + U[-1]
        model = fit(self.X, Y, Sigma=self.Sigma if self.q == 2 else None)
        point = model.at(self.x0)
        covers, catches = point.mean.region(LEVEL).contains([self.mean, new]).tolist()
        predicted = bool(point.new.region(LEVEL).contains(new))
        return Sample(Y, model.coefficients, point, new, covers, catches, predicted)

    def mean_catches(self, sample: Sample) -> float:
        """Returns the chance that the mean's region holds a new case, for samples like this one."""
        h0, df = self.point.h0, sample.point.noise.df
        return level_of(radius2(LEVEL, self.q, df) * h0 / (1 + h0), self.q, df)

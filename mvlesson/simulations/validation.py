"""How well a fit predicts new cases: by holding cases out, and exactly when the truth is known."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.groups import fit_groups
from mvlesson.numeric.least_squares import fit
from mvlesson.numeric.sampling import Running
from mvlesson.simulations.shrinkage import path, standardise


@dataclass(frozen=True, eq=False)
class Average:
    """Averages, one per slider position, with their standard errors."""

    value: Array
    error: Array
    draws: Array  # a row per position, and a column per draw

    @classmethod
    def of(cls, draws: Array) -> "Average":
        standard_errors = draws.std(axis=1, ddof=1) / np.sqrt(draws.shape[1])
        return cls(draws.mean(axis=1), standard_errors, draws)

    def running(self, decimals: int) -> list[Running]:
        """Returns, at each position, the average of the first 1, 2, 3, … draws."""
        averages = self.draws.cumsum(axis=1) / np.arange(1, self.draws.shape[1] + 1)
        return [Running(row, decimals) for row in averages]

    def texts(self, decimals: int) -> list[str]:
        pairs = zip(self.value, self.error, strict=True)
        return [f"{value:.{decimals}f} ± {error:.{decimals}f}" for value, error in pairs]


@dataclass(frozen=True, eq=False)
class Scores:
    """Mean squared errors, and one set of predictions to draw, at each slider position."""

    training: Average
    held_out: Average
    predictions: Array
    is_held_out: np.ndarray  # for each case in those predictions


def hold_out(predictors: Array, y: Array, held: int, splits: int, *, seed: int) -> Scores:
    """Scores least squares on the first 0, 1, 2, … predictors, with `held` cases held out."""
    X = np.column_stack([np.ones(len(y)), standardise(predictors)[0]])
    if not 0 < held < len(y) - X.shape[1]:
        raise LessonError("Keep back at least one case, and leave more cases than coefficients.")
    # Each row is the cases in a random order, and the first few are held out.
    order = np.random.default_rng(seed).random((splits, len(y))).argsort(axis=1)
    out, kept = order[:, :held], order[:, held:]
    training, held_out, predictions = [], [], []
    for p in range(1, X.shape[1] + 1):
        # Both of these have a row for each split.
        coefficients = (np.linalg.pinv(X[kept, :p]) @ y[kept, None])[..., 0]
        fitted = coefficients @ X[:, :p].T
        squares = (y - fitted) ** 2
        training.append(np.take_along_axis(squares, kept, axis=1).mean(axis=1))
        held_out.append(np.take_along_axis(squares, out, axis=1).mean(axis=1))
        predictions.append(fitted[0])
    return Scores(
        Average.of(np.array(training)),
        Average.of(np.array(held_out)),
        np.array(predictions),
        np.isin(np.arange(len(y)), out[0]),
    )


def deal(n: int, folds: int, *, seed: int) -> np.ndarray:
    """Returns each case's fold, at random."""
    return np.random.default_rng(seed).permutation(n) % folds


def cross_validate(
    predictors: Array, y: Array, penalties: ArrayLike, alpha: float, fold: np.ndarray
) -> Scores:
    """Predict each fold from a path that never saw it, even to standardise the predictors."""
    if len(np.unique(fold)) < 2:
        raise LessonError("Cross-validation needs at least two folds.")
    fitted = path(predictors, y, penalties, alpha).predict(predictors)
    predictions = np.empty_like(fitted)
    for k in np.unique(fold):
        out = fold == k
        others = path(predictors[~out], y[~out], penalties, alpha)
        predictions[:, out] = others.predict(predictors[out])
    training = Average.of((y - fitted) ** 2)
    held_out = Average.of((y - predictions) ** 2)
    return Scores(training, held_out, predictions, np.ones(len(y), dtype=bool))


@dataclass(frozen=True, eq=False)
class Risk:
    """Ridge's mean squared error for new cases at the sample's own rows, in units of σ²."""

    penalties: Array
    variance: Array
    bias2: Array
    least_squares: float  # the total with no penalty: 1 + p/n

    @property
    def total(self) -> Array:
        return 1 + self.variance + self.bias2

    @property
    def saving(self) -> Array:
        """The share of least squares' error that each penalty removes."""
        return 1 - self.total / self.least_squares


@dataclass(frozen=True, eq=False)
class TrueModel:
    """A known truth to test ridge on: y = a + Zg + normal noise of variance σ²."""

    Z: Array
    g: Array
    sigma2: float

    @classmethod
    def like(cls, predictors: Array, y: Array) -> "TrueModel":
        """Takes the data's least-squares fit for the truth."""
        Z = standardise(predictors)[0]
        model = fit(np.column_stack([np.ones(len(Z)), Z]), y)
        return cls(Z, model.coefficients[1:, 0], model.S.item())

    @classmethod
    def like_groups(
        cls, predictors: Array, counts: np.ndarray, means: Array, sds: Array
    ) -> "TrueModel":
        """Takes the fit for the truth, from groups of cases that share their predictors."""
        Z = standardise(np.repeat(predictors, counts, axis=0))[0]
        last_of_each_group = np.cumsum(counts) - 1
        X = np.column_stack([np.ones(len(counts)), Z[last_of_each_group]])
        model = fit_groups(X, counts, means, sds)
        return cls(Z, model.coefficients[1:, 0], model.S.item())

    def risk(self, penalties: Array) -> Risk:
        """Returns ridge's exact variance and squared bias at each penalty.

        Along an eigenvector of ZᵀZ/n with eigenvalue d, ridge keeps d/(d + λ) of the least-squares
        fit.
        """
        n, k = self.Z.shape
        d, directions = np.linalg.eigh(self.Z.T @ self.Z / n)
        kept = d / (d + penalties[:, None])
        variance = (1 + (kept**2).sum(axis=1)) / n  # the 1 is the intercept's
        signal = d * (self.g @ directions) ** 2  # the true mean's variance along each direction
        bias2 = (1 - kept) ** 2 @ signal / self.sigma2
        return Risk(penalties, variance, bias2, 1 + (k + 1) / n)

    def simulate(
        self, penalties: Array, case: int, repeats: int, *, seed: int
    ) -> tuple[Average, Array]:
        """Refit on fresh samples, and score on fresh cases, in units of σ².

        Also returns fitted minus true mean for one case: a row per penalty, a column per sample.
        """
        Z = self.Z
        n, k = Z.shape
        truth = Z @ self.g
        noise = np.random.default_rng(seed).standard_normal((2, repeats, n))
        y, new = truth + np.sqrt(self.sigma2) * noise
        scores, misses = [], []
        for penalty in penalties:
            g = y @ np.linalg.solve(Z.T @ Z + n * penalty * np.eye(k), Z.T).T
            fitted = y.mean(axis=1, keepdims=True) + g @ Z.T
            scores.append(((new - fitted) ** 2).mean(axis=1) / self.sigma2)
            misses.append(fitted[:, case] - truth[case])
        return Average.of(np.array(scores)), np.array(misses)

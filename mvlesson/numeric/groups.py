"""A regression from its groups' statistics alone, and the table that a program would print."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from mvlesson.common.quantiles import two_sided_t
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.least_squares import Fit, fit


def fit_groups(X: ArrayLike, counts: Array, means: Array, sds: Array) -> Fit:
    """The fit to every case, where the cases of a group share one row of X.

    Weighting each mean by its count gives the same XᵀX and XᵀY. The scatter within the groups,
    from standard deviations with divisor count − 1, completes the residual sum of squares.
    """
    between = fit(X, means, weights=counts, Sigma=1)
    E = frozen(between.E + (counts - 1) @ sds**2)
    return replace(between, n=int(counts.sum()), E=E, Sigma=None, weighted=False)


@dataclass(frozen=True, eq=False)
class Summary:
    """The numbers that a program prints for one outcome, in a model with an intercept."""

    model: Fit
    total: float  # the total sum of squares, Σ(y − ȳ)²

    @property
    def columns(self) -> Array:
        """A row per coefficient: its estimate, standard error, t, P, and 95% interval's ends."""
        model = self.model
        b = model.coefficients[:, 0]
        se = np.sqrt(model.S.item() * model.h0(np.eye(model.p)))
        t = b / se
        P = 2 * special.stdtr(model.df, -abs(t))
        margin = two_sided_t(0.95, model.df) * se
        return np.column_stack([b, se, t, P, b - margin, b + margin])

    @property
    def residual(self) -> float:
        return self.model.E.item()

    @property
    def explained(self) -> float:
        return self.total - self.residual

    @property
    def root_mse(self) -> float:
        return float(np.sqrt(self.model.S.item()))

    @property
    def R2(self) -> float:
        return self.explained / self.total

    @property
    def adjusted_R2(self) -> float:
        return 1 - self.model.S.item() / (self.total / (self.model.n - 1))

    @property
    def F(self) -> float:
        return self.explained / (self.model.p - 1) / self.model.S.item()

    @property
    def AIC(self) -> float:
        return self._penalised(2)

    @property
    def BIC(self) -> float:
        return self._penalised(np.log(self.model.n))

    def _penalised(self, cost: float) -> float:
        """Returns −2 log likelihood, plus a cost for each coefficient and for σ²."""
        n = self.model.n
        deviance = n * (np.log(2 * np.pi * self.residual / n) + 1)
        return float(deviance + cost * (self.model.p + 1))

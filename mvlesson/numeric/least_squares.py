"""The least-squares fit of Y = XB + U."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.numeric.design import Factorisation, factorise
from mvlesson.numeric.several import Cases
from mvlesson.numeric.targets import Noise, Point
from mvlesson.numeric.typeset import equations


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model, as `fit` returns it."""

    n: int
    E: Array  # the residual cross-products
    Sigma: Array | None  # None if Σ is estimated
    weighted: bool
    _design: Factorisation = field(repr=False)
    _effects: Array = field(repr=False)  # QᵀY
    _y_shift: Array = field(repr=False)  # what was subtracted from Y to centre it

    @property
    def p(self) -> int:
        return len(self._design.order)

    @property
    def rank(self) -> int:
        return self._design.rank

    @property
    def df(self) -> int:
        return self.n - self.rank

    @property
    def coefficients(self) -> Array:
        """B̂, p by q. For a rank-deficient design, one of the many solutions."""
        design = self._design
        B = np.zeros((self.p, len(self.E)))
        B[design.order[: self.rank]] = design.solve(self._effects)
        # Undo the scaling and the centring of the columns.
        B /= design.scale[:, None]
        B[design.constant] += self._y_shift - design.shift @ B
        return frozen(B)

    @property
    def S(self) -> Array:
        """E/(n − p), the unbiased estimate of Σ."""
        if self.df < 1:
            raise LessonError(
                f"{self.n} cases and {self.rank} coefficients leave no degrees of freedom to "
                "estimate Σ. Use more cases or fewer predictors, or give a known Sigma."
            )
        return frozen(self.E / self.df)

    @property
    def noise(self) -> Noise:
        """Σ if it is known, and otherwise S with its degrees of freedom."""
        if self.Sigma is None:
            return Noise(self.S, self.df)
        return Noise(self.Sigma, None)

    def at(self, x0: ArrayLike, weight: float | None = None) -> Point:
        """Returns the fit at one row x₀. `weight` is the new case's, which a weighted fit needs."""
        row = arrays.vector("x₀", x0, self.p, "column of X (a 1 for the intercept, if X has one)")
        if weight is not None:
            weight = _weights("The new case's weight", weight, 1).item()
        elif not self.weighted:
            weight = 1.0
        fitted, h0 = self._evaluate(row[None])
        return Point(frozen(fitted[0]), float(h0[0]), self.noise, weight)

    def at_each(self, rows: ArrayLike, weights: ArrayLike | None = None) -> Cases[Point]:
        """Returns the fit at several rows at once. `weights` are the new cases', as in `at`."""
        X0 = self._rows(rows)
        if weights is None:
            points = [self.at(x0) for x0 in X0]
        else:
            own_weights = _weights("weights", weights, len(X0))
            points = [self.at(x0, weight) for x0, weight in zip(X0, own_weights, strict=True)]
        return Cases(tuple(points), self.basis(X0))

    def predict(self, rows: ArrayLike) -> Array:
        """Returns x₀B̂ for each row of a table."""
        return self._evaluate(self._rows(rows))[0]

    def h0(self, rows: ArrayLike) -> Array:
        """Returns x₀(XᵀX)⁻¹x₀ᵀ for each row of a table. X's own rows give the cases' leverages."""
        return self._evaluate(self._rows(rows))[1]

    def basis(self, rows: ArrayLike) -> Array:
        """Returns a row w for each x₀, with wwᵀ = h₀. An unweighted X's own rows give its Q."""
        return self._design.coordinates(self._rows(rows))

    def _rows(self, rows: ArrayLike) -> Array:
        table = arrays.table("The table of x₀ rows", rows)
        if table.shape[1] != self.p:
            raise LessonError(f"Each x₀ row needs {self.p} entries, one per column of X.")
        return table

    def _evaluate(self, rows: Array) -> tuple[Array, Array]:
        """Returns the fitted mean and h₀ for each row."""
        w = self._design.coordinates(rows)
        fitted = w @ self._effects + rows[:, [self._design.constant]] * self._y_shift
        return fitted, (w * w).sum(axis=1)

    def _repr_markdown_(self) -> str:
        noise = self.noise
        return equations(
            (r"\hat B", self.coefficients), (noise.symbol, noise.matrix), ("n-p", self.df)
        )


def fit(
    X: ArrayLike, Y: ArrayLike, *, Sigma: ArrayLike | None = None, weights: ArrayLike | None = None
) -> Fit:
    """Fit Y (n by q; a vector means q = 1) on X as given: add a column of ones for an intercept.

    With `Sigma` the error covariance is known; without, S estimates it.
    With `weights`, case i has error covariance Σ/wᵢ.
    """
    X, Y = arrays.table("X", X), arrays.table("Y", Y)
    if len(X) != len(Y):
        raise LessonError(f"X has {len(X)} rows and Y has {len(Y)}. Each needs one row per case.")
    known = None if Sigma is None else arrays.covariance("Σ", Sigma, Y.shape[1])
    w = None if weights is None else _weights("The list of weights", weights, len(X))

    design, rotated, y_shift = factorise(X, Y, w)
    effects, residuals = np.vsplit(rotated, [design.rank])
    E = frozen(residuals.T @ residuals)
    if not np.isfinite(E).all():
        raise LessonError("The values of Y are too large to square. Give them in larger units.")
    model = Fit(len(X), E, known, w is not None, design, effects, y_shift)
    _ = model.noise  # this raises an error at once if Σ is unknown and cannot be estimated
    return model


def _weights(name: str, values: ArrayLike, n: int) -> Array:
    weights = arrays.vector(name, values, n, "case")
    if (weights <= 0).any():
        raise LessonError(f"{name} must be above zero: a case's error covariance is Σ/weight.")
    return weights

"""Each row's residuals and its pull on the fit, for a residual plot."""

from dataclasses import dataclass

import numpy as np

from mvlesson import numeric
from mvlesson.common.quantiles import f_quantile
from mvlesson.numeric.arrays import Array

RULE = (
    "A row dominates the fit if its leverage is over 3p/n, or if its Cook's distance for some "
    "outcome is over the median of F(p, n − p). Here p is the rank of X."
)


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """One entry for each row of the fit. A table has one column for each outcome."""

    rows: np.ndarray  # their numbers in the file
    fitted: Array
    residuals: Array
    leverage: Array
    standardised: Array  # e / (s √(1 − h)); NaN where the fit must pass through the row
    cooks_distance: Array
    leverage_limit: float
    cooks_limit: float

    @property
    def dominant(self) -> list[int]:
        """The numbers of the rows that dominate by RULE, as in R's influence.measures."""
        pulls = (self.cooks_distance > self.cooks_limit).any(axis=1)
        return self.rows[pulls | (self.leverage > self.leverage_limit)].tolist()


def diagnose(fit: numeric.Fit, rows: np.ndarray, Y: Array, fitted: Array, h: Array) -> Diagnostics:
    """The residuals, and Cook's distance r²h / (p(1 − h)), where r is the standardised residual."""
    p, residuals, variances = fit.rank, Y - fitted, np.diag(fit.S)
    one_less_h = np.where(h < 1 - 1e-10, 1 - h, np.nan)[:, None]
    is_exact = variances <= 1e-28 * (Y**2).mean(axis=0)  # Its residuals are only rounding errors.
    standardised = residuals / np.sqrt(np.where(is_exact, np.nan, variances) * one_less_h)
    cooks = standardised**2 * h[:, None] / (p * one_less_h)
    leverage_limit, cooks_limit = 3 * p / fit.n, f_quantile(0.5, p, fit.df)
    return Diagnostics(rows, fitted, residuals, h, standardised, cooks, leverage_limit, cooks_limit)

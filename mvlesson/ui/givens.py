"""The sliders' ranges, which follow from a lesson's givens."""

import math
from typing import Any

import marimo as mo
import numpy as np
import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.exact.steps import exactly
from mvlesson.numeric import arrays
from mvlesson.numeric.arrays import Array

ROUND_STEPS = (1, 1.25, 2, 2.5, 5, 10)


def grid_around(observed: Any, through: Any, *, steps: int = 32, past: float = 0.25) -> Array:
    """Returns a slider's values, in round steps, with one of them at `through`.

    At most `steps` of them span the data. They go on at each end for `past` times the data's range.
    If no datum is negative they stop at zero, or at the first step that reaches the least datum.
    """
    through = float(through)
    x = np.append(np.array(observed, dtype=float), through)
    span = np.ptp(x) or 1.0
    step = _round_step(span / steps)

    def steps_to(value: float) -> float:
        return float(np.round((value - through) / step, 9))

    low, high = steps_to(x.min() - span * past), steps_to(x.max() + span * past)
    if x.min() >= 0:
        low = max(low, math.ceil(steps_to(0)))
        low = min(low, steps_to(x.min()))
    values = through + step * np.arange(math.floor(low), math.ceil(high) + 1)
    return values.round(10) + 0.0  # Adding zero turns −0.0 into 0.0.


def _round_step(least: float) -> float:
    """Returns the smallest round number that is at least this."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(k * power for k in ROUND_STEPS if k * power >= least * (1 - 1e-9))


class CovarianceSlider(mo.ui.slider):
    """Σ₁₂, over all the round values that leave a 2 by 2 Σ positive definite."""

    def __init__(self, Sigma: Any) -> None:
        self._given = given = exactly(Sigma)
        arrays.covariance("Σ", given, 2)
        if given.det() <= 0:
            raise LessonError("Σ is singular, so its ellipses would be flat. Make Σ₁₂ smaller.")
        # Σ is positive definite while |Σ₁₂| < √(Σ₁₁Σ₂₂). The steps must also reach the given Σ₁₂.
        bound = sp.sqrt(given[0, 0] * given[1, 1])
        power_of_ten = sp.Integer(10) ** math.floor(math.log10(bound / 3))
        self._stride = sp.gcd(power_of_ten, given[0, 1])
        most = (sp.ceiling(bound / self._stride) - 1) * self._stride
        number = int if self._stride.is_Integer else float
        low, high, step, start = map(number, (-most, most, self._stride, given[0, 1]))
        super().__init__(low, high, step, start, show_value=True, label="Error covariance Σ₁₂")

    @property
    def exact(self) -> Value:
        """The slider's Σ₁₂, as a sympy rational."""
        return round(self.value / self._stride) * self._stride

    @property
    def Sigma(self) -> Value:
        """The given Σ, with the slider's Σ₁₂."""
        return sp.Matrix([[self._given[0, 0], self.exact], [self.exact, self._given[1, 1]]])

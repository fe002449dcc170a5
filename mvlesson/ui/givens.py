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
    """At most `steps` round steps across the data, one at `through`, and `past` times as far on.

    If no datum is negative it stops at zero, or at the first step that reaches the least of them.
    """
    through = float(through)
    x = np.append(np.array(observed, dtype=float), through)
    span = np.ptp(x) or 1.0
    power = 10.0 ** math.floor(math.log10(span / steps))
    step = next(k * power for k in ROUND_STEPS if k * power >= span / steps * (1 - 1e-9))
    places = np.array([x.min() - span * past, 0, x.min(), x.max() + span * past])
    low, zero, least, high = ((places - through) / step).round(9)
    if x.min() >= 0:
        low = min(max(low, math.ceil(zero)), least)
    return (through + step * np.arange(math.floor(low), math.ceil(high) + 1)).round(10) + 0.0


class CovarianceSlider(mo.ui.slider):
    """Σ₁₂, over all the round values that leave a 2 by 2 Σ positive definite."""

    def __init__(self, Sigma: Any) -> None:
        self._given = given = exactly(Sigma)
        arrays.covariance("Σ", given, 2)
        if given.det() <= 0:
            raise LessonError("Σ is singular, so its ellipses would be flat. Make Σ₁₂ smaller.")
        bound = sp.sqrt(given[0, 0] * given[1, 1])
        self._stride = sp.gcd(sp.Integer(10) ** math.floor(math.log10(bound / 3)), given[0, 1])
        most = (sp.ceiling(bound / self._stride) - 1) * self._stride
        number = int if self._stride.is_Integer else float
        low, high, step, start = map(number, (-most, most, self._stride, given[0, 1]))
        super().__init__(low, high, step, start, show_value=True, label="Error covariance Σ₁₂")

    @property
    def exact(self) -> Value:
        return round(self.value / self._stride) * self._stride

    @property
    def Sigma(self) -> Value:
        """The given Σ, with the slider's Σ₁₂."""
        return sp.Matrix([[self._given[0, 0], self.exact], [self.exact, self._given[1, 1]]])

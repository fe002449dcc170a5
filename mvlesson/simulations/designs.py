"""Designs for a straight line: their weights, and the best one for a target."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.numeric.arrays import Array


def line_weights(doses: ArrayLike, x0: float) -> Array:
    """wᵢ = 1/n + (xᵢ − x̄)(x₀ − x̄)/Sxx, for a design or for each row of a table of designs."""
    x = np.asarray(doses, dtype=float)
    mean = x.mean(axis=-1, keepdims=True)
    Sxx = ((x - mean) ** 2).sum(axis=-1, keepdims=True)
    return 1 / x.shape[-1] + (x - mean) * (float(x0) - mean) / Sxx


def best_design(allowed: ArrayLike, n: int, x0: float) -> Array:
    """Returns n doses that give the least h₀ at x₀. The `allowed` doses rise in equal steps.

    For a given x̄, h₀ falls as Sxx grows. Moving two inner plants a step apart keeps x̄ and raises
    Sxx. So some best design has all its plants but one at the ends, and only those are tried.
    """
    doses = np.asarray(allowed, dtype=float)
    low, high = doses.min(), doses.max()
    tried = []
    for at_low in range(n):
        at_high = n - 1 - at_low
        for free_dose in doses:
            design = [low] * at_low + [free_dose] + [high] * at_high
            if min(design) < max(design):  # a line needs two different doses
                tried.append(design)
    designs = np.array(tried)
    h0 = (line_weights(designs, x0) ** 2).sum(axis=1)
    return designs[h0.argmin()]


def line_h0(doses: ArrayLike, x0: ArrayLike) -> Array:
    """h₀ = 1/n + (x₀ − x̄)²/Sxx, with a row for each design of a table, and a column for each x₀."""
    # h₀ is the weight that a plant at x₀ would have in the fitted mean at x₀.
    return np.diagonal(weights_by_dose(doses, x0, x0), axis1=-2, axis2=-1)


def weights_by_dose(doses: ArrayLike, at: ArrayLike, x0: ArrayLike) -> Array:
    """Returns the weight of a plant at each dose of `at`, indexed by design, x₀ and dose."""
    x = np.asarray(doses, dtype=float)
    n = x.shape[-1]
    mean = x.mean(axis=-1)[..., None, None]
    Sxx = n * x.var(axis=-1)[..., None, None]
    return 1 / n + (np.asarray(at) - mean) * (np.asarray(x0)[:, None] - mean) / Sxx


def line_bias(doses: ArrayLike, mean: Callable[[Array], Array], x0: Array) -> Array:
    """Returns the average fitted line minus the true `mean`, indexed by design and x₀."""
    x = np.asarray(doses, dtype=float)
    fitted = [(line_weights(x, at) * mean(x)).sum(axis=-1) for at in x0]
    return np.stack(fitted, axis=-1) - mean(x0)

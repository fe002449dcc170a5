"""Moving one predictor while the others stay put: where a slider stops, and what it meets."""

import math
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal

import numpy as np

from mvlesson.data.files.columns import Column
from mvlesson.data.fitting.model import Model, Prediction
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

STOPS = 50  # This is the most across the data. There are a few more beyond each end.
Case = Mapping[str, float]


def typical(model: Model) -> dict[str, float]:
    """Each number's middle and each commonest category, or the first case if that has no answer."""
    case = {}
    for name, column in model.predictors.items():
        if column.kind == "category":
            case[name] = float(np.bincount(column.values.astype(int)).argmax())
        else:
            grid = stops(column)
            case[name] = float(grid[abs(grid - np.median(column.values)).argmin()])
    if answer(model, case):
        return case
    return {name: float(column.values[0]) for name, column in model.predictors.items()}


def answer(model: Model, case: Case) -> Prediction | None:
    """The prediction, or None if the model has none at this x₀."""
    with suppress(LessonError):
        return model.at_coded(case)
    return None


def stops(column: Column) -> Array:
    """Round values across the data and a little beyond, but not across zero if the data are not."""
    low, high = float(column.values.min()), float(column.values.max())
    if low == high:
        return np.array([low])
    exponent = math.floor(math.log10((high - low) / STOPS))
    sizes = (Decimal(k).scaleb(exponent) for k in (1, 2, 5, 10))
    step = next(size for size in sizes if (high - low) / float(size) <= STOPS)
    if not (column.values % 1).any():  # Whole numbers get whole steps.
        step = max(step, Decimal(1))
    room = 0.15 * (high - low)
    first = max(low - room, 0) if low >= 0 else low - room
    multiples = range(math.ceil(first / float(step)), math.floor((high + room) / float(step)) + 1)
    return np.unique([float(k * step) for k in multiples])


def track(model: Model, case: Case, name: str) -> Array:
    """The slider's stops, with the case's own value.

    A polynomial runs wild beyond the data, so stops there are dropped once h₀ exceeds both 1 and
    four times its largest value among the stops inside.
    """
    grid, (low, high) = stops(model.predictors[name]), model.ranges[name]
    inside = (low <= grid) & (grid <= high)
    h0 = np.array([point.h0 if point else np.inf for point in along(model, case, name, grid)])
    tame = max(1, 4 * h0[inside & np.isfinite(h0)].max(initial=0))
    return np.union1d(grid[inside | (h0 <= tame)], [case[name]])


def along(model: Model, case: Case, name: str, values: Array) -> list[Prediction | None]:
    """The `answer` at each of these values of one predictor."""
    return [answer(model, {**case, name: float(value)}) for value in values]


def residuals(model: Model, most: int) -> tuple[np.ndarray, Array]:
    """Some rows, chosen at random if there are too many to draw, and their residuals."""
    rows = np.arange(model.n)
    if model.n > most:
        rows = np.random.default_rng(0).choice(model.n, most, replace=False)
    return rows, model.diagnostics.residuals[rows]


def moved(model: Model, case: Case, name: str, most: int) -> tuple[Array, Array]:
    """Cases as they would be with the other predictors at x₀: their values of `name`, and Y."""
    rows, E = residuals(model, most)
    x = model.predictors[name].values[rows]
    cases = {other: np.full(len(x), value) for other, value in case.items()} | {name: x}
    with suppress(LessonError):  # If X lacks full rank, such cases may not be estimable.
        return x, model.fit.predict(model.matrix(cases)) + E
    return x[:0], E[:0]

"""A residual plot and a leverage plot. `marked` has labels for some rows, by their places."""

from collections.abc import Mapping

import numpy as np

from mvlesson.common.words import shortened
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, OTHER
from mvlesson.figures.your_data import Axis
from mvlesson.numeric.arrays import Array

_SIZE, _LEFT = (280, 210), 52


def against_fitted(name: str, fitted: Array, residuals: Array, marked: Mapping[int, str]) -> Panel:
    across, up = Axis.for_numbers("fitted", fitted), Axis.for_numbers("residual", residuals)
    x, y, title = across(fitted), up(residuals), f"Residuals of {shortened(name, 24)}"
    xlim, ylim = limits(x, pad=0.08), limits(y, 0, pad=0.12)
    stage = Stage(title, across.label, up.label, xlim, ylim, size=_SIZE, left=_LEFT)

    def paint(pen: Pen) -> str:
        pen.curve(xlim, 0, GUIDE)
        _rows(pen, x, y, marked)
        low, high = residuals.min(), residuals.max()
        return f"{title} against its fitted values. They run from {low:.4g} to {high:.4g}."

    return stage.picture(paint)


def leverage(rows: Array, h: Array, limit: float, marked: Mapping[int, str]) -> Panel:
    across, up = Axis.for_numbers("row", rows), Axis.for_numbers("leverage", [0, h.max()])
    x, y, line = across(rows), up(h), float(up(limit))
    xlim, ylim = limits(x, pad=0.08), (0, 1.2 * max(y.max(), line * (limit <= 1)) or 1)
    stage = Stage("Leverage", across.label, up.label, xlim, ylim, size=_SIZE, left=_LEFT)

    def paint(pen: Pen) -> str:
        if limit <= 1:  # no leverage is over 1
            pen.curve(xlim, line, OTHER)
            pen.text((xlim[0], line), "3p/n", OTHER, "left", "bottom", (3, 2))
        _rows(pen, x, y, marked)
        return f"Each row’s leverage. The largest is {h.max():.3g}, and 3p/n is {limit:.3g}."

    return stage.picture(paint)


def _rows(pen: Pen, x: Array, y: Array, marked: Mapping[int, str]) -> None:
    """Of dots within two points of each other one is drawn, so that no outlier is thinned away."""
    points = np.column_stack([x, y])
    across, up = (points * pen.size(1, 1) / 2).round().T
    distinct = np.unique(across + 1j * up, return_index=True)[1]
    pen.dots(points[distinct], DATA, 3.5 if len(distinct) < 300 else 2.2)
    pen.dots(points[list(marked)], OTHER, 6)
    labelled: list[Array] = []
    for i, label in marked.items():
        room = 7 * len(label), 12
        if all((abs(pen.size(*(points[i] - other))) > room).any() for other in labelled):
            pen.text(points[i], label, OTHER, va="bottom", nudge=(0, 4))
            labelled.append(points[i])

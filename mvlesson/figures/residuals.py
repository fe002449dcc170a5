"""A residual plot and a leverage plot. `marked` gives labels for some rows, by their indices."""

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
    """Draws the residuals of the outcome `name` against its fitted values."""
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
    """Draws each row's leverage `h` against its number, with a line at the `limit`, 3p/n."""
    across, up = Axis.for_numbers("row", rows), Axis.for_numbers("leverage", [0, h.max()])
    x, y, line = across(rows), up(h), float(up(limit))
    shows_limit = limit <= 1  # no leverage can be above 1, so a higher limit is no use
    highest = max(y.max(), line) if shows_limit else y.max()
    top = 1.2 * highest if highest > 0 else 1
    xlim, ylim = limits(x, pad=0.08), (0, top)
    stage = Stage("Leverage", across.label, up.label, xlim, ylim, size=_SIZE, left=_LEFT)

    def paint(pen: Pen) -> str:
        if shows_limit:
            pen.curve(xlim, line, OTHER)
            pen.text((xlim[0], line), "3p/n", OTHER, "left", "bottom", (3, 2))
        _rows(pen, x, y, marked)
        return f"Each row’s leverage. The largest is {h.max():.3g}, and 3p/n is {limit:.3g}."

    return stage.picture(paint)


def _rows(pen: Pen, x: Array, y: Array, marked: Mapping[int, str]) -> None:
    """Draws the rows as dots, and labels the marked ones where there is room.

    Only one dot is drawn in each square of two points. That thins a crowd, and keeps every outlier.
    """
    points = np.column_stack([x, y])
    across, up = (points * pen.scale / 2).round().T
    # A square is written as one complex number, because np.unique is far slower on rows.
    _, distinct = np.unique(across + 1j * up, return_index=True)
    pen.dots(points[distinct], DATA, 3.5 if len(distinct) < 300 else 2.2)
    pen.dots(points[list(marked)], OTHER, 6)
    labelled: list[Array] = []
    for i, label in marked.items():
        room = 7 * len(label), 12  # the label's width and height, in points
        gaps = [abs(points[i] - other) * pen.scale for other in labelled]
        if not any((gap <= room).all() for gap in gaps):
            pen.text(points[i], label, OTHER, va="bottom", nudge=(0, 4))
            labelled.append(points[i])

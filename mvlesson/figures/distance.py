"""A point against both regions, and raw cases to set beside their residuals."""

from collections.abc import Sequence

import numpy as np

from mvlesson.figures import ellipses
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, TRUTH
from mvlesson.numeric import Point
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept


@kept
def point_in_regions(point: Point, y0: Array, outcomes: Sequence[str]) -> Panel:
    """Both 95% regions, and in each frame one row of y0 with its gap from their centre."""
    mean, new = point.mean.region(), point.new.region()
    gaps = abs(y0 - point.fitted) / np.sqrt(new.covariance.diagonal())
    reach = 1.15 * max(np.sqrt(new.radius2), gaps.max())
    stage = ellipses.round_centre("Is y₀ inside the 95% regions?", outcomes, new, reach)

    def paint(pen: Pen, y: Array) -> str:
        pen.line([point.fitted, y], TRUTH)
        pen.dots(y, TRUTH, 7)
        x_side, y_side = np.where(y < point.fitted, -1, 1)  # away from the centre
        pen.text(y, "y₀", TRUTH, nudge=(9 * x_side, 7 * y_side))
        sides = ("inside" if region.contains(y) else "outside" for region in (mean, new))
        return "y₀ is {} the confidence region, and {} the prediction region.".format(*sides)

    return stage.film(y0, paint, lambda pen: ellipses.draw_pair(pen, point))


@kept
def raw_cases(
    title: str, x: Array, Y: Array, points: Sequence[Point], outcomes: Sequence[str]
) -> Panel:
    """The cases as they were measured, larger where x is, and the fitted mean on its path."""
    path = np.array([point.fitted for point in points])
    xlim, ylim = map(limits, np.vstack([Y, path]).T)
    stage = Stage(title, outcomes[0], outcomes[1], xlim, ylim)

    def still(pen: Pen) -> None:
        pen.line(path, GUIDE)
        for case, size in zip(Y, np.interp(x, (x.min(), x.max()), (2.5, 11)), strict=True):
            pen.dots(case, DATA, size)

    def paint(pen: Pen, at: Array) -> str:
        pen.dots(at, MEAN, 7)
        pen.text(at, "fitted mean", MEAN, va="bottom", nudge=(0, 5))
        return f"The raw cases, and the fitted mean at ({at[0]:.3g}, {at[1]:.3g})."

    return stage.film(path, paint, still)

"""A point against both regions, their axes, and raw cases to set beside their residuals."""

from collections.abc import Sequence

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.figures import ellipses
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, TRUTH
from mvlesson.numeric import Point
from mvlesson.numeric.arrays import Array


@kept
def point_in_regions(point: Point, y0: Array, outcomes: Sequence[str]) -> Panel:
    """Draws both 95% regions, and in each frame one row of y0 with its gap from their centre."""
    mean, new = point.mean.region(), point.new.region()
    gaps = abs(y0 - point.fitted) / np.sqrt(new.covariance.diagonal())
    reach = 1.12 * max(np.sqrt(new.radius2), gaps.max())
    stage = ellipses.round_centre("Is y₀ inside the 95% regions?", outcomes, new, reach)

    def paint(pen: Pen, y: Array) -> str:
        pen.line([point.fitted, y], TRUTH)
        pen.dots(y, TRUTH, 7)
        pen.grip(*y)
        side = 1 if y0[-1, 0] > point.fitted[0] else -1  # away from the centre
        pen.text(y, "y₀", TRUTH, nudge=(17 * side, 4))
        in_mean = "inside" if mean.contains(y) else "outside"
        in_new = "inside" if new.contains(y) else "outside"
        return f"y₀ is {in_mean} the confidence region, and {in_new} the prediction region."

    return stage.film(y0, paint, lambda pen: ellipses.draw_pair(pen, point))


@kept
def ellipse_axes(point: Point, outcomes: Sequence[str]) -> Panel:
    """Draws both 95% regions, with the long and the short axis that they share."""
    mean, new = point.mean.region(), point.new.region()
    stage = ellipses.round_centre("The two axes", outcomes, new, 1.12 * np.sqrt(new.radius2))
    values, vectors = np.linalg.eigh(new.radius2 * new.covariance)

    def paint(pen: Pen) -> str:
        pen.ellipse(new, NEW)
        pen.ellipse(mean, MEAN)
        for name, half in zip(("short", "long"), (vectors * np.sqrt(values)).T, strict=True):
            if half[0] < 0:  # the name goes at the right-hand end
                half = -half
            pen.line([new.centre - half, new.centre + half], TRUTH)
            pen.dots(new.centre + half, TRUTH, 5)
            pen.text(new.centre + half, name, TRUTH, "left", nudge=(5, 4 * np.sign(half[1])))
        return (
            f"Each ellipse is {ellipses.shape(new)}. Their axes cross at the fitted mean, and "
            f"the long one is {np.sqrt(values[1] / values[0]):.2f} times as long as the short one."
        )

    return stage.picture(paint)


@kept
def raw_cases(
    title: str, x: Array, Y: Array, points: Sequence[Point], outcomes: Sequence[str]
) -> Panel:
    """Draws the cases' outcomes, with larger dots for larger x, and the fitted mean's path."""
    path = np.array([point.fitted for point in points])
    xlim, ylim = map(limits, np.vstack([Y, path]).T)
    stage = Stage(title, outcomes[0], outcomes[1], xlim, ylim)
    correlation = np.asarray(np.corrcoef(Y.T))[0, 1]
    if abs(correlation) < 0.2:
        cloud = "not clearly tilted"
    elif correlation > 0:
        cloud = "tilted upwards"
    else:
        cloud = "tilted downwards"

    def still(pen: Pen) -> None:
        pen.line(path, GUIDE)
        for case, size in zip(Y, np.interp(x, (x.min(), x.max()), (2.5, 11)), strict=True):
            pen.dots(case, DATA, size)

    def paint(pen: Pen, at: Array) -> str:
        pen.dots(at, MEAN, 7)
        pen.grip(*at)
        name = pen.clear_of_sides(at[0], "fitted mean"), at[1]
        pen.text(name, "fitted mean", MEAN, va="bottom", nudge=(0, 9))
        return (
            f"The cloud of raw cases is {cloud}. The fitted mean moves through it along a line, "
            f"and is now at ({at[0]:.3g}, {at[1]:.3g})."
        )

    return stage.film(path, paint, still)

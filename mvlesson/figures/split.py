"""The variance in two parts: estimating the mean, and the case's own noise."""

from collections.abc import Sequence

import numpy as np

from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import MEAN, MEAN_BAR, NEW, NEW_BAR
from mvlesson.numeric import Point
from mvlesson.numeric.arrays import Array


def along_x(
    xlabel: str, x: Array, points: Sequence[Point], observed: Array, *, new: bool = True
) -> Panel:
    """Draws h₀, and 1 + h₀ if `new`, against x₀, with a bar where the slider is."""
    h0 = np.array([point.h0 for point in points])
    noise = "σ²" if len(points[0].fitted) == 1 else "Σ"
    if new:
        title, top = "Where the variance comes from", 1.36 * (1 + h0.max())
    else:
        title, top = "The leverage h₀", 1.3 * h0.max()
    stage = Stage(title, xlabel, f"multiples of {noise}", limits(x, pad=0.04), (0, top))
    half = np.ptp(x) / 70

    def still(pen: Pen) -> None:
        mark_observed(pen, observed)
        with pen.part("mean new"):
            pen.band(x, 0, h0, MEAN)
            pen.curve(x, h0, MEAN)
        if new:
            with pen.part("noise new"):
                pen.band(x, h0, 1 + h0, NEW)
            with pen.part("new"):
                pen.curve(x, 1 + h0, NEW)
            _key(pen)

    def paint(pen: Pen, i: int) -> str:
        sides = x[i] - half, x[i] + half
        with pen.part("mean new"):
            pen.box(sides, (0, h0[i]), MEAN_BAR)
        pen.grip(x[i])
        words = f"At x₀ = {x[i]:g}, the part from estimating the mean is {h0[i]:.3g} times {noise}"
        if not new:
            pen.text((x[i], h0[i]), "h₀", MEAN, va="bottom", nudge=(0, 4))
            return words + ". That number is h₀, and it is least at the mean of the observed x."
        with pen.part("noise new"):
            pen.box(sides, (h0[i], 1 + h0[i]), NEW_BAR)
        return words + f". The case's own noise adds 1, which makes {1 + h0[i]:.4g}."

    return stage.film(range(len(x)), paint, still)


def _key(pen: Pen) -> None:
    """Draws a key above the curves, stacked like the bar. Beside the bar, it would cross them."""
    dx, dy = 1 / pen.scale
    x, y = np.mean(pen.xlim) - 62 * dx, pen.ylim[1] - 18 * dy
    for part, bar, ink, words in (
        ("noise new", NEW_BAR, NEW, "the case’s own noise: 1"),
        ("mean new", MEAN_BAR, MEAN, "estimating the mean: h₀"),
    ):
        with pen.part(part):
            pen.box((x, x + 7 * dx), (y - 13 * dy, y), bar)
            pen.text((x, y - 6.5 * dy), words, ink, "left", nudge=(11, 0))
        y -= 13 * dy


def by_outcome(point: Point, labels: Sequence[str]) -> Panel:
    """Draws one stacked bar per outcome, in the outcomes' own units."""
    mean, total = np.diag(point.mean.covariance), np.diag(point.new.covariance)
    stage = Stage(
        "Where the variance comes from",
        "",
        "variance",
        (-0.5, len(labels) + 0.9),
        (0, 1.12 * total.max()),
        xticks=dict(enumerate(labels)),
    )

    def paint(pen: Pen) -> str:
        for j in range(len(labels)):
            pen.box((j - 0.27, j + 0.27), (0, mean[j]), MEAN_BAR)
            pen.box((j - 0.27, j + 0.27), (mean[j], total[j]), NEW_BAR)
            pen.text((j, total[j]), f"{total[j]:.4g}", NEW, va="bottom", nudge=(0, 3))
        beside = len(labels) - 0.65
        pen.text((beside, mean[-1] / 2), "estimating the mean", MEAN, "left")
        pen.text((beside, (mean[-1] + total[-1]) / 2), "the case’s own noise", NEW, "left")
        return " ".join(
            f"{name}: variance {part:.4g} from estimating the mean, {whole:.4g} in all."
            for name, part, whole in zip(labels, mean, total, strict=True)
        )

    return stage.picture(paint)

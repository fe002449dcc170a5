"""The outcome plane: the mean's ellipse and the new case's, at each x₀."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, TRUTH, Ink
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array

AREA = (226, 190)  # points between the axes of a stage of the usual size


def plane(title: str, labels: Sequence[str], regions: Sequence[Region], *dots: Array) -> Stage:
    """Axes that hold the regions, with room for their labels, and these rows (x, y)."""
    x, y = np.vstack([*(region.shadows.T for region in regions), *dots]).T
    return Stage(title, labels[0], labels[1], limits(x, pad=0.03), limits(y, pad=0.08))


def round_centre(title: str, labels: Sequence[str], region: Region, reach: float) -> Stage:
    """Axes that go at least `reach` of the region's standard deviations each way from its centre.

    They have equal scales, unless that would make an ellipse more than half as long again one
    way as the other. So all multiples of one covariance look alike, and a circle looks round.
    """
    sd = np.sqrt(region.covariance.diagonal())
    on_page = np.array([1, np.clip(sd[1] / sd[0], 2 / 3, 3 / 2)]) / AREA
    half = reach * sd * on_page.max() / on_page
    (left, low), (right, high) = region.centre - half, region.centre + half
    return Stage(title, labels[0], labels[1], (left, right), (low, high))


def extent(region: Region) -> str:
    """For alt text."""
    (left, right), (low, high) = region.shadows
    return f"spans {left:.4g} to {right:.4g} across and {low:.4g} to {high:.4g} up"


def label(pen: Pen, region: Region, words: str, ink: Ink, *, above: bool = True) -> None:
    """Just outside the ellipse's highest or lowest point, and clear of the axes' sides."""
    (_, b), (_, d) = region.covariance
    tip = np.sqrt(region.radius2 / d) * np.array([b, d]) if d else np.zeros(2)
    x, y = region.centre + (tip if above else -tip)
    x = pen.clear_of_sides(x, words)
    pen.text((x, y), words, ink, va="bottom" if above else "top", nudge=(0, 2 if above else -3))


def draw_pair(pen: Pen, point: Point, level: float = 0.95) -> str:
    """Both ellipses with their labels. Returns the alt text."""
    mean, new = point.mean.region(level), point.new.region(level)
    pen.ellipse(new, NEW)
    pen.ellipse(mean, MEAN)
    pen.dots(point.fitted, MEAN, 4)
    label(pen, new, "new case", NEW)
    width, height = pen.size(*np.ptp(mean.shadows, axis=1))
    (a, b), (_, d) = mean.covariance
    if height > 48 and width**2 * (1 - b * b / (a * d)) > 36**2:  # there is room inside
        pen.text(point.fitted, "mean", MEAN, va="top", nudge=(0, -4))
    else:
        label(pen, mean, "mean", MEAN, above=False)
    return (
        f"Two {level * 100:g}% ellipses with one centre, shape and tilt. The mean's, solid, "
        f"{extent(mean)}. The new case's, dashed and larger, {extent(new)}."
    )


def both(stage: Stage, points: Sequence[Point], residuals: Array | None = None) -> Panel:
    """Both 95% ellipses, with the residuals moved to x₀, over the path of their centre."""

    def paint(pen: Pen, point: Point) -> str:
        if residuals is not None:
            pen.dots(point.fitted + residuals, DATA, 2.8)
        return draw_pair(pen, point)

    return stage.film(points, paint, lambda pen: pen.line([p.fitted for p in points], GUIDE))


def mark_truth(pen: Pen, at: Array, label_at: Array | None = None) -> None:
    """The label is under the dot, or else at the end of a line from it."""
    if label_at is not None:
        pen.line([at, label_at], replace(TRUTH, width=0.7))
    pen.dots(at, replace(TRUTH, colour="#ffffff"), 8)
    pen.dots(at, TRUTH, 5)
    pen.text(at if label_at is None else label_at, "true mean", TRUTH, va="top", nudge=(0, -5))

"""The outcome plane: the mean's ellipse and the new case's, at each x₀."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, PAPER, TRUTH, Ink
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array

AREA = (226, 190)  # points between the axes of a stage of the usual size


def extremes(regions: Sequence[Region], *dots: Array) -> tuple[Array, Array]:
    """Returns the x and the y of these rows, and of two corners of the box round each region."""
    corners = [region.shadows.T for region in regions]
    x, y = np.vstack([*corners, *dots]).T
    return x, y


def count_inside(regions: Sequence[Region], points: Array) -> np.ndarray:
    """Returns, for each point, the number of the regions that contain it."""
    return np.sum([region.contains(points) for region in regions], axis=0)


def plane(title: str, labels: Sequence[str], regions: Sequence[Region], *dots: Array) -> Stage:
    """Returns axes that hold the regions, with room for their labels, and these rows (x, y).

    Their scales give the first region its usual shape.
    """
    x, y = extremes(regions, *dots)
    sides = np.array([limits(x, pad=0.03), limits(y, pad=0.08)])
    return _shaped(title, labels, regions[0], sides.mean(axis=1), np.ptp(sides, axis=1) / 2)


def round_centre(title: str, labels: Sequence[str], region: Region, reach: float) -> Stage:
    """Returns axes that go at least `reach` of the region's standard deviations from its centre."""
    half = reach * np.sqrt(region.covariance.diagonal())
    return _shaped(title, labels, region, region.centre, half)


def _shaped(title: str, labels: Sequence[str], region: Region, centre: Array, half: Array) -> Stage:
    """Returns axes that go at least `half` each way from the centre.

    They have equal scales, unless that would make an ellipse more than a quarter longer one way
    than the other. So all multiples of one covariance look alike, and a circle looks round.
    """
    sd = np.sqrt(region.covariance.diagonal())
    if sd.all():  # a point or a line has no shape to keep
        height_over_width = np.clip(sd[1] / sd[0], 4 / 5, 5 / 4)  # of the ellipse, on the page
        # The axes' spans must be in this proportion. Enlarge both until each reaches `half`.
        spans = sd * AREA / np.array([1, height_over_width])
        half = spans * (half / spans).max()
    (left, low), (right, high) = centre - half, centre + half
    return Stage(title, labels[0], labels[1], (left, right), (low, high))


def extent(region: Region) -> str:
    """Says how far an ellipse reaches in each direction, for alt text."""
    (left, right), (low, high) = region.shadows
    return f"spans {left:.4g} to {right:.4g} across and {low:.4g} to {high:.4g} up"


def shape(region: Region) -> str:
    """Returns how an ellipse looks, for alt text: "taller than it is wide, and tilted upwards"."""
    (a, b), (_, d) = region.covariance
    if d > 1.2 * a:
        build = "taller than it is wide"
    elif a > 1.2 * d:
        build = "wider than it is tall"
    else:
        build = "about as tall as it is wide"
    if abs(b) <= 0.05 * np.sqrt(a * d):
        return f"{build}, and not tilted"
    direction = "upwards" if b > 0 else "downwards"
    if abs(b) < 0.3 * np.sqrt(a * d):
        return f"{build}, and tilted slightly {direction}"
    return f"{build}, and tilted {direction}"


def label(pen: Pen, region: Region, words: str, ink: Ink, *, above: bool = True) -> None:
    """Writes the words just outside the ellipse's highest or lowest point, inside the axes."""
    (_, b), (_, d) = region.covariance
    to_top = np.zeros(2)
    if d > 0:
        to_top = np.sqrt(region.radius2 / d) * np.array([b, d])
    if above:
        x, y = region.centre + to_top
        pen.text((pen.clear_of_sides(x, words), y), words, ink, va="bottom", nudge=(0, 2))
    else:
        x, y = region.centre - to_top
        pen.text((pen.clear_of_sides(x, words), y), words, ink, va="top", nudge=(0, -3))


def draw_pair(pen: Pen, point: Point, level: float = 0.95, *, labelled: bool = True) -> str:
    """Draws both ellipses, and returns the alt text."""
    mean, new = point.mean.region(level), point.new.region(level)
    with pen.part("noise new"):
        pen.ring(mean, new, NEW)
    with pen.part("new"):
        pen.ellipse(new, replace(NEW, fill=0))
        if labelled:
            label(pen, new, "new case", NEW)
    with pen.part("mean"):
        pen.ellipse(mean, MEAN)
        if labelled:
            _label_mean(pen, mean)
    with pen.part("fitted mean"):
        pen.dots(point.fitted, MEAN, 4)
    if not mean.covariance.any():
        return f"The mean's region is a point. The new case's ellipse is {shape(new)}."
    times = np.sqrt(new.covariance.trace() / mean.covariance.trace())
    return (
        f"Two {level * 100:g}% ellipses with one centre. The mean's is {shape(mean)}. "
        f"The new case's has the same shape, and is {times:.1f} times as wide."
    )


def _label_mean(pen: Pen, mean: Region) -> None:
    """Writes "mean" inside the ellipse if there is room, and otherwise below it."""
    width, height = pen.size(*np.ptp(mean.shadows, axis=1))
    (a, b), (_, d) = mean.covariance
    # With correlation ρ, an ellipse's width at its centre is √(1 − ρ²) times its whole width.
    if height > 48 and width**2 * (1 - b * b / (a * d)) > 36**2:
        pen.text(mean.centre, "mean", MEAN, va="top", nudge=(0, -4))
    else:
        label(pen, mean, "mean", MEAN, above=False)


def both(stage: Stage, points: Sequence[Point], residuals: Array | None = None) -> Panel:
    """Draws both 95% ellipses, with the residuals moved to x₀, over the path of their centre."""

    def paint(pen: Pen, point: Point) -> str:
        if residuals is not None:
            with pen.part("cases noise"):
                pen.dots(point.fitted + residuals, DATA, 2.8)
        pen.grip(*point.fitted, shown=False)
        return draw_pair(pen, point)

    return stage.film(points, paint, lambda pen: pen.line([p.fitted for p in points], GUIDE))


def point_to_truth(pen: Pen, truth: Array) -> None:
    """Marks the true mean, with its label near the lower right corner, clear of the samples."""
    corner = np.array([pen.xlim[1], pen.ylim[0]])
    x, y = 0.7 * corner + 0.3 * truth
    y = max(y, pen.ylim[0] + 20 / pen.scale[1])  # the label hangs below y, clear of the axis
    mark_truth(pen, truth, np.array([pen.clear_of_sides(x, "true mean"), y]))


def mark_truth(pen: Pen, at: Array, label_at: Array | None = None) -> None:
    """Draws the true mean. Its label is under it, or at the end of a line to `label_at`."""
    if label_at is None:
        label_at = at
    else:
        pen.line([at, label_at], replace(TRUTH, width=0.7))
    pen.dots(at, PAPER, 8)
    pen.dots(at, TRUTH, 5)
    pen.text(label_at, "true mean", TRUTH, va="top", nudge=(0, -5))

"""One outcome against one predictor: the two bands, and the two intervals at x₀.

Each point has one outcome. Choose one of several with `point.outcomes(j)`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common.words import minus
from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, Ink
from mvlesson.numeric import Point, Target
from mvlesson.numeric.arrays import Array

MOST_DOTS = 600  # with more cases than this, only an even selection of them is drawn


def edges(targets: Sequence[Target], level: float = 0.95) -> Array:
    """Returns the intervals' low ends in one row, and their high ends in another."""
    return np.array([target.interval(level)[0] for target in targets]).T


def margin(target: Target, level: float = 0.95) -> float:
    """Returns half the interval's width."""
    low, high = target.interval(level)[0]
    return float(high - low) / 2


def ends(target: Target, decimals: int, level: float = 0.95) -> str:
    """Returns the interval as text, such as "58.6 to 71.4"."""
    low, high = target.interval(level)[0]
    return minus(f"{low:z.{decimals}f} to {high:z.{decimals}f}")


def draw_bands(pen: Pen, x: Array, points: Sequence[Point], level: float = 0.95) -> None:
    """Draws the fitted line, with every point's two intervals joined up into two bands."""
    mean, new = edges([p.mean for p in points], level), edges([p.new for p in points], level)
    with pen.part("noise new"):
        pen.band(x, new[0], mean[0], NEW)
        pen.band(x, mean[1], new[1], NEW)
    with pen.part("new"):
        for edge in new:
            pen.curve(x, edge, replace(NEW, width=1))
    with pen.part("mean new"):
        pen.band(x, mean[0], mean[1], MEAN)
        for edge in mean:
            pen.curve(x, edge, replace(MEAN, width=1))
    with pen.part("fitted mean new"):
        pen.curve(x, [point.fitted[0] for point in points], replace(MEAN, width=1.2))


def draw_cases(pen: Pen, cases: Array) -> None:
    """Draws a dot at each row (x, y). The more cases there are, the smaller the dots."""
    if len(cases) <= 20:
        size = 5.5
    elif len(cases) <= 100:
        size = 3.5
    else:
        size = 2.2
    every = max(ceil(len(cases) / MOST_DOTS), 1)
    with pen.part("noise new"):
        pen.dots(cases[::every], DATA, size)


def draw_intervals(
    pen: Pen, at: float, point: Point, level: float = 0.95, edge: tuple[Array, Array] | None = None
) -> str:
    """Draws both intervals as bars, labelled clear of the band's top `edge`.

    Returns the alt text.
    """
    mean, new = point.mean.interval(level)[0], point.new.interval(level)[0]
    per_point = 1 / pen.scale[0]
    cap = (at + np.array([-4, 4]) * per_point).clip(*pen.xlim)

    def bar(interval: Array, ink: Ink, stem: Ink) -> None:
        pen.curve(at, interval, stem)
        feet = np.column_stack([np.full(2, cap[0]), interval])
        pen.segments(feet, feet + (cap[1] - cap[0], 0), replace(ink, dashes=None))

    with pen.part("new"):
        bar(new, NEW, replace(NEW, width=2.2, dashes=(4, 2.4)))
        label_x = np.clip(at, pen.xlim[0] + 24 * per_point, pen.xlim[1] - 24 * per_point)
        label_y = new[1]
        if edge:  # the band's edge may be higher than the bar, under either end of the label
            label_ends = label_x + np.array([-22, 22]) * per_point
            label_y = max(label_y, *np.interp(label_ends, *edge))
        pen.text((label_x, label_y), "new case", NEW, va="bottom", nudge=(0, 6))
    with pen.part("mean"):
        bar(mean, MEAN, replace(MEAN, width=4.5))
        if at < pen.xlim[1] - 36 * per_point:
            pen.text((at, mean[0]), "mean", MEAN, "left", "top", (6, 0))
        else:
            pen.text((at, mean[0]), "mean", MEAN, "right", "top", (-6, 0))
    return (
        f"At x₀ = {at:g} the fitted value is {point.fitted[0]:.4g}. The mean's {level * 100:g}% "
        f"interval runs from {mean[0]:.4g} to {mean[1]:.4g}, and the new case's from "
        f"{new[0]:.4g} to {new[1]:.4g}."
    )


def compared(point: Point) -> str:
    """Returns a sentence that compares the two intervals' widths, for alt text."""
    if not point.h0:
        return "The mean's interval has no width."
    times = np.sqrt(point.new.multiplier / point.h0)
    return f"The new case's interval is {times:.1f} times as wide as the mean's."


def plane(
    labels: Sequence[str],
    x: Array,
    points: Sequence[Point],
    also: ArrayLike,
    level: float = 0.95,
) -> Stage:
    """Returns axes that hold both bands, their labels, and the heights in `also`."""
    heights = np.concatenate([edges([p.new for p in points], level).ravel(), np.ravel(also)])
    low, high = limits(heights, pad=0.04)
    ylim = low, high + (high - low) * 0.17
    return Stage(f"Two {level * 100:g}% bands", labels[0], labels[1], limits(x, pad=0.03), ylim)


class Curve(NamedTuple):
    name: str
    ink: Ink
    heights: Sequence[float] | Array
    label_at: int  # the index of the point that carries the name
    above: bool = True


def margins(
    labels: Sequence[str],
    x: Array,
    curves: Sequence[Curve],
    observed: Array | None = None,
    log: bool = False,
) -> Panel:
    """Draws named curves of the intervals' half-widths, with a dot on each where the slider is."""
    along = x
    ticks: Mapping[float, str] | None = None
    if log:
        along = np.log10(x)
        powers = range(ceil(along[0]), int(along[-1]) + 1)
        ticks = {k: f"{10**k:,}" for k in powers}
    top = 1.2 * max(max(curve.heights) for curve in curves)
    if top <= 1e-9:  # a perfect fit has margins of zero, apart from rounding error
        top = 1.0
    xlim = limits(along, pad=0.04)
    stage = Stage("The 95% margin of error", labels[0], labels[1], xlim, (0, top), ticks)

    def still(pen: Pen) -> None:
        if observed is not None:
            mark_observed(pen, observed)
        for curve in curves:
            pen.curve(along, curve.heights, curve.ink)
        for curve in curves:
            _name(pen, along, curve)

    def paint(pen: Pen, i: int) -> str:
        pen.curve(along[i], (0, max(curve.heights[i] for curve in curves)), GUIDE)
        for curve in curves:
            pen.dots((along[i], curve.heights[i]), curve.ink, 7)
        pen.grip(along[i])
        found = "; ".join(f"{curve.name}, {curve.heights[i]:.3g}" for curve in curves)
        return f"The margin of error against {labels[0]}. At {x[i]:g}: {found}."

    return stage.film(range(len(x)), paint, still)


def _name(pen: Pen, x: Array, curve: Curve) -> None:
    """Writes the curve's name inside the axes, and clear of the curve along its whole width."""
    room = pen.width(curve.name) / 2 / pen.scale[0]
    centre = np.clip(x[curve.label_at], x[0] + room, x[-1] - room)
    under = np.interp(centre + np.array([-room, 0, room]), x, curve.heights)
    if curve.above:
        pen.text((centre, under.max()), curve.name, curve.ink, va="bottom", nudge=(0, 4))
    else:
        pen.text((centre, under.min()), curve.name, curve.ink, va="top", nudge=(0, -3))

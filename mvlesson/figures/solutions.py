"""Pictures of one question's answer, drawn from its own intervals and regions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures import bands, ellipses
from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, NEW, OTHER, TRUTH
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array

INKS = {"mean": MEAN, "average": OTHER, "new case": NEW}  # from the narrowest to the widest


def line(
    x: Array,
    points: Sequence[Point],
    at: tuple[float, Point] | None,
    cases: Array | None,
    level: float,
    outcome: str = "y",
) -> Panel:
    """Draws both bands, any cases that are known, and both intervals at x₀ if there is one."""
    heights = () if cases is None else cases[:, 1]
    stage = bands.plane(["x", outcome], x, points, heights, level)

    def paint(pen: Pen) -> str:
        if cases is not None:
            mark_observed(pen, cases[:, 0])
        bands.draw_bands(pen, x, points, level)
        if cases is not None:
            bands.draw_cases(pen, cases)
        if at:
            return bands.draw_intervals(pen, *at, level)
        middle = points[len(x) // 2]
        for words, target in (("mean", middle.mean), ("new case", middle.new)):
            top = x[len(x) // 2], target.interval(level)[0, 1]
            pen.text(top, words, INKS[words], va="bottom", nudge=(0, 3))
        return "The fitted line, the mean's band round it, and the new case's wider band."

    return stage.picture(paint)


def intervals(title: str, ends: Mapping[str, Array], y0: float | None, outcome: str = "y") -> Panel:
    """Draws a bar for each target, and the value to test."""
    names = [name for name in INKS if name in ends]
    xlim = limits(*ends.values(), [] if y0 is None else [y0], pad=0.08)
    stage = Stage(title, outcome, "", xlim, (len(names) - 0.4, -0.9), yticks={}, left=14)

    def paint(pen: Pen) -> str:
        if y0 is not None:
            pen.curve(y0, (-0.6, pen.ylim[0]), GUIDE)
            pen.text((y0, -0.6), "y₀", TRUTH, va="bottom", nudge=(0, 3))
        for row, name in enumerate(names):
            ink, middle = INKS[name], ends[name].mean()
            pen.curve(ends[name], row, replace(ink, width=2.4))
            for end in ends[name]:
                pen.curve(end, (row - 0.07, row + 0.07), replace(ink, dashes=None))
            pen.dots((middle, row), ink, 6)
            pen.text((middle, row), name, ink, va="bottom", nudge=(0, 10))
        spans = (f"{name}, {ends[name][0]:.4g} to {ends[name][1]:.4g}" for name in names)
        return f"Intervals with one centre: {'; '.join(spans)}."

    return stage.picture(paint)


def regions(
    title: str, labels: Sequence[str], shown: Mapping[str, Region], y0: Array | None
) -> Panel:
    """Draws an ellipse for each target, and the point to test."""
    in_view = list(shown.values())
    if y0 is not None:  # a small region round the point leaves room for its label
        in_view.append(Region(y0, shown["new case"].covariance / 50, 1))
    stage = ellipses.plane(title, labels, in_view)

    def paint(pen: Pen) -> str:
        for name in reversed([name for name in INKS if name in shown]):
            pen.ellipse(shown[name], INKS[name])
        pen.dots(shown["mean"].centre, MEAN, 4)
        for name, region in shown.items():
            ellipses.label(pen, region, name, INKS[name], above=name != "average")
        if y0 is not None:
            pen.crosses(y0, TRUTH, 7)
            if y0[0] > np.mean(pen.xlim):  # the label goes on the side nearer the centre
                pen.text(y0, "y₀", TRUTH, "right", nudge=(-7, 0))
            else:
                pen.text(y0, "y₀", TRUTH, "left", nudge=(7, 0))
        spans = (f"{name} {ellipses.extent(region)}" for name, region in shown.items())
        looks = ellipses.shape(shown["new case"])
        return f"Ellipses with one centre. Each is {looks}. The {'; the '.join(spans)}."

    return stage.picture(paint)

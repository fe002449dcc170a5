"""A logged outcome, seen on its own scale: the two bands, and the median against the mean."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.common.words import minus
from mvlesson.figures import bands, clouds
from mvlesson.figures.marks import as_points, key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, SHADE, TRUTH
from mvlesson.numeric import Point
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.logged import BackTransformed

RUNGS = 16  # how many of the latest intervals are drawn


def _as_measured(points: Sequence[Point], logged: bool) -> Array:
    """Returns the `bands.edges` of the confidence and the prediction intervals, on y's scale."""
    ends = np.array([bands.edges([p.mean for p in points]), bands.edges([p.new for p in points])])
    return np.exp(ends) if logged else ends


def _between(ends: Array) -> str:
    return minus("{:z.1f} to {:z.1f}".format(*ends))


def intervals_as_measured(points: Sequence[Point], logged: bool) -> dict[str, list[str]]:
    """Returns both 95% intervals for a scrubber, back-transformed if the fit is to ln y."""
    confidence, prediction = _as_measured(points, logged)
    return {
        "confidence interval (g)": list(map(_between, confidence.T)),
        "new plant (g)": list(map(_between, prediction.T)),
    }


@kept
def bands_as_measured(
    x: Array, points: Sequence[Point], cases: Array, logged: bool, also: Sequence[Point]
) -> Panel:
    """Draws both 95% bands in grams. The axes have room for `also`, the fit on the other scale."""
    confidence, prediction = _as_measured(points, logged)
    ylim = limits(prediction, _as_measured(also, not logged), cases[:, 1], 0, pad=0.03)
    if logged:
        title, shape = "The fit to ln(crop), back-transformed", "curve upwards, widen with the dose"
    else:
        title, shape = "A line fitted to the crop", "are nearly straight, hardly widen"
    stage = Stage(title, "dose x₀", "crop (g)", limits(x, pad=0.05), ylim)
    floor = "stay above zero" if prediction.min() > 0 else "go below zero"

    def still(pen: Pen) -> None:
        pen.box(pen.xlim, (ylim[0], 0), SHADE)
        if -ylim[0] * pen.scale[1] > 14:  # the shaded strip is high enough for a label
            pen.text((pen.xlim[1], ylim[0]), "impossible", GUIDE, "right", "bottom", (-16, 3))
        for ink, (low, high) in ((NEW, prediction), (MEAN, confidence)):
            pen.band(x, low, high, ink)
            pen.curve(x, low, replace(ink, width=1))
            pen.curve(x, high, replace(ink, width=1))
        pen.dots(cases, DATA)
        key(pen, [("95% prediction band", NEW), ("95% confidence band", MEAN)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], prediction[:, i], replace(NEW, width=2.2, dashes=(4, 2.4)))
        pen.curve(x[i], confidence[:, i], replace(MEAN, width=4.5))
        pen.grip(x[i])
        return (
            f"The crops rise and spread out with the dose. The bands {shape}, and {floor}. "
            f"At dose {x[i]:g} the prediction interval is {_between(prediction[:, i])} grams."
        )

    return stage.film(range(len(x)), paint, still)


@kept
def median_and_mean(runs: Sequence[BackTransformed]) -> Panel:
    """Draws the crops' distribution, over a ladder of back-transformed confidence intervals."""
    median, top = runs[0].median, 1.75 * RUNGS
    xlim = 0.0, 2.2 * median
    stage = Stage(
        "Back-transformed 95% intervals", "crop (g)", "", xlim, (0, top), yticks={}, left=14
    )
    y = np.linspace(*xlim, 111)[1:]  # zero is left out, because it has no logarithm
    floor, peak = RUNGS + 1, top - 3  # the distribution is drawn between these heights

    def still(pen: Pen) -> None:
        pen.curve(xlim, floor, GUIDE)
        key_lines = [("covers", MEAN), ("or misses", OTHER), ("the mean", TRUTH)]
        for row, (words, ink) in enumerate(key_lines):
            pen.text((0, RUNGS), words, ink, "left", "top", (3, -2 - 13 * row))

    def paint(pen: Pen, run: BackTransformed) -> str:
        density = np.exp(-(np.log(y / median) ** 2) / (2 * run.sigma**2)) / y
        pen.band(y, floor, floor + (peak - floor) * density / density.max(), replace(NEW, fill=0.2))
        pen.text((xlim[1], floor), "single plants", NEW, "right", "bottom", (-2, 26))
        pen.curve(median, (0, top), TRUTH)
        pen.curve(run.mean, (0, top), replace(TRUTH, dashes=(4, 2)))
        pen.text((median, top), "true median", TRUTH, "right", "top", (-4, 0))
        pen.text((run.mean, top), "true mean", TRUTH, "left", "top", (4, 0))
        pen.grip(run.mean)
        return (
            f"Single crops have a longer tail on the right, so their mean is "
            f"{run.mean / median - 1:.0%} above their median. The intervals gather at the median."
        )

    panel = stage.film(runs, paint, still)
    corners = as_points([run.ends for run in runs], RUNGS)
    hits = np.array([run.covers(run.mean) for run in runs])
    inks = replace(OTHER, dashes=(2, 1.2), width=2.4), replace(MEAN, width=2.4)
    words = "intervals cover the mean."
    rungs = clouds.lines(stage, corners, hits, inks=inks, keep=RUNGS, down=1, words=words)
    return clouds.onto(panel, rungs)

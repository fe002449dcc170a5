"""Lesson 4's own pictures: the two errors in a prediction, and the place to play."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.figures import clouds, ellipses
from mvlesson.figures.marks import draw_zero, key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, TRUTH
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array

_GAP = replace(TRUTH, width=1.8)
_OWN_NOISE = replace(TRUTH, width=1, dashes=(1.2, 2))


@kept
def error_triangles(V: Array, e0: Array, Sigma: Array, outcomes: Sequence[str]) -> Panel:
    """Draws each sample's V and its new case's e0 as dots, and the latest pair as a triangle."""
    origin = np.zeros(2)
    stage = ellipses.round_centre("Two errors", outcomes, Region(origin, Sigma, 1), 3)

    def paint(pen: Pen) -> str:
        ellipses.mark_truth(pen, origin)
        key(pen, [("V", MEAN), ("ε₀", NEW), ("ε₀ − V", _GAP)])
        return (
            "Two lines leave the true mean: V goes to the fitted mean, and ε₀ to the new case. "
            "The prediction error joins their ends. Earlier ends form two clouds of one shape."
        )

    layers = [
        clouds.dots(stage, ends, inks=(None, replace(ink, opacity=0.35)), keep=300)
        for ends, ink in ((e0, NEW), (V, MEAN))
    ]
    for start, end, ink in ((0 * V, V, MEAN), (0 * V, e0, NEW), (V, e0, _GAP)):
        layers.append(clouds.lines(stage, np.stack([start, end], 1), inks=(None, ink), keep=1))
    return clouds.onto(stage.picture(paint), *layers)


@kept
def error_against_error(V: Array, e0: Array, variances: Sequence[float], outcome: str) -> Panel:
    """Draws each new case's e0 against its sample's V, in one outcome.

    `variances` are those of V and e0, and set the axes.
    """
    across, up = 3 * np.sqrt(variances)
    stage = Stage(
        "Does V tell us about ε₀?",
        f"V, the fitted mean’s error in {outcome}",
        "ε₀, the new case’s own error",
        (-across, across),
        (-up, up),
    )

    def paint(pen: Pen) -> str:
        draw_zero(pen)
        pen.curve(0, pen.ylim, GUIDE)
        return "Each dot is one sample. Together the dots form a cloud with no tilt."

    dots = clouds.dots(stage, np.column_stack([V, e0]), inks=(None, DATA), size=1.2)
    return clouds.onto(stage.picture(paint), dots)


@kept
def around_own_noise(
    points: Sequence[Point], level: float, largest: Region, outcomes: Sequence[str]
) -> Panel:
    """Draws both ellipses at each point, and that of Σ alone. The axes just hold `largest`."""
    own = replace(points[0], h0=0).new.region(level)  # with h₀ = 0, only Σ is left

    def still(pen: Pen) -> None:
        """The name is in the lower corner that a tilted ellipse leaves empty."""
        if own.covariance[0, 1] >= 0:
            corner, inwards = (pen.xlim[1], pen.ylim[0]), (-22, 17)
        else:
            corner, inwards = (pen.xlim[0], pen.ylim[0]), (22, 17)
        tail = np.array(corner) + np.array(inwards) / pen.scale
        on_ellipse = tail * np.sqrt(own.radius2 / own.distance2(tail))
        pen.line([tail, on_ellipse], GUIDE)
        pen.ellipse(own, _OWN_NOISE)
        pen.text(tail, "Σ alone", TRUTH, va="top", nudge=(0, -2))

    def paint(pen: Pen, point: Point) -> str:
        side = "outside" if point.h0 > 1 else "inside"
        pair = ellipses.draw_pair(pen, point, level)
        return f"{pair} The mean's lies {side} the ellipse of Σ alone."

    return _holding(f"Two {level:.0%} ellipses", outcomes, largest).film(points, paint, still)


@kept
def _holding(title: str, outcomes: Sequence[str], largest: Region) -> Stage:
    return ellipses.round_centre(title, outcomes, largest, 1.08 * np.sqrt(largest.radius2))

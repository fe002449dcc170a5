"""Repeated samples in the outcome plane, one mark per repeat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.ellipses import draw_pair, extent, label, mark_truth
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import DATA, MEAN, OTHER
from mvlesson.numeric import Point, Region
from mvlesson.numeric.arrays import Array

MOST_DOTS, MOST_REGIONS = 1000, 25  # the latest are drawn; all are counted
FAINT = replace(MEAN, width=0.6, fill=0, opacity=0.45)


def cloud(pen: Pen, points: Array, inside: np.ndarray) -> None:
    """Dots for hits and crosses for misses, smaller as they grow in number."""
    points, inside = points[-MOST_DOTS:], inside[-MOST_DOTS:]
    size = 4.5 if len(points) <= 60 else 1.9
    pen.dots(points[inside], DATA, size)
    pen.crosses(points[~inside], OTHER, size + 1.5)


def fitted_means(stage: Stage, truths: Sequence[Point], fits: Sequence[Array]) -> Panel:
    """At each x₀, every sample's fitted mean, and the 95% ellipse round the true mean."""

    def paint(pen: Pen, i: int) -> str:
        region = truths[i].mean.region()
        inside = region.contains(fits[i])
        pen.ellipse(region, replace(MEAN, fill=0.1))
        cloud(pen, fits[i], inside)
        mark_truth(pen, region.centre)
        label(pen, region, "95% ellipse", MEAN)
        return (
            f"{inside.sum()} of {len(inside)} fitted means lie in an ellipse round the true mean. "
            f"It {extent(region)}, tilted at {region.angle:.0f} degrees."
        )

    return stage.film(range(len(truths)), paint)


def own_regions(stage: Stage, around_truth: Region, fits: Array) -> Panel:
    """Each sample's own ellipse, round its fitted mean. The truth stays where it is."""

    def paint(pen: Pen) -> str:
        latest = fits[-MOST_REGIONS:]
        hits = around_truth.contains(latest)
        for centre in latest[hits][:-1] if hits[-1] else latest[hits]:
            pen.ellipse(replace(around_truth, centre=centre), FAINT)
        for centre in latest[~hits]:
            pen.ellipse(replace(around_truth, centre=centre), OTHER)
        newest = replace(around_truth, centre=latest[-1])
        ink = MEAN if hits[-1] else replace(OTHER, fill=0.15)
        pen.ellipse(newest, ink)
        verdict = "holds the truth" if hits[-1] else "misses"
        pen.text((pen.xlim[1], pen.ylim[1]), f"the latest (shaded) {verdict}", ink, "right", "top")
        mark_truth(pen, around_truth.centre)
        return f"{hits.sum()} of the latest {len(hits)} samples' ellipses hold the fixed true mean."

    return stage.picture(paint)


def prediction_errors(stage: Stage, points: Sequence[Point], errors: Sequence[Array]) -> Panel:
    """New case minus fitted mean, with both ellipses, centred on zero."""

    def paint(pen: Pen, i: int) -> str:
        inside = points[i].new.region().contains(errors[i])
        cloud(pen, errors[i], inside)
        caught = points[i].mean.region().contains(errors[i]).sum()
        return draw_pair(pen, points[i]) + (
            f" Of {len(inside)} new cases the first holds {caught} and the second {inside.sum()}."
        )

    return stage.film(range(len(points)), paint)

"""Whole pictures of the fitted mean alone. Their axes are not redrawn when Σ₁₂ changes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures import clouds, ellipses
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.two_outcomes import along
from mvlesson.numeric import Fit, Region, quantiles
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept, shared


@kept
def mean_ellipse(model: Fit, x: Array, outcomes: Sequence[str]) -> Panel:
    """The mean's 95% ellipse, on axes that hold it at every x."""
    points = along(model, x)
    ends = [point.mean.region() for point in (points[0], points[-1])]  # which reach the furthest
    return ellipses.mean_only(_plane("The mean’s 95% ellipse", outcomes, ends), points)


def mean_cloud(
    regions: Sequence[Region],
    errors: Sequence[Array],
    inside: Sequence[np.ndarray],
    outcomes: Sequence[str],
) -> Panel:
    """At each x, the fitted means' errors under a region round zero. More redraw no ellipse."""
    radius2 = quantiles.radius2(0.98, 2, None)
    ends = [replace(region, radius2=radius2) for region in (regions[0], regions[-1])]
    plane = _plane("Fitted mean minus true mean", outcomes, ends)
    panel = shared(clouds.round_truth, plane, regions)
    return clouds.scatter(panel, plane, errors, inside, "fitted means lie in it.")


@kept
def own_ellipses(model: Fit, x0: Array, fits: Array, outcomes: Sequence[str]) -> Panel:
    """Each sample's own ellipse round its fitted mean. The model is the truth."""
    region = model.at(x0).mean.region()
    plane = _plane("Each sample’s own 95% ellipse", outcomes, [replace(region, radius2=5.8**2)])
    return clouds.own_regions(plane, region, fits)


def _plane(title: str, outcomes: Sequence[str], regions: Sequence[Region]) -> Stage:
    """A region's extent along each axis depends on the variances alone."""
    upright = [replace(r, covariance=np.diag(r.covariance.diagonal())) for r in regions]
    return shared(ellipses.plane, title, outcomes, upright)

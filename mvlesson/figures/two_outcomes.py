"""The lessons' whole pictures of a fit with two outcomes. `x` is a slider's grid."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common import quantiles
from mvlesson.common.remembering import kept
from mvlesson.figures import clouds, ellipses, split
from mvlesson.figures.marks import key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import MEAN, NEW, OTHER, TRUTH
from mvlesson.numeric import Fit, Point, Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.summaries import Summaries


@kept
def along(model: Fit | Summaries, x: Array) -> tuple[Point, ...]:
    """Returns the fit at (1, x) for each x; or, given a table, at each of its rows."""
    return tuple(model.at(row if np.ndim(row) else [1, row]) for row in x)


@kept
def two_ellipses(
    model: Fit | Summaries, x: Array, outcomes: Sequence[str], residuals: Array | None = None
) -> Panel:
    """Draws the mean's 95% ellipse and the new case's, on axes that hold them at every x."""
    points, title = along(model, x), "Two 95% ellipses"
    regions = [point.new.region() for point in points]
    centre_moves = np.ptp([point.fitted for point in points], axis=0).any()
    if centre_moves:
        dots = [] if residuals is None else [point.fitted + residuals for point in points]
        plane = ellipses.plane(title, outcomes, regions, *dots)
    else:
        plane = _round_largest(title, outcomes, regions)
    return ellipses.both(plane, points, residuals)


def _round_largest(title: str, outcomes: Sequence[str], regions: Sequence[Region]) -> Stage:
    largest = max(regions, key=lambda region: region.covariance.trace())
    return ellipses.round_centre(title, outcomes, largest, 1.08 * np.sqrt(largest.radius2))


@kept
def variance_along(
    model: Fit | Summaries, x: Array, label: str, observed: Array, *, new: bool = True
) -> Panel:
    """Draws h₀, and 1 + h₀ if `new`, against x."""
    return split.along_x(label, x, along(model, x), np.ravel(observed), new=new)


@kept
def variance_by_outcome(model: Fit, x0: Array, outcomes: Sequence[str]) -> Panel:
    """Draws each outcome's variance at x₀, in its two parts."""
    return split.by_outcome(model.at(x0), outcomes)


def error_cloud(
    model: Fit, x: Array, errors: Sequence[Array], title: str, outcomes: Sequence[str]
) -> Panel:
    """Draws prediction errors at each x, under both ellipses.

    A dot has the colour of the smaller ellipse that holds it, and a cross is outside both.
    """
    plane, both = _round_zero(model, x, title, outcomes)
    ellipses_in = [
        ellipses.count_inside(pair, each)
        for pair, each in zip(_regions(model, x), errors, strict=True)
    ]
    words = "new cases lie in the larger."
    inks = OTHER, replace(NEW, opacity=0.7), replace(MEAN, opacity=0.55)
    return clouds.onto(both, clouds.dots(plane, errors, ellipses_in, inks=inks, words=words))


@kept
def two_errors(V: Array, e0: Array, Sigma: Array, outcomes: Sequence[str]) -> Panel:
    """Draws each row's V and e0, and the prediction error between them, in a frame."""
    reach = 1.25 * (abs(np.vstack([V, e0])) / np.sqrt(np.diag(Sigma))).max()
    origin = np.zeros(2)
    stage = ellipses.round_centre("Two errors", outcomes, Region(origin, np.array(Sigma), 1), reach)

    def paint(pen: Pen, i: int) -> str:
        corners = np.array([origin, V[i], e0[i]])
        pen.line(corners[[0, 1]], MEAN)
        pen.line(corners[[0, 2]], NEW)
        pen.line(corners[[1, 2]], replace(TRUTH, width=2.4))
        names = ("true mean", TRUTH), ("fitted mean", MEAN), ("new case", NEW)
        # Each name goes outside the triangle: below, above or beside its corner.
        lowest, _, highest = corners[:, 1].argsort()
        for k, (name, ink) in enumerate(names):
            corner = corners[k]
            pen.dots(corner, ink, 7)
            if k == lowest:
                pen.text(corner, name, ink, nudge=(0, -12))
            elif k == highest:
                pen.text(corner, name, ink, nudge=(0, 12))
            else:
                x, y = corners[[lowest, highest]].T  # the side that faces this corner
                if corner[0] > np.interp(corner[1], y, x):
                    pen.text(corner, name, ink, "left", nudge=(7, 0))
                else:
                    pen.text(corner, name, ink, "right", nudge=(-7, 0))
        key(pen, [("V", MEAN), ("ε₀", NEW), ("prediction error", replace(TRUTH, width=2.4))])
        pairs = ("({:.3g}, {:.3g})".format(*row) for row in (V[i], e0[i], e0[i] - V[i]))
        return "V is {} and ε₀ is {}, so the prediction error is {}.".format(*pairs)

    return stage.film(range(len(V)), paint)


def caught(model: Fit, x: Array, errors: Sequence[Array]) -> dict[str, list[Share]]:
    """Returns the share of the errors in each ellipse, at each x."""
    in_mean, in_new = [], []
    for point, (mean, new), e in zip(along(model, x), _regions(model, x), errors, strict=True):
        # Measured against (1 + h₀)Σ, the mean's ellipse has this smaller squared radius.
        radius2 = mean.radius2 * point.mean.multiplier / point.new.multiplier
        limit = quantiles.level_of(radius2, 2, point.noise.df)
        in_mean.append(Share.of(mean.contains(e)).towards(limit))
        in_new.append(Share.of(new.contains(e)).towards(0.95))
    return {"in the mean’s ellipse": in_mean, "in the new case’s ellipse": in_new}


@kept
def _regions(model: Fit, x: Array) -> list[tuple[Region, Region]]:
    centred = [point.centred() for point in along(model, x)]
    return [(point.mean.region(), point.new.region()) for point in centred]


@kept
def _round_zero(model: Fit, x: Array, title: str, outcomes: Sequence[str]) -> tuple[Stage, Panel]:
    centred = [point.centred() for point in along(model, x)]
    plane = _round_largest(title, outcomes, [point.new.region() for point in centred])

    def still(pen: Pen) -> None:
        key(pen, [("new case", NEW), ("mean", MEAN)])  # in the corner, clear of the dots

    def paint(pen: Pen, point: Point) -> str:
        return ellipses.draw_pair(pen, point, labelled=False)

    return plane, plane.film(centred, paint, still)

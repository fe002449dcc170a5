"""The lessons' whole pictures of a fit with two outcomes. `x` is a slider's grid."""

from collections.abc import Sequence

import numpy as np

from mvlesson.figures import clouds, ellipses, split
from mvlesson.figures.stage import Panel, Stage
from mvlesson.numeric import Fit, Point, Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.summaries import Summaries
from mvlesson.shared import kept


@kept
def along(model: Fit | Summaries, x: Array) -> tuple[Point, ...]:
    """The fit at (1, x) for each x; or, given a table, at each of its rows."""
    return tuple(model.at(row if np.ndim(row) else [1, row]) for row in x)


@kept
def two_ellipses(
    model: Fit | Summaries,
    x: Array,
    outcomes: Sequence[str],
    residuals: Array | None = None,
    raw: Array | None = None,
) -> Panel:
    """The mean's 95% ellipse and the new case's, on axes that hold them at every x."""
    points = along(model, x)
    plane = ellipses.plane("Two 95% ellipses", outcomes, [point.new.region() for point in points])
    return ellipses.both(plane, points, residuals, raw)


@kept
def variance_along(
    model: Fit | Summaries, x: Array, label: str, observed: Array | None = None, *, new: bool = True
) -> Panel:
    """h₀, and 1 + h₀ if `new`, against x."""
    seen = None if observed is None else np.ravel(observed).astype(float)
    return split.along_x(label, x, along(model, x), seen, new=new)


@kept
def variance_by_outcome(model: Fit, x0: Array, outcomes: Sequence[str]) -> Panel:
    return split.by_outcome(model.at(x0), outcomes)


def error_cloud(
    model: Fit, x: Array, errors: Sequence[Array], title: str, outcomes: Sequence[str]
) -> Panel:
    """Prediction errors at each x, under both ellipses. More errors redraw no ellipse."""
    plane, both = _round_zero(model, x, title, outcomes)
    inside = [new.contains(e) for (_, new), e in zip(_regions(model, x), errors, strict=True)]
    return clouds.scatter(both, plane, errors, inside, "new cases lie in the larger.")


def caught(model: Fit, x: Array, errors: Sequence[Array]) -> dict[str, list[Share]]:
    """The share of the errors in each ellipse, at each x."""
    pairs = list(zip(_regions(model, x), errors, strict=True))
    return {
        "in the mean’s ellipse": [Share.of(mean.contains(e)) for (mean, _), e in pairs],
        "in the new case’s ellipse": [Share.of(new.contains(e)) for (_, new), e in pairs],
    }


@kept
def _regions(model: Fit, x: Array) -> list[tuple[Region, Region]]:
    centred = [point.centred() for point in along(model, x)]
    return [(point.mean.region(), point.new.region()) for point in centred]


@kept
def _round_zero(model: Fit, x: Array, title: str, outcomes: Sequence[str]) -> tuple[Stage, Panel]:
    centred = [point.centred() for point in along(model, x)]
    plane = ellipses.plane(title, outcomes, [point.new.region(0.99) for point in centred])
    return plane, ellipses.both(plane, centred)

"""The lessons' whole pictures of a fit with one outcome. `points` has the fit at each of `x`."""

from collections.abc import Sequence

import numpy as np

from mvlesson.figures import bands
from mvlesson.figures.stage import Panel
from mvlesson.numeric import Fit, Point
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept


@kept
def two_bands(
    points: Sequence[Point],
    x: Array,
    labels: Sequence[str],
    case_x: Array,
    case_y: Array,
    observed: Array | None = None,
    also: Sequence[Point] = (),
) -> Panel:
    """Both 95% bands, and the cases as dots. The axes have room for the intervals of `also`."""
    plane = bands.plane(labels, x, [*points, *also], case_y)
    return bands.along_x(plane, x, points, np.column_stack([case_x, case_y]), observed)


@kept
def two_margins(
    points: Sequence[Point],
    x: Array,
    labels: Sequence[str],
    observed: Array | None = None,
    log: bool = False,
) -> Panel:
    """Half of each interval's width. The curves are named where they are furthest apart."""
    curves = bands.both_margins(points, label_at=int(np.argmin([point.h0 for point in points])))
    return bands.margins(labels, x, curves, observed, log)


@kept
def growing_bands(
    truth: Fit, observed: Array, labels: Sequence[str], cases: list[Array], models: list[Fit]
) -> Panel:
    """A frame for each sample and its fit, over the range of the observed x."""
    x = np.linspace(observed.min(), observed.max(), 22)
    rows = np.column_stack([np.ones(len(x)), x])
    fits = [[model.at(row) for row in rows] for model in models]
    return bands.by_sample(labels, x, truth.predict(rows)[:, 0], fits, cases)

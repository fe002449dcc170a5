"""The lessons' whole pictures of a fit with one outcome. `points` has the fit at each of `x`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures import bands
from mvlesson.figures.marks import key, mark_observed, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, NEW, TRUTH
from mvlesson.numeric import Fit, Point, Repeats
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
    stage = bands.plane(labels, x, [*points, *also], case_y)
    edge = x, bands.edges([point.new for point in points])[1]

    def still(pen: Pen) -> None:
        if observed is not None:
            mark_observed(pen, observed)
        bands.draw_bands(pen, x, points)
        bands.draw_cases(pen, np.column_stack([case_x, case_y]))

    def paint(pen: Pen, i: int) -> str:
        return bands.draw_intervals(pen, x[i], points[i], edge=edge)

    return stage.film(range(len(x)), paint, still)


@kept
def two_margins(
    points: Sequence[Point],
    x: Array,
    labels: Sequence[str],
    observed: Array | None = None,
    log: bool = False,
) -> Panel:
    """Half of each interval's width. The curves are named where they are furthest apart."""
    label_at = int(np.argmin([point.h0 for point in points]))
    curves = [
        bands.Curve("new case", NEW, [bands.margin(point.new) for point in points], label_at),
        bands.Curve("mean", MEAN, [bands.margin(point.mean) for point in points], label_at),
    ]
    return bands.margins(labels, x, curves, observed, log)


@kept
def growing_bands(
    truth: Fit, observed: Array, labels: Sequence[str], cases: list[Array], models: list[Fit]
) -> Panel:
    """A frame for each sample and its fit, over the true line and the range of the observed x."""
    x = np.linspace(observed.min(), observed.max(), 22)
    rows = np.column_stack([np.ones(len(x)), x])
    fits = [[model.at(row) for row in rows] for model in models]
    stage = bands.plane(labels, x, [point for points in fits for point in points], cases[-1][:, 1])

    def paint(pen: Pen, i: int) -> str:
        bands.draw_cases(pen, cases[i])
        bands.draw_bands(pen, x, fits[i])
        pen.curve(x, truth.predict(rows)[:, 0], replace(TRUTH, width=0.8))
        key(pen, [("true line", TRUTH), ("band for the mean", MEAN), ("band for a new case", NEW)])
        middle = fits[i][len(x) // 2]
        return (
            f"With {len(cases[i])} cases, the middle of the mean's band reaches "
            f"{bands.margin(middle.mean):.3g} either side, and the new case's "
            f"{bands.margin(middle.new):.3g}."
        )

    return stage.film(range(len(cases)), paint)


@kept
def bundle(
    truth: Fit, samples: Repeats, x: Array, labels: Sequence[str], observed: Array
) -> tuple[Panel, Panel]:
    """The fitted lines, and the same minus the true line. `labels` has x and both y."""
    rows = np.column_stack([np.ones(len(x)), x])
    true, fitted = truth.predict(rows)[:, 0], samples.coefficients[:, :, 0] @ rows.T
    reach = 3 * np.sqrt(truth.h0(rows) * truth.S.item())  # so that other samples keep the axes
    ends, count = [0, -1], len(fitted)

    def lines(title: str, label: str, centre: Array, heights: Array) -> Panel:
        ylim = under_key(centre - reach, centre + reach, heights)
        stage = Stage(title, labels[0], label, limits(x, pad=0.03), ylim)

        def still(pen: Pen) -> None:
            mark_observed(pen, observed)
            for line in heights:
                pen.curve(x[ends], line[ends], replace(MEAN, width=0.7, opacity=0.4))
            pen.curve(x[ends], centre[ends], TRUTH)
            key(pen, [("true line", TRUTH)])

        def paint(pen: Pen, i: int) -> str:
            at = heights[:, i]
            pen.curve(x[i], (ylim[0], at.min()), GUIDE)
            pen.dots(np.column_stack([np.full(count, x[i]), at]), replace(MEAN, opacity=0.7), 4.5)
            return f"{title}. At x₀ = {x[i]:g} they run from {at.min():.3g} to {at.max():.3g}."

        return stage.film(range(len(x)), paint, still)

    return (
        lines(f"The fitted lines of {count} samples", labels[1], true, fitted),
        lines("The same lines, minus the true line", labels[2], 0 * true, fitted - true),
    )

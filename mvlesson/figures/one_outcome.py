"""The lessons' whole pictures of a fit with one outcome. `points` has the fit at each of `x`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept, shared
from mvlesson.common.words import minus
from mvlesson.figures import bands, clouds
from mvlesson.figures.marks import as_points, key, mark_observed, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, NEW, SHADE, TRUTH
from mvlesson.numeric import Fit, Point, Repeats
from mvlesson.numeric.arrays import Array, with_ones

BAND_STEPS = 15  # corners along a band that is drawn again in every frame
REACH = replace(SHADE, fill=0.06)  # shades the area within which a case can be dragged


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
    """Draws both 95% bands, and the cases as dots.

    The axes have room for the intervals of `also`.
    """
    stage = bands.plane(labels, x, [*points, *also], case_y)
    return _along(stage, points, x, np.column_stack([case_x, case_y]), observed, 0.95)


@kept
def adjustable_bands(
    model: Fit, x: Array, labels: Sequence[str], cases: Array, level: float, heights: Array
) -> Panel:
    """Draws both bands at any level, for cases in rows (x, y). The axes are fixed by `heights`."""
    title, xlim = f"Two {level * 100:g}% bands", limits(x, pad=0.03)
    low, high = limits(heights, pad=0)
    stage = shared(Stage, title, labels[0], labels[1], xlim, (low, high + 0.1 * (high - low)))
    points = [model.at([1, at]) for at in x]
    return _along(stage, points, x, cases, np.array(limits(cases[:, 0], pad=0)), level)


@kept
def room_for_bands(
    samples: Sequence[tuple[list[Array], list[Fit]]], x: Array, level: float
) -> tuple[float, float]:
    """Returns limits that hold the cases and the bands of all these `growing` samples."""
    heights = []
    for cases, models in samples:
        heights.append(cases[-1][:, 1])  # the largest sample includes all the others
        for model in models:
            for end in (x[0], x[-1]):  # a band is highest and lowest at its ends
                heights.append(model.at([1, end]).new.interval(level))
    return limits(*heights, pad=0.01)


def _along(
    stage: Stage,
    points: Sequence[Point],
    x: Array,
    cases: Array,
    observed: Array | None,
    level: float,
) -> Panel:
    """The bands and the cases stay still, and each frame has both intervals at one x."""
    edge = x, bands.edges([point.new for point in points], level)[1]
    narrowest = x[np.argmin([point.h0 for point in points])]
    scene = minus(f"A fitted line inside two bands, which are narrowest near {narrowest:g}.")

    def still(pen: Pen) -> None:
        if observed is not None:
            mark_observed(pen, observed)
        bands.draw_bands(pen, x, points, level)
        bands.draw_cases(pen, cases)

    def paint(pen: Pen, i: int) -> str:
        intervals = bands.draw_intervals(pen, x[i], points[i], level, edge)
        pen.grip(x[i])
        return f"{scene} {bands.compared(points[i])} {intervals}"

    return stage.film(range(len(x)), paint, still)


@kept
def dragged_case(
    given: Fit, others: Array, places: Array, models: Sequence[Fit], labels: Sequence[str]
) -> Panel:
    """Draws the line and both bands with one case at each of `places`, and `others` where they are.

    Cases and places are rows (x, y), and `models` has the fit for each place. The line of the
    `given` fit stays for comparison.
    """
    x = np.linspace(*limits(places[:, 0], others[:, 0], pad=0), BAND_STEPS)
    rows = with_ones(x)
    fits = [[model.at(row) for row in rows] for model in models]
    ends = bands.edges([points[k].new for points in fits for k in (0, -1)])
    ylim = under_key(ends, places[:, 1], others[:, 1])
    stage = Stage("Two 95% bands", labels[0], labels[1], limits(x, pad=0.04), ylim)
    before = replace(TRUTH, width=0.9, dashes=(1, 2))

    def still(pen: Pen) -> None:
        pen.box(limits(places[:, 0], pad=0), limits(places[:, 1], pad=0), REACH)
        key(pen, [("for the mean", MEAN), ("for a new case", NEW)])

    def paint(pen: Pen, i: int) -> str:
        bands.draw_bands(pen, x, fits[i])
        pen.curve(x[[0, -1]], given.predict(rows[[0, -1]])[:, 0], before)
        bands.draw_cases(pen, others)
        pen.dots(places[i], TRUTH, 7)
        pen.grip(*places[i])
        return _after_a_move(given, models[i], places[i], len(others) + 1)

    return stage.film(range(len(places)), paint, still)


def _after_a_move(given: Fit, model: Fit, place: Array, n: int) -> str:
    """Returns alt text that compares the fit after a case is moved with the `given` fit."""
    first, slope = given.coefficients[1, 0], model.coefficients[1, 0]
    scene = (
        f"{n} cases, their line and two bands. One case is at ({place[0]:g}, {place[1]:g}). "
        f"The slope is {slope:z.3g}"
    )
    if np.allclose([slope, model.S.item()], [first, given.S.item()]):
        return minus(f"{scene}, as at the start.")
    scene += f", and was {first:z.3g} at the start."
    if given.S.item() > 1e-18:  # a perfect fit has no width to compare with
        times = np.sqrt(model.S.item() / given.S.item())
        scene += f" At their narrowest, both bands are {times:.1f} times as wide as they were."
    return minus(scene)


@kept
def two_margins(
    points: Sequence[Point],
    x: Array,
    labels: Sequence[str],
    observed: Array | None = None,
    log: bool = False,
) -> Panel:
    """Draws half of each interval's width. The curves are named where they are furthest apart."""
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
    """Draws each sample and its bands in a frame, over the range of the observed x."""
    x = np.linspace(observed.min(), observed.max(), 22)
    rows = with_ones(x)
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
    """Draws two pictures: the samples' fitted lines, and the same lines minus the true line.

    `labels` name x, and then each picture's y. `truth` has the true line and σ², and `observed` has
    the x of every case of a sample.
    """
    rows = with_ones(x)
    true, fitted = truth.predict(rows)[:, 0], samples.coefficients[:, :, 0] @ rows.T
    h0 = 1 / len(observed) + (x - observed.mean()) ** 2 / (len(observed) * observed.var())
    sds = np.sqrt(h0 * truth.S.item())
    reach = 3.5 * sds
    ends = [0, -1]

    def lines(title: str, label: str, centre: Array, heights: Array) -> Panel:
        ylim = limits(centre - reach, centre + reach, pad=0)
        stage = shared(Stage, title, labels[0], label, limits(x, pad=0.03), ylim)

        def paint(pen: Pen, i: int) -> str:
            pen.curve(x[ends], centre[ends], TRUTH)
            pen.curve(x[i], (ylim[0], centre[i] - 3 * sds[i]), GUIDE)
            pen.grip(x[i])
            return minus(
                f"{title}. They lie closest together near {x[sds.argmin()]:g}, and spread out on "
                f"both sides. At x₀ = {x[i]:g} they are {sds[i] / sds.min():.1f} times as far "
                "apart as there."
            )

        def still(pen: Pen) -> None:
            mark_observed(pen, observed)
            key(pen, [("true line", TRUTH), ("a sample’s line", replace(MEAN, width=0.9))])

        corners = as_points(x[ends], heights[:, ends])
        at_x0 = as_points(x[:, None], heights.T)
        return clouds.onto(
            stage.film(range(len(x)), paint, still),
            clouds.lines(stage, corners),
            clouds.dots(stage, at_x0, inks=(None, replace(MEAN, opacity=0.7)), keep=40),
        )

    return (
        lines("Each sample’s fitted line", labels[1], true, fitted),
        lines("The same lines, minus the true line", labels[2], 0 * true, fitted - true),
    )

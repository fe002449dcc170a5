"""Many intervals from one straight line: bands, their multipliers, and combinations of cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mvlesson.common.quantiles import level_of, scheffe, scheffe_level, two_sided_t
from mvlesson.common.remembering import kept, shared
from mvlesson.common.words import joined, minus
from mvlesson.figures import clouds
from mvlesson.figures.layers import Layer
from mvlesson.figures.marks import as_points, key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, SHADE, TRUTH, Ink
from mvlesson.numeric.arrays import Array, with_ones
from mvlesson.simulations.whole_line import Lines

ROWS, DOTS = 40, 400  # so many of the latest samples are drawn; all are counted
MISS = replace(OTHER, width=3.5, dashes=None)
COVERS, MISSES = replace(MEAN, width=1), replace(OTHER, width=1, dashes=None, fill=0.15)


def _stretches(stage: Stage, x: Array, missed: np.ndarray, y: float, **how: Any) -> list[Layer]:
    """Marks, at the height y, where each sample's band misses. `missed` has a column for each x.

    A band misses on at most two stretches of x. One layer has the first stretch from the left,
    and another has the first from the right.
    """
    never_misses = ~missed.any(axis=1)
    layers = []
    for ends in (_first_stretch(x, missed), _first_stretch(x[::-1], missed[:, ::-1])):
        corners = as_points(ends, y)
        layers.append(clouds.lines(stage, corners, never_misses, inks=(MISS, None), **how))
    return layers


def _first_stretch(x: Array, missed: np.ndarray) -> Array:
    """Returns, for each row of `missed`, the first and the last x of its first run of misses."""
    start = missed.argmax(axis=1)
    covers_again = (np.arange(len(x)) >= start[:, None]) & ~missed
    end = np.where(covers_again.any(axis=1), covers_again.argmax(axis=1) - 1, len(x) - 1)
    return x[np.column_stack([start, np.maximum(end, start)])]


def _band_stage(label: str, lines: Lines, x: Array, most: float) -> Stage:
    """Returns axes that hold nearly every sample's band, for multipliers up to `most`."""
    variances = lines.model.h0(with_ones(x)) * lines.model.S.item()
    reach = (most + 1.5) * np.sqrt(variances.max())
    title, ylim = "The latest sample’s band", (-reach, 1.25 * reach)
    return shared(Stage, title, label, "fitted mean − true mean", (x[0], x[-1]), ylim)


def _bands(stage: Stage, lines: Lines, multipliers: Array) -> Layer:
    """Draws each sample's band, in a frame for each multiplier."""
    x = np.linspace(*stage.xlim, 17)
    error, reach = lines.error(x), multipliers[:, None, None] * lines.se(x)
    # A band's outline goes right along its lower edge, and back along its upper edge.
    low, high = error - reach, error + reach
    heights = np.concatenate([low, high[..., ::-1]], axis=-1)
    corners = as_points(np.concatenate([x, x[::-1]]), heights)
    covers = lines.worst <= multipliers[:, None]
    words = "bands cover the whole true line."
    return clouds.shapes(stage, corners, covers, inks=(MISSES, COVERS), words=words)


def _draw_truth(pen: Pen) -> None:
    pen.curve(pen.xlim, 0, TRUTH)
    pen.text((pen.xlim[1], pen.ylim[1]), "the true line is at 0", TRUTH, "right", nudge=(0, -17))
    key(pen, [("covers the whole line", COVERS), ("misses it somewhere", MISSES)])


@kept
def pointwise_bands(lines: Lines, grid: Array, label: str) -> tuple[Panel, Panel]:
    """Draws the latest sample's band, and where the samples' bands miss. A frame for each x₀."""
    x, t = np.linspace(grid[0], grid[-1], 91), two_sided_t(0.95, lines.model.df)
    band = _latest_band(lines, grid, label, x, t)
    return band, _ladder_of_misses(lines, grid, label, x, t)


def _latest_band(lines: Lines, grid: Array, label: str, x: Array, t: float) -> Panel:
    stage = _band_stage(label, lines, grid, t)

    def interval(pen: Pen, x0: float) -> str:
        pen.grip(x0)
        return f"The latest sample’s pointwise band, with its interval at x₀ = {x0:g}."

    error, reach = lines.error(grid).T, t * lines.se(grid).T
    ends = np.stack([error - reach, error + reach], axis=-1)
    intervals = clouds.lines(
        stage,
        as_points(grid[:, None, None], ends),
        ~lines.misses(grid, t).T,
        inks=(replace(MISS, width=2.4), replace(MEAN, width=2.4)),
        keep=1,
        words="intervals at x₀ cover the true mean.",
    )
    return clouds.onto(
        stage.film(grid, interval, _draw_truth),
        _bands(stage, lines, np.array([t])),
        *_stretches(stage, x, lines.misses(x, t), 0, keep=1),
        intervals,
    )


def _ladder_of_misses(lines: Lines, grid: Array, label: str, x: Array, t: float) -> Panel:
    missed = lines.misses(x, t)

    def upright(pen: Pen, x0: float) -> str:
        pen.curve(x0, (0, ROWS + 1), TRUTH)
        pen.grip(x0)
        return (
            "Each row is a sample, and is marked where its band misses the true line. Different "
            "samples miss at different places, so fewer miss at x₀ than miss somewhere."
        )

    title = f"Where the last {ROWS} bands miss"
    xlim, ylim = (grid[0], grid[-1]), (-1.5, ROWS + 8)
    ladder = shared(Stage, title, label, "one row per sample", xlim, ylim, yticks={}, left=20)
    rows = np.broadcast_to([(x[0], ROWS), (x[-1], ROWS)], (len(missed), 2, 2))
    inks = replace(MISS, width=1), replace(MEAN, width=1, opacity=0.3)
    names = [("the band misses here", MISS), ("it misses somewhere", inks[0])]
    return clouds.onto(
        ladder.film(grid, upright, lambda pen: key(pen, names)),
        clouds.lines(ladder, rows, lines.worst <= t, inks=inks, keep=ROWS, down=1),
        *_stretches(ladder, x, missed, ROWS, keep=ROWS, down=1),
    )


@kept
def widened_band(lines: Lines, grid: Array, label: str, multipliers: Array) -> tuple[Panel, Panel]:
    """Draws the latest sample's band, and the coverage in the long run.

    A frame for each multiplier.
    """
    plane = _band_stage(label, lines, grid, multipliers[-1])

    def widened(pen: Pen, each: float) -> str:
        pen.text((plane.xlim[1], plane.ylim[1]), f"± {each:.4g} SE", TRUTH, "right", nudge=(0, -5))
        return f"The latest sample’s band reaches {each:.4g} standard errors from its fitted line."

    band = clouds.onto(
        plane.film(multipliers, widened, _draw_truth), _bands(plane, lines, multipliers)
    )
    return band, _coverage_by_multiplier(multipliers, lines.model.df)


def _coverage_by_multiplier(k: Array, df: int) -> Panel:
    t, W = two_sided_t(0.95, df), scheffe(0.95, 2, df)
    at_one = 100 * np.array([level_of(each**2, 1, df) for each in k])
    whole = 100 * np.array([scheffe_level(each, 2, df) for each in k])
    floor = 5 * np.floor(whole[0] / 5) - 2

    def still(pen: Pen) -> None:
        pen.curve(pen.xlim, 95, GUIDE)
        for name, each in (("t", t), ("W", W)):
            pen.curve(each, (floor, 95), GUIDE)
            pen.text((each, floor), name, TRUTH, "left", "bottom", (3, 8))
        pen.curve(k, at_one, replace(DATA, width=1.8))
        pen.curve(k, whole, MEAN)
        pen.text((k[0], 100), "at one x₀", GUIDE, "left", "top", (2, -3))
        pen.text((W, 95), "whole line", MEAN, "left", "top", (6, -8))

    def paint(pen: Pen, i: int) -> str:
        pen.dots((k[i], at_one[i]), GUIDE, 7)
        pen.dots((k[i], whole[i]), MEAN, 7)
        pen.grip(k[i])
        return f"Coverage is {at_one[i]:.1f}% at one x₀, and {whole[i]:.1f}% for the whole line."

    title = "Coverage in the long run"
    ticks = {float(y): f"{y}%" for y in (50, 60, 70, 80, 90, 95, 100) if y >= floor}
    stage = Stage(title, "multiplier k", "", limits(k, pad=0.03), (floor, 101), yticks=ticks)
    return stage.film(range(len(k)), paint, still)


@kept
def rival_multipliers(
    title: str, g: Array, curves: Mapping[str, Sequence[float]], new: bool
) -> Panel:
    """Bonferroni's multiplier, then its rival's, against the number of intervals."""
    inks = OTHER, (NEW if new else MEAN)
    names, heights = list(curves), np.array(list(curves.values()))
    ylim = limits(heights, heights.max() + 0.25 * np.ptp(heights))
    ticks = {each: f"{each:g}" for each in g}
    stage = Stage(title, "number of intervals, g", "multiplier", limits(g), ylim, ticks)

    def still(pen: Pen) -> None:
        for curve, ink in zip(heights, inks, strict=True):
            pen.curve(g, curve, ink)
        key(pen, list(zip(curves, inks, strict=True)))

    def paint(pen: Pen, i: int) -> str:
        pen.curve(g[i], (ylim[0], heights[:, i].max()), GUIDE)
        for curve, ink in zip(heights, inks, strict=True):
            pen.dots((g[i], curve[i]), ink, 7)
        pen.grip(g[i])
        least = int(heights[:, i].argmin())
        verdict = f"{names[least]} is shorter" if np.ptp(heights[:, i]) > 1e-9 else "equal"
        pen.text((g[-1], ylim[0]), verdict, inks[least], "right", "bottom", (-5, 8))
        each = joined([f"{name} {curve[i]:.3f}" for name, curve in curves.items()])
        return f"{title}, with g = {g[i]:g}, the multipliers are {each}: {verdict}."

    return stage.film(range(len(g)), paint, still)


@kept
def two_fitted_means(lines: Lines, first: float, grid: Array) -> tuple[Panel, Panel]:
    """Draws two fitted means' errors, and the variances of their total and their difference.

    One mean is at `first`. The other is at each x of the grid, in a frame of its own.
    """
    model = lines.model
    covariances = [model.at_each([[1, first], [1, x]]).H0 * model.S.item() for x in grid]
    return _paired_errors(lines, first, grid, covariances), _variance_bars(covariances)


def _paired_errors(lines: Lines, first: float, grid: Array, covariances: Sequence[Array]) -> Panel:
    reach = 3 * np.sqrt(np.max([np.diag(V) for V in covariances], axis=0))
    labels = "Errors in two fitted means", f"error at {first:g}", "error at x₀"
    stage = Stage(*labels, (-reach[0], reach[0]), (-reach[1], reach[1]))

    def cloud(pen: Pen, i: int) -> str:
        V = covariances[i]
        r = V[0, 1] / np.sqrt(V[0, 0] * V[1, 1])
        words = minus(f"correlation {r:z.2f}")
        pen.text((0, reach[1]), words, TRUTH, va="top", nudge=(0, -1))
        if r > 0.2:
            slope = "rises"
        elif r < -0.2:
            slope = "falls"
        else:
            slope = "hardly slopes"
        return f"The cloud {slope}: the errors at {first:g} and at {grid[i]:g} have {words}."

    errors = as_points(lines.error(np.array([first])).T, lines.error(grid).T)
    ink = replace(MEAN, opacity=0.55)
    dots = clouds.dots(stage, errors, inks=(None, ink), keep=DOTS, size=1.5)
    return clouds.onto(stage.film(range(len(grid)), cloud), dots)


def _variance_bars(covariances: Sequence[Array]) -> Panel:
    """The total and the difference have the variances added, plus or minus twice the covariance."""
    names = "total", "variances added", "difference"
    inks: tuple[Ink, ...] = MEAN_BAR, replace(SHADE, fill=0.4), MEAN_BAR
    heights = np.array([np.trace(V) + 2 * V[0, 1] * np.array([1, 0, -1]) for V in covariances])

    def bars(pen: Pen, i: int) -> str:
        for place, (height, ink) in enumerate(zip(heights[i].clip(0), inks, strict=True)):
            pen.box((place - 0.3, place + 0.3), (0, height), ink)
            pen.text((place, height), f"{height:.3f}", TRUTH, va="bottom", nudge=(0, 2))
        found = "; ".join(f"{name}, {v:z.3f}" for name, v in zip(names, heights[i], strict=True))
        return f"Variances: {found}."

    ylim = 0, 1.1 * heights.max()
    ticks = {float(place): name for place, name in enumerate(names)}
    stage = Stage("Their total and difference", "", "variance", (-0.5, 2.5), ylim, ticks)
    return stage.film(range(len(covariances)), bars)

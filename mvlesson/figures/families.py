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
from mvlesson.figures.marks import key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, SHADE, TRUTH, Ink
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.whole_line import Lines

ROWS, DOTS = 40, 400  # of the latest samples that are drawn; all are counted
MISS = replace(OTHER, width=3.5, dashes=None)
COVERS, MISSES = replace(MEAN, width=1), replace(OTHER, width=1, dashes=None, fill=0.15)


def _stretches(stage: Stage, x: Array, missed: np.ndarray, y: float, **how: Any) -> list[Layer]:
    """Where each sample's band misses, at the height y. That is at most two stretches of x."""
    layers = []
    for along, misses in ((x, missed), (x[::-1], missed[:, ::-1])):
        start = misses.argmax(axis=1)
        is_after = np.arange(len(x)) >= start[:, None]
        end = np.c_[is_after & ~misses, np.ones(len(misses))].argmax(axis=1) - 1
        ends = along[np.column_stack([start, np.maximum(end, start)])]
        corners = np.stack([ends, np.full(ends.shape, y)], axis=-1)
        layers.append(clouds.lines(stage, corners, ~misses.any(axis=1), inks=(MISS, None), **how))
    return layers


def _band_stage(label: str, lines: Lines, x: Array, most: float) -> Stage:
    variances = lines.model.h0(np.column_stack([np.ones(len(x)), x])) * lines.model.S.item()
    reach = (most + 1.5) * np.sqrt(variances.max())
    title, ylim = "The latest sample’s band", (-reach, 1.25 * reach)
    return shared(Stage, title, label, "fitted mean − true mean", (x[0], x[-1]), ylim)


def _bands(stage: Stage, lines: Lines, multipliers: Array) -> Layer:
    """Each sample's band, in a frame for each multiplier."""
    x = np.linspace(*stage.xlim, 17)
    error, reach = lines.error(x), multipliers[:, None, None] * lines.se(x)
    outline = np.concatenate([error - reach, (error + reach)[..., ::-1]], axis=-1)
    corners = np.stack(np.broadcast_arrays(np.r_[x, x[::-1]], outline), axis=-1)
    covers, words = lines.worst <= multipliers[:, None], "bands cover the whole true line."
    return clouds.shapes(stage, corners, covers, inks=(MISSES, COVERS), words=words)


def _draw_truth(pen: Pen) -> None:
    pen.curve(pen.xlim, 0, TRUTH)
    pen.text((pen.xlim[1], pen.ylim[1]), "the true line is at 0", TRUTH, "right", nudge=(0, -17))
    key(pen, [("covers the whole line", COVERS), ("misses it somewhere", MISSES)])


@kept
def pointwise_bands(lines: Lines, grid: Array, label: str) -> tuple[Panel, Panel]:
    """The latest sample's band, and where the samples' bands miss. A frame for each x₀."""
    x, t = np.linspace(grid[0], grid[-1], 91), two_sided_t(0.95, lines.model.df)
    missed, stage = lines.misses(x, t), _band_stage(label, lines, grid, t)

    def interval(pen: Pen, x0: float) -> str:
        pen.grip(x0)
        return f"The latest sample’s pointwise band, with its interval at x₀ = {x0:g}."

    error, reach = lines.error(grid).T, t * lines.se(grid).T
    ends = np.stack([error - reach, error + reach], axis=-1)
    intervals = clouds.lines(
        stage,
        np.stack(np.broadcast_arrays(grid[:, None, None], ends), axis=-1),
        ~lines.misses(grid, t).T,
        inks=(replace(MISS, width=2.4), replace(MEAN, width=2.4)),
        keep=1,
        words="intervals at x₀ cover the true mean.",
    )
    one = clouds.onto(
        stage.film(grid, interval, _draw_truth),
        _bands(stage, lines, np.array([t])),
        *_stretches(stage, x, missed, 0, keep=1),
        intervals,
    )

    def upright(pen: Pen, x0: float) -> str:
        pen.curve(x0, (0, ROWS + 1), TRUTH)
        pen.grip(x0)
        return (
            "Each row is a sample, and is marked where its band misses the true line. Different "
            "samples miss at different places, so fewer miss at x₀ than miss somewhere."
        )

    title, ylim = f"Where the last {ROWS} bands miss", (-1.5, ROWS + 8)
    ladder = shared(Stage, title, label, "one row per sample", stage.xlim, ylim, yticks={}, left=20)
    rows = np.broadcast_to([(x[0], ROWS), (x[-1], ROWS)], (len(missed), 2, 2))
    inks = replace(MISS, width=1), replace(MEAN, width=1, opacity=0.3)
    names = [("the band misses here", MISS), ("it misses somewhere", inks[0])]
    return one, clouds.onto(
        ladder.film(grid, upright, lambda pen: key(pen, names)),
        clouds.lines(ladder, rows, lines.worst <= t, inks=inks, keep=ROWS, down=1),
        *_stretches(ladder, x, missed, ROWS, keep=ROWS, down=1),
    )


@kept
def widened_band(lines: Lines, grid: Array, label: str, multipliers: Array) -> tuple[Panel, Panel]:
    """The latest sample's band, and the coverage in the long run. A frame for each multiplier."""
    df, k = lines.model.df, multipliers
    t, W = two_sided_t(0.95, df), scheffe(0.95, 2, df)
    plane = _band_stage(label, lines, grid, k[-1])

    def widened(pen: Pen, each: float) -> str:
        pen.text((plane.xlim[1], plane.ylim[1]), f"± {each:.4g} SE", TRUTH, "right", nudge=(0, -5))
        return f"The latest sample’s band reaches {each:.4g} standard errors from its fitted line."

    band = clouds.onto(plane.film(k, widened, _draw_truth), _bands(plane, lines, k))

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
    return band, stage.film(range(len(k)), paint, still)


@kept
def rival_multipliers(
    title: str, g: Array, curves: Mapping[str, Sequence[float]], new: bool
) -> Panel:
    """Bonferroni's multiplier, then its rival's, against the number of intervals."""
    inks, heights = (OTHER, NEW if new else MEAN), np.array(list(curves.values()))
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
        verdict = f"{list(curves)[least]} is shorter" if np.ptp(heights[:, i]) > 1e-9 else "equal"
        pen.text((g[-1], ylim[0]), verdict, inks[least], "right", "bottom", (-5, 8))
        each = joined([f"{name} {curve[i]:.3f}" for name, curve in curves.items()])
        return f"{title}, with g = {g[i]:g}, the multipliers are {each}: {verdict}."

    return stage.film(range(len(g)), paint, still)


@kept
def two_fitted_means(lines: Lines, first: float, grid: Array) -> tuple[Panel, Panel]:
    """Their errors together, and the variances of their total and difference, at each second x₀."""
    model = lines.model
    errors = np.broadcast_arrays(lines.error(np.array([first])).T, lines.error(grid).T)
    covariances = [model.at_each([[1, first], [1, x]]).H0 * model.S.item() for x in grid]
    reach = 3 * np.sqrt(np.max([np.diag(V) for V in covariances], axis=0))
    labels = "Errors in two fitted means", f"error at {first:g}", "error at x₀"

    def cloud(pen: Pen, i: int) -> str:
        V = covariances[i]
        r = V[0, 1] / np.sqrt(V[0, 0] * V[1, 1])
        words = minus(f"correlation {r:z.2f}")
        pen.text((0, reach[1]), words, TRUTH, va="top", nudge=(0, -1))
        slope = "rises" if r > 0.2 else "falls" if r < -0.2 else "hardly slopes"
        return f"The cloud {slope}: the errors at {first:g} and at {grid[i]:g} have {words}."

    names = "total", "variances added", "difference"
    inks: tuple[Ink, ...] = MEAN_BAR, replace(SHADE, fill=0.4), MEAN_BAR
    heights = np.array([np.trace(V) + 2 * V[0, 1] * np.array([1, 0, -1]) for V in covariances])

    def bars(pen: Pen, i: int) -> str:
        for place, (height, ink) in enumerate(zip(heights[i].clip(0), inks, strict=True)):
            pen.box((place - 0.3, place + 0.3), (0, height), ink)
            pen.text((place, height), f"{height:.3f}", TRUTH, va="bottom", nudge=(0, 2))
        found = "; ".join(f"{name}, {v:z.3f}" for name, v in zip(names, heights[i], strict=True))
        return f"Variances: {found}."

    plane = Stage(*labels, (-reach[0], reach[0]), (-reach[1], reach[1]))
    ylim, ticks = (0, 1.1 * heights.max()), dict[float, str](enumerate(names))
    chart = Stage("Their total and difference", "", "variance", (-0.5, 2.5), ylim, ticks)
    dots = clouds.dots(
        plane,
        np.stack(errors, axis=-1),
        inks=(None, replace(MEAN, opacity=0.55)),
        keep=DOTS,
        size=1.5,
    )
    frames = range(len(grid))
    return clouds.onto(plane.film(frames, cloud), dots), chart.film(frames, bars)

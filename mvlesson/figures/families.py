"""Many intervals from one straight line: bands, their multipliers, and combinations of cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.marks import key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, SHADE, TRUTH, Ink
from mvlesson.numeric.arrays import Array
from mvlesson.quantiles import level_of, scheffe, scheffe_level, two_sided_t
from mvlesson.shared import kept, shared
from mvlesson.simulations.whole_line import Lines
from mvlesson.words import minus

ROWS, DOTS = 40, 250  # samples that are drawn; all are counted
MISS = replace(OTHER, width=3.5, dashes=None)


def _runs(x: Array, chosen: np.ndarray) -> list[Array]:
    """The first and last x of each unbroken stretch that is chosen."""
    changes = np.flatnonzero(np.diff(np.r_[0, chosen, 0])).reshape(-1, 2)
    return list(x[changes - (0, 1)])


def _fine(x: Array) -> Array:
    return np.linspace(x[0], x[-1], 61)


def _near_miss(lines: Lines, x: Array) -> int:
    """A sample whose pointwise band misses on the left, and whose Working–Hotelling band covers."""
    W, left = scheffe(0.95, 2, lines.model.df), x[[len(x) // 6]]
    ratio = (lines.error(left) / lines.se(left))[:, 0]
    return int(np.argmax(np.where(lines.worst < 0.96 * W, ratio, 0)))


def _band_stage(title: str, label: str, lines: Lines, x: Array, most: float) -> Stage:
    sample = _near_miss(lines, x)
    error, reach = lines.error(x)[sample], most * lines.se(x)[sample]
    low, high = limits(error - reach, error + reach, 0, pad=0.02)
    ylim = np.floor(low), np.ceil(high + 0.12 * (high - low))
    return shared(Stage, title, label, "fitted mean − true mean", limits(x, pad=0.02), ylim)


def _draw_band(pen: Pen, x: Array, error: Array, reach: Array, name: str) -> str:
    pen.band(x, error - reach, error + reach, MEAN)
    for edge in (error - reach, error + reach):
        pen.curve(x, edge, replace(MEAN, width=1))
    pen.curve(x[[0, -1]], 0, TRUTH)
    runs = _runs(x, abs(error) > reach)
    for run in runs:
        pen.curve(run, 0, MISS)
    pen.text((x[-1], 0), "true line", TRUTH, "right", "top", (-2, -3))
    key(pen, [(name, MEAN), *[("not covered", MISS)] * bool(runs)])
    where = " and ".join(f"from {low:.2g} to {high:.2g}" for low, high in runs)
    return f"The band misses the true line {where}." if runs else "The band covers the true line."


@kept
def pointwise_bands(lines: Lines, grid: Array, label: str) -> tuple[Panel, Panel]:
    """One sample's band, and where many samples' bands miss. A frame for each x₀."""
    x, t = _fine(grid), two_sided_t(0.95, lines.model.df)
    sample = _near_miss(lines, x)
    error, reach = lines.error(x)[sample], t * lines.se(x)[sample]

    def interval(pen: Pen, x0: float) -> str:
        centre, half = np.interp(x0, x, error), np.interp(x0, x, reach)
        pen.curve(x0, (centre - half, centre + half), replace(MEAN, width=3.5))
        verb = "misses" if abs(centre) > half else "covers"
        return f"One sample's band. At x₀ = {x0:g} its interval {verb} the true mean."

    one = _band_stage("One sample that misses", label, lines, x, t).film(
        grid, interval, lambda pen: _draw_band(pen, x, error, reach, "95% at each x₀")
    )

    misses, at_grid = lines.misses(x, t)[:ROWS], lines.misses(grid, t)[:ROWS]
    rows, missing = np.arange(1, len(misses) + 1), misses.any(axis=1)
    somewhere = int(missing.sum())

    def still(pen: Pen) -> None:
        starts, ends = (np.column_stack([np.full(len(rows), end), rows]) for end in x[[0, -1]])
        pen.segments(starts[~missing], ends[~missing], replace(MEAN, width=1, opacity=0.3))
        pen.segments(starts[missing], ends[missing], replace(MISS, width=1))
        for row, missed in zip(rows, misses, strict=True):
            for run in _runs(x, missed):
                pen.curve(run + np.array([-0.5, 0.5]) * (x[1] - x[0]), row, MISS)
        pen.text((x[0], ROWS + 8), f"{somewhere} miss somewhere", OTHER, "left", "top", (0, -1))

    def count(pen: Pen, i: int) -> str:
        here = int(at_grid[:, i].sum())
        pen.curve(grid[i], (0, ROWS + 1), TRUTH)
        pen.text((x[-1], ROWS + 8), f"{here} at this x₀", TRUTH, "right", "top", (0, -1))
        return f"Of {len(rows)} bands, {somewhere} miss somewhere, and {here} at x₀ = {grid[i]:g}."

    title, xlim = f"Where {ROWS} samples' bands miss", limits(x, pad=0.02)
    stage = shared(
        Stage, title, label, "one row per sample", xlim, (0, ROWS + 8), yticks={}, left=20
    )
    return one, stage.film(range(len(grid)), count, still)


@kept
def widened_band(lines: Lines, grid: Array, label: str, multipliers: Array) -> tuple[Panel, Panel]:
    """One sample's band, and the coverage in the long run. A frame for each multiplier."""
    x, df, k = _fine(grid), lines.model.df, multipliers
    sample, t, W = _near_miss(lines, x), two_sided_t(0.95, df), scheffe(0.95, 2, df)
    error, se = lines.error(x)[sample], lines.se(x)[sample]

    def pointwise(pen: Pen) -> None:
        for edge in (error - t * se, error + t * se):
            pen.curve(x, edge, GUIDE)
        pen.text((x[-1], pen.ylim[1]), "thin: ± t SE", GUIDE, "right", "top", (0, -1))

    band = _band_stage("One sample's band", label, lines, x, k[-1]).film(
        k, lambda pen, each: _draw_band(pen, x, error, each * se, f"± {each:.4g} SE"), pointwise
    )

    at_one = 100 * np.array([level_of(each**2, 1, df) for each in k])
    whole = 100 * np.array([scheffe_level(each, 2, df) for each in k])
    floor = 5 * np.floor(whole[0] / 5) - 2

    def still(pen: Pen) -> None:
        pen.curve(pen.xlim, 95, GUIDE)
        for name, each in (("t", t), ("W", W)):
            pen.curve(each, (floor, 95), GUIDE)
            pen.text((each, floor), name, TRUTH, "left", "bottom", (3, 2))
        pen.curve(k, at_one, replace(DATA, width=1.8))
        pen.curve(k, whole, MEAN)
        pen.text((k[0], 100), "at one x₀", GUIDE, "left", "top", (2, -3))
        pen.text((W, 95), "whole line", MEAN, "left", "top", (6, -8))

    def paint(pen: Pen, i: int) -> str:
        pen.dots((k[i], at_one[i]), GUIDE, 7)
        pen.dots((k[i], whole[i]), MEAN, 7)
        return f"Coverage is {at_one[i]:.1f}% at one x₀, and {whole[i]:.1f}% for the whole line."

    ticks = {float(y): f"{y}%" for y in (50, 60, 70, 80, 90, 95, 100) if y >= floor}
    stage = Stage("Coverage", "multiplier k", "", limits(k, pad=0.03), (floor, 101), yticks=ticks)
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
        least = int(heights[:, i].argmin())
        verdict = f"{list(curves)[least]} is shorter" if np.ptp(heights[:, i]) > 1e-9 else "equal"
        pen.text((g[-1], ylim[0]), verdict, inks[least], "right", "bottom", (0, 3))
        return f"{title}, with g = {g[i]:g}: {verdict}."

    return stage.film(range(len(g)), paint, still)


@kept
def two_fitted_means(lines: Lines, first: float, grid: Array) -> tuple[Panel, Panel]:
    """Their errors together, and the variances of their total and difference, at each second x₀."""
    model = lines.model
    across, up = lines.error(np.array([first]))[:DOTS, 0], lines.error(grid)[:DOTS].T
    covariances = [model.at_each([[1, first], [1, x]]).H0 * model.S.item() for x in grid]
    reach = 3.2 * np.sqrt(np.max([np.diag(V) for V in covariances], axis=0))
    labels = "Errors in two fitted means", f"error at {first:g}", "error at x₀"

    def cloud(pen: Pen, i: int) -> str:
        V = covariances[i]
        r = V[0, 1] / np.sqrt(V[0, 0] * V[1, 1])
        pen.dots(np.column_stack([across, up[i]]), replace(MEAN, opacity=0.55))
        words = minus(f"correlation {r:z.2f}")
        pen.text((0, reach[1]), words, TRUTH, va="top", nudge=(0, -1))
        return f"The errors at {first:g} and at {grid[i]:g} have {words}."

    names = "total", "variances added", "difference"
    inks: tuple[Ink, ...] = MEAN_BAR, replace(SHADE, fill=0.4), MEAN_BAR
    heights = np.array([np.trace(V) + 2 * V[0, 1] * np.array([1, 0, -1]) for V in covariances])

    def bars(pen: Pen, i: int) -> str:
        for place, (height, ink) in enumerate(zip(heights[i].clip(0), inks, strict=True)):
            pen.box((place - 0.3, place + 0.3), (0, height), ink)
            pen.text((place, height), f"{height:.2f}", TRUTH, va="bottom", nudge=(0, 2))
        found = "; ".join(f"{name}, {v:z.2f}" for name, v in zip(names, heights[i], strict=True))
        return f"Variances: {found}."

    plane = Stage(*labels, (-reach[0], reach[0]), (-reach[1], reach[1]))
    ylim, ticks = (0, 1.1 * heights.max()), dict[float, str](enumerate(names))
    chart = Stage("Their total and difference", "", "variance", (-0.5, 2.5), ylim, ticks)
    return plane.film(range(len(grid)), cloud), chart.film(range(len(grid)), bars)

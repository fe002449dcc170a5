"""Overfitting and shrinkage: errors, coefficients and their paths as the penalty grows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.figures import clouds
from mvlesson.figures.marks import draw_zero, key, scattered, under_key
from mvlesson.figures.pen import Limits, Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, TRUTH
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.shrinkage import Path
from mvlesson.simulations.validation import Risk, Scores

HELD_OUT, BAR = replace(NEW, fill=0.18), replace(MEAN, width=0, fill=0.8)
_ERROR = "mean squared error"


def _penalty_stage(title: str, ylabel: str, penalties: Array, ylim: Limits) -> Stage:
    """Returns axes whose x is the penalty's logarithm to base 10."""
    x = np.log10(penalties)
    ticks = {float(e): f"{10.0**e:g}" for e in np.arange(np.ceil(x[0]), x[-1] + 0.01)}
    return Stage(title, "penalty λ", ylabel, limits(x, pad=0.02), ylim, ticks)


def _from_zero(heights: Array) -> Limits:
    """Returns limits that start at zero, and leave room for a key above the heights."""
    _, top = under_key(np.append(heights, 0))
    return 0, top


@kept
def actual_and_predicted(title: str, y: Array, scores: Scores, unit: str) -> Panel:
    """Draws each case's outcome against its prediction. Held-out cases show their miss."""
    reach, out = limits(y, scores.predictions), scores.is_held_out
    stage = Stage(title, f"predicted {unit}", f"actual {unit}", reach, reach)

    def still(pen: Pen) -> None:
        pen.curve(reach, reach, GUIDE)
        corner = reach[1], reach[0]
        pen.text(corner, "× held out", NEW, "right", "bottom", (-2, 4))
        if not out.all():
            pen.text(corner, "• training", TRUTH, "right", "bottom", (-2, 17))

    def paint(pen: Pen, predicted: Array) -> str:
        points = np.column_stack([predicted, y])
        pen.dots(points[~out], DATA, 4)
        on_diagonal = np.column_stack([predicted, predicted])
        pen.segments(points[out], on_diagonal[out], replace(GUIDE, colour=NEW.colour))
        pen.crosses(points[out], NEW, 5.5)
        misses = abs(predicted - y)
        said = f"Predictions miss the held-out cases by {misses[out].mean():.1f} {unit} on average"
        if out.all():
            return f"{said}."
        return f"{said}, and the training cases by {misses[~out].mean():.1f}."

    return stage.film(scores.predictions, paint, still)


@kept
def errors_by_size(title: str, scores: Scores) -> Panel:
    """Draws the average errors, over a dot for each of the latest splits' held-out error.

    It has no band: more splits of the same cases would narrow it, and teach nothing new.
    """
    held = scores.held_out.value
    x, ylim = np.arange(len(held), dtype=float), _from_zero(held)
    stage = Stage(title, "predictors", _ERROR, limits(x, pad=0.05), ylim)
    points = scattered(x, scores.held_out.draws, 0.6)
    splits = clouds.dots(stage, points, inks=(None, replace(NEW, opacity=0.5)), keep=100)
    return clouds.onto(_errors(stage, x, x, scores, 0 * held), splits)


@kept
def errors_by_penalty(title: str, penalties: Array, scores: Scores) -> Panel:
    """Draws training and held-out error against the penalty. The band is ± 1 standard error."""
    held, spread = scores.held_out.value, scores.held_out.error
    stage = _penalty_stage(title, _ERROR, penalties, _from_zero(held + spread))
    return _errors(stage, penalties, np.log10(penalties), scores, spread)


def _errors(stage: Stage, x: Array, along: Array, scores: Scores, spread: Array) -> Panel:
    """Draws training and held-out error. `along` is where each x lies on the axis."""
    training, held = scores.training.value, scores.held_out.value
    best = int(held.argmin())

    def still(pen: Pen) -> None:
        pen.band(along, held - spread, held + spread, HELD_OUT)
        pen.curve(along, held, NEW)
        pen.curve(along, training, TRUTH)
        key(pen, [("new cars (held out)", NEW), ("training cars", TRUTH)])
        best_x, best_y = along[best], held[best] + spread[best]
        pen.segments([(best_x, best_y)], [(best_x, best_y + 12 / pen.scale[1])], GUIDE)
        label_x = pen.clear_of_sides(best_x, "lowest")
        pen.text((label_x, best_y), "lowest", NEW, va="bottom", nudge=(0, 13))

    def paint(pen: Pen, i: int) -> str:
        pen.curve(along[i], (0, held[i]), GUIDE)
        pen.dots((along[i], training[i]), TRUTH, 7)
        pen.dots((along[i], held[i]), NEW, 7)
        pen.grip(along[i])
        return (
            f"From left to right the training error {_course(training)}. The held-out error "
            f"{_course(held)}, and is least at {x[best]:g}. At {x[i]:g} it is "
            f"{held[i] / training[i]:.1f} times the training error."
        )

    return stage.film(range(len(x)), paint, still)


def _course(curve: Array) -> str:
    """Says whether a curve with one lowest point falls or rises. Under 5% is no change."""
    falls = curve[0] > 1.05 * curve.min()
    rises = curve[-1] > 1.05 * curve.min()
    if falls and rises:
        return "falls and then rises"
    if falls:
        return "falls"
    if rises:
        return "rises"
    return "stays level"


@kept
def coefficient_paths(path: Path, names: Sequence[str], unshrunk: Array) -> Panel:
    """Draws each coefficient against the penalty. `unshrunk` has their least-squares values."""
    x, g = np.log10(path.penalties), path.standardised
    stage = _penalty_stage("Coefficient paths", "mpg per SD", path.penalties, under_key(g))
    # Only the two that least squares puts furthest apart are named.
    named = {int(unshrunk.argmax()): OTHER, int(unshrunk.argmin()): TRUTH}
    inks = [named.get(j, replace(MEAN, width=1, opacity=0.6)) for j in range(len(names))]

    def still(pen: Pen) -> None:
        draw_zero(pen)
        for column, ink in zip(g.T, inks, strict=True):
            pen.curve(x, column, ink)
        key(pen, [(names[j], ink) for j, ink in named.items()])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (pen.ylim[0], g.max()), GUIDE)
        pen.dots(np.column_stack([np.full(len(names), x[i]), g[i]]), MEAN, 5)
        pen.grip(x[i])
        grown = [name for j, name in enumerate(names) if abs(g[i, j]) > abs(unshrunk[j])]
        listed = ", ".join(grown) if grown else "none"
        return (
            f"The paths come together at zero as the penalty grows. At penalty "
            f"{path.penalties[i]:g}, {np.count_nonzero(g[i] == 0)} of {len(names)} are exactly "
            f"zero. Larger than with least squares: {listed}."
        )

    return stage.film(range(len(x)), paint, still)


@kept
def coefficient_bars(path: Path, names: Sequence[str], unshrunk: Array) -> Panel:
    """Draws a bar for each coefficient, inside an outline of its least-squares value."""
    rows, xlim = -np.arange(len(names), dtype=float), limits(path.standardised, unshrunk)
    ticks = dict(zip(rows.tolist(), names, strict=True))
    ylim = rows[-1] - 0.6, 0.6
    stage = Stage("Coefficients at this λ", "mpg per SD", "", xlim, ylim, yticks=ticks, left=78)

    def still(pen: Pen) -> None:
        pen.curve(0, ylim, GUIDE)
        for row, value in zip(rows, unshrunk, strict=True):
            pen.box((0, value), (row - 0.36, row + 0.36), GUIDE)
        beside = xlim[0], rows[max(len(rows) - 3, 0)]  # the third row from the bottom
        pen.text(beside, "outlines:", GUIDE, "left", nudge=(4, 12))
        pen.text(beside, "least squares", GUIDE, "left", nudge=(4, 0))

    def paint(pen: Pen, g: Array) -> str:
        for row, value in zip(rows, g, strict=True):
            if value:
                pen.box((0, value), (row - 0.24, row + 0.24), BAR)
        pen.crosses(np.column_stack([g, rows])[g == 0], OTHER, 6)
        return "; ".join(f"{name} {value:.2f}" for name, value in zip(names, g, strict=True))

    return stage.film(path.standardised, paint, still)


@kept
def fitted_means(title: str, misses: Array) -> Panel:
    """Draws a histogram of fitted minus true mean, for ridge at each penalty.

    The first row of `misses` is for least squares, and stays as an outline. The histograms are of
    the whole run, and the latest samples fall in a strip under them.
    """
    edges = np.linspace(*limits(misses), 41)
    heights = np.array([np.histogram(row, edges)[0] for row in misses])
    tallest, steps = heights.max(), np.repeat(edges, 2)[1:-1]
    xlim, ylim = (edges[0], edges[-1]), (-0.3 * tallest, 1.25 * tallest)
    stage = Stage(title, "fitted minus true mean (mpg)", "", xlim, ylim, yticks={}, left=14)

    def still(pen: Pen) -> None:
        pen.curve(steps, np.repeat(heights[0], 2), GUIDE)
        pen.curve(0, (ylim[0], tallest), replace(TRUTH, width=1))
        key(pen, [(f"ridge, in all {misses.shape[1]:,} samples", MEAN), ("least squares", GUIDE)])
        pen.text((0, tallest), "truth", TRUTH, "right", "top", (-3, 0))

    def paint(pen: Pen, i: int) -> str:
        pen.band(steps, 0, np.repeat(heights[i + 1], 2), replace(MEAN, fill=0.5))
        row = misses[i + 1]
        return (
            f"Ridge's histogram is {row.std() / misses[0].std():.0%} as wide as that of least "
            f"squares, and its centre is {abs(row.mean()):.1f} mpg from the truth."
        )

    strip = np.full(len(misses) - 1, -0.15 * tallest)
    # The dots are spread up and down the strip, so x and y change places.
    points = scattered(strip, misses[1:], 0.2 * tallest)[..., ::-1]
    latest = clouds.dots(stage, points, inks=(None, replace(MEAN, opacity=0.6)), keep=200)
    return clouds.onto(stage.film(range(len(misses) - 1), paint, still), latest)


@kept
def error_parts(title: str, risk: Risk) -> Panel:
    """Draws noise, variance and squared bias, stacked.

    What passes the top is cut off, and says so.
    """
    top = 2
    x, total, middle = np.log10(risk.penalties), risk.total, 1 + risk.variance
    stage = _penalty_stage(title, "new-case error ÷ σ²", risk.penalties, (0, top))
    # The total passes the top of the axes at this x.
    end = float(np.interp(top, np.maximum.accumulate(total), x))
    shown = np.append(x[x < end], end)

    def still(pen: Pen) -> None:
        pen.band(x, 0, 1, HELD_OUT)
        pen.band(x, 1, middle, replace(MEAN, fill=0.45))
        across = np.sort(np.append(x, end))
        ceiling = np.interp(across, x, total).clip(max=top)
        pen.band(across, np.interp(across, x, middle), ceiling, replace(OTHER, fill=0.25))
        pen.curve(shown, np.interp(shown, x, total), TRUTH)
        pen.curve(x[[0, -1]], risk.least_squares, GUIDE)
        pen.text((x[0], risk.least_squares), "least squares", GUIDE, "left", "bottom", (3, 4))
        pen.text((x.mean(), 0.5), "the case’s own noise", NEW)
        if risk.variance[0] > top / 12:
            pen.text((x[0], 1 + risk.variance[0] / 2), "variance", MEAN, "left", nudge=(3, 0))
        pen.text((x[-1], risk.least_squares), "bias²", OTHER, "right", "bottom", (-3, 6))

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (1, min(total[i], top)), GUIDE)
        if total[i] <= top:
            pen.dots((x[i], total[i]), TRUTH, 7)
        else:
            pen.text((x[i], top), f"{total[i]:.1f} ↑", TRUTH, va="bottom")
        pen.grip(x[i])
        side = "below" if total[i] < risk.least_squares else "above"
        return (
            "As the penalty grows, the variance shrinks and the squared bias grows, on top of a "
            f"noise of 1. At penalty {risk.penalties[i]:g} they are {risk.variance[i]:.3g} and "
            f"{risk.bias2[i]:.3g}. The total is {side} that of least squares."
        )

    return stage.film(range(len(x)), paint, still)

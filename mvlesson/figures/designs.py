"""What a design does to a fitted line. No axis depends on the design, so a drag moves none.

`doses` is one design, or all of them. With all of them the picture has blanks (see blanks.py).
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common import quantiles
from mvlesson.common.remembering import floats, shared
from mvlesson.common.words import joined
from mvlesson.figures import clouds, ellipses
from mvlesson.figures.blanks import (
    Designs,
    clipped,
    designs_of,
    layered,
    moved,
    path,
    strokes_from,
)
from mvlesson.figures.doses import (
    SIZE,
    bar_stage,
    dose_bars,
    dose_name,
    plant_counts,
    where_planted,
)
from mvlesson.figures.layers import Layer
from mvlesson.figures.marks import as_points, draw_zero, key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, TRUTH
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import generator
from mvlesson.simulations.designs import line_h0, weights_by_dose

LINES = 30
# The axes hold a weight and an h₀ up to these sizes. A larger one is only written as a number.
MOST_WEIGHT, MOST_H0 = 0.5, 1.0


def _bundle_stage(x: Array, line: Array, sd: float) -> tuple[Stage, float]:
    """Returns the axes, and the height at which the lines are cut off to leave room for the key."""
    intercept, slope = floats(line)
    low, top = limits(intercept + slope * x - 2 * sd, intercept + slope * x + 2 * sd, pad=0)
    xlim, ylim = limits(x, pad=0.03), (low, top + 0.2 * (top - low))
    title = f"The latest {LINES} samples’ lines"
    return shared(Stage, title, "dose", "height (cm)", xlim, ylim, size=SIZE), top


def _root_Sxx(designs: Designs) -> Array:
    return np.sqrt(designs.n * designs.doses.var(axis=1))


def sampled_lines(
    x: Array, doses: Array | Designs, line: Array, sd: float, samples: int, seed: int
) -> Layer:
    """Draws each sample's line for `bundle_of_lines`, which then moves it to suit a design.

    With normal errors, a fitted line's error is a + b (x − x̄)/√Sxx, where a and b are independent
    with variances σ²/n and σ². So a design only moves one bundle to x̄, and stretches it by √Sxx.
    Here it has x̄ = 0 and the largest Sxx, round a true line that is zero.
    """
    designs, sd = designs_of(doses), float(sd)
    stage, top = _bundle_stage(x, line, sd)
    root_Sxx = _root_Sxx(designs)
    a, b = generator(seed).normal(0, [sd / np.sqrt(designs.n), sd], (samples, 2)).T
    # The lines end at these values of (x − x̄)/√Sxx, which are beyond the axes for every design.
    far = np.ptp(stage.xlim) / root_Sxx.min() * np.array([-1, 1])
    corners = as_points(far * root_Sxx.max(), a[:, None] + b[:, None] * far)
    ink = replace(MEAN, width=1.2, opacity=0.45)
    layer = clouds.lines(stage, corners, inks=(None, ink), keep=LINES)
    left, above, width, height = layer.area  # its top edge is lowered to `top`
    cut = round(float(stage.on_page([(0, top)])[0, 1]), 1)
    return replace(layer, area=(left, cut, width, round(above + height - cut, 1)))


def _stretch(stage: Stage, designs: Designs, intercept: float, slope: float) -> str:
    """Returns the CSS transform that moves the bundle of `sampled_lines` to a design's own.

    It has three steps, which CSS applies from right to left.
    """
    unit_points = np.array([(0, 0), (1, 0), (0, 1)])

    # 1. Go from the page to a dose and an error.
    corner, across, above = stage.on_page(unit_points)
    scale = across + above - 2 * corner
    from_page = _css_matrix(*(unit_points - corner) / scale)

    # 2. Shrink the doses to this design's √Sxx, and move them to its x̄.
    root_Sxx = _root_Sxx(designs)
    centre = designs.blanks(designs.doses.mean(axis=1), 5, str)
    width = designs.blanks(root_Sxx / root_Sxx.max(), 5, str)
    to_design = f"matrix({width}, 0, 0, 1, {centre}, 0)"

    # 3. Add the true line to the error, and go back to the page.
    with_line = [(0, intercept), (1, intercept + slope), (0, intercept + 1)]
    to_page = _css_matrix(*stage.on_page(with_line))
    return f"{to_page} {to_design} {from_page}"


def _css_matrix(origin: Array, across: Array, up: Array) -> str:
    """Returns the CSS transform that takes (0, 0), (1, 0) and (0, 1) to these three points."""
    entries = [*(across - origin), *(up - origin), *origin]
    return "matrix(" + ", ".join(f"{entry:.7g}" for entry in entries) + ")"


def bundle_of_lines(x: Array, doses: Array | Designs, line: Array, sd: float) -> Panel:
    """Draws many samples' lines round the true one. `line` is the true intercept and slope."""
    designs, sd = designs_of(doses), float(sd)
    intercept, slope = floats(line)
    stage, top = _bundle_stage(x, line, sd)
    truth = intercept + slope * x
    stretch = _stretch(stage, designs, intercept, slope)

    margins = np.sqrt(quantiles.radius2(0.95, 1, None) * line_h0(designs.doses, x)) * sd
    # Very large margins are rounded further, which keeps the table short.
    margins = np.where(margins < 10 * sd, margins, margins.round())
    said = designs.numbers(margins, 1)
    lower, higher = stage.on_page([(0, intercept), (0, intercept + 1)])[:, 1]
    cm = lower - higher  # the points in one centimetre of height
    bars = designs.blanks(margins, 1, lambda half: f"m0 {-half * cm:.1f}v{2 * half * cm:.1f}")
    frames = strokes_from(stage, np.column_stack([x, truth]), bars, replace(MEAN, width=4))

    def still(pen: Pen) -> None:
        pen.curve(x, truth, TRUTH)
        key(pen, [("true line", TRUTH), ("95% of lines at x₀", replace(MEAN, width=4))])

    def paint(pen: Pen, i: int) -> str:
        pen.grip(x[i])
        return (
            "The fitted lines are closest together at the mean dose, and spread apart on both "
            f"sides. At dose {dose_name(x[i])}, 95% of them are within {said[i]} cm of the "
            "true line."
        )

    under = where_planted(stage, designs, top) + clipped(stage, "", top)
    panel = layered(stage, stage.film(range(len(x)), paint, still), under, frames)
    lines = sampled_lines(x, designs, line, sd, LINES, seed=0)
    return clouds.onto(replace(panel, stretch=stretch), lines)


def weight_bars(x: Array, doses: Array | Designs) -> Panel:
    """Draws the weight of a plant at each dose, in the fitted mean at each x."""
    designs = designs_of(doses)
    weights = weights_by_dose(designs.doses, designs.grid, x)
    stage = bar_stage("Each plant’s weight at x₀", "weight", designs, MOST_WEIGHT)
    bars, said = dose_bars(stage, designs, weights, 2, MOST_WEIGHT, MEAN_BAR)

    def paint(_: Pen, i: int) -> str:
        return f"Each plant’s weight in the fitted mean at dose {dose_name(x[i])}.{said[i]}"

    panel = stage.film(range(len(x)), paint, draw_zero)
    return layered(stage, panel, plant_counts(stage, designs), bars)


def coarsened(values: Array, steps: int, most: float) -> Array:
    """Rounds to so many steps in a unit, and gives all values above `most` one value.

    Each distinct value needs its own marks, so this keeps the table short.
    """
    return np.minimum((values * steps).round() / steps, 1.01 * most)


def against_best(x: Array, doses: Array | Designs, best: Array, *, reveal: bool = False) -> Panel:
    """Draws the design's h₀ at each x, against the least possible.

    `best` has a best design for each x. With `reveal`, that design's plants are drawn too.
    """
    designs = designs_of(doses)
    own, least = line_h0(designs.doses, x), line_h0(best, x).diagonal()
    top = max(0.7 * MOST_H0, 1.1 * least.max())
    xlim, ylim = limits(x, pad=0.04), (0, 1.2 * top)
    stage = shared(Stage, "h₀ at each target", "target dose x₀", "h₀", xlim, ylim, size=SIZE)

    # h₀ is a parabola in x₀, so one quadratic Bézier curve draws it exactly.
    first, middle, last = line_h0(designs.doses, np.linspace(x[0], x[-1], 3)).T
    (left, zero), (right, one) = stage.on_page([(x[0], 0), (x[-1], 1)])
    control = 2 * middle - (first + last) / 2
    heights = zero + (one - zero) * np.column_stack([first, control, last])
    start, pull, end = designs.blanks(heights, 1, str)
    curve = path(f"M{left:.1f} {start}Q{(left + right) / 2:.1f} {pull} {right:.1f} {end}", MEAN)

    def dot(pen: Pen, h0: float) -> None:
        if h0 <= top:
            pen.dots((x[0], h0), MEAN, 7)
        else:
            pen.text((x[0], top), "↑", MEAN, va="top")

    dots = designs.marks(coarsened(own, 500, top), 3, stage, dot)
    said = designs.numbers(own, 4)

    def still(pen: Pen) -> None:
        pen.curve(x, least, OTHER)
        key(pen, [("your design", MEAN), ("the best design for each target", OTHER)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (0, top), GUIDE)
        pen.dots((x[i], least[i]), OTHER, 10)
        pen.grip(x[i])
        words = (
            "Your design’s h₀ is least at its mean dose, and rises on both sides. At dose "
            f"{dose_name(x[i])} it is {said[i]}, and the least possible is {least[i]:.4f}."
        )
        if reveal:
            words += " " + _draw_piles(pen, best[i], top)
        return words

    under = where_planted(stage, designs, top) + clipped(stage, curve, top)
    over = [moved(stage, each, at - x[0]) for each, at in zip(dots, x, strict=True)]
    return layered(stage, stage.film(range(len(x)), paint, still), under, over)


def regions_round_noise(
    h0s: Array, Sigma: Array, outcomes: Sequence[str], designs: Designs | None = None
) -> Panel:
    """Draws both 95% regions at each h₀, round zero, with the one that Σ alone would give.

    With `designs`, `h0s` has a row for each.
    """
    if designs is None:
        designs = designs_of([0, 1])  # any one design will do, because only `h0s` is drawn
    h0s, Sigma = np.atleast_2d(h0s), floats(Sigma)

    def region(multiple: float) -> Region:
        return Region(np.zeros(2), multiple * Sigma, quantiles.radius2(0.95, 2, None))

    reach = 1.02 * np.sqrt((1 + MOST_H0) * region(1).radius2)
    stage = ellipses.round_centre("Both 95% regions at x₀", outcomes, region(1), reach)
    (left, right), (low, high) = stage.xlim, stage.ylim

    def both(pen: Pen, h0: float) -> None:
        if h0 <= MOST_H0:
            pen.ellipse(region(1 + h0), NEW)
            pen.ellipse(region(h0), MEAN)
        else:
            pen.text((0, 0), "too large to draw", GUIDE)

    drawn = designs.marks(coarsened(h0s, 200, MOST_H0), 3, stage, both)
    mean = designs.numbers(h0s, 3)
    new = designs.blanks(h0s, 3, lambda h0: f"{1 + h0:.3f}")
    wider = designs.blanks(h0s, 3, lambda h0: f"{np.sqrt(1 + h0):.2f}")

    def still(pen: Pen) -> None:
        pen.ellipse(region(1), replace(DATA, width=1.2, opacity=1))
        pen.text((right, low), "Σ alone", GUIDE, "right", "bottom", (0, 2))
        pen.text((left, high), "new plant", NEW, "left", "top", (4, 0))
        pen.text((left, low), "mean", MEAN, "left", "bottom", (4, 2))

    def paint(_: Pen, i: int) -> str:
        return (
            f"The ellipses have one shape. The mean’s is for {mean[i]} Σ. The new plant’s is for "
            f"{new[i]} Σ, and is {wider[i]} times as wide as the grey ellipse of Σ alone."
        )

    return layered(stage, stage.film(range(h0s.shape[1]), paint, still), "", drawn)


def _draw_piles(pen: Pen, design: Array, top: float) -> str:
    """Draws a pile of dots at each of the design's doses. Returns a sentence for the alt text."""
    doses, counts = np.unique(design, return_counts=True)
    for dose, count in zip(doses, counts, strict=True):
        heights = top * (0.5 + 0.5 * np.arange(count) / len(design))
        pen.dots(np.column_stack([np.full(count, dose), heights]), OTHER, 6)
        pen.text((dose, heights[0]), str(count), OTHER, va="top", nudge=(0, -5))
    piles = [f"{count} at {dose_name(dose)}" for dose, count in zip(doses, counts, strict=True)]
    return f"A best design has {joined(piles)}."

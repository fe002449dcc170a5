"""What a design does to a fitted line. No axis depends on the design, so a drag moves none.

`doses` is one design, or all of them: then the picture has blanks (see blanks.py).
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common import quantiles
from mvlesson.common.remembering import floats, shared
from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.figures import clouds, ellipses
from mvlesson.figures.blanks import Designs, clipped, designs_of, layered, moved, path, pieces
from mvlesson.figures.doses import (
    SIZE,
    bar_stage,
    dose_bars,
    dose_name,
    if_planted,
    plant_counts,
    where_planted,
)
from mvlesson.figures.layers import Layer
from mvlesson.figures.marks import key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, TRUTH
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import generator
from mvlesson.simulations.designs import line_bias, line_h0, weights_by_dose

LINES = 30
MOST_WEIGHT, MOST_H0 = 0.5, 1.0  # that the axes hold; a larger one is given in figures


def _bundle_stage(x: Array, line: Array, sd: float) -> tuple[Stage, float]:
    """With the height at which its lines are cut off, under the key."""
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
    """Each sample's line for `bundle_of_lines`, which moves it to where a design would put it.

    With normal errors, a fitted line's error is a + b (x − x̄)/√Sxx, where a and b are independent
    with variances σ²/n and σ². So a design only moves one bundle to x̄, and stretches it by √Sxx.
    Here it has x̄ = 0 and the largest Sxx, round a true line that is zero.
    """
    designs, sd = designs_of(doses), float(sd)
    (stage, top), root_Sxx = _bundle_stage(x, line, sd), _root_Sxx(designs)
    a, b = generator(seed).normal(0, [sd / np.sqrt(designs.n), sd], (samples, 2)).T[..., None]
    far = np.ptp(stage.xlim) / root_Sxx.min() * np.array([-1, 1])
    corners = np.stack(np.broadcast_arrays(far * root_Sxx.max(), a + b * far), axis=-1)
    ink = replace(MEAN, width=1.2, opacity=0.45)
    layer = clouds.lines(stage, corners, inks=(None, ink), keep=LINES)
    left, above, width, height = layer.area
    cut = round(float(stage.on_page([(0, top)])[0, 1]), 1)
    return replace(layer, area=(left, cut, width, round(above + height - cut, 1)))


def bundle_of_lines(x: Array, doses: Array | Designs, line: Array, sd: float) -> Panel:
    """Many samples' lines round the true one, which has this intercept and slope."""
    designs, (intercept, slope), sd = designs_of(doses), floats(line), float(sd)
    (stage, top), truth = _bundle_stage(x, line, sd), intercept + slope * x

    def matrix(zero: Array, along: Array, up: Array) -> str:
        return f"matrix({', '.join(f'{v:.7g}' for v in (*along - zero, *up - zero, *zero))})"

    # From the page to a dose and an error, then to this design's doses, and back to the page.
    corner, across, above = stage.on_page([(0, 0), (1, 0), (0, 1)])
    back = (np.array([(0, 0), (1, 0), (0, 1)]) - corner) / (across + above - 2 * corner)
    origin, along, up = stage.on_page([(0, intercept), (1, intercept + slope), (0, intercept + 1)])
    widths = _root_Sxx(designs) / _root_Sxx(designs).max()
    centre, width = (designs.blanks(v, 5, str) for v in (designs.doses.mean(axis=1), widths))
    stretch = f"{matrix(origin, along, up)} matrix({width}, 0, 0, 1, {centre}, 0) {matrix(*back)}"

    margins = np.sqrt(quantiles.radius2(0.95, 1, None) * line_h0(designs.doses, x)) * sd
    margins = np.where(margins < 10 * sd, margins, margins.round())
    cm, said = origin[1] - up[1], designs.numbers(margins, 1)
    bars = designs.blanks(margins, 1, lambda half: f"m0 {-half * cm:.1f}v{2 * half * cm:.1f}")
    places = stage.on_page(np.column_stack([x, truth]))
    frames = [
        clipped(stage, path(f"M{across:.1f} {down:.1f}{bar}", replace(MEAN, width=4)), define=False)
        for (across, down), bar in zip(places, bars, strict=True)
    ]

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
    """The weight of a plant at each dose, in the fitted mean at each x."""
    designs = designs_of(doses)
    weights = weights_by_dose(designs.doses, designs.grid, x)
    stage = bar_stage("Each plant’s weight at x₀", "weight", designs, MOST_WEIGHT)
    bars, said = dose_bars(stage, designs, weights, 2, MOST_WEIGHT, MEAN_BAR)
    panel = stage.film(
        range(len(x)),
        lambda _, i: f"Each plant’s weight in the fitted mean at dose {dose_name(x[i])}.{said[i]}",
        lambda pen: pen.curve(pen.xlim, 0, GUIDE),
    )
    return layered(stage, panel, plant_counts(stage, designs), bars)


def against_best(x: Array, doses: Array | Designs, best: Array, *, reveal: bool = False) -> Panel:
    """h₀ at each x, against that of the design in that row of `best`, which `reveal` draws."""
    designs = designs_of(doses)
    own, least = line_h0(designs.doses, x), line_h0(best, x).diagonal()
    top = max(0.7 * MOST_H0, 1.1 * least.max())
    xlim, ylim = limits(x, pad=0.04), (0, 1.2 * top)
    stage = shared(Stage, "h₀ at each target", "target dose x₀", "h₀", xlim, ylim, size=SIZE)

    # h₀ is a parabola in x₀, so one quadratic Bézier curve draws it exactly.
    first, middle, last = line_h0(designs.doses, np.linspace(x[0], x[-1], 3)).T
    (left, zero), (right, one) = stage.on_page([(x[0], 0), (x[-1], 1)])
    heights = np.column_stack([first, 2 * middle - (first + last) / 2, last])
    a, b, c = designs.blanks(zero + (one - zero) * heights, 1, str)
    curve = path(f"M{left:.1f} {a}Q{(left + right) / 2:.1f} {b} {right:.1f} {c}", MEAN)

    def dot(pen: Pen, h0: float) -> None:
        if h0 <= top:
            pen.dots((x[0], h0), MEAN, 7)
        else:
            pen.text((x[0], top), "↑", MEAN, va="top")

    dots = designs.marks(np.minimum((own * 500).round() / 500, 1.01 * top), 3, stage, dot)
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
        return f"{words} {_draw_piles(pen, best[i], top)}" if reveal else words

    under = where_planted(stage, designs, top) + clipped(stage, curve, top)
    over = [moved(stage, each, at - x[0]) for each, at in zip(dots, x, strict=True)]
    return layered(stage, stage.film(range(len(x)), paint, still), under, over)


def missed_curve(x: Array, doses: Array | Designs, curve: Sequence[float]) -> tuple[Panel, Panel]:
    """A line fitted to a parabola, and its residuals, on average. `curve` is its coefficients."""
    designs, mean = designs_of(doses), np.polynomial.Polynomial(curve)
    if designs.powers < min(3, designs.n) or mean.degree() > 2:
        raise LessonError("The curve must be a parabola, and the designs `every(powers=3)`.")
    fine, ends = np.linspace(x[0], x[-1], 41), x[[0, -1]]
    bulge = abs(mean(ends.mean()) - mean(ends).mean())
    low, high = limits(mean(fine), mean(ends) + bulge, pad=0.08)
    xlim, ylim = limits(x), (low, high + 0.15 * (high - low))
    stage = shared(Stage, "Her line, on average", "dose", "height (cm)", xlim, ylim, size=SIZE)

    bias = line_bias(designs.doses, mean, x)
    (left, zero), (right, one) = stage.on_page([(x[0], 0), (x[-1], 1)])
    first, last = zero + (one - zero) * mean(ends)
    a = designs.blanks(bias, 1, lambda gap: f"{first + gap * (one - zero):.1f}")[0]
    b = designs.blanks(bias, 1, lambda gap: f"{last + gap * (one - zero):.1f}")[-1]
    line = clipped(stage, path(f"M{left:.1f} {a}L{right:.1f} {b}", MEAN))
    gaps = designs.blanks(bias, 1, lambda gap: f"v{gap * (one - zero):.1f}")
    places = stage.on_page(np.column_stack([x, mean(x)]))
    frames = [
        clipped(
            stage, path(f"M{across:.1f} {down:.1f}{gap}", replace(OTHER, width=3)), define=False
        )
        for (across, down), gap in zip(places, gaps, strict=True)
    ]
    said = designs.blanks(bias, 1, lambda v: f"{abs(v):.1f} cm {'below' if v < 0 else 'above'}")
    plants = pieces(stage, designs.grid, lambda pen, at: pen.dots((at, mean(at)), TRUTH, 8))

    def still(pen: Pen) -> None:
        pen.curve(fine, mean(fine), TRUTH)
        key(pen, [("true mean", TRUTH), ("fitted line", MEAN)])
        pen.text((xlim[1], low), "dots: doses with plants", GUIDE, "right", "bottom", (-2, 12))

    def paint(pen: Pen, i: int) -> str:
        pen.grip(x[i])
        return f"The true mean is a curve. At dose {dose_name(x[i])} her line is {said[i]} it."

    under = line + "".join(if_planted(designs, k, dot) for k, dot in enumerate(plants))
    fit = layered(stage, stage.film(range(len(x)), paint, still), under, frames)

    chart = bar_stage("Her residuals, on average", "residual (cm)", designs, bulge)
    # A residual is minus the bias at its dose, so the same columns of the table serve both.
    at_doses, ink = line_bias(designs.doses, mean, designs.grid)[:, None], replace(GUIDE, fill=0.6)
    [bars], [listed] = dose_bars(chart, designs, at_doses, 1, bulge, ink, sign=-1)
    words = f"The average residual at each dose, in cm.{listed}"
    panel = chart.film(x, lambda *_: words, lambda pen: pen.curve(pen.xlim, 0, GUIDE))
    return fit, layered(chart, panel, plant_counts(chart, designs) + bars, [""] * len(x))


def regions_round_noise(
    h0s: Array, Sigma: Array, outcomes: Sequence[str], designs: Designs | None = None
) -> Panel:
    """Both 95% regions at each h₀, round zero, with the one that Σ alone would give.

    With `designs`, `h0s` has a row for each.
    """
    designs, h0s, Sigma = designs or designs_of([0, 1]), np.atleast_2d(h0s), floats(Sigma)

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

    drawn = designs.marks(np.minimum((h0s * 200).round() / 200, 1.01 * MOST_H0), 3, stage, both)
    mean, new = designs.numbers(h0s, 3), designs.blanks(h0s, 3, lambda h0: f"{1 + h0:.3f}")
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
    doses, counts = np.unique(design, return_counts=True)
    for dose, count in zip(doses, counts, strict=True):
        heights = top * (0.5 + 0.5 * np.arange(count) / len(design))
        pen.dots(np.column_stack([np.full(count, dose), heights]), OTHER, 6)
        pen.text((dose, heights[0]), str(count), OTHER, va="top", nudge=(0, -5))
    piles = [f"{count} at {dose_name(dose)}" for dose, count in zip(doses, counts, strict=True)]
    return f"A best design has {joined(piles)}."

"""A line that is fitted to a curve: its bias, and whether a design's residuals can show it.

`doses` is one design, or all of them. With all of them the picture has blanks (see blanks.py).
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.polynomial import Polynomial

from mvlesson.common.remembering import shared
from mvlesson.errors import LessonError
from mvlesson.figures.blanks import (
    Designs,
    clipped,
    designs_of,
    layered,
    path,
    pieces,
    strokes_from,
)
from mvlesson.figures.doses import (
    SIZE,
    bar_stage,
    dose_bars,
    dose_name,
    if_planted,
    plant_counts,
)
from mvlesson.figures.marks import draw_zero, key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, OTHER, TRUTH
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.designs import line_bias


def missed_curve(x: Array, doses: Array | Designs, curve: Sequence[float]) -> tuple[Panel, Panel]:
    """Draws a line fitted to a parabola, and its residuals, on average.

    `curve` is its coefficients.
    """
    designs, mean = designs_of(doses), Polynomial(curve)
    if designs.powers < min(3, designs.n) or mean.degree() > 2:
        raise LessonError("The curve must be a parabola, and the designs `every(powers=3)`.")
    ends = x[[0, -1]]
    bulge = abs(mean(ends.mean()) - mean(ends).mean())  # from the curve's middle to its chord
    return _average_line(x, designs, mean, bulge), _average_residuals(x, designs, mean, bulge)


def _average_line(x: Array, designs: Designs, mean: Polynomial, bulge: float) -> Panel:
    fine, ends = np.linspace(x[0], x[-1], 41), x[[0, -1]]
    low, high = limits(mean(fine), mean(ends) + bulge, pad=0.08)
    xlim, ylim = limits(x), (low, high + 0.15 * (high - low))
    stage = shared(Stage, "Her line, on average", "dose", "height (cm)", xlim, ylim, size=SIZE)

    # The average line is the true mean plus the bias. It is drawn between the first x and the last.
    bias = line_bias(designs.doses, mean, x)
    (left, zero), (right, one) = stage.on_page([(x[0], 0), (x[-1], 1)])
    cm = one - zero  # this is negative, because the page is measured downwards
    first, last = zero + cm * mean(ends)
    start = designs.blanks(bias, 1, lambda gap: f"{first + gap * cm:.1f}")[0]
    end = designs.blanks(bias, 1, lambda gap: f"{last + gap * cm:.1f}")[-1]
    line = clipped(stage, path(f"M{left:.1f} {start}L{right:.1f} {end}", MEAN))

    def in_words(gap: float) -> str:
        side = "below" if gap < 0 else "above"
        return f"{abs(gap):.1f} cm {side}"

    gaps = designs.blanks(bias, 1, lambda gap: f"v{gap * cm:.1f}")
    frames = strokes_from(stage, np.column_stack([x, mean(x)]), gaps, replace(OTHER, width=3))
    said = designs.blanks(bias, 1, in_words)
    plants = pieces(stage, designs.grid, lambda pen, at: pen.dots((at, mean(at)), TRUTH, 8))

    def still(pen: Pen) -> None:
        pen.curve(fine, mean(fine), TRUTH)
        key(pen, [("true mean", TRUTH), ("fitted line", MEAN)])
        pen.text((xlim[1], low), "dots: doses with plants", GUIDE, "right", "bottom", (-2, 12))

    def paint(pen: Pen, i: int) -> str:
        pen.grip(x[i])
        return f"The true mean is a curve. At dose {dose_name(x[i])} her line is {said[i]} it."

    under = line + "".join(if_planted(designs, k, dot) for k, dot in enumerate(plants))
    return layered(stage, stage.film(range(len(x)), paint, still), under, frames)


def _average_residuals(x: Array, designs: Designs, mean: Polynomial, bulge: float) -> Panel:
    """Draws the same bars in every frame, because the residuals do not depend on x₀."""
    stage = bar_stage("Her residuals, on average", "residual (cm)", designs, bulge)
    # A residual is minus the bias at its dose, so the same columns of the table serve both.
    bias = line_bias(designs.doses, mean, designs.grid)[:, None]
    [bars], [listed] = dose_bars(stage, designs, bias, 1, bulge, replace(GUIDE, fill=0.6), sign=-1)
    words = f"The average residual at each dose, in cm.{listed}"
    panel = stage.film(x, lambda *_: words, draw_zero)
    return layered(stage, panel, plant_counts(stage, designs) + bars, [""] * len(x))

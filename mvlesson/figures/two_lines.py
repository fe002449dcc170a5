"""Each sample's cases and its fitted line for each of two outcomes, one chart above the other."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.common.words import minus
from mvlesson.figures import clouds
from mvlesson.figures.marks import as_points
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, TRUTH, Ink
from mvlesson.numeric.arrays import Array

EARLIER = 20  # samples whose lines stay in view
HEIGHT = 148  # of each chart, in points
DROP = 102  # the second chart starts this far down, so the two charts' margins overlap


@kept
def two_lines(
    x: Array,
    Y: Array,
    B_hat: Array,
    at: float,
    counts: Array | None,
    title: str,
    labels: Sequence[str],
) -> Panel:
    """Draws the latest sample, over the earlier ones' lines.

    Y and B_hat have an entry for each sample. `labels` name x and then the two outcomes. Each line
    is read off at x = `at`. There is a frame for each of the `counts` of samples. With None there
    is one frame, for a `Draws` to play.
    """
    xlim = limits(x, at)
    ends = np.vander(xlim, 2, increasing=True) @ B_hat
    fits = np.array([1, at]) @ B_hat
    place = minus(f"{labels[0]} {at:g}")

    def chart(j: int, title: str, xlabel: str, xticks: dict[float, str] | None) -> Panel:
        ylim = limits(Y[..., j], pad=0.02)
        stage = Stage(title, xlabel, labels[1 + j], xlim, ylim, xticks, size=(280, HEIGHT))

        def still(pen: Pen) -> None:
            above_label = ylim[0] + 12 / pen.scale[1]
            pen.curve(at, (above_label, ylim[1]), GUIDE)
            pen.text((pen.clear_of_sides(at, place), ylim[0]), place, GUIDE, va="bottom")

        def paint(_: Pen, count: int | None) -> str:
            if count is None:
                return f"Each sample's line for {labels[1 + j]} has its own intercept and slope."
            return f"Sample {count}'s line for {labels[1 + j]} gives {fits[count - 1, j]:.1f}."

        def only(latest: int, ink: Ink) -> dict[str, Any]:
            return clouds.latest(latest, ink, counts, len(Y))

        panel = stage.film([None] if counts is None else counts.astype(int), paint, still)
        faint = replace(clouds.FAINT, opacity=0.3)
        lines = clouds.lines(stage, as_points(xlim, ends[..., j]), **only(EARLIER, faint))
        cases = [
            clouds.dots(stage, as_points(x[k], Y[:, k, j]), size=0.7, **only(1, TRUTH))
            for k in range(len(x))
        ]
        fitted = clouds.dots(stage, as_points(at, fits[:, j]), size=1.1, **only(1, MEAN))
        return clouds.onto(panel, lines, *cases, fitted)

    return _stacked(chart(0, title, "", {}), chart(1, "", labels[0], None))


def _stacked(upper: Panel, lower: Panel) -> Panel:
    def join(above: str, below: str) -> str:
        return f'{above}<g transform="translate(0 {DROP})">{below}</g>'

    lowered = [replace(layer, lowered=DROP) for layer in lower.layers]
    return Panel(
        size=(upper.size[0], HEIGHT + DROP),
        background=join(upper.background, lower.background),
        frames=tuple(join(a, b) for a, b in zip(upper.frames, lower.frames, strict=True)),
        alts=tuple(f"{a} {b}" for a, b in zip(upper.alts, lower.alts, strict=True)),
        layers=(*upper.layers, *lowered),
    )

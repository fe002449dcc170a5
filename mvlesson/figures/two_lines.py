"""One sample's cases and its fitted line for each of two outcomes, one chart above the other."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.clouds import FAINT
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, TRUTH
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept

EARLIER = 20  # samples whose lines stay in view
HEIGHT, DROP = 148, 102  # of each chart, and from one to the other, in points. Margins overlap.


@kept
def two_lines(
    x: Array, Y: Array, B_hat: Array, at: float, counts: Array, title: str, labels: Sequence[str]
) -> Panel:
    """For each count, the latest of that many samples. Y and B_hat have an entry for each sample.

    `labels` name x and then the two outcomes. Each line is read off at x = `at`.
    """
    latest = counts.astype(int) - 1
    xlim = limits(x, at)
    ends = np.vander(xlim, 2, increasing=True) @ B_hat
    fits = np.array([1, at]) @ B_hat

    def in_view(k: int) -> slice:
        return slice(max(k - EARLIER, 0), k + 1)

    def chart(j: int, title: str, xlabel: str, xticks: dict[float, str] | None) -> Panel:
        ylim = limits(Y[latest, :, j], *(ends[in_view(k), :, j] for k in latest), pad=0.02)
        stage = Stage(title, xlabel, labels[1 + j], xlim, ylim, xticks, size=(280, HEIGHT))

        def still(pen: Pen) -> None:
            pen.curve(at, ylim, GUIDE)
            pen.text((at, ylim[0]), "x₀", GUIDE, "left", "bottom", (3, 2))

        def paint(pen: Pen, k: int) -> str:
            lines = np.stack(np.broadcast_arrays(xlim, ends[in_view(k), :, j]), axis=-1)
            pen.segments(lines[:-1, 0], lines[:-1, 1], replace(FAINT, opacity=0.25))
            pen.line(lines[-1], MEAN)
            pen.dots(np.column_stack([x, Y[k, :, j]]), TRUTH, 5)
            pen.dots((at, fits[k, j]), MEAN, 8)
            pen.text((at, ylim[1]), f"{fits[k, j]:.1f}", MEAN, "left", "top", (3, -1))
            return f"Sample {k + 1}'s line for {labels[1 + j]} gives {fits[k, j]:.1f} at x₀."

        return stage.film(latest, paint, still)

    return _stacked(chart(0, title, "", {}), chart(1, "", labels[0], None))


def _stacked(upper: Panel, lower: Panel) -> Panel:
    def join(above: str, below: str) -> str:
        return f'{above}<g transform="translate(0 {DROP})">{below}</g>'

    return Panel(
        (upper.size[0], HEIGHT + DROP),
        join(upper.background, lower.background),
        tuple(map(join, upper.frames, lower.frames)),
        tuple(map("{} {}".format, upper.alts, lower.alts)),
    )

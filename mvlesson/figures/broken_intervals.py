"""One outcome's usual interval against its errors, when an assumption is broken."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.quantiles import two_sided_t
from mvlesson.common.remembering import kept
from mvlesson.figures import clouds
from mvlesson.figures.marks import key, scattered, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import GUIDE, MEAN, NEW, OTHER
from mvlesson.numeric import Share
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.violations import Aim, Trial


def draw_both_limits(pen: Pen, x: Array, usual: Array, corrected: Array) -> None:
    """Draws the usual limits over the corrected band. Each has a [low, high] row for each x."""
    pen.band(x, corrected[:, 0], corrected[:, 1], NEW)
    for ends, ink in ((corrected, NEW), (usual, OTHER)):
        pen.curve(x, ends[:, 0], ink)
        pen.curve(x, ends[:, 1], ink)


@kept
def error_fan(x: Array, trials: Sequence[Trial]) -> Panel:
    """Draws the usual and the corrected prediction interval at each x₀, and the errors there."""
    usual = np.array([trial.usual.shadows[0] for trial in trials])
    corrected = np.array([trial.corrected.shadows[0] for trial in trials])
    xlim, ylim = limits(x, pad=0.09), under_key(1.35 * corrected, usual)
    stage = Stage("New plant minus fitted mean", "dose x₀", "error (cm)", xlim, ylim)
    level = f"{trials[0].level:.0%}"

    def still(pen: Pen) -> None:
        draw_both_limits(pen, x, usual, corrected)
        key(pen, [(f"usual {level} interval", OTHER), (f"corrected {level} interval", NEW)])

    def paint(pen: Pen, i: int) -> str:
        pen.grip(x[i])
        return (
            "The usual interval has nearly one width, and the corrected one opens like a fan. "
            f"At dose {x[i]:g} the usual one is {usual[i, 1] / corrected[i, 1]:.2f} times as wide "
            "as it should be."
        )

    errors = np.array([trial.errors[:, 0] for trial in trials])
    hits = np.array([trial.usual.contains(trial.errors) for trial in trials])
    words = "errors lie in the usual interval."
    marks = clouds.dots(stage, scattered(x, errors, np.ptp(x) / 7), hits, keep=200, words=words)
    return clouds.onto(stage.film(range(len(x)), paint, still), marks)


def _margins(sd: float, levels: Array) -> Array:
    return sd * np.array([two_sided_t(level, None) for level in levels])


def tail_shares(errors: Array, sd: float, levels: Array) -> tuple[list[Share], ...]:
    """Counts, at each level, how often the target is below its interval, in it, and above it."""
    below, covered, above = [], [], []
    for margin in _margins(sd, levels):
        below.append(Share.of(errors < -margin))
        covered.append(Share.of(abs(errors) <= margin))
        above.append(Share.of(errors > margin))
    return below, covered, above


@kept
def error_tails(errors: Array, sd: float, levels: Array, aim: Aim) -> Panel:
    """Draws a histogram of the errors, against the normal curve and its limits at each level."""
    edges, fine = sd * np.linspace(-4, 5, 46), np.linspace(-4, 5, 91)
    # Each bin is 0.2 standard deviations wide, so this is the count that normal errors would give.
    normal = len(errors) * 0.2 * np.exp(-(fine**2) / 2) / np.sqrt(2 * np.pi)
    tallest = max(normal.max(), np.histogram(errors, edges)[0].max())
    target = "New plant" if aim == "new" else "True mean"
    title = f"{target} minus fitted mean"
    xlim, ylim = (edges[0], edges[-1]), (0, 1.22 * tallest)
    stage = Stage(title, "error (cm)", "experiments", xlim, ylim)
    margins, outline = _margins(sd, levels), replace(GUIDE, width=1.2)

    def still(pen: Pen) -> None:
        pen.curve(sd * fine, normal, outline)
        key(pen, [(f"normal errors, after {len(errors):,}", outline), ("the usual limits", OTHER)])

    def paint(pen: Pen, i: int) -> str:
        for limit, end in zip((-margins[i], margins[i]), xlim, strict=True):
            pen.box((limit, end), (0, tallest), replace(OTHER, width=0, fill=0.08))
            pen.curve(limit, (0, tallest), OTHER)
        pen.grip(margins[i])
        return (
            f"{title}. The errors are {_shape(errors)}. The usual {levels[i]:.0%} limits are "
            f"{margins[i]:.2g} cm on each side of zero."
        )

    ink = NEW if aim == "new" else MEAN
    piles = clouds.piles(stage, errors, edges, inks=(None, ink))
    return clouds.onto(stage.film(range(len(levels)), paint, still), piles)


def _shape(errors: Array) -> str:
    """Describes the errors by their skewness and kurtosis, which are 0 and 3 for normal ones."""
    z = (errors - errors.mean()) / errors.std()
    if (z**3).mean() > 0.7:
        return "skewed, with a short left tail and a long right one"
    if (z**4).mean() > 4:
        return "symmetric, with a sharper peak and longer tails than the normal curve"
    return "close to the normal curve"

"""What each broken assumption looks like in the data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.quantiles import two_sided_t
from mvlesson.common.remembering import kept
from mvlesson.figures import bands, clouds
from mvlesson.figures.broken_intervals import draw_both_limits
from mvlesson.figures.marks import draw_zero, key, scattered, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, SHADE, TRUTH
from mvlesson.numeric import Fit, Share, fit
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import generator
from mvlesson.simulations.violations import REPEATS, Shape, Trial, shaped

SAMPLES = 30  # drawn in a picture of each case's errors


@kept
def line_and_truth(
    x: Array, model: Fit, cases: Array, truth: Array, new: Array | None = None
) -> Panel:
    """Draws a sample, its polynomial fit and 95% prediction band, and the true mean.

    `cases` are rows (dose, height). `new` has a row of new plants' heights for each x.
    """
    low, high = bands.edges([model.at(row).new for row in np.vander(x, model.p, increasing=True)])
    fitted = (low + high) / 2
    heights = [low, high, truth, cases[:, 1]]
    if new is not None:
        heights.append(np.quantile(new, [0.01, 0.99], axis=1))
    bottom, top = limits(*heights)
    ylim = bottom, top + 0.2 * (top - bottom)
    name = "line" if model.p == 2 else "curve"
    stage = Stage(f"Her {name}, and the true mean", "dose x₀", "height (cm)", limits(x), ylim)

    def still(pen: Pen) -> None:
        _shade_beyond(pen, x, cases[:, 0])
        pen.band(x, low, high, NEW)
        for y, ink in ((low, NEW), (high, NEW), (fitted, MEAN), (truth, TRUTH)):
            pen.curve(x, y, ink)
        pen.dots(cases, DATA)
        key(pen, [("95% prediction band", NEW), (f"fitted {name}", MEAN), ("true mean", TRUTH)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (min(low[i], truth[i]), max(high[i], truth[i])), GUIDE)
        pen.dots((x[i], fitted[i]), MEAN, 6)
        pen.dots((x[i], truth[i]), TRUTH, 6)
        pen.grip(x[i])
        gap = abs(truth[i] - fitted[i])
        side = "below" if truth[i] < fitted[i] else "above"
        where = "inside" if low[i] <= truth[i] <= high[i] else "outside"
        return (
            f"At dose {x[i]:g} the true mean is {gap:.1f} cm {side} her {name}, and "
            f"{where} her prediction band."
        )

    panel = stage.film(range(len(x)), paint, still)
    if new is None:
        return panel
    hits = (low[:, None] <= new) & (new <= high[:, None])
    points = scattered(x, new, np.ptp(x) / 12)
    words = "new plants lie in the band."
    plants = clouds.dots(stage, points, hits, inks=(OTHER, NEW), keep=100, words=words)
    return clouds.onto(panel, plants)


@kept
def residual_plot(x: Array, doses: Array, residuals: Array, label: str = "residual (cm)") -> Panel:
    """Draws residuals against dose, with a line through each dose's average, and x₀ at each x."""
    tried, reach = np.unique(doses), abs(residuals).max()
    averages = np.array([residuals[doses == dose].mean() for dose in tried])
    ylim = under_key(np.array([max(-reach, 1.5 * residuals.min()), reach]))
    stage = Stage("Her residual plot", "dose x₀", label, limits(x), ylim)
    pattern = residual_pattern(doses, residuals)

    def still(pen: Pen) -> None:
        _shade_beyond(pen, x, doses)
        draw_zero(pen)
        pen.dots(np.column_stack([doses, residuals]), DATA)
        pen.curve(tried, averages, OTHER)
        key(pen, [("average residual", OTHER)])

    def paint(pen: Pen, at: float) -> str:
        pen.dots((at, 0), MEAN, 6)
        pen.grip(at)
        return f"The residuals, at {len(tried)} doses, show {pattern}."

    return stage.film(x, paint, still)


def residual_pattern(doses: Array, residuals: Array) -> str:
    """Names what the residuals show, for alt text.

    They show a bend if a squared term is over 2.5 of its standard errors. They show a fan if their
    spread at one end of the doses is over three times that at the other.
    """
    found = []
    if len(np.unique(doses)) > 2 and len(doses) > 3:
        square = fit(np.vander(doses, 3), residuals).at([1, 0, 0]).mean  # the coefficient of x²
        if abs(square.centre[0]) > 2.5 * np.sqrt(square.covariance.item()):
            found.append("a bend")
    at_bottom, at_top = residuals[doses == doses.min()], residuals[doses == doses.max()]
    if len(at_bottom) > 5 and len(at_top) > 5:
        smaller, larger = sorted([at_bottom.std(), at_top.std()])
        if larger > 3 * smaller:
            found.append("a fan")
    if not found:
        return "no clear pattern"
    return " and ".join(found)


def _shade_beyond(pen: Pen, x: Array, doses: Array) -> None:
    """Shades where x goes beyond the doses. Only the right side is named, clear of the key."""
    left, right = pen.xlim
    low, high = doses.min(), doses.max()
    if x[0] < low:
        pen.box((left, low), pen.ylim, SHADE)
    if x[-1] > high:
        pen.box((high, right), pen.ylim, SHADE)
    if right - high > (right - left) / 4:
        pen.text((right, pen.ylim[1]), "no data", GUIDE, "right", "top", (-2, -3))


@kept
def error_histogram(shape: Shape, sd: float, levels: Array, *, seed: int) -> Panel:
    """Draws plants' own errors, against the normal curve and its limits at each level."""
    z = shaped(shape, (REPEATS, 1), generator(seed)).ravel()
    edges, fine = np.linspace(-4, 5, 37), np.linspace(-4, 5, 91)
    density = np.histogram(z, edges)[0] / REPEATS / np.diff(edges)
    title, xlim = f"{shape.capitalize()} errors in height", (-4 * sd, 5 * sd)
    stage = Stage(title, "a plant’s own error (cm)", "", xlim, (0, 1.25), yticks={}, left=14)

    def still(pen: Pen) -> None:
        heights = np.concatenate([[0], density.repeat(2), [0]])  # each bar has two top corners
        outline = np.column_stack([sd * edges.repeat(2), heights])
        pen.shape(outline, replace(GUIDE, fill=0.3))
        pen.curve(sd * fine, np.exp(-(fine**2) / 2) / np.sqrt(2 * np.pi), OTHER)
        key(pen, [("normal curve with the same SD", OTHER)])

    def paint(pen: Pen, level: float) -> str:
        limit = two_sided_t(level, None)
        below, above = Share.of(z < -limit).value, Share.of(z > limit).value
        for at in (-limit * sd, limit * sd):
            pen.curve(at, (0, 1.05), replace(OTHER, width=1, dashes=None))
        for row, words in enumerate([f"{below:.1%}", "below"]):
            pen.text((-limit * sd, 1), words, OTHER, "right", nudge=(-4, -12 * row))
        for row, words in enumerate([f"{above:.1%}", "above"]):
            pen.text((limit * sd, 1), words, OTHER, "left", nudge=(4, -12 * row))
        pen.grip(limit * sd)
        return (
            f"{title}. {below:.1%} fall below the normal curve's {level:.0%} limits, "
            f"and {above:.1%} above."
        )

    return stage.film(levels, paint, still)


@kept
def correlated_errors(trials: Sequence[Trial], case: int, correlations: Array) -> Panel:
    """Draws the new case's error against that of one case of the sample."""
    reach = limits([trial.noise[:, [case, -1]] for trial in trials])
    stage = Stage("Two height errors in one pot", "old plant (cm)", "new plant (cm)", reach, reach)

    def paint(pen: Pen, i: int) -> str:
        pen.dots(trials[i].noise[:, [case, -1]], DATA, 3)
        c = correlations[i]
        if c > 0:
            cloud = "a cloud that rises to the right"
        elif c < 0:
            cloud = "a cloud that falls to the right"
        else:
            cloud = "a round cloud"
        return f"The two plants' height errors make {cloud}. Their correlation is {c:g}."

    return stage.film(range(len(trials)), paint)


@kept
def errors_by_dose(trials: Sequence[Trial], doses: Array, sds: Array) -> Panel:
    """Draws a few samples' errors at each dose, with the ± 2 SD that the usual region assumes."""
    noise = [trial.noise[:SAMPLES, :-1] for trial in trials]
    reach = max(abs(np.array(noise)).max(), 2 * sds.max())
    xlim, ylim = limits(doses, pad=0.12), under_key(np.array([-reach, reach]))
    stage = Stage(f"Height errors in {SAMPLES} samples", "dose", "error (cm)", xlim, ylim)
    gap = min(*np.diff(np.unique(doses)), np.ptp(doses) / 4)
    offsets = gap * np.linspace(-0.22, 0.22, SAMPLES)  # each sample has its own, to part the dots
    across = (doses + offsets[:, None]).ravel()

    def still(pen: Pen) -> None:
        key(pen, [("± 2 SD, from the average variance", OTHER)])

    def paint(pen: Pen, i: int) -> str:
        pen.dots(np.column_stack([across, noise[i].ravel()]), DATA, 3)
        pen.curve(xlim, -2 * sds[i], OTHER)
        pen.curve(xlim, 2 * sds[i], OTHER)
        spread = noise[i].std(axis=0)
        times = spread[doses.argmax()] / spread[doses.argmin()]
        return f"The errors spread about {times:.1f} times as far at the top dose as at the bottom."

    return stage.film(range(len(trials)), paint, still)


@kept
def heights_spanned(x: Array, trials: Sequence[Trial]) -> Panel:
    """Draws how far the usual and the corrected region reach in height, at each x₀."""
    usual = np.array([trial.usual.shadows[0] for trial in trials])
    corrected = np.array([trial.corrected.shadows[0] for trial in trials])
    ylim = under_key(usual, corrected)
    stage = Stage("Each region’s reach in height", "dose x₀", "error (cm)", limits(x), ylim)

    def still(pen: Pen) -> None:
        draw_both_limits(pen, x, usual, corrected)
        key(pen, [("usual", OTHER), ("corrected", NEW)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], limits(usual[i], corrected[i], pad=0), GUIDE)
        pen.grip(x[i])
        times = corrected[i, 1] / usual[i, 1]
        return (
            f"At dose {x[i]:g} the corrected region reaches {times:.2f} times as far as the usual."
        )

    return stage.film(range(len(x)), paint, still)

"""What each broken assumption looks like in the data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.quantiles import two_sided_t
from mvlesson.common.remembering import kept
from mvlesson.figures import bands, clouds
from mvlesson.figures.marks import key, scattered, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, SHADE, TRUTH
from mvlesson.numeric import Fit, Region, Share, fit
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import generator
from mvlesson.simulations.violations import REPEATS, Shape, Trial, shaped

SAMPLES = 30  # drawn in a picture of each case's errors


@kept
def line_and_truth(
    x: Array, model: Fit, cases: Array, truth: Array, new: Array | None = None
) -> Panel:
    """A sample of (dose, height), its polynomial fit and 95% prediction band, and the true mean.

    `new` has a row of new plants' heights for each x.
    """
    low, high = bands.edges([model.at(row).new for row in np.vander(x, model.p, increasing=True)])
    fitted, also = (low + high) / 2, () if new is None else np.quantile(new, [0.01, 0.99], axis=1)
    bottom, top = limits(low, high, truth, cases[:, 1], also)
    ylim, name = (bottom, top + 0.2 * (top - bottom)), "line" if model.p == 2 else "curve"
    stage = Stage(f"Her {name}, and the true mean", "dose x₀", "height (cm)", limits(x), ylim)

    def still(pen: Pen) -> None:
        _shade_beyond(pen, x, cases[:, 0], "no data")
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
        gap, side = abs(truth[i] - fitted[i]), "below" if truth[i] < fitted[i] else "above"
        return (
            f"At dose {x[i]:g} the true mean is {gap:.1f} cm {side} her {name}, and "
            f"{'inside' if low[i] <= truth[i] <= high[i] else 'outside'} her prediction band."
        )

    panel = stage.film(range(len(x)), paint, still)
    if new is None:
        return panel
    hits, words = (low[:, None] <= new) & (new <= high[:, None]), "new plants lie in the band."
    points, inks = scattered(x, new, np.ptp(x) / 12), (OTHER, NEW)
    return clouds.onto(panel, clouds.dots(stage, points, hits, inks=inks, keep=100, words=words))


@kept
def residual_plot(x: Array, doses: Array, residuals: Array, label: str = "residual (cm)") -> Panel:
    """Residuals against dose, with a line through each dose's average, and x₀ at each x."""
    tried, reach = np.unique(doses), abs(residuals).max()
    averages = np.array([residuals[doses == dose].mean() for dose in tried])
    ylim = under_key(np.array([max(-reach, 1.5 * residuals.min()), reach]))
    stage = Stage("Her residual plot", "dose x₀", label, limits(x), ylim)
    pattern = residual_pattern(doses, residuals)

    def still(pen: Pen) -> None:
        _shade_beyond(pen, x, doses, "no data")
        pen.curve(pen.xlim, 0, GUIDE)
        pen.dots(np.column_stack([doses, residuals]), DATA)
        pen.curve(tried, averages, OTHER)
        key(pen, [("average residual", OTHER)])

    def paint(pen: Pen, at: float) -> str:
        pen.dots((at, 0), MEAN, 6)
        pen.grip(at)
        return f"The residuals, at {len(tried)} doses, show {pattern}."

    return stage.film(x, paint, still)


def residual_pattern(doses: Array, residuals: Array) -> str:
    """A bend is a squared term of over 2.5 standard errors. A fan is a spread that triples."""
    found = []
    if len(np.unique(doses)) > 2 and len(doses) > 3:
        square = fit(np.vander(doses, 3), residuals).at([1, 0, 0]).mean
        if abs(square.centre[0]) > 2.5 * np.sqrt(square.covariance.item()):
            found.append("a bend")
    ends = [residuals[doses == dose] for dose in (doses.min(), doses.max())]
    if min(map(len, ends)) > 5 and max(map(np.std, ends)) > 3 * min(map(np.std, ends)):
        found.append("a fan")
    return " and ".join(found) or "no clear pattern"


def _shade_beyond(pen: Pen, x: Array, doses: Array, words: str) -> None:
    """Where x passes the doses. The words go only on the right, and clear of the key."""
    (left, right), low, high = pen.xlim, doses.min(), doses.max()
    if x[0] < low:
        pen.box((left, low), pen.ylim, SHADE)
    if x[-1] > high:
        pen.box((high, right), pen.ylim, SHADE)
    if right - high > (right - left) / 4:
        pen.text((right, pen.ylim[1]), words, GUIDE, "right", "top", (-2, -3))


@kept
def error_histogram(shape: Shape, sd: float, levels: Array, *, seed: int) -> Panel:
    """Plants' own errors, against the normal curve and its limits at each level."""
    z = shaped(shape, (REPEATS, 1), generator(seed)).ravel()
    edges, fine = np.linspace(-4, 5, 37), np.linspace(-4, 5, 91)
    density = np.histogram(z, edges)[0] / REPEATS / np.diff(edges)
    title, xlim = f"{shape.capitalize()} errors in height", (-4 * sd, 5 * sd)
    stage = Stage(title, "a plant’s own error (cm)", "", xlim, (0, 1.25), yticks={}, left=14)

    def still(pen: Pen) -> None:
        outline = np.column_stack([sd * edges.repeat(2), np.r_[0, density.repeat(2), 0]])
        pen.shape(outline, replace(GUIDE, fill=0.3))
        pen.curve(sd * fine, np.exp(-(fine**2) / 2) / np.sqrt(2 * np.pi), OTHER)
        key(pen, [("normal curve with the same SD", OTHER)])

    def paint(pen: Pen, level: float) -> str:
        limit = two_sided_t(level, None)
        below, above = Share.of(z < -limit).value, Share.of(z > limit).value
        for at in (-limit * sd, limit * sd):
            pen.curve(at, (0, 1.05), replace(OTHER, width=1, dashes=None))
        for at, share, side in ((-limit, below, "below"), (limit, above, "above")):
            for row, words in enumerate([f"{share:.1%}", side]):
                nudge = 4 * np.sign(at), -12 * row
                pen.text((at * sd, 1), words, OTHER, "left" if at > 0 else "right", nudge=nudge)
        pen.grip(limit * sd)
        return (
            f"{title}. {below:.1%} fall below the normal curve's {level:.0%} limits, "
            f"and {above:.1%} above."
        )

    return stage.film(levels, paint, still)


@kept
def correlated_errors(trials: Sequence[Trial], case: int, correlations: Array) -> Panel:
    """The new case's error against that of one case of the sample."""
    reach = limits([trial.noise[:, [case, -1]] for trial in trials])
    stage = Stage("Two height errors in one pot", "old plant (cm)", "new plant (cm)", reach, reach)

    def paint(pen: Pen, i: int) -> str:
        pen.dots(trials[i].noise[:, [case, -1]], DATA, 3)
        c = correlations[i]
        slope = "rises" if c > 0 else "falls"
        cloud = f"a cloud that {slope} to the right" if c else "a round cloud"
        return f"The two plants' height errors make {cloud}. Their correlation is {c:g}."

    return stage.film(range(len(trials)), paint)


@kept
def errors_by_dose(trials: Sequence[Trial], doses: Array, sds: Array) -> Panel:
    """A few samples' errors at each dose, with the ± 2 SD that the usual region assumes."""
    noise = [trial.noise[:SAMPLES, :-1] for trial in trials]
    reach = max(abs(np.array(noise)).max(), 2 * sds.max())
    xlim, ylim = limits(doses, pad=0.12), under_key(np.array([-reach, reach]))
    stage = Stage(f"Height errors in {SAMPLES} samples", "dose", "error (cm)", xlim, ylim)
    gap = min(*np.diff(np.unique(doses)), np.ptp(doses) / 4)
    across = (doses + gap * np.linspace(-0.22, 0.22, SAMPLES)[:, None]).ravel()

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
    """How far the usual and corrected regions reach in height, at each x₀."""
    usual = np.array([trial.usual.shadows[0] for trial in trials])
    corrected = np.array([trial.corrected.shadows[0] for trial in trials])
    ylim = under_key(usual, corrected)
    stage = Stage("Each region’s reach in height", "dose x₀", "error (cm)", limits(x), ylim)

    def still(pen: Pen) -> None:
        pen.band(x, corrected[:, 0], corrected[:, 1], NEW)
        for edges, ink in ((corrected, NEW), (usual, OTHER)):
            pen.curve(x, edges[:, 0], ink)
            pen.curve(x, edges[:, 1], ink)
        key(pen, [("usual", OTHER), ("corrected", NEW)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], limits(usual[i], corrected[i], pad=0), GUIDE)
        pen.grip(x[i])
        times = corrected[i, 1] / usual[i, 1]
        return (
            f"At dose {x[i]:g} the corrected region reaches {times:.2f} times as far as the usual."
        )

    return stage.film(range(len(x)), paint, still)


@kept
def equal_predictors(doses: Array, feed: float, water: Array) -> Panel:
    """A design whose two predictors are equal, and an x₀ that may leave it."""
    reach = limits(doses, water, pad=0.12)
    stage = Stage("Where the plants are", "feed", "water", reach, reach)

    def still(pen: Pen) -> None:
        pen.curve(reach, reach, GUIDE)
        pen.dots(np.column_stack([doses, doses]), replace(DATA, opacity=1), 6)
        pen.text(
            np.full(2, doses.min() + np.ptp(doses) / 4),
            "water = feed",
            GUIDE,
            "right",
            "bottom",
            (12, 16),
        )

    def paint(pen: Pen, level: float) -> str:
        ink, verdict = (MEAN, "estimable") if level == feed else (OTHER, "not estimable")
        pen.dots((feed, level), ink, 9)
        pen.grip(feed, level)
        if water.min() < level < feed:  # under the lowest, it would lie on the axis
            pen.text((feed, level), f"x₀: {verdict}", ink, va="top", nudge=(8, -12))
        else:
            pen.text((feed, level), f"x₀: {verdict}", ink, "right", nudge=(-13, 3))
        return f"The plants lie on one line. Feed {feed:g} with water {level:g} is {verdict}."

    return stage.film(water, paint, still)


@kept
def leverage_map(cases: Array, points: Array, h0: Array, labels: Sequence[str]) -> Panel:
    """Contours of h₀ over two predictors, in a model with an intercept, and x₀ at each point.

    h₀ is 1/n plus a squared distance from the cases' centre, so each contour is an ellipse.
    """
    n, centre = len(cases), cases.mean(axis=0)
    scatter = (cases - centre).T @ (cases - centre)
    largest = 1 / n + Region(centre, scatter, 1).distance2(cases).max()
    low, high = cases.min(axis=0), cases.max(axis=0)
    xlim, ylim = limits(cases[:, 0], pad=0.04), under_key(cases[:, 1])
    stage = Stage("Contours of h₀, and the cars", labels[0], labels[1], xlim, ylim)

    def still(pen: Pen) -> None:
        among_cases = Region(centre, scatter, largest - 1 / n).outline(181).clip(low, high)
        pen.shape(among_cases, replace(MEAN, width=0, fill=0.1))
        pen.box((low[0], high[0]), (low[1], high[1]), GUIDE)
        for level in (largest, 0.5, 1):
            edge = Region(centre, scatter, level - 1 / n).outline(721)
            on_map = ((edge >= low) & (edge <= high)).all(axis=1)
            for run in np.split(np.arange(len(edge)), np.flatnonzero(np.diff(on_map)) + 1):
                if on_map[run[0]]:
                    pen.line(edge[np.r_[run[::4], run[-1]]], replace(MEAN, width=0.8))
            # Named where it crosses the diagonal that runs against the cases.
            towards = np.array([high[0], low[1]]) - centre
            reach = Region(centre, scatter, 1).distance2(centre + towards)
            where = centre + towards * np.sqrt((level - 1 / n) / reach)
            pen.text(where, f"{level:.2g}", MEAN, "left", "top", (1, 1))
        pen.dots(cases, replace(DATA, opacity=0.9), 4)

    def paint(pen: Pen, i: int) -> str:
        beyond = h0[i] > largest
        ink = OTHER if beyond else TRUTH
        pen.dots(points[i], ink, 9)
        pen.grip(*points[i])
        # Named above the map, where no contour runs.
        words = "x₀: extrapolation" if beyond else "x₀: among the cars"
        corner = np.array([xlim[0], ylim[1]]) + (10, -9) / pen.size(1, 1)
        pen.dots(corner, ink, 9)
        pen.text(corner, words, ink, "left", nudge=(8, 0))
        return (
            f"The cases fill a narrow diagonal band, where h₀ is at most {largest:.2f}. "
            f"x₀ is {'outside' if beyond else 'inside'} it, with h₀ = {h0[i]:.2f}."
        )

    return stage.film(range(len(points)), paint, still)

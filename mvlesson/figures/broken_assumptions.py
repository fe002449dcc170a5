"""What each broken assumption looks like in the data."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.marks import key, mark_observed, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, TRUTH
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.violations import Trial

SAMPLES = 30  # drawn in a picture of each case's errors


def neighbours(trials: Sequence[Trial], case: int, correlations: Array) -> Panel:
    """The new case's error against that of the case it is tied to."""
    reach = limits([trial.noise[:, [case, -1]] for trial in trials])
    stage = Stage("Two height errors in one pot", "old plant (cm)", "new plant (cm)", reach, reach)

    def paint(pen: Pen, i: int) -> str:
        pen.dots(trials[i].noise[:, [case, -1]], DATA, 3)
        return f"The two plants' height errors, with correlation {correlations[i]:g}."

    return stage.film(range(len(trials)), paint)


def spreads(trials: Sequence[Trial], doses: Array, sd: float) -> Panel:
    """A few samples' errors at each dose, with the ± 2 SD that the promise takes for granted."""
    noise = [trial.noise[:SAMPLES, :-1] for trial in trials]
    reach = abs(np.array(noise)).max()
    xlim, ylim = limits(doses, pad=0.12), under_key(np.array([-reach, reach]))
    stage = Stage(f"Height errors in {SAMPLES} samples", "dose", "error (cm)", xlim, ylim)
    gap = min(*np.diff(np.unique(doses)), np.ptp(doses) / 4)
    across = (doses + gap * np.linspace(-0.22, 0.22, SAMPLES)[:, None]).ravel()

    def still(pen: Pen) -> None:
        pen.curve(xlim, -2 * sd, OTHER)
        pen.curve(xlim, 2 * sd, OTHER)
        key(pen, [("promised ± 2 SD", OTHER)])

    def paint(pen: Pen, i: int) -> str:
        pen.dots(np.column_stack([across, noise[i].ravel()]), DATA, 3)
        far = (abs(noise[i]) > 2 * sd).sum(axis=0)
        return f"Errors beyond two standard deviations, dose by dose: {', '.join(map(str, far))}."

    return stage.film(range(len(trials)), paint, still)


def bands(x: Array, trials: Sequence[Trial], line: Array, observed: Array) -> Panel:
    """Where the promised and true ellipses reach in height, round the line's value at each x₀."""
    promised = line[:, None] + [trial.promised.shadows[0] for trial in trials]
    true = line[:, None] + [trial.true.shadows[0] for trial in trials]
    truth = true.mean(axis=1)
    ylim = under_key(promised, true)
    stage = Stage("Heights that each ellipse spans", "dose x₀", "height (cm)", limits(x), ylim)

    def still(pen: Pen) -> None:
        if x.max() > observed.max():
            mark_observed(pen, observed)
        pen.band(x, true[:, 0], true[:, 1], NEW)
        for edges, ink in ((true, NEW), (promised, OTHER)):
            pen.curve(x, edges[:, 0], ink)
            pen.curve(x, edges[:, 1], ink)
        pen.curve(x, truth, TRUTH)
        key(pen, [("promised", OTHER), ("true", NEW), ("true mean", TRUTH)])

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (min(promised[i, 0], true[i, 0]), max(promised[i, 1], true[i, 1])), GUIDE)
        pen.dots((x[i], truth[i]), TRUTH, 6)
        return (
            f"At dose {x[i]:g} the promise reaches from {promised[i, 0]:.1f} to "
            f"{promised[i, 1]:.1f} cm, and the truth from {true[i, 0]:.1f} to {true[i, 1]:.1f}."
        )

    return stage.film(range(len(x)), paint, still)


def diagonal(doses: Array, feed: float, water: Array) -> Panel:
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
        if level < feed:
            pen.text((feed, level), f"x₀: {verdict}", ink, va="top", nudge=(8, -8))
        else:
            pen.text((feed, level), f"x₀: {verdict}", ink, "right", nudge=(-9, 3))
        return f"The plants lie on one line. Feed {feed:g} with water {level:g} is {verdict}."

    return stage.film(water, paint, still)


def leverage_map(cases: Array, points: Array, h0: Array, labels: Sequence[str]) -> Panel:
    """Contours of h₀ over two predictors, in a model with an intercept, and x₀ at each point.

    h₀ is 1/n plus a squared distance from the cases' centre, so each contour is an ellipse.
    """
    n, centre = len(cases), cases.mean(axis=0)
    scatter = (cases - centre).T @ (cases - centre)
    largest = 1 / n + Region(centre, scatter, 1).distance2(cases).max()
    low, high = cases.min(axis=0), cases.max(axis=0)
    xlim, ylim = limits(cases[:, 0], pad=0.04), limits(cases[:, 1], pad=0.04)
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
        words = "x₀: extrapolation" if beyond else "x₀"
        up = -5 if points[i, 1] > centre[1] else 0  # clear of the frame
        if points[i, 0] < centre[0] + np.ptp(cases[:, 0]) / 10:
            pen.text(points[i], words, ink, "left", nudge=(7, up))
        else:
            pen.text(points[i], words, ink, "right", nudge=(-7, up))
        return (
            f"The cases fill a narrow diagonal band, where h₀ is at most {largest:.2f}. "
            f"x₀ is {'outside' if beyond else 'inside'} it, with h₀ = {h0[i]:.2f}."
        )

    return stage.film(range(len(points)), paint, still)

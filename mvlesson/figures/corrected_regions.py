"""The usual region against the corrected one, when an assumption is broken."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.ellipses import extent, label
from mvlesson.figures.marks import key, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, MEAN, NEW, OTHER, TRUTH
from mvlesson.numeric import Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept
from mvlesson.simulations.violations import Trial

RIVALS = replace(OTHER, fill=0.08), replace(DATA, width=1.2, fill=0.08)


def coverages(trials: Sequence[Trial]) -> dict[str, list[Share]]:
    return {
        "usual region covers": [trial.in_usual for trial in trials],
        "corrected region covers": [trial.in_corrected for trial in trials],
    }


@kept
def usual_and_corrected(
    trials: Sequence[Trial], labels: Sequence[str], Sigma: Array | None = None
) -> Panel:
    """The key gives each region's multiple of `Sigma`, if it has one."""
    regions = [region for trial in trials for region in (trial.usual, trial.corrected)]
    x, y = np.stack([region.shadows for region in regions], axis=1)
    aim = trials[0].aim
    title = f"{'New case' if aim == 'new' else 'True mean'} minus fitted mean"
    dots = np.vstack([trial.errors for trial in trials])
    (left, low), (right, high) = np.quantile(dots, [0.01, 0.99], axis=0)
    stage = Stage(title, labels[0], labels[1], limits(x, left, right), under_key(y, low, high))
    ink = NEW if aim == "new" else replace(MEAN, fill=0.1)

    def size(region: Region) -> str:
        if Sigma is None:
            return ""
        multiple = region.covariance[0, 0] / Sigma[0, 0]
        return f": {multiple:.2f} Σ" if np.allclose(region.covariance, multiple * Sigma) else ""

    def paint(pen: Pen, trial: Trial) -> str:
        errors = trial.errors[trial.errors[:, 1] < pen.ylim[1] - 24 / pen.size(1, 1)[1]]
        inside = trial.usual.contains(errors)
        pen.dots(errors[inside], DATA, 2.4)
        pen.crosses(errors[~inside], OTHER, 3.8)
        pen.ellipse(trial.corrected, ink)
        pen.ellipse(trial.usual, OTHER)
        level = f"{trial.level:.0%}"
        usual, corrected = size(trial.usual), size(trial.corrected)
        if not np.allclose(trial.corrected.centre, 0):
            corrected = ": moved by the bias"
        key(pen, [(f"usual {level}{usual}", OTHER), (f"corrected {level}{corrected}", ink)])
        return (
            f"The usual {level} region {extent(trial.usual)}, and covers {trial.in_usual}. "
            f"The corrected one {extent(trial.corrected)}, and covers {trial.in_corrected}."
        )

    return stage.film(trials, paint)


@kept
def rival_fits(
    names: Sequence[str], regions: Sequence[Sequence[Region]], truths: Array, labels: Sequence[str]
) -> Panel:
    """Two equally good fits' ellipses for the mean, at each x₀, with the true mean."""
    x, y = np.stack([region.shadows for own in regions for region in own], axis=1)
    xlim, ylim = limits(x, truths[:, 0]), under_key(y, truths[:, 1])
    stage = Stage("Each fit’s 95% confidence region", labels[0], labels[1], xlim, ylim)

    def paint(pen: Pen, i: int) -> str:
        first, second = (own[i] for own in regions)
        agree = np.allclose(first.shadows, second.shadows)
        if agree:
            pen.ellipse(first, MEAN)
            label(pen, first, "both fits", MEAN)
        else:
            key(pen, list(zip(names, RIVALS, strict=True)))
            for region, ink in zip((first, second), RIVALS, strict=True):
                pen.ellipse(region, ink)
                pen.dots(region.centre, ink, 4)
        pen.dots(truths[i], TRUTH, 6)
        below = pen.clear_of_sides(truths[i, 0], "true mean"), truths[i, 1]
        pen.text(below, "true mean", TRUTH, va="top", nudge=(0, -5))
        if agree:
            return f"Both fits give one ellipse, round the true mean. It {extent(first)}."
        return f"The fits disagree. One ellipse {extent(first)}, and the other {extent(second)}."

    return stage.film(range(len(truths)), paint)

"""The usual region against the corrected one, when an assumption is broken."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.figures import clouds, ellipses
from mvlesson.figures.marks import key, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import DATA, MEAN, NEW, OTHER
from mvlesson.numeric import Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.violations import Trial

RIVALS = replace(OTHER, fill=0.08), replace(DATA, width=1.2, fill=0.08)


def coverages(trials: Sequence[Trial]) -> dict[str, list[Share]]:
    """Returns the numbers for a scrubber: what the usual and the corrected region covered."""
    kind = "interval" if len(trials[0].usual.centre) == 1 else "region"
    return {
        f"usual {kind} covers": [trial.in_usual for trial in trials],
        f"corrected {kind} covers": [trial.in_corrected for trial in trials],
    }


def _with_key(title: str, labels: Sequence[str], regions: Sequence[Region], *dots: Array) -> Stage:
    """Returns an outcome plane with room at the top for a key."""
    x, y = ellipses.extremes(regions, *dots)
    _, top = under_key(y)
    return ellipses.plane(title, labels, regions, *dots, np.array([[x.mean(), top]]))


@kept
def usual_and_corrected(
    trials: Sequence[Trial], labels: Sequence[str], Sigma: Array | None = None
) -> Panel:
    """Draws both regions over the errors.

    The key gives each as a multiple of `Sigma`, if it is one.
    """
    regions = [region for trial in trials for region in (trial.usual, trial.corrected)]
    if trials[0].aim == "new":
        target, ink = "New case", NEW
    else:
        target, ink = "True mean", replace(MEAN, fill=0.1)
    stage = _with_key(f"{target} minus fitted mean", labels, regions)

    def size(region: Region) -> str:
        if Sigma is None:
            return ""
        multiple = region.covariance[0, 0] / Sigma[0, 0]
        if not np.allclose(region.covariance, multiple * Sigma):
            return ""
        return f": {multiple:.2f} Σ"

    def paint(pen: Pen, trial: Trial) -> str:
        pen.ellipse(trial.corrected, ink)
        pen.ellipse(trial.usual, OTHER)
        level = f"{trial.level:.0%}"
        usual, corrected = size(trial.usual), size(trial.corrected)
        if np.allclose(trial.corrected.centre, 0):
            times = trial.corrected.shadows[0, 1] / trial.usual.shadows[0, 1]
            differs = f"has the same centre as the usual one, and is {times:.2f} times as wide"
        else:
            corrected = ": moved by the bias"
            differs = "has the same size as the usual one, but the bias moves it away from zero"
        key(pen, [(f"usual {level}{usual}", OTHER), (f"corrected {level}{corrected}", ink)])
        return f"The corrected {level} ellipse {differs}."

    errors = np.array([trial.errors for trial in trials])
    hits = np.array([trial.usual.contains(trial.errors) for trial in trials])
    marks = clouds.dots(stage, errors, hits, keep=300, words="errors lie in the usual one.")
    return clouds.onto(stage.film(trials, paint), marks)


@kept
def rival_fits(
    names: Sequence[str],
    regions: Sequence[Sequence[Region]],
    truths: Array,
    labels: Sequence[str],
    fitted: Sequence[Sequence[Array]] = (),
) -> Panel:
    """Draws two equally good fits' ellipses for the mean, at each x₀, with the true mean.

    `fitted` has the samples' fitted means, for each fit and each x₀. They are drawn as dots.
    """
    every = [region for own in regions for region in own]
    stage = _with_key("Each fit’s 95% confidence region", labels, every, truths)

    def paint(pen: Pen, i: int) -> str:
        first, second = (own[i] for own in regions)
        agree = np.allclose(first.shadows, second.shadows)
        if agree:
            pen.ellipse(first, MEAN)
            key(pen, [("both fits", MEAN)])
        else:
            key(pen, list(zip(names, RIVALS, strict=True)))
            for region, ink in zip((first, second), RIVALS, strict=True):
                pen.ellipse(region, ink)
                pen.dots(region.centre, ink, 4)
        ellipses.point_to_truth(pen, truths[i])
        if agree:
            return "Both fits give the same ellipse, and the true mean is at its centre."
        held = int(ellipses.count_inside([first, second], truths[i]))
        how_many = {0: "neither", 1: "one", 2: "both"}[held]
        gap = abs(first.centre - second.centre)[0]
        return (
            f"The fits disagree: their ellipses' centres are {gap:.1f} apart in {labels[0]}. "
            f"The true mean is in {how_many} of them."
        )

    layers = [
        clouds.dots(stage, np.array(means), inks=(None, replace(ink, opacity=0.5)), keep=100)
        for means, ink in zip(fitted, RIVALS, strict=False)
    ]
    return clouds.onto(stage.film(range(len(truths)), paint), *layers)

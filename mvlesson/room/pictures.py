"""What a phone and the projector draw at each step of the class's samples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.numeric import Target
from mvlesson.numeric.arrays import Array
from mvlesson.room.plot import Plot
from mvlesson.simulations.classmates import LEVEL, Sample, Truth

Group = tuple[str, Sequence[Sample]]  # a look, and the samples that have it


def own(truth: Truth, mine: Sample, step: str) -> list[Plot]:
    """Until the truth is told, nothing here depends on it but through the phone's own sample."""
    told, plots = step in ("truth", "new"), []
    for k, outcome in enumerate(truth.labels[1:]):
        plot = Plot(
            f"Your sample and line for {outcome}",
            truth.labels[0],
            outcome,
            (340, 240 if truth.q == 1 else 170),
        )
        plot.dots(np.column_stack([truth.X[:, 1], mine.Y[:, k]]), "data")
        plot.lines([_line(truth, truth.B, k)] if told else [], "truth")
        plot.lines([_line(truth, mine.B_hat, k)], "mean")
        plot.dots([(truth.x0[1], mine.point.fitted[k])], "mean large")
        plots.append(plot)

    if truth.q == 1:
        close = Plot("Your 95% interval for the mean", truth.labels[1], "", (340, 100))
        close.make_room([(mine.point.fitted[0], -1), (mine.point.fitted[0], 1)])
    else:
        close = Plot("Your 95% ellipse for the mean", truth.labels[1], truth.labels[2], (340, 250))

    def at(y: Array) -> list[Array]:
        return [np.append(y, 0)[:2]]

    def edge(target: Target) -> list[Array]:
        return [_across(target, 0) if truth.q == 1 else target.region(LEVEL).outline()]

    bar = " bar" if truth.q == 1 else " filled"
    close.lines(edge(mine.point.new) if step == "new" else [], "new" + bar)
    close.lines(edge(mine.point.mean), "mean" + bar)
    close.dots(at(mine.point.fitted), "mean large")
    close.crosses(at(truth.mean) if told else [], "truth")
    close.dots(at(mine.new) if step == "new" else [], "new large")
    return [*plots, close] if step == "lines" else [close, *plots]


def whole_class(
    truth: Truth, phones: Sequence[Sample], simulated: Sequence[Sample], step: str
) -> list[Plot]:
    groups = [("simulated", simulated), ("phone", phones)]
    if step == "lines":
        return [_lines(truth, groups, k) for k in range(truth.q)]
    if truth.q == 1:
        return [_intervals(truth, groups, step)]
    return [_new_cases(truth, groups) if step == "new" else _means(truth, groups, step)]


def _line(truth: Truth, B: Array, k: int) -> Array:
    x = np.append(truth.X[:, 1], truth.x0[1])
    ends = np.array([x.min(), x.max()])
    return np.column_stack([ends, B[0, k] + B[1, k] * ends])


def _across(target: Target, row: float) -> Array:
    return np.column_stack([target.interval(LEVEL)[0], [row, row]])


def _lines(truth: Truth, groups: list[Group], k: int) -> Plot:
    x, outcome = truth.labels[0], truth.labels[k + 1]
    plot = Plot(f"The class's lines for {outcome}", x, outcome, (600 // truth.q, 300))
    for look, samples in groups:
        plot.lines([_line(truth, each.B_hat, k) for each in samples], f"thin {look}")
    for look, samples in groups:
        plot.dots([(truth.x0[1], each.point.fitted[k]) for each in samples], look)
    return plot


def _intervals(truth: Truth, groups: list[Group], step: str) -> Plot:
    """One row for each student, with the phones on top."""
    plot, first = Plot("The class's 95% intervals", truth.labels[1], "", (380, 310)), 0
    for look, samples in groups:
        rows = list(enumerate(samples, first))
        first += len(samples)
        if step == "new":
            plot.lines([_across(s.point.new, k) for k, s in rows], f"thin new {look}")
        missed = {k for k, s in rows if step == "truth" and not s.covers}
        plot.lines([_across(s.point.mean, k) for k, s in rows if k not in missed], f"thin {look}")
        plot.lines([_across(s.point.mean, k) for k, s in rows if k in missed], f"missed {look}")
        if step == "new":
            plot.dots([(s.new[0], k) for k, s in rows if s.prediction_catches], f"new {look}")
            outside = [(s.new[0], k) for k, s in rows if not s.prediction_catches]
            plot.crosses(outside, f"missed {look}")
        else:
            plot.dots([(s.point.fitted[0], k) for k, s in rows], look)
    if step != "means":
        plot.lines([[(truth.mean[0], -0.4), (truth.mean[0], first - 0.6)]], "truth")
    return plot


def _means(truth: Truth, groups: list[Group], step: str) -> Plot:
    _, across, up = truth.labels
    plot = Plot("The class's fitted means, and their 95% ellipse", across, up, (380, 310))
    true = truth.point.mean.region(LEVEL)
    average = np.mean([s.point.fitted for _, samples in groups for s in samples], axis=0)
    about_average = replace(true, centre=average)
    plot.make_room([*true.shadows.T, *about_average.shadows.T])  # so that the axes stay put
    told = step == "truth"
    plot.lines([(true if told else about_average).outline()], "mean filled")
    for look, samples in groups:
        plot.dots([s.point.fitted for s in samples if s.covers or not told], look)
        plot.crosses([s.point.fitted for s in samples if told and not s.covers], f"missed {look}")
    plot.crosses([truth.mean] if told else [], "truth")
    return plot


def _new_cases(truth: Truth, groups: list[Group]) -> Plot:
    across, up = (f"error in {label}" for label in truth.labels[1:])
    plot = Plot("Each new case minus its owner's fitted mean", across, up, (380, 310))
    centred = truth.point.centred()
    plot.lines([centred.new.region(LEVEL).outline()], "new filled")
    plot.lines([centred.mean.region(LEVEL).outline()], "mean filled")
    for look, samples in groups:
        errors = [(s.new - s.point.fitted, s.prediction_catches) for s in samples]
        plot.dots([error for error, caught in errors if caught], f"new {look}")
        plot.crosses([error for error, caught in errors if not caught], f"missed {look}")
    return plot

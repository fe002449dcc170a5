"""What a phone and the projector draw at each step of the class's samples."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, MEAN, NEW, OTHER, TRUTH, Ink
from mvlesson.numeric import Target
from mvlesson.numeric.arrays import Array
from mvlesson.room import axes
from mvlesson.simulations.classmates import LEVEL, Sample, Truth

PALE = 0.38  # the opacity of simulated classmates
WIDE = (310, 255)  # the size of a picture on the projector that has words beside it
OUTLINE = replace(MEAN, fill=0.08)


class Group(NamedTuple):
    """Samples that are drawn alike: the simulated classmates', or the phones'."""

    opacity: float
    samples: Sequence[Sample]

    def ink(self, ink: Ink) -> Ink:
        return replace(ink, opacity=self.opacity)

    @property
    def ink_of_a_miss(self) -> Ink:
        """Misses are what the class should notice, so they are never very pale."""
        return replace(OTHER, opacity=max(self.opacity, 0.6))


def own(truth: Truth, mine: Sample, step: str) -> list[Panel]:
    """A phone's pictures. Until the truth is told, they depend on it only through the sample."""
    is_told = step in ("truth", "new")
    fits = [_own_line(truth, mine, k, is_told) for k in range(truth.q)]
    region = _own_region(truth, mine, is_told, has_new_case=step == "new")
    if step == "lines":
        return [*fits, region]
    return [region, *fits]


def whole_class(
    truth: Truth, phones: Sequence[Sample], simulated: Sequence[Sample], step: str
) -> list[Panel]:
    """The projector's pictures."""
    groups = [Group(PALE, simulated), Group(1, phones)]
    if step == "lines":
        return [_lines(truth, groups, k) for k in range(truth.q)]
    if truth.q == 1:
        return [_intervals(truth, groups, step)]
    if step == "new":
        return [_new_cases(truth, groups)]
    return [_means(truth, groups, is_told=step == "truth")]


def _picture(stage: Stage, paint: Callable[[Pen], object], described: str = "") -> Panel:
    """A still picture. A screen reader is given its title, unless it is `described` otherwise."""
    return stage.film([None], lambda *_: described or stage.title, paint)


def _everyone(groups: list[Group]) -> list[Sample]:
    return [sample for group in groups for sample in group.samples]


def _ends(truth: Truth) -> Array:
    """The least and the greatest x, of the design and x₀. Every line is drawn between these."""
    x = np.append(truth.X[:, 1], truth.x0[1])
    return np.array([x.min(), x.max()])


def _heights(truth: Truth, B: Array, k: int) -> Array:
    """The heights at those two ends of the line that the coefficients B give outcome k."""
    return B[0, k] + B[1, k] * _ends(truth)


def _level_lines(pen: Pen, ends: Array, heights: Array, ink: Ink) -> None:
    """Draws a level line for each row (left, right) of `ends`."""
    lefts = np.column_stack([ends[:, 0], heights])
    rights = np.column_stack([ends[:, 1], heights])
    pen.segments(lefts, rights, ink)


def _hits_and_misses(pen: Pen, points: Array, is_hit: np.ndarray, ink: Ink, group: Group) -> None:
    """Draws a dot for each hit, and a cross for each miss."""
    pen.dots(points[is_hit], group.ink(ink), 4.5)
    pen.crosses(points[~is_hit], group.ink_of_a_miss, 7)


def _pairs(rows: Sequence[Array]) -> Array:
    """The rows as an array of two columns, even if there are none."""
    return np.reshape(rows, (-1, 2))


def _own_line(truth: Truth, mine: Sample, k: int, is_told: bool) -> Panel:
    """The phone's sample of outcome k and its fitted line, with the true line once that is told."""
    x = _ends(truth)
    outcome = truth.labels[k + 1]
    fitted = _heights(truth, mine.B_hat, k)
    true = _heights(truth, truth.B, k) if is_told else np.empty(0)

    def paint(pen: Pen) -> None:
        pen.dots(np.column_stack([truth.X[:, 1], mine.Y[:, k]]), replace(DATA, opacity=1), 4.5)
        if is_told:
            pen.curve(x, true, TRUTH)
        pen.curve(x, fitted, MEAN)
        pen.dots((truth.x0[1], mine.point.fitted[k]), MEAN, 8)

    ylim = axes.rounded(mine.Y[:, k], fitted, true)
    size = (280, 205 if truth.q == 1 else 155)
    title = "Your sample and line"  # A phone is too narrow for an outcome's name as well.
    stage = axes.stage(title, truth.labels[0], outcome, limits(x), ylim, size)
    return _picture(stage, paint, described=f"{title} for {outcome}")


def _own_region(truth: Truth, mine: Sample, is_told: bool, has_new_case: bool) -> Panel:
    """The phone's interval or ellipse for the mean. With the new case comes the one for that."""
    point = mine.point
    widest = (point.new if has_new_case else point.mean).region(LEVEL)
    shown = list(widest.shadows.T)
    if is_told:
        shown.append(truth.mean)
    if has_new_case:
        shown.append(mine.new)

    def placed(y: Array) -> Array:
        """A value of the outcomes as a point. A single outcome is drawn along a level line."""
        return np.append(y, 0) if truth.q == 1 else y

    def draw_region(pen: Pen, target: Target, of_an_ellipse: Ink, of_an_interval: Ink) -> None:
        if truth.q == 1:
            pen.curve(target.interval(LEVEL)[0], 0, of_an_interval)
        else:
            pen.ellipse(target.region(LEVEL), of_an_ellipse)

    def paint(pen: Pen) -> None:
        if has_new_case:
            draw_region(pen, point.new, NEW, replace(NEW, width=2.5))
        draw_region(pen, point.mean, OUTLINE, replace(MEAN, width=18, opacity=0.35))
        pen.dots(placed(point.fitted), MEAN, 8)
        if is_told:
            pen.crosses(placed(truth.mean), TRUTH, 9)
        if has_new_case:
            pen.dots(placed(mine.new), NEW, 8)

    shape = "interval" if truth.q == 1 else "ellipse"
    title = f"Your two 95% {shape}s" if has_new_case else f"Your 95% {shape} for the mean"
    if truth.q == 1:
        xlim = axes.rounded(np.vstack(shown))
        stage = axes.stage(title, truth.labels[1], "", xlim, (-1, 1), (280, 100))
    else:
        stage = axes.plane(title, truth.labels[1:], widest, np.vstack(shown))
    return _picture(stage, paint)


def _lines(truth: Truth, groups: list[Group], k: int) -> Panel:
    """Everyone's fitted line for outcome k, with a dot for their fitted mean at x₀."""
    x = _ends(truth)
    outcome = truth.labels[k + 1]

    def heights(samples: Sequence[Sample]) -> Array:
        return _pairs([_heights(truth, sample.B_hat, k) for sample in samples])

    def paint(pen: Pen) -> None:
        for group in groups:
            y = heights(group.samples)
            starts = np.column_stack([np.full(len(y), x[0]), y[:, 0]])
            stops = np.column_stack([np.full(len(y), x[1]), y[:, 1]])
            pen.segments(starts, stops, group.ink(replace(MEAN, width=1)))
        for group in groups:
            fits = [(truth.x0[1], sample.point.fitted[k]) for sample in group.samples]
            pen.dots(fits, group.ink(MEAN), 4.5)

    title = f"The class’s lines for {outcome}"
    ylim = axes.rounded(heights(_everyone(groups)))
    size = (490 // truth.q, 245)
    return _picture(axes.stage(title, truth.labels[0], outcome, limits(x), ylim, size), paint)


def _intervals(truth: Truth, groups: list[Group], step: str) -> Panel:
    """For one outcome: a row for each student's intervals, with the phones' rows on top."""
    everyone = _everyone(groups)
    is_told = step != "means"
    has_new_cases = step == "new"
    heights = (np.arange(len(everyone)) + 0.5) / len(everyone)
    for_the_mean = np.array([sample.point.mean.interval(LEVEL)[0] for sample in everyone])
    for_a_new_case = np.array([sample.point.new.interval(LEVEL)[0] for sample in everyone])

    # Each row has one mark: the fitted mean or, at the last step, the new case.
    if has_new_cases:
        marks = np.array([sample.new[0] for sample in everyone])
        is_hit = np.array([sample.prediction_catches for sample in everyone])
    else:
        marks = np.array([sample.point.fitted[0] for sample in everyone])
        is_hit = np.full(len(everyone), True)
    points = np.column_stack([marks, heights])
    missed_the_truth = np.array([step == "truth" and not sample.covers for sample in everyone])

    def paint_rows(pen: Pen, rows: np.ndarray, group: Group) -> None:
        if has_new_cases:
            thin = group.ink(replace(NEW, width=0.8))
            _level_lines(pen, for_a_new_case[rows], heights[rows], thin)
        plain = rows[~missed_the_truth[rows]]
        _level_lines(pen, for_the_mean[plain], heights[plain], group.ink(replace(MEAN, width=1.2)))
        missed = rows[missed_the_truth[rows]]
        thick = replace(group.ink_of_a_miss, width=2.4)
        _level_lines(pen, for_the_mean[missed], heights[missed], thick)
        _hits_and_misses(pen, points[rows], is_hit[rows], NEW if has_new_cases else MEAN, group)

    def paint(pen: Pen) -> None:
        first = 0
        for group in groups:
            paint_rows(pen, first + np.arange(len(group.samples)), group)
            first += len(group.samples)
        if is_told:
            pen.curve(truth.mean[0], (0, 1), TRUTH)

    shown = [for_a_new_case if has_new_cases else for_the_mean, marks]
    if is_told:
        shown.append(truth.mean)
    title = "The class’s 95% intervals"
    stage = axes.stage(title, truth.labels[1], "", axes.rounded(*shown), (0, 1), WIDE)
    return _picture(stage, paint)


def _means(truth: Truth, groups: list[Group], is_told: bool) -> Panel:
    """For two outcomes: everyone's fitted mean, and the 95% ellipse of the fitted means.

    The ellipse is drawn round the class's average until the truth is told.
    """
    round_the_truth = truth.point.mean.region(LEVEL)
    every_fit = [sample.point.fitted for sample in _everyone(groups)]
    round_the_average = replace(round_the_truth, centre=np.mean(every_fit, axis=0))

    def paint(pen: Pen) -> None:
        pen.ellipse(round_the_truth if is_told else round_the_average, OUTLINE)
        for group in groups:
            fits = _pairs([sample.point.fitted for sample in group.samples])
            is_hit = np.array([sample.covers or not is_told for sample in group.samples], bool)
            _hits_and_misses(pen, fits, is_hit, MEAN, group)
        if is_told:
            pen.crosses(truth.mean, TRUTH, 9)

    # The axes hold both ellipses, so that they stay put when the truth is told.
    shown = every_fit, round_the_truth.shadows.T, round_the_average.shadows.T
    title = "The class’s fitted means"
    return _picture(axes.plane(title, truth.labels[1:], round_the_average, *shown), paint)


def _new_cases(truth: Truth, groups: list[Group]) -> Panel:
    """For two outcomes: everyone's error in predicting their new case, y₀ − ŷ₀."""
    centred = truth.point.centred()
    for_the_mean = centred.mean.region(LEVEL)
    for_a_new_case = centred.new.region(LEVEL)

    def errors(samples: Sequence[Sample]) -> Array:
        return _pairs([sample.new - sample.point.fitted for sample in samples])

    def paint(pen: Pen) -> None:
        pen.ellipse(for_a_new_case, NEW)
        pen.ellipse(for_the_mean, OUTLINE)
        for group in groups:
            is_hit = np.array([sample.prediction_catches for sample in group.samples], bool)
            _hits_and_misses(pen, errors(group.samples), is_hit, NEW, group)

    labels = [f"error in {label}" for label in truth.labels[1:]]
    title = "New case minus its owner’s fitted mean"
    shown = errors(_everyone(groups)), for_a_new_case.shadows.T
    return _picture(axes.plane(title, labels, for_a_new_case, *shown), paint)

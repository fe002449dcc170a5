"""Lesson 2's pictures: a prediction term by term, and real children against their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.common.words import minus
from mvlesson.figures.bands import margin
from mvlesson.figures.marks import jitter
from mvlesson.figures.pen import Limits, Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, TRUTH
from mvlesson.numeric import Point, Share
from mvlesson.numeric.arrays import Array

TALLEST = 100  # inches
PLACES = 5  # decimals, as in a printed table


def feet_and_inches(inches: float) -> str:
    """Writes a height such as "5 ft 4.6 in"."""
    feet, tenths = divmod(round(10 * float(inches)), 120)
    return f"{feet} ft {tenths / 10:.1f} in"


@kept
def ledger(names: Sequence[str], b: Array, rows: Array) -> Panel:
    """Draws a frame for each row x₀, with each coefficient times its entry as a bar.

    The coefficients are rounded first, so for whole-numbered rows the terms shown add up exactly.
    """
    b = b.round(PLACES)
    p = len(b)
    moving = np.ptp(rows, axis=0) > 0  # the terms that change from frame to frame
    xlim, ylim = (0, TALLEST), (p + 0.8, -0.5)
    stage = Stage("The prediction, term by term", "inches", "", xlim, ylim, yticks={}, left=10)

    def words(pen: Pen, j: int, x: float) -> None:
        ink = TRUTH if x else GUIDE
        pen.text((0, j), names[j], ink, "left", nudge=(4, 0))
        pen.text((62, j), _signed(b[j]), ink, "right")
        pen.text((63.5, j), f"× {x:g}", ink, "left")
        pen.text((TALLEST, j), _signed(b[j] * x) if x else "0", ink, "right")

    def still(pen: Pen) -> None:
        for j in np.flatnonzero(~moving):
            words(pen, int(j), rows[0, j])
        pen.text((0, p), "predicted height", MEAN, "left", nudge=(4, 0))

    def paint(pen: Pen, x0: Array) -> str:
        running = np.append(0, np.cumsum(b * x0))  # term j's bar goes from entry j to entry j + 1
        for j in np.flatnonzero(moving):
            words(pen, int(j), x0[j])
        for j in np.flatnonzero(x0):
            pen.box(running[j : j + 2], (j + 0.3, j + 0.46), replace(MEAN_BAR, fill=0.3, width=0.5))
        pen.box((0, running[-1]), (p + 0.3, p + 0.46), MEAN_BAR)
        pen.text((TALLEST, p), _signed(running[-1]), MEAN, "right")
        pen.grip(running[-1])
        terms = ", ".join(f"{names[j]} {_signed(b[j] * x0[j])}" for j in range(p) if x0[j])
        total = _signed(running[-1])
        return f"The terms that are not zero are {terms}. They add up to {total} inches."

    return stage.film(rows, paint, still)


def _signed(number: float) -> str:
    return minus(f"{number:z.{PLACES}f}")


@kept
def differences_from_base(
    groups: Sequence[str], sexes: Sequence[str], heights: Array, base: int, chosen: tuple[int, int]
) -> Panel:
    """Draws `heights[group, sex, age]`, with a frame for each age. The first sex is the base.

    Another base moves the axis's zero, and leaves every dot where it is.
    """
    above = heights[:, :, 0] - heights[base, 0, 0]
    xlim, ylim = limits(above, pad=0.4), (len(groups) - 0.4, -0.6)
    title, label = "Every kind of child at this age", "inches above the base"
    stage = Stage(title, label, "", xlim, ylim, yticks={}, left=10)

    def still(pen: Pen) -> None:
        for row, name in enumerate(groups):
            pen.curve(above[row], row, GUIDE)
            pen.dots(np.column_stack([above[row], [row, row]]), DATA, 6)
            pen.text((above[row].mean(), row), name, TRUTH, va="bottom", nudge=(0, 4))
        pen.dots((0, base), TRUTH, 7)
        pen.text((0, base), "base", TRUTH, va="top", nudge=(0, -5))
        pen.dots((above[chosen], chosen[0]), MEAN, 9)

    def paint(pen: Pen, at: Array) -> str:
        for (row, sex), height in np.ndenumerate(at):
            ink = MEAN if (row, sex) == chosen else GUIDE
            dot, words = (above[row, sex], row), f"{sexes[sex]} {height:.2f}"
            if sex == 0:
                pen.text(dot, words, ink, "right", nudge=(-7, 0))
            else:
                pen.text(dot, words, ink, "left", nudge=(7, 0))
        return (
            f"In every group a {sexes[1]} is {at[0, 1] - at[0, 0]:.2f} inches taller than a "
            f"{sexes[0]}. The predictions run from {at.min():.2f} to {at.max():.2f} inches. "
            f"This child's is {at[chosen]:.2f}, and the base's {at[base, 0]:.2f}."
        )

    return stage.film(np.moveaxis(heights, 2, 0), paint, still)


@kept
def own_averages(
    points: Sequence[Point], ages: Array, seen: Array, averages: Array, errors: Array
) -> Panel:
    """Draws the averages at the ages `seen`, ± 2 standard errors, against the mean's band.

    The fitted value is subtracted from all of them, so the band lies along zero.
    """
    fitted = np.array([point.fitted[0] for point in points])
    gaps = averages - np.interp(seen, ages, fitted)
    half = np.array([margin(point.mean) for point in points])
    low = np.column_stack([seen, gaps - 2 * errors])
    high = np.column_stack([seen, gaps + 2 * errors])
    ylim = limits(low[:, 1], high[:, 1], -8, 5, pad=0.03)
    stage = _by_age("Real averages miss the confidence band", "average minus fit (in)", ages, ylim)
    curve = (
        f"The averages follow a curve round a very thin band. They are furthest above the fit at "
        f"age {seen[gaps.argmax()]:g}, and furthest below it at {seen[gaps.argmin()]:g}."
    )

    def still(pen: Pen) -> None:
        pen.band(ages, -half, half, replace(MEAN, fill=0.9))
        pen.text((ages.mean(), 0), "confidence band", MEAN, va="top", nudge=(0, -5))
        pen.segments(low, high, GUIDE)
        pen.dots(np.column_stack([seen, gaps]), DATA, 4.5)

    def paint(pen: Pen, at: float) -> str:
        here = seen == at
        pen.dots(np.column_stack([seen, gaps])[here], TRUTH, 8)
        pen.grip(at)
        if not here.any():
            return f"{curve} The sample has no children aged {at:g}."
        [gap] = gaps[here]
        side = "above" if gap > 0 else "below"
        return f"{curve} At age {at:g} the average is {abs(gap):.2f} inches {side} the fit."

    return stage.film(ages, paint, still)


@kept
def errors_by_age(ages: Array, age: Array, errors: Array, inside: np.ndarray, half: float) -> Panel:
    """Draws each child's prediction error, with the chosen age picked out. `half` is the margin."""
    ylim = limits(errors, -13, 11, pad=0.03)
    stage = _by_age("Real minus predicted height", "error (in)", ages, ylim)
    marks = np.column_stack([age + 0.7 * jitter(len(age)), errors])

    def still(pen: Pen) -> None:
        pen.band(pen.xlim, -half, half, NEW)
        pen.dots(marks, replace(DATA, opacity=0.35), 1.9)
        pen.curve(pen.xlim, 0, replace(MEAN, width=1.2))
        for edge in (-half, half):
            pen.curve(pen.xlim, edge, replace(NEW, width=1.2))
        pen.text((pen.xlim[0], -half), "prediction interval", NEW, "left", "top", (4, -5))

    def paint(pen: Pen, at: float) -> str:
        here = age == at
        pen.dots(marks[here & inside], TRUTH, 2.8)
        pen.crosses(marks[here & ~inside], OTHER, 4.5)
        pen.grip(at)
        missed = errors[here & ~inside]
        above, below = np.count_nonzero(missed > 0), np.count_nonzero(missed < 0)
        return (
            f"At age {at:g}, {inside[here].sum()} of {here.sum()} children lie in their prediction "
            f"interval, {above} above it and {below} below it."
        )

    return stage.film(ages, paint, still)


@kept
def coverage_by_age(ages: Array, shares: Sequence[Share]) -> Panel:
    """Draws the share of each age that its prediction interval covers."""
    percent = {y / 10: f"{y}0%" for y in range(6, 11)}
    stage = _by_age("Coverage of the prediction intervals", "", ages, (0.6, 1.04), percent)
    marks = np.column_stack([ages, [share.value for share in shares]])

    def still(pen: Pen) -> None:
        pen.curve(pen.xlim, 0.95, GUIDE)
        pen.text((pen.xlim[0], 0.95), "the level: 95%", GUIDE, "left", "top", (4, -3))
        pen.line(marks, NEW)
        pen.dots(marks, NEW, 4)

    def paint(pen: Pen, i: int) -> str:
        pen.dots(marks[i], NEW, 8)
        pen.grip(ages[i])
        return (
            f"At age {ages[i]:g} the intervals cover {shares[i].value:.0%}, where they should "
            f"cover 95%. The coverage is lowest at age {ages[marks[:, 1].argmin()]:g}."
        )

    return stage.film(range(len(ages)), paint, still)


def _by_age(
    title: str, ylabel: str, ages: Array, ylim: Limits, yticks: Mapping[float, str] | None = None
) -> Stage:
    xlim, xticks = (ages[0] - 0.8, ages[-1] + 0.8), {age: f"{age:g}" for age in ages[::3]}
    return Stage(title, "age x₀ (years)", ylabel, xlim, ylim, xticks, yticks)

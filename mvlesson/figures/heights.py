"""Lesson 2's pictures: a prediction term by term, and real children against their intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, TRUTH
from mvlesson.numeric import Share
from mvlesson.numeric.arrays import Array
from mvlesson.words import minus

AGE = "age x₀ (years)"
TALLEST = 100  # inches


def feet_and_inches(inches: float) -> str:
    feet, tenths = divmod(round(10 * float(inches)), 120)
    return f"{feet} ft {tenths / 10:.1f} in"


def ledger(names: Sequence[str], b: Array, rows: Array) -> Panel:
    """A frame for each row x₀: every coefficient times its entry, laid end to end."""
    p, moving = len(b), np.ptp(rows, axis=0) > 0
    xlim, ylim = (0, TALLEST), (p + 0.6, -0.5)
    stage = Stage("The prediction, term by term", "inches", "", xlim, ylim, yticks={}, left=10)

    def words(pen: Pen, j: int, x: float) -> None:
        ink = TRUTH if x else GUIDE
        pen.text((0, j), names[j], ink, "left", nudge=(4, 0))
        pen.text((56, j), _signed(b[j]), ink, "right")
        pen.text((58, j), f"× {x:g}", ink, "left")
        pen.text((TALLEST, j), _signed(b[j] * x) if x else "drops out", ink, "right")

    def still(pen: Pen) -> None:
        for j in np.flatnonzero(~moving):
            words(pen, int(j), rows[0, j])
        pen.text((0, p), "predicted height", MEAN, "left", nudge=(4, 0))

    def paint(pen: Pen, x0: Array) -> str:
        running = np.r_[0, np.cumsum(b * x0)]
        for j in np.flatnonzero(moving):
            words(pen, int(j), x0[j])
        for j in np.flatnonzero(x0):
            pen.box(running[j : j + 2], (j + 0.3, j + 0.46), replace(MEAN_BAR, fill=0.3, width=0.5))
        pen.box((0, running[-1]), (p + 0.3, p + 0.46), MEAN_BAR)
        pen.text((TALLEST, p), _signed(running[-1]), MEAN, "right")
        kept = ", ".join(f"{names[j]} {b[j] * x0[j]:.2f}" for j in range(p) if x0[j])
        return f"The terms that remain are {kept}. They add up to {running[-1]:.2f} inches."

    return stage.film(rows, paint, still)


def _signed(number: float) -> str:
    return minus(f"{number:.2f}")


def parallel_lines(ages: Array, chosen: Array, base: Array, observed: Array) -> Panel:
    """The chosen child's line, beside the line where every indicator is 0."""
    stage = Stage(
        "Indicators shift the line", AGE, "height (in)", limits(ages, pad=0.03), (15, 114)
    )

    def still(pen: Pen) -> None:
        mark_observed(pen, observed)
        pen.curve(ages, base, replace(GUIDE, width=1))
        pen.curve(ages, chosen, MEAN)
        gap = chosen[0] - base[0]
        words = f"grey: the base line, {abs(gap):.2f} in {'lower' if gap > 0 else 'higher'}"
        words = words if abs(gap) > 1e-9 else "all indicators 0: the base line"
        pen.text((pen.xlim[1], pen.ylim[0]), words, GUIDE, "right", "bottom", (-3, 8))

    def paint(pen: Pen, i: int) -> str:
        pen.dots((ages[i], chosen[i]), MEAN, 7)
        if i > len(ages) // 5:
            pen.text((ages[i], chosen[i]), "this child", MEAN, "right", "bottom", (0, 7))
        else:  # no room to the left
            pen.text((ages[i], chosen[i]), "this child", MEAN, "left", "top", (8, -3))
        return f"At age {ages[i]:g} the line gives {chosen[i]:.2f} inches; the base, {base[i]:.2f}."

    return stage.film(range(len(ages)), paint, still)


def errors_by_age(ages: Array, age: Array, errors: Array, inside: np.ndarray, half: float) -> Panel:
    """Each child's prediction error, with the chosen age picked out. `half` is the margin."""
    xlim = ages[0] - 0.8, ages[-1] + 0.8
    stage = Stage(
        "Real minus predicted height",
        AGE,
        "error (in)",
        xlim,
        limits(errors, -13, 11, pad=0.03),
        _ticks(ages),
    )
    spread = np.arange(len(age)) * 0.618034 % 1 - 0.5  # sideways, so that dots do not pile up
    marks = np.column_stack([age + 0.7 * spread, errors])

    def still(pen: Pen) -> None:
        pen.band(xlim, -half, half, NEW)
        pen.dots(marks, replace(DATA, opacity=0.35), 1.9)
        pen.curve(xlim, 0, replace(MEAN, width=1.2))
        for edge in (-half, half):
            pen.curve(xlim, edge, replace(NEW, width=1.2))
        pen.text((xlim[0], -half), "new case’s interval", NEW, "left", "top", (4, -5))

    def paint(pen: Pen, at: float) -> str:
        here = age == at
        pen.dots(marks[here & inside], TRUTH, 2.8)
        pen.crosses(marks[here & ~inside], OTHER, 4.5)
        return (
            f"At age {at:g} the errors average {errors[here].mean():.1f} inches, and "
            f"{inside[here].sum()} of {here.sum()} children lie in their interval."
        )

    return stage.film(ages, paint, still)


def held_by_age(ages: Array, shares: Sequence[Share]) -> Panel:
    """The curve goes only as far as the slider, so that its end is the student's to find."""
    percent = {y / 10: f"{y}0%" for y in range(6, 11)}
    xlim = ages[0] - 0.8, ages[-1] + 0.8
    stage = Stage(
        "Children inside their interval", AGE, "", xlim, (0.6, 1.04), _ticks(ages), percent
    )
    marks = np.column_stack([ages, [share.value for share in shares]])

    def still(pen: Pen) -> None:
        pen.curve(xlim, 0.95, GUIDE)
        pen.text((xlim[0], 0.95), "promised: 95%", GUIDE, "left", "top", (4, -3))

    def paint(pen: Pen, i: int) -> str:
        pen.line(marks[: i + 1], NEW)
        pen.dots(marks[: i + 1], NEW, 4)
        pen.dots(marks[i], NEW, 8)
        return f"At age {ages[i]:g}, {shares[i].value:.0%} lie inside, against the promised 95%."

    return stage.film(range(len(ages)), paint, still)


def _ticks(ages: Array) -> Mapping[float, str]:
    return {age: f"{age:g}" for age in ages[::3]}

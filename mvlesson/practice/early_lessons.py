"""The typed questions of lessons 1 and 2."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.exact import REGRESSION, rational, row
from mvlesson.exact.line import LINE
from mvlesson.numeric.arrays import Array
from mvlesson.practice.problem import Part, Problem

_CARS = {"n": 10, "xbar": 15, "Sxx": 100, "s2": 200, "x_at": 20}
# Only the last step is asked for, so its solution writes out h₀.
_IN_FULL = r"\left(1 + \frac{1}{<n>} + \frac{(<x_at> - <xbar>)^2}{<Sxx>}\right) * <s2>"

TEN_CARS = Problem(
    "ten-cars",
    "Ten cars",
    r"A line is fitted to $n = {n}$ cars, with $\bar x = {xbar}$, $S_{{xx}} = {Sxx}$ and "
    r"$s^2 = {s2}$. A new car will brake from $x_0 = {x_at}$.".format(**_CARS),
    {name: rational(value) for name, value in _CARS.items()},
    tuple(replace(s, template=_IN_FULL) if s.name == "prediction_var" else s for s in LINE),
    (Part("prediction_var", "Estimate the variance of the error in predicting its distance."),),
)


def one_child(who: str, x0: Array, names: Sequence[str], b: Array, decimals: int) -> Problem:
    """A height from coefficients shown to so many decimals.

    One worked from any other rounding of them in the lesson is right too.
    """
    listed = "; ".join(f"{name} {value:.{decimals}f}" for name, value in zip(names, b, strict=True))
    at, shown = row(*x0), b.round(decimals)
    B, *others = (row(*v).T for v in (shown, b.round(2), b.round(5), np.trunc(100 * b) / 100, b))
    terms = " + ".join(
        f"{value:.{decimals}f}" + (rf" \times {x:g}" if x != 1 else "")
        for value, x in zip(shown, x0, strict=True)
        if x
    )
    step = next(step for step in REGRESSION if step.name == "fitted")
    step = replace(step, template=r"{\textstyle\sum_j} x_{0j}\hat\beta_j", detail=lambda: terms)
    also = tuple(at * other for other in others)
    part = Part("fitted", f"Predict the height of {who}.", unit="inches", also=also)
    story = f"The coefficients are: {listed}."
    return Problem("one-child", "One child", story, {"x0": at, "B": B}, (step,), (part,))

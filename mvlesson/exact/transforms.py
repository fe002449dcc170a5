"""An outcome that is fitted on another scale, and the way back to its own.

Each transform is increasing, so it keeps the order of values. A new case's interval therefore goes
back end by end. The mean of the transformed y is also its median, as the errors are normal, and a
median goes back in the same way. A mean does not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import sympy as sp

from mvlesson.exact.intervals import ends
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import POWER, Name, Operation, Term, by, exp, s
from mvlesson.exact.values import (
    Matrix,
    NoValue,
    Value,
    all_positive,
    anything,
    flat,
    logarithm,
    rational,
    root,
)
from mvlesson.mistakes.solving import NOT_TAKEN_BACK, OTHER_BASE, SQUARED_NEGATIVE_END


def _log10(value: Value) -> Value:
    return rational((sp.log(value) / sp.log(10)).evalf(30))


def _power_of_ten(value: Value) -> Value:
    if abs(value) > 100:
        raise NoValue("This power of 10 is too large or too small to work out.")
    return rational(sp.Pow(10, sp.Float(value, 40)).evalf(30))


def _each(change: Callable[[Value], Value], value: Value) -> Value:
    if value.is_Matrix:
        return value.applyfunc(change)
    return change(value)


def _squared_back(value: Value) -> Value:
    """No √y is negative, so an interval's negative end stands for 0, and not for its square."""
    return _each(lambda entry: max(entry, sp.S.Zero) ** 2, value)


ten_to = Operation("10^{#1}", partial(_each, _power_of_ten), (), POWER)
_square = Operation(r"\max\left(0,\; #1\right)^2", _squared_back, (), POWER)


@dataclass(frozen=True)
class Transform:
    words: str  # The transformed outcome, in plain text.
    tex: str
    forward: Callable[[Value], Value]
    back: Operation
    is_log: bool

    def takes(self, y: Value) -> bool:
        return bool(y > 0 if self.is_log else y >= 0)

    def applied(self, value: Value) -> Value:
        return _each(self.forward, value)


TRANSFORMS = {
    "ln": Transform("ln y", r"\ln y", logarithm, exp, is_log=True),
    "log10": Transform("log₁₀ y", r"\log_{10} y", _log10, ten_to, is_log=True),
    "sqrt": Transform("√y", r"\sqrt{y}", root, _square, is_log=False),
}

# The kinds of result that are taken back. Each gives the step of its name with "_original".
TAKEN_BACK = ("fitted", "mean_interval", "prediction_interval")


def _half_widths(intervals: Value) -> Value:
    return Matrix([[(high - low) / 2 for low, high in intervals.tolist()]])


def _above_zero(centre: Value, result: Value) -> Value:
    if any(entry < 0 for entry in flat(centre)):
        raise NoValue(
            "A fitted value of √y is below 0, where no √y can be. The model does not hold at "
            "that x₀, so its results are not taken back to y's own scale."
        )
    return result


def originals(transform: Transform) -> list[Step]:
    """The fitted value and both intervals, on y's own scale."""

    def back(name: str) -> Term:
        if transform.is_log:
            return transform.back(Name(name))
        return Operation("#2", _above_zero, (), POWER)(s.fitted, transform.back(Name(name)))

    def slips(name: str) -> dict[str, Term]:
        found: dict[str, Term] = {NOT_TAKEN_BACK.id: Name(name)}
        if transform.is_log:
            other_base = ten_to if transform.back is exp else exp
            found[OTHER_BASE.id] = other_base(Name(name))
        else:
            found[SQUARED_NEGATIVE_END.id] = by(partial(_each, lambda end: end**2), Name(name))
        return found

    possible = all_positive if transform.is_log else anything
    steps = [
        Step(
            "fitted_original",
            "Fitted median, on y's own scale",
            back("fitted"),
            possible,
            slips("fitted"),
            scale=by(_half_widths, s.mean_interval_original),
        )
    ]
    for name, whose in (("mean_interval", "the median"), ("prediction_interval", "a new case")):
        title = f"Interval for {whose}, on y's own scale"
        steps.append(
            Step(
                f"{name}_original", title, back(name), possible, slips(name), ends, is_interval=True
            )
        )
    return steps

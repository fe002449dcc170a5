"""An outcome that is fitted on another scale, and the way back to its own.

Each transform is increasing, so it keeps the order of values. A new case's interval therefore goes
back end by end. The mean of the transformed y is also its median, as the errors are normal, and a
median goes back in the same way. A mean does not.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import sympy as sp

from mvlesson.exact.intervals import ends
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import ATOM, POWER, PRODUCT, Name, Operation, Term, by, s
from mvlesson.exact.values import (
    Matrix,
    NoValue,
    Value,
    all_nonnegative,
    all_positive,
    exponential,
    flat,
    logarithm,
    rational,
    root,
)
from mvlesson.mistakes.solving import NOT_TAKEN_BACK, OTHER_BASE, SQUARED_NEGATIVE_END

# A logarithm or a root has 30 figures. Each is built from its number's small prime factors, so that
# ln 8 is exactly 3 ln 2, and √8 exactly 2√2. A sum that should be 0, such as the SSE of a perfect
# fit, is then 0, and not a trace in the thirtieth place.


def _factors(value: Value) -> list[tuple[Value, int]]:
    """Each small prime factor with its power. What is left over counts as one more factor."""
    powers = sp.factorrat(value, limit=100, use_rho=False, use_pm1=False)
    return [(sp.Integer(factor), int(power)) for factor, power in powers.items()]


def _ln(value: Value) -> Value:
    return sp.Add(*(power * _ln_of_factor(factor) for factor, power in _factors(value)))


_ln_of_factor = lru_cache(maxsize=256)(logarithm)


def _log10(value: Value) -> Value:
    return _ln(value) / _ln(sp.Integer(10))


def _sqrt(value: Value) -> Value:
    if value == 0:
        return value
    outside, inside = sp.S.One, sp.S.One
    for factor, power in _factors(value):
        outside *= factor ** (power // 2)
        inside *= factor ** (power % 2)
    return outside * rational(sp.Float(root(inside), 30))


def _without_trace(value: Value) -> Value:
    """A value that was taken back, to 20 figures, so that exp(5 ln 2) is 32 again."""
    return rational(sp.Float(value, 20))


def _power_of_e(value: Value) -> Value:
    return _without_trace(exponential(value))


def _power_of_ten(value: Value) -> Value:
    if abs(value) > 100:
        raise NoValue("This power of 10 is too large or too small to work out.")
    return _without_trace(sp.Pow(10, sp.Float(value, 40)))


def _each(change: Callable[[Value], Value], value: Value) -> Value:
    if value.is_Matrix:
        return value.applyfunc(change)
    return change(value)


def _squared_back(value: Value) -> Value:
    """No √y is negative, so an interval's negative end stands for 0, and not for its square."""
    return _each(lambda entry: _without_trace(max(entry, sp.S.Zero) ** 2), value)


_exp = Operation(r"\exp #1", partial(_each, _power_of_e), (ATOM,), PRODUCT)
_ten_to = Operation("10^{#1}", partial(_each, _power_of_ten), (), POWER)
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
    "ln": Transform("ln y", r"\ln y", _ln, _exp, is_log=True),
    "log10": Transform("log₁₀ y", r"\log_{10} y", _log10, _ten_to, is_log=True),
    "sqrt": Transform("√y", r"\sqrt{y}", _sqrt, _square, is_log=False),
}

# The kinds of result that are taken back. Each gives the step of its name with "_original".
TAKEN_BACK = ("fitted", "mean_interval", "prediction_interval")


def _scale_of_median(medians: Value, intervals: Value) -> Value:
    """The half-width of its interval, as for any fitted value, but never more than its own size."""
    rows = zip(flat(medians), intervals.tolist(), strict=True)
    return Matrix([[min(median, (high - low) / 2) for median, (low, high) in rows]])


def _unless_negative(fitted: Value, result: Value) -> Value:
    if not all_nonnegative(fitted):
        raise NoValue(
            "A fitted value of √y is below 0, where no √y can be. The model does not hold at "
            "that x₀, so its results are not taken back to y's own scale."
        )
    return result


# This is written as its second argument alone.
_if_fitted_is_possible = Operation("#2", _unless_negative, (), POWER)


def originals(transform: Transform) -> list[Step]:
    """The steps for the fitted value and both intervals, on y's own scale."""
    fitted = _taken_back(transform, "fitted", "Fitted median")
    steps = [
        replace(fitted, scale=by(_scale_of_median, s.fitted_original, s.mean_interval_original))
    ]
    for name, whose in (("mean_interval", "the median"), ("prediction_interval", "a new case")):
        interval = _taken_back(transform, name, f"Interval for {whose}")
        steps.append(replace(interval, written=ends, is_interval=True))
    return steps


def _taken_back(transform: Transform, name: str, title: str) -> Step:
    result = Name(name)
    formula = transform.back(result)
    slips: dict[str, Term] = {NOT_TAKEN_BACK.id: result}
    if transform.is_log:
        other_base = _ten_to if transform.back is _exp else _exp
        slips[OTHER_BASE.id] = other_base(result)
        possible = all_positive
    else:
        formula = _if_fitted_is_possible(s.fitted, formula)
        slips[SQUARED_NEGATIVE_END.id] = by(partial(_each, lambda end: end**2), result)
        possible = all_nonnegative
    return Step(f"{name}_original", f"{title}, on y's own scale", formula, possible, slips)

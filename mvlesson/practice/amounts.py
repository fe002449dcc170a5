"""Numbers with their units, rounded for use in a sentence."""

from decimal import ROUND_HALF_UP, Decimal

from mvlesson.common.words import minus
from mvlesson.exact import Value

_FIGURES = 4


def amount(value: Value, unit: str) -> str:
    """Returns the value to four figures, with its unit. A longer whole number keeps them all."""
    first_place = _decimal(value).adjusted()
    number = _written(value, min(first_place - _FIGURES + 1, 0))
    if "." in number:
        number = number.rstrip("0").rstrip(".")
    return _with_unit(number, unit)


def between(low: Value, high: Value, unit: str) -> str:
    """Returns "LOW and HIGH", both rounded at the place that gives the half-width three figures."""
    if low == high:
        return f"{amount(low, '')} and {amount(high, unit)}"
    last_place = min(_decimal((high - low) / 2).adjusted() - 2, 0)
    return f"{_written(low, last_place)} and {_with_unit(_written(high, last_place), unit)}"


def between_positives(low: Value, high: Value, unit: str) -> str:
    """Returns the same, except that ends of very different sizes each have their own last place."""
    if high > 3 * low:
        return f"{amount(low, '')} and {amount(high, unit)}"
    return between(low, high, unit)


def _decimal(value: Value) -> Decimal:
    return Decimal(str(value.evalf(30)))


def _written(value: Value, last_place: int) -> str:
    """Returns the value as text, rounded to a multiple of 10 to the power of `last_place`."""
    shifted = _decimal(value).scaleb(-last_place).to_integral_value(ROUND_HALF_UP)
    return minus(f"{(shifted + 0).scaleb(last_place):f}")  # Adding 0 turns −0 into 0.


def _with_unit(number: str, unit: str) -> str:
    if unit in ("", "%"):
        return number + unit
    return f"{number} {unit}"

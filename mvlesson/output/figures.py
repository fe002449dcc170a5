"""A printed figure stands for every value that rounds to it."""

import re
from decimal import Decimal

NUMBER = r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?[0-2]?\d\d?)?"
# A table may also hold a bound, such as <.0001, or a program's sign for a missing value.
FIGURE = rf"(?:<?{NUMBER}|NA|NaN|nan|inf|#N/A|#NUM!|\.)(?!\S)"

Bounds = tuple[float, float]


def rounding(figure: str) -> float:
    """Returns half a unit in the last printed digit."""
    return 0.5 * 10.0 ** int(Decimal(figure).as_tuple().exponent)


def printed(figure: str) -> Bounds | None:
    """Returns the least and the greatest value that round to a figure, or None for no number."""
    if not re.fullmatch(NUMBER, figure):
        return None
    value, slack = float(figure), rounding(figure)
    if not abs(value) + slack < 1e100:
        return None
    return value - slack, value + slack


def may_be_product(product: Bounds, a: Bounds, b: Bounds) -> bool:
    """Returns whether product = a·b for some values within the three bounds."""
    corners = [x * y for x in a for y in b]
    return min(corners) <= product[1] and product[0] <= max(corners)


def figure_for(bounds: Bounds) -> str:
    """Returns the middle of the bounds, with about as many digits as the bounds settle."""
    low, high = bounds
    middle = (low + high) / 2
    for digits in range(8, 2, -1):
        figure = f"{middle:#.{digits}g}".rstrip(".")
        if rounding(figure) >= (high - low) / 10:
            return figure
    return f"{middle:.2g}"

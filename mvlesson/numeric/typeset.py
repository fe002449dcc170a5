"""Floating-point results as TeX."""

import numpy as np
from numpy.typing import ArrayLike


def tex(value: ArrayLike, digits: int = 6) -> str:
    """Returns a number, or a row or matrix in brackets, to `digits` significant figures."""
    array = np.asarray(value, dtype=float)
    if array.size == 1:
        number = array.item() + 0.0  # adding 0 turns −0 into 0
        mantissa, _, exponent = f"{number:.{digits}g}".partition("e")
        if exponent:
            return rf"{mantissa}\times 10^{{{int(exponent)}}}"
        return mantissa
    rows = (" & ".join(tex(entry, digits) for entry in row) for row in np.atleast_2d(array))
    return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"


def equations(*pairs: tuple[str, ArrayLike]) -> str:
    """Returns Markdown for a list of named values, aligned on their equals signs."""
    lines = (f"{name} &= {tex(value)}" for name, value in pairs)
    return r"$$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$$"

"""Floating-point results beside the exact ones."""

from typing import Any

import marimo as mo
import numpy as np

from mvlesson.exact import Working, tex
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import shown_exactly
from mvlesson.insides.cells import cell_source
from mvlesson.markup import render
from mvlesson.numeric import typeset
from mvlesson.ui.listings import source_fold
from mvlesson.ui.text import output

FIGURES = 9  # to which each entry must agree


def numpy_check(worked: Working, **found: Any) -> mo.Html:
    """Shows numpy's results beside the exact ones. Each keyword names a step of the working."""
    rows = []
    for name, value in found.items():
        agrees = _agree(value, worked[name])
        exact = tex(worked[name])
        if not shown_exactly(worked[name]):
            exact = rf"\approx {exact}"
        rows.append(
            {
                "symbol": SYMBOLS.get(name, name),
                "numpy": typeset.tex(value, 6 if agrees else FIGURES + 2),
                "exact": exact,
                "agrees": agrees,
            }
        )
    source = source_fold("Show the numpy", cell_source())
    return output(render("check.html", rows=rows, figures=FIGURES, source=source))


def _agree(found: Any, exact: Any) -> bool:
    """Whether each entry agrees to FIGURES figures.

    Zero has no figures, so an entry that is exactly zero is judged on the scale of the largest.
    """
    found = np.array(found, dtype=float).squeeze()
    exact = np.array(exact, dtype=float).squeeze()
    if found.shape != exact.shape:
        return False
    largest = abs(exact).max() or 1
    scale = np.where(exact == 0, largest, abs(exact))
    return bool((abs(found - exact) <= 10.0**-FIGURES * scale).all())

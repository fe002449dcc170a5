"""The course's own data sets, read with numpy so that a lesson need not load pandas."""

from functools import cache

import numpy as np

from mvlesson.course import ASSETS

_MISSING = {"", "NA"}


@cache
def dataset(name: str) -> np.ndarray:
    """The complete rows of `assets/data/NAME.csv`, read-only: `dataset("cars")["speed"]`."""
    lines = (ASSETS / "data" / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    complete = [line for line in lines if _MISSING.isdisjoint(line.split(","))]
    table = np.genfromtxt(complete, delimiter=",", names=True, dtype=None, encoding="utf-8")
    table.flags.writeable = False  # Every caller gets this same array.
    return table

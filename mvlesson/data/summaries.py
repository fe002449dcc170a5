"""Rows of totals and means, which must not be fitted as cases."""

import math
import re
from collections.abc import Callable, Collection
from itertools import pairwise, product

import numpy as np

from mvlesson.data import numerals
from mvlesson.data.columns import MISSING, Column
from mvlesson.data.names import quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

Summary = Callable[[np.ndarray], float]

_CERTAIN = re.compile(
    r"(grand )?(totals?|sum|means?)|avg|averages|median|(std?|standard) ?(dev|err)\w*"
)
_TOTAL = re.compile(r"(?i)\b((sub)?total[es]?|sum|all|overall|gesamt|summe|somme|suma)\b")
_MEAN = re.compile(r"(?i)\b(means?|average|all|overall|mittelwert|moyenne|promedio)\b")
# These may also be a rating, a name or a state, so their numbers must bear them out.
_DOUBTFUL: dict[re.Pattern[str], Summary] = {
    _TOTAL: np.sum,
    _MEAN: np.mean,
    re.compile("^s ?t?d$"): lambda x: x.std(ddof=1),
    re.compile("^s ?e ?m?$"): lambda x: x.std(ddof=1) / len(x) ** 0.5,
    re.compile("^var(iance)?$"): lambda x: x.var(ddof=1),
    re.compile("^cv$"): lambda x: x.std(ddof=1) / x.mean(),
    re.compile("^min(imum)?$"): np.min,
    re.compile("^max(imum)?$"): np.max,
    re.compile("^(n|count)$"): len,
    re.compile("^range$"): np.ptp,
}
_ROUNDING = 0.01
_FOOT = 15  # rows


def count_cases(cells: np.ndarray) -> int:
    """How many rows come before any totals, means and the like at the foot of the table."""
    cases = len(cells)
    for i in range(len(cells) - 1, 1, -1)[:_FOOT]:
        label = _label(cells, i)
        meanings = [summary for name, summary in _DOUBTFUL.items() if name.search(label)]
        if _CERTAIN.fullmatch(label):
            cases = i
        elif not meanings and any(map(numerals.is_number, cells[i])):
            break
        for summary in meanings if cases > i else []:
            matches = _agreement(cells[: i + 1], summary)
            if any(matches) and (all(matches) or label == "average"):
                cases = i
    return cases


def _label(cells: np.ndarray, i: int) -> str:
    """Row i's first words, if no other row has them."""
    for j, cell in enumerate(cells[i]):
        if not numerals.is_number(cell) and tidy(cell) not in MISSING:
            label = tidy(re.sub(r"\(.*\)|[.:%]", " ", cell.casefold()))
            return label if (cells[:, j] == cell).sum() == 1 else ""
    return ""


def _agreement(cells: np.ndarray, summary: Summary) -> list[bool]:
    """For each number in the last row, whether it is this summary of those above it."""

    def agrees(column: np.ndarray) -> bool:
        texts = numerals.without_unit([str(cell) for cell in column])[0]
        readings = (numerals.numbers(texts, mark) for mark in numerals.MARKS)
        return any(_gives(summary, values[:-1], values[-1], _ROUNDING) for values in readings)

    return [agrees(column) for column in cells.T if numerals.is_number(column[-1])]


def _gives(summary: Summary, values: Array, stated: float, tolerance: float = 1e-9) -> bool:
    known = values[np.isfinite(values)]
    with np.errstate(all="ignore"):
        enough = bool(np.count_nonzero(known) > 1)
        return enough and math.isclose(summary(known), stated, rel_tol=tolerance)


def refuse_others(columns: Collection[Column], rows: np.ndarray) -> None:
    """A summary that is among the cases, or has no label that we know, is for the user to judge."""
    numbers = [column.values for column in columns if column.kind == "number"]
    advice = "Delete the rows that are not cases. If it is a case, move it or rename it."
    for column, (pattern, summary, what) in product(
        columns, [(_TOTAL, np.sum, "sum"), (_MEAN, np.mean, "mean")]
    ):
        codes = [k for k, level in enumerate(column.levels) if pattern.search(level)]
        places = np.flatnonzero(np.isin(column.values, codes)).tolist()
        if places and _borne_out(summary, places, numbers, len(rows)):
            label = quoted(column.text(column.values[places[0]]))
            raise LessonError(
                f"Row {rows[places[0]]} is labelled {label}, and is the {what} of other rows. "
                + advice
            )

    for i, others in [(0, slice(1, None)), (-1, slice(-1))] if len(rows) > 5 else []:
        sums = [_gives(np.sum, v[others], v[i]) for v in numbers if np.isfinite(v[i])]
        if len(sums) > 1 and all(sums):
            raise LessonError(f"Row {rows[i]} equals the sum of the other rows. {advice}")


def _borne_out(summary: Summary, places: list[int], numbers: list[Array], n: int) -> bool:
    """Whether the first few of these rows each sum up the run of rows above them, or below.

    A year or a rate is not added up, so totals need not agree in every column.
    """
    runs = [slice(a + 1, b) for a, b in pairwise([-1, *places, n])]
    tolerance = 1e-9 if summary is np.sum else _ROUNDING
    for side in (runs, runs[1:]):
        pairs = list(zip(places[:5], side, strict=False))
        agreeing = [
            all(_gives(summary, v[run], v[i], tolerance) for i, run in pairs)
            for v in numbers
            if np.isfinite(v[places[0]])
        ]
        enough = len(agreeing) if summary is np.mean else 1 if places[1:] else len(agreeing) / 2
        if agreeing and sum(agreeing) >= enough:
            return True
    return False

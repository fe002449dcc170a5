"""Rows of totals and means, which must not be fitted as cases.

A label alone seldom settles it: Average is a rating, Max a name and SD a state. So the row's
numbers are compared with the summary that it names, allowing for how they were rounded.
"""

import math
import re
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal

import numpy as np

from mvlesson.data import numerals
from mvlesson.data.columns import MISSING, Column
from mvlesson.data.names import quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

Summary = Callable[[Array], float]

_CERTAIN = re.compile(
    r"(grand )?(totals?|sum|means?)|avg|averages|median|(std?|standard) ?(dev|err)\w*"
)
_MEANINGS: Sequence[tuple[str, Summary]] = (
    (r".*\b((sub)?total[es]?|sum|all|overall|gesamt|summe|somme|suma)\b.*", np.sum),
    (r".*\b(means?|average|avg|all|overall|mittelwert|moyenne|promedio)\b.*", np.mean),
    (r"s ?t?d|(std?|standard) ?dev\w*", lambda x: x.std(ddof=1)),
    (r"s ?t?d", np.std),
    (r"s ?e ?m?|(std?|standard) ?err\w*", lambda x: x.std(ddof=1) / len(x) ** 0.5),
    (r"var(iance)?", lambda x: x.var(ddof=1)),
    (r"cv", lambda x: x.std(ddof=1) / x.mean()),
    (r"min(imum)?", np.min),
    (r"max(imum)?", np.max),
    (r"n|count", len),
    (r"range", np.ptp),
    (r"median|q[123]|iqr|(\d+ )?ci", np.median),  # the last few only ever follow another summary
)
_ANY = re.compile("|".join(pattern for pattern, _ in _MEANINGS))
_FOOT = 15  # rows
_UNLIKELY = 0.001  # a chance so small that a match is no coincidence
_ADVICE = "Delete the rows that are not cases. If it is a case, move it or rename it."


def _tidied(label: str) -> str:
    return tidy(re.sub(r"\(.*\)|[.:%]", " ", label.casefold()))


def _meanings(label: str) -> list[Summary]:
    return [summary for pattern, summary in _MEANINGS if re.fullmatch(pattern, label)]


def _chance(summary: Summary, values: Array, stated: float, leeway: float = 0.01) -> float:
    """Roughly how often a real case would come so close to this summary; 1 if it is not close."""
    known = values[np.isfinite(values)]
    if np.count_nonzero(known) < 2 or not math.isfinite(stated):
        return 1
    half = 10.0 ** min(int(Decimal(numerals.plain(stated)).as_tuple().exponent), 0) / 2
    with np.errstate(all="ignore"):
        gap, spread = abs(summary(known) - stated), np.append(known, stated).std()
        close = gap <= max(half, leeway * abs(stated)) + 1e-9 * abs(stated)
        return min(0.99, max(gap, half) / spread) if close else 1


def count_cases(cells: np.ndarray, rows: np.ndarray) -> int:
    """How many rows come before any totals, means and the like at the foot of the table."""
    cases = len(cells)
    for i in range(len(cells) - 1, 1, -1)[:_FOOT]:
        label, columns = _label(cells, i), [c for c in cells.T if numerals.is_number(c[i])]
        meanings, certain = _meanings(label), _CERTAIN.fullmatch(label)
        if certain and label != "total":
            cases = i
        elif meanings and (columns or certain):
            numbers = [_numbers(column[: i + 1]) for column in columns]
            chances = [min(_chance(m, v[:-1], v[-1]) for m in meanings) for v in numbers]
            if certain and numbers and min(chances) == 1 and _ordinary(numbers):
                raise LessonError(
                    f"Row {rows[i]} is labelled as a total, but is not the sum of the rows above "
                    f"it. {_ADVICE}"
                )
            # A case is often near the mean. Such a row is left for `refuse_others`.
            agreed = all(c < 1 for c in chances) and np.mean not in meanings
            if certain or math.prod(chances) < (0.1 if agreed else _UNLIKELY):
                cases = i
        elif columns:
            break
    return cases


def _label(cells: np.ndarray, i: int) -> str:
    """Row i's first words, if no other row has them."""
    for j, cell in enumerate(cells[i]):
        if not numerals.is_number(cell) and tidy(cell) not in MISSING:
            return _tidied(cell) if (cells[:, j] == cell).sum() == 1 else ""
    return ""


def _numbers(cells: np.ndarray) -> Array:
    texts = numerals.without_unit([str(cell) for cell in cells])[0]
    readings = (numerals.numbers(texts, mark) for mark in numerals.MARKS)
    return max(readings, key=lambda values: np.isfinite(values).sum())


def _ordinary(numbers: list[Array]) -> bool:
    """Whether the last row lies among the others, and is not their mean."""
    among = all((v[:-1] <= v[-1]).any() and (v[:-1] >= v[-1]).any() for v in numbers)
    return among and any(_chance(np.mean, v[:-1], v[-1]) == 1 for v in numbers)


def refuse_others(columns: Collection[Column], rows: np.ndarray) -> None:
    """A summary that is among the cases, or has no label that we know, is for the user to judge."""
    numbers = [column.values for column in columns if column.kind == "number"]
    for column in columns:
        labels = dict(enumerate(map(_tidied, column.levels)))
        labels = {code: label for code, label in labels.items() if _ANY.fullmatch(label)}
        labelled = np.isin(column.values, list(labels))
        for summary, what in ((np.sum, "sum"), (np.mean, "mean")):
            codes = [code for code, label in labels.items() if summary in _meanings(label)]
            places = np.flatnonzero(np.isin(column.values, codes))[:5].tolist()
            if places and _borne_out(summary, places, labelled, numbers):
                label = quoted(column.text(column.values[places[0]]))
                raise LessonError(
                    f"Row {rows[places[0]]} is labelled {label}, and is the {what} of other rows. "
                    + _ADVICE
                )

    ends = [(0, slice(1, None)), *((i, slice(i)) for i in range(max(5, len(rows) - 3), len(rows)))]
    for i, others in ends if len(rows) > 5 else []:
        for summary, what, most in ((np.sum, "sum", 1), (np.mean, "mean", _UNLIKELY)):
            chances = [_chance(summary, v[others], v[i], 0) for v in numbers if np.isfinite(v[i])]
            if len(chances) > 1 and max(chances) < 1 and math.prod(chances) < most:
                raise LessonError(f"Row {rows[i]} equals the {what} of other rows. {_ADVICE}")


def _borne_out(
    summary: Summary, places: list[int], labelled: np.ndarray, numbers: list[Array]
) -> bool:
    """Whether each of these rows sums up the run of cases above it, or each the run below."""
    run = np.cumsum(np.diff(labelled, prepend=labelled[0]))  # labelled rows make runs of their own
    for side in (-1, 1):
        chances = [
            [_chance(summary, v[run == run[i] + side], v[i], 0.002) for i in places]
            for v in numbers
            if np.isfinite(v[places[0]])
        ]
        agreeing = [math.prod(column) for column in chances if max(column) < 1]
        # A year or a rate is not added up, so not every column need agree.
        if agreeing and (len(agreeing) == len(chances) or math.prod(agreeing) < _UNLIKELY):
            return True
    return False

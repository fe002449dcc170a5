"""Rows that sum up the others, and would be fitted as cases.

A row is left out only if its label names a summary and its numbers are that summary. If only one
of the two suggests it, the user is asked. Below, X holds the numbers of all the table's columns.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np

from mvlesson.data.files.cells import Cells
from mvlesson.numeric.arrays import Array

CERTAIN = "a summary of other rows"
_TOTAL = r"(sub)?total[es]?|sum|gesamt|summe|somme|suma"
_MEAN = r"means?|avg|mittelwert|moyenne"
_SUMMARIES: dict[str, Callable] = {
    f"{_TOTAL}|all|overall": np.sum,
    f"{_MEAN}|averages?|promedio|all|overall": np.mean,
    r"s\.?t?d|st\.? ?dev|standard dev\w*": partial(np.std, ddof=1),
    r"s\.?e\.?m?|(std?|standard)\.? ?err\w*": lambda x: x.std(ddof=1) / len(x) ** 0.5,
    r"var(iance)?": partial(np.var, ddof=1),
    r"median": np.median,
    r"min(imum)?": np.min,
    r"max(imum)?": np.max,
    r"n|count": len,
}
_LABEL = "|".join(_SUMMARIES)
_PLAIN = f"{_TOTAL}|{_MEAN}"  # A case is unlikely to have one of these labels.
_NAMES = 5000  # In a column of more names, only so many at each end are searched.
_MOST = 200  # This limits the labels, the rows with one label, and the rows under one subtotal.


def find(columns: Sequence[Cells]) -> dict[int, str]:
    """By a row's place, CERTAIN if it is a summary, or else what puts it in doubt."""
    numeric = [column for column in columns if np.isfinite(column.numbers).any()]
    if not numeric:
        return {}
    n = len(numeric[0].codes)
    X = np.empty((n, len(numeric)), order="F")
    for j, column in enumerate(numeric):
        X[:, j] = column.numbers[column.codes]
    found = _labelled(columns, X)
    X[list(found)] = np.nan  # A summary takes no part in later ones.

    start = 0  # The rows from here on have had no summary yet.
    for i in range(n):
        is_near_a_summary_or_an_end = i - start <= _MOST or i >= n - 5
        if i not in found and is_near_a_summary_or_an_end:
            if _is_any_sum(X, i, start):
                found[i], X[i] = "equal to the sum of other rows", np.nan
            elif i == n - 1 and _ends_in_a_named_mean(columns, X):
                found[i] = "equal to the mean of the rows above"
            elif n - i <= min(3, i - 2) and i - 1 == max(found, default=n):
                found[i] = "below a summary, at the foot of the table"
        if i in found:
            start = i + 1
    return found


def _is_any_sum(X: Array, i: int, start: int) -> bool:
    """Whether row i is a subtotal of the rows from `start`, or a total at the top or the foot."""
    if i == 0:
        return _is_sum(X[0], X[1:], at_an_end=True)
    if i >= len(X) - 5:
        return _is_sum(X[i], X[start:i], at_an_end=True) or _is_sum(X[i], X[:i], at_an_end=True)
    return _is_sum(X[i], X[start:i], at_an_end=False)


def _is_sum(row: Array, others: Array, at_an_end: bool) -> bool:
    """Whether the row is the others' sum, to 1%, since the parts may be rounded.

    Among the cases, most columns must agree. At an end one is enough, if the sum dwarfs its parts.
    """
    if len(others) < 3:
        return False
    # A sum must exceed each of its parts, so a few rows are usually enough to rule it out.
    if not (abs(row) > np.fmax.reduce(abs(others[:_MOST]), initial=0)).any():
        return False
    largest, nonzero = np.fmax.reduce(abs(others)), (abs(others) > 0).sum(axis=0)
    total = np.nansum(others, axis=0)
    agrees = abs(row - total) <= abs(total) / 100
    # Small sums agree by chance: those of −1, 0 and 1, or 3 below 0, 1 and 2.
    agrees &= (abs(total) > 1.05 * largest) & (nonzero >= 3)
    most_agree = bool(2 * agrees.sum() > np.isfinite(row).sum())
    if at_an_end:
        return most_agree or bool((agrees & (abs(total) > 2.5 * largest)).any())
    return most_agree and agrees.sum() > 1


def _ends_in_a_named_mean(columns: Sequence[Cells], X: Array) -> bool:
    """Whether the last row has any label, and the means of the rest. Whole means may be chance."""
    known = X[-1][np.isfinite(X[-1])]
    if len(known) < 2 or not (known % 1).any():
        return False
    return any(column.has_word_in(-1) for column in columns) and _share(X[-1], X[:-1], "mean") == 1


def _says(pattern: str, label: str) -> bool:
    return bool(re.search(rf"(?i)\b({pattern})\b", label))


def _share(row: Array, others: Array, label: str) -> float:
    """The share of the row's numbers that are the label's summary of the others, as rounded."""
    summaries = [summary for words, summary in _SUMMARIES.items() if _says(words, label)]
    known, agreeing = np.flatnonzero(np.isfinite(row)), 0
    for j in known:
        value, x = row[j], others[np.isfinite(others[:, j]), j]
        decimals = len(f"{value:.12g}".partition(".")[2])
        rounding = 0.5001 * 10.0**-decimals + 1e-11 * abs(value)
        if np.count_nonzero(x) > 1 and any(abs(f(x) - value) <= rounding for f in summaries):
            agreeing += 1
    return agreeing / max(len(known), 1)


def _labels(columns: Sequence[Cells]) -> tuple[dict[str, list[int]], np.ndarray]:
    """The places of each label that names a summary, and which rows have no such label."""
    labels, unlabelled = {}, np.ones(len(columns[0].codes), dtype=bool)
    for column in columns:
        words = np.flatnonzero(np.isnan(column.numbers))
        searched = {*words[:_NAMES], *words[-_NAMES:]}
        for code in islice((k for k in searched if _says(_LABEL, column.texts[k])), _MOST):
            places = np.flatnonzero(column.codes == code).tolist()
            if 0 < len(places) <= _MOST:
                labels[column.texts[code]] = places
                unlabelled[places] = False
    return labels, unlabelled


def _labelled(columns: Sequence[Cells], X: Array) -> dict[int, str]:
    """As `find`, for the rows whose label names a summary."""
    labels, unlabelled = _labels(columns)
    is_case = np.ones(len(X), dtype=bool)

    def share(i: int, label: str) -> float:
        """The best `_share` for all the cases above row i, the last run of them, or all others."""
        above = np.flatnonzero(unlabelled[:i])
        last_run = np.split(above, np.flatnonzero(np.diff(above) > 1) + 1)[-1]
        groups = (np.flatnonzero(is_case[:i]), last_run, unlabelled)
        return max(_share(X[i], X[group], label) for group in groups)

    found: dict[int, str] = {}
    agreed = []
    for label, places in sorted(labels.items(), key=lambda item: item[1]):
        least = min(share(i, label) for i in places)
        is_plain = _says(_PLAIN, label)
        at_an_end = len(places) == 1 and (places[0] == 0 or not unlabelled[places[0] :].any())
        is_suspect = is_plain or (at_an_end and len(labels) > 1)
        if least > 0.5 or (is_suspect and least > 0) or (is_plain and at_an_end):
            found |= dict.fromkeys(places, f"labelled “{label}”, so perhaps a summary")
            is_case[places] = False
        if least == 1:
            agreed.append(label)
    # One label such as Max is not enough: the tallest pupil may be called Max.
    if len(agreed) > 1 or _says(f"{_PLAIN}|averages?|all|overall", " ".join(agreed)):
        for label in agreed:
            found |= dict.fromkeys(labels[label], CERTAIN)
    return found

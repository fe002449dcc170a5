"""Rows that sum up the others, and would be fitted as cases.

A row is left out only if its label names a summary and its numbers are that summary. If only one
of the two suggests it, the user is asked.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np

from mvlesson.data.files.cells import Cells
from mvlesson.numeric.arrays import Array

CERTAIN = "a summary of other rows"
_TOTAL, _MEAN = r"(sub)?total[es]?|sum|gesamt|summe|somme|suma", r"means?|avg|mittelwert|moyenne"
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
_PLAIN = f"{_TOTAL}|{_MEAN}"  # labels that a case is unlikely to have
_LABEL = "|".join(_SUMMARIES)
_NAMES = 5000  # in a column of more names, only so many at each end are searched
_MOST = 200  # labels, rows with one label, or rows under one subtotal


def find(columns: Sequence[Cells]) -> dict[int, str]:
    """By their places, the rows that are CERTAIN, and what puts others in doubt."""
    numbers = [c.numbers[c.codes] for c in columns if np.isfinite(c.numbers).any()]
    if not numbers:
        return {}
    X, start = np.array(numbers).T, 0
    n, found = len(X), _labelled(columns, X)
    X[list(found)] = np.nan
    for i in range(n):
        at_an_end = i == 0 or i >= n - 5
        if i not in found and (at_an_end or i - start <= _MOST):
            groups = (X[start:i], X[:i] if i else X[1:]) if at_an_end else (X[start:i],)
            if any(_is_sum(X[i], rows, at_an_end) for rows in groups):
                found[i], X[i] = "equal to the sum of other rows", np.nan
            elif i == n - 1 and _is_named_mean(columns, X):
                found[i] = "equal to the mean of the rows above"
            elif n - i <= min(3, i - 2) and i - 1 == max(found, default=n):
                found[i] = "below a summary, at the foot of the table"
        start = i + 1 if i in found else start
    return found


def _is_sum(row: Array, others: Array, at_an_end: bool) -> bool:
    """To 1%, since the parts may be rounded. The small sums of −1, 0 and 1 do not count.

    Among the cases, most columns must agree. At an end one is enough, if the sum dwarfs its parts.
    """
    if len(others) < 3:
        return False
    total, largest = np.nansum(others, axis=0), np.fmax.reduce(abs(others))
    agrees = (abs(row - total) <= abs(total) / 100) & (abs(total) > 1.05 * largest)
    agrees &= (abs(others) > 0).sum(axis=0) >= 3  # 3 is 0 + 1 + 2 by chance
    if at_an_end and (abs(total) > 2.5 * largest)[agrees].any():
        return True
    return bool(2 * agrees.sum() > np.isfinite(row).sum() and (at_an_end or agrees.sum() > 1))


def _is_named_mean(columns: Sequence[Cells], X: Array) -> bool:
    """The last row, under a label in any language. Whole numbers are too often a mean by chance."""
    named = any(c.filled[k := c.codes[-1]] and np.isnan(c.numbers[k]) for c in columns)
    known = X[-1][np.isfinite(X[-1])]
    return named and len(known) > 1 and (known % 1).any() and _share(X[-1], X[:-1], "mean") == 1


def _says(pattern: str, label: str) -> bool:
    return bool(re.search(rf"(?i)\b({pattern})\b", label))


def _share(row: Array, others: Array, label: str) -> float:
    """Of the row's numbers, those that are the label's summary of the others, to the last digit."""
    summaries, found = [f for words, f in _SUMMARIES.items() if _says(words, label)], []
    for j in np.flatnonzero(np.isfinite(row)):
        value, x = row[j], others[np.isfinite(others[:, j]), j]
        half = 0.5001 * 10.0 ** -len(f"{value:.12g}".partition(".")[2]) + 1e-11 * abs(value)
        found.append(np.count_nonzero(x) > 1 and any(abs(f(x) - value) <= half for f in summaries))
    return sum(found) / max(len(found), 1)


def _labelled(columns: Sequence[Cells], X: Array) -> dict[int, str]:
    labels, found, agreed = dict[str, list[int]](), dict[int, str](), list[str]()
    case, unlabelled = np.ones((2, len(X)), dtype=bool)
    for c in columns:
        words = np.flatnonzero(np.isnan(c.numbers))
        named = (k for k in {*words[:_NAMES], *words[-_NAMES:]} if _says(_LABEL, c.texts[k]))
        for code in islice(named, _MOST):
            if len(places := np.flatnonzero(c.codes == code).tolist()) <= _MOST:
                labels[c.texts[code]], unlabelled[places] = places, False

    def share(i: int, label: str) -> float:
        """For all the cases above the row, the last run of them, or all others."""
        above = np.flatnonzero(unlabelled[:i])
        run = np.split(above, np.flatnonzero(np.diff(above) > 1) + 1)[-1]
        return max(_share(X[i], rows, label) for rows in (X[:i][case[:i]], X[run], X[unlabelled]))

    for label, places in sorted(labels.items(), key=lambda item: item[1]):
        least, plain = min(share(i, label) for i in places), _says(_PLAIN, label)
        at_an_end = len(places) == 1 and (places[0] == 0 or not unlabelled[places[0] :].any())
        suspect = plain or (at_an_end and len(labels) > 1)
        if least > (0 if suspect else 0.5) or (plain and at_an_end):
            found |= dict.fromkeys(places, f"labelled “{label}”, so perhaps a summary")
            case[places] = False
        agreed += [label] * int(least == 1)
    if agreed[1:] or _says(f"{_PLAIN}|averages?|all|overall", " ".join(agreed)):  # Max may be a tie
        found |= {i: CERTAIN for label in agreed for i in labels[label]}
    return found

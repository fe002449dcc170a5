"""Rows that sum up the others, and would be fitted as cases.

A row is left out only if its label names a summary and its numbers are that summary.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

import numpy as np

from mvlesson.data.cells import Cells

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
_MOST = 200  # labels, or rows with one label, beyond which they are just categories


def _says(pattern: str, label: str) -> bool:
    return bool(re.search(rf"(?i)\b({pattern})\b", label))


def _agrees(summaries: list, X: list[np.ndarray], i: int, cases: np.ndarray) -> np.ndarray:
    """For each number of row i, whether it is one of these summaries, to its last digit."""
    found = []
    for value, x in ((column[i], column[cases]) for column in X if np.isfinite(column[i])):
        x = x[np.isfinite(x)]
        half = 0.5001 * 10.0 ** -len(f"{value:.12g}".partition(".")[2]) + 1e-11 * abs(value)
        found.append(np.count_nonzero(x) > 1 and any(abs(f(x) - value) <= half for f in summaries))
    return np.array(found or [False])


def _large_sum(x: np.ndarray) -> float:
    """A design that is coded as −1, 0 and 1 has small sums, which its own rows often equal."""
    return x.sum() if abs(x.sum()) > abs(x).max() else np.nan


def find(columns: Sequence[Cells]) -> dict[int, str]:
    """By their places, the rows that are CERTAIN, and what puts others in doubt."""
    n, labels, found = len(columns[0].rows), dict[str, np.ndarray](), dict[int, str]()
    case, unlabelled = np.ones((2, n), dtype=bool)
    for c in columns:
        words = np.flatnonzero(np.isnan(c.numbers))
        named = (k for k in {*words[:_NAMES], *words[-_NAMES:]} if _says(_LABEL, c.texts[k]))
        for code in islice(named, _MOST):
            if len(places := np.flatnonzero(c.codes == code)) <= _MOST:
                labels[c.texts[code]], unlabelled[places] = places, False
    X = [c.numbers[c.codes] for c in columns if np.isfinite(c.numbers).any()]

    def share(i: int, summaries: list[Callable]) -> float:
        """Of the row's numbers, for all the cases above it, the last run of them, or all others."""
        above = np.flatnonzero(unlabelled[:i])
        run = np.split(above, np.flatnonzero(np.diff(above) > 1) + 1)[-1]
        groups = np.flatnonzero(case[:i]), run, unlabelled
        return max(_agrees(summaries, X, i, group).mean() for group in groups)

    agreed = []
    for label, places in sorted(labels.items(), key=lambda item: item[1][0]):
        summaries = [f for pattern, f in _SUMMARIES.items() if _says(pattern, label)]
        least, plain = min(share(i, summaries) for i in places.tolist()), _says(_PLAIN, label)
        at_an_end = len(places) == 1 and (places[0] == 0 or not unlabelled[places[0] :].any())
        suspect = plain or (at_an_end and len(labels) > 1)
        if least > (0 if suspect else 0.5) or (plain and at_an_end):
            found |= dict.fromkeys(places.tolist(), f"labelled “{label}”, so perhaps a summary")
            case[places] = False
        agreed += [label] * int(least == 1)
    if agreed[1:] or _says(f"{_PLAIN}|averages?|all|overall", " ".join(agreed)):  # Max may be a tie
        found |= {i: CERTAIN for label in agreed for i in labels[label].tolist()}
    for i in filter(case.__getitem__, [0, *range(max(n - 5, 3), n)] if n > 3 else []):
        others = case & (np.arange(n) < i if i else np.arange(n) > 0)
        beyond = _agrees([_large_sum], X, i, others).sum()
        if beyond > 1 or (beyond and _agrees([np.sum], X, i, others).all()):
            found[i], case[i] = "equal to the sum of other rows", False
        elif i - 1 == max(found, default=n) and case[i:].sum() <= min(3, i - 2):
            found[i], case[i] = "below a summary, at the foot of the table", False
    return found

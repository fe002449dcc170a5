"""Tells whether a problem's numbers would hide a mistake, or confuse two of them."""

from collections.abc import Collection
from fractions import Fraction
from itertools import combinations

from mvlesson.practice.marking.rounding import Entries, place
from mvlesson.practice.marking.ways import Way
from mvlesson.practice.problem import Problem

# Early rounding may move a result by this share. Which problem a link gives depends on it, so it
# must stay as it is even if the marking rule changes.
_DRIFT = Fraction(2, 100)


def tells_apart(problem: Problem, mistakes: Collection[str]) -> bool:
    """Returns whether, in every part, the answer and each of these mistakes' results all differ.

    The answer and a mistake must not meet even if both drift with early rounding. Two mistakes
    may lie closer, since no marks depend on which is named.
    """
    for part in reversed(problem.parts):  # The last parts are the likeliest to fail.
        if part.options or part.formula:
            continue
        is_interval = problem.is_interval(part)
        right = Way(problem.working.to(part.name), problem.working.step(part.name))
        wrong = list(right.with_a_slip(mistakes))
        for way in wrong:
            if not _apart(right.entries, way.entries, _DRIFT, is_interval):
                return False
        for one, other in combinations(wrong, 2):
            if one.mistake == other.mistake:
                continue
            if not _apart(one.entries, other.entries, _DRIFT / 2, is_interval):
                return False
    return True


def _apart(a: Entries, b: Entries, drift: Fraction, is_interval: bool) -> bool:
    """Returns whether some entry still differs after both drift and are rounded to three figures.

    An interval's ends drift by a share of its half-width, and any other entry by a share of itself.
    """
    half_widths = (a[-1] - a[0]) / 2 + (b[-1] - b[0]) / 2
    for u, v in zip(a, b, strict=True):
        sizes = half_widths if is_interval else abs(u) + abs(v)
        rounding = place(max(abs(u), abs(v)))
        if abs(u - v) > drift * sizes + rounding:
            return True
    return False

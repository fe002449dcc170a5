"""Tells whether a problem's numbers would hide a mistake, or confuse two of them."""

from collections.abc import Collection
from fractions import Fraction
from itertools import combinations

from mvlesson.practice.marking.rounding import Entries, place
from mvlesson.practice.marking.ways import Way
from mvlesson.practice.problem import Problem

_DRIFT = Fraction(2, 100)  # links depend on it, so it does not follow the marking rule


def tells_apart(problem: Problem, mistakes: Collection[str]) -> bool:
    """Whether, in every part, the answer and each of these mistakes' results all differ.

    The answer and a mistake must not meet even if both drift with early rounding. Two mistakes
    may lie closer, since no marks depend on which is named.
    """
    for part in reversed(problem.parts):  # the last are the likeliest to fail
        if part.options or part.formula:
            continue
        right = Way(problem.working.to(part.name), problem.working.step(part.name))
        wrong = [(way.mistake, way.entries) for way in right.with_a_slip(mistakes)]
        pairs = [(right.entries, result, _DRIFT) for _, result in wrong]
        pairs += [(a, b, _DRIFT / 2) for (u, a), (v, b) in combinations(wrong, 2) if u != v]
        if not all(_apart(a, b, drift, problem.is_interval(part)) for a, b, drift in pairs):
            return False
    return True


def _apart(a: Entries, b: Entries, drift: Fraction, interval: bool) -> bool:
    """In some entry they differ, though each drifts and is then rounded to three figures."""
    for u, v in zip(a, b, strict=True):
        sizes = (a[1] - a[0] + b[1] - b[0]) / 2 if interval else abs(u) + abs(v)
        if abs(u - v) > drift * sizes + place(max(abs(u), abs(v))):
            return True
    return False

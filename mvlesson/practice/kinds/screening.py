"""Tells whether a problem's numbers would hide a mistake, or confuse two of them."""

from collections.abc import Collection
from fractions import Fraction
from itertools import combinations

from mvlesson.practice.problem import Problem
from mvlesson.practice.rounding import Entries, place
from mvlesson.practice.routes import Route

_GAP = Fraction(3, 100)  # more than early rounding can explain


def tells_apart(problem: Problem, mistakes: Collection[str]) -> bool:
    """Whether, in every part, the answer and each of these mistakes' results all differ."""
    for part in problem.parts:
        if part.options or part.formula:
            continue
        route = Route.to(part.name, problem)
        results: list[tuple[str | None, Entries]] = [(None, route.result)]
        results += [(slip, wrong.result) for slip, wrong in route.slips() if slip in mistakes]
        for (one, a), (other, b) in combinations(results, 2):
            if one != other and not _apart(a, b, route.is_interval):
                return False
    return True


def _apart(a: Entries, b: Entries, interval: bool) -> bool:
    """Some entry differs by more than rounding to three figures, early or late, could make it."""
    return any(
        abs(u - v)
        > max(place(max(abs(u), abs(v))), _GAP * (abs(a[1] - a[0]) / 2 if interval else abs(u)))
        for u, v in zip(a, b, strict=True)
    )

"""Exam practice: problems, and the marking of typed answers."""

from collections.abc import Mapping
from functools import lru_cache

from mvlesson.practice.kinds import find
from mvlesson.practice.marking.script import Script
from mvlesson.practice.marking.values import right_way
from mvlesson.practice.problem import Marked, Part, Problem, Verdict
from mvlesson.practice.worked import WORKED

__all__ = ["WORKED", "Marked", "Part", "Problem", "Verdict", "accepts", "check"]

# To draw a problem takes much longer than to mark an answer, so the latest few are kept.
_find = lru_cache(maxsize=16)(find)


def check(
    problem: Problem | str, part: str, typed: str, earlier: Mapping[str, str] | None = None
) -> Marked:
    """Marks what was typed for one part of a problem, a worked example, or a link's problem.

    `earlier` holds what was typed for the other parts, by name, so that an answer worked rightly
    from an earlier wrong one is marked as carried.
    """
    problem = _find(problem) if isinstance(problem, str) else problem
    return Script(problem, {**(earlier or {}), part: typed}).mark(part)


def accepts(problem: Problem | str, part: str) -> str:
    """Returns text that says what each entry of a value may be, beyond its own rounding."""
    problem = _find(problem) if isinstance(problem, str) else problem
    return str(right_way(problem, part))

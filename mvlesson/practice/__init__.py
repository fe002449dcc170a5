"""Exam practice: problems, and the reading and marking of typed answers."""

from collections.abc import Mapping

from mvlesson.practice.problem import LONGEST, Formula, Marked, Option, Part, Problem, Verdict
from mvlesson.practice.worked import FORMULAS, WORKED

__all__ = [
    "FORMULAS",
    "LONGEST",
    "WORKED",
    "Formula",
    "Marked",
    "Option",
    "Part",
    "Problem",
    "Verdict",
    "check",
]


def check(
    problem: Problem | str, part: str, typed: str, earlier: Mapping[str, str] | None = None
) -> Marked:
    """Mark what was typed for one part of a problem, or of the worked example with that id.

    `earlier` holds what was typed for the other parts, by name, so that an answer worked rightly
    from an earlier wrong one is marked as carried.
    """
    from mvlesson.practice.marking import mark  # lark loads only when something is marked

    problem = WORKED[problem] if isinstance(problem, str) else problem
    return mark(problem, problem.part(part), typed, earlier or {})

"""Marks all the answers to one problem together, and turns them into attempts."""

from collections.abc import Mapping

from mvlesson.practice import check
from mvlesson.practice.kinds import kind_of
from mvlesson.practice.kinds.intervals import own_side
from mvlesson.practice.problem import Marked, Problem, Verdict
from mvlesson.practice.progress import SHOWN, Attempt


def mark_all(problem: Problem, typed: Mapping[str, str]) -> dict[str, Marked]:
    """Each part that has an answer, with follow-through from the parts before it."""
    marked: dict[str, Marked] = {}
    for name in (part.name for part in problem.parts if part.name in typed):
        earlier = {before: typed[before] for before in marked}
        result = check(problem, name, typed[name], earlier)
        wrong_side = name == "inside" and result.verdict == Verdict.INCORRECT
        if wrong_side and own_side(problem, earlier) == typed[name]:
            said = "This follows from your own radius and distance, but one of those is wrong."
            result = Marked(Verdict.CARRIED, said)
        marked[name] = result
    return marked


def attempt(problem: Problem, part: str, marked: Marked | None, at: int, helped: bool) -> Attempt:
    """None means that the answer was shown. A carried mistake is not counted again."""
    verdict = marked.verdict.value if marked else SHOWN
    mistake = marked.mistake if marked and verdict == Verdict.INCORRECT else None
    return Attempt(at, problem.id, kind_of(problem), part, verdict, mistake or "", helped)

"""A paper's parts with the answers to them, as the templates of the mock exam show them."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from mvlesson.practice import Marked, Verdict
from mvlesson.practice.hints import steps_to
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.pages.pieces import solution, verdict
from mvlesson.practice.papers import Paper
from mvlesson.practice.problem import Numbered


@dataclass(frozen=True)
class Entry(Numbered):
    """One part of a paper, and the answer to it. A blank answer has no `marked`."""

    typed: str
    marked: Marked | None

    @property
    def earned(self) -> int:
        if self.marked and self.marked.earns_marks:
            return self.part.marks
        return 0

    @property
    def is_unread(self) -> bool:
        return self.marked is not None and self.marked.verdict == Verdict.UNREADABLE

    @property
    def is_mistyped(self) -> bool:
        return self.is_unread or (self.marked is not None and self.marked.misshapen)

    @property
    def verdict(self) -> Markup:
        return verdict(self.marked, self.typed, in_paper=True)

    @property
    def solution(self) -> Markup:
        return solution(self.problem, self.part)

    @property
    def lines(self) -> int:
        """Returns how many lines a printed paper leaves blank for the working."""
        if self.part.options:
            return 0
        rows, _ = self.problem.shape(self.part)
        return self.part.marks + len(steps_to(self.problem, self.part)) + rows


def by_question(paper: Paper, given: Mapping[str, str]) -> list[list[Entry]]:
    """Returns each question's entries, marked. `given` has the answers by their boxes' names."""
    questions = []
    for number, problem in enumerate(paper.problems, 1):
        typed = {
            part.name: given.get(Numbered(number, problem, part).box, "") for part in problem.parts
        }
        marked = mark_all(problem, {name: text for name, text in typed.items() if text.strip()})
        entries = [
            Entry(number, problem, part, typed[part.name], marked.get(part.name))
            for part in problem.parts
        ]
        questions.append(entries)
    return questions


def all_entries(paper: Paper, given: Mapping[str, str]) -> list[Entry]:
    return [entry for question in by_question(paper, given) for entry in question]

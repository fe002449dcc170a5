"""An assignment, and the variant of it that each student gets.

The names given to `Draw` decide every student's numbers, and `identity` is stored in hand-ins.
Neither may change.
"""

import json
import re
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

from mvlesson.homework import ids, own
from mvlesson.practice import Problem
from mvlesson.practice.kinds import KINDS, LAST_SEED
from mvlesson.practice.kinds.draw import Draw

Alternatives = list[dict[str, str]]  # each has the text of one given, or of several together


@dataclass(frozen=True, eq=False)
class Question:
    """One of practice's kinds; or, with one of the solver's kinds, the lecturer's own."""

    kind: str
    version: int = 1
    story: str = ""
    givens: list[Alternatives] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)  # by the result that is asked for
    prompts: dict[str, str] = field(default_factory=dict)

    def drawn(self, draw: Draw) -> Problem:
        if self.kind in KINDS:
            problem = KINDS[self.kind].problem(draw.between(0, LAST_SEED), self.version)
            return replace(problem, in_numbers=True)
        typed = {name: text for group in self.givens for name, text in draw.one(group).items()}
        return _own(self, tuple(typed.items()))


@lru_cache(maxsize=64)
def _own(question: Question, typed: tuple[tuple[str, str], ...]) -> Problem:
    """Many variants draw the same givens, and solving them is slow."""
    return own.problem(question.kind, dict(typed), question.story, question.marks, question.prompts)


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    questions: tuple[Question, ...]
    checked: bool = True
    tries: int = 2
    solutions: bool = False
    variants: int = 500
    course: str = ""  # the address of the lessons, with no closing slash

    def plan(self) -> dict[str, Any]:
        """As JSON for the browser. It has no answers: they are worked out there."""
        return asdict(self)

    @classmethod
    def from_plan(cls, plan: dict[str, Any]) -> "Assignment":
        return replace(cls(**plan), questions=tuple(Question(**q) for q in plan["questions"]))

    @cached_property
    def identity(self) -> str:
        """Of all that decides a student's numbers or marks."""
        questions = [[q.kind, q.version, q.givens, q.marks] for q in self.questions]
        return _digest([self.title, self.checked, self.tries, self.variants, questions])

    @cached_property
    def wording(self) -> str:
        texts = [
            [q.story, *(q.prompts[name] for name in sorted(q.prompts))] for q in self.questions
        ]
        return _digest([["".join(text.split()) for text in each] for each in texts])

    def variant_of(self, student: str) -> int:
        return Draw(f"homework-v1/{self.title}/id/{ids.compared(student)}").between(
            1, self.variants
        )

    def problems(self, variant: int) -> tuple[Problem, ...]:
        return _problems(self, variant)


@lru_cache(maxsize=2)
def _problems(assignment: Assignment, variant: int) -> tuple[Problem, ...]:
    return tuple(
        question.drawn(Draw(f"homework-v1/{assignment.title}/{variant}/{number}"))
        for number, question in enumerate(assignment.questions, 1)
    )


def _digest(content: Any) -> str:
    text = re.sub(" +", " ", json.dumps(content, sort_keys=True))
    return sha256(text.encode()).hexdigest()[:12]

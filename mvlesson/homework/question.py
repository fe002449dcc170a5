"""A version of a question: the question as it stood at one time when it was given out.

The texts that seed `Draw` decide every student's numbers, and `Version.key` is stored with their
work. So neither may change from one release to the next.
"""

import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import sha256
from typing import Any

from mvlesson.homework import ids
from mvlesson.practice import Problem, own
from mvlesson.practice.kinds import KINDS, LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.own import Question

Givens = tuple[tuple[str, str], ...]  # each given's name, and the text of its value

_DECIMAL = re.compile(r"\d+\.\d+")
_USUAL_LEVEL = ("95%", "95", "0.95")


@dataclass(frozen=True, eq=False)
class Version:
    """A question, with all else that decides a student's numbers and which of their tries count."""

    question: Question
    first_title: str  # the assignment's title when it was first given out
    first_place: int  # the question's place then, which it keeps if it is moved
    variants: int
    tries: int
    checked: bool
    old_names: list[str]  # its names in version 1 of stored work: see first_formats.py

    @classmethod
    def from_plan(cls, plan: dict[str, Any]) -> "Version":
        return replace(cls(**plan), question=Question(**plan["question"]))

    @property
    def marking(self) -> str:
        """A digest that two versions share only if they find the same answers right."""
        question = self.question
        asked = [question.kind, question.version, question.givens, sorted(question.marks)]
        asked += question.own_key
        rules = [self.first_title, self.first_place, self.variants, self.tries, self.checked]
        return digest([asked, rules])

    def variant_of(self, student: str) -> int:
        """The variant that this id picks, from 1 to `variants`."""
        draw = Draw(f"homework-v1/{self.first_title}/id/{ids.compared(student)}")
        return draw.between(1, self.variants)

    def key(self, student: str) -> str:
        """The name under which this student's work on the question is kept.

        An edit changes it only if the edit may change this student's right answers.
        """
        drawn = self._drawn(self.variant_of(student))
        if not isinstance(drawn, int):
            drawn = _in_standard_form(drawn)
        question = self.question
        deciding = [self.first_place, question.kind, question.version, drawn, *question.own_key]
        return digest(deciding)[:8]

    def problem(self, variant: int) -> Problem:
        return _problem(self.question, self._drawn(variant))

    def _drawn(self, variant: int) -> int | Givens:
        """A seed, if the question is of one of practice's kinds. Otherwise, the chosen givens."""
        draw = Draw(f"homework-v1/{self.first_title}/{variant}/{self.first_place}")
        if self.question.kind in KINDS:
            return draw.between(0, LAST_SEED)
        return tuple(self.question.drawn(draw).items())


History = tuple[Version, ...]  # the versions of one question, with the present one last


@lru_cache(maxsize=64)
def _problem(question: Question, drawn: int | Givens) -> Problem:
    """The solved problem. It is cached, because many variants draw the same givens."""
    if isinstance(drawn, int):
        problem = KINDS[question.kind].problem(drawn, question.version)
        return replace(problem, in_numbers=True)
    return own.problem(question, dict(drawn))


def _in_standard_form(givens: Givens) -> Givens:
    """The givens with 2.0 written as 2, and without a level of 95%, which is the default.

    So a lecturer who only respells a given does not give students fresh tries.
    """
    standard = []
    for name, text in givens:
        shortest = _DECIMAL.sub(_without_trailing_zeros, text)
        if not (name == "level" and shortest in _USUAL_LEVEL):
            standard.append((name, shortest))
    return tuple(standard)


def _without_trailing_zeros(decimal: re.Match[str]) -> str:
    return decimal[0].rstrip("0").rstrip(".")


def digest(content: Any) -> str:
    """Twelve hex digits that name the content. A run of spaces in it counts as one space."""
    text = re.sub(" +", " ", json.dumps(content, sort_keys=True))
    return sha256(text.encode()).hexdigest()[:12]

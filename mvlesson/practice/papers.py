"""A mock exam is fixed by its seed, its kinds and its number of questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from math import ceil

from mvlesson.common.words import counted
from mvlesson.errors import LessonError
from mvlesson.practice.kinds import KINDS, LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.problem import Problem

VERSION = 1  # a paper of this version uses version 1 of every kind
MOST_QUESTIONS, MOST_VARIANTS = 12, 8

_USUAL = tuple(KINDS)[:10]  # what a bare seed means, even when more kinds are added
_MINUTES_A_MARK = 1.5
_LETTERS = dict(zip("ABCDEFGHJKLMNPQRSTUVWXYZ", KINDS, strict=False))  # printed, so never reordered
_NAME = re.compile(rf"(?:PAPER *)?(\d+)(?:-(\d+)(?:-([{''.join(_LETTERS)}]+))?)?")


@dataclass(frozen=True)
class Paper:
    seed: int
    kinds: tuple[str, ...] = _USUAL  # in the course's order
    questions: int = 5

    @classmethod
    def from_query(cls, query: Mapping[str, Sequence[str]], seed: int) -> "Paper":
        """`seed` is used if the query has none."""
        if query.get("v", [str(VERSION)])[-1] != str(VERSION):
            raise LessonError("This link is damaged, or comes from a newer mvlesson.")
        seed_or_name = query.get("seed", [""])[-1].strip().upper()
        if (name := _NAME.fullmatch(seed_or_name)) and not seed_or_name.isdigit():
            length = name[2] or str(cls.questions)
            kinds = [kind for letter, kind in _LETTERS.items() if letter in (name[3] or "")]
            query = {"seed": [name[1]], "questions": [length], "kinds": kinds or _USUAL}
        named = {kind.strip().lower() for kind in ",".join(query.get("kinds", _USUAL)).split(",")}
        if not (named := named - {""}):
            raise LessonError("Choose at least one kind of question.")
        if named - KINDS.keys():
            raise LessonError(f"This link names an unknown kind. The kinds are {', '.join(KINDS)}.")
        questions = query.get("questions", [str(cls.questions)])[-1]
        return cls(
            whole(query.get("seed", [str(seed)])[-1], "The seed", 0, LAST_SEED),
            tuple(kind for kind in KINDS if kind in named),
            whole(questions, "The number of questions", 1, MOST_QUESTIONS),
        )

    @property
    def query(self) -> str:
        kinds = ",".join(self.kinds)
        return f"?v={VERSION}&seed={self.seed}&questions={self.questions}&kinds={kinds}"

    @property
    def name(self) -> str:
        """Enough to find it again: the seed, and the length and kinds unless they are usual."""
        if self == Paper(self.seed):
            return str(self.seed)
        letters = "".join(letter for letter, kind in _LETTERS.items() if kind in self.kinds)
        return f"{self.seed}-{self.questions}" + f"-{letters}" * (self.kinds != _USUAL)

    @property
    def summary(self) -> str:
        minutes = 5 * ceil(self.marks * _MINUTES_A_MARK / 5)
        return (
            f"{counted(self.questions, 'question')}, {self.marks} marks, about {minutes} minutes."
        )

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """With too few questions for all the kinds, the seed picks among them."""
        if self.questions >= len(self.kinds):
            return self.kinds
        picked = Draw(f"paper-v1-{self.seed}").some(self.kinds, self.questions)
        return tuple(kind for kind in self.kinds if kind in picked)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        problems = []
        for number in range(self.questions):
            turn, place = divmod(number, len(self.asked))
            kind = self.asked[place]
            seed = Draw(f"paper-v1-{self.seed}-{kind}-{turn}").between(0, LAST_SEED)
            problems.append(KINDS[kind].problem(seed, version=1))
        return tuple(problems)

    @property
    def marks(self) -> int:
        return sum(part.marks for problem in self.problems for part in problem.parts)

    def variants(self, how_many: int) -> list["Paper"]:
        """This paper, and the next seeds' papers that have its kinds, and so its marks."""
        later = (replace(self, seed=(self.seed + k) % (LAST_SEED + 1)) for k in count(1))
        return [
            self,
            *islice((paper for paper in later if paper.asked == self.asked), how_many - 1),
        ]


def whole(text: str, name: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        raise LessonError(f"{name} must be a whole number from {low} to {high:,}.")
    return int(text)

"""A mock exam is fixed by its seed, its kinds and its number of questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

from mvlesson.common.words import counted
from mvlesson.errors import LessonError
from mvlesson.practice.kinds import KINDS, LAST_SEED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.problem import Problem

VERSION = 1  # A paper of this version uses version 1 of every kind.
MOST_QUESTIONS = 12
MOST_VARIANTS = 8

_USUAL = tuple(KINDS)[:10]  # A bare seed means these kinds, even when more are added.
_MINUTES_A_MARK = 1.5
# Each kind has a letter in a paper's name. Names are printed, so the letters never change.
_LETTERS = dict(zip("ABCDEFGHJKLMNPQRSTUVWXYZ", KINDS, strict=False))
_NAME = re.compile(
    r"(?:PAPER *)?(?P<seed>\d+)"
    rf"(?:-(?P<questions>\d+)(?:-(?P<letters>[{''.join(_LETTERS)}]+))?)?"
)

Query = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Paper:
    seed: int
    kinds: tuple[str, ...] = _USUAL  # These are ids, in the order of `KINDS`.
    questions: int = 5

    @classmethod
    def from_query(cls, query: Query, seed: int) -> "Paper":
        """Returns the paper that a link names. `seed` is used if the link has none.

        A paper's full name may stand in place of the seed, and then overrules the rest.
        """
        if _last(query, "v", VERSION) != str(VERSION):
            raise LessonError("This link is damaged, or comes from a newer mvlesson.")
        seed_or_name = _last(query, "seed", "").strip().upper()
        name = _NAME.fullmatch(seed_or_name)
        if name and not seed_or_name.isdigit():
            query = _query_for(name)
        kinds = _kinds_named(query.get("kinds", _USUAL))
        seed = whole(_last(query, "seed", seed), "The seed", 0, LAST_SEED)
        length = _last(query, "questions", cls.questions)
        return cls(seed, kinds, whole(length, "The number of questions", 1, MOST_QUESTIONS))

    @property
    def query(self) -> str:
        kinds = ",".join(self.kinds)
        return f"?v={VERSION}&seed={self.seed}&questions={self.questions}&kinds={kinds}"

    @property
    def name(self) -> str:
        """Returns a name such as 42, 42-3 or 42-3-BEK, which is enough to find the paper again."""
        if self.kinds != _USUAL:
            letters = "".join(letter for letter, kind in _LETTERS.items() if kind in self.kinds)
            return f"{self.seed}-{self.questions}-{letters}"
        if self.questions != Paper.questions:
            return f"{self.seed}-{self.questions}"
        return str(self.seed)

    @property
    def summary(self) -> str:
        minutes = 5 * ceil(self.marks * _MINUTES_A_MARK / 5)
        return (
            f"{counted(self.questions, 'question')}, {self.marks} marks, about {minutes} minutes."
        )

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """Returns the kinds that have a question. If not all can, the seed picks among them."""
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
        """Returns this paper, and the next seeds' papers that have its kinds, and so its marks."""
        variants = [self]
        seed = self.seed
        while len(variants) < how_many:
            seed = (seed + 1) % (LAST_SEED + 1)
            paper = replace(self, seed=seed)
            if paper.asked == self.asked:
                variants.append(paper)
        return variants


def _last(query: Query, name: str, default: object) -> str:
    """Returns the value of `name` in the query, or its last value if it is repeated."""
    return query[name][-1] if name in query else str(default)


def _query_for(name: re.Match[str]) -> Query:
    """Returns the query that means the same as a paper's name."""
    query = {"seed": [name["seed"]]}
    if name["questions"]:
        query["questions"] = [name["questions"]]
    if name["letters"]:
        query["kinds"] = [_LETTERS[letter] for letter in name["letters"]]
    return query


def _kinds_named(lists: Sequence[str]) -> tuple[str, ...]:
    """Returns the kinds' ids in their fixed order. Each of `lists` has ids between commas."""
    named = {id.strip().lower() for id in ",".join(lists).split(",")}
    named.discard("")
    if not named:
        raise LessonError("Choose at least one kind of question.")
    if not named.issubset(KINDS):
        raise LessonError(f"This link names an unknown kind. The kinds are {', '.join(KINDS)}.")
    return tuple(id for id in KINDS if id in named)


def whole(text: str, name: str, low: int, high: int) -> int:
    """Returns the whole number in `text`. If there is none in range, the error calls it `name`."""
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        raise LessonError(f"{name} must be a whole number from {low} to {high:,}.")
    return int(text)

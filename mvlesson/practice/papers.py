"""A mock exam is fixed by its seed, its kinds and its number of questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil

from mvlesson.common.words import counted
from mvlesson.course import WHOLE, Course
from mvlesson.errors import LessonError
from mvlesson.practice.kinds import KINDS, LAST_SEED, all_kinds
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.problem import Problem

VERSION = 1  # A paper of this version uses version 1 of every kind.
MOST_QUESTIONS = 12
MOST_VARIANTS = 8

_USUAL = tuple(KINDS)[:10]  # A bare seed means these kinds, even when more are added.
_MINUTES_A_MARK = 1.5
# Each kind has a letter in a paper's name. Names are printed, so the letters never change.
_LETTERS = dict(zip("ABCDEFGHJKLMNPQRSTUVWXYZ", KINDS, strict=False))
# A lecturer's topics follow the letters, as their numbers in the course file: 42-5-BE1.3.
_NAME = re.compile(
    r"(?:PAPER *)?(?P<seed>\d+)(?:-(?P<questions>\d+)"
    rf"(?:-(?=.)(?P<letters>[{''.join(_LETTERS)}]*)(?P<topics>\d{{1,3}}(?:\.\d{{1,3}})*)?)?)?"
)

Query = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Paper:
    seed: int
    kinds: tuple[str, ...] = _USUAL  # These are ids, in the order of `all_kinds`.
    questions: int = 5
    course: Course = field(default=WHOLE, repr=False)  # It has the lecturer's own topics.

    @classmethod
    def from_query(cls, query: Query, seed: int, course: Course = WHOLE) -> "Paper":
        """Returns the paper that a link names. `seed` is used if the link has none.

        A paper's full name may stand in place of the seed, and then overrules the rest.
        """
        if _last(query, "v", VERSION) != str(VERSION):
            raise LessonError("This link is damaged, or comes from a newer mvlesson.")
        seed_or_name = _last(query, "seed", "").strip().upper()
        name = _NAME.fullmatch(seed_or_name)
        if name and not seed_or_name.isdigit():
            query = _query_for(name, course)
        kinds = _kinds_named(query.get("kinds", _USUAL), course)
        seed = whole(_last(query, "seed", seed), "The seed", 0, LAST_SEED)
        length = _last(query, "questions", cls.questions)
        questions = whole(length, "The number of questions", 1, MOST_QUESTIONS)
        return cls(seed, kinds, questions, course)

    @property
    def query(self) -> str:
        kinds = ",".join(self.kinds)
        return f"?v={VERSION}&seed={self.seed}&questions={self.questions}&kinds={kinds}"

    @property
    def name(self) -> str:
        """Returns a name such as 42, 42-3 or 42-3-BEK, which is enough to find the paper again."""
        if self.kinds != _USUAL:
            letters = "".join(letter for letter, kind in _LETTERS.items() if kind in self.kinds)
            topics = enumerate(self.course.topics, 1)
            numbers = ".".join(str(number) for number, topic in topics if topic.id in self.kinds)
            return f"{self.seed}-{self.questions}-{letters}{numbers}"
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
        kinds = all_kinds(self.course)
        problems = []
        for number in range(self.questions):
            turn, place = divmod(number, len(self.asked))
            kind = self.asked[place]
            seed = Draw(f"paper-v1-{self.seed}-{kind}-{turn}").between(0, LAST_SEED)
            problems.append(kinds[kind].problem(seed, version=1))
        return tuple(problems)

    @property
    def marks(self) -> int:
        return sum(part.marks for problem in self.problems for part in problem.parts)

    def variants(self, how_many: int) -> list["Paper"]:
        """Returns this paper, and the next seeds' papers on the kinds that it asks.

        They all have the same kinds in the same order, and so the same marks.
        """
        variants = [self]
        for step in range(1, how_many):
            seed = (self.seed + step) % (LAST_SEED + 1)
            variants.append(replace(self, seed=seed, kinds=self.asked))
        return variants


def _last(query: Query, name: str, default: object) -> str:
    """Returns the value of `name` in the query, or its last value if it is repeated."""
    return query[name][-1] if name in query else str(default)


def _query_for(name: re.Match[str], course: Course) -> Query:
    """Returns the query that means the same as a paper's name."""
    query = {"seed": [name["seed"]]}
    if name["questions"]:
        query["questions"] = [name["questions"]]
    kinds = [_LETTERS[letter] for letter in name["letters"] or ""]
    if name["topics"]:
        for number in map(int, name["topics"].split(".")):
            if not 1 <= number <= len(course.topics):
                raise LessonError("This name has a topic that the course does not have.")
            kinds.append(course.topics[number - 1].id)
    if kinds:
        query["kinds"] = kinds
    return query


def _kinds_named(lists: Sequence[str], course: Course) -> tuple[str, ...]:
    """Returns the kinds' ids in their fixed order. Each of `lists` has ids between commas."""
    known = all_kinds(course)
    named = {id.strip().lower() for id in ",".join(lists).split(",")}
    named.discard("")
    if not named:
        raise LessonError("Choose at least one kind of question.")
    if not named.issubset(known):
        raise LessonError(f"This link names an unknown kind. The kinds are {', '.join(known)}.")
    return tuple(id for id in known if id in named)


def whole(text: str, name: str, low: int, high: int) -> int:
    """Returns the whole number in `text`. If there is none in range, the error calls it `name`."""
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or not low <= int(text) <= high:
        raise LessonError(f"{name} must be a whole number from {low} to {high:,}.")
    return int(text)

"""The rules for tries. The student's page and `mark` both get a score by replaying work here."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Entry
from mvlesson.practice import Marked, Part, Problem, Verdict, check
from mvlesson.practice.marking.answer import readings
from mvlesson.practice.problem import Numbered
from mvlesson.reading import Unreadable


class Counts(Enum):
    YES = auto()
    UNREAD = auto()  # or of the wrong shape
    REPEAT = auto()
    LATE = auto()  # the part has its marks, or no tries left


@dataclass(frozen=True)
class Reading:
    """How an answer is read, which says nothing of whether it is right."""

    tex: str
    value: Hashable  # equal for the same answer, however it is written


@dataclass(frozen=True)
class AskedPart(Numbered):
    """One part, and the tries at it that count."""

    allowed: int
    tries: list[tuple[str, Marked]] = field(default_factory=list)

    @property
    def typed(self) -> str:
        return self.tries[-1][0] if self.tries else ""

    @property
    def earned(self) -> int:
        return self.part.marks if self.tries and self.tries[-1][1].earns_marks else 0

    @property
    def left(self) -> int:
        return 0 if self.earned else self.allowed - len(self.tries)

    @property
    def mistakes(self) -> set[str]:
        """A part that only follows from a mistake does not make it again."""
        return {m.mistake for _, m in self.tries if m.mistake and not m.earns_marks}

    def read(self, typed: str) -> Reading | None:
        return _read(self.problem, self.part.name, typed)


class Sitting:
    def __init__(self, assignment: Assignment, student: str, tries: Iterable[Entry] = ()) -> None:
        self.variant = assignment.variant_of(student)
        self.questions = [
            [AskedPart(number, problem, part, _allowed(assignment, part)) for part in problem.parts]
            for number, problem in enumerate(assignment.problems(self.variant), 1)
        ]
        self.parts = {each.box: each for question in self.questions for each in question}
        sent = [(entry.box, entry.typed) for entry in tries]
        if not assignment.checked:  # the last answers, as if each were sent once from the top
            last = {box: typed for box, typed in sent if self.parts[box].read(typed)}
            sent = [(box, last[box]) for box in self.parts if box in last]
        for box, typed in sent:
            if self.parts[box].left:
                self.send(box, typed)

    @property
    def score(self) -> int:
        return sum(asked.earned for asked in self.parts.values())

    @property
    def out_of(self) -> int:
        return sum(asked.part.marks for asked in self.parts.values())

    def marked(self, box: str, typed: str) -> Marked:
        """In the light of the last counted answers to the question's earlier parts."""
        asked = self.parts[box]
        question = self.questions[asked.number - 1]
        earlier = question[: asked.problem.parts.index(asked.part)]
        answers = tuple((each.part.name, each.typed) for each in earlier if each.tries)
        return _marked(asked.problem, asked.part.name, typed, answers)

    def counts(self, box: str, typed: str) -> Counts:
        asked = self.parts[box]
        if not (reading := asked.read(typed)):
            return Counts.UNREAD
        if not asked.left:
            return Counts.LATE
        before = filter(None, (asked.read(text) for text, _ in asked.tries))
        again = any(each.value == reading.value for each in before)
        return Counts.REPEAT if again and not self.marked(box, typed).earns_marks else Counts.YES

    def send(self, box: str, typed: str) -> bool:
        """Whether it counted. A later part that was checked first may now follow from it."""
        if self.counts(box, typed) != Counts.YES:
            return False
        asked = self.parts[box]
        asked.tries.append((typed, self.marked(box, typed)))
        question = self.questions[asked.number - 1]
        for later in question[asked.problem.parts.index(asked.part) + 1 :]:
            if later.tries and not later.earned:
                marked = self.marked(later.box, later.typed)
                if marked.earns_marks:
                    later.tries[-1] = later.typed, marked
        return True


def _allowed(assignment: Assignment, part: Part) -> int:
    """A choice never has so many tries that it cannot be failed."""
    tries = assignment.tries if assignment.checked else 1
    return min(tries, len(part.options) - 1) if part.options else tries


@lru_cache(maxsize=512)
def _marked(
    problem: Problem, name: str, typed: str, earlier: tuple[tuple[str, str], ...]
) -> Marked:
    return check(problem, name, typed, dict(earlier))


@lru_cache(maxsize=512)
def _read(problem: Problem, name: str, typed: str) -> Reading | None:
    part = problem.part(name)
    if part.options or part.formula:
        marked = _marked(problem, name, typed, ())
        unread = marked.verdict == Verdict.UNREADABLE
        return None if unread else Reading(marked.read_as, marked.read_as or typed)
    try:
        answers = readings(problem, part, typed, {})
    except Unreadable:
        return None
    if not (shaped := [answer for answer in answers if answer.has_shape]):
        shaped = answers[:1] * _marked(problem, name, typed, ()).earns_marks
    tex = r"\quad\text{or}\quad ".join(dict.fromkeys(answer.shown() for answer in shaped))
    return Reading(tex, frozenset(tuple(a.typed.entries) for a in shaped)) if shaped else None

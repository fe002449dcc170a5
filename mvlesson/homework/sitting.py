"""The rules for tries. The student's page and `mark` both get a score by replaying work here."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import History, Version
from mvlesson.homework.work import Entry, slot_of
from mvlesson.practice import Marked, Part, Problem, Verdict, check
from mvlesson.practice.marking.answer import readings
from mvlesson.practice.problem import Numbered
from mvlesson.reading import Unreadable


class Counts(Enum):
    """Whether an answer counts as a try, and if not, why not."""

    YES = auto()
    UNREAD = auto()  # It cannot be read, or it has the wrong shape.
    REPEAT = auto()  # It has been sent before, and is still wrong.
    LATE = auto()  # The part has its marks already, or has no tries left.


@dataclass(frozen=True)
class Reading:
    """How an answer is read, which says nothing of whether it is right."""

    tex: str
    value: Hashable  # equal for the same answer, however it is written


class Try(NamedTuple):
    typed: str
    marked: Marked


@dataclass(frozen=True)
class AskedPart(Numbered):
    """One part of one version of a question, and a student's tries at it that count."""

    key: str  # the question's key, for this student
    allowed: int  # how many tries count
    tries: list[Try] = field(default_factory=list)
    before: list["AskedPart"] = field(default_factory=list)  # as answered in earlier versions

    @property
    def slot(self) -> str:
        return slot_of(self.key, self.part.name)

    @property
    def typed(self) -> str:
        """The text of the last try, or nothing if there has been none."""
        return self.tries[-1].typed if self.tries else ""

    @property
    def last_marked(self) -> Marked:
        return self.tries[-1].marked

    @property
    def is_right(self) -> bool:
        return bool(self.tries) and self.last_marked.earns_marks

    @property
    def best(self) -> "AskedPart":
        """The version whose answer is marked: the latest that is right, or else that was tried."""
        latest_first = [self, *reversed(self.before)]
        right = [version for version in latest_first if version.is_right]
        tried = [version for version in latest_first if version.tries]
        return (right or tried or latest_first)[0]

    @property
    def earned(self) -> int:
        """The marks for this part. While it is still asked, no edit takes them away."""
        return self.part.marks if self.best.is_right else 0

    @property
    def left(self) -> int:
        """How many more tries would count."""
        return 0 if self.is_right else self.allowed - len(self.tries)

    @property
    def mistakes(self) -> set[str]:
        """The ids of the mistakes in its tries. A try that only follows from one makes none."""
        wrong = [marked for _, marked in self.tries if not marked.earns_marks]
        return {marked.mistake for marked in wrong if marked.mistake}

    def read(self, typed: str) -> Reading | None:
        """How the text is read, or None if it is unreadable or has the wrong shape."""
        return _read(self.problem, self.part.name, typed)


class Answers:
    """One student's tries at one version of a question."""

    def __init__(self, version: Version, number: int, student: str, tries: Sequence[Entry]) -> None:
        """`number` is the question's. Any of `tries` that is for another question is ignored."""
        self.problem = version.problem(version.variant_of(student))
        key = version.key(student)
        self.parts = [
            AskedPart(number, self.problem, part, key, _tries_allowed(version, part))
            for part in self.problem.parts
        ]
        by_slot = {asked.slot: asked for asked in self.parts}
        sent = [entry for entry in tries if entry.slot in by_slot]
        if not version.checked:
            # Each part's last readable answer counts, as if they were sent once, from the top.
            last = {entry.slot: entry for entry in sent if by_slot[entry.slot].read(entry.typed)}
            sent = [last[slot] for slot in by_slot if slot in last]
        for entry in sent:
            asked = by_slot[entry.slot]
            if asked.left:
                self.send(asked, entry.typed)

    def marked(self, asked: AskedPart, typed: str) -> Marked:
        """The verdict on a text, given the last tries at the question's earlier parts."""
        earlier = self.parts[: self._index(asked)]
        answers = tuple((each.part.name, each.typed) for each in earlier if each.tries)
        return _marked(self.problem, asked.part.name, typed, answers)

    def counts(self, asked: AskedPart, typed: str) -> Counts:
        reading = asked.read(typed)
        if reading is None:
            return Counts.UNREAD
        if not asked.left:
            return Counts.LATE
        earlier_readings = [asked.read(earlier.typed) for earlier in asked.tries]
        was_sent = any(earlier and earlier.value == reading.value for earlier in earlier_readings)
        # The same answer may be right by now, if it follows from a new try at an earlier part.
        if was_sent and not self.marked(asked, typed).earns_marks:
            return Counts.REPEAT
        return Counts.YES

    def send(self, asked: AskedPart, typed: str) -> bool:
        """Adds the text as a try if it counts, and returns whether it did."""
        if self.counts(asked, typed) != Counts.YES:
            return False
        asked.tries.append(Try(typed, self.marked(asked, typed)))
        # A later part that was checked first, and found wrong, may follow from this answer.
        for later in self.parts[self._index(asked) + 1 :]:
            if later.tries and not later.is_right:
                marked = self.marked(later, later.typed)
                if marked.earns_marks:
                    later.tries[-1] = Try(later.typed, marked)
        return True

    def _index(self, asked: AskedPart) -> int:
        return self.problem.parts.index(asked.part)


class Sitting:
    """One student's tries at the assignment as it now stands. `parts` are by their boxes."""

    def __init__(self, assignment: Assignment, student: str, tries: Sequence[Entry] = ()) -> None:
        self.variant = assignment.variant_of(student)
        self.questions = [
            _answers_to(history, number, student, tries)
            for number, history in enumerate(assignment.histories, 1)
        ]
        self.parts = {asked.box: asked for answers in self.questions for asked in answers.parts}

    @property
    def score(self) -> int:
        return sum(asked.earned for asked in self.parts.values())

    @property
    def out_of(self) -> int:
        return sum(asked.part.marks for asked in self.parts.values())

    def question_of(self, asked: AskedPart) -> Answers:
        return self.questions[asked.number - 1]


def _answers_to(history: History, number: int, student: str, tries: Sequence[Entry]) -> Answers:
    """The tries at a question's present version. Each part's `before` has those at earlier ones."""
    *earlier_versions, present = history
    answers = Answers(present, number, student, tries)
    by_name = {asked.part.name: asked for asked in answers.parts}
    tried_keys = {entry.key for entry in tries}
    for version in earlier_versions:
        if version.key(student) not in tried_keys:
            continue
        for old in Answers(version, number, student, tries).parts:
            if old.tries and old.part.name in by_name:
                by_name[old.part.name].before.append(old)
    return answers


def _tries_allowed(version: Version, part: Part) -> int:
    allowed = version.tries if version.checked else 1
    if part.options:
        # With as many tries as options, nobody could fail a choice.
        return min(allowed, len(part.options) - 1)
    return allowed


# Every action on the page replays all the tries, so each verdict and each reading is cached.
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
        if marked.verdict == Verdict.UNREADABLE:
            return None
        return Reading(marked.read_as, marked.read_as or typed)
    try:
        answers = readings(problem, part, typed, {})
    except Unreadable:
        return None
    fitting = [answer for answer in answers if answer.has_shape]
    if not fitting:
        # The marking accepts some answers in another shape, and those must count as tries.
        if not _marked(problem, name, typed, ()).earns_marks:
            return None
        fitting = [answers[0]]
    shown = dict.fromkeys(answer.shown() for answer in fitting)
    value = frozenset(tuple(answer.typed.entries) for answer in fitting)
    return Reading(r"\quad\text{or}\quad ".join(shown), value)

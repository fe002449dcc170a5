"""The rules for tries. The student's page and `mark` both get a score by replaying work here."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import Version
from mvlesson.homework.work import Entry
from mvlesson.practice import Marked, Problem, Verdict, check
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

    key: str  # its question's
    allowed: int
    tries: list[tuple[str, Marked]] = field(default_factory=list)
    before: list["AskedPart"] = field(default_factory=list)  # as answered in earlier versions

    @property
    def slot(self) -> str:
        return f"{self.key}-{self.part.name}"

    @property
    def typed(self) -> str:
        return self.tries[-1][0] if self.tries else ""

    @property
    def is_right(self) -> bool:
        return bool(self.tries) and self.tries[-1][1].earns_marks

    @property
    def best(self) -> "AskedPart":
        """The version whose answer is marked: a right one, or else the latest that has any."""
        return max([self, *reversed(self.before)], key=lambda e: (e.is_right, bool(e.tries)))

    @property
    def earned(self) -> int:
        """No edit takes away marks that were earned, while the part is still asked."""
        return self.part.marks if self.best.is_right else 0

    @property
    def left(self) -> int:
        return 0 if self.is_right else self.allowed - len(self.tries)

    @property
    def mistakes(self) -> set[str]:
        """A part that only follows from a mistake does not make it again."""
        return {m.mistake for _, m in self.tries if m.mistake and not m.earns_marks}

    def read(self, typed: str) -> Reading | None:
        return _read(self.problem, self.part.name, typed)


class Answers:
    """One student's tries at one version of a question."""

    def __init__(self, version: Version, number: int, student: str, tries: Sequence[Entry]) -> None:
        self.problem, self.key = version.problem(version.variant_of(student)), version.key(student)
        self.parts = []
        for part in self.problem.parts:
            allowed = version.tries if version.checked else 1
            if part.options:  # a choice never has so many tries that it cannot be failed
                allowed = min(allowed, len(part.options) - 1)
            self.parts.append(AskedPart(number, self.problem, part, self.key, allowed))
        slots = {asked.slot: asked for asked in self.parts}
        sent = [(entry.slot, entry.typed) for entry in tries if entry.slot in slots]
        if not version.checked:  # the last answers, as if each were sent once from the top
            last = {slot: typed for slot, typed in sent if slots[slot].read(typed)}
            sent = [(slot, last[slot]) for slot in slots if slot in last]
        for slot, typed in sent:
            if slots[slot].left:
                self.send(slots[slot], typed)

    def marked(self, asked: AskedPart, typed: str) -> Marked:
        """In the light of the last counted answers to the question's earlier parts."""
        earlier = self.parts[: self.problem.parts.index(asked.part)]
        answers = tuple((each.part.name, each.typed) for each in earlier if each.tries)
        return _marked(self.problem, asked.part.name, typed, answers)

    def counts(self, asked: AskedPart, typed: str) -> Counts:
        if not (reading := asked.read(typed)):
            return Counts.UNREAD
        if not asked.left:
            return Counts.LATE
        before = filter(None, (asked.read(text) for text, _ in asked.tries))
        again = any(each.value == reading.value for each in before)
        return Counts.REPEAT if again and not self.marked(asked, typed).earns_marks else Counts.YES

    def send(self, asked: AskedPart, typed: str) -> bool:
        """Whether it counted. A later part that was checked first may now follow from it."""
        if self.counts(asked, typed) != Counts.YES:
            return False
        asked.tries.append((typed, self.marked(asked, typed)))
        for later in self.parts[self.problem.parts.index(asked.part) + 1 :]:
            if later.tries and not later.is_right:
                marked = self.marked(later, later.typed)
                if marked.earns_marks:
                    later.tries[-1] = later.typed, marked
        return True


class Sitting:
    """One student's tries at the assignment as it now stands."""

    def __init__(self, assignment: Assignment, student: str, tries: Sequence[Entry] = ()) -> None:
        self.variant = assignment.variant_of(student)
        self.questions: list[Answers] = []
        answered = {entry.key for entry in tries}
        for number, (*earlier, present) in enumerate(assignment.histories, 1):
            self.questions.append(answers := Answers(present, number, student, tries))
            by_name = {asked.part.name: asked for asked in answers.parts}
            for version in (each for each in earlier if each.key(student) in answered):
                for old in Answers(version, number, student, tries).parts:
                    if old.tries and old.part.name in by_name:
                        by_name[old.part.name].before.append(old)
        self.parts = {each.box: each for answers in self.questions for each in answers.parts}

    @property
    def score(self) -> int:
        return sum(asked.earned for asked in self.parts.values())

    @property
    def out_of(self) -> int:
        return sum(asked.part.marks for asked in self.parts.values())

    def question_of(self, asked: AskedPart) -> Answers:
        return self.questions[asked.number - 1]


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
    shaped = [answer for answer in answers if answer.has_shape]
    if not shaped and _marked(problem, name, typed, ()).earns_marks:
        shaped = answers[:1]
    tex = r"\quad\text{or}\quad ".join(dict.fromkeys(answer.shown() for answer in shaped))
    return Reading(tex, frozenset(tuple(a.typed.entries) for a in shaped)) if shaped else None

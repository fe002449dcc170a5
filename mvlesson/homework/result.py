"""Marks one hand-in, and notes anything about it that the lecturer should know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from mvlesson.common.words import counted, joined
from mvlesson.errors import LessonError
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.handin import HandIn
from mvlesson.homework.question import History
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.homework.work import Entry, Work, slot_of
from mvlesson.practice import Verdict

_ADVICE = "Name that version's file, folder or package with --earlier."


class Unrecorded(LessonError):
    """The hand-in answers questions that the lecturer's files do not hold."""


class Outcome(StrEnum):
    AT_ONCE = "right at once"
    LATER = "right on a later try"
    CARRIED = "followed through"
    WRONG = "wrong"
    UNANSWERED = "not answered"


@dataclass(frozen=True, slots=True)
class Answered:
    """What is kept of a part once it is marked. A whole class's problems would take much memory."""

    number: int  # the question's
    out_of: int
    earned: int
    outcome: Outcome
    typed: str  # the last try or, with none, the draft
    mistakes: tuple[str, ...]


@dataclass
class Result:
    file: str
    handin: HandIn
    tries: list[Entry]  # the hand-in's, with any that were taken from the student's other files
    variant: int
    parts: dict[str, Answered]  # by box
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(part.earned for part in self.parts.values())

    @property
    def out_of(self) -> int:
        return sum(part.out_of for part in self.parts.values())


def result_of(
    assignment: Assignment, file: str, handin: HandIn, borrowed: Sequence[Entry] = ()
) -> Result:
    """Replays the hand-in's tries, after any that are `borrowed` from the student's other files."""
    work = _checked_work(assignment, handin)
    work = replace(work, tries=[*borrowed, *work.tries])
    sitting = Sitting(assignment, handin.student, work.tries)
    drafts = {entry.slot: entry.typed for entry in work.drafts if entry.typed.strip()}
    parts = {}
    for box, asked in sitting.parts.items():
        parts[box] = _answered(asked, drafts.get(asked.slot, ""))
    result = Result(file, handin, work.tries, sitting.variant, parts)

    is_of_this_version = handin.assignment == assignment.identity
    if not is_of_this_version:
        result.notes.append(
            "It was saved from another version, and is marked out of the present marks."
        )
    result.notes += _notes_on_edits(assignment, handin.student, work, sitting)
    if is_of_this_version and not borrowed:
        result.notes += _notes_on_differences(assignment, result)
    only_drafted = [
        box for box, part in parts.items() if part.typed and part.outcome == Outcome.UNANSWERED
    ]
    if only_drafted:
        result.notes.append(f"What is typed for {joined(only_drafted)} was never counted as a try.")
    return result


def _checked_work(assignment: Assignment, handin: HandIn) -> Work:
    """The hand-in's work, which must answer some version of this assignment's questions."""
    student = handin.student
    work = handin.work(assignment)
    known_keys = _keys(assignment.every_history, student)
    if work is None or (work.seen and work.seen.isdisjoint(known_keys)):
        raise Unrecorded(f"{student} answered a version that is not on record. {_ADVICE}")
    if handin.version == 1 and not work.texts.keys() <= _slots(assignment, student):
        raise LessonError(f"It answers a part that {student} was not asked.")
    return work


def _keys(histories: Sequence[History], student: str) -> set[str]:
    return {version.key(student) for history in histories for version in history}


def _slots(assignment: Assignment, student: str) -> set[str]:
    """The slot of every part that this student has ever been asked."""
    slots = set()
    for version in assignment.every_version:
        key = version.key(student)
        problem = version.problem(version.variant_of(student))
        slots |= {slot_of(key, part.name) for part in problem.parts}
    return slots


def _answered(asked: AskedPart, draft: str) -> Answered:
    best = asked.best
    return Answered(
        number=asked.number,
        out_of=asked.part.marks,
        earned=asked.earned,
        outcome=_outcome(best),
        typed=best.typed or draft,
        mistakes=tuple(sorted(best.mistakes)),
    )


def _outcome(asked: AskedPart) -> Outcome:
    if not asked.tries:
        return Outcome.UNANSWERED
    if not asked.is_right:
        return Outcome.WRONG
    if asked.last_marked.verdict == Verdict.CARRIED:
        return Outcome.CARRIED
    if len(asked.tries) > 1:
        return Outcome.LATER
    return Outcome.AT_ONCE


def _notes_on_edits(
    assignment: Assignment, student: str, work: Work, sitting: Sitting
) -> Iterator[str]:
    """Says what was done with answers to questions that have since been corrected or removed."""
    marked_as_before = [box for box, asked in sitting.parts.items() if asked.best is not asked]
    if marked_as_before:
        yield f"Marked as the question stood when it was answered: {joined(marked_as_before)}."
    tried_keys = {entry.key for entry in work.tries}
    no_longer_asked = tried_keys - _keys(assignment.histories, student)
    removed_keys = _keys(assignment.removed, student)
    if removed := no_longer_asked & removed_keys:
        yield f"Answers to {counted(len(removed), 'removed question')} earn nothing."
    if unknown := no_longer_asked - removed_keys:
        questions = counted(len(unknown), "question")
        yield f"Check: answers to {questions} that the record lacks earn nothing. {_ADVICE}"


def _notes_on_differences(assignment: Assignment, result: Result) -> Iterator[str]:
    """Says how a hand-in for these very questions and marks differs from what its page showed."""
    handin = result.handin
    if handin.wording != assignment.wording:
        yield "A story or prompt has been reworded since it was answered."
    if handin.score_shown is not None and handin.score_shown != result.score:
        yield (
            f"It says that the page showed {handin.score_shown}, but its answers earn "
            f"{result.score}. The file was edited, or an earlier release marked it differently."
        )

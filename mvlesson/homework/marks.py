"""The class's marks, from what each student typed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from mvlesson.common.words import counted, joined, shortened
from mvlesson.errors import LessonError
from mvlesson.homework import ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.collecting import Listed, collect
from mvlesson.homework.handin import HandIn
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.homework.work import Entry, Work


@dataclass(frozen=True, slots=True)
class Answered:
    """What is kept of a part once it is marked."""

    number: int
    name: str
    out_of: int
    earned: int
    outcome: str  # one of OUTCOMES
    typed: str
    mistakes: tuple[str, ...]


OUTCOMES = ("right at once", "right on a later try", "followed through", "wrong", "not answered")
_AT_ONCE, _LATER, _CARRIED, _WRONG, _UNANSWERED = OUTCOMES
_ADVICE = "Name that version's file, folder or package with --earlier."


@dataclass
class Result:
    file: str
    handin: HandIn
    tries: list[Entry]
    variant: int
    parts: dict[str, Answered]  # by box
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(part.earned for part in self.parts.values())

    @property
    def out_of(self) -> int:
        return sum(part.out_of for part in self.parts.values())


@dataclass
class Marks:
    assignment: Assignment
    results: list[Result] = field(default_factory=list)  # one for each id
    listed: list[Listed] = field(default_factory=list)

    @property
    def boxes(self) -> list[str]:
        """Some kinds ask different parts of different students."""
        found = {box: part.number for each in self.results for box, part in each.parts.items()}
        return sorted(found, key=found.__getitem__)


def mark(assignment: Assignment, paths: Iterable[Path]) -> Marks:
    marks, ours = Marks(assignment), []
    for found in collect(paths):
        if isinstance(found, Listed):
            marks.listed.append(found)
        elif found[1].is_for(assignment):
            ours.append(found)
        else:
            file, handin = found
            why = f"It is {handin.student}'s hand-in for “{shortened(handin.title, 80)}”."
            marks.listed.append(Listed(file, "foreign", why))
    by_id, unmarked = defaultdict(list), defaultdict(list)
    # In order of variant, so that each is drawn once and few are held.
    for file, handin in sorted(ours, key=lambda found: assignment.variant_of(found[1].student)):
        id = ids.compared(handin.student)
        try:
            by_id[id].append(_result(assignment, file, handin))
        except LessonError as error:
            sort = "edited assignment" if isinstance(error, _Unrecorded) else "damaged"
            marks.listed.append(Listed(file, sort, str(error)))
            unmarked[id].append(file)
    for id in sorted(id for id in by_id if by_id[id]):
        marks.results.append(result := _chosen(by_id[id], marks))
        for file in unmarked[id]:
            result.notes.append(f"Check: {file} has the same id, and could not be marked.")
    alike = defaultdict(list)
    for result in marks.results:
        alike[ids.compared(result.handin.student).lstrip("0")].append(result)
    for group in (group for group in alike.values() if len(group) > 1):
        names = joined([result.handin.student for result in group])
        for result in group:
            result.notes.append(f"The ids {names} differ only in leading zeros. Each has a row.")
    for result in marks.results:
        if result.notes:
            marks.listed.append(Listed(result.file, "marked", " ".join(result.notes)))
    marks.listed.sort(key=lambda each: (each.sort == "marked", each.sort, each.name))
    return marks


class _Unrecorded(LessonError):
    """A hand-in answers questions that the lecturer's files do not hold."""


def _result(
    assignment: Assignment, file: str, handin: HandIn, more: Sequence[Entry] = ()
) -> Result:
    """`more` are tries from the student's other hand-ins."""
    student, work = handin.student, handin.work(assignment)
    known = {version.key(student) for version in assignment.every_version}
    if work is None or (work.seen and not work.seen & known):
        raise _Unrecorded(f"{student} answered a version that is not on record. {_ADVICE}")
    if handin.version == 1 and not work.texts.keys() <= _slots(assignment, student):
        raise LessonError(f"It answers a part that {student} was not asked.")
    work = replace(work, tries=[*more, *work.tries])
    sitting = Sitting(assignment, student, work.tries)
    drafts = {entry.slot: entry.typed for entry in work.drafts if entry.typed.strip()}
    parts = {box: _answered(each, drafts.get(each.slot, "")) for box, each in sitting.parts.items()}
    result = Result(file, handin, work.tries, sitting.variant, parts)
    edits = list(_edits(assignment, student, work, sitting))
    if handin.assignment != assignment.identity:
        said = "It was saved from another version, and is marked out of the present marks."
        result.notes += [said, *edits]
    else:
        result.notes += edits if more else [*edits, *_differences(assignment, result)]
    if unread := [box for box, part in parts.items() if part.typed and part.outcome == _UNANSWERED]:
        result.notes.append(f"What is typed for {joined(unread)} was never counted as a try.")
    return result


def _slots(assignment: Assignment, student: str) -> set[str]:
    return {
        f"{version.key(student)}-{part.name}"
        for version in assignment.every_version
        for part in version.problem(version.variant_of(student)).parts
    }


def _answered(asked: AskedPart, draft: str) -> Answered:
    best = asked.best
    if best.is_right:
        carried = best.tries[-1][1].verdict == "carried"
        outcome = _CARRIED if carried else _LATER if len(best.tries) > 1 else _AT_ONCE
    else:
        outcome = _WRONG if best.tries else _UNANSWERED
    part, mistakes = asked.part, tuple(sorted(best.mistakes))
    typed = best.typed or draft
    return Answered(asked.number, part.name, part.marks, asked.earned, outcome, typed, mistakes)


def _edits(assignment: Assignment, student: str, work: Work, sitting: Sitting) -> Iterator[str]:
    """What was done with answers to questions that are not as they were."""
    if earlier := [box for box, asked in sitting.parts.items() if asked.best is not asked]:
        yield f"Marked as the question stood when it was answered: {joined(earlier)}."
    answered = {entry.key for entry in work.tries}
    answered -= {version.key(student) for history in assignment.histories for version in history}
    removed = {version.key(student) for history in assignment.removed for version in history}
    if gone := answered & removed:
        yield f"Answers to {counted(len(gone), 'removed question')} earn nothing."
    if unknown := answered - removed:
        questions = counted(len(unknown), "question")
        yield f"Check: answers to {questions} that the record lacks earn nothing. {_ADVICE}"


def _differences(assignment: Assignment, result: Result) -> Iterator[str]:
    """Of a hand-in for these very questions and marks."""
    if result.handin.wording != assignment.wording:
        yield "A story or prompt has been reworded since it was answered."
    if result.handin.score_shown not in (None, result.score):
        yield (
            f"It says that the page showed {result.handin.score_shown}, but its answers earn "
            f"{result.score}. The file was edited, or an earlier release marked it differently."
        )


def _chosen(results: list[Result], marks: Marks) -> Result:
    """The latest of an id's hand-ins; but never one that another carries on from.

    A question that it leaves untried is marked from the latest other one that tries it.
    """

    def is_behind(result: Result) -> bool:
        return any(set(result.tries) < set(other.tries) for other in results)

    first, *others = sorted(results, key=lambda r: (is_behind(r), -r.handin.at))
    more: list[Entry] = []
    for other in others:
        tried = {entry.key for entry in (*first.tries, *more)}
        more += [entry for entry in other.tries if entry.key not in tried]
    chosen = _result(marks.assignment, first.file, first.handin, more) if more else first
    for other in others:
        if set(other.tries) & set(more):
            chosen.notes.append(f"Questions that it leaves untried are marked from {other.file}.")
        if other.tries == chosen.tries:
            why = f"It has the same answers as {chosen.file}, which is marked."
        elif set(other.tries) < set(chosen.tries):
            why = f"{chosen.file} carries on from it, and is marked."
        else:
            why = (
                f"{other.handin.student} has different work in {chosen.file}, which is marked "
                f"({_summary(chosen)}). This one is not ({_summary(other)})."
            )
            chosen.notes.append(f"Check: {other.file} has different work ({_summary(other)}).")
        marks.listed.append(Listed(other.file, "duplicate", why))
    return chosen


def _summary(result: Result) -> str:
    saved = datetime.fromtimestamp(result.handin.at, UTC)
    return f"{result.score} of {result.out_of}, saved {saved:%Y-%m-%d %H:%M} UTC"

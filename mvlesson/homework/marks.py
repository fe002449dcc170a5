"""The class's marks, from what each student typed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from mvlesson.errors import LessonError
from mvlesson.homework import ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.collecting import Listed, collect
from mvlesson.homework.handin import HandIn
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.words import joined, shortened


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


@dataclass
class Result:
    file: str
    handin: HandIn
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

    def remark(self, result: Result, why: str) -> None:
        result.notes.append(why)
        self.listed.append(Listed(result.file, "marked", why))


def mark(assignment: Assignment, paths: Iterable[Path]) -> Marks:
    marks, ours = Marks(assignment), []
    for found in collect(paths):
        if isinstance(found, Listed):
            marks.listed.append(found)
        elif found[1].assignment == assignment.identity:
            ours.append(found)
        else:
            marks.listed.append(_for_another(assignment, *found))
    by_id = defaultdict(list)
    # In order of variant, so that each is drawn once and only one is held.
    for file, handin in sorted(ours, key=lambda found: assignment.variant_of(found[1].student)):
        try:
            result = _result(assignment, file, handin)
        except LessonError as error:
            marks.listed.append(Listed(file, "damaged", str(error)))
        else:
            by_id[ids.compared(handin.student)].append(result)
    marks.results = [_chosen(by_id[id], marks) for id in sorted(by_id)]
    alike = defaultdict(list)
    for result in marks.results:
        _remarks(result, marks)
        alike[ids.compared(result.handin.student).lstrip("0")].append(result)
    for group in (group for group in alike.values() if len(group) > 1):
        names = joined([result.handin.student for result in group])
        for result in group:
            marks.remark(result, f"The ids {names} differ only in leading zeros. Each has a row.")
    marks.listed.sort(key=lambda each: (each.sort == "marked", each.sort, each.name))
    return marks


def _for_another(assignment: Assignment, file: str, handin: HandIn) -> Listed:
    if handin.title != assignment.title:
        why = f"It is {handin.student}'s hand-in for “{shortened(handin.title, 80)}”."
        return Listed(file, "foreign", why)
    why = (
        f"{handin.student} answered this assignment with other questions, marks or rules. "
        "Mark it with the file as it was then."
    )
    return Listed(file, "edited assignment", why)


def _result(assignment: Assignment, file: str, handin: HandIn) -> Result:
    boxes = Sitting(assignment, handin.student).parts
    if any(entry.box not in boxes for entry in handin.tries + handin.drafts):
        raise LessonError(f"It answers a part that {handin.student} was not asked.")
    sitting = Sitting(assignment, handin.student, handin.tries)
    drafts = {entry.box: entry.typed for entry in handin.drafts if entry.typed.strip()}
    parts = {box: _answered(each, drafts.get(box, "")) for box, each in sitting.parts.items()}
    return Result(file, handin, sitting.variant, parts)


def _answered(asked: AskedPart, draft: str) -> Answered:
    if asked.earned:
        carried = asked.tries[-1][1].verdict == "carried"
        outcome = _CARRIED if carried else _LATER if len(asked.tries) > 1 else _AT_ONCE
    else:
        outcome = _WRONG if asked.tries else _UNANSWERED
    part, mistakes = asked.part, tuple(sorted(asked.mistakes))
    typed = asked.typed or draft
    return Answered(asked.number, part.name, part.marks, asked.earned, outcome, typed, mistakes)


def _chosen(results: list[Result], marks: Marks) -> Result:
    """The latest of an id's hand-ins; but never one that another carries on from."""

    def is_behind(result: Result) -> bool:
        return any(set(result.handin.tries) < set(other.handin.tries) for other in results)

    chosen = max(results, key=lambda result: (not is_behind(result), result.handin.at))
    for other in (result for result in results if result is not chosen):
        if other.handin.tries == chosen.handin.tries:
            why = f"It has the same answers as {chosen.file}, which is marked."
        elif set(other.handin.tries) < set(chosen.handin.tries):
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


def _remarks(result: Result, marks: Marks) -> None:
    handin = result.handin
    if handin.wording != marks.assignment.wording:
        marks.remark(result, "A story or prompt has been reworded since it was answered.")
    if handin.score_shown not in (None, result.score):
        why = (
            f"It says that the page showed {handin.score_shown}, but its answers earn "
            f"{result.score}. The file was edited, or an earlier release marked it differently."
        )
        marks.remark(result, why)
    if unread := [b for b, p in result.parts.items() if p.typed and p.outcome == _UNANSWERED]:
        marks.remark(result, f"What is typed for {joined(unread)} was never counted as a try.")

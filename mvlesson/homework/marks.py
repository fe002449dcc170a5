"""The class's marks: one result for each id, and a list of the files that need a word."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from mvlesson.common.words import joined, shortened
from mvlesson.errors import LessonError
from mvlesson.homework import ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.collecting import Collected, Listed, collect
from mvlesson.homework.result import Result, Unrecorded, result_of
from mvlesson.homework.work import Entry

MARKED = "marked"  # the sort of a listed file that has been marked, but has notes


@dataclass
class Marks:
    assignment: Assignment
    results: list[Result]  # one for each id
    listed: list[Listed]  # the files that are not marked, and then those that are marked with notes

    @property
    def boxes(self) -> list[str]:
        """Every box that anyone had, by question. Some kinds ask students different parts."""
        question_of = {}
        for result in self.results:
            for box, part in result.parts.items():
                question_of[box] = part.number
        return sorted(question_of, key=lambda box: question_of[box])


def mark(assignment: Assignment, paths: Iterable[Path]) -> Marks:
    """Marks every hand-in for this assignment that is in those files, folders and zips."""
    handins, listed = _handins_for(assignment, paths)
    # Students who share a variant are marked in a row, while its problems are still cached.
    handins.sort(key=lambda found: assignment.variant_of(found.handin.student))

    results_by_id = defaultdict(list)
    unmarked_by_id = defaultdict(list)
    for file, handin in handins:
        id = ids.compared(handin.student)
        try:
            result = result_of(assignment, file, handin)
        except LessonError as error:
            sort = "edited assignment" if isinstance(error, Unrecorded) else "damaged"
            listed.append(Listed(file, sort, str(error)))
            unmarked_by_id[id].append(file)
        else:
            results_by_id[id].append(result)

    results = []
    for id in sorted(results_by_id):
        result, duplicates = _one_of(results_by_id[id], assignment)
        for file in unmarked_by_id[id]:
            result.notes.append(f"Check: {file} has the same id, and could not be marked.")
        results.append(result)
        listed += duplicates
    _note_leading_zeros(results)

    listed.sort(key=lambda file: (file.sort, file.name))
    for result in sorted(results, key=lambda result: result.file):
        if result.notes:
            listed.append(Listed(result.file, MARKED, " ".join(result.notes)))
    return Marks(assignment, results, listed)


def _handins_for(
    assignment: Assignment, paths: Iterable[Path]
) -> tuple[list[Collected], list[Listed]]:
    """The hand-ins for this assignment, and all the other files."""
    handins = []
    others = []
    for found in collect(paths):
        if isinstance(found, Listed):
            others.append(found)
        elif found.handin.is_for(assignment):
            handins.append(found)
        else:
            title = shortened(found.handin.title, 80)
            why = f"It is {found.handin.student}'s hand-in for “{title}”."
            others.append(Listed(found.file, "foreign", why))
    return handins, others


def _note_leading_zeros(results: list[Result]) -> None:
    """Notes ids such as 007 and 7, which may be one student who typed theirs in two ways."""
    groups = defaultdict(list)
    for result in results:
        groups[ids.compared(result.handin.student).lstrip("0")].append(result)
    for group in groups.values():
        if len(group) == 1:
            continue
        names = joined([result.handin.student for result in group])
        for result in group:
            result.notes.append(f"The ids {names} differ only in leading zeros. Each has a row.")


def _one_of(results: list[Result], assignment: Assignment) -> tuple[Result, list[Listed]]:
    """The result that counts, of those for one id, and the others' files as duplicates.

    The latest hand-in counts, but never one that another carries on from. A question that it leaves
    untried is marked from the latest other hand-in that tries it.
    """

    def rank(result: Result) -> tuple[bool, int]:
        is_behind = any(_carries_on(other, result) for other in results)
        return is_behind, -result.handin.at

    chosen, *others = sorted(results, key=rank)
    borrowed: list[Entry] = []
    for other in others:
        tried_keys = {entry.key for entry in chosen.tries + borrowed}
        borrowed += [entry for entry in other.tries if entry.key not in tried_keys]
    if borrowed:
        chosen = result_of(assignment, chosen.file, chosen.handin, borrowed)

    duplicates = []
    for other in others:
        if set(other.tries) & set(borrowed):
            chosen.notes.append(f"Questions that it leaves untried are marked from {other.file}.")
        if other.tries == chosen.tries:
            why = f"It has the same answers as {chosen.file}, which is marked."
        elif _carries_on(chosen, other):
            why = f"{chosen.file} carries on from it, and is marked."
        else:
            why = (
                f"{other.handin.student} has different work in {chosen.file}, which is marked "
                f"({_summary(chosen)}). This one is not ({_summary(other)})."
            )
            chosen.notes.append(f"Check: {other.file} has different work ({_summary(other)}).")
        duplicates.append(Listed(other.file, "duplicate", why))
    return chosen, duplicates


def _carries_on(later: Result, earlier: Result) -> bool:
    """Whether the later one has all the tries of the earlier one, and more."""
    return set(later.tries) > set(earlier.tries)


def _summary(result: Result) -> str:
    saved = datetime.fromtimestamp(result.handin.at, UTC)
    return f"{result.score} of {result.out_of}, saved {saved:%Y-%m-%d %H:%M} UTC"

"""Tells the lecturer what an edit does to the work of students who have begun."""

from collections.abc import Iterator

from mvlesson.common.words import joined
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.pairing import NOTHING_STATED, Stated, pairs
from mvlesson.homework.question import digest
from mvlesson.practice.own import Question


def consequences(before: Assignment, now: Assignment, stated: Stated = NOTHING_STATED) -> list[str]:
    """A line for each thing that students who have begun `before` will find changed in `now`."""
    paired = pairs(before, now, stated)
    lines = list(_changes_to_the_rules(before, now))
    for new, version in enumerate(now.present):
        old = paired.get(new)
        if old is None:
            lines.append(f"Question {new + 1} is new.")
        elif old >= len(before.questions):
            lines.append(f"Question {new + 1} is back, with the marks that were earned on it.")
        else:
            changes = list(_changes_to_a_question(before.present[old].question, version.question))
            if old != new:
                changes.insert(0, f"It was question {old + 1}.")
            if changes:
                lines.append(f"Question {new + 1}: {' '.join(changes)}")
    for old, question in enumerate(before.questions):
        if old not in paired.values():
            lines.append(f"The old question {old + 1} ({question.kind}) is gone, with its marks.")
    return lines


def _changes_to_the_rules(before: Assignment, now: Assignment) -> Iterator[str]:
    if before.title != now.title:
        yield f"The title was “{before.title}”. The numbers stay as they were."
    if before.variants != now.variants:
        yield (
            f"There were {before.variants} variants, so nearly every student gets other numbers. "
            "They are told, get fresh tries, and keep the marks that they have earned."
        )
    if before.tries != now.tries:
        yield f"Tries go from {before.tries} to {now.tries}. Those that were used stay used."
    if before.checked and not now.checked:
        yield "Answers are no longer checked. Each part's last answer stands."
    if now.checked and not before.checked:
        yield "Answers are now checked. Each saved answer is a first try."
    if now.solutions and not before.solutions:
        yield "Solutions now show to students who have finished."


def _changes_to_a_question(old: Question, new: Question) -> Iterator[str]:
    if digest([old.version, old.givens]) != digest([new.version, new.givens]):
        yield (
            "Its givens have changed. Students whose numbers change are told, get fresh tries, "
            "and keep the marks that they have earned."
        )
    if old.own_key != new.own_key:
        yield (
            "Its formulas or options have changed. Students are told, get fresh tries, and keep "
            "the marks that they have earned."
        )
    if added := sorted(new.marks.keys() - old.marks.keys()):
        yield f"It now asks for {joined(added)}."
    if dropped := sorted(old.marks.keys() - new.marks.keys()):
        yield f"It no longer gives marks for {joined(dropped)}."
    if any(old.marks.get(name, marks) != marks for name, marks in new.marks.items()):
        yield "Its new marks apply to all answers, old and new."
    if old.words != new.words:
        yield "It is reworded, which gives no fresh tries."

"""Finds which question that was given out each question of an edited file is.

Questions are known here by their indices, from 0. `new` is an index in the edited assignment's
questions. `old` is one in the earlier assignment's `every_history`, which has removed ones too.
"""

from collections.abc import Mapping
from difflib import SequenceMatcher
from itertools import product

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import digest
from mvlesson.practice.own import Question

# What the lecturer has stated with --was: for a `new`, its `old`, or None if it has none.
Stated = Mapping[int, int | None]
NOTHING_STATED: Stated = {}

_ALIKE = 0.5  # the least likeness of a question and its correction
# If both story and givens have changed, a likeness between these two is put to the lecturer.
_SURELY_NEW = 0.2
_SURELY_CORRECTED = 0.75


def pairs(before: Assignment, now: Assignment, stated: Stated = NOTHING_STATED) -> dict[int, int]:
    """For each `new` that was given out before, its `old`."""
    paired = {new: old for new, old in stated.items() if old is not None}
    for new, old in _unchanged(before, now) + _corrected(before, now):
        is_settled = new in paired or new in stated
        if not is_settled and old not in paired.values():
            paired[new] = old
    return paired


def doubts(before: Assignment, now: Assignment, stated: Stated) -> list[str]:
    """A sentence for the lecturer on each question that may be a correction or may be new.

    Students keep their marks for a correction, so this is asked and not guessed.
    """
    paired = pairs(before, now, stated)
    still_asked = range(len(before.questions))  # A question that was removed raises no doubt.
    unpaired = [old for old in still_asked if old not in paired.values()]
    sentences = []
    for new, question in enumerate(now.questions):
        if new in stated:
            continue
        candidates = [paired[new]] if new in paired else unpaired
        for old in candidates:
            if old in still_asked and _is_doubtful(question, before.present[old].question):
                sentences.append(
                    f"Is question {new + 1} a correction of the old question {old + 1}? If so, "
                    f"add --was {new + 1}={old + 1}, and earned marks stay. If not, add "
                    f"--was {new + 1}=new."
                )
    return sentences


def _is_doubtful(new: Question, old: Question) -> bool:
    is_rewritten = old.words != new.words and digest(old.givens) != digest(new.givens)
    return is_rewritten and _SURELY_NEW < _likeness(new, old) < _SURELY_CORRECTED


def _unchanged(before: Assignment, now: Assignment) -> list[tuple[int, int]]:
    """Every (new, old) whose two questions are written alike.

    An assignment may ask the same kind twice, in the same words and with other numbers. So pairs
    that still stand among the same neighbours come first.
    """
    olds = [_content(history[-1].question) for history in before.every_history]
    news = [_content(question) for question in now.questions]
    matcher = SequenceMatcher(None, news, olds[: len(before.questions)])
    found = []
    for first_new, first_old, length in matcher.get_matching_blocks():
        found += [(first_new + k, first_old + k) for k in range(length)]
    for new, old in product(range(len(news)), range(len(olds))):
        if news[new] == olds[old]:
            found.append((new, old))
    return found


def _corrected(before: Assignment, now: Assignment) -> list[tuple[int, int]]:
    """Every (new, old) that is alike enough: the most alike first, and then the nearest."""
    ranked = []
    for new, question in enumerate(now.questions):
        for old, history in enumerate(before.every_history):
            likeness = _likeness(question, history[-1].question)
            if likeness >= _ALIKE:
                ranked.append((-likeness, abs(new - old), new, old))
    return [(new, old) for _, _, new, old in sorted(ranked)]


def _content(question: Question) -> str:
    """A digest of all that is written in a question, except how many marks each part has."""
    asked = sorted(question.marks)
    return digest(
        [question.kind, question.version, question.givens, asked, question.words, question.own_key]
    )


def _likeness(a: Question, b: Question) -> float:
    """From 0 to 1: the mean of the shares of the story and of the givens that are in common."""
    if a.kind != b.kind:
        return 0
    of_stories = SequenceMatcher(None, a.story.split(), b.story.split()).ratio()
    a_givens = [digest(group) for group in a.givens]
    b_givens = [digest(group) for group in b.givens]
    of_givens = SequenceMatcher(None, a_givens, b_givens).ratio()
    return (of_stories + of_givens) / 2

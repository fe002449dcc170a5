"""Gives an edited assignment the history of the one that was given out."""

from dataclasses import replace

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.pairing import NOTHING_STATED, Stated, pairs
from mvlesson.homework.question import History, Version


def following(before: Assignment, now: Assignment, stated: Stated = NOTHING_STATED) -> Assignment:
    """`now` as an edit of `before`: each question that was given out keeps its numbers.

    Numbers are drawn from a question's first title and first place. So a known question takes both
    from `before`, and a new one takes a place that no question has ever had.
    """
    paired = pairs(before, now, stated)
    last_place = max(version.first_place for version in before.every_version)
    taken = set()
    histories: list[History] = []
    for new, version in enumerate(now.present):
        place = None
        if new in paired:
            place = before.every_history[paired[new]][-1].first_place
        if place is None or place in taken:
            last_place += 1
            place = last_place
        taken.add(place)
        histories.append((_first_given(version, before.first_title, place),))
    edited = replace(now, edited=tuple(histories), lessons=now.lessons or before.lessons)
    return remembering(before, edited, stated)


def remembering(before: Assignment, now: Assignment, stated: Stated = NOTHING_STATED) -> Assignment:
    """`now` with its own numbers, and with the versions of `before` added to its histories."""
    paired = pairs(before, now, stated)
    edited = []
    for new, history in enumerate(now.histories):
        if new in paired:
            edited.append(_without_repeats(before.every_history[paired[new]] + history))
        else:
            edited.append(history)

    unpaired = [h for old, h in enumerate(before.every_history) if old not in paired.values()]
    # Both assignments may have removed the same question, and it is kept only once.
    removed = {history[-1].marking: history for history in (*unpaired, *now.removed)}
    return replace(now, edited=tuple(edited), removed=tuple(removed.values()))


def is_another(before: Assignment, now: Assignment) -> bool:
    """Whether `now` is no edit of `before`: it has another title, or none of its questions."""
    return before.title != now.title or not pairs(before, now)


def _first_given(version: Version, title: str, place: int) -> Version:
    """The version, as one that was first given out under this title and in this place."""
    if (version.first_title, version.first_place) == (title, place):
        return version
    # Work that is stored under its old names was done on other numbers.
    return replace(version, first_title=title, first_place=place, old_names=[])


def _without_repeats(history: History) -> History:
    """Of versions that mark alike, only the latest is kept. It takes the others' old names."""
    kept: dict[str, Version] = {}
    for version in history:
        if earlier := kept.pop(version.marking, None):
            version = replace(version, old_names=sorted({*earlier.old_names, *version.old_names}))
        kept[version.marking] = version
    return tuple(kept.values())

"""Opens work that was stored in version 1 of the hand-in, the browser's notes or SCORM's state.

Version 1 names the whole assignment by its identity, and an answer by its box, as in q2-h0. Work is
now kept by slot, as in 3fa9c21e-h0, so each answer has to be renamed.
"""

from collections.abc import Mapping
from typing import Any

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import Version
from mvlesson.homework.work import Entry, Work, entries, slot_of


def opened(
    assignment: Assignment,
    student: str,
    identity: str,
    stored: list[Any],
    typed: Mapping[str, str] | None = None,
    at: int = 0,
) -> Work | None:
    """The stored work, or None if the assignment never had that identity.

    `typed` is the text that was in the page's boxes at the time `at`.
    """
    versions = _versions_by_place(assignment, identity)
    if not versions:
        return None
    keys = {place: version.key(student) for place, version in versions.items()}

    def renamed(entry: Entry) -> Entry:
        """The entry in its slot. An answer to a question that is gone keeps its box's name."""
        place, _, part = entry.slot.partition("-")
        return entry._replace(slot=slot_of(keys.get(place, place), part))

    tries, drafts, is_finished, attempt = stored
    by_box = Work(entries(tries), entries(drafts))
    if not is_finished:
        by_box.draft(at, by_box.unlike(typed or {}))

    work = Work(attempt=attempt)
    work.tries = [renamed(entry) for entry in by_box.tries]
    work.drafts = [renamed(entry) for entry in by_box.drafts]
    work.seen = set(keys.values()) | {entry.key for entry in work.tries}
    if is_finished:
        for place, version in versions.items():
            problem = version.problem(version.variant_of(student))
            work.closed |= {slot_of(keys[place], part.name) for part in problem.parts}
    return work


def _versions_by_place(assignment: Assignment, identity: str) -> dict[str, Version]:
    """The questions that the assignment had when it had this identity, by places such as q2."""
    versions = {}
    for version in assignment.every_version:
        for name in version.old_names:
            its_identity, _, place = name.partition(":")
            if its_identity == identity:
                versions[place] = version
    return versions

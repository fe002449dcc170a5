"""Opens work that was stored in version 1 of the hand-in, the browser's notes or SCORM's state.

Those name the whole assignment by its identity, and an answer by its box, as in q2-h0.
"""

from collections.abc import Mapping
from typing import Any

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Entry, Work, entries


def opened(
    assignment: Assignment,
    student: str,
    identity: str,
    stored: list[Any],
    typed: Mapping[str, str] | None = None,
    at: int = 0,
) -> Work | None:
    """None unless the assignment had that identity at some time. `typed` was in the boxes `at`."""
    versions = {
        name.removeprefix(f"{identity}:"): version
        for version in assignment.every_version
        for name in version.old_names
        if name.startswith(f"{identity}:")
    }
    if not versions:
        return None
    keys = {place: version.key(student) for place, version in versions.items()}

    def moved(entry: Entry) -> Entry:
        """An answer to a question that is gone keeps the name of its box."""
        place, _, name = entry.slot.partition("-")
        return entry._replace(slot=f"{keys.get(place, place)}-{name}")

    tries, drafts, finished, since = stored
    old = Work(entries(tries), entries(drafts))
    if not finished:
        old.draft(at, old.unlike(typed or {}))
    work = Work(list(map(moved, old.tries)), list(map(moved, old.drafts)), attempt=since)
    work.seen = {*keys.values(), *(entry.key for entry in work.tries)}
    if finished:
        for place, version in versions.items():
            parts = version.problem(version.variant_of(student)).parts
            work.closed |= {f"{keys[place]}-{part.name}" for part in parts}
    return work

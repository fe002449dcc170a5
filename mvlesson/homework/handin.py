"""The file that a student hands in. Every later release must open it: see docs/homework.md."""

import json
from dataclasses import dataclass
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.homework import first_formats, ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Entry, Work

FORMAT = "mvlesson-hand-in"
VERSION = 2
LARGEST = 2_000_000  # bytes
MOST_ENTRIES = 5_000  # twice what any assignment allows, to leave room for its earlier versions

_LAST_SECOND = 2**34  # This is in the year 2514. A far larger time could not be shown as a date.


class Foreign(LessonError):
    """The file is not a damaged hand-in, but something else altogether."""


@dataclass(frozen=True)
class HandIn:
    title: str
    first_title: str
    assignment: str  # the assignment's `identity`
    wording: str  # the assignment's `wording`
    student: str
    at: int  # seconds since 1970, by the student's clock
    tries: tuple[Entry, ...]
    drafts: tuple[Entry, ...] = ()
    closed: tuple[str, ...] = ()
    score_shown: int | None = None  # never used as a mark
    version: int = VERSION

    def dumps(self) -> str:
        stored = {"format": FORMAT, **vars(self)}
        stored["tries"] = [entry._asdict() for entry in self.tries]
        stored["drafts"] = [entry._asdict() for entry in self.drafts]
        return json.dumps(stored, indent=1)

    def is_for(self, assignment: Assignment) -> bool:
        first_titles = {version.first_title for version in assignment.every_version}
        return self.title == assignment.title or self.first_title in first_titles

    def work(self, assignment: Assignment) -> Work | None:
        """Its work. None if it is of version 1, and from an edition that is not on record."""
        if self.version == 1:
            stored = [self.tries, self.drafts, False, 0]
            return first_formats.opened(assignment, self.student, self.assignment, stored)
        seen = {entry.key for entry in self.tries + self.drafts}
        return Work(list(self.tries), list(self.drafts), set(self.closed), seen)


def loads(content: bytes) -> HandIn:
    """The hand-in in a file. A LessonError says, in a sentence about "it", why there is none."""
    stored = _parsed(content)
    version = _field(stored, "version", int)
    if version not in (1, VERSION):
        raise LessonError("Its format is of a newer mvlesson. Update the course to mark it.")
    slot_key = "slot"
    if version == 1:
        slot_key = "box"
        stored |= {"first_title": stored.get("title"), "closed": []}
    score_shown = stored.get("score_shown")
    return HandIn(
        title=_field(stored, "title", str),
        first_title=_field(stored, "first_title", str),
        assignment=_field(stored, "assignment", str),
        wording=_field(stored, "wording", str),
        student=ids.shown(_field(stored, "student", str)),
        at=_field(stored, "at", int),
        tries=_entries(stored, "tries", slot_key),
        drafts=_entries(stored, "drafts", slot_key),
        closed=tuple(slot for slot in _field(stored, "closed", list) if isinstance(slot, str)),
        score_shown=score_shown if type(score_shown) is int else None,
        version=version,
    )


def _parsed(content: bytes) -> dict[str, Any]:
    """The file's JSON, which must say that it is a hand-in."""
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        if not content.strip():
            raise LessonError("It is empty.") from None
        if FORMAT.encode() in content:
            raise LessonError("It was cut short, edited, or saved in another form.") from None
        stored = None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise Foreign("It is not a hand-in.")
    return stored


def _entries(stored: dict[str, Any], key: str, slot_key: str) -> tuple[Entry, ...]:
    tables = _field(stored, key, list)
    if len(tables) > MOST_ENTRIES:
        raise LessonError(f"It has more {key} than any page writes.")
    return tuple(
        Entry(_field(table, "at", int), _field(table, slot_key, str), _field(table, "typed", str))
        for table in tables
    )


def _field(table: Any, key: str, wanted: type) -> Any:
    """The table's value for that key, which must be of exactly the wanted type."""
    value = table.get(key) if isinstance(table, dict) else None
    is_out_of_range = isinstance(value, int) and not 0 <= value < _LAST_SECOND
    if type(value) is not wanted or is_out_of_range:
        raise LessonError(f"Its “{key}” is missing or garbled.")
    return value

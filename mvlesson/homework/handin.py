"""The file that a student hands in. Every later release must open it: see docs/homework.md."""

import json
from dataclasses import dataclass
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.homework import first_formats, ids
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Entry, Work

FORMAT, VERSION = "mvlesson-hand-in", 2
LARGEST = 2_000_000  # bytes
MOST_ENTRIES = 5_000  # twice what any assignment allows, for its earlier versions

_LAST_SECOND = 2**34  # in the year 2514


class Foreign(LessonError):
    """A file that is something else."""


@dataclass(frozen=True)
class HandIn:
    title: str
    first_title: str
    assignment: str  # its identity
    wording: str
    student: str
    at: int  # seconds since 1970, by the student's clock
    tries: tuple[Entry, ...]
    drafts: tuple[Entry, ...] = ()
    closed: tuple[str, ...] = ()
    score_shown: int | None = None  # never used as a mark
    version: int = VERSION

    def dumps(self) -> str:
        entries = {key: [e._asdict() for e in getattr(self, key)] for key in ("tries", "drafts")}
        return json.dumps({"format": FORMAT, **vars(self), **entries}, indent=1)

    def is_for(self, assignment: Assignment) -> bool:
        titles = {version.first_title for version in assignment.every_version}
        return self.title == assignment.title or self.first_title in titles

    def work(self, assignment: Assignment) -> Work | None:
        """None if it is of version 1, and from an edition that the assignment has no record of."""
        if self.version == 1:
            stored = [self.tries, self.drafts, False, 0]
            return first_formats.opened(assignment, self.student, self.assignment, stored)
        seen = {entry.key for entry in self.tries + self.drafts}
        return Work(list(self.tries), list(self.drafts), set(self.closed), seen)


def loads(content: bytes) -> HandIn:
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
    version = _field(stored, "version", int)
    if version not in (1, VERSION):
        raise LessonError("Its format is of a newer mvlesson. Update the course to mark it.")
    if version == 1:
        stored |= {"first_title": stored.get("title"), "closed": []}
    slot, shown = "box" if version == 1 else "slot", stored.get("score_shown")
    return HandIn(
        _field(stored, "title", str),
        _field(stored, "first_title", str),
        _field(stored, "assignment", str),
        _field(stored, "wording", str),
        ids.shown(_field(stored, "student", str)),
        _field(stored, "at", int),
        _entries(stored, "tries", slot),
        _entries(stored, "drafts", slot),
        tuple(each for each in _field(stored, "closed", list) if isinstance(each, str)),
        shown if type(shown) is int else None,
        version,
    )


def _entries(stored: dict[str, Any], key: str, slot: str) -> tuple[Entry, ...]:
    entries = _field(stored, key, list)
    if len(entries) > MOST_ENTRIES:
        raise LessonError(f"It has more {key} than any page writes.")
    return tuple(
        Entry(_field(each, "at", int), _field(each, slot, str), _field(each, "typed", str))
        for each in entries
    )


def _field(table: Any, key: str, sort: type) -> Any:
    value = table.get(key) if isinstance(table, dict) else None
    if type(value) is not sort or (isinstance(value, int) and not 0 <= value < _LAST_SECOND):
        raise LessonError(f"Its “{key}” is missing or garbled.")
    return value

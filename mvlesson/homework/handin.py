"""The file that a student hands in. Every later release must open it: see docs/homework.md."""

import json
from dataclasses import dataclass
from typing import Any

from mvlesson.errors import LessonError
from mvlesson.homework import ids
from mvlesson.homework.work import Entry

FORMAT, VERSION = "mvlesson-hand-in", 1
LARGEST = 2_000_000  # bytes
MOST_ENTRIES = 2_500  # more than any assignment allows

_LAST_SECOND = 2**34  # in the year 2514


class Foreign(LessonError):
    """A file that is something else."""


@dataclass(frozen=True)
class HandIn:
    title: str
    assignment: str  # its identity
    wording: str
    student: str
    at: int  # seconds since 1970, by the student's clock
    tries: tuple[Entry, ...]
    drafts: tuple[Entry, ...] = ()
    score_shown: int | None = None  # never used as a mark

    def dumps(self) -> str:
        entries = {key: [e._asdict() for e in getattr(self, key)] for key in ("tries", "drafts")}
        return json.dumps({"format": FORMAT, "version": VERSION, **vars(self), **entries}, indent=1)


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
    if _field(stored, "version", int) != VERSION:
        raise LessonError("Its format is of a newer mvlesson. Update the course to mark it.")
    shown = stored.get("score_shown")
    return HandIn(
        _field(stored, "title", str),
        _field(stored, "assignment", str),
        _field(stored, "wording", str),
        ids.shown(_field(stored, "student", str)),
        _field(stored, "at", int),
        _entries(stored, "tries"),
        _entries(stored, "drafts"),
        shown if type(shown) is int else None,
    )


def _entries(stored: dict[str, Any], key: str) -> tuple[Entry, ...]:
    entries = _field(stored, key, list)
    if len(entries) > MOST_ENTRIES:
        raise LessonError(f"It has more {key} than any page writes.")
    return tuple(
        Entry(_field(each, "at", int), _field(each, "box", str), _field(each, "typed", str))
        for each in entries
    )


def _field(table: Any, key: str, sort: type) -> Any:
    value = table.get(key) if isinstance(table, dict) else None
    if type(value) is not sort or (isinstance(value, int) and not 0 <= value < _LAST_SECOND):
        raise LessonError(f"Its “{key}” is missing or garbled.")
    return value

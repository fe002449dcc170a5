"""Checks on a TOML table's values. Every fault is collected, and is told with its key."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.practice.solver.boxes import nearest
from mvlesson.questions import toml_text


class Faults(list[str]):
    """A sentence for each fault found so far, which starts with its place in the file."""

    @contextmanager
    def at(self, *place: str) -> Iterator[None]:
        """Notes a refusal, and goes on to find the next."""
        try:
            yield
        except LessonError as fault:
            self.append(f"{', '.join(filter(None, place))}: {fault}")

    def unknown(
        self,
        table: dict[str, Any],
        known: Collection[str],
        place: str,
        within: str = "",
        advice: dict[str, str] | None = None,
    ) -> None:
        """Notes each key that is not known. `advice` is for keys that belong somewhere else."""
        for key in table:
            if key in known:
                continue
            if advice and key in advice:
                hint = advice[key]
            else:
                hint = f"{nearest(key, known)} The keys here are {joined(list(known))}."
            with self.at(place, within + key):
                raise LessonError(f"There is no such key here.{hint}")

    def refuse(self, heading: str) -> None:
        """Raises one error that lists every fault, if there are any."""
        if self:
            raise LessonError("\n  ".join([heading, *dict.fromkeys(self)]))


def tables(value: Any, advice: str) -> list[dict[str, Any]]:
    """The value, which must be a list of one or more tables."""
    if not (value and isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        raise LessonError(advice)
    return value


def text(value: Any) -> str:
    """The value, which must be text that TOML's escapes have not spoilt."""
    if not (isinstance(value, str) and value.strip()):
        raise LessonError("It is missing." if value is None else "It must be text, in quotes.")
    if isinstance(value, toml_text.Escaped) or re.search(r"[\0-\x08\x0b-\x1f]", value):
        raise LessonError(toml_text.LITERAL)
    return value


def line(value: Any) -> str:
    """The text on one line, with single spaces."""
    return " ".join(text(value).split())


def tick(value: Any) -> bool:
    if not isinstance(value, bool):
        raise LessonError("It must be true or false, with no quotes.")
    return value


def whole(value: Any, most: int) -> int:
    """The value, which must be a whole number from 1 to `most`."""
    if type(value) is int and 1 <= value <= most:
        return value
    if most == 1:
        raise LessonError("It must be 1.")
    raise LessonError(f"It must be a whole number from 1 to {most:,}.")

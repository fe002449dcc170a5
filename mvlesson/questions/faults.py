"""Checks on a TOML table's values. Every fault is collected, and is told with its key."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.questions import toml_text


class Faults(list[str]):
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
        for key in (key for key in table if key not in known):
            usual = f"{nearest(key, known)} The keys here are {joined(list(known))}."
            with self.at(place, within + key):
                raise LessonError(f"There is no such key here.{(advice or {}).get(key, usual)}")

    def refuse(self, heading: str) -> None:
        if self:
            raise LessonError("\n  ".join([heading, *dict.fromkeys(self)]))


def nearest(name: object, known: Collection[str]) -> str:
    lower = {each.lower(): each for each in known} | ({"x0": "x_at"} if "x_at" in known else {})
    near = get_close_matches(str(name).lower(), lower, 1)
    return f" Did you mean {lower[near[0]]}?" if near else ""


def tables(value: Any, advice: str) -> list[dict[str, Any]]:
    if not (value and isinstance(value, list) and all(isinstance(each, dict) for each in value)):
        raise LessonError(advice)
    return value


def text(value: Any) -> str:
    if not (isinstance(value, str) and value.strip()):
        raise LessonError("It is missing." if value is None else "It must be text, in quotes.")
    if isinstance(value, toml_text.Escaped) or re.search(r"[\0-\x08\x0b-\x1f]", value):
        raise LessonError(toml_text.LITERAL)
    return value


def line(value: Any) -> str:
    return " ".join(text(value).split())


def tick(value: Any) -> bool:
    if not isinstance(value, bool):
        raise LessonError("It must be true or false, with no quotes.")
    return value


def whole(value: Any, most: int) -> int:
    if type(value) is not int or not 1 <= value <= most:
        raise LessonError(f"It must be {f'a whole number from 1 to {most:,}' if most > 1 else 1}.")
    return value

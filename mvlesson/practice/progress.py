"""A student's progress: the list of their attempts, as the text that their browser keeps.

Nothing is ever summed into the text, so two copies merge without loss or double counting.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from mvlesson.errors import LessonError
from mvlesson.practice.kinds import kind_of
from mvlesson.practice.problem import Marked, Problem, Verdict

FORMAT, VERSION = "mvlesson-progress", 1
LONGEST = 20_000_000  # characters: four times what a browser will store
SHOWN = "shown"  # the verdict when the student asked for the answer

_VERDICTS = ("correct", "carried", "incorrect", SHOWN)


@dataclass(frozen=True, order=True)
class Attempt:
    at: int  # milliseconds since 1970, by the browser's clock
    problem: str
    kind: str
    part: str
    verdict: str
    mistake: str = ""
    helped: bool = False


def attempt(problem: Problem, part: str, marked: Marked | None, at: int, helped: bool) -> Attempt:
    """None means that the answer was shown. A carried mistake is not counted again."""
    verdict = marked.verdict.value if marked else SHOWN
    mistake = marked.mistake if marked and verdict == Verdict.INCORRECT else None
    return Attempt(at, problem.id, kind_of(problem), part, verdict, mistake or "", helped)


def merged(*lists: Iterable[Attempt]) -> list[Attempt]:
    return sorted({attempt for attempts in lists for attempt in attempts})


def dumps(attempts: Iterable[Attempt]) -> str:
    saved = {"format": FORMAT, "version": VERSION, "attempts": list(map(vars, attempts))}
    return json.dumps(saved, separators=(",", ":"))


def loads(text: str | None) -> list[Attempt]:
    """None is no progress yet. Kinds and mistakes that this release does not know are kept."""
    if text is None:
        return []
    if len(text) > LONGEST:
        raise LessonError(f"It is longer than the limit of {LONGEST:,} characters.")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        raise LessonError("It is cut short or damaged, or is not progress at all.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise LessonError("It is not progress saved by mvlesson.")
    version, attempts = saved.get("version"), saved.get("attempts")
    if type(version) is int and version > VERSION:
        raise LessonError("It was saved by a newer mvlesson. Update the course to open it.")
    if version != VERSION or not isinstance(attempts, list):
        raise LessonError("It is damaged: its version or its list of attempts is missing.")
    return merged(_attempt(entry, number) for number, entry in enumerate(attempts, 1))


def _attempt(entry: object, number: int) -> Attempt:
    if (
        not isinstance(entry, dict)
        or {name: type(value) for name, value in entry.items()} != Attempt.__annotations__
        or entry["verdict"] not in _VERDICTS
    ):
        raise LessonError(f"It is damaged: attempt {number} cannot be read.")
    return Attempt(**entry)

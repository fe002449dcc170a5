"""A student's progress: the list of their attempts, as the text that their browser keeps.

Nothing is ever summed into the text, so two copies merge without loss or double counting.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from urllib.parse import quote, unquote

from mvlesson.errors import LessonError
from mvlesson.practice.kinds import kind_of
from mvlesson.practice.problem import Marked, Problem, Verdict

FORMAT = "mvlesson-progress"
VERSION = 2
LONGEST = 20_000_000  # This many characters are four times what a browser will store.
SHOWN = "shown"  # This is the verdict when the student asked for the answer.
READ = "read"  # This is the verdict when they reached the end of a lesson's main path.
MINUTE = 60_000  # Times are in milliseconds.
DAY = 24 * 60 * MINUTE

_VERDICTS = ("correct", "carried", "incorrect", SHOWN, READ)


@dataclass(frozen=True, order=True)
class Attempt:
    """One answer, as it is stored.

    assets/js/answers.js adds those that need no marking: a lesson's choices, and its end.
    """

    at: int  # This is in milliseconds since 1970, by the browser's clock.
    problem: str
    kind: str
    part: str
    verdict: str
    mistake: str = ""
    helped: bool = False
    # Version 1 has none of the rest, and a saved attempt leaves out those that are empty.
    zone: int = 0  # The student's clock is this many minutes ahead of UTC.
    parts: int = 0  # The problem has this many parts.
    offered: str = ""  # These are the options' mistakes, percent-encoded, with spaces between.
    lesson: str = ""  # This is the slug of the lesson that asked it, if one did.
    chosen: str = ""  # This is the letter that was chosen in a lesson's guess or multiple choice.

    @property
    def day(self) -> int:
        return day_of(self.at, self.zone)

    @property
    def traps(self) -> list[str]:
        """Returns the ids of the mistakes that the options offered."""
        return [unquote(id) for id in self.offered.split()]

    @property
    def entry(self) -> dict[str, object]:
        """Returns the attempt as JSON, without the optional fields that are empty."""
        return {name: value for name, value in vars(self).items() if value or name in _ALWAYS}

    def days_later(self, days: int) -> int:
        """Returns the student's midnight that starts the day so many days after this attempt."""
        return (self.day + days) * DAY - self.zone * MINUTE


_TYPES = {field.name: field.type for field in fields(Attempt)}
_ALWAYS = {"at", "problem", "kind", "part", "verdict", "mistake", "helped"}


@dataclass(frozen=True)
class Progress:
    attempts: list[Attempt]
    route: str = ""  # This is the route's id, once one is chosen.


def day_of(at: int, zone: int) -> int:
    """Returns the number of days since 1970, by a clock that is `zone` minutes ahead of UTC."""
    return (at + zone * MINUTE) // DAY


def attempt(problem: Problem, part: str, marked: Marked | None, at: int, helped: bool) -> Attempt:
    """Returns the attempt to store. If `marked` is None, the answer was shown."""
    verdict = marked.verdict.value if marked else SHOWN
    mistake = ""
    # A carried answer names the earlier mistake, which must not be counted again.
    if marked and marked.verdict == Verdict.INCORRECT and marked.mistake:
        mistake = marked.mistake
    offered = {quote(option.mistake) for option in problem.part(part).options if option.mistake}
    return Attempt(
        at,
        problem.id,
        kind_of(problem),
        part,
        verdict,
        mistake,
        helped,
        parts=len(problem.parts),
        offered=" ".join(sorted(offered)),
    )


def merged(*lists: Iterable[Attempt]) -> list[Attempt]:
    """Returns every attempt once, in order of time."""
    return sorted({attempt for attempts in lists for attempt in attempts})


def dumps(progress: Progress) -> str:
    attempts = [attempt.entry for attempt in progress.attempts]
    saved = {"format": FORMAT, "version": VERSION, "route": progress.route, "attempts": attempts}
    return json.dumps(saved, separators=(",", ":"))


def loads(text: str | None) -> Progress:
    """Returns the progress in a saved text, or raises a LessonError that says what is wrong.

    None means no progress yet. Kinds and mistakes that this release does not know are kept.
    """
    if text is None:
        return Progress([])
    if len(text) > LONGEST:
        raise LessonError(f"It is longer than the limit of {LONGEST:,} characters.")
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError):
        raise LessonError("It is cut short or damaged, or is not progress at all.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise LessonError("It is not progress saved by mvlesson.")
    version = saved.get("version")
    entries = saved.get("attempts")
    route = saved.get("route", "")
    if type(version) is int and version > VERSION:
        raise LessonError("It was saved by a newer mvlesson. Update the course to open it.")
    if version not in (1, VERSION) or not isinstance(entries, list):
        raise LessonError("It is damaged: its version or its list of attempts is missing.")
    if not isinstance(route, str):
        raise LessonError("It is damaged: its route cannot be read.")
    for number, entry in enumerate(entries, 1):
        if not _is_attempt(entry):
            raise LessonError(f"It is damaged: attempt {number} cannot be read.")
    return Progress(merged(Attempt(**entry) for entry in entries), route)


def _is_attempt(entry: object) -> bool:
    """Returns whether a saved entry has all the needed fields, each of the right type."""
    if not isinstance(entry, dict) or not entry.keys() >= _ALWAYS:
        return False
    if any(type(value) is not _TYPES.get(name) for name, value in entry.items()):
        return False
    return entry["verdict"] in _VERDICTS

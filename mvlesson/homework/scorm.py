"""What is said to a SCORM 1.2 learning system. assets/homework/scorm.js makes the calls."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Any

from mvlesson.homework import first_formats
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import digest
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.work import Work

LONGEST_STATE, LONGEST_RESPONSE = 4096, 255  # characters

_IN_ASCII = str.maketrans({"−": "-", "±": "+-", "×": "*", "·": "*", "\n": "; ", "\r": ""})

# An element, its value, and another value that does no harm. Moodle sends only what has changed
# since the last commit, even if that one failed. So to send a value again, the other goes first.
Setting = tuple[str, str, str]


@dataclass(frozen=True)
class Launch:
    """What a learning system held when it opened the page."""

    mode: str  # normal, review or browse
    state: str
    score: float
    id: int = 0  # differs each time that the page is opened


@dataclass(frozen=True)
class Resumed:
    work: Work
    least: float  # the system's score, if it comes from more work than the state had room for


def percent(sitting: Sitting) -> float:
    return round(100 * sitting.score / sitting.out_of, 2)


def suspended(assignment: Assignment, work: Work, score: float) -> str | None:
    """For cmi.suspend_data, without the drafts if they do not fit. None if the tries do not."""
    for kept in (work, replace(work, drafts=[])):
        *lists, closed, seen, attempt = kept.to_json()
        text = json.dumps([score, *map(_gaps, lists), closed, seen, attempt], separators=(",", ":"))
        packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
        if len(state := f"mv2:{digest(assignment.first_title)}:{packed}") < LONGEST_STATE:
            return state
    return None


def resumed(assignment: Assignment, student: str, launch: Launch) -> Resumed | None:
    """None if the state is empty, damaged or another assignment's."""
    try:
        version, name, packed = launch.state.strip().removesuffix(".").split(":")
        stored = json.loads(zlib.decompress(urlsafe_b64decode(packed)))
        if version == "mv1" and (work := first_formats.opened(assignment, student, name, stored)):
            return Resumed(work, launch.score if name == assignment.identity else 0)
        if (version, name) != ("mv2", digest(assignment.first_title)):
            return None
        score, tries, drafts, *rest = stored
        work = Work.from_json([_times(tries), _times(drafts), *rest])
        # The other value for a score is 0.01 away from it.
        return Resumed(work, launch.score if launch.score > score + 0.015 else 0)
    except (ValueError, TypeError, zlib.error):
        return None


def _gaps(entries: list[Any]) -> list[Any]:
    """With the seconds since the entry before in place of each time, which is shorter."""
    times = [0, *(at for at, _, _ in entries)]
    return [[at - times[k], slot, typed] for k, (at, slot, typed) in enumerate(entries)]


def _times(gaps: list[Any]) -> list[Any]:
    at, entries = 0, []
    for gap, slot, typed in gaps:
        at += gap
        entries.append([at, slot, typed])
    return entries


def settings(
    sitting: Sitting, state: str | None, score: float | None, is_finished: bool
) -> list[Setting]:
    """Students can see their gradebook. So with no `score` to tell, it gets no verdicts either."""
    found = []
    if state:
        found.append(("cmi.suspend_data", state, f"{state}."))
    if score is not None:
        found += [
            ("cmi.core.score.min", "0", "0.01"),
            ("cmi.core.score.max", "100", "99.99"),
            ("cmi.core.score.raw", f"{score:g}", f"{abs(score - 0.01):.2f}"),
        ]
    if is_finished:
        found.append(("cmi.core.lesson_status", "completed", "incomplete"))
    else:
        found.append(("cmi.core.lesson_status", "incomplete", "browsed"))
    # Each part keeps its place in the list, so that a report has one column for it.
    for n, asked in enumerate(sitting.parts.values()):
        answered = asked if score is None else asked.best
        verdict = "correct" if asked.earned else "wrong"
        result = verdict if score is not None and answered.tries else "neutral"
        typed = answered.typed.strip().translate(_IN_ASCII).expandtabs(1)
        response = typed.encode("ascii", "backslashreplace").decode()[:LONGEST_RESPONSE]
        fields = [
            ("id", asked.box, f"{asked.box}-"),
            ("type", "fill-in", "performance"),
            ("weighting", str(asked.part.marks), "0"),
            ("student_response", response, "?"),
            ("result", result, "unanticipated"),
        ]
        found += [(f"cmi.interactions.{n}.{name}", value, other) for name, value, other in fields]
    return found

"""What is said to a SCORM 1.2 learning system. assets/homework/scorm.js makes the calls."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, replace
from typing import Any

from mvlesson.homework import first_formats
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import digest
from mvlesson.homework.sitting import AskedPart, Sitting
from mvlesson.homework.work import Entry, Work

LONGEST_STATE = 4096  # characters, in cmi.suspend_data
LONGEST_RESPONSE = 255  # characters, in an interaction's student_response

_IN_ASCII = str.maketrans({"−": "-", "±": "+-", "×": "*", "·": "*", "\n": "; ", "\r": ""})

# A setting is an element of SCORM's data, its value, and a stand-in value that does no harm. Moodle
# sends only what has changed since the last commit, even if that commit failed. So to send a value
# again, the page sets the stand-in first.
Setting = tuple[str, str, str]

# A score's stand-in is 0.01 away from it, so only a larger difference means another score.
_SAME_SCORE = 0.015


@dataclass(frozen=True)
class Launch:
    """What a learning system held when it opened the page."""

    mode: str  # normal, review or browse
    state: str
    score: float
    id: int = 0  # differs each time that the page is opened


@dataclass(frozen=True)
class Resumed:
    """The work that a learning system holds.

    Once the state is full, only the score goes on being sent. So the system may have a higher score
    than this work earns. That score is then the `least` that is ever sent.
    """

    work: Work
    least: float


def percent(sitting: Sitting) -> float:
    return round(100 * sitting.score / sitting.out_of, 2)


def suspended(assignment: Assignment, work: Work, score: float) -> str | None:
    """The work as cmi.suspend_data. Drafts go if they do not fit. None if the tries do not."""
    for kept in (work, replace(work, drafts=[])):
        tries, drafts, closed, seen, attempt = kept.to_json()
        stored = [score, _with_gaps(tries), _with_gaps(drafts), closed, seen, attempt]
        text = json.dumps(stored, separators=(",", ":"))
        packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
        state = f"mv2:{digest(assignment.first_title)}:{packed}"
        if len(state) < LONGEST_STATE:  # Its stand-in is one character longer.
            return state
    return None


def resumed(assignment: Assignment, student: str, launch: Launch) -> Resumed | None:
    """The work in the launch's state. None if that is empty, damaged or another assignment's."""
    state = launch.state.strip().removesuffix(".")  # The system may hold the stand-in.
    try:
        version, name, packed = state.split(":")
        stored = json.loads(zlib.decompress(urlsafe_b64decode(packed)))
        if version == "mv1" and (work := first_formats.opened(assignment, student, name, stored)):
            is_unedited = name == assignment.identity
            return Resumed(work, least=launch.score if is_unedited else 0)
        if version != "mv2" or name != digest(assignment.first_title):
            return None
        score, tries, drafts, closed, seen, attempt = stored
        work = Work(_with_times(tries), _with_times(drafts), set(closed), set(seen), attempt)
        has_outgrown_the_state = launch.score > score + _SAME_SCORE
        return Resumed(work, least=launch.score if has_outgrown_the_state else 0)
    except (ValueError, TypeError, zlib.error):
        return None


def _with_gaps(entries: list[Entry]) -> list[Any]:
    """The entries with each time replaced by the seconds since the one before, which is shorter."""
    shorter = []
    previous = 0
    for at, slot, typed in entries:
        shorter.append([at - previous, slot, typed])
        previous = at
    return shorter


def _with_times(stored: list[Any]) -> list[Entry]:
    """The inverse of `_with_gaps`."""
    entries = []
    at = 0
    for gap, slot, typed in stored:
        at += gap
        entries.append(Entry(at, slot, typed))
    return entries


def settings(
    sitting: Sitting, state: str | None, score: float | None, is_finished: bool
) -> list[Setting]:
    """All that the system is told: the state, the score, the status and each part's response.

    `score` is None while the student may not know it. They can see their own gradebook, so the
    system is then told no verdicts either.
    """
    told = []
    if state:
        told.append(("cmi.suspend_data", state, f"{state}."))
    if score is not None:
        told += [
            ("cmi.core.score.min", "0", "0.01"),
            ("cmi.core.score.max", "100", "99.99"),
            ("cmi.core.score.raw", f"{score:g}", f"{abs(score - 0.01):.2f}"),
        ]
    if is_finished:
        told.append(("cmi.core.lesson_status", "completed", "incomplete"))
    else:
        told.append(("cmi.core.lesson_status", "incomplete", "browsed"))
    # Unanswered parts are sent too, so that each part has one column in the system's report.
    for n, asked in enumerate(sitting.parts.values()):
        told += _interaction(n, asked, with_verdict=score is not None)
    return told


def _interaction(n: int, asked: AskedPart, with_verdict: bool) -> list[Setting]:
    """The settings that describe one part, as SCORM's interaction number n."""
    answered = asked.best if with_verdict else asked
    if not (with_verdict and answered.tries):
        result = "neutral"
    elif asked.earned:
        result = "correct"
    else:
        result = "wrong"
    typed = answered.typed.strip().translate(_IN_ASCII).expandtabs(1)
    response = typed.encode("ascii", "backslashreplace").decode()[:LONGEST_RESPONSE]
    element = f"cmi.interactions.{n}"
    return [
        (f"{element}.id", asked.box, f"{asked.box}-"),
        (f"{element}.type", "fill-in", "performance"),
        (f"{element}.weighting", str(asked.part.marks), "0"),
        (f"{element}.student_response", response, "?"),
        (f"{element}.result", result, "unanticipated"),
    ]

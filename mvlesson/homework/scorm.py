"""What is said to a SCORM 1.2 learning system. assets/homework/scorm.js makes the calls."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace

from mvlesson.homework.assignment import Assignment
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.work import Work

LONGEST_STATE, LONGEST_RESPONSE = 4096, 255  # characters

_VERSION = "mv1"
_IN_ASCII = str.maketrans({"−": "-", "±": "+-", "×": "*", "·": "*", "\n": "; ", "\r": ""})

# An element, its value, and another value that does no harm. Moodle sends only what has changed
# since the last commit, even if that one failed. So after a failure the other value goes first.
Setting = tuple[str, str, str]


def suspended(assignment: Assignment, work: Work) -> str | None:
    """For cmi.suspend_data, without the drafts if they do not fit. None if the tries do not."""
    for kept in (work, replace(work, drafts=[])):
        text = json.dumps(kept.to_json(), separators=(",", ":"))
        packed = urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode()
        if len(state := f"{_VERSION}:{assignment.identity}:{packed}") < LONGEST_STATE:
            return state
    return None


def resumed(assignment: Assignment, state: str) -> Work | None:
    """None if it is damaged, or is not for the assignment as it now stands."""
    try:
        version, identity, packed = state.strip().removesuffix(".").split(":")
        work = Work.from_json(json.loads(zlib.decompress(urlsafe_b64decode(packed))))
    except (ValueError, TypeError, zlib.error):
        return None
    return work if (version, identity) == (_VERSION, assignment.identity) else None


def settings(
    assignment: Assignment, sitting: Sitting, work: Work, state: str | None, least: float
) -> list[Setting]:
    """A score of `least` is there already, from this attempt, and is never lowered.

    Students can see their gradebook, so unchecked answers get no score until they are handed in.
    """
    if work == Work():
        return []
    told, found = assignment.checked or work.finished, []
    if state:
        found.append(("cmi.suspend_data", state, f"{state}."))
    if told and (work.tries or work.finished or work.since):
        raw = max(round(100 * sitting.score / sitting.out_of, 2), least)
        found += [
            ("cmi.core.score.min", "0", "0.01"),
            ("cmi.core.score.max", "100", "99.99"),
            ("cmi.core.score.raw", f"{raw:g}", f"{abs(raw - 0.01):.2f}"),
        ]
    found.append(
        ("cmi.core.lesson_status", "completed" if work.finished else "incomplete", "incomplete")
    )
    # Each part keeps its place in the list, so that a report has one column for it.
    for n, asked in enumerate(sitting.parts.values()):
        verdict = "correct" if asked.earned else "wrong"
        result = verdict if told and asked.tries else "neutral"
        typed = asked.typed.strip().translate(_IN_ASCII).expandtabs(1)
        response = typed.encode("ascii", "backslashreplace").decode()[:LONGEST_RESPONSE]
        fields = [
            ("id", asked.box, f"{asked.box}-"),
            ("type", "fill-in", "performance"),
            ("weighting", str(asked.part.marks), "0"),
            *[("student_response", response, "?")] * bool(response),
            ("result", result, "unanticipated"),
        ]
        found += [(f"cmi.interactions.{n}.{name}", value, other) for name, value, other in fields]
    return found

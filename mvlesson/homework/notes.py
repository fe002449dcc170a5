"""Work as a browser keeps it: the form's notes, beside the text of each box.

Each edition of a page has a record of its own, since its boxes are named by their places. A page
takes in the work of every other record that this student has at its address.
"""

from typing import Any

from mvlesson.homework import first_formats
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.work import Work, by_slot

VERSION = 2


def written(assignment: Assignment, student: str, work: Work) -> dict[str, Any]:
    """The notes to keep. Their `keys` let a later edition tell which question each box was for."""
    return {
        "version": VERSION,
        "first_title": assignment.first_title,
        "keys": assignment.keys(student),
        "work": work.to_json(),
    }


def opened(assignment: Assignment, student: str, record: dict[str, Any]) -> Work | None:
    """The work in a browser's record, or None if it is damaged or is another assignment's.

    A record has the page's `edition`, its `notes`, the text `typed` in its boxes, and the time `at`
    which it was stored, in milliseconds.
    """
    try:
        notes = record["notes"]
        typed = record["typed"]
        at = record["at"] // 1000
        if "version" not in notes:
            edition = record["edition"]
            return first_formats.opened(assignment, student, edition, notes["work"], typed, at)
        if notes["version"] != VERSION or notes["first_title"] != assignment.first_title:
            return None
        work = Work.from_json(notes["work"])
        texts = by_slot(typed, notes["keys"])
        work.draft(at, work.unlike(texts))
    except (ValueError, TypeError, LookupError):
        return None
    return work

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
    return {
        "version": VERSION,
        "first_title": assignment.first_title,
        "keys": assignment.keys(student),
        "work": work.to_json(),
    }


def opened(assignment: Assignment, student: str, record: dict[str, Any]) -> Work | None:
    """A record has its `edition`, `notes`, `typed` and `at`. None if it is another assignment's."""
    try:
        notes, typed, at = record["notes"], record["typed"], record["at"] // 1000
        if "version" not in notes:
            edition = record["edition"]
            return first_formats.opened(assignment, student, edition, notes["work"], typed, at)
        if (notes["version"], notes["first_title"]) != (VERSION, assignment.first_title):
            return None
        work = Work.from_json(notes["work"])
        work.draft(at, work.unlike(by_slot(typed, notes["keys"])))
    except (ValueError, TypeError, LookupError):
        return None
    return work

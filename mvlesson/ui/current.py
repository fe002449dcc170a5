"""The course that this process serves or draws.

A notebook takes no arguments, so this is how its header and links learn which pages there are.
"""

from mvlesson import course
from mvlesson.course import PAGES, WHOLE, Course, Page
from mvlesson.errors import LessonError

_current = WHOLE


def adopt(served: Course) -> None:
    """The server calls this once, and so does a process that draws a page."""
    global _current
    _current = served


def current() -> Course:
    return _current


def link(slug: str, anchor: str = "", *, here: Page | None = None) -> str:
    """The address of a page or section. If the course leaves it out, the link is plain words."""
    if slug not in PAGES and slug not in _current.pages:
        raise LessonError(f"There is no page {slug}.")
    return course.link(slug, anchor, here=here)

"""Our own pages, and a course: a selection of them, with any pages of the lecturer's own."""

from mvlesson.course.catalogue import (
    ASSETS,
    DEFAULT_PORT,
    HOME,
    LESSONS,
    OPTIONAL,
    PAGES,
    ROOT,
    ROUTES,
    TOOLS,
    Page,
    Route,
    link,
    routes_with,
)
from mvlesson.course.selection import WHOLE, Course, Topic

__all__ = [
    "ASSETS",
    "DEFAULT_PORT",
    "HOME",
    "LESSONS",
    "OPTIONAL",
    "PAGES",
    "ROOT",
    "ROUTES",
    "TOOLS",
    "WHOLE",
    "Course",
    "Page",
    "Route",
    "Topic",
    "link",
    "routes_with",
]

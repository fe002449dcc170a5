"""The course's navigation."""

import marimo as mo

from mvlesson.course import PAGES, WHOLE, Course, Page, Route
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.practice.kinds import skills_of
from mvlesson.ui.current import current
from mvlesson.ui.text import output


class Navigation(mo.Html):
    """A header or a footer. A lecturer's notebook is given those of its place in the course."""


def header(slug: str) -> mo.Html:
    """The menus and the page's title, with a lesson's length and aims."""
    course = _course_of(slug)
    numbers = [page.number for page in course.lessons]
    html = render(
        "header.html",
        course=course,
        here=course.pages[slug],
        is_counted=numbers == list(range(1, len(numbers) + 1)),  # or "8 of 3" would mislead
    )
    return Navigation(str(html))


def footer(slug: str) -> mo.Html:
    """A lesson's own practice, and the links back and onward on each route."""
    course = _course_of(slug)
    html = render(
        "footer.html",
        here=course.pages[slug],
        skills=skills_of(slug, course),
        backs=_neighbours(course, slug, -1) if slug else {},
        onwards=_neighbours(course, slug, 1),
        optional=course.optional,
    )
    return Navigation(str(html))


def course_map() -> mo.Html:
    """Continue, the routes, each lesson with the student's standing in it, and the tools."""
    course = current()
    html = render(
        "course_map.html",
        here=course.pages[""],
        lessons=course.lessons,
        tools=course.tools,
        routes=course.routes.values(),
        optional=course.optional,
        skills={slug: skills_of(slug, course) for slug in course.slugs},
    )
    return output(html)


def _neighbours(course: Course, slug: str, step: int) -> dict[Page, list[Route]]:
    """Returns the page before (step −1) or after (step 1) this one, with the routes it is so on.

    If a route leaves out this lesson, the order of the whole course is used.
    """
    found: dict[Page, list[Route]] = {}
    for route in course.routes.values():
        is_on_route = slug == "" or slug in route.lessons
        lessons = route.lessons if is_on_route else course.slugs
        order = ["", *lessons, *(page.slug for page in course.tools)]
        neighbour = order[(order.index(slug) + step) % len(order)]
        found.setdefault(course.pages[neighbour], []).append(route)
    return found


def _course_of(slug: str) -> Course:
    """Returns the course that has this page.

    That is our whole course, if a lecturer has copied a lesson that their own course leaves out.
    """
    if slug in current().pages:
        return current()
    if slug in PAGES:
        return WHOLE
    raise LessonError(f"There is no page {slug}. A further lesson is given its header and footer.")

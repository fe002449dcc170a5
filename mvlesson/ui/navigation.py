"""The course's navigation."""

import marimo as mo

from mvlesson.course import HOME, SITE_TOOLS, TOOLS, Page, pages
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.ui.text import has_python, live, output


def header(slug: str) -> mo.Html:
    """The bar of links and the page's title."""
    here = _page(slug)
    return output(render("header.html", here=here, home=HOME, lessons=_lessons(), tools=_tools()))


def footer(slug: str) -> mo.Html:
    """The links back and onward."""
    here, order = _page(slug), [HOME, *_lessons(), *_tools()]
    place = order.index(here)
    back, onward = order[place - 1] if place else None, order[(place + 1) % len(order)]
    licences = not live() and here not in TOOLS  # a site's plain pages have the link already
    return output(render("footer.html", here=here, back=back, onward=onward, licences=licences))


def course_map() -> mo.Html:
    return output(render("course_map.html", here=HOME, lessons=_lessons(), tools=_tools()))


def unavailable() -> mo.Html:
    """All that a visitor is told of a fault in a lecturer's own notebook."""
    return output(render("unavailable.html"))


def _page(slug: str) -> Page:
    if page := pages().get(slug):
        return page
    raise LessonError(f"There is no page {slug}. A further lesson is given its header and footer.")


def _lessons() -> list[Page]:
    return [page for page in pages().values() if page.number]


def _tools() -> tuple[Page, ...]:
    return TOOLS if live() else SITE_TOOLS if has_python() else ()

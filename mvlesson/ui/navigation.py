"""The course's navigation."""

import marimo as mo

from mvlesson.course import HOME, TOOLS, Page, pages
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.ui.text import output


class Navigation(mo.Html):
    """A header or a footer. A lecturer's notebook is given those of its place in the course."""


def header(slug: str) -> mo.Html:
    """The bar of links and the page's title."""
    here = _page(slug)
    html = render("header.html", here=here, home=HOME, lessons=_lessons(), tools=TOOLS)
    return Navigation(str(html))


def footer(slug: str) -> mo.Html:
    """The links back and onward."""
    here, order = _page(slug), [HOME, *_lessons(), *TOOLS]
    place = order.index(here)
    back, onward = order[place - 1] if place else None, order[(place + 1) % len(order)]
    return Navigation(str(render("footer.html", here=here, back=back, onward=onward)))


def course_map() -> mo.Html:
    return output(render("course_map.html", here=HOME, lessons=_lessons(), tools=TOOLS))


def _page(slug: str) -> Page:
    if page := pages().get(slug):
        return page
    raise LessonError(f"There is no page {slug}. A further lesson is given its header and footer.")


def _lessons() -> list[Page]:
    return [page for page in pages().values() if page.number]

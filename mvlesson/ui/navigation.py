"""The course's navigation."""

import marimo as mo

from mvlesson.course import HOME, LESSONS, PAGES, TOOLS, Page
from mvlesson.markup import render
from mvlesson.ui.text import live, output


def header(slug: str) -> mo.Html:
    """The bar of links and the page's title."""
    here = PAGES[slug]
    return output(render("header.html", here=here, home=HOME, lessons=LESSONS, tools=_tools()))


def footer(slug: str) -> mo.Html:
    """The links back and onward."""
    here, order = PAGES[slug], [HOME, *LESSONS, *_tools()]
    place = order.index(here)
    back, onward = order[place - 1] if place else None, order[(place + 1) % len(order)]
    return output(render("footer.html", here=here, back=back, onward=onward))


def course_map() -> mo.Html:
    return output(render("course_map.html", here=HOME, lessons=LESSONS, tools=_tools()))


def _tools() -> tuple[Page, ...]:
    return TOOLS if live() else ()

"""The course's navigation. Links are relative, so that they hold under any path prefix."""

import marimo as mo

from mvlesson.course import HOME, LESSONS, PAGES, TOOLS, Page
from mvlesson.ui.text import live


def link(slug: str, anchor: str = "", *, here: Page | None = None) -> str:
    """The address of a page or section, from any page but home unless `here` says so."""
    return ("." if here is HOME else "..") + PAGES[slug].address + (anchor and f"#{anchor}")


def header(slug: str) -> mo.Html:
    """The bar of links and the page's title."""
    here = PAGES[slug]

    def to(page: Page, words: str, more: str = "") -> str:
        current = ' aria-current="page"' if page is here else ""
        return f'<a href="{link(page.slug, here=here)}"{current}{more}>{words}</a>'

    lessons = "".join(
        to(page, str(page.number), f' aria-label="{_name(page)}" title="{page.title}"')
        for page in LESSONS
    )
    tools = "".join(to(page, page.title) for page in _tools())
    kicker = ""
    if here.number:
        kicker = (
            f'<div class="mv-label">Lesson {here.number} of {len(LESSONS)}'
            '<a class="mv-present" href="?view-as=slides">Present</a>'
            '<a class="mv-present mv-leave" href="./">Leave the slides</a></div>'
        )
    return mo.Html(
        f'<nav class="mv-nav" aria-label="Course">{to(HOME, "mvlesson")}'
        f'<span class="mv-lessons"><span>Lessons</span>{lessons}</span>'
        f'<span class="mv-tools">{tools}</span></nav>'
        f'<div class="mv-title">{kicker}<h1>{here.title}</h1><p>{here.summary}</p></div>'
    )


def footer(slug: str) -> mo.Html:
    """The links back and onward."""
    here, order = PAGES[slug], [HOME, *LESSONS, *_tools()]
    place = order.index(here)
    cards = [_card(order[place - 1], here, "← Back")] if place else []
    cards.append(_card(order[(place + 1) % len(order)], here, "Next →"))
    return mo.Html(f'<nav class="mv-cards mv-onward" aria-label="Onward">{"".join(cards)}</nav>')


def course_map() -> mo.Html:
    def group(title: str, anchor: str, pages: tuple[Page, ...]) -> str:
        cards = "".join(
            _card(page, HOME, f"Lesson {page.number}" if page.number else "") for page in pages
        )
        return cards and (
            f'<h2 class="mv-section" id="{anchor}">{title}</h2>'
            f'<nav class="mv-cards" aria-labelledby="{anchor}">{cards}</nav>'
        )

    return mo.Html(
        group("The course", "course", LESSONS) + group("Try it yourself", "tools", _tools())
    )


def _tools() -> tuple[Page, ...]:
    return TOOLS if live() else ()


def _name(page: Page) -> str:
    return f"Lesson {page.number}: {page.title}"


def _card(page: Page, here: Page, label: str) -> str:
    return (
        f'<a href="{link(page.slug, here=here)}"{" data-lesson" if page.number else ""}>'
        f'<span class="mv-label">{label}</span>'
        f"<strong>{page.title}</strong><span>{page.summary}</span></a>"
    )

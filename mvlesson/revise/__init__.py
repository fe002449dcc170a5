"""The sheet to revise from. It is plain HTML, so it opens and prints with no Python behind it.

Each row names the lessons that it needs. A course that lacks one has no such row, and the page
hides it from a student whose route lacks one.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Protocol, TypeVar

from markupsafe import Markup

from mvlesson.course import ROUTES, WHOLE, Course, routes_with
from mvlesson.course.glossary import GLOSSARY
from mvlesson.markup import render
from mvlesson.mistakes import MISTAKES, Mistake, within
from mvlesson.revise.advice import CHOICES, COMMON, STEPS
from mvlesson.revise.formulas import TABLES

# A mistake may be worded differently on each route. This maps each wording to its routes' ids.
Wordings = dict[Mistake, list[str]]


class _Row(Protocol):
    @property
    def needs(self) -> tuple[str, ...]: ...


R = TypeVar("R", bound=_Row)


def sheet(course: Course = WHOLE, own: Iterable[Mistake] = ()) -> Markup:
    """Returns the sheet's HTML. `own` has the mistakes that the lecturer has named."""
    lessons = course.slugs

    def kept(rows: Iterable[R]) -> tuple[R, ...]:
        return tuple(row for row in rows if set(row.needs) <= set(lessons))

    tables = [replace(table, rows=kept(table.rows)) for table in TABLES]
    ours = {}
    for id in MISTAKES:
        if wordings := _wordings(id, lessons):
            ours[id] = wordings
    theirs = {}
    for mistake in own:
        route_ids = [route.id for route in routes_with([mistake.lesson])]
        theirs[mistake.id] = {mistake: route_ids}
    terms = [entry for entry in GLOSSARY if entry.lesson in lessons]
    return render(
        "revise.html",
        title=course.pages[""].title,
        routes=course.routes.values(),
        choices=kept(CHOICES),
        tables=[table for table in tables if table.rows],
        steps=kept(STEPS),
        common=theirs | {id: ours[id] for id in COMMON if id in ours},
        others={id: wordings for id, wordings in ours.items() if id not in COMMON},
        terms=sorted(terms, key=lambda entry: entry.name.lower()),
    )


def _wordings(id: str, lessons: Collection[str]) -> Wordings:
    """Returns the mistake as each route words it, leaving out routes that do not teach it."""
    wordings: Wordings = {}
    for route in ROUTES.values():
        on_route = [slug for slug in route.lessons if slug in lessons]
        mistake = within(id, on_route)
        if mistake.lesson in on_route:
            wordings.setdefault(mistake, []).append(route.id)
    return wordings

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

Told = dict[Mistake, list[str]]  # each wording of one mistake, and the routes that have it


class _Row(Protocol):
    @property
    def needs(self) -> tuple[str, ...]: ...


R = TypeVar("R", bound=_Row)


def sheet(course: Course = WHOLE, own: Iterable[Mistake] = ()) -> Markup:
    """`own` has the mistakes that the lecturer has named."""
    lessons = course.slugs

    def kept(rows: Iterable[R]) -> tuple[R, ...]:
        return tuple(row for row in rows if set(row.needs) <= set(lessons))

    tables = [replace(table, rows=kept(table.rows)) for table in TABLES]
    mistakes = {id: told for id in MISTAKES if (told := _told(id, lessons))}
    theirs = {each.id: {each: [r.id for r in routes_with([each.lesson])]} for each in own}
    terms = [entry for entry in GLOSSARY if entry.lesson in lessons]
    return render(
        "revise.html",
        title=course.pages[""].title,
        routes=course.routes.values(),
        choices=kept(CHOICES),
        tables=[table for table in tables if table.rows],
        steps=kept(STEPS),
        common=theirs | {id: mistakes[id] for id in COMMON if id in mistakes},
        others={id: told for id, told in mistakes.items() if id not in COMMON},
        terms=sorted(terms, key=lambda entry: entry.name.lower()),
    )


def _told(id: str, lessons: Collection[str]) -> Told:
    told: Told = {}
    for route in ROUTES.values():
        had = [slug for slug in route.lessons if slug in lessons]
        mistake = within(id, had)
        if mistake.lesson in had:
            told.setdefault(mistake, []).append(route.id)
    return told

"""A course: the one value that says what is served or published. It travels as JSON."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from mvlesson.course.catalogue import (
    HOME,
    LESSONS,
    OPTIONAL,
    PAGES,
    ROUTES,
    TOOLS,
    Page,
    Route,
    routes_with,
)

_LINK = re.compile(
    r"""
    <a \s [^>]*? href=["'] \.\.?/ (?P<slug>[\w-]+)  # a relative link to a page,
    [/#?"'] [^>]* >                                 # the rest of its tag,
    (?P<words>.*?) </a>                             # and its words
    """,
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True)
class Topic:
    """A lecturer's question, as a skill to practise."""

    id: str  # stored in links and in saved progress
    title: str
    lesson: str  # the slug of the lesson that teaches it
    question: dict[str, Any] = field(hash=False)  # the fields of a `practice.own.Question`


@dataclass(frozen=True)
class Course:
    """A lecturer's selection or, by default, all of our pages.

    A lesson keeps its number wherever it stands, so that prose which names it stays true.
    """

    title: str = ""  # the lecturer's title, which takes the place of the home page's
    lessons: tuple[Page, ...] = LESSONS
    optional: tuple[str, ...] = OPTIONAL  # the slugs of lessons that a route does not need
    topics: tuple[Topic, ...] = ()
    copies: tuple[Page, ...] = ()  # a lecturer's own home page or tools

    @cached_property
    def pages(self) -> dict[str, Page]:
        """Every page that is served, by its slug."""
        pages = {page.slug: page for page in (HOME, *self.lessons, *self.tools, *self.copies)}
        pages[HOME.slug] = replace(pages[HOME.slug], title=self.title or HOME.title)
        return pages

    @cached_property
    def slugs(self) -> tuple[str, ...]:
        """The slugs of the lessons, in order."""
        return tuple(page.slug for page in self.lessons)

    @property
    def tools(self) -> tuple[Page, ...]:
        """The tools that have something to show. Some need one of our lessons, or a topic."""
        if any(slug in PAGES for slug in self.slugs):
            return TOOLS
        empty = {"paper", "revise"}
        if not self.topics:
            empty.add("practice")
        return tuple(page for page in TOOLS if page.slug not in empty)

    @property
    def own(self) -> list[Page]:
        """The pages that are the lecturer's notebooks."""
        return [page for page in self.pages.values() if page.file]

    def ours(self, among: Iterable[Page]) -> list[Page]:
        """Those of the pages that the course has, and that no lecturer's notebook replaces."""
        had = [self.pages[page.slug] for page in among if page.slug in self.pages]
        return [page for page in had if not page.file]

    def including(self, own: Iterable[Page]) -> "Course":
        """The course with each page in the place of the one at its address, or else at the end."""
        lessons = {page.slug: page for page in self.lessons}
        copies = {page.slug: page for page in self.copies}
        for page in own:
            if page.number:
                lessons[page.slug] = page
            else:
                copies[page.slug] = page
        return replace(self, lessons=tuple(lessons.values()), copies=tuple(copies.values()))

    @cached_property
    def routes(self) -> dict[str, Route]:
        """The routes that are offered, by id, each with this course's lessons in their order.

        A route is offered if it adds one of our lessons to the route before it. The lecturer's own
        lessons are on every route.
        """
        routes = {}
        ours_so_far: set[str] = set()
        for route in ROUTES.values():
            lessons = tuple(slug for slug in self.slugs if route in routes_with([slug]))
            ours = {slug for slug in lessons if slug in PAGES}
            if ours > ours_so_far:
                routes[route.id] = replace(route, lessons=lessons)
                ours_so_far = ours
        if not routes:  # The course has none of our lessons.
            first = next(iter(ROUTES.values()))
            routes[first.id] = replace(first, lessons=self.slugs)
        return routes

    def route_with(self, slugs: Iterable[str]) -> Route:
        """The shortest route that has these pages. Only this course's lessons are looked for."""
        lessons = set(slugs) & set(self.slugs)
        return next(route for route in self.routes.values() if lessons <= set(route.lessons))

    def leading_to(self, slug: str) -> tuple[str, ...]:
        """The lessons that feedback in this one may cite: those on its route, up to itself.

        Feedback in a lecturer's own lesson may cite any.
        """
        lessons = self.route_with([slug]).lessons
        if slug in lessons and slug in PAGES:
            return lessons[: lessons.index(slug) + 1]
        return self.slugs

    def unlinked(self, html: str) -> str:
        """The HTML, with each link to a page that is left out turned into its plain words."""
        left_out = PAGES.keys() - self.pages.keys()
        if not left_out:
            return html

        def kept(link: re.Match[str]) -> str:
            return link["words"] if link["slug"] in left_out else link[0]

        return _LINK.sub(kept, html)

    def seen_from(self, here: Page) -> "Course":
        """The course without all that this page cannot show.

        A drawn page is cached under this value. So a change that the page would not show does not
        have it drawn again.
        """
        lessons = []
        for page in self.lessons:
            if page.slug == here.slug:
                lessons.append(here)
            else:
                # Only the map on the home page says how long another lesson takes.
                minutes = page.minutes if here.slug == HOME.slug else 0
                lessons.append(replace(page, file=None, aims=(), minutes=minutes))

        topics = self.topics
        may_ask_a_topic = here.file or here in TOOLS
        if not may_ask_a_topic:
            topics = tuple(replace(topic, question={}) for topic in topics)

        copies = (here,) if here.file and not here.number else ()
        return replace(self, lessons=tuple(lessons), topics=topics, copies=copies)

    @property
    def public(self) -> "Course":
        """The course without the paths of the lecturer's files, as students may have it."""
        lessons = tuple(replace(page, file=None) for page in self.lessons)
        return replace(self, lessons=lessons, copies=())

    @cached_property
    def json(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    @lru_cache(maxsize=8)
    def from_json(text: str) -> "Course":
        """The inverse of `json`. An empty text stands for our whole course."""
        if not text:
            return WHOLE
        read = json.loads(text)
        return Course(
            title=read["title"],
            lessons=tuple(Page(**page) for page in read["lessons"]),
            optional=tuple(read["optional"]),
            topics=tuple(Topic(**topic) for topic in read["topics"]),
            copies=tuple(Page(**page) for page in read["copies"]),
        )


WHOLE = Course()

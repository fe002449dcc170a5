"""The practice page: one problem at a time, with hints, and the student's progress below it."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from mvlesson.course import WHOLE, Course
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import WORKED, Marked, Part, Problem
from mvlesson.practice.kinds import find, kind_of
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.marking.script import Script
from mvlesson.practice.pages import topics
from mvlesson.practice.pages.asides import ASIDES, aside
from mvlesson.practice.pages.record import Record
from mvlesson.practice.pages.turn import Turn
from mvlesson.practice.pages.view import View
from mvlesson.practice.path import Path


class _Link(NamedTuple):
    """What the page's address asks for. If it cannot be given, `fault` says why."""

    problem: Problem | None
    topic: str
    fault: str = ""

    @property
    def is_only_a_topic(self) -> bool:
        return self.problem is None and not self.fault


class PracticePage:
    """One visitor's page. It remembers their last problem and its marks, only to save time."""

    def __init__(self) -> None:
        self._find = lru_cache(maxsize=1)(find)
        self._script: Script | None = None

    def respond(self, request: Request) -> Reply:
        if request.action in ASIDES:
            return aside(request, self._boxes(request))
        record = Record(request)
        return record.closing(self._reply(request, record))

    def _boxes(self, request: Request) -> list[tuple[str, Problem, Part]]:
        problem = self._link(request, Course.from_json(request.course)).problem
        if problem is None:
            return []
        return [(part.name, problem, part) for part in problem.parts]

    def _link(self, request: Request, course: Course) -> _Link:
        """Reads the address. Where a name is repeated in it, the last value is used."""
        query = request.query
        topic = query.get("topic", [""])[-1]
        problem = None
        fault = ""
        if "problem" in query:
            try:
                problem = self._find(query["problem"][-1].strip().lower(), course)
            except LessonError as error:
                fault = str(error)
        if topics.is_topic(topic, course):
            return _Link(problem, topic, fault)
        if problem and topics.is_topic(topic, WHOLE):
            return _Link(problem, "")  # This course leaves the topic out, but the problem opens.
        return _Link(None, "", "This link names an unknown topic. Choose one from the list.")

    def _mark(self, problem: Problem, checked: dict[str, str]) -> dict[str, Marked]:
        last = self._script
        if not last or last.problem is not problem:
            last = Script(problem, {})
        self._script = last.changed_to(dict(checked))
        return self._script.mark_all()

    def _reply(self, request: Request, record: Record) -> Reply:
        link = self._link(request, record.course)
        if redirection := _redirection(request, record.path, link):
            return redirection

        reply = Reply()
        why = _why_chosen(link, record.path, request.now)
        if link.problem:
            reply = Turn(link.problem, request, record, self._mark).reply()
        if request.action == "open":
            page = macros("practice.html").page(link.problem, why, link.fault, RULE)
            reply.regions = {"page": page} | reply.regions  # The page holds the other regions.
            reply.focus = request.on
        if request.action == "load":
            reply.regions["loaded"] = _load(record, request.on)
            reply.focus = "choose"
        elif not record.standing.has_begun:
            reply.regions["loaded"] = ""  # Whatever a file brought has been erased since.
        is_done = bool(reply.notes and reply.notes["done"])
        reply.regions |= _progress_regions(request, record, link, is_done)
        return reply


def _redirection(request: Request, path: Path, link: _Link) -> Reply | None:
    """Returns a reply that leads to another problem, if the request asks for one."""
    if request.action == "topic":
        topic = request.on if topics.is_topic(request.on, path.course) else ""
        return Reply(address=topics.onward(request, path, None, topic), focus="topic")
    if request.action == "next":
        focus = "title"
    elif request.action == "open" and link.is_only_a_topic:
        focus = ""
    else:
        return None
    address = topics.onward(request, path, link.problem, link.topic)
    if address == request.address:
        return None  # This is a review in which nothing is due.
    return Reply(address=address, focus=focus)


def _why_chosen(link: _Link, path: Path, now: int) -> str:
    """Returns the words beside the title of a problem from the mix, such as "due for review"."""
    if link.problem is None or link.topic or link.problem.id in WORKED:
        return ""
    if not path.standing.has_begun:
        return ""
    return path.reason(kind_of(link.problem), now)


def _load(record: Record, file: str) -> Markup:
    """Merges a saved file into the progress, and returns the message about it."""
    progress = macros("progress.html")
    try:
        in_file, new = record.load(file)
    except LessonError as error:
        return progress.not_loaded(str(error))
    return progress.loaded(in_file, new)


def _progress_regions(
    request: Request, record: Record, link: _Link, is_done: bool
) -> dict[str, str]:
    """Returns the regions that depend on the progress, and so may change at any request."""
    progress = macros("progress.html")
    view = View(record.path, link.topic, request.now, request.zone)
    outcome = ""
    if link.problem and is_done:
        kind = kind_of(link.problem)
        if topics.is_topic(kind, record.course):
            outcome = progress.outcome(view, kind)
    return {
        "topics": macros("practice.html").topics(topics.menu(record.path, link.topic), link.topic),
        "outcome": outcome,
        "rest": progress.rest(view) if link.is_only_a_topic else "",
        "standing": progress.standing(view),
        "files": progress.files(record.damage, record.standing.has_begun),
    }

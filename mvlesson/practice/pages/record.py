"""The saved progress, as one request sees it and adds to it."""

from collections.abc import Iterable
from dataclasses import replace

from mvlesson.course import Course
from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import progress
from mvlesson.practice.kinds import all_kinds
from mvlesson.practice.path import Path
from mvlesson.practice.progress import Attempt, Progress
from mvlesson.practice.standing import Standing, standing


class Record:
    """If the progress cannot be read, `damage` says why and nothing is added to it.

    A request brings either the whole saved text, or the summary that the last reply gave.
    """

    def __init__(self, request: Request) -> None:
        self.damage = ""
        self._zone = request.zone
        self.course = Course.from_json(request.course)
        self._kinds = all_kinds(self.course)
        self._added: list[Attempt] = []
        try:
            self._saved = progress.loads(request.stored)
        except LessonError as error:
            self._saved = Progress([])
            self.damage = str(error)
        if summary := request.summary:
            self.standing = Standing.from_summary(summary, self._kinds)
            self._route = summary["route"]
        else:
            self.standing = standing(self._saved.attempts, self._kinds)
            self._route = self._saved.route

    @property
    def path(self) -> Path:
        return Path(self.standing, self._route, self.course)

    def add(self, attempts: Iterable[Attempt]) -> None:
        if self.damage:
            return
        for attempt in attempts:
            in_zone = replace(attempt, zone=self._zone)
            self._added.append(in_zone)
            self.standing.add(in_zone)

    def load(self, file: str) -> tuple[int, int]:
        """Merges a saved file. Returns how many attempts it has, and how many of them are new."""
        if self.damage:
            raise LessonError("The progress in this browser must be erased first.")
        loaded = progress.loads(file)
        here = self._saved.attempts
        whole = Progress(progress.merged(here, loaded.attempts), self._route or loaded.route)
        # Only half of the limit may be filled, so that there is room for later attempts.
        if len(progress.dumps(whole)) > progress.LONGEST // 2:
            raise LessonError("With what is here, it is more than a browser can hold.")
        self._added = sorted(set(loaded.attempts) - set(here))
        self.standing = standing(whole.attempts, self._kinds)
        self._route = whole.route
        return len(loaded.attempts), len(self._added)

    def closing(self, reply: Reply) -> Reply:
        """Returns the reply with what the browser must store: new attempts, summary and outline."""
        reply.regions["damage"] = macros("progress.html").damage(self.damage)
        reply.attempts = [attempt.entry for attempt in self._added]
        if not self.damage:
            reply.summary = self.standing.summary() | {"route": self._route}
            reply.outline = self.path.outline()
        return reply

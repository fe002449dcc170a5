"""The saved progress, as one request sees it and adds to it."""

from collections.abc import Iterable

from mvlesson.errors import LessonError
from mvlesson.markup import macros
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import progress
from mvlesson.practice.progress import Attempt
from mvlesson.practice.standing import Standing, standing


class Record:
    """If the progress cannot be read, `damage` says why and nothing is added to it."""

    def __init__(self, request: Request) -> None:
        self.damage = ""
        self._added: list[Attempt] = []
        try:
            self._saved = progress.loads(request.stored)
        except LessonError as error:
            self._saved, self.damage = [], str(error)
        summary = request.summary
        self.standing = Standing.from_summary(summary) if summary else standing(self._saved)

    def add(self, attempts: Iterable[Attempt]) -> None:
        for attempt in () if self.damage else attempts:
            self._added.append(attempt)
            self.standing.add(attempt)

    def load(self, file: str) -> tuple[int, int]:
        """Merges a saved file. Returns how many attempts it has, and how many of them are new."""
        if self.damage:
            raise LessonError("The progress in this browser must be erased first.")
        loaded = progress.loads(file)
        whole = progress.merged(self._saved, loaded)
        if len(progress.dumps(whole)) > progress.LONGEST // 2:  # which leaves room to add to it
            raise LessonError("With what is here, it is more than a browser can hold.")
        self._added, self.standing = sorted({*loaded} - {*self._saved}), standing(whole)
        return len(loaded), len(self._added)

    def closing(self, reply: Reply) -> Reply:
        reply.regions["damage"] = macros("progress.html").damage(self.damage)
        reply.attempts = [vars(attempt) for attempt in self._added]
        reply.summary = None if self.damage else self.standing.summary()
        return reply

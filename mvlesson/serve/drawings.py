"""The queue of light pages to draw. `mvlesson.pages` draws each in another process."""

import logging
import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from mvlesson import pages
from mvlesson.course import Course, Page
from mvlesson.errors import LessonError
from mvlesson.serve.files import Folder

# A page that is still open in a browser needs the frames and forms of its own version. So this many
# versions of each page go on being served.
VERSIONS = 8
_ADVICE = "Visitors see only a notice. Correct it, save, and reload the page."


@dataclass(frozen=True)
class Fault:
    """A notebook that does not run."""

    why: str
    saved: int  # when it was saved, in nanoseconds


class Drawings:
    """One thread draws the pages that are asked for, in that order. Another draws ahead.

    So nobody waits for a page that nobody wants. Drawing ahead pauses while anyone is waiting.
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        self._versions: dict[str, list[Folder]] = {}  # by slug, with the latest first
        self._faults: dict[str, Fault] = {}
        self._asked: list[Page] = []  # The first of these is being drawn.
        self._ahead: Page | None = None  # the page that is being drawn ahead
        self._is_stopping = False
        self._changed = threading.Condition()
        threading.Thread(target=self._draw_asked, daemon=True).start()

    def draw_ahead(self, wanted: Iterable[Page]) -> None:
        """Draws each page in turn, and returns when all have been drawn."""
        for page in wanted:
            with self._changed:
                self._changed.wait_for(lambda: not self._asked)
                self._ahead = page
            self._draw(page)
            self._ahead = None

    def stop(self) -> None:
        """Starts no more pages, and reports no more faults.

        Ctrl-C also reaches the process that is drawing a page. Its death is no notebook's fault.
        """
        self._is_stopping = True

    def versions(self, page: Page) -> list[Folder]:
        """The page's folders that have been served, the latest first."""
        return self._versions.get(page.slug, [])

    def find(self, page: Page, *, retry: bool = False) -> Folder | Fault | None:
        """The page as its notebook stands now, or its fault. None means that it is being drawn.

        A notebook that fails is drawn again when it is saved, or with `retry`: the fault may have
        been in a file that it reads.
        """
        if not page.file and self.versions(page):
            return self.versions(page)[0]  # Our own notebooks do not change while they are served.
        if path := pages.drawn(page, self._course):
            return self._keep(page, path)
        fault = self._faults.get(page.slug)
        if fault and fault.saved != _saved(page):
            fault = None
        if retry or not fault:
            self._ask_for(page)
        return fault

    def _ask_for(self, page: Page) -> None:
        with self._changed:
            if page not in self._asked and page != self._ahead:
                self._asked.append(page)
                self._changed.notify_all()

    def _keep(self, page: Page, path: Path) -> Folder:
        """Makes the folder at this path the page's latest version, and returns it."""
        known = {folder.path: folder for folder in self.versions(page)}
        latest = known.pop(path, None) or Folder(path)
        self._versions[page.slug] = [latest, *known.values()][:VERSIONS]
        return latest

    def _draw_asked(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._asked)
            self._draw(self._asked[0])
            with self._changed:
                self._asked.pop(0)
                self._changed.notify_all()

    def _draw(self, page: Page) -> None:
        if self._is_stopping:
            return
        saved = _saved(page)
        try:
            pages.draw(page, self._course)
            self._faults.pop(page.slug, None)
        except LessonError as error:
            self._report(page, Fault(str(error), saved))
        except Exception as error:  # After a full disk, say, the other pages may still be drawn.
            logging.getLogger(__name__).exception("A page could not be drawn")
            self._report(page, Fault(f"{page.notebook} could not be drawn: {error}", saved))

    def _report(self, page: Page, fault: Fault) -> None:
        """Tells the terminal, once for each saving of the notebook, however many people visit."""
        if self._is_stopping:
            return
        if self._faults.get(page.slug) != fault:
            print(f"\n{fault.why}\n{_ADVICE}", file=sys.__stderr__, flush=True)
        self._faults[page.slug] = fault


def _saved(page: Page) -> int:
    """When the page's notebook was last saved, or 0 if it is gone."""
    try:
        return page.notebook.stat().st_mtime_ns
    except OSError:
        return 0

"""The sheet behind /practice/ and /paper/: Python writes the HTML, and the browser keeps the state.

Every request brings the page's address, what is typed and the saved progress; every reply names
the regions to redraw. So the server keeps no answer and no progress, and a reload loses neither.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs

import anywidget
import marimo as mo

from mvlesson.errors import LessonError
from mvlesson.practice import progress
from mvlesson.practice.progress import Attempt
from mvlesson.ui.head import script


@dataclass(frozen=True)
class Request:
    action: str  # a button's `data-do`, or "open", "load" or "refresh"
    on: str = ""  # what it acts on: a box's name, a query, a file's text
    address: str = ""  # the page's query string
    typed: dict[str, str] = field(default_factory=dict)  # by box
    notes: dict[str, Any] = field(default_factory=dict)  # whatever the last reply asked to keep
    stored: str | None = None  # the saved progress
    now: int = 0
    seed: int = 0  # fresh from the browser each time

    @property
    def query(self) -> dict[str, list[str]]:
        return parsed(self.address)


@dataclass
class Reply:
    regions: dict[str, str] = field(default_factory=dict)  # HTML, by the id of its element
    address: str | None = None
    notes: dict[str, Any] | None = None
    stored: str | None = None  # progress to save in place of the request's
    focus: str = ""  # an element's id


def parsed(address: str) -> dict[str, list[str]]:
    return parse_qs(address.removeprefix("?"), keep_blank_values=True)


class Log:
    """The saved progress. If it cannot be read, `damage` says why and it is left alone."""

    def __init__(self, request: Request) -> None:
        self.damage, self.changed = "", False
        try:
            self.attempts = progress.loads(request.stored)
        except LessonError as error:
            self.attempts, self.damage = [], str(error)

    def add(self, attempts: Iterable[Attempt]) -> None:
        if not self.damage:
            self.attempts, self.changed = progress.merged(self.attempts, attempts), True

    @property
    def text(self) -> str | None:
        return progress.dumps(self.attempts) if self.changed else None


class _Widget(anywidget.AnyWidget):
    _esm = script("enter.js", "sheet.js")


def sheet(respond: Callable[[Request], Reply]) -> mo.ui.anywidget:
    widget = _Widget()
    widget.on_msg(lambda sender, message, _: sender.send(vars(respond(Request(**message)))))
    return mo.ui.anywidget(widget)

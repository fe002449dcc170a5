"""`python -m mvlesson.serve.answering` answers the forms of light pages, for the server.

It is a process of its own, so that marking never holds up the server's pages or the room's votes.
Its input has a line with the course, as JSON, and then the requests. Replies go to its output, as
`forms.py` frames them. It ends when its input does. Nothing that a visitor sends is written to
disk.
"""

import json
import os
import sys
import threading
import time
from collections import OrderedDict, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import msgspec

from mvlesson.markup.exchange import Reply, Request, Respond, answer
from mvlesson.practice.pages.question import from_recipe
from mvlesson.serve.forms import FRAME
from mvlesson.ui.form import name_of
from mvlesson.ui.tools import TOOLS

THREADS = 8  # Each tool has this many, so that its slow requests do not hold up the others'.
MOST_VISITS = 2000  # Beyond this many, the least recent is forgotten.
ASLEEP = 30 * 60  # seconds without a request, after which a visit is forgotten
OUT_OF_DATE = "This page has changed. Reload it: what you entered is kept."

_TOOLS = {name_of(named): make for named, make in TOOLS.items()}


class Message(msgspec.Struct):
    """What assets/serve/host.js sends. With no request, it says that the page has been left."""

    visit: Annotated[str, msgspec.Meta(max_length=64)]  # a random name for one form in one tab
    factory: str = ""  # the name of the function that makes the form
    args: list[Any] = []  # that function's arguments
    request: dict[str, Any] | None = None


@dataclass
class _Visit:
    """What a tool remembers for one visitor: their file, or their last working.

    It only saves work. The browser holds all that was entered, so it may be forgotten at any time.
    """

    respond: Respond
    turn: threading.Lock = field(default_factory=threading.Lock)
    used: float = 0.0


class Visits:
    """Answers forms. Each visitor has a tool of their own, and lessons' questions are shared."""

    def __init__(self, course: str = "") -> None:
        self._course = course
        self._visits: OrderedDict[tuple[str, str], _Visit] = OrderedDict()
        self._index = threading.Lock()

    def reply(self, message: Message, folders: list[str]) -> dict[str, Any]:
        """The reply, as JSON. Only a form that was drawn in one of the folders is answered."""

        def respond(request: Request) -> Reply:
            form = [message.factory, message.args]
            if not any(form in _offered(folder) for folder in folders):
                return Reply(trouble=OUT_OF_DATE)
            if message.factory == name_of(from_recipe):
                return _question(json.dumps(message.args))(request)
            visit = self._visit(message)
            with visit.turn:  # A request that is sent again may arrive while it is being answered.
                return visit.respond(request)

        return answer(respond, message.request or {}, self._course)

    def forget(self, message: Message) -> None:
        with self._index:
            self._visits.pop((message.visit, message.factory), None)

    def forget_sleepers(self, now: float) -> None:
        with self._index:
            for key, visit in list(self._visits.items()):
                if now - visit.used > ASLEEP:
                    del self._visits[key]

    def _visit(self, message: Message) -> _Visit:
        """The visit that sent the message, which is now the most recent."""
        key = message.visit, message.factory
        # A new tool is slow to make, so that is done outside the lock.
        found = self._visits.get(key) or _Visit(_TOOLS[message.factory]().respond)
        with self._index:
            visit = self._visits.setdefault(key, found)
            visit.used = time.monotonic()
            self._visits.move_to_end(key)
            if len(self._visits) > MOST_VISITS:
                self._visits.popitem(last=False)
        return visit


@lru_cache(maxsize=256)
def _offered(folder: str) -> list[Any]:
    """The factory and arguments of each form on the page that is drawn in this folder."""
    return json.loads(Path(folder, "forms.json").read_bytes())


@lru_cache(maxsize=256)
def _question(recipe: str) -> Respond:
    return from_recipe(*json.loads(recipe)).respond


class _Dispatcher:
    """Gives each request to a thread, and writes the replies in whatever order they are ready.

    A reply with no content tells the server that its request failed.
    """

    def __init__(self, visits: Visits, replies: BinaryIO) -> None:
        self._visits = visits
        self._replies = replies
        self._writing = threading.Lock()
        self._pools: dict[str, ThreadPoolExecutor] = defaultdict(
            lambda: ThreadPoolExecutor(THREADS)
        )

    def take(self, number: int, content: bytes) -> None:
        """The content is a line with the page's folders, and then the visitor's POST."""
        folders, _, body = content.partition(b"\n")
        try:
            message = msgspec.convert(json.loads(body), Message)
        except (msgspec.ValidationError, ValueError, RecursionError):
            self._send(number, b"")
            return
        if message.request is None:
            self._visits.forget(message)
            self._send(number, b"{}")
            return
        tool = message.factory if message.factory in _TOOLS else "any other form"
        self._pools[tool].submit(self._answer, number, message, json.loads(folders))

    def _answer(self, number: int, message: Message, folders: list[str]) -> None:
        content = b""
        try:
            content = json.dumps(self._visits.reply(message, folders)).encode()
        finally:
            self._send(number, content)

    def _send(self, number: int, content: bytes) -> None:
        with self._writing, suppress(OSError):  # An error means that the server has stopped.
            self._replies.write(FRAME.pack(number, len(content)) + content)
            self._replies.flush()


def _sweep(visits: Visits) -> None:
    while True:
        time.sleep(60)
        visits.forget_sleepers(time.monotonic())


def main() -> None:
    requests = sys.stdin.buffer
    # Replies have the real output to themselves. Whatever is printed goes with the errors.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(5)  # The room's votes matter more than marking does.

    visits = Visits(course=requests.readline().decode())
    threading.Thread(target=_sweep, args=[visits], daemon=True).start()
    dispatcher = _Dispatcher(visits, replies)
    while len(head := requests.read(FRAME.size)) == FRAME.size:
        number, size = FRAME.unpack(head)
        dispatcher.take(number, requests.read(size))
    os._exit(0)  # The server has gone, so nobody wants the work that is in hand.


if __name__ == "__main__":
    main()

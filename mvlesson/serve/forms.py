"""Carries a light page's POST to the process that answers it, `answering.py`, and back."""

import asyncio
import itertools
import json
import struct
import sys
import zlib
from asyncio.subprocess import PIPE, Process
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from mvlesson.course import WHOLE, Course
from mvlesson.markup.exchange import FAILED, Reply
from mvlesson.serve.files import accepts_gzip

FRAME = struct.Struct("!QQ")  # a request's number, and the length of what follows
MOST_WAITING = 1500  # Any more requests are refused, and the page then sends them again.
PULSE = 2  # seconds between signs of life while a reply is worked out
STALLED = 30  # seconds in which nothing more of a request arrives, after which it is given up
QUICK = 2**15  # A reply of more bytes than this is compressed in another thread.

_FAILED = json.dumps(vars(Reply(trouble=FAILED))).encode()


class Answerer:
    """The server's end of the pipes to the process.

    If the process dies, the requests that it held fail, and the next request starts another.
    """

    def __init__(self, course: Course = WHOLE) -> None:
        self._course = course
        self._process: asyncio.Task[Process] | None = None
        self._reader: asyncio.Task[None] | None = None  # asyncio drops a task that nobody holds.
        self._numbers = itertools.count()
        self.waiting: dict[int, asyncio.Future[bytes]] = {}  # by the request's number

    def start(self) -> asyncio.Task[Process]:
        """Starts the process, unless that has been done. Awaiting the task gives the process."""
        if self._process is None:
            self._process = asyncio.create_task(self._started())
            self._reader = asyncio.create_task(self._read(self._process))
        return self._process

    async def _started(self) -> Process:
        # Without -P, a lecturer's own file in this folder could stand in for a library.
        command = [sys.executable, "-P", "-m", "mvlesson.serve.answering"]
        # In a session of its own it does not hear Ctrl-C. It ends when the server closes its input.
        process = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        assert process.stdin
        process.stdin.write(self._course.json.encode() + b"\n")
        return process

    async def ask(self, folders: Sequence[Path], body: bytes) -> bytes:
        """The reply, as JSON, to the body of a POST from a page that is drawn in those folders."""
        number = next(self._numbers)
        reply = asyncio.get_running_loop().create_future()
        self.waiting[number] = reply
        process = await self.start()
        assert process.stdin
        head = json.dumps([str(folder) for folder in folders]).encode() + b"\n"
        process.stdin.write(FRAME.pack(number, len(head) + len(body)) + head + body)
        return await reply or _FAILED

    async def _read(self, starting: asyncio.Task[Process]) -> None:
        """Hands each reply to its request, until the process ends."""
        try:
            replies = (await starting).stdout
            assert replies
            with suppress(asyncio.IncompleteReadError):
                while True:
                    number, size = FRAME.unpack(await replies.readexactly(FRAME.size))
                    self._settle(number, await replies.readexactly(size))
        finally:
            self._process = None
            for number in list(self.waiting):
                self._settle(number, b"")

    def _settle(self, number: int, content: bytes) -> None:
        reply = self.waiting.pop(number, None)
        if reply and not reply.done():
            reply.set_result(content)


class Exchange:
    """The response to one POST. `folders` hold the versions of the page that it came from.

    While the reply is worked out it sends spaces, which JSON allows. So the page can tell a slow
    reply from a connection that has been cut without a word.
    """

    def __init__(self, answerer: Answerer, folders: Sequence[Path]) -> None:
        self._answerer, self._folders = answerer, folders

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        body = await _body(request)
        if body is None or len(self._answerer.waiting) >= MOST_WAITING:
            return await busy()(scope, receive, send)
        reply = asyncio.create_task(self._answerer.ask(self._folders, body))
        headers = [
            (b"content-type", b"application/json"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),  # or nginx would hold the spaces back
        ]
        packer = None
        if accepts_gzip(request):
            packer = zlib.compressobj(4, wbits=31, memLevel=5)  # 31 asks for gzip's own header.
            headers.append((b"content-encoding", b"gzip"))

        def packed(content: bytes, flush: int) -> bytes:
            if packer is None:
                return content
            return packer.compress(content) + packer.flush(flush)

        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while True:
            await asyncio.wait([reply], timeout=PULSE)
            if reply.done():
                break
            space = packed(b" ", zlib.Z_SYNC_FLUSH)
            await send({"type": "http.response.body", "body": space, "more_body": True})
        content = reply.result()
        if len(content) > QUICK:
            content = await asyncio.to_thread(packed, content, zlib.Z_FINISH)
        else:
            content = packed(content, zlib.Z_FINISH)
        await send({"type": "http.response.body", "body": content})


def busy() -> PlainTextResponse:
    return PlainTextResponse("The course is busy. Try again.", 503)


async def _body(request: Request) -> bytes | None:
    """The body, or None if it stops arriving. Such a one would use up the room for others'."""
    pieces = []
    stream = request.stream()
    try:
        while piece := await asyncio.wait_for(anext(stream), STALLED):
            pieces.append(piece)
    except (TimeoutError, ClientDisconnect):
        return None
    return b"".join(pieces)

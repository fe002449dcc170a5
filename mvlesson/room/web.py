"""/join/: the phone's page and its socket, and the lecturer's socket."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import msgspec
from starlette.responses import HTMLResponse, RedirectResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from mvlesson.course import ASSETS
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.room.messages import Command, Hello, Key, Tap
from mvlesson.room.room import Room
from mvlesson.room.seats import MOST_PHONES, Line, Refusal

LARGEST_MESSAGE = 2**18  # bytes, on any socket. A long question with its mathematics fits.
LARGEST_TAP = 200  # characters, from anyone who has not shown the key
GREETING = 10  # seconds in which a new socket must say who it is
LOST_KEY = (
    "This page has lost the lecturer's key: the course was started again, and has a new one. "
    "Open the lecturer's address that the command printed."
)

Talk = Callable[[WebSocket], Awaitable[None]]
View = Callable[[dict[str, Any]], Awaitable[dict[str, Any]]]


class Sockets(WebSocketsSansIOProtocol):
    """uvicorn's own, but a phone's short messages are not compressed: that doubles its memory."""

    def handle_connect(self, event: Request) -> None:
        if event.path.endswith("/join/phone"):
            self.conn.available_extensions = []
        super().handle_connect(event)


def head(prefix: str) -> str:
    """The script that joins a live notebook to the room. A light page does that by itself."""
    return str(render("room_head.html", root=f"{prefix}/"))


def routes(room: Room, prefix: str) -> list[BaseRoute]:
    sheets = ("css/base.css", "css/controls.css", "room/shared.css", "room/phone.css")
    css = "".join((ASSETS / sheet).read_text(encoding="utf-8") for sheet in sheets)
    page = render("room_phone.html", css=css, script=bundle("room/phone.js"))
    replies = {
        "/join": RedirectResponse(f"{prefix}/join/"),
        "/join/": HTMLResponse(page, headers={"Cache-Control": "no-cache"}),
    }
    return [
        *(Route(path, reply, methods=["GET"]) for path, reply in replies.items()),
        WebSocketRoute("/join/phone", _socket(partial(_phone, room))),
        WebSocketRoute("/join/lectern", _socket(partial(_lectern, room))),
    ]


async def _phone(room: Room, socket: WebSocket) -> None:
    """Seats a phone, and hears its taps until it leaves."""
    hello = await asyncio.wait_for(_read(socket, Hello), GREETING)
    line = Line()
    try:
        with room.seats.take(hello.token, line, room.activity) as seat:
            room.tell_lecturer()
            async with _following(socket, line, partial(room.phone, seat)):
                while True:
                    tap = await _read(socket, Tap)
                    seat.count_message()
                    room.hear(tap, seat, line)
    finally:
        room.tell_lecturer()


async def _lectern(room: Room, socket: WebSocket) -> None:
    """Checks the lecturer's key, and obeys their page until it leaves."""
    hello = await asyncio.wait_for(_read(socket, Key), GREETING)
    if not room.opens_with(hello.key):
        raise Refusal(LOST_KEY)
    line = Line()
    room.lecterns.append(line)
    try:
        async with _following(socket, line, room.projector):
            while True:
                try:
                    room.obey(await _read(socket, Command, LARGEST_MESSAGE), line)
                except LessonError as fault:
                    raise Refusal(str(fault), wait=5) from None
    finally:
        room.lecterns.remove(line)


def _socket(talk: Talk) -> Talk:
    """An endpoint that runs `talk` on each socket, limits their number, and sends any refusal."""
    talking = 0

    async def endpoint(socket: WebSocket) -> None:
        nonlocal talking
        talking += 1
        try:
            await socket.accept()
            if talking > 2 * MOST_PHONES:
                raise Refusal("Too many pages are connected. This one will keep trying.", wait=15)
            await talk(socket)
        except Refusal as refusal:
            await _refuse(socket, refusal)
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            talking -= 1

    return endpoint


async def _read(socket: WebSocket, kind: Any, largest: int = LARGEST_TAP) -> Any:
    """The next message, which must be of that kind, from messages.py."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text = message.get("text") or ""
    if len(text) > largest:
        raise Refusal(f"A message may have at most {largest} characters.")
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        raise Refusal("The room could not read this page's message. Reload the page.") from None


async def _refuse(socket: WebSocket, refusal: Refusal) -> None:
    if socket.application_state == WebSocketState.CONNECTED:
        with suppress(WebSocketDisconnect, RuntimeError):  # The page may have gone already.
            await socket.send_json({"refused": str(refusal), "wait": refusal.wait})
            await socket.close(1008)


@asynccontextmanager
async def _following(socket: WebSocket, line: Line, view: View) -> AsyncIterator[None]:
    """While the block runs, sends the page whatever changes in its `view`.

    Each page has a sender of its own, and no queue. So a slow page skips states, and delays nobody.
    """

    async def send_changes() -> None:
        shown: dict[str, Any] = {}
        while not line.refusal:
            line.changed.clear()
            now = {**await view(shown), "heard": line.heard}
            changes = {name: value for name, value in now.items() if value != shown.get(name)}
            if changes:
                # If the page has gone, the task that reads from it will hear so, and end this one.
                with suppress(WebSocketDisconnect, RuntimeError):
                    await socket.send_json(changes)
            shown = now
            await line.changed.wait()
        await _refuse(socket, line.refusal)

    sender = asyncio.create_task(send_changes())
    try:
        yield
    finally:
        sender.cancel()

"""What a visitor may ask of the server, and how long their place is kept."""

import re
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mvlesson.serve.public import PublicAddress

LARGEST_REQUEST = 72 * 2**20  # bytes: a file of saved progress, with room to spare
ARRIVING = 80 * 2**20  # bytes of all the large requests that are taken in at one time
SMALL = 2**16  # a smaller request is never kept waiting
ASLEEP = 30 * 60  # seconds that a place is kept when the connection is lost
GONE = 2  # and when the visitor closes the page or follows a link
GOING_AWAY = 1001  # the WebSocket close code for that

# All that a page needs of marimo. The rest of its interface is for an editor.
_ALLOWED = re.compile(
    r"/(|ws|health|favicon\.ico|@file/[\w.-]+"
    r"|api/kernel/(set_ui_element_value|set_model_value|function_call))"
)


def same_origin(app: ASGIApp, *, loopback: bool, public: PublicAddress | None) -> ASGIApp:
    """Refuse other sites' scripts, which marimo's ASGI app would let in, and outsize requests."""
    app = few_at_once(app)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        headers = HTTPConnection(scope).headers
        host, origin = headers.get("host", ""), headers.get("origin")
        own_names = {"localhost", "127.0.0.1", scope["server"][0]}
        own_origins = {f"http://{host}", f"https://{host}"}
        if public:  # a proxy may rewrite Host, so that counts only when it names our own port
            direct = host.endswith(f":{scope['server'][1]}")
            own_origins = {public.origin, f"http://{host}"} if direct else {public.origin}
            own_names.add(public.hostname)
        if origin is not None and origin not in own_origins:
            await _refuse(403, "Other sites may not use this server.", scope, receive, send)
        elif loopback and urlsplit(f"//{host}").hostname not in own_names:
            await _refuse(403, "Use the address that mvlesson printed.", scope, receive, send)
        elif "transfer-encoding" in headers:
            await _refuse(411, "A request must state its length.", scope, receive, send)
        elif int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            await _refuse(413, "Files are limited to 50 MB.", scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def few_at_once(app: ASGIApp) -> ASGIApp:
    """A request is held in memory several times over. The page sends a refused one again."""
    arriving = 0

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal arriving
        is_http = scope["type"] == "http"
        size = int(HTTPConnection(scope).headers.get("content-length", 0)) if is_http else 0
        if size <= SMALL:
            return await app(scope, receive, send)
        if arriving + size > ARRIVING:
            return await _refuse(503, "Many files are arriving. Try again.", scope, receive, send)
        arriving += size
        try:
            await app(scope, receive, send)
        finally:
            arriving -= size

    return guarded


def visitors_only(app: Any) -> ASGIApp:
    """Round one page's marimo app: only the allowed paths, and the right wait on a disconnect."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if not _ALLOWED.fullmatch(scope["path"].removeprefix(scope["root_path"])):
            return await _refuse(404, "There is no such page in the course.", scope, receive, send)
        if scope["type"] != "websocket":
            return await app(scope, receive, send)
        session_id = HTTPConnection(scope).query_params.get("session_id")

        async def watching() -> Message:
            message = await receive()
            if session := app.state.session_manager.get_session(session_id):
                session.ttl_seconds = GONE if message.get("code") == GOING_AWAY else ASLEEP
            return message

        local = scope["client"][0] in ("127.0.0.1", "::1")
        meta = {**scope.get("meta", {}), "local": local}  # for its place in the line
        await app({**scope, "meta": meta}, watching, send)

    return guarded


def with_lecturer(app: ASGIApp) -> ASGIApp:
    """Tells a lesson that the browser says it has a key. That adds a slide, and grants nothing."""

    async def told(scope: Scope, receive: Receive, send: Send) -> None:
        lecturer = "mvlesson-lecturer" in HTTPConnection(scope).cookies
        await app({**scope, "meta": {"lecturer": lecturer}}, receive, send)

    return told


async def _refuse(status: int, why: str, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008, "reason": why})
    else:
        await PlainTextResponse(why, status)(scope, receive, send)

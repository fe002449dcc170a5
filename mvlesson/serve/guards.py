"""What a visitor may ask of the server."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mvlesson.serve.public import PublicAddress

LARGEST_REQUEST = 72 * 2**20  # bytes: a file of saved progress, with room to spare
ARRIVING = 80 * 2**20  # bytes of all the large requests that are taken in at one time
SMALL = 2**16  # a smaller request is never kept waiting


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
            await refuse(403, "Other sites may not use this server.", scope, receive, send)
        elif loopback and urlsplit(f"//{host}").hostname not in own_names:
            await refuse(403, "Use the address that mvlesson printed.", scope, receive, send)
        elif "transfer-encoding" in headers:
            await refuse(411, "A request must state its length.", scope, receive, send)
        elif int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            await refuse(413, "Files are limited to 50 MB.", scope, receive, send)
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
            return await refuse(503, "Many files are arriving. Try again.", scope, receive, send)
        arriving += size
        try:
            await app(scope, receive, send)
        finally:
            arriving -= size

    return guarded


async def refuse(status: int, why: str, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": 1008, "reason": why})
    else:
        await PlainTextResponse(why, status)(scope, receive, send)

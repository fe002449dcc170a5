"""What a visitor may ask of the server."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mvlesson.serve.public import PublicAddress

LARGEST_REQUEST = 72 * 2**20  # bytes: a file of saved progress, with room to spare
ARRIVING = 80 * 2**20  # bytes, of all the large requests that are being taken in at one time
SMALL = 2**16  # bytes. A request up to this size is never refused for want of room.


def same_origin(app: ASGIApp, *, loopback: bool, public: PublicAddress | None) -> ASGIApp:
    """Refuses other sites' scripts, which marimo's ASGI app would let in, and outsize requests."""
    app = few_at_once(app)

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        headers = HTTPConnection(scope).headers
        host = headers.get("host", "")
        origin = headers.get("origin")
        own_host, own_port = scope["server"]
        if origin is not None and origin not in _own_origins(host, own_port, public):
            await refuse(403, "Other sites may not use this server.", scope, receive, send)
        elif loopback and urlsplit(f"//{host}").hostname not in _own_names(own_host, public):
            await refuse(403, "Use the address that mvlesson printed.", scope, receive, send)
        elif "transfer-encoding" in headers:
            await refuse(411, "A request must state its length.", scope, receive, send)
        elif int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            await refuse(413, "Files are limited to 50 MB.", scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def _own_origins(host: str, own_port: int | None, public: PublicAddress | None) -> set[str]:
    """The origins that the course's own pages may have, given a request's Host header."""
    if public is None:
        return {f"http://{host}", f"https://{host}"}
    # A proxy may rewrite the Host header, so that is believed only if it names our own port.
    if host.endswith(f":{own_port}"):
        return {public.origin, f"http://{host}"}
    return {public.origin}


def _own_names(own_host: str, public: PublicAddress | None) -> set[str]:
    """The names of a server on loopback. Any other may be a site's, pointed at this computer."""
    names = {"localhost", "127.0.0.1", own_host}
    if public:
        names.add(public.hostname)
    return names


def few_at_once(app: ASGIApp) -> ASGIApp:
    """Limits how much is taken in at once, since a request is held in memory several times over.

    The page sends a refused request again.
    """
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

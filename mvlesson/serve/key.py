"""Who may reach a kernel: with a room the key's holder, and otherwise anyone at this computer."""

import secrets

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response

from mvlesson.room import Room

LONGEST_KEY = 200  # bytes
KEPT = 30 * 24 * 3600  # seconds. The cookie is worth nothing once the course stops.


class Door:
    """The key is exchanged for a cookie, which no script can read and which opens no lectern."""

    def __init__(self, room: Room | None) -> None:
        self._room, self._pass = room, secrets.token_urlsafe()

    def admits(self, connection: HTTPConnection) -> bool:
        if self._room is None:
            return True
        shown = connection.cookies.get(_cookie(connection), "")
        return secrets.compare_digest(shown.encode(), self._pass.encode())

    async def unlock(self, request: Request) -> Response:
        is_short = int(request.headers.get("content-length", 0)) <= LONGEST_KEY
        key = (await request.body()).decode(errors="replace") if is_short else ""
        if not (self._room and self._room.opens_with(key)):
            return PlainTextResponse("That is not the lecturer's key.", 403)
        response = Response(status_code=204)
        # With no path, a browser keeps it for the course's own, and not for all of a shared host.
        is_secure = request.headers.get("origin", "").startswith("https:")
        response.set_cookie(
            _cookie(request), self._pass, KEPT, path=None, secure=is_secure, httponly=True
        )
        return response


def _cookie(connection: HTTPConnection) -> str:
    """Two courses on one computer share their cookies."""
    return f"mvlesson-{connection.scope['server'][1]}"

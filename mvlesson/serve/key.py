"""Who may reach a kernel: with a room the key's holder, and otherwise anyone at this computer."""

import secrets

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response

from mvlesson.room import Room

LONGEST_KEY = 200  # bytes
KEPT = 30 * 24 * 3600  # seconds. The cookie is worth nothing once the course stops.


class Door:
    """Exchanges the room's key for a cookie that opens the live notebooks.

    No script can read the cookie. It is not the key, so it gives no control of the room.
    """

    def __init__(self, room: Room | None) -> None:
        self._room = room
        self._pass = secrets.token_urlsafe()

    def admits(self, connection: HTTPConnection) -> bool:
        if self._room is None:
            return True
        shown = connection.cookies.get(_cookie(connection), "")
        return secrets.compare_digest(shown.encode(), self._pass.encode())

    async def unlock(self, request: Request) -> Response:
        """Sets the cookie, if the request's body is the key."""
        is_short = int(request.headers.get("content-length", 0)) <= LONGEST_KEY
        key = (await request.body()).decode(errors="replace") if is_short else ""
        if not (self._room and self._room.opens_with(key)):
            return PlainTextResponse("That is not the lecturer's key.", 403)
        response = Response(status_code=204)
        is_secure = request.headers.get("origin", "").startswith("https:")
        # With no path, a browser sends the cookie only to the course, and not to all of its host.
        response.set_cookie(
            _cookie(request), self._pass, KEPT, path=None, secure=is_secure, httponly=True
        )
        return response


def _cookie(connection: HTTPConnection) -> str:
    """The cookie's name. It has the port, since a browser shares cookies among a host's ports."""
    return f"mvlesson-{connection.scope['server'][1]}"

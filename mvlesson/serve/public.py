"""The address at which the world sees the course, when a proxy stands in front of it."""

import re
from dataclasses import dataclass

from starlette.types import ASGIApp, Receive, Scope, Send

from mvlesson.errors import LessonError

_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[\w.-]+|\[[\da-f:]+\])(?::(?P<port>\d{1,5}))?"
    r"(?P<prefix>(?:/[\w~-][\w.~-]*)*)/?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORT = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicAddress:
    origin: str  # as a browser writes it in its requests
    hostname: str
    prefix: str  # empty, or a path with no closing slash

    @classmethod
    def read(cls, url: str) -> "PublicAddress":
        parts = _URL.fullmatch(url.strip())
        if not parts:
            raise LessonError(
                f"--public-url takes the home page's whole address, such as "
                f"https://stats.example.edu/regression/, not {url}. "
                "Its path may have letters, digits and - _ . ~ between the slashes."
            )
        scheme = parts["scheme"].lower()
        host = parts["host"].lower()
        port = int(parts["port"] or _USUAL_PORT[scheme])
        origin = f"{scheme}://{host}"
        if port != _USUAL_PORT[scheme]:
            origin += f":{port}"
        return cls(origin, host.strip("[]"), parts["prefix"])

    def __str__(self) -> str:
        return f"{self.origin}{self.prefix}/"


def under(prefix: str, app: ASGIApp) -> ASGIApp:
    """Puts the app under the prefix. A path without it works too, as this computer's own do."""

    async def prefixed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            path = "/" + scope["path"].removeprefix(prefix + "/").removeprefix("/")
            scope = {**scope, "root_path": prefix, "path": prefix + path}
        await app(scope, receive, send)

    return prefixed

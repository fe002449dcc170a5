"""Files that never change while the course runs. Each is read and compressed once."""

import asyncio
import gzip
import hashlib
import mimetypes
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

# These are values for Cache-Control.
FOR_GOOD = "max-age=31536000, immutable"  # for a file that is named by its contents
CHECK = "no-cache"  # The browser asks each time whether its copy is still right.

# This is Python's own table, and not the system's. A Windows registry can call .js plain text.
_TYPES = mimetypes.MimeTypes()
_ALREADY_COMPRESSED = (".woff2", ".woff", ".png", ".gif")


class File:
    def __init__(self, name: str, content: bytes) -> None:
        self._kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self._tag = f'W/"{hashlib.blake2b(content, digest_size=12).hexdigest()}"'
        self._is_compressed = not name.endswith(_ALREADY_COMPRESSED)
        self._content = gzip.compress(content, 6) if self._is_compressed else content

    def response(self, request: Request, keep: str) -> Response:
        """`keep` is FOR_GOOD or CHECK."""
        headers = {"Cache-Control": keep, "ETag": self._tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == self._tag:
            return Response(status_code=304, headers=headers)
        content = self._content
        if self._is_compressed:
            if accepts_gzip(request):
                headers["Content-Encoding"] = "gzip"
            else:
                content = gzip.decompress(content)
        return Response(content, headers=headers, media_type=self._kind)


class Folder:
    """Only a name from its listing is served, so no address can lead out of it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.names = {file.relative_to(path).as_posix() for file in path.rglob("*.*")}
        self._read: dict[str, asyncio.Future[File]] = {}

    async def response(self, request: Request, name: str, keep: str) -> Response:
        if name not in self.names:
            return not_found()
        if name not in self._read:
            reading = asyncio.to_thread(lambda: File(name, (self.path / name).read_bytes()))
            self._read[name] = asyncio.ensure_future(reading)
        try:
            # Visitors share one reading, so one who leaves must not cancel it for the others.
            file = await asyncio.shield(self._read[name])
        except OSError:
            self._read.pop(name, None)
            return not_found()
        return file.response(request, keep)


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def not_found() -> Response:
    return PlainTextResponse("There is no such page in the course.", 404)

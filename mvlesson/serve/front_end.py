"""marimo's own scripts, styles and fonts: some 250 files a page, read and compressed once."""

import gzip
import mimetypes
from functools import cache
from pathlib import Path

import marimo
from starlette.requests import Request
from starlette.responses import Response

PREFIX = "/_marimo"
FOLDER = Path(marimo.__file__).parent / "_static"

_FILES = {path.relative_to(FOLDER).as_posix(): path for path in FOLDER.rglob("*.*")}
_TYPES = mimetypes.MimeTypes()  # Python's own table: a Windows registry can call .js plain text


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_FILES[name].read_bytes(), compresslevel=6)


async def send_file(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _FILES:
        return Response("Not found", 404)
    # The files under assets/ are named by their contents, so a browser may keep them for good.
    keep = "max-age=31536000, immutable" if name.startswith("assets/") else "max-age=3600"
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    kind = _TYPES.guess_type(name)[0]
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return Response(_FILES[name].read_bytes(), headers=headers, media_type=kind)
    return Response(
        _compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=kind
    )

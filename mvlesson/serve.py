"""The course's web server: one marimo app per page."""

import os
import socket
import webbrowser
from collections.abc import Iterable
from pathlib import Path

import marimo
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from mvlesson.course import PAGES
from mvlesson.errors import LessonError
from mvlesson.ui.head import head

DEFAULT_PORT = 2718
FRONT_END = Path(marimo.__file__).parent / "_static"


def application(notebooks: Iterable[tuple[str, Path]]) -> ASGIApp:
    """Serves each (address, notebook). All share one copy of marimo's front end."""
    builder = marimo.create_asgi_app(quiet=True, asset_url="/_marimo", html_head=head())
    for address, notebook in notebooks:
        builder = builder.with_app(path=address.rstrip("/"), root=str(notebook))
    return Starlette(
        routes=[Mount("/_marimo", StaticFiles(directory=FRONT_END)), Mount("", builder.build())],
        middleware=[Middleware(GZipMiddleware, compresslevel=1)],
    )


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free; the default gives way to any free one."""
    try:
        return socket.create_server((host, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(host, 0)
        raise LessonError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def serve(host: str, port: int | None, browser: bool) -> None:
    listener = listen(host, port)
    app = application(
        (page.address, page.notebook) for page in PAGES.values() if page.notebook.exists()
    )
    address = f"http://{host}:{listener.getsockname()[1]}/"
    print(f"The course is at {address}\nPress Ctrl-C to stop.", flush=True)
    if browser:
        webbrowser.open(address)
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
    try:
        uvicorn.Server(config).run([listener])
    finally:
        os._exit(0)  # marimo's visitor threads would keep the process alive

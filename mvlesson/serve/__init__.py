"""The course's web server: one marimo app per page, in one process."""

import os
import runpy
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Iterable, Mapping, Sequence
from ipaddress import ip_address
from pathlib import Path

import marimo
import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from mvlesson import room as live
from mvlesson.course import DEFAULT_PORT, HOME, LESSONS, PAGES, Page
from mvlesson.errors import LessonError
from mvlesson.serve import front_end, guards, own, workarounds
from mvlesson.serve.public import PublicAddress, under
from mvlesson.serve.turns import TURNS
from mvlesson.shared import for_good
from mvlesson.ui.head import head

OPEN_FILES = 10_240  # the most that every macOS grants; a visitor takes about 10
NOTEBOOKS = {page.address: page.notebook for page in PAGES.values()}


def application(
    notebooks: Mapping[str, Path],
    *,
    loopback: bool,
    public: PublicAddress | None = None,
    room: live.Room | None = None,
) -> ASGIApp:
    """Serves each notebook at its address. All share one copy of marimo's front end."""
    workarounds.install()
    prefix = public.prefix if public else ""
    builder = marimo.create_asgi_app(
        quiet=True,
        session_ttl=guards.ASLEEP,
        asset_url=prefix + front_end.PREFIX,
        html_head=(live.head(prefix) if room else "") + head(),
    )
    for address, notebook in notebooks.items():
        builder = builder.with_app(
            path=address.rstrip("/"), root=str(notebook), middleware=[guards.visitors_only]
        )
    files = Route(front_end.PREFIX + "/{name:path}", front_end.send_file)
    pages = guards.with_lecturer(builder.build()) if room else builder.build()
    routes = [files, *(live.routes(room, prefix) if room else []), Mount("", pages)]
    app = Starlette(routes=routes, lifespan=TURNS.lifespan)
    return guards.same_origin(under(prefix, app), loopback=loopback, public=public)


def allow_open_files() -> None:
    """macOS starts a program with 256, which a class uses up. Windows has no such setting."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        soft, hard = (OPEN_FILES if n == resource.RLIM_INFINITY else n for n in limits)
        if soft < (wanted := min(hard, OPEN_FILES)):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, limits[1]))


def listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for must be free; the default gives way to any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = (host, DEFAULT_PORT if port is None else port)
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        if port is None:
            return listen(host, 0)
        raise LessonError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    # asyncio sets this only on sockets that it makes. Without it, each reply waits some 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(host: str, port: int) -> list[str]:
    """This computer's own address for the course first, then any to share with a room."""
    hosts = [host]
    if ip_address(host).is_unspecified:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        mine = [
            a.address for card in psutil.net_if_addrs().values() for a in card if a.family == family
        ]
        others = [a for a in mine if not (ip_address(a).is_loopback or ip_address(a).is_link_local)]
        hosts = ["::1" if ":" in host else "127.0.0.1", *others]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def open_room(
    host: str, port: int, public: PublicAddress | None, rehearse: bool
) -> live.Room | None:
    """There is a room if others can reach the course, or if the lecturer asks to rehearse."""
    if rehearse:
        return live.Room(lambda: addresses(host, port), rehearsal=True)
    if public:
        return live.Room(lambda: [str(public)])
    if ip_address(host).is_loopback:
        return None
    own_first = 1 if ip_address(host).is_unspecified else 0
    return live.Room(lambda: addresses(host, port)[own_first:])


def warm_up(notebooks: Iterable[Path]) -> None:
    """Run each lesson once, so that its derivations and pictures are always ready for visitors."""
    for notebook in notebooks:
        with for_good():
            runpy.run_path(str(notebook))["app"].run()
        while _busy():  # visitors go first
            pass


def _busy() -> bool:
    before = time.process_time()
    time.sleep(1)
    return time.process_time() - before > 0.03


def serve(
    host: str,
    port: int | None,
    browser: bool,
    notebooks: Mapping[str, Path] = NOTEBOOKS,
    public_url: str | None = None,
    own_pages: Sequence[Page] = (),
    rehearse: bool = False,
) -> None:
    public = None if public_url is None else PublicAddress.read(public_url)
    if public and port is None:
        port = DEFAULT_PORT  # the proxy could not follow the course to another
    allow_open_files()
    listener, asked = listen(host, port), port
    host, port = listener.getsockname()[:2]
    if own_pages:
        own.adopt(own_pages)
    notebooks = {**notebooks, **{page.address: page.notebook for page in own_pages}}
    room = open_room(host, port, public, rehearse)
    app = application(notebooks, loopback=ip_address(host).is_loopback, public=public, room=room)
    home, *shared = addresses(host, port)
    print(f"The course is at {home}")
    for page in own_pages:
        print(f"{page.notebook.name} is at {home}{page.address[1:]}")
    for address in [public] if public else shared:
        print(f"Share with the room: {address}")
    key = f"#key={room.key}" if room else ""
    if room:
        print(f"The lecturer's address, for you alone: {home}{key}")
        if public:
            print(f"The same, from another computer: {public}{key}")
        if ip_address(host).is_unspecified and not (shared or public):
            print("This computer is on no network, so nobody can join until it is.")
    if asked is None and port != DEFAULT_PORT:
        print(f"Port {DEFAULT_PORT} was busy. Practice progress saved there stays with that port.")
    print("Press Ctrl-C to stop.", flush=True)

    def prepare() -> None:
        for page in own_pages:
            with for_good():
                own.try_out(page)
        warm_up(page.notebook for page in (HOME, *LESSONS) if page not in own_pages)

    threading.Thread(target=prepare, daemon=True).start()
    if browser:
        threading.Thread(target=webbrowser.open, args=[home + key], daemon=True).start()
    config = uvicorn.Config(
        app,
        log_level="warning",
        timeout_graceful_shutdown=1,
        ws=live.Sockets,
        ws_max_size=live.LARGEST_MESSAGE,
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        os._exit(0)  # marimo's visitor threads would keep the process alive

"""The course's web server: live notebooks at this computer, and light pages for everyone else."""

import os
import tempfile
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ipaddress import ip_address
from types import FrameType

import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.types import ASGIApp

from mvlesson import room as lecture
from mvlesson.course import DEFAULT_PORT, HOME, LESSONS, TOOLS, WHOLE, Course, Page
from mvlesson.serve import guards
from mvlesson.serve.drawings import Drawings
from mvlesson.serve.network import addresses, allow_open_files, listen
from mvlesson.serve.public import PublicAddress, under
from mvlesson.serve.routes import Routes
from mvlesson.ui.current import adopt

AHEAD = (*TOOLS, HOME, *LESSONS)  # those of our pages that are drawn before anyone asks for them


def serve(
    host: str,
    port: int | None,
    browser: bool,
    public_url: str | None = None,
    course: Course = WHOLE,
    rehearse: bool = False,
) -> None:
    """Serves the course until Ctrl-C, and then ends the process."""
    public = None if public_url is None else PublicAddress.read(public_url)
    if public and port is None:
        port = DEFAULT_PORT  # A proxy could not follow the course to another port.
    is_any_port_allowed = port is None
    allow_open_files()
    listener = listen(host, port)
    host, port = listener.getsockname()[:2]

    adopt(course)
    _go_to_notebooks(course)
    room = open_room(host, port, public, rehearse)
    served = Routes(course, public.prefix if public else "", room)
    app = application(served, loopback=ip_address(host).is_loopback, public=public, room=room)

    own_address = _announce(host, port, public, course, room)
    if is_any_port_allowed and port != DEFAULT_PORT:
        print(f"Port {DEFAULT_PORT} was busy. Practice progress saved there stays with that port.")
    print("Press Ctrl-C to stop.", flush=True)

    ahead = order_of_drawing(course)
    threading.Thread(target=served.drawings.draw_ahead, args=[ahead], daemon=True).start()
    if browser:
        threading.Thread(target=webbrowser.open, args=[own_address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        _Server(app, served.drawings).run([listener])
    served.notebooks.copies.cleanup()
    _end_drawing_processes()
    os._exit(0)  # marimo's kernels would keep the process alive.


def application(
    served: Routes, *, loopback: bool, public: PublicAddress | None, room: lecture.Room | None
) -> ASGIApp:
    """The room's addresses and the course's, behind the guards."""

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        served.answerer.start()  # It starts now, so that the first answer does not wait for it.
        yield

    prefix = public.prefix if public else ""
    routes = lecture.routes(room, prefix) if room else []
    routes.append(Mount("", served))
    app = Starlette(routes=routes, lifespan=lifespan)
    return guards.same_origin(under(prefix, app), loopback=loopback, public=public)


def open_room(
    host: str, port: int, public: PublicAddress | None, rehearse: bool
) -> lecture.Room | None:
    """There is a room if others can reach the course, or if the lecturer asks to rehearse."""
    if rehearse:
        return lecture.Room(lambda: addresses(host, port), rehearsal=True)
    if public:
        return lecture.Room(lambda: [str(public)])
    if ip_address(host).is_loopback:
        return None
    if ip_address(host).is_unspecified:
        # The first address is loopback, which no phone can reach.
        return lecture.Room(lambda: addresses(host, port)[1:])
    return lecture.Room(lambda: addresses(host, port))


def order_of_drawing(course: Course) -> list[Page]:
    """The first lesson, whose slides are wanted soonest. Then the lecturer's own, and then ours."""
    pages = [*course.own, *course.ours(AHEAD)]
    first = [page for page in pages if page.slug == course.slugs[0]]
    return first + [page for page in pages if page not in first]


def _go_to_notebooks(course: Course) -> None:
    """Makes the folder of the lecturer's notebooks the working folder, so they find their data.

    If they are in several folders, each of those may hold a data.csv. An empty folder is then used,
    so that no notebook reads another's file.
    """
    folders = {page.notebook.parent for page in course.own}
    if len(folders) == 1:
        os.chdir(folders.pop())
    elif folders:
        os.chdir(tempfile.mkdtemp())


def _announce(
    host: str, port: int, public: PublicAddress | None, course: Course, room: lecture.Room | None
) -> str:
    """Prints the course's addresses, and returns the one that is for this computer's browser."""
    home, *shared = addresses(host, port)
    if public:
        shared = [str(public)]
    print(f"The course is at {home}")
    for page in course.own:
        print(f"{page.notebook.name} is at {home}{page.address.removeprefix('/')}")
    for address in shared:
        print(f"Share with the room: {address}")
    if room is None:
        return home

    key = f"#key={room.key}"
    print(f"The lecturer's address, for you alone: {home}{key}")
    if public:
        print(f"The same, from another computer: {public}{key}")
    if ip_address(host).is_unspecified and not shared:
        print("This computer is on no network, so nobody can join until it is.")
    return home + key


class _Server(uvicorn.Server):
    """uvicorn's server, which also stops the drawing of pages as soon as it hears Ctrl-C."""

    def __init__(self, app: ASGIApp, drawings: Drawings) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            timeout_graceful_shutdown=1,
            ws=lecture.Sockets,
            ws_max_size=lecture.LARGEST_MESSAGE,
        )
        super().__init__(config)
        self._drawings = drawings

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._drawings.stop()
        super().handle_exit(sig, frame)


def _end_drawing_processes() -> None:
    """Kills only those children that draw pages. Another may be the lecturer's browser."""
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if any(word.startswith("mvlesson.pages") for word in child.cmdline()):
                child.kill()

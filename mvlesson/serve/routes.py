"""What each address of the running course gives: a live notebook, a light page or a file."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mvlesson import pages
from mvlesson import room as lecture
from mvlesson.course import PAGES, TOOLS, Course, Page
from mvlesson.insides.files import FRONT_END
from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.serve import forms, guards, live
from mvlesson.serve.drawings import Drawings, Fault
from mvlesson.serve.files import CHECK, FOR_GOOD, File, Folder, not_found
from mvlesson.serve.key import Door
from mvlesson.ui.head import head

_TOOLS = {page.slug for page in TOOLS}  # These are light pages for everyone.
_UNKEPT = {"Cache-Control": "no-store"}


class Routes:
    def __init__(self, course: Course, prefix: str, room: lecture.Room | None) -> None:
        self._pages = course.pages
        self._prefix = prefix
        self._course_title = course.title
        self._door = Door(room)
        self._room_head = lecture.head(prefix) if room else ""
        lessons = [page for page in course.pages.values() if page.slug not in _TOOLS]
        self.notebooks = live.Notebooks(lessons, prefix, self._room_head + head())
        self.drawings = Drawings(course)
        self.answerer = forms.Answerer(course)
        self._front_end = Folder(FRONT_END)
        # The shared files take some seconds to make, and a live notebook need not wait for them.
        self._shared = ThreadPoolExecutor(1).submit(lambda: Folder(pages.shared_files()))
        host = f"{bundle('serve/host.js')}\nexport const room = {json.dumps(bool(room))};\n"
        self._host = File("host.js", host.encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        page, name = self._split(scope["path"])
        if live.NEEDED.fullmatch(name) and self._is_live(page, HTTPConnection(scope)):
            await self.notebooks.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await guards.refuse(403, "Only the lecturer has live notebooks.", scope, receive, send)
        else:
            response = await self._response(Request(scope, receive), page, name)
            await response(scope, receive, send)

    def _split(self, path: str) -> tuple[Page, str]:
        """The page that a path lies under, and the rest of the path. All else lies under home."""
        path = path.removeprefix(self._prefix + "/")
        first, slash, rest = path.partition("/")
        if first and slash and first in self._pages:
            return self._pages[first], rest
        return self._pages[""], path

    def _is_live(self, page: Page, connection: HTTPConnection) -> bool:
        """Whether this visitor gets the page as a live notebook."""
        is_slides = connection.query_params.get("view-as") == "slides"
        return page.slug not in _TOOLS and not is_slides and self._door.admits(connection)

    async def _response(self, request: Request, page: Page, name: str) -> ASGIApp:
        """The response to anything but a kernel's request. `name` is relative to the page."""
        is_read = request.method in ("GET", "HEAD")
        match [page.slug, *name.split("/", 1)]:
            case [_, ""] if is_read:
                return await self._page(request, page)
            case [_, ""] if request.method == "POST":
                return self._exchange(page)
            case ["", "key"] if request.method == "POST":
                return await self._door.unlock(request)
            case _ if not is_read:
                return not_found()
            case [_, "state"] if self._is_live(page, request) and not page.file:
                # The lecturer was waiting as a visitor, and has shown the key since.
                return JSONResponse("ready", headers=_UNKEPT)
            case [_, "state"]:
                return JSONResponse(_state(self.drawings.find(page)), headers=_UNKEPT)
            case [_, "drawn", _]:
                return await self._drawn(request, page, name)
            case ["", pages.SHARED, file]:
                if not self._shared.done():
                    await asyncio.wrap_future(self._shared)
                return await self._shared.result().response(request, file, CHECK)
            case ["", "host.js"]:
                return self._host.response(request, CHECK)
            case ["", live.FRONT_END, file]:
                keep = FOR_GOOD if file.startswith("assets/") else CHECK
                return await self._front_end.response(request, file, keep)
            case ["", slug] if slug in self._pages:
                query = f"?{request.url.query}" if request.url.query else ""
                return RedirectResponse(f"{self._prefix}/{slug}/{query}", 301)
            case ["", slug, ""] if slug in PAGES:
                return HTMLResponse(self._notice(PAGES[slug], "left out"), 404, _UNKEPT)
        return not_found()

    async def _page(self, request: Request, page: Page) -> ASGIApp:
        if self._is_live(page, request) and not page.file:
            return self.notebooks.app
        # A lecturer's notebook is drawn even when it is served live. The terminal then names any
        # fault in it, and its slides are soon ready.
        found = self.drawings.find(page, retry=True)
        if self._is_live(page, request) and self.notebooks.refresh(page):
            return self.notebooks.app
        if isinstance(found, Folder):
            return await found.response(request, "index.html", CHECK)
        why = found.why if found and self._door.admits(request) else ""
        return HTMLResponse(self._notice(page, _state(found), why), 202, _UNKEPT)

    def _notice(self, page: Page, state: str, why: str = "") -> str:
        """The HTML that stands in for a page. `why` is a fault, for the lecturer's eyes only."""
        return render(
            "waiting.html",
            course_title=self._course_title,
            page=page,
            root=".." if page.slug else ".",
            head=self._room_head,
            state=state,
            why=why,
        )

    async def _drawn(self, request: Request, page: Page, name: str) -> ASGIApp:
        """A file of frames or previews, from whichever version of the page has it."""
        for folder in self._versions(page):
            if name in folder.names:
                return await folder.response(request, name, FOR_GOOD)
        return not_found() if self._versions(page) else forms.busy()

    def _exchange(self, page: Page) -> ASGIApp:
        if folders := [folder.path for folder in self._versions(page)]:
            return forms.Exchange(self.answerer, folders)
        return forms.busy()

    def _versions(self, page: Page) -> list[Folder]:
        if not self.drawings.versions(page):
            # The browser opened the page before the course was last started.
            self.drawings.find(page)
        return self.drawings.versions(page)


def _state(found: Folder | Fault | None) -> str:
    """A word for how the page stands. The notice in its place reloads when this changes."""
    if isinstance(found, Fault):
        return f"failed at {found.saved}"
    return "ready" if found else "waiting"

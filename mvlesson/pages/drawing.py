"""`python -m mvlesson.pages.drawing SLUG FOLDER` draws one page's files into FOLDER.

Its input has the course, as JSON.
"""

import ast
import json
import os
import runpy
import site
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from markupsafe import Markup

import mvlesson
from mvlesson.course import ASSETS, TOOLS, Course, Page
from mvlesson.errors import LessonError
from mvlesson.markup import render
from mvlesson.pages import cache, katex, notebook
from mvlesson.pages.failures import Version
from mvlesson.pages.files import SHARED
from mvlesson.pages.predrawn import Predrawn
from mvlesson.pages.previews import with_previews
from mvlesson.pages.rerun import Cells
from mvlesson.ui import form
from mvlesson.ui.current import adopt, current
from mvlesson.ui.navigation import Navigation, footer, header
from mvlesson.ui.text import STATIC


def write_page(page: Page, folder: Path) -> None:
    """Runs the page's notebook, and writes the files that pages/__init__.py lists."""
    remarks: list[str] = []
    cells = Cells(runpy.run_path(str(page.notebook))["app"])
    drawn = Predrawn(cells, remarks.append)
    files = dict(drawn.files)
    shown = [("header", header(page.slug).text)]
    for cell in cells.notebook.on_page:
        html, output = drawn.opening.get(cell, ""), cells.outputs.get(cell)
        if isinstance(output, Navigation):
            continue  # The page gets the header and footer of its place in this course.
        if isinstance(output, form.PlainForm) and output.settings["eager"]:
            html = with_previews(output, files)
            if output.settings["id"] == "your-data":
                html = str(render("running_only.html")) + html
        if html or cell in drawn.changing:
            shown.append((cell, html))
    shown.append(("footer", footer(page.slug).text))
    # marimo's ids for cells mean nothing to a reader of the page, so each goes by its place.
    places = {cell: str(place) for place, (cell, _) in enumerate(shown)}
    for follower in drawn.plan["followers"]:
        if follower["part"] == "html":
            follower["of"] = places[follower["of"]]
    html = render(
        "light_page.html",
        title=_title(page),
        summary=page.summary,
        root=".." if page.slug else ".",
        shared=SHARED,
        is_tool=page in TOOLS,
        cells=[Markup(katex.typeset(current().unlinked(html))) for _, html in shown],
        plan=Markup(json.dumps(drawn.plan, separators=(",", ":")).replace("<", "\\u003c")),
    )
    (folder / "drawn").mkdir()
    written = {f"drawn/{name}": text for name, text in files.items()}
    written["index.html"] = html
    written["forms.json"] = json.dumps(form.offered())
    written["remarks.txt"] = "\n".join(dict.fromkeys(remarks))
    for name, text in written.items():
        (folder / name).write_bytes(text.encode())


def _title(page: Page) -> str:
    """The home page has the course's title. Any other has the one that its notebook gives."""
    if not page.slug and current().title:
        return current().title
    parsed = notebook.parsed(notebook.source(page.notebook))
    if parsed and parsed.app.options.get("app_title"):
        return parsed.app.options["app_title"]
    return page.title


def write_own_page(page: Page, folder: Path) -> list[str]:
    """Draws a lecturer's notebook. Returns the files that it read, such as its data and modules."""
    version = Version(page)
    opened: set[str] = set()

    def hear(event: str, args: tuple[Any, ...]) -> None:
        """Python calls this whenever a file is opened, or a folder is listed."""
        is_read = event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR)
        is_listed = event in ("os.listdir", "os.scandir") and not _is_importing()
        if (is_read or is_listed or event == "sqlite3.connect") and isinstance(args[0], str | Path):
            opened.add(os.path.abspath(args[0]))  # noqa: PTH100

    sys.path.append(str(page.notebook.parent))  # for modules beside it, as in marimo's editor
    sys.addaudithook(hear)
    try:
        write_page(page, folder)
    except (Exception, SystemExit) as error:
        raise version.blame(error) from None
    opened |= {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    # A library that is not written in Python opens a file unheard, but the notebook names it.
    for node in ast.walk(ast.parse(notebook.source(page.notebook))):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            with suppress(OSError, ValueError):
                if Path(node.value).is_file():
                    opened.add(str(Path(node.value).resolve()))
    return sorted(file for file in set(opened) if _is_the_lecturers(Path(file)))


def _is_importing() -> bool:
    """Whether it is Python's import system that lists a folder. That is not the notebook's data."""
    lister = sys._getframe(2)
    is_seeking_packages = lister.f_globals.get("__name__") == "importlib.metadata"
    return is_seeking_packages or lister.f_code.co_filename.startswith("<frozen importlib")


def _is_the_lecturers(file: Path) -> bool:
    """Whether a file belongs to neither Python, a library, the course nor the system."""
    libraries = [Path(os.__file__).parent, *site.getsitepackages(), site.getusersitepackages()]
    ours = [Path(mvlesson.__file__).parent, ASSETS, cache.home()]
    if not file.is_absolute() or file.suffix == ".pyc":
        return False
    return not any(file.is_relative_to(str(f)) for f in [*libraries, *ours, "/dev", "/proc"])


def main(slug: str, target: str) -> None:
    os.environ[STATIC] = "1"
    adopt(Course.from_json(sys.stdin.read()))
    page, folder = current().pages[slug], Path(target)
    started = time.time()
    read = []
    try:
        if page.file:
            read = write_own_page(page, folder)
        else:
            write_page(page, folder)
    except LessonError as fault:
        (folder / "fault.txt").write_text(str(fault), encoding="utf-8")
    (folder / cache.READ).write_text(json.dumps({"files": read, "started": started}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

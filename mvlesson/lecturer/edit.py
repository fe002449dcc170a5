"""Gives a lecturer their own copy of a page, in marimo's editor."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from mvlesson.course import LESSONS, PAGES, Page
from mvlesson.errors import LessonError
from mvlesson.ui.head import css


def find_page(name: str) -> Page:
    """The page with this address, notebook's name or lesson's number."""
    names = {slug or "home": page for slug, page in PAGES.items()}
    numbers = {str(page.number): page for page in LESSONS}
    wanted = name.lower().strip("/").removesuffix(".py").replace("_", "-") or "home"
    if page := (names | numbers).get(wanted):
        return page
    raise LessonError(
        f"There is no page {name}. Give a lesson's number, or one of: {', '.join(names)}."
    )


def own_copy(page: Page, folder: Path) -> Path:
    """Writes the page's copy and its style sheet, unless they exist. Returns the copy's path."""
    copy = folder / f"my_{page.notebook.name}"
    styles = copy.with_suffix(".css")
    source = page.notebook.read_text(encoding="utf-8")
    styled = source.replace("marimo.App(", f'marimo.App(css_file="{styles.name}", ', 1)
    try:
        for path, text in ((copy, styled), (styles, css())):
            with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise LessonError(f"Cannot write in {folder}: {error.strerror}.") from None
    return copy


def open_editor(copy: Path, port: int | None, browser: bool) -> int:
    """Runs marimo's editor until it is stopped, and returns its exit code.

    The editor runs any code that it is sent, so it listens on loopback only, with a token.
    """
    command = ["edit", str(copy), "--host", "127.0.0.1", "--token", "--skip-update-check"]
    if port:
        command += ["--port", str(port)]
    if not browser:
        command.append("--headless")
    settings = os.environ | {"MARIMO_RUNTIME_AUTO_INSTANTIATE": "true"}
    with subprocess.Popen([sys.executable, "-m", "marimo", "-y", *command], env=settings) as editor:
        with suppress(KeyboardInterrupt):  # Ctrl-C reaches the editor too, which then stops.
            editor.wait()
        return editor.wait()

"""Writes the home page and the lessons as static files."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mvlesson.course import HOME, LESSONS, TOOLS, Page, environment
from mvlesson.errors import LessonError
from mvlesson.serve import front_end
from mvlesson.ui.head import head
from mvlesson.ui.text import STATIC

MARK = ".mvlesson-site"  # shows that a folder is ours to write again


def write_site(folder: Path, own: Sequence[Page] = ()) -> None:
    """Files that someone has added to an earlier site are left as they are."""
    empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (empty or (folder / MARK).exists()):
        raise LessonError(f"{folder} was not written by mvlesson. Name a new or empty folder.")
    for page in own:
        if page in TOOLS:
            raise LessonError(f"A site has no “{page.title}” page, so leave out {page.file}.")
    pages = [*own, *(page for page in (HOME, *LESSONS) if page not in own)]  # faults show early
    try:
        with ThreadPoolExecutor(2) as pool:
            exported = list(pool.map(lambda page: _export(page, own), pages))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARK).touch()
        for page, html in zip(pages, exported, strict=True):
            (folder / page.slug).mkdir(exist_ok=True)
            (folder / page.slug / "index.html").write_text(html, encoding="utf-8")
            shutil.copy(front_end.FOLDER / "favicon.ico", folder / page.slug)
        # Not "_marimo": some hosts hide folders whose names start with an underscore.
        shutil.copytree(
            front_end.FOLDER,
            folder / "marimo",
            ignore=shutil.ignore_patterns("*.md", "index.html"),
            dirs_exist_ok=True,
        )
    except OSError as error:
        raise LessonError(f"Cannot write {error.filename}: {error.strerror}.") from None


def _export(page: Page, own: Sequence[Page]) -> str:
    """marimo's own export, pointed at our copy of its front end in place of the internet's."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "page.html")
        settings = {STATIC: "1", "PYTHONIOENCODING": "utf-8"}
        done = subprocess.run(
            [sys.executable, "-P", "-m", "mvlesson.serve.export", page.slug, file],
            cwd=page.notebook.parent,
            env=os.environ | settings | environment(own),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            why = done.stderr.strip()
            raise LessonError(f"Nothing was written, because “{page.title}” does not run.\n{why}")
        html = file.read_text(encoding="utf-8")
    html = front_end.CDN.sub("./marimo" if page == HOME else "../marimo", html)
    return html.replace("</head>", head() + "</head>", 1)

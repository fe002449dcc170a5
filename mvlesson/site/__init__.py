"""Writes the home page and the lessons as static files."""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mvlesson.course import HOME, LESSONS, Page
from mvlesson.errors import LessonError
from mvlesson.serve import front_end
from mvlesson.ui.head import head
from mvlesson.ui.text import STATIC

MARK = ".mvlesson-site"  # shows that a folder is ours to write again


def write_site(folder: Path) -> None:
    """Files that someone has added to an earlier site are left as they are."""
    empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (empty or (folder / MARK).exists()):
        raise LessonError(f"{folder} was not written by mvlesson. Name a new or empty folder.")
    pages = (HOME, *LESSONS)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARK).touch()
        with ThreadPoolExecutor(2) as pool:
            for page, html in zip(pages, pool.map(_export, pages), strict=True):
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


def _export(page: Page) -> str:
    """marimo's own export, pointed at our copy of its front end in place of the internet's."""
    with tempfile.TemporaryDirectory() as scratch:  # an export leaves files beside its notebook
        notebook = Path(shutil.copy(page.notebook, scratch))
        Path(scratch, ".marimo.toml").write_text('[display]\ntheme = "system"\n')
        command = ["export", "html", notebook.name, "--no-include-code", "-o", "page.html"]
        done = subprocess.run(
            [sys.executable, "-m", "marimo", *command],
            cwd=scratch,
            env=os.environ | {STATIC: "1", "MARIMO_SKIP_UPDATE_CHECK": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise LessonError(f"Could not export “{page.title}”:\n{done.stderr}")
        html = Path(scratch, "page.html").read_text(encoding="utf-8")
    html = front_end.CDN.sub("./marimo" if page is HOME else "../marimo", html)
    return html.replace("</head>", head() + "</head>", 1)

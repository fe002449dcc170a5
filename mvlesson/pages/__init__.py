"""Light pages: a notebook's own outputs, with every setting of its controls drawn ahead.

A page is drawn in another process, into a folder that is named by all that decides it.

    index.html          the page, with relative addresses only
    drawn/DIGEST.json   frames, redrawn cells and previews, which the page fetches
    forms.json          the forms that it offers
    remarks.txt         a line on each control that is left out

It needs `shared_files()` at assets/, and a host.js, both at the course's root.
"""

import os
import subprocess
import sys
from pathlib import Path

from mvlesson.course import WHOLE, Course, Page
from mvlesson.errors import LessonError
from mvlesson.pages import cache
from mvlesson.pages.files import SHARED, shared_files

__all__ = ["SHARED", "draw", "drawn", "remarks", "shared_files"]


def drawn(page: Page, course: Course = WHOLE) -> Path | None:
    """Returns the page's folder, or None if the page has changed or was never drawn."""
    return cache.find(cache.key(page, course))


def draw(page: Page, course: Course = WHOLE) -> Path:
    """Returns the page's folder, and draws it first if need be.

    Raises LessonError, with the cause, if the notebook does not run.
    """
    cache.look_again()
    key = cache.key(page, course)
    with cache.turn(key):
        if folder := cache.find(key):
            return folder
        with cache.draft() as draft:
            _draw_apart(page, course, draft)
            if cache.key(page, course) == key:
                return cache.keep(key, draft)
    return draw(page, course)  # The notebook was saved again while it was being drawn.


def remarks(folder: Path) -> list[str]:
    """Returns a sentence on each control that a drawn page had to leave out."""
    return (folder / "remarks.txt").read_text(encoding="utf-8").splitlines()


def _draw_apart(page: Page, course: Course, draft: Path) -> None:
    """Draws in another process, since a notebook may change anything in the one that runs it."""
    settings = {"PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "mvlesson.pages.drawing", page.slug, draft],
        cwd=page.notebook.parent if page.notebook.parent.is_dir() else None,
        env=os.environ | settings,
        input=course.seen_from(page).json,
        stdout=subprocess.DEVNULL,  # what its cells print
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    if (fault := draft / "fault.txt").exists():
        raise LessonError(fault.read_text(encoding="utf-8"))
    if done.returncode or not (draft / cache.READ).exists():
        raise LessonError(done.stderr.strip() or f"{page.notebook} ended Python before its end.")

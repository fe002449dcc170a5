"""Where each notebook that is given to `--with` goes in the course."""

import dataclasses
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from mvlesson.course import LESSONS, PAGES, Page
from mvlesson.errors import LessonError
from mvlesson.serve import notebook
from mvlesson.typed import command

RELEASED = "1e78b00"  # the commit of 0.1.0
_COPIES = {f"my-{slug or 'home'}": page for slug, page in PAGES.items()}
_TAKEN = {"home", "join", "api", "health", "marimo", "ws", *PAGES}


def place(files: Iterable[Path]) -> list[Page]:
    """`my_PAGE.py` takes that page's place. Any other notebook is a further lesson."""
    own: dict[str, Page] = {}
    for file in files:
        further = sum(slug not in PAGES for slug in own)
        page = _page(file, len(LESSONS) + further + 1)
        if page.slug in own:
            raise LessonError(
                f"{own[page.slug].file} and {page.file} would both be at {page.address}. "
                "Give one of them, or rename one to make it a further lesson."
            )
        own[page.slug] = page
    return list(own.values())


def refuse_older(file: Path) -> None:
    """A page of 0.1.0 names itself in its header, and takes `ui` from the library's top level."""
    text = notebook.source(file)
    named = re.search(r'ui\.(?:header|footer)\("([\w-]*)"\)', text)
    old_import = re.search(r"^\s*from mvlesson import .*\bui\b", text, re.M)
    if old_import and named and (page := PAGES.get(named[1])):
        original = f"{RELEASED}:notebooks/{page.notebook.name}"
        raise LessonError(
            f"{file} is an older copy, from mvlesson 0.1.0, and this release cannot run it. "
            "It is left as it is. To carry your edits over:\n"
            f"  1. Move {file.name} and its .css file into another folder.\n"
            f"  2. Make a fresh copy: {command('edit', str(page.number or page.slug or 'home'))}\n"
            "  3. Make the same changes in it. To list them, run this in a clone of the course:\n"
            f"     git show {original} | git diff --no-index - PATH/TO/{file.name}"
        )


def _page(file: Path, number: int) -> Page:
    text = notebook.source(file)
    # Not by parsing it: a notebook with a syntax error is still a notebook.
    if file.suffix != ".py" or not re.search(r"^app\s*=\s*\w+\.App\(", text, re.M):
        raise LessonError(f"{file} is not a marimo notebook. `edit` makes one from a lesson.")
    refuse_older(file)
    letters = unicodedata.normalize("NFKD", file.stem.lower()).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z\d]+", letters)) or f"lesson-{number}"
    whole = str(file.resolve())
    if slug in _COPIES:
        return dataclasses.replace(_COPIES[slug], file=whole)
    if slug in _TAKEN:
        instead = f", or to my_{file.name} to take that page's place" * (f"my-{slug}" in _COPIES)
        raise LessonError(
            f"The course already uses the name of {file}. Rename it to make it a further "
            f"lesson{instead}."
        )
    read = notebook.parsed(text)
    name = file.stem.replace("_", " ")
    title = (read and read.app.options.get("app_title")) or name[0].upper() + name[1:]
    return Page(slug, re.sub(r"^Lesson \d+: ", "", title), "", number, whole)

"""Where each notebook that is given to `--with` goes in the course."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple, replace
from pathlib import Path

from mvlesson.course import LESSONS, PAGES, WHOLE, Course, Page
from mvlesson.errors import LessonError
from mvlesson.pages import notebook

_COPIES = {f"my-{slug or 'home'}": page for slug, page in PAGES.items()}
_TAKEN = {"home", "join", "api", "health", "marimo", "ws", "assets", "drawn", *PAGES}


def place(files: Iterable[Path], course: Course = WHOLE) -> list[Page]:
    """`my_PAGE.py` takes that page's place. Any other notebook is a further lesson."""
    own: dict[str, Page] = {}
    for file in files:
        page = page_of(file, [*course.own, *own.values()])
        before = own.get(page.slug) or course.pages.get(page.slug)
        if before and before.file == page.file and page.slug not in own:
            continue  # the course file names it too
        if before and before.file:
            raise LessonError(
                f"{before.file} and {page.file} would both be at {page.address}. "
                "Give one of them, or rename one to make it a further lesson."
            )
        if before and astuple(before) != astuple(PAGES[page.slug]):
            page = replace(before, file=page.file)  # the course file has its own words for it
        own[page.slug] = page
    return list(own.values())


def page_of(file: Path, earlier: Iterable[Page]) -> Page:
    """A further lesson is numbered after ours, and after the `earlier` ones."""
    number = 1 + max([len(LESSONS), *(page.number or 0 for page in earlier)])
    text = notebook.source(file)
    # Not by parsing it: a notebook with a syntax error is still a notebook.
    if file.suffix != ".py" or not re.search(r"^app\s*=\s*\w+\.App\(", text, re.M):
        raise LessonError(f"{file} is not a marimo notebook. `edit` makes one from a lesson.")
    slug = "-".join(plain_words(file.stem)) or f"lesson-{number}"
    whole = str(file.resolve())
    if slug in _COPIES:
        return replace(_COPIES[slug], file=whole, minutes=0)  # it may have any length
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


def plain_words(name: str) -> list[str]:
    """As they can stand in an address."""
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z\d]+", letters)

"""Decides where in the course each of a lecturer's own notebooks goes."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple, replace
from pathlib import Path

from mvlesson.course import LESSONS, PAGES, WHOLE, Course, Page
from mvlesson.errors import LessonError
from mvlesson.pages import notebook

_COPIES = {f"my-{slug or 'home'}": page for slug, page in PAGES.items()}  # by the copy's slug
_TAKEN = {"home", "join", "api", "health", "marimo", "ws", "assets", "drawn", *PAGES}
# A notebook is known by this line and not by parsing it, since it may have a syntax error.
_MAKES_AN_APP = re.compile(r"^app\s*=\s*\w+\.App\(", re.MULTILINE)


def place(files: Iterable[Path], course: Course = WHOLE) -> list[Page]:
    """The page that each file is. `my_PAGE.py` takes that page's place, and any other is added."""
    placed: dict[str, Page] = {}
    for file in files:
        page = page_of(file, [*course.own, *placed.values()])
        rival = placed.get(page.slug) or course.pages.get(page.slug)
        if rival and rival.file:
            if rival.file == page.file and page.slug not in placed:
                continue  # The course file names it too.
            raise LessonError(
                f"{rival.file} and {page.file} would both be at {page.address}. "
                "Give one of them, or rename one to make it a further lesson."
            )
        # Pages compare equal whatever their aims and minutes are, so every field is compared here.
        if rival and astuple(rival) != astuple(PAGES[page.slug]):
            page = replace(rival, file=page.file)  # It keeps what the course file says of it.
        placed[page.slug] = page
    return list(placed.values())


def page_of(file: Path, earlier: Iterable[Page]) -> Page:
    """The page that a notebook is. A further lesson is numbered after ours and the `earlier`."""
    source = notebook.source(file)
    if file.suffix != ".py" or not _MAKES_AN_APP.search(source):
        raise LessonError(f"{file} is not a marimo notebook. `edit` makes one from a lesson.")
    numbers = [page.number for page in (*LESSONS, *earlier) if page.number]
    number = max(numbers) + 1
    slug = "-".join(plain_words(file.stem)) or f"lesson-{number}"
    path = str(file.resolve())
    if slug in _COPIES:
        return replace(_COPIES[slug], file=path, minutes=0)  # We do not know how long a copy takes.
    if slug in _TAKEN:
        advice = "Rename it to make it a further lesson"
        if f"my-{slug}" in _COPIES:
            advice += f", or to my_{file.name} to take that page's place"
        raise LessonError(f"The course already uses the name of {file}. {advice}.")
    return Page(slug, _title(file, source), summary="", number=number, file=path)


def _title(file: Path, source: str) -> str:
    """The notebook's `app_title` without any lesson's number, or else its file's name."""
    parsed = notebook.parsed(source)
    title = parsed.app.options.get("app_title") if parsed else None
    if not title:
        name = file.stem.replace("_", " ")
        title = name[0].upper() + name[1:]
    return re.sub(r"^Lesson \d+: ", "", title)


def plain_words(name: str) -> list[str]:
    """The name's words in small ASCII letters and digits, which can be used in an address."""
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z\d]+", letters)

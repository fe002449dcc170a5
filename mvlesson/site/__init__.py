"""Writes the course as static files."""

import os
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path, PurePosixPath

from mvlesson import pages
from mvlesson.course import HOME, LESSONS, TOOLS, WHOLE, Course, Page
from mvlesson.errors import LessonError
from mvlesson.site import shell
from mvlesson.site.folder import drafting, written
from mvlesson.site.offline import add_worker
from mvlesson.site.runtime import write_python

MARK = ".mvlesson-site"
_OWN = ".own"  # an empty file beside each page that is the lecturer's own


def write_site(
    folder: Path,
    course: Course = WHOLE,
    allow_removal: bool = False,
    say: Callable[[str], None] = lambda progress: None,
) -> list[str]:
    """Writes the site, and returns a remark on each thing that is left out.

    Files that the lecturer added to an earlier site stay. Unless `allow_removal` is given, nothing
    is written if that site would lose a page.
    """
    for page in course.own:
        if page in TOOLS:
            raise LessonError(f"A site cannot have your own “{page.title}”: leave out {page.file}.")
    # The lecturer's own pages come first, so that a fault in one is found early.
    wanted = [*course.own, *course.ours([HOME, *LESSONS])]
    lacking = []
    with drafting(folder, MARK, "mvlesson") as draft:
        say("Packing Python for the browser.")
        try:
            write_python(draft, course)
            wanted += course.ours(TOOLS)
        except LessonError as why:
            lessons_only = "The new site has the lessons only, with no practice, solver or marking."
            lacking = [f"{lessons_only}\n{why}"]
        for page in course.own:
            (draft / page.slug).mkdir(exist_ok=True)
            (draft / page.slug / _OWN).touch()
        if not allow_removal:
            _refuse_removal(folder, draft, wanted, lacking)
        remarks = write_pages(draft, wanted, course, say)
        add_worker(draft)
    return [*remarks, *lacking]


def write_pages(
    folder: Path,
    wanted: Sequence[Page],
    course: Course = WHOLE,
    say: Callable[[str], None] = lambda progress: None,
) -> list[str]:
    """Writes those pages and what they share. If the site is to have Python, write that first."""
    drawn = _drawn(wanted, course, say)
    remarks = []
    shell.write_shared(folder)
    for page in wanted:
        (folder / page.slug).mkdir(exist_ok=True)
        frames = drawn[page] / "drawn"
        if any(frames.iterdir()):
            shutil.copytree(frames, folder / page.slug / "drawn")
        shell.write_index(folder, page.slug, (drawn[page] / "index.html").read_text("utf-8"))
        remarks += [f"In “{page.title}”, {remark}" for remark in pages.remarks(drawn[page])]
    return remarks


def _drawn(wanted: Sequence[Page], course: Course, say: Callable[[str], None]) -> dict[Page, Path]:
    """Returns each page's folder in the cache. Those that have changed are drawn side by side."""
    found = {page: folder for page in wanted if (folder := pages.drawn(page, course))}
    changed = [page for page in wanted if page not in found]
    say(f"Pages to draw: {len(changed)} of {len(wanted)}." if changed else "No page has changed.")
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        drawing = {pool.submit(pages.draw, page, course): page for page in changed}
        try:
            for count, done in enumerate(as_completed(drawing), 1):
                page = drawing[done]
                found[page] = done.result()
                say(f"  {count} of {len(changed)}: {page.title}")
        except LessonError as why:
            failed = f"Nothing was written, because “{page.title}” does not run."
            raise LessonError(f"{failed}\n{why}") from None
        finally:
            pool.shutdown(cancel_futures=True)
    return found


def _refuse_removal(folder: Path, draft: Path, wanted: Sequence[Page], why: list[str]) -> None:
    """Raises LessonError if the earlier site in `folder` has a page that the new one lacks.

    It is called before any page is drawn, so that nobody waits only to be refused.
    """
    coming = {PurePosixPath(page.slug, "index.html") for page in wanted}
    lost = []
    for file in sorted(map(PurePosixPath, written(folder, MARK))):
        if file in coming or (draft / file).exists():
            continue
        address = PurePosixPath("/", file).parent
        if file.name == "index.html":
            lost.append(f"  the page {address}")
        elif file.name == _OWN:
            lost.append(f"  your own notebook at {address}: name it with --with, or in --course")
    if lost:
        refusal = f"Nothing was written, because {folder} would lose:"
        advice = "To write it all the same, add --allow-removal."
        raise LessonError("\n".join([refusal, *lost, *why, advice]))

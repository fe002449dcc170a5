"""Writes the course as static files."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from mvlesson.course import HOME, LESSONS, TOOLS, Page, environment
from mvlesson.errors import LessonError
from mvlesson.serve import front_end
from mvlesson.site import licences
from mvlesson.site.folder import drafting, written
from mvlesson.site.offline import add_worker
from mvlesson.site.runtime import FOLDER as PYTHON
from mvlesson.site.runtime import write_python
from mvlesson.ui.text import STATIC, WITH_PYTHON

MARK = ".mvlesson-site"
_OWN = ".own"  # an empty file beside each page that is the lecturer's own


def write_site(folder: Path, own: Sequence[Page] = (), allow_removal: bool = False) -> list[str]:
    """Gives remarks on what is left out. Files that were added to an earlier site stay.

    Unless `allow_removal`, it refuses to take a page from an earlier site.
    """
    for page in own:
        if page in TOOLS:
            raise LessonError(f"A site cannot have your own “{page.title}”: leave out {page.file}.")
    pages = [*own, *(page for page in (HOME, *LESSONS) if page not in own)]  # faults show early
    with drafting(folder, MARK, "mvlesson") as draft:
        lacking = _write_python_and_tools(draft, own)
        for page in own:
            (draft / page.slug).mkdir(exist_ok=True)
            (draft / page.slug / _OWN).touch()
        if not allow_removal:
            _refuse_removal(folder, draft, pages, lacking)
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            remarks = list(pool.map(lambda page: _write_lesson(page, own, draft), pages))
        # Not "_marimo": some hosts hide folders whose names start with an underscore.
        ignored = shutil.ignore_patterns("*.md", "index.html")
        shutil.copytree(front_end.FOLDER, draft / "marimo", ignore=ignored)
        licences.add(draft, licences.of_front_end())
        add_worker(draft)
    return [remark for each in (*remarks, lacking) for remark in each]


def _refuse_removal(folder: Path, draft: Path, lessons: Sequence[Page], why: list[str]) -> None:
    """The draft has all but the lessons, so that nobody waits for those only to be refused."""
    coming = {PurePosixPath(page.slug, "index.html") for page in lessons}
    lost = []
    for file in sorted(map(PurePosixPath, written(folder, MARK))):
        if file in coming or (draft / file).exists():
            continue
        address = PurePosixPath("/", file).parent
        if file.name == "index.html":
            lost.append(f"  the page {address}")
        elif file.name == _OWN:
            lost.append(f"  your own notebook at {address}: name it with --with")
    if lost:
        refusal = f"Nothing was written, because {folder} would lose:"
        advice = "To write it all the same, add --allow-removal."
        raise LessonError("\n".join([refusal, *lost, *why, advice]))


def _write_python_and_tools(draft: Path, own: Sequence[Page]) -> list[str]:
    try:
        write_python(draft)
    except LessonError as why:
        return [f"The new site has the lessons only, with no practice, solver or marking.\n{why}"]
    write_tools(draft, own)
    return []


def write_tools(draft: Path, own: Sequence[Page] = ()) -> None:
    _run_apart("practice, the mock exam or the solver", ["mvlesson.site.tools"], draft, own)


def _write_lesson(page: Page, own: Sequence[Page], draft: Path) -> list[str]:
    command = ["mvlesson.site.lesson", page.slug]
    said = _run_apart(f"“{page.title}”", command, draft, own, page.notebook.parent)
    return [f"In “{page.title}”, {line}" for line in said.splitlines() if line]


def _run_apart(
    what: str, command: list[str], draft: Path, own: Sequence[Page], cwd: Path | None = None
) -> str:
    """A notebook may change anything in its process, whose environment says that this is a site."""
    settings = {STATIC: "1", "PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"}
    settings[WITH_PYTHON] = "1" if (draft / PYTHON).exists() else ""
    done = subprocess.run(
        [sys.executable, "-P", "-m", *command, draft],
        cwd=cwd,
        env=os.environ | settings | environment(own),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        why = done.stderr.strip()
        raise LessonError(f"Nothing was written, because {what} does not run.\n{why}")
    return done.stdout

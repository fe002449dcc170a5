"""Writes the course as static files."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from mvlesson.course import HOME, LESSONS, TOOLS, Page, environment
from mvlesson.errors import LessonError
from mvlesson.serve import front_end
from mvlesson.site.offline import add_worker, files_of
from mvlesson.site.runtime import FOLDER as PYTHON
from mvlesson.site.runtime import write_python
from mvlesson.site.tools import write_tools
from mvlesson.ui.text import STATIC, WITH_PYTHON

MARK = ".mvlesson-site"  # lists the files that we wrote, and shows that the folder is ours


def write_site(folder: Path, own: Sequence[Page] = ()) -> list[str]:
    """Gives remarks on what is left out. Files that were added to an earlier site stay."""
    empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (empty or (folder / MARK).exists()):
        raise LessonError(f"{folder} was not written by mvlesson. Name a new or empty folder.")
    for page in own:
        if page in TOOLS:
            raise LessonError(f"A site cannot have your own “{page.title}”: leave out {page.file}.")
    pages = [*own, *(page for page in (HOME, *LESSONS) if page not in own)]  # faults show early
    try:
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, "site")  # with the usual permissions, which the folder takes
            draft.mkdir()
            lacking = _write_python_and_tools(draft, own)
            with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
                remarks = list(pool.map(lambda page: _write_lesson(page, own, draft), pages))
            # Not "_marimo": some hosts hide folders whose names start with an underscore.
            ignored = shutil.ignore_patterns("*.md", "index.html")
            shutil.copytree(front_end.FOLDER, draft / "marimo", ignore=ignored)
            add_worker(draft)
            _replace(folder, draft)
    except OSError as error:
        raise LessonError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return [remark for each in (*remarks, lacking) for remark in each]


def _write_python_and_tools(draft: Path, own: Sequence[Page]) -> list[str]:
    try:
        write_python(draft)
    except LessonError as why:
        return [f"The site has the lessons only, with no practice, solver or marking.\n{why}"]
    write_tools(draft, own)
    return []


def _write_lesson(page: Page, own: Sequence[Page], draft: Path) -> list[str]:
    """In a process of its own, since a notebook may change anything in it."""
    (draft / page.slug).mkdir(exist_ok=True)
    settings = {STATIC: "1", "PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"}
    settings[WITH_PYTHON] = "1" if (draft / PYTHON).exists() else ""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "mvlesson.site.lesson", page.slug, draft / page.slug],
        cwd=page.notebook.parent,
        env=os.environ | settings | environment(own),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        why = done.stderr.strip()
        raise LessonError(f"Nothing was written, because “{page.title}” does not run.\n{why}")
    return [f"In “{page.title}”, {line}" for line in done.stdout.splitlines() if line]


def _replace(folder: Path, draft: Path) -> None:
    """Puts the draft in the place of the files that were written last time, and of no others."""
    files = files_of(draft)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).touch()
    gone = set((folder / MARK).read_text(encoding="utf-8").splitlines()) - set(files)
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.relative_to(folder).as_posix() in gone:
            path.unlink()
            with suppress(OSError):  # its folder holds something else
                os.removedirs(path.parent)
    shutil.copytree(draft, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder / MARK).write_text("\n".join(files), encoding="utf-8")

"""Writes an assignment as pages for any web host, and as a SCORM 1.2 package."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from mvlesson.errors import LessonError
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.question import digest
from mvlesson.markup import macros, render
from mvlesson.site import runtime, shell
from mvlesson.site.folder import drafting, files_of
from mvlesson.site.offline import add_worker

MARK = ".mvlesson-homework"  # It shows that a folder or zip is ours, as its file or its comment.
PROBE = "host.txt"  # The package fetches this file, to learn whether its host can be reached.
_LONGEST_TITLE = 200  # characters, in a manifest


def package_of(folder: Path) -> Path:
    """The path of the zip that goes beside the folder: week5.zip for week5."""
    if folder.name in ("", ".."):
        folder = folder.resolve()
    return Path(f"{folder}.zip")


def write_homework(assignment: Assignment, folder: Path) -> Path:
    """Writes the folder and its package, and returns the package's path."""
    package = package_of(folder)
    with drafting(folder, MARK, "mvlesson homework") as draft:
        if package.exists() and not _is_ours(package):
            raise LessonError(
                f"{package} was not written by mvlesson. Move it, or use another name."
            )
        runtime.write_python(draft)
        shell.write_style(draft)
        _write_page(assignment, draft, packaged=True)
        zipped = draft.with_suffix(".zip")
        _write_package(assignment, draft, zipped)
        _write_page(assignment, draft, packaged=False)
        add_worker(draft)
        package.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(zipped, package)
    return package


def _is_ours(package: Path) -> bool:
    try:
        with ZipFile(package) as archive:
            return archive.comment == MARK.encode()
    except BadZipFile:
        return False


def _write_page(assignment: Assignment, draft: Path, packaged: bool) -> None:
    """Writes index.html. Only the `packaged` one looks for a learning system."""
    # Students must not get a removed question, which the lecturer may be keeping for an exam.
    plan = replace(assignment, removed=()).plan()
    settings = {
        "plan": plan,
        "edition": digest(plan),
        "probe": PROBE if packaged else None,
        "asking": macros("homework.html").who(assignment.title),
    }
    holder = macros("homework.html").holder(json.dumps(settings))
    shell.write_page(draft, assignment.title, holder, "homework/index.js")


def _write_package(assignment: Assignment, draft: Path, zipped: Path) -> None:
    files = files_of(draft)
    manifest = render(
        "imsmanifest.xml", title=assignment.title[:_LONGEST_TITLE], files=[*files, PROBE]
    )
    with ZipFile(zipped, "w", ZIP_DEFLATED) as archive:
        archive.comment = MARK.encode()
        archive.writestr("imsmanifest.xml", str(manifest))
        archive.writestr(PROBE, PROBE)
        for name in files:
            archive.write(draft / name, name)

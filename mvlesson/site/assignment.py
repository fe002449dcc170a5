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

MARK = ".mvlesson-homework"  # a file in the folder, and the zip's comment
PROBE = "host.txt"  # the package fetches it, to learn whether its host can be reached
_LONGEST_TITLE = 200  # characters, in a manifest


def package_of(folder: Path) -> Path:
    named = folder if folder.name not in ("", "..") else folder.resolve()
    return Path(f"{named}.zip")


def write_homework(assignment: Assignment, folder: Path) -> Path:
    """Gives the package's path."""
    package = package_of(folder)
    with drafting(folder, MARK, "mvlesson homework") as draft:
        if package.exists() and not _is_ours(package):
            raise LessonError(
                f"{package} was not written by mvlesson. Move it, or use another name."
            )
        runtime.write_python(draft)
        shell.write_style(draft)
        _write_page(assignment, draft, packaged=True)
        _write_package(assignment, draft, zipped := draft.with_suffix(".zip"))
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
    plan = replace(assignment, removed=()).plan()  # A removed question may be meant for an exam.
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

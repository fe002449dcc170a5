"""What has been given out: the record beside the lecturer's file, and pages that were written.

Only these say what a question used to be. A student's file never does.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from html import unescape
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from mvlesson.errors import LessonError
from mvlesson.homework import edits, setting
from mvlesson.homework.assignment import Assignment

FORMAT, VERSION = "mvlesson-homework-history", 1

_SETTINGS = re.compile(r'data-homework="([^"]*)"')
_GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Edit:
    assignment: Assignment
    consequences: list[str]  # for work in progress


def record_of(file: Path) -> Path:
    return file.with_name(f"{file.stem}-history.json")


def load(file: Path, earlier: tuple[Path, ...] = ()) -> Assignment:
    """The file's assignment with its history. `earlier` are TOML files, folders or packages."""
    assignment, recorded = setting.load(file), _recorded(file)
    if recorded and recorded.title == assignment.title:
        assignment = edits.following(recorded, assignment)
    for path in earlier:
        before = load(path) if path.suffix.lower() == ".toml" else _published(path)
        if not before:
            raise LessonError(f"{path} is not an assignment's file, folder or package.")
        assignment = edits.remembering(before, assignment)
    return assignment


def edit(
    file: Path,
    targets: list[Path],
    same: bool = False,
    replace: bool = False,
    was: Sequence[str] = (),
) -> Edit:
    """The file as an edit of what the targets hold. The last of them decides the numbers.

    Another assignment is refused, unless it is said to be the `same`, or is to be replaced.
    """
    assignment, befores = setting.load(file), []
    found = {record_of(file): _recorded(file)} | {path: _published(path) for path in targets}
    for path, before in reversed(found.items()):
        if before and (same or not edits.is_another(before, assignment)):
            befores.append(before)
        elif before and not replace:
            which = "" if before.title != assignment.title else ", with none of these questions"
            raise LessonError(
                f"Nothing was written. {path} holds another assignment: “{before.title}”{which}.\n"
                "  If this file is an edit of it, add --same: students keep their work.\n"
                "  To put this one in its place, add --replace: students start afresh."
            )
    if not befores:
        return Edit(assignment, [])
    before = reduce(lambda later, earlier: edits.remembering(earlier, later), befores)
    said = _said(was, len(assignment.questions), len(before.questions))
    if doubts := edits.doubts(before, assignment, said):
        raise LessonError("\n  ".join(["Nothing was written.", *doubts]))
    assignment = edits.following(before, assignment, said)
    return Edit(assignment, edits.consequences(before, assignment, said))


def _said(was: Sequence[str], now: int, before: int) -> edits.Said:
    """From texts such as 2=3 and 2=new, for assignments with so many questions."""
    said: dict[int, int | None] = {}
    for text in was:
        found = re.fullmatch(r"([1-9]\d?)=(?:new|([1-9]\d?))", text.strip())
        if not found or int(found[1]) > now or int(found[2] or 0) > before:
            raise LessonError(f"--was {text} does not name questions. Write --was 2=3, or 2=new.")
        old = int(found[2]) - 1 if found[2] else None
        if old is not None and old in said.values():
            raise LessonError(f"The old question {old + 1} can be only one of the present ones.")
        said[int(found[1]) - 1] = old
    return said


def record(file: Path, assignment: Assignment) -> Path:
    path, stored = record_of(file), {"format": FORMAT, "version": VERSION}
    draft = path.with_suffix(".part")
    try:
        draft.write_text(json.dumps(stored | {"assignment": assignment.plan()}) + "\n", "utf-8")
        draft.replace(path)
    except OSError as error:
        raise LessonError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def _recorded(file: Path) -> Assignment | None:
    path = record_of(file)
    try:
        stored = json.loads(path.read_bytes())
        if (stored["format"], stored["version"]) != (FORMAT, VERSION):
            raise LessonError(f"{path} is of a newer mvlesson. Update the course to use it.")
        return Assignment.from_plan(stored["assignment"])
    except FileNotFoundError:
        return None
    except OSError as error:
        raise LessonError(f"Cannot read {path}: {error.strerror}.") from None
    except _GARBLED:
        raise LessonError(
            f"{path} is damaged. Put back a copy of it. Or delete it, and write the homework "
            "into its folder again, which makes a new one."
        ) from None


def _published(path: Path) -> Assignment | None:
    """The assignment in a folder of pages or in a package, if there is one."""
    try:
        if path.is_dir():
            page = (path / "index.html").read_bytes()
        else:
            with ZipFile(path) as package:
                page = package.read("index.html")
    except (OSError, BadZipFile, KeyError):
        return None
    if not (found := _SETTINGS.search(page.decode(errors="replace"))):
        return None
    try:
        return Assignment.from_plan(json.loads(unescape(found[1]))["plan"])
    except _GARBLED:
        raise LessonError(
            f"{path} holds a homework that is damaged, or is of a newer mvlesson. "
            "Move it, or use another name."
        ) from None

"""Reads and records what has been given out.

There are two sources: the record beside the lecturer's file, and the pages that were written. Only
these say what a question used to be. A student's file is never trusted to say it.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from mvlesson.errors import LessonError
from mvlesson.homework import edits, pairing, setting
from mvlesson.homework.assignment import Assignment
from mvlesson.homework.consequences import consequences

FORMAT = "mvlesson-homework-history"
VERSION = 1

_PAGE_SETTINGS = re.compile(r'data-homework="([^"]*)"')
_WAS = re.compile(r"(?P<now>[1-9]\d?)=(?:new|(?P<before>[1-9]\d?))")
# JSON of the wrong shape may raise any of these while it is made into an Assignment.
_GARBLED = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Edit:
    assignment: Assignment
    consequences: list[str]  # sentences on what the edit does to work in progress


def record_of(file: Path) -> Path:
    return file.with_name(f"{file.stem}-history.json")


def load(file: Path, earlier: tuple[Path, ...] = ()) -> Assignment:
    """The file's assignment with its history. `earlier` are TOML files, folders or packages."""
    assignment = setting.load(file)
    recorded = _recorded(file)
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
    """The file's assignment, as an edit of what its record and the targets hold.

    The targets are the package and folder that are about to be written. If they disagree, the last
    decides the students' numbers. One that holds another assignment is refused, unless the lecturer
    says that it is the `same` one, or wants to `replace` it. `was` has the texts given to --was.
    """
    assignment = setting.load(file)
    given_out = {record_of(file): _recorded(file)}
    for target in targets:
        given_out[target] = _published(target)

    before: Assignment | None = None
    for path, found in reversed(given_out.items()):
        if found is None:
            continue
        if same or not edits.is_another(found, assignment):
            before = found if before is None else edits.remembering(found, before)
        elif not replace:
            raise _holds_another(path, found, assignment)
    if before is None:
        return Edit(assignment, [])

    stated = _stated(was, len(assignment.questions), len(before.questions))
    if doubts := pairing.doubts(before, assignment, stated):
        raise LessonError("\n  ".join(["Nothing was written.", *doubts]))
    assignment = edits.following(before, assignment, stated)
    return Edit(assignment, consequences(before, assignment, stated))


def _holds_another(path: Path, found: Assignment, assignment: Assignment) -> LessonError:
    other = f"“{found.title}”"
    if found.title == assignment.title:
        other += ", with none of these questions"
    return LessonError(
        f"Nothing was written. {path} holds another assignment: {other}.\n"
        "  If this file is an edit of it, add --same: students keep their work.\n"
        "  To put this one in its place, add --replace: students start afresh."
    )


def _stated(was: Sequence[str], questions_now: int, questions_before: int) -> pairing.Stated:
    """What the lecturer states in texts such as 2=3 and 2=new. Those count questions from 1."""
    stated: dict[int, int | None] = {}
    for text in was:
        refusal = LessonError(f"--was {text} does not name questions. Write --was 2=3, or 2=new.")
        numbers = _WAS.fullmatch(text.strip())
        if not numbers or int(numbers["now"]) > questions_now:
            raise refusal
        old = None
        if numbers["before"]:
            old = int(numbers["before"]) - 1
            if old >= questions_before:
                raise refusal
            if old in stated.values():
                raise LessonError(
                    f"The old question {old + 1} can be only one of the present ones."
                )
        stated[int(numbers["now"]) - 1] = old
    return stated


def record(file: Path, assignment: Assignment) -> Path:
    """Writes the record beside the lecturer's file, whole or not at all, and returns its path."""
    path = record_of(file)
    draft = path.with_suffix(".part")
    stored = {"format": FORMAT, "version": VERSION, "assignment": assignment.plan()}
    try:
        draft.write_text(json.dumps(stored) + "\n", "utf-8")
        draft.replace(path)
    except OSError as error:
        raise LessonError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def _recorded(file: Path) -> Assignment | None:
    """The assignment in the record beside the lecturer's file, if there is a record."""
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
    settings = _PAGE_SETTINGS.search(page.decode(errors="replace"))
    if not settings:
        return None
    try:
        return Assignment.from_plan(json.loads(unescape(settings[1]))["plan"])
    except _GARBLED:
        raise LessonError(
            f"{path} holds a homework that is damaged, or is of a newer mvlesson. "
            "Move it, or use another name."
        ) from None

"""Finds the hand-ins in files, folders and zips. Nothing is unpacked to disk.

Learning systems name files in their own ways, so a hand-in is known by its content alone.
"""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from mvlesson.errors import LessonError
from mvlesson.homework import handin
from mvlesson.homework.handin import HandIn

MOST_FILES = 50_000  # in one zip, with those inside it
LARGEST_INNER = 50_000_000  # bytes of a zip within a zip, and of all that is read from it
DEEPEST = 3  # how many zips a hand-in may lie inside

_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
_BLACKBOARD_RECEIPT = re.compile(r"_attempt_\d{4}(-\d\d){5}\.txt$")
# zipfile raises any of these for a zip that is damaged.
_ZIP_ERRORS = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Listed:
    """A file that the lecturer is told about."""

    name: str
    sort: str  # such as "damaged"
    why: str


class Collected(NamedTuple):
    file: str
    handin: HandIn


Found = Collected | Listed
PACKING = "packing"  # the sort of file that an export or an operating system adds


@dataclass
class _Allowance:
    """How many more files, and how many more bytes, a zip and those inside it may hold."""

    files: int = MOST_FILES
    size: float = float("inf")


def collect(paths: Iterable[Path]) -> Iterator[Found]:
    """Yields every file: as a hand-in, or else with the reason why it is none."""
    paths = list(paths)
    for path in paths:
        if not path.exists():
            raise LessonError(f"There is no file or folder called {path}.")
    seen: set[str] = set()
    for path in paths:
        yield from _on_disk(path, seen)


def _on_disk(path: Path, seen: set[str]) -> Iterator[Found]:
    real_path = os.path.realpath(path)
    if real_path in seen:
        return  # It was named twice, or it is a link back to a folder above it.
    seen.add(real_path)
    name = path.as_posix()
    try:
        if path.is_dir():
            for inner in sorted(path.iterdir()):
                yield from _on_disk(inner, seen)
        elif path.is_file():
            with path.open("rb") as file:
                yield from _in_file(name, file, _Allowance(), depth=0)
        else:
            yield Listed(name, "foreign", "It is not a file.")
    except OSError as error:
        yield Listed(name, "damaged", f"It cannot be opened: {error.strerror}.")


def _in_file(name: str, file: IO[bytes], left: _Allowance, depth: int) -> Iterator[Found]:
    """`depth` is the number of zips that the file lies inside."""
    if _SYSTEM_FILE.search(name):
        yield Listed(name, PACKING, "An operating system's own file.")
    elif PurePosixPath(name).suffix.lower() == ".zip":
        yield from _in_zip(name, file, left, depth)
    else:
        yield _read_handin(name, file)


def _read_handin(name: str, file: IO[bytes]) -> Found:
    content = file.read(handin.LARGEST + 1)
    if len(content) > handin.LARGEST:
        return Listed(name, "foreign", "It is over 2 MB, so it is not a hand-in.")
    try:
        return Collected(name, handin.loads(content))
    except handin.Foreign as error:
        if _BLACKBOARD_RECEIPT.search(name) and b"Original filename:" in content:
            return Listed(name, PACKING, "Blackboard's receipt for a file.")
        return Listed(name, "foreign", str(error))
    except LessonError as error:
        return Listed(name, "damaged", str(error))


def _in_zip(name: str, file: IO[bytes], left: _Allowance, depth: int) -> Iterator[Found]:
    if depth == 1:
        # A zip inside the export is one student's. If it is huge, it takes no room from the others.
        left = _Allowance(size=LARGEST_INNER)
    try:
        archive, members = _opened_zip(file, left, depth)
    except LessonError as error:
        yield Listed(name, "unopened", f"{error} Unpack it, and name the hand-ins in it.")
        return
    except _ZIP_ERRORS:
        yield Listed(name, "damaged", "It is not a whole zip.")
        return
    if not members:
        yield Listed(name, "foreign", "It is an empty zip.")
    for member in members:
        inner = f"{name}/{member.filename}".replace("\\", "/")
        has_a_password = member.flag_bits & 1
        if has_a_password or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            yield Listed(inner, "unopened", "It has a password, or an unusual compression.")
            continue
        try:
            with archive.open(member) as opened:
                yield from _in_file(inner, opened, left, depth + 1)
        except _ZIP_ERRORS:
            yield Listed(inner, "damaged", "It cannot be unpacked.")


def _opened_zip(file: IO[bytes], left: _Allowance, depth: int) -> tuple[ZipFile, list[ZipInfo]]:
    """The zip and its files by name, which are taken from the allowance that is `left`."""
    if depth == DEEPEST:
        raise LessonError(f"It lies inside {DEEPEST} zips.")
    if depth > 0:
        # Reading a zip takes much seeking, which is slow inside another. So it is read into memory.
        content = file.read(LARGEST_INNER + 1)
        if len(content) > LARGEST_INNER:
            raise LessonError("It is over 50 MB.")
        file = BytesIO(content)
    archive = ZipFile(file)
    members = [member for member in archive.infolist() if not member.is_dir()]
    members.sort(key=lambda member: member.filename)
    left.files -= len(members)
    left.size -= sum(member.file_size for member in members)
    if left.files < 0 or left.size < 0:
        raise LessonError("It holds too much.")
    return archive, members

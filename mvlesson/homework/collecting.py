"""Every file among those named, in their folders and in their zips. Nothing is unpacked to disk.

Learning systems name files in their own ways, so a hand-in is known by its content alone.
"""

import os
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from mvlesson.errors import LessonError
from mvlesson.homework import handin
from mvlesson.homework.handin import HandIn

MOST_FILES = 50_000  # in one zip, with those inside it
LARGEST_INNER = 50_000_000  # bytes of a zip within a zip, and of all that is read from it
DEEPEST = 3  # zips

_SYSTEM = re.compile(r"(^|/)(__MACOSX/.*|\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini)$")
_RECEIPT = re.compile(r"_attempt_\d{4}(-\d\d){5}\.txt$")
_UNOPENED = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Listed:
    """A file that the lecturer is told about."""

    name: str
    sort: str  # such as "damaged"
    why: str


Found = tuple[str, HandIn] | Listed
PACKING = "packing"  # the sort of file that an export or an operating system adds


@dataclass
class _Allowance:
    files: int = MOST_FILES
    size: float = float("inf")


def collect(paths: Iterable[Path]) -> Iterator[Found]:
    paths = list(paths)
    if missing := [str(path) for path in paths if not path.exists()]:
        raise LessonError(f"There is no file or folder called {missing[0]}.")
    seen: set[str] = set()
    for path in paths:
        yield from _on_disk(path, seen)


def _on_disk(path: Path, seen: set[str]) -> Iterator[Found]:
    name = path.as_posix()
    if (real := os.path.realpath(path)) in seen:  # named twice, or a link back up
        return
    seen.add(real)
    try:
        if path.is_dir():
            for inner in sorted(path.iterdir()):
                yield from _on_disk(inner, seen)
        elif not path.is_file():
            yield Listed(name, "foreign", "It is not a file.")
        else:
            with path.open("rb") as file:
                yield from _file(name, file, _Allowance(), 0)
    except OSError as error:
        yield Listed(name, "damaged", f"It cannot be opened: {error.strerror}.")


def _file(name: str, file: IO[bytes], left: _Allowance, depth: int) -> Iterator[Found]:
    if _SYSTEM.search(name):
        yield Listed(name, PACKING, "An operating system's own file.")
    elif PurePosixPath(name).suffix.lower() == ".zip":
        yield from _zip(name, file, left, depth)
    elif len(content := file.read(handin.LARGEST + 1)) > handin.LARGEST:
        yield Listed(name, "foreign", "It is over 2 MB, so it is not a hand-in.")
    else:
        try:
            yield name, handin.loads(content)
        except handin.Foreign as error:
            if _RECEIPT.search(name) and b"Original filename:" in content:
                yield Listed(name, PACKING, "Blackboard's receipt for a file.")
            else:
                yield Listed(name, "foreign", str(error))
        except LessonError as error:
            yield Listed(name, "damaged", str(error))


def _zip(name: str, file: IO[bytes], left: _Allowance, depth: int) -> Iterator[Found]:
    """One student's huge zip is listed, and takes no room from the others."""
    if depth == 1:
        left = _Allowance(size=LARGEST_INNER)
    try:
        if depth == DEEPEST:
            raise LessonError(f"It lies inside {DEEPEST} zips")
        if depth and len(content := file.read(LARGEST_INNER + 1)) > LARGEST_INNER:
            raise LessonError("It is over 50 MB")
        archive = ZipFile(BytesIO(content) if depth else file)
        members = sorted(
            (m for m in archive.infolist() if not m.is_dir()), key=lambda m: m.filename
        )
        left.files -= len(members)
        left.size -= sum(member.file_size for member in members)
        if left.files < 0 or left.size < 0:
            raise LessonError("It holds too much")
    except LessonError as error:
        yield Listed(name, "unopened", f"{error}. Unpack it, and name the hand-ins in it.")
        return
    except _UNOPENED:
        yield Listed(name, "damaged", "It is not a whole zip.")
        return
    if not members:
        yield Listed(name, "foreign", "It is an empty zip.")
    for member in members:
        inner = f"{name}/{member.filename}".replace("\\", "/")
        if member.flag_bits & 1 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            yield Listed(inner, "unopened", "It has a password, or an unusual compression.")
            continue
        try:
            with archive.open(member) as opened:
                yield from _file(inner, opened, left, depth + 1)
        except _UNOPENED:
            yield Listed(inner, "damaged", "It cannot be unpacked.")

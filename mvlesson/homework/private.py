"""Writes keys, marks and reports, and keeps them out of anything that students get."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from mvlesson.errors import LessonError

PUBLISHED = (".mvlesson-site", ".mvlesson-homework")  # A folder that students get holds one.
ENDINGS = ("key.md", "marks.csv", "report.html", "gradebook.csv")


def patterns() -> list[str]:
    """Patterns, for git and for glob, that match names like week5-key.md and week5-key-2.md."""
    found = []
    for ending in ENDINGS:
        what, suffix = ending.split(".")
        found += [f"*-{what}.{suffix}", f"*-{what}-[0-9]*.{suffix}"]
    return found


def refuse_if_published(file: Path) -> None:
    """Refuses an assignment's file that lies in a site, since the key is written beside it."""
    own_folder = file.parent.resolve()
    for folder in (own_folder, *own_folder.parents):
        if any((folder / mark).exists() for mark in PUBLISHED):
            raise LessonError(
                f"Students get all of {folder}, and the key and the marks would go beside "
                f"{file.name}, inside it. Move that file out, with any key or marks beside it."
            )


def refuse_if_inside(folder: Path) -> None:
    """Refuses to publish a folder that holds a key, marks or a report."""
    for path in sorted(folder.rglob("*-*")):
        if any(path.match(pattern) for pattern in patterns()):
            raise LessonError(f"Students get all of {folder}, and {path} is private. Move it out.")


def write_beside(file: Path, texts: Mapping[str, str]) -> list[Path]:
    """Writes each text beside the assignment's file, and returns their paths.

    `texts` are by ending: for week5.toml, "marks.csv" goes to week5-marks.csv. The lecturer may
    have edited an earlier file, so none that differs is overwritten. Instead all the names get the
    first number that is free for all of them, as in week5-marks-2.csv.
    """
    refuse_if_published(file)
    contents = [text.encode("utf-8", "backslashreplace") for text in texts.values()]
    try:
        _hide_from_git(file.parent)
        for number in count(1):
            paths = [_path_beside(file, ending, number) for ending in texts]
            if all(map(_is_free_for, paths, contents)):
                break
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
    except OSError as error:
        raise LessonError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return paths


def _path_beside(file: Path, ending: str, number: int) -> Path:
    path = file.with_name(f"{file.stem}-{ending}")
    if number == 1:
        return path
    return path.with_stem(f"{path.stem}-{number}")


def _is_free_for(path: Path, content: bytes) -> bool:
    """Whether nothing would be lost by writing the content there."""
    return not path.exists() or (path.is_file() and path.read_bytes() == content)


def _hide_from_git(folder: Path) -> None:
    """Adds any pattern that it lacks to the folder's own .gitignore, which any repository obeys."""
    ignore = folder / ".gitignore"
    present = ignore.read_bytes().split() if ignore.exists() else []
    lacking = [pattern for pattern in patterns() if pattern.encode() not in present]
    if lacking:
        with ignore.open("a", encoding="utf-8", newline="\n") as file:
            print("\n# mvlesson's keys, marks and reports", *lacking, sep="\n", file=file)

"""Keys, marks and reports, which are for the lecturer alone."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path

from mvlesson.errors import LessonError

PUBLISHED = (".mvlesson-site", ".mvlesson-homework")  # a folder that students get holds one
ENDINGS = ("key.md", "marks.csv", "report.html", "gradebook.csv")


def patterns() -> list[str]:
    """For git and for glob: week5-key.md, and week5-key-2.md."""
    parts = (ending.partition(".") for ending in ENDINGS)
    return [f"*-{what}{tag}.{suffix}" for what, _, suffix in parts for tag in ("", "-[0-9]*")]


def refuse_if_published(file: Path) -> None:
    """Private files go beside the assignment's own, so that must not lie in a site."""
    for folder in (file.parent.resolve(), *file.parent.resolve().parents):
        if any((folder / mark).exists() for mark in PUBLISHED):
            raise LessonError(
                f"Students get all of {folder}, and the key and the marks would go beside "
                f"{file.name}, inside it. Move that file out, with any key or marks beside it."
            )


def refuse_if_inside(folder: Path) -> None:
    """Before a folder is published again."""
    for path in sorted(folder.rglob("*-*")):
        if any(map(path.match, patterns())):
            raise LessonError(f"Students get all of {folder}, and {path} is private. Move it out.")


def write_beside(file: Path, texts: Mapping[str, str]) -> list[Path]:
    """For week5.toml and "marks.csv", week5-marks.csv; or week5-marks-2.csv if that differs.

    The lecturer may have edited an earlier one, so none is ever overwritten.
    """
    refuse_if_published(file)
    contents = [text.encode("utf-8", "backslashreplace") for text in texts.values()]
    try:
        _hide_from_git(file.parent)
        for number in count(1):
            tag = f"-{number}." if number > 1 else "."
            paths = [file.with_name(f"{file.stem}-{end.replace('.', tag)}") for end in texts]
            if all(map(_is_free_for, paths, contents)):
                break
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
    except OSError as error:
        raise LessonError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return paths


def _is_free_for(path: Path, content: bytes) -> bool:
    return not path.exists() or (path.is_file() and path.read_bytes() == content)


def _hide_from_git(folder: Path) -> None:
    """Adds what is lacking to the folder's own .gitignore, which works in any repository."""
    ignore = folder / ".gitignore"
    present = ignore.read_bytes().split() if ignore.exists() else []
    if lacking := [pattern for pattern in patterns() if pattern.encode() not in present]:
        with ignore.open("a", encoding="utf-8", newline="\n") as file:
            print("\n# mvlesson's keys, marks and reports", *lacking, sep="\n", file=file)

"""A folder that is written again and again, and that may hold the user's own files too.

A file in it, the mark, lists the files that we wrote, and shows that the folder is ours.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mvlesson.errors import LessonError
from mvlesson.homework import private


@contextmanager
def drafting(folder: Path, mark: str, command: str) -> Iterator[Path]:
    """Gives an empty folder to write in. Its files go to `folder` only if all goes well."""
    try:
        empty = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
        if not (empty or (folder / mark).exists()):
            raise LessonError(f"{folder} was not written by {command}. Name a new or empty folder.")
        private.refuse_if_inside(folder)
        with tempfile.TemporaryDirectory() as scratch:
            draft = Path(scratch, "draft")  # with the usual permissions, which the folder takes
            draft.mkdir()
            yield draft
            # Without this, GitHub Pages drops every file whose name starts with an underscore.
            (draft / ".nojekyll").touch()
            _replace(folder, draft, mark)
    except OSError as error:
        raise LessonError(f"Cannot write {error.filename}: {error.strerror}.") from None


def files_of(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def written(folder: Path, mark: str) -> set[str]:
    """Returns the files that were written last time, and are still there."""
    if not (folder / mark).exists():
        return set()
    names = (folder / mark).read_text(encoding="utf-8").splitlines()
    return {name for name in names if (folder / name).exists()}


def _replace(folder: Path, draft: Path, mark: str) -> None:
    """Puts the draft in the place of the files that were written last time, and of no others."""
    files = files_of(draft)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / mark).touch()
    gone = written(folder, mark) - set(files)
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.relative_to(folder).as_posix() in gone:
            path.unlink()
            with suppress(OSError):  # its folder holds something else
                os.removedirs(path.parent)
    shutil.copytree(draft, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    (folder / mark).write_text("\n".join(files), encoding="utf-8", newline="\n")

"""Where drawn pages are kept, and what decides whether one is still right.

A page's key is a digest of its notebook, the course, and the code that draws it. A
lecturer's notebook may also read files, which only running it shows. KEY.json lists those, and the
page's folder is named by the key and their contents.
"""

import atexit
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

import mvlesson
from mvlesson.course import ASSETS, Course, Page

CACHE = "MVLESSON_CACHE"  # names another folder for it
READ = "read.json"  # in a draft: the files that its notebook read
_UNUSED = 14 * 24 * 3600  # seconds after which what no one has used is removed
_LIBRARIES = (
    *("marimo", "markdown", "pymdown-extensions", "pygments", "jinja2", "quickjs-ng", "fonttools"),
    *("matplotlib", "mpmath", "numpy", "pandas", "scipy", "sympy"),
)
# A change to these parts of the package does not make any page be drawn again.
_NOT_DRAWING = {"assets", "notebooks", "homework", "room", "serve", "site", "cli.py", "lecturer"}


def digest(contents: Iterable[bytes]) -> str:
    """Returns a short name that changes whenever any of the contents does."""
    hashes = [sha256(content).digest() for content in contents]
    return sha256(b"".join(hashes)).hexdigest()[:16]


def users_cache() -> Path:
    """Returns the folder that holds the drawn pages, and the browser's Python."""
    return Path(os.environ.get(CACHE) or user_cache_path("mvlesson", appauthor=False)).resolve()


def home() -> Path:
    """Returns the folder in which drawn pages are kept."""
    return _writable(users_cache() / "pages")


@cache
def _writable(folder: Path) -> Path:
    """Returns that folder. If it cannot be written, returns a temporary one for this process."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="mvlesson-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def key(page: Page, course: Course) -> str:
    """Returns a digest of all that is known to decide the page before its notebook has run."""
    seen = course.seen_from(page).json  # The process that draws the page is given this same text.
    setting = repr((code(), page.slug, page.file, seen))
    return digest([setting.encode(), _state(page.notebook)])


def find(key: str) -> Path | None:
    """Returns the folder of the page with this key, if it is whole. This counts as a use of it."""
    record = home() / f"{key}.json"
    try:
        folder = _folder(key, json.loads(record.read_bytes()))
        for used in (record, folder):
            os.utime(used)
    except (OSError, ValueError):
        return None
    return folder if (folder / "index.html").exists() else None


def keep(key: str, draft: Path) -> Path:
    """Makes a finished draft the page's folder."""
    read = json.loads((draft / READ).read_bytes())
    folder = _folder(key, read["files"])
    if any(_changed_since(Path(file), read["started"]) for file in read["files"]):
        # The drawing may show the file as it was. Under a random name it is used only this once.
        folder = folder.with_name(digest([os.urandom(16)]))
    (draft / READ).unlink()
    shutil.rmtree(folder, ignore_errors=True)  # Part of an earlier folder may still be there.
    draft.rename(folder)
    (home() / f"{key}.json").write_text(json.dumps(read["files"]), encoding="utf-8")
    _tidy()
    return folder


def turn(key: str) -> FileLock:
    """Returns a lock, so that two processes never make the same thing at once."""
    home().mkdir(parents=True, exist_ok=True)
    return FileLock(home() / f"{key}.lock")


@contextmanager
def draft() -> Iterator[Path]:
    """Gives an empty folder on the cache's own disk, so that it can be renamed into the cache."""
    with tempfile.TemporaryDirectory(dir=home(), ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "draft")
        folder.mkdir()
        yield folder


def look_again() -> None:
    """Makes the next key take account of any change to the package's own files."""
    code.cache_clear()


@cache
def libraries() -> str:
    """Returns the versions of Python and of the libraries that can change a page."""
    found = [sys.version]
    for name in _LIBRARIES:
        with suppress(PackageNotFoundError):
            found.append(f"{name} {version(name)}")
    return ", ".join(found)


@cache
def code() -> str:
    """Returns a digest of the code, templates and data that pages are drawn from.

    Scripts and style sheets are not part of it, since a page only names them.
    """
    package = Path(mvlesson.__file__).parent
    parts = [part for part in package.iterdir() if part.name not in _NOT_DRAWING]
    files = [part for part in parts if part.suffix == ".py"]
    files += [file for part in parts if part.is_dir() for file in part.rglob("*.py")]
    files += [*ASSETS.rglob("*.html"), *ASSETS.glob("data/*.csv")]
    return digest([libraries().encode(), *map(_state, sorted(files))])


def _folder(key: str, read: Sequence[str]) -> Path:
    """Returns the folder for this key, with the files that its notebook `read` as they are now."""
    states = [_state(Path(file)) for file in read]
    return home() / digest([key.encode(), *states])


def _state(path: Path) -> bytes:
    """Returns a digest of a file's contents, or the names in a folder."""
    try:
        if path.is_dir():
            names = (entry.name for entry in path.iterdir())
            return repr(sorted(name for name in names if name[0] not in "_.")).encode()
        stat = path.stat()
        # Some disks give two quick savings the same time, so a fresh file is always read.
        if time.time() - stat.st_mtime < 3:
            return sha256(path.read_bytes()).digest()
        return _hashed(path, (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size))
    except OSError:
        return b""


@lru_cache(maxsize=4096)
def _hashed(file: Path, stamp: tuple[int, ...]) -> bytes:
    """The file is read again only when its `stamp`, its times and size, has changed."""
    return sha256(file.read_bytes()).digest()


def _changed_since(file: Path, moment: float) -> bool:
    return file.is_file() and moment < file.stat().st_mtime <= time.time()


def _tidy() -> None:
    """Removes whatever has not been used for two weeks."""
    for entry in home().iterdir():
        with suppress(OSError):  # another process may be tidying too
            if entry.stat().st_mtime > time.time() - _UNUSED:
                continue
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()

"""The browser's Python, as four archives that are built once and kept in the user's cache.

    pyodide     the interpreter
    library     the modules that the pages import, as bytecode
    course      our own modules, as bytecode, and the templates
    rest        every other module, as source: fetched only when one of them is wanted

An archive is gzip of a line of JSON, with each file's name and size, and then the files. Its name
ends in .bin, because some hosts unpack a .gz on the way.
"""

import gzip
import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

import mvlesson
from mvlesson.course import ASSETS
from mvlesson.errors import LessonError
from mvlesson.site import fetch

CACHE = "MVLESSON_CACHE"  # names another folder for it
FOLDER = "python"  # within a site

_HERE = Path(__file__).parent
_NOT_IN_THE_BROWSER = {"data", "figures", "lesson", "room", "serve", "simulations", "site", "ui"}
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_KEPT = 30 * 24 * 3600  # seconds for which an archive that no site has used stays in the cache

Files = dict[str, bytes]


def write_python(folder: Path) -> None:
    """Writes `folder/python/`. Pages import its python.js; all else there is named by content."""
    cache = cache_folder()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "lock"):
            files = {name: path.read_bytes() for name, path in _archives(cache).items()}
    except OSError as error:
        raise LessonError(
            f"Cannot keep Python for the browser in {cache}: {error.strerror}. "
            f"Set {CACHE} to another folder."
        ) from None
    files["worker"] = (ASSETS / "site" / "worker.js").read_bytes()
    target, listed = folder / FOLDER, {}
    target.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        file = target / f"{name}-{digest([content])}.bin"
        file.write_bytes(content)
        listed[name] = {"file": file.name, "size": len(content)}
    client = (ASSETS / "site" / "python.js").read_text(encoding="utf-8")
    (target / "python.js").write_text(f"const FILES = {json.dumps(listed)};\n{client}", "utf-8")


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE) or user_cache_path("mvlesson", appauthor=False)).resolve()


def digest(contents: Iterable[bytes]) -> str:
    return sha256(b"".join(sha256(content).digest() for content in contents)).hexdigest()[:12]


def fetched(cache: Path) -> Path:
    """The folder that `fetch` filled. It appears whole or not at all."""
    pins = repr((fetch.PYODIDE, fetch.WHEELS, fetch.UNUSED_FOLDERS, fetch.UNUSED_ENDINGS))
    home = cache / f"pyodide-{digest([pins.encode()])}"
    if not home.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            (new := Path(scratch, "new")).mkdir()
            fetch.fetch(new)
            new.rename(home)
    return home


def _archives(cache: Path) -> dict[str, Path]:
    home, course = fetched(cache), _course()
    recipe = [Path(__file__), _HERE / "rehearsal.py", ASSETS / "site" / "rehearse.mjs"]
    key = digest([_joined(course), *(file.read_bytes() for file in recipe)])
    (store := home / "archives").mkdir(exist_ok=True)
    record = store / f"{key}.json"
    if not record.exists():
        names = {name: _stored(store, files) for name, files in _build(home, course).items()}
        _write_whole(record, json.dumps(names).encode())
    archives = {name: store / file for name, file in json.loads(record.read_bytes()).items()}
    for used in (record, *archives.values()):  # the record first, so that it is the first to go
        os.utime(used)
    for file in store.iterdir():
        if file.stat().st_mtime < time.time() - _KEPT:
            file.unlink()
    return archives


def _course() -> Files:
    """entry.py stands alone there, since this package's `__init__` needs marimo."""
    package = Path(mvlesson.__file__).parent
    files = {"entry.py": (_HERE / "entry.py").read_bytes()}
    for path in package.rglob("*.py"):
        inside = path.relative_to(package)
        if inside.parts[0] not in {*_NOT_IN_THE_BROWSER, "assets", "notebooks"}:
            files[f"mvlesson/{inside.as_posix()}"] = path.read_bytes()
    for path in [*ASSETS.rglob("*.html"), *ASSETS.glob("data/*.csv")]:
        files[f"assets/{path.relative_to(ASSETS).as_posix()}"] = path.read_bytes()
    return files


def _build(home: Path, course: Files) -> dict[str, Files]:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, content in course.items():
            (work / "course" / name).parent.mkdir(parents=True, exist_ok=True)
            (work / "course" / name).write_bytes(content)
        shutil.copy(_HERE / "rehearsal.py", work)
        fetch.run(
            [fetch.program("node"), ASSETS / "site" / "rehearse.mjs", home, work],
            "The course did not run in Pyodide, which needs Node 18 or later.",
        )
        library, course = _read(work / "library"), _read(work / "course")
    rest = {}
    for name, content in _read(home / "library").items():
        if not name.endswith((".py", ".so")):  # data, which is opened without an import
            library[name] = content
        elif name not in library and f"{name}c" not in library:
            rest[name] = content
    modules = [name.partition(".")[0].removesuffix("/__init__").replace("/", ".") for name in rest]
    library["rest.txt"] = "\n".join(sorted(modules)).encode()
    package = home / "node_modules" / "pyodide"
    pyodide = {name: (package / name).read_bytes() for name in _INTERPRETER}
    info = json.loads((package / "pyodide-lock.json").read_bytes())["info"]
    pyodide["info.json"] = json.dumps(info).encode()
    return {"pyodide": pyodide, "library": library, "course": course, "rest": rest}


def _read(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _joined(files: Files) -> bytes:
    sizes = [(name, len(files[name])) for name in sorted(files)]
    return b"".join([json.dumps(sizes).encode(), b"\n", *(files[name] for name, _ in sizes)])


def _stored(store: Path, files: Files) -> str:
    plain = _joined(files)
    archive = store / f"{digest([plain])}.bin"
    if not archive.exists():
        _write_whole(archive, gzip.compress(plain, mtime=0))
    return archive.name


def _write_whole(file: Path, content: bytes) -> None:
    part = file.with_suffix(".part")
    part.write_bytes(content)
    part.replace(file)

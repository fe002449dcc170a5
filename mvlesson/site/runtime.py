"""The browser's Python, as four archives that are built once and kept in the user's cache.

    pyodide     the interpreter, and under python/ the modules that it needs to start
    library     the other modules that the pages import, as bytecode
    course      our own modules, as bytecode, and the templates
    rest        numpy, and every other module: fetched for a listing, or when one is wanted

An archive is a line of JSON, with each file's name and size, and then the files. The first is
gzip, which a browser can unpack. The others are xz, which is smaller, and Python unpacks them.
A name ends in .bin, because some hosts unpack a .gz on the way.
"""

import gzip
import json
import lzma
import os
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

import mvlesson
from mvlesson.course import ASSETS, WHOLE, Course
from mvlesson.markup.modules import bundle
from mvlesson.pages.cache import digest
from mvlesson.site import fetch, licences
from mvlesson.site.cache import Cache, opened
from mvlesson.site.fetch import Files

FOLDER = "python"  # within a site

_HERE = Path(__file__).parent
_NOT_IN_THE_BROWSER = {
    "data",
    "figures",
    "insides",
    "lecturer",
    "lesson",
    "pages",
    "revise",
    "room",
    "serve",
    "simulations",
    "site",
    "ui",
}
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_TRACE = ASSETS / "site" / "tracing.mjs"
_DATE = 1_000_000_000  # of every unpacked file, since Python judges its kept bytecode by dates


def write_python(folder: Path, course: Course = WHOLE) -> None:
    """Writes `folder/python/`, and its licences. Pages load its browser.js and python.js.

    Git may change the line ends of a text file, so only the archives have their sizes recorded.
    """
    with opened() as cache:
        archives, notices = _archives(cache), licences.of_python(cache.downloads)
    target, listed = folder / FOLDER, {}
    target.mkdir(parents=True, exist_ok=True)
    for name, content in archives.items():
        file = target / f"{name}-{digest([content])}.bin"
        file.write_bytes(content)
        listed[name] = {"file": file.name, "size": len(content)}
    built = {"ARCHIVES": listed, "WORKER": bundle("site/worker.js")}
    built["COURSE"] = "" if course == WHOLE else course.public.json  # "" means our whole course.
    (target / "python.js").write_bytes(bundle("site/python.js", {"site/built.js": built}).encode())
    (target / "browser.js").write_bytes(bundle("site/browser.js").encode())
    licences.add(folder, notices)


def _archives(cache: Cache) -> Files:
    """Returns the archives. They are built again if the code has changed, or one is damaged.

    The cache has a record for each state of our code, which names the entries of its archives.
    """
    course = _course()
    files = [Path(__file__), _HERE / "fetch.py", _HERE / "tracing.py", _TRACE]
    recipe = digest(file.read_bytes() for file in files)
    record = f"record-{digest([recipe.encode(), _joined(course)])}"
    entries = json.loads(cache.get(record) or "{}")
    archives = {name: cache.get(entry) or b"" for name, entry in entries.items()}
    if archives and all(archives.values()):
        return archives
    for name, contents in _build(cache, recipe, course).items():
        plain = _joined(contents)
        entries[name] = f"{name}-{digest([recipe.encode(), plain])}"
        archives[name] = cache.get(entries[name]) or _compressed(name, plain)
        cache.put(entries[name], archives[name])
    cache.put(record, json.dumps(entries).encode())
    return archives


def _compressed(name: str, plain: bytes) -> bytes:
    if name == "pyodide":
        return gzip.compress(plain, mtime=0)
    effort = 1 if name == "rest" else 6  # The rest is large, and no mark waits for it.
    return lzma.compress(plain, filters=[{"id": lzma.FILTER_LZMA2, "preset": effort, "pb": 0}])


def _course() -> Files:
    """Returns our own files for the browser.

    entry.py goes outside the package, because the `__init__` of `site` needs marimo.
    """
    package = Path(mvlesson.__file__).parent
    files = {"entry.py": (_HERE / "entry.py").read_bytes()}
    for path in package.rglob("*.py"):
        inside = path.relative_to(package)
        if inside.parts[0] not in {*_NOT_IN_THE_BROWSER, "assets", "notebooks"}:
            files[f"mvlesson/{inside.as_posix()}"] = path.read_bytes()
    for path in [*ASSETS.rglob("*.html"), *ASSETS.glob("data/*.csv")]:
        files[f"assets/{path.relative_to(ASSETS).as_posix()}"] = path.read_bytes()
    return files


def _build(cache: Cache, recipe: str, course: Files) -> dict[str, Files]:
    """Runs tracing.py in Pyodide, and returns the files of each archive.

    The libraries' bytecode is kept, so that a change to the course compiles only the course.
    """
    node, package = fetch.program("node"), fetch.pyodide(cache.downloads)
    sources = fetch.library(cache.downloads, package["python_stdlib.zip"])
    bytecode = f"bytecode-{recipe}"
    with tempfile.TemporaryDirectory() as scratch:
        home, work = Path(scratch, "home"), Path(scratch, "work")
        _write(home / "pyodide", package)
        _write(home / "library", sources)
        _write(home / "bytecode", _split(cache.get(bytecode) or _joined({})))
        _write(work / "course", course)
        shutil.copy(_HERE / "tracing.py", work)
        fetch.run(
            [node, _TRACE, home, work],
            "The course did not run in Pyodide, which needs Node 18 or later.",
        )
        cache.put(bytecode, _joined(_read(home / "bytecode")))
        folders = ("start", "library", "course", "rest")
        start, library, course, rest = (_read(work / name) for name in folders)
    # tracing.py has sorted the modules that were imported. These are all the other files.
    for name, content in sources.items():
        if any(name in chosen or f"{name}c" in chosen for chosen in (start, library, rest)):
            continue
        is_data = not name.endswith((".py", ".so"))  # It is opened without an import.
        if is_data and not _is_numpys(name):
            library[name] = content
        else:
            rest[name] = content
    # The worker fetches the rest if a page imports a module on this list. numpy is not listed,
    # because sympy looks for it and does without.
    wanted = [name.partition(".")[0] for name in rest if not _is_numpys(name)]
    modules = [name.removesuffix("/__init__").replace("/", ".") for name in wanted]
    library["rest.txt"] = "\n".join(sorted(modules)).encode()
    pyodide = {name: package[name] for name in _INTERPRETER}
    pyodide |= {f"python/{name}": content for name, content in start.items()}
    info = json.loads(package["pyodide-lock.json"])["info"]
    pyodide["info.json"] = json.dumps(info).encode()
    return {"pyodide": pyodide, "library": library, "course": course, "rest": rest}


def _is_numpys(name: str) -> bool:
    return name.startswith(("numpy/", "numpy-", "numpy."))


def _read(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
        os.utime(folder / name, (_DATE, _DATE))


def _joined(files: Files) -> bytes:
    """Returns an archive, before it is compressed. `_split` takes one apart."""
    sizes = [(name, len(files[name])) for name in sorted(files)]
    return b"".join([json.dumps(sizes).encode(), b"\n", *(files[name] for name, _ in sizes)])


def _split(joined: bytes) -> Files:
    stream = BytesIO(joined)
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}

"""Pyodide and the libraries that run in it, fetched once by npm and pip."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from mvlesson.errors import LessonError

PYODIDE = "pyodide@314.0.8"
PYTHON = "3.14"
WHEELS = {  # by platform
    "pyemscripten_2026_0_wasm32": (
        "jinja2==3.1.6",
        "lark==1.3.1",
        "markdown==3.11.5",
        "mpmath==1.3.0",
        "numpy==2.6.0",
        "sympy==1.14.0",
    ),
    # It has no wheel for Pyodide, but each of its wheels holds a pure Python version too.
    "win_amd64": ("markupsafe==3.0.4",),
}

UNUSED_FOLDERS = ("tests", "benchmarks", "f2py", "include", "_examples", "_pyinstaller")
UNUSED_ENDINGS = (".pyi", ".pyd", ".pxd", ".a", ".c", ".g4", "/RECORD")
_NEEDS_NETWORK = "That needs a network, the first time only."


def fetch(folder: Path) -> None:
    """Fills `node_modules/`, and `library/` with the standard library and the wheels' contents."""
    program("node")
    install = [
        "install",
        "--prefix",
        str(folder),
        "--no-save",
        "--no-package-lock",
        "--ignore-scripts",
    ]
    quietly = ["--no-audit", "--no-fund", "--no-update-notifier", "--fetch-retries=1"]
    run(
        [program("npm"), *install, *quietly, PYODIDE],
        f"npm could not fetch {PYODIDE}. {_NEEDS_NETWORK}",
    )
    (folder / "node_modules" / ".package-lock.json").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as wheels:
        for platform, names in WHEELS.items():
            download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", wheels]
            target = ["--platform", platform, "--python-version", PYTHON]
            run(
                [sys.executable, "-m", "pip", *download, *target, *names],
                f"pip could not fetch the libraries for Pyodide. {_NEEDS_NETWORK}",
            )
        for file in [folder / "node_modules/pyodide/python_stdlib.zip", *Path(wheels).iterdir()]:
            with ZipFile(file) as archive:
                used = [name for name in archive.namelist() if _is_used(name)]
                archive.extractall(folder / "library", used)


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise LessonError(
        f"Python for the browser is prepared with Node and npm, and there is no {name} here. "
        "Install Node 18 or later from nodejs.org, or on Debian or Ubuntu: sudo apt install npm"
    )


def run(command: list[str | Path], failure: str) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last = [line[:300] for line in done.stderr.strip().splitlines()[-12:]]
        raise LessonError("\n".join([failure, *last]))


def _is_used(name: str) -> bool:
    return not ({*UNUSED_FOLDERS} & {*name.split("/")} or name.endswith(UNUSED_ENDINGS))

"""Pyodide and the libraries that run in it: fetched by npm and pip, and held to pinned hashes."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from mvlesson.errors import LessonError

Files = dict[str, bytes]


@dataclass(frozen=True)
class Pin:
    """A file to fetch, and the hash that it must have."""

    file: str
    sha256: str

    @property
    def name(self) -> str:
        return self.file.split("-")[0]

    @property
    def version(self) -> str:
        return self.file.removesuffix(".tgz").split("-")[1]

    def is_met_in(self, folder: Path) -> bool:
        path = folder / self.file
        return path.exists() and sha256(path.read_bytes()).hexdigest() == self.sha256


PYTHON = "3.14"
PYODIDE = Pin(
    "pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
WHEELS = (
    Pin(
        "jinja2-3.1.6-py3-none-any.whl",
        "85ece4451f492d0c13c5dd7c13a64681a86afae63a5f347908daf103ce6d2f67",
    ),
    Pin(
        "lark-1.3.1-py3-none-any.whl",
        "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12",
    ),
    Pin(
        "markdown-3.11.5-py3-none-any.whl",
        "4bf779938bcae68e41a4dafe94d1162e15ceb29ef2812d2507642c82bc608151",
    ),
    # It has no wheel for Pyodide, but each of its wheels holds a pure Python version too.
    Pin(
        "markupsafe-3.0.4-cp314-cp314-win_amd64.whl",
        "c1bc67752d5f21013cfe430df4062441714eab79f65a6a05e01505957e9c35fe",
    ),
    Pin(
        "mpmath-1.3.0-py3-none-any.whl",
        "a0b2b9fe80bbcd81a6647ff13108738cfb482d481d826cc0e02f5b35e5c88d2c",
    ),
    Pin(
        "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    ),
    Pin(
        "sympy-1.14.0-py3-none-any.whl",
        "e091cc3e99d2141a0ba2847328f5479b05d94a6635cb96148ccb3f34671bd8f5",
    ),
)

_UNUSED_FOLDERS = {"tests", "benchmarks", "f2py", "include", "_examples", "_pyinstaller"}
_UNUSED_ENDINGS = (".pyi", ".pyd", ".pxd", ".a", ".c", ".g4", "/RECORD")


def download(folder: Path) -> None:
    """Fetches each pinned file that `folder` lacks, or holds with the wrong hash."""
    folder.mkdir(exist_ok=True)
    for pin in (PYODIDE, *WHEELS):
        if pin.is_met_in(folder):
            continue
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            failure = f"Could not fetch {pin.file}. That needs a network, the first time only."
            run(_command(pin, scratch), failure)
            if not pin.is_met_in(Path(scratch)):
                raise LessonError(
                    f"What was fetched as {pin.file} does not have its pinned hash, and was not "
                    "used. Try again, on another network or without a mirror."
                )
            Path(scratch, pin.file).replace(folder / pin.file)


def _command(pin: Pin, target: str) -> list[str | Path]:
    """Returns the npm or pip command that puts this file into the folder `target`."""
    if pin == PYODIDE:
        program("node")  # It is needed later, so its absence is reported before the download.
        options = ["--ignore-scripts", "--no-update-notifier", "--fetch-retries=1"]
        package = f"{pin.name}@{pin.version}"
        return [program("npm"), "pack", *options, "--pack-destination", target, package]
    platform = pin.file.removesuffix(".whl").split("-")[-1]
    options = ["--quiet", "--no-deps", "--no-cache-dir", "--only-binary=:all:", "--dest", target]
    options += ["--platform", platform, "--python-version", PYTHON]
    return [sys.executable, "-m", "pip", "download", *options, f"{pin.name}=={pin.version}"]


def pyodide(downloads: Path) -> Files:
    """Returns the files of Pyodide's package."""
    files: Files = {}
    with tarfile.open(downloads / PYODIDE.file) as archive:
        for member in archive:
            if opened := archive.extractfile(member):
                files[PurePosixPath(member.name).name] = opened.read()
    return files


def library(downloads: Path, standard: bytes) -> Files:
    """Returns the files that we may use, from the standard library's zip and from the wheels."""
    files: Files = {}
    wheels = [(downloads / pin.file).read_bytes() for pin in WHEELS]
    for zipped in (standard, *wheels):
        with ZipFile(BytesIO(zipped)) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if _is_used(name)}
    return files


def _is_used(name: str) -> bool:
    if _UNUSED_FOLDERS.intersection(name.split("/")):
        return False
    return not name.endswith(("/", *_UNUSED_ENDINGS))


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise LessonError(
        f"Python for the browser is prepared with Node and npm, and there is no {name} here. "
        "Install Node 18 or later from nodejs.org, or on Debian or Ubuntu: sudo apt install npm"
    )


def run(command: list[str | Path], failure: str) -> None:
    """Runs a command. If it fails, raises `failure` with the last lines that it printed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last = [line[:300] for line in done.stderr.strip().splitlines()[-12:]]
        raise LessonError("\n".join([failure, *last]))

"""Writes licences.txt. Whatever puts others' work into a site adds its notices to that file.

A package's own text is used where it carries one. The rest are in assets/licences.
"""

import re
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from mvlesson.course import ASSETS
from mvlesson.site import fetch

FILE = "licences.txt"

_RULE = "=" * 80
_LICENCE = re.compile(r"\.dist-info/(licenses/.*[^/]|LICENSE)$")  # within a wheel
_ENCODING = "utf-8-sig"  # Many hosts name no encoding, so the file starts with a mark that does.


def add(folder: Path, notices: list[str]) -> None:
    """Adds the notices that the file lacks, after our own. A notice's first line is its title."""
    file, text = folder / FILE, "Licences and credits for everything in these pages\n"
    if file.exists():
        text = file.read_text(encoding=_ENCODING)
    for notice in [*_of_the_course(), *notices]:
        title, *lines = notice.strip().splitlines()
        heading = f"\n\n{_RULE}\n{title}\n{_RULE}\n"
        if heading not in text:
            text += heading + "\n".join(lines) + "\n"
    file.write_text(text, encoding=_ENCODING, newline="\n")


def of_python(downloads: Path) -> list[str]:
    version = fetch.PYODIDE.version
    pyodide = (
        f"Pyodide {version}\n\n"
        "Pyodide is used unchanged, under the Mozilla Public License 2.0. Its source is at\n"
        f"https://github.com/pyodide/pyodide/tree/{version}"
    )
    wheels = [_of_wheel(downloads, pin) for pin in fetch.WHEELS]
    return [pyodide, _kept("mpl"), _kept("cpython"), _kept("interpreter"), *wheels]


def of_style() -> list[str]:
    """Returns the notices of KaTeX and the fonts, and of marimo, from which we take them."""
    return [_installed("marimo"), _kept("katex"), _kept("fonts")]


def _of_the_course() -> list[str]:
    credits = (ASSETS / "data" / "README.md").read_text(encoding="utf-8")
    return [_installed("mvlesson"), credits.removeprefix("# ")]


def _of_wheel(downloads: Path, pin: fetch.Pin) -> str:
    parts = [f"{pin.name} {pin.version}"]
    with ZipFile(downloads / pin.file) as wheel:
        for name in sorted(filter(_LICENCE.search, wheel.namelist()), key=len):
            parts += [f"--- {name} ---", wheel.read(name).decode(errors="replace")]
    return "\n\n".join(parts)


def _installed(name: str) -> str:
    package = distribution(name)
    [licence] = (file for file in package.files or () if _LICENCE.search(file.as_posix()))
    return f"{name} {package.version}\n\n{licence.read_text(encoding='utf-8')}"


def _kept(name: str) -> str:
    return (ASSETS / "licences" / f"{name}.txt").read_text(encoding="utf-8")

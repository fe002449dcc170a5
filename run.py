"""Open the course, or test it, with nothing installed but Python.

python run.py [ARGUMENTS]    the `mvlesson` command
python run.py test           the tests

The first run installs what is needed into .venv. Later runs need no network.
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import hashlib
import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

NO_ENSUREPIP = """This Python cannot set up pip, because it has no ensurepip. On Debian or Ubuntu:

    sudo apt install python3-venv
"""


def quietly(*command: str) -> str:
    """Runs a module in .venv. Returns what it said if it failed, and nothing otherwise."""
    done = subprocess.run(
        [PYTHON, "-m", *command], cwd=ROOT, capture_output=True, text=True, errors="replace"
    )
    return f"{done.stdout}{done.stderr}\n" if done.returncode else ""


def install(extras: str) -> None:
    """Installs the course into .venv, unless that was done for this folder and pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = VENV / f"installed{extras}"
    if PYTHON.exists() and done.exists() and done.read_text() == wanted:
        return
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    done.write_text("")  # fails here, with its cause, if .venv cannot be written
    print("Installing into .venv. This takes about a minute, once.", flush=True)
    if quietly("pip", "--version") and (failure := quietly("ensurepip")):
        sys.exit(NO_ENSUREPIP if "No module named ensurepip" in failure else failure)
    if failure := quietly("pip", "install", "--quiet", "--no-compile", "-e", f".{extras}"):
        sys.exit(f"{failure}The installation failed, as pip says above. It needs a network.")
    # pip would spend most of its time compiling, on one core, and with the libraries' own tests.
    # Python compiles any file that is missed here when it is first imported.
    quietly("compileall", "-qq", "-j", "0", "-x", r"[/\\]tests[/\\]", ".venv", "mvlesson")
    for stamp in (VENV / "installed", done):
        stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("mvlesson needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    try:
        install("[test]" if testing else "")
    except OSError as error:
        sys.exit(
            f"Cannot install into {VENV}: {error.strerror or error}. "
            "Copy the course to a folder that you can write in."
        )
    if testing:
        return run("pytest", "-n", "2", "--dist", "worksteal", *arguments[1:], folder=ROOT)
    # This lets the course suggest commands in the form in which it was started.
    os.environ["MVLESSON_STARTED"] = f"{sys.orig_argv[0]}\n{sys.argv[0]}"
    return run("mvlesson", *arguments)


def run(*command: str, folder: Path | None = None) -> int:
    """Runs a module in .venv, and returns its exit status."""
    with subprocess.Popen([PYTHON, "-m", *command], cwd=folder) as child:
        with suppress(KeyboardInterrupt):  # Ctrl-C reaches the child too, which then stops
            child.wait()
        return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)  # as a shell reports Ctrl-C

"""Open the course, or test it, with nothing installed but Python.

python run.py [ARGUMENTS]    the `mvlesson` command
python run.py test           the tests

The first run installs what is needed into .venv. Later runs need no network.
"""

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


def install(extras: str) -> None:
    """Unless it was already done for this folder and this pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    done = VENV / f"installed{extras}"
    if PYTHON.exists() and done.exists() and done.read_text() == wanted:
        return
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    subprocess.run([PYTHON, "-m", "ensurepip"], capture_output=True)  # a .venv from uv has no pip
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed. The first run needs a network.")
    for stamp in (VENV / "installed", done):
        stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("mvlesson needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    install("[test]" if testing else "")
    command = (
        ["pytest", "-n", "2", "--dist", "worksteal", *arguments[1:]]
        if testing
        else ["mvlesson", *arguments]
    )
    with subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT if testing else None) as child:
        with suppress(KeyboardInterrupt):  # Ctrl-C reaches the child too, which then stops
            child.wait()
        return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

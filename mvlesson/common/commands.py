"""Commands for the user to type, in the form in which they started this one."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

STARTED = "MVLESSON_STARTED"  # run.py sets this variable to its command, one word to a line.


def command(*arguments: str) -> str:
    """A line to type in this system's shell, which runs mvlesson with these arguments."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*_program(), *arguments])


def _program() -> list[str]:
    """The words that started mvlesson this time."""
    if STARTED in os.environ:
        return os.environ[STARTED].split("\n")
    if sys.orig_argv[1:3] == ["-m", "mvlesson"]:
        return sys.orig_argv[:3]
    # `uv run` sets this. It puts mvlesson on the PATH only for as long as it runs.
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        return ["uv", "run", "mvlesson"]
    off_path = Path(sys.argv[0]).stem == "mvlesson" and not shutil.which("mvlesson")
    return [sys.argv[0] if off_path else "mvlesson"]

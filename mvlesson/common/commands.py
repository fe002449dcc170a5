"""Commands for the user to type, in the form in which they started this one."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

STARTED = "MVLESSON_STARTED"  # run.py sets it to its own command, a word on each line


def command(*arguments: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*_program(), *arguments])


def _program() -> list[str]:
    if STARTED in os.environ:
        return os.environ[STARTED].split("\n")
    if sys.orig_argv[1:3] == ["-m", "mvlesson"]:
        return sys.orig_argv[:3]
    if "UV_RUN_RECURSION_DEPTH" in os.environ:  # set by `uv run`, whose PATH ends with it
        return ["uv", "run", "mvlesson"]
    off_path = Path(sys.argv[0]).stem == "mvlesson" and not shutil.which("mvlesson")
    return [sys.argv[0] if off_path else "mvlesson"]

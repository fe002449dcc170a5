"""Runs a listing: the course's own where a lesson runs, and a student's only in their browser."""

import io
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

LONGEST = 20_000  # characters of output
_NAME = "listing"
_ABSENT = "The browser's Python has numpy, sympy and mpmath, but not that."


def printed(program: str) -> str:
    """What one of the course's own listings prints.

    Open notebooks are threads that share one standard output, so it gets a `print` of its own.
    """
    text = io.StringIO()
    exec(program, {"print": partial(print, file=text)})
    return text.getvalue().rstrip()


class _Output(io.StringIO):
    """Keeps what is printed, and stops a program that prints too much."""

    def write(self, text: str) -> int:
        room = LONGEST - self.tell()
        written = super().write(text[:room])
        if len(text) > room:
            raise OverflowError(f"It was stopped after printing {LONGEST:,} characters.")
        return written


def tried(program: str) -> tuple[str, str]:
    """What an edited listing prints, and why it stopped if it failed."""
    output, fault = _Output(), ""
    try:
        with redirect_stdout(output), redirect_stderr(output):
            exec(compile(program, _NAME, "exec"), {"__name__": "__main__"})
    except SyntaxError as error:
        fault = f"Line {error.lineno}: {type(error).__name__}: {error.msg}"
    except SystemExit:
        pass
    except Exception as error:
        fault = _described(error)
    return output.getvalue().rstrip(), fault


def _described(error: Exception) -> str:
    """The error, after the number of the listing's line that raised it."""
    said = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == _NAME]
    if lines:
        said = f"Line {lines[-1]}: {said}"
    if isinstance(error, ModuleNotFoundError):
        said += f"\n{_ABSENT}"
    return said[:LONGEST]

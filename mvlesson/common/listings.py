"""Runs a listing: the course's own where a lesson runs, and a student's only in their browser."""

import io
import traceback
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

LONGEST = 20_000  # characters of output
_NAME = "listing"
_ABSENT = "The browser's Python has numpy, sympy and mpmath, but not that."


def printed(program: str) -> str:
    """Visitors share one standard output, so the program gets a `print` of its own."""
    text = io.StringIO()
    exec(program, {"print": partial(print, file=text)})
    return text.getvalue().rstrip()


class _Output(io.StringIO):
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
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join([f"Line {f.lineno}: " for f in frames if f.filename == _NAME][-1:])
        hint = f"\n{_ABSENT}" if isinstance(error, ModuleNotFoundError) else ""
        fault = f"{line}{type(error).__name__}: {error}{hint}"[:LONGEST]
    return output.getvalue().rstrip(), fault

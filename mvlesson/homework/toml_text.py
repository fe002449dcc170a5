"""TOML as lecturers write it, with advice on the slips that TeX and word processors cause."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from mvlesson.errors import LessonError

LITERAL = (
    "Between double quotes TOML takes a backslash for an escape. "
    "Put text with TeX between single quotes: '…', or '''…''' for several lines."
)
_ADVICE = {  # for a line that is not TOML: the first that fits
    "= *[“”‘’]": "Use straight quotes, not curly ones.",
    r"= *'[^']*\w'[\w ][^=]*'": "An apostrophe ends '…'. Put text that has one between '''…'''.",
    r"\\": LITERAL,
    r"= *\{[^}]*$": "Keep { … } on one line, or use a table such as [question.givens].",
}
# TOML would quietly turn the start of \beta, \frac, \nu, \rho or \times into a control character.
_QUIET_ESCAPE = re.compile(r"(?<!\\)\\(?=[bfnrt][a-z])")


def parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)  # which keeps 2.50 as it was written
    except RecursionError:
        raise LessonError(
            "The file's brackets are nested too deeply to be an assignment."
        ) from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"line (\d+)", str(error))
        lines = text.split("\n")[: int(found[1]) if found else None]
        number = sum(bool(re.match(r" *\[\[ *question *\]\]", line)) for line in lines)
        keys = re.findall(r"(?m)^ *([\w.-]+) *=", "\n".join(lines))
        question = [f"question {number}"] if number else []
        place = ", ".join(question + keys[-1:]) or "the file"
        advice = next((say for slip, say in _ADVICE.items() if re.search(slip, lines[-1])), "")
        raise LessonError(f"{place}: This is not TOML. {error}. {advice}".strip()) from None


def with_escapes_marked(text: str) -> dict[str, Any]:
    """The same table, with a null character wherever TOML has taken TeX for an escape."""
    return parsed(_QUIET_ESCAPE.sub(r"\\u0000", text))

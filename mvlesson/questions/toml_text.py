"""TOML as lecturers write it, with advice on the slips that TeX and word processors cause."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from mvlesson.errors import LessonError

LARGEST = 1_000_000  # A file may have this many bytes.

LITERAL = (
    "Between double quotes TOML takes a backslash for an escape. "
    "Put text with TeX between single quotes: '…', or '''…''' for several lines."
)
# A line that is not TOML gets the advice of the first pattern that it matches.
_ADVICE = {
    "= *[“”‘’]": "Use straight quotes, not curly ones.",
    r"= *'[^']*\w'[\w ][^=]*'": "An apostrophe ends '…'. Put text that has one between '''…'''.",
    r"= *(True|False|TRUE|FALSE)\b": "Write true or false in small letters.",
    r"\\": LITERAL,
    r"= *\{[^}]*$": "Keep { … } on one line, or use a table such as [question.givens].",
}
# TOML would quietly turn the start of \beta, \frac, \nu, \rho or \times into a control character.
_QUIET_ESCAPE = re.compile(r"(?<!\\)\\(?=[bfnrt][a-z])")


class Escaped(str):
    """Text in which TOML has taken the start of a TeX command for an escape."""


def read(file: Path, name_it: bool = False) -> dict[str, Any]:
    """The file's table. With `name_it`, a refusal says which file its line number is in."""
    try:
        if file.stat().st_size > LARGEST:
            raise LessonError(f"{file} is over 1 MB, which is too large.")
        text = file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LessonError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    try:
        return parsed(text)
    except LessonError as error:
        if name_it:
            raise LessonError(f"In {file.name}, {error}") from None
        raise


def parsed(text: str) -> dict[str, Any]:
    """The table, in which each text that an escape has spoilt is an `Escaped`.

    To find those it is read a second time, with a null character for each escape in doubt.
    """
    with_nulls = _QUIET_ESCAPE.sub(r"\\u0000", text)
    table: dict[str, Any] = _marked(_loads(text), _loads(with_nulls))
    return table


def _marked(value: Any, with_nulls: Any) -> Any:
    if isinstance(value, dict):
        pairs = zip(value.items(), with_nulls.values(), strict=True)
        return {key: _marked(each, other) for (key, each), other in pairs}
    if isinstance(value, list):
        return list(map(_marked, value, with_nulls))
    return Escaped(value) if isinstance(value, str) and "\0" in with_nulls else value


def _loads(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)  # A Decimal keeps the 0 of 2.50.
    except RecursionError:
        raise LessonError("The file's brackets are nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise LessonError(_where_and_why(text, error)) from None


def _where_and_why(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The refusal of text that is not TOML, with the question and the key at which it stops."""
    lines = text.split("\n")
    if stopped := re.search(r"line (\d+)", str(error)):
        lines = lines[: int(stopped[1])]
    questions = [line for line in lines if re.match(r" *\[\[ *question *\]\]", line)]
    keys = re.findall(r"(?m)^ *([\w.-]+) *=", "\n".join(lines))
    place = []
    if questions:
        place.append(f"question {len(questions)}")
    if keys:
        place.append(keys[-1])
    advice = next((say for slip, say in _ADVICE.items() if re.search(slip, lines[-1])), "")
    return f"{', '.join(place) or 'the file'}: This is not TOML. {error}. {advice}".strip()

"""The user's choices of how to read a file, and the questions that only the user can answer.

Choices are one dict that JSON can carry. What they leave unsaid is decided by the reader.
"""

import json
import shlex
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

import msgspec

from mvlesson.errors import LessonError

Choices = dict[str, Any]


class _ForColumn(TypedDict, total=False):
    type: Literal["number", "date", "category"]
    missing: dict[str, bool]  # by a cell's text
    decimal: Literal["point", "comma"]
    percent: Literal["fraction", "whole"]  # 30% is 0.3, or 30
    spellings: Literal["merge", "apart"]
    dates: Literal["dmy", "mdy"]
    century: Annotated[int, msgspec.Meta(ge=1000, le=2900)]  # the first of its hundred years


class _ForFile(_ForColumn, total=False):
    sheet: str
    cells: str  # a range, such as A1:B17
    hidden: Literal["keep", "leave-out"]  # the rows that a workbook hides
    separator: Literal["tab", "semicolon", "bar", "comma", "space"]
    header: Annotated[int, msgspec.Meta(ge=0)]  # a row's number, or 0 for none
    rows: dict[
        Annotated[str, msgspec.Meta(pattern=r"^[1-9]\d{0,9}$")], Literal["keep", "leave-out"]
    ]
    columns: dict[str, _ForColumn]  # these overrule what is chosen for the whole file


COLUMN_CHOICES = tuple(_ForColumn.__annotations__)


def checked(choices: Choices | None) -> Choices:
    try:
        given = json.loads(json.dumps(choices or {}))
        known = msgspec.convert(given, _ForFile)
    except (TypeError, ValueError, msgspec.ValidationError) as error:
        raise LessonError(f"That is not a way to read a file: {error}.") from None
    if known != given:
        raise LessonError(f"The choices are {', '.join(_ForFile.__annotations__)}, and no others.")
    return given


def changed(choices: Choices, change: Choices) -> Choices:
    """With the change laid over them. None takes a choice back."""
    return {
        key: changed(choices.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in (choices | change).items()
        if value is not None
    }


def _flags(change: Choices, column: str = "") -> Iterator[str]:
    for key, value in change.items():
        if key == "columns":
            yield from (word for name in value for word in _flags(value[name], f"{name}="))
        elif key == "rows":  # an answer treats its rows alike
            yield from (f"--{next(iter(value.values()))}", ",".join(value))
        elif key == "missing":
            for text in value:
                yield from ("--missing" if value[text] else "--not-missing", column + text)
        else:
            yield from (f"--{key}", f"{column}{value}")


class Answer(NamedTuple):
    words: str
    change: Choices

    @property
    def flag(self) -> str:
        return shlex.join(_flags(self.change))


class Question(NamedTuple):
    text: str
    answers: tuple[Answer, ...]
    column: str | None = None  # None if it bears on every fit


class Unanswered(LessonError):
    """A fit that waits for these questions."""

    def __init__(self, questions: Sequence[Question], flags: bool = False) -> None:
        self.questions, lines = tuple(questions), []
        for text, answers, _ in questions:
            lines += [text, *(f"  {a.words}: {a.flag if flags else a.change}" for a in answers)]
        super().__init__("\n".join(lines))

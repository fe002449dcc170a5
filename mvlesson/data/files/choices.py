"""The user's choices of how to read a file, and the questions that only the user can answer.

Choices are one dict that JSON can carry. What they leave unsaid is decided by the reader.
"""

import json
import shlex
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

import msgspec

from mvlesson.errors import LessonError

Choices = dict[str, Any]
_RowNumber = Annotated[str, msgspec.Meta(pattern=r"^[1-9]\d{0,9}$")]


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
    rows: dict[_RowNumber, Literal["keep", "leave-out"]]
    columns: dict[str, _ForColumn]  # These overrule what is chosen for the whole file.


COLUMN_CHOICES = tuple(_ForColumn.__annotations__)


def checked(choices: Choices | None) -> Choices:
    """A copy of the choices as JSON would give them back, or a refusal of any that is unknown."""
    try:
        given = json.loads(json.dumps(choices or {}))
        known = msgspec.convert(given, _ForFile)
    except (TypeError, ValueError, msgspec.ValidationError) as error:
        raise LessonError(f"That is not a way to read a file: {error}.") from None
    if known != given:
        raise LessonError(f"The choices are {', '.join(_ForFile.__annotations__)}, and no others.")
    return given


def changed(choices: Choices, change: Choices) -> Choices:
    """A copy of the choices with the change laid over them. None takes a choice back."""
    result = {}
    for key, value in (choices | change).items():
        if isinstance(value, dict):
            result[key] = changed(choices.get(key, {}), value)
        elif value is not None:
            result[key] = value
    return result


def _flags(change: Choices, column: str = "") -> list[str]:
    """The command's words for a change. `column` is NAME= in a change to one column."""
    words = []
    for key, value in change.items():
        if key == "columns":
            for name, own in value.items():
                words += _flags(own, f"{name}=")
        elif key == "rows":
            (way,) = set(value.values())  # An answer treats all its rows alike.
            words += [f"--{way}", ",".join(value)]
        elif key == "missing":
            for text, is_missing in value.items():
                words += ["--missing" if is_missing else "--not-missing", column + text]
        else:
            words += [f"--{key}", f"{column}{value}"]
    return words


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

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)
        super().__init__(self._written(lambda answer: answer.change))

    def with_flags(self) -> str:
        """The message for the command, which gives each answer's flags in place of its change."""
        return self._written(lambda answer: answer.flag)

    def _written(self, how: Callable[[Answer], object]) -> str:
        lines = []
        for question in self.questions:
            lines.append(question.text)
            lines += [f"  {answer.words}: {how(answer)}" for answer in question.answers]
        return "\n".join(lines)

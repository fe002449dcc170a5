"""Whether a source is a table of data or regression output. The visitor may overrule the guess."""

import re

from mvlesson.data import is_printout, read_table, read_text
from mvlesson.data.files import formats
from mvlesson.data.page.screen import Control, control
from mvlesson.data.page.work import Work
from mvlesson.errors import LessonError
from mvlesson.output.cleaning import LONGEST

_WORDS_OF_A_FIT = r"(?i)coef|intercept|slope|regress|linreg|estimate|\bconstant\b"
_BYTES_IN_A_CHARACTER = 4  # at most


def guessed(data: bytes) -> str:
    """Returns "output" or "data". A text that speaks of a fit is output unless it is a table."""
    if len(data) > _BYTES_IN_A_CHARACTER * LONGEST:
        return "data"
    text = read_text(data)
    if is_printout(text):
        return "output"
    speaks_of_a_fit = re.search(_WORDS_OF_A_FIT, text) and re.search(r"\d\.\d", text)
    if speaks_of_a_fit and not _is_table_of_numbers(data):
        return "output"
    return "data"


def _is_table_of_numbers(data: bytes) -> bool:
    try:
        table = read_table(data)
    except LessonError:
        return False
    numeric = [each for each in table.columns.values() if each.kind == "number"]
    if len(numeric) >= 2:
        return len(table.rows) >= 2
    return bool(numeric and table.decided["header"] and len(table.rows) >= 3)


def describe(work: Work, data: bytes) -> None:
    """Notes whether the source is text, and takes the visitor's word for its kind."""
    if "text" not in work.own:
        work.own["text"] = formats.kind_of(data) == "text"
    if "kind" in work.change:
        work.own |= {"kind": work.change.pop("kind"), "is_kind_chosen": True}


def controls(work: Work) -> list[Control]:
    if not work.own["text"]:
        return []
    kinds = {"data": "a table of data", "output": "regression output"}
    return [control("This is", "kind", kinds, work.own["kind"])]

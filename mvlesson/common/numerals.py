"""The one reader of numerals, for answers, givens, files and pasted output.

A numeral's decimal mark is a point or a comma. The other of the two may mark thousands, and so may
a space or an apostrophe. Most numerals can have only one mark. A few, like 1,200, can have either,
and then the numerals around them are the evidence.
"""

import re
from collections import Counter
from collections.abc import Iterable

MARKS = {".": ",", ",": "."}  # each decimal mark, and the thousands mark that goes with it
RUN = r"(?:\d+(?:[.,]\d+|'\d{3}(?!\d))*|\.\d+(?:,\d+)*)"  # digits and marks, with no space in them

_NUMERAL = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, other in MARKS.items()
}


def with_point(text: str, mark: str) -> str | None:
    """The numeral as Python writes it: 1.585,50 becomes 1585.50. None if it is not a numeral."""
    if not _NUMERAL[mark].fullmatch(text):
        return None
    return re.sub(f"[{MARKS[mark]} '’]", "", text).replace(mark, ".")


def possible_marks(text: str) -> list[str]:
    """The decimal marks with which the text is a numeral: none, one or both."""
    return [mark for mark in MARKS if _NUMERAL[mark].fullmatch(text)]


def evidence(texts: Iterable[str]) -> tuple[Counter[str], str]:
    """How many numerals can have only each mark, and the first numeral that can have either."""
    certain, either = Counter[str](), ""
    for text in texts:
        if "." not in text and "," not in text:
            continue
        marks = possible_marks(text)
        if len(marks) == 1:
            certain[marks[0]] += 1
        elif marks and not either:
            either = text
    return certain, either


def typed_mark(texts: Iterable[str]) -> str | None:
    """The decimal mark of numerals that were typed together, or None if they do not settle it.

    The course writes decimals with a point, so a typed 1.200 counts as a decimal.
    """
    marks = set()
    for text in texts:
        possible = possible_marks(text)
        if len(possible) == 1:
            marks.add(possible[0])
        elif possible and "." in text:
            marks.add(".")
    return marks.pop() if len(marks) == 1 else None

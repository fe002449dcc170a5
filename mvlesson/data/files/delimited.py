"""Rows of cells from a text file or from pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from mvlesson.errors import LessonError

# On a tie the earlier wins: a comma may be a decimal mark, and a tab is never anything else.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_TWO_NUMBERS = re.compile(r"(?<!\S)[-+.\d]+\s+[-+.\d]+(?!\S)")


def separator_of(text: str) -> str:
    """The one that splits the most of the first lines into the same number of cells."""
    lines = list(islice((x for x in _lines(text) if x.strip() and not x.startswith("# ")), 100))
    split = {separator: _agreeing(lines, separator) for separator in SEPARATORS}
    spaced = len(split.pop("space"))
    best = max(split, key=lambda separator: len(split[separator]))
    if not split[best]:
        return "space" if spaced else "comma"
    unsplit = any(map(_TWO_NUMBERS.search, chain(*split[best])))
    return "space" if spaced + unsplit > len(split[best]) and (unsplit or best == "tab") else best


def _agreeing(lines: list[str], separator: str) -> list[list[str]]:
    found: list[list[str]] = []
    with suppress(csv.Error):
        found += _reader(lines, separator)
    widths = Counter(map(len, found))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    found = [cells for cells in found if len(cells) == width]
    return found if any(sum(map(bool, map(str.strip, cells))) > 1 for cells in found) else []


def rows(text: str, separator: str) -> Iterator[list[str]]:
    """An empty line is added at the end: a quotation that is never closed swallows it."""
    row, cells = 0, []
    try:
        for cells in _reader(chain(_lines(text), "\n"), separator):
            row += 1
            yield cells
    except csv.Error:  # a cell of enormous length
        row, cells = row + 1, [""]
    if cells:
        raise LessonError(f"Row {row} opens a quotation mark and never closes it.")


def _lines(text: str) -> Iterator[str]:
    """Without NUL, or the Ctrl-Z with which DOS ended a file."""
    return io.TextIOWrapper(io.BytesIO(text.encode().translate(None, b"\0\x1a")), "utf-8")


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "space":  # any run of spaces and tabs
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True)

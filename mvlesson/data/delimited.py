"""Rows of cells from a text file or from pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

from mvlesson.errors import LessonError

# On a tie the earlier wins: a comma may be a decimal mark, and a tab is never anything else.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Given more to choose from, the library garbles short files."""
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if best is None:
        raise LessonError("This file's text cannot be read. Save it as CSV (UTF-8) or as .xlsx.")
    return str(best), best.encoding


def separator_of(text: str) -> str:
    """The one that splits the most of the first lines into the same number of cells."""
    start = text[:500_000]
    lines = {separator: _agreeing(start, separator) for separator in SEPARATORS}
    spaced = lines.pop(" ")
    best = max(lines, key=lines.__getitem__)
    decimal_commas = best == "," and spaced >= lines[","] and not re.search(r"\D,|,\D", start)
    if lines[best] and not decimal_commas:
        return best
    return " " if spaced else ","


def _agreeing(text: str, separator: str) -> int:
    widths = Counter[int]()
    with suppress(csv.Error):
        for cells in islice(_reader(text, separator), 100):
            widths[len(cells)] += any(map(str.strip, cells))
    width, lines = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
    return lines if width > 1 else 0


def rows(text: str, separator: str) -> Iterator[list[str]]:
    row, cells = 0, []
    try:
        for cells in _reader(text + "\r\n\r\n", separator):
            row += 1
            yield cells
    except csv.Error:  # a cell of enormous length
        row += 1
    else:
        if not cells:  # the empty line added above was not swallowed
            return
    raise LessonError(f"Row {row} opens a quotation mark and never closes it.")


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

"""A sheet of cells from a text file or from pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from mvlesson.data import limits
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import BATCH, NumberedRows, Sheet
from mvlesson.errors import LessonError

# On a tie the earlier wins: a comma may be a decimal mark, and a tab is never anything else.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_TWO_NUMBERS = re.compile(r"(?<!\S)[-+.\d]+\s+[-+.\d]+(?!\S)")


class _Batch(NamedTuple):
    """Some rows. Joining a column's cells takes a tenth of the memory of a string for each."""

    columns: list[str]  # joined by NUL, with "" where a row is short, and without empty lines
    lengths: np.ndarray  # the number of cells in each row


def separator_of(text: str) -> str:
    """The separator that splits the most of the first lines into the same number of cells."""
    start = _lines(text[: 5 * limits.MEGABYTE])
    plain_lines = (line for line in start if line.strip() and not line.startswith("# "))
    lines = list(islice(plain_lines, 100))
    agreeing = {separator: _agreeing(lines, separator) for separator in SEPARATORS}
    spaced = len(agreeing.pop("space"))
    best = max(agreeing, key=lambda separator: len(agreeing[separator]))
    rows = agreeing[best]
    if not rows:
        return "space" if spaced else "comma"
    # Columns may be lined up with a mixture of tabs and spaces, or have decimal commas.
    if any(_TWO_NUMBERS.search(cell) for cell in chain(*rows)) and spaced >= len(rows):
        return "space"
    if best == "tab" and spaced > len(rows):
        return "space"
    return best


def _agreeing(lines: list[str], separator: str) -> list[list[str]]:
    """The rows that have the commonest number of cells, or none if the separator splits nothing."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows += _reader(lines, separator)
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    rows = [cells for cells in rows if len(cells) == width]
    for cells in rows:
        if len([cell for cell in cells if cell.strip()]) > 1:
            return rows
    return []


def sheet_of(text: str, separator: str) -> Sheet:
    rows = _rows(text, separator)
    batches, masks = [], []
    height = width = 0
    while some := list(islice(rows, BATCH)):
        lengths = np.array(list(map(len, some)), np.int32)
        height, width = height + len(some), max(width, int(lengths.max()))
        limits.check_columns(width)
        limits.check_text(height, width)
        columns = list(zip_longest(*filter(None, some), fillvalue=""))
        has_cells = lengths > 0
        mask = np.zeros((len(some), len(columns)), dtype=bool)
        mask[has_cells] = True
        for j, column in enumerate(columns):
            if not all(column):
                mask[has_cells, j] = list(map(bool, column))
        masks.append(mask)
        batches.append(_Batch(list(map("\0".join, columns)), lengths))
    filled = np.zeros((height, width), dtype=bool)
    for i, mask in enumerate(masks):
        filled[i * BATCH : (i + 1) * BATCH, : mask.shape[1]] = mask
    joined = partial(_joined_columns, batches)
    return Sheet(filled, partial(_rows_in, batches), separator=separator, joined_columns=joined)


def _rows_in(batches: list[_Batch], cells: Range) -> NumberedRows:
    for i in range((cells.top - 1) // BATCH, (cells.bottom - 1) // BATCH + 1):
        columns = [column.split("\0") for column in batches[i].columns[cells.slices[1]]]
        stored = zip(*columns, strict=True)
        for number, length in enumerate(batches[i].lengths.tolist(), i * BATCH + 1):
            row = next(stored, ()) if length else ()
            if cells.top <= number <= cells.bottom:
                yield number, list(row[: max(length - cells.left + 1, 0)])


def _joined_columns(batches: list[_Batch], cells: Range) -> list[str] | None:
    """The range's columns, if its rows are those of one batch, and each is full or empty."""
    batch = batches[(cells.top - 1) // BATCH]
    is_whole = cells.bottom - cells.top + 1 == len(batch.lengths)
    is_short = (batch.lengths > 0) & (batch.lengths < cells.right)
    if is_whole and not is_short.any():
        return batch.columns[cells.slices[1]]
    return None


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells. An empty line is added, which only an unclosed quotation can swallow."""
    row, cells = 0, []
    try:
        for cells in _reader(chain(_lines(text), "\n"), separator):
            row += 1
            yield cells
    except csv.Error:  # The cell grew longer than the csv module allows.
        row, cells = row + 1, [""]
    if cells:
        raise LessonError(f"Row {row} opens a quotation mark and never closes it.")


def _lines(text: str) -> Iterator[str]:
    """The text's lines, without NUL or the Ctrl-Z with which DOS ended a file."""
    return io.TextIOWrapper(io.BytesIO(text.encode().translate(None, b"\0\x1a")), "utf-8")


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "space":  # This means any run of spaces and tabs.
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True)

"""A sheet of cells from a text file or from pasted cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

import numpy as np

from mvlesson.data import limits
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import NumberedRows, Sheet
from mvlesson.errors import LessonError

# On a tie the earlier wins: a comma may be a decimal mark, and a tab is never anything else.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
_TWO_NUMBERS = re.compile(r"(?<!\S)[-+.\d]+\s+[-+.\d]+(?!\S)")
# NUL and the Ctrl-Z with which DOS ended a file are dropped from the text. So they are free to join
# a batch of rows into one string, which takes a tenth of the memory of a string for each cell.
_CELL_END, _ROW_END = "\0", "\x1a"
_BATCH = 300  # rows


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
    while batch := list(islice(rows, _BATCH)):
        lengths = np.array([len(cells) for cells in batch])
        height, width = height + len(batch), max(width, lengths.max())
        limits.check_columns(width)
        limits.check_text(height, width)
        # Rows differ in length, so each one's cells are placed from the left.
        mask = np.arange(lengths.max()) < lengths[:, None]
        if not all(map(all, batch)):  # Some cell is empty.
            mask[mask.copy()] = np.fromiter(map(bool, chain.from_iterable(batch)), bool)
        masks.append(mask)
        batches.append(_ROW_END.join(map(_CELL_END.join, batch)))
    filled = np.zeros((height, width), dtype=bool)
    for i, mask in enumerate(masks):
        filled[i * _BATCH : (i + 1) * _BATCH, : mask.shape[1]] = mask
    return Sheet(filled, partial(_rows_in, batches), separator=separator)


def _rows_in(batches: list[str], cells: Range) -> NumberedRows:
    first, skipped = divmod(cells.top - 1, _BATCH)
    lines = chain.from_iterable(batch.split(_ROW_END) for batch in islice(batches, first, None))
    numbers, columns = range(cells.top, cells.bottom + 1), cells.slices[1]
    for number, line in zip(numbers, islice(lines, skipped, None), strict=False):
        yield number, line.split(_CELL_END)[columns]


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
    encoded = text.encode().translate(None, (_CELL_END + _ROW_END).encode())
    return io.TextIOWrapper(io.BytesIO(encoded), "utf-8")


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == "space":  # This means any run of spaces and tabs.
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader(lines, delimiter=SEPARATORS[separator], skipinitialspace=True)

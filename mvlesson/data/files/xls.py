"""An old .xls file's hidden rows and formulas.

The file holds a stream of records, each with its kind and its length at the front. The first
records say where each sheet's own records start. Microsoft's [MS-XLS] describes them all.
"""

import io
import struct
from collections.abc import Iterator
from itertools import pairwise

from olefile import OleFileIO

from mvlesson.data.files.packed import Marks

_FORMULA, _END, _SHEET, _ROW = 0x0006, 0x000A, 0x0085, 0x0208  # kinds of record
_IS_HIDDEN = 0x20  # among a row's flags


def marks(data: bytes) -> list[Marks]:
    """Each sheet's marks, in the order of the sheets."""
    with OleFileIO(io.BytesIO(data)) as file:
        name = "Workbook" if file.exists("Workbook") else "Book"  # Excel 95 wrote the second.
        stream = file.openstream(name).read()
    starts: list[int] = []
    for kind, body in _records(stream):
        if kind == _END:
            break
        if kind == _SHEET:
            starts += struct.unpack_from("<I", body)
    bounds = pairwise([*sorted(set(starts)), len(stream)])
    by_start = {start: _marks_of_sheet(stream[start:end]) for start, end in bounds}
    return [by_start[start] for start in starts]


def _marks_of_sheet(stream: bytes) -> Marks:
    """The file counts rows and columns from 0, and the marks count them from 1."""
    found = Marks()
    for kind, body in _records(stream):
        if kind == _ROW:
            row, flags = struct.unpack_from("<H10xH", body)
            if flags & _IS_HIDDEN:
                found.hidden.append(row + 1)
        elif kind == _FORMULA:
            row, column = struct.unpack_from("<HH", body)
            found.formulas.setdefault(column + 1, []).append(row + 1)
    return found


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Each record's kind and contents."""
    start = 0
    while start + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, start)
        start += 4
        yield kind, stream[start : start + length]
        start += length

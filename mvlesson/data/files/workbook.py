"""The sheets of an Excel or OpenDocument workbook, once it is known to fit in memory."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mvlesson.data import limits
from mvlesson.data.files import formats, ods, xls, xlsx
from mvlesson.data.files.packed import Marks
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import Cell, NumberedRows, Sheet
from mvlesson.data.numerals import cell_of
from mvlesson.errors import LessonError

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, ExpatError, struct.error)


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._is_ods = formats.kind_of(data) == formats.ODS
        self._marks: dict[str, Marks] = {}
        with _refusing_damage():
            is_archive = data.startswith(b"PK")
            if is_archive:
                data = self._prepared(zipfile.ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            if not is_archive:
                self._marks = dict(zip(self._book.sheet_names, xls.marks(data), strict=True))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        )

    def _prepared(self, archive: zipfile.ZipFile) -> bytes:
        limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
        reader = ods if self._is_ods else xlsx
        data, self._marks = reader.prepared(archive)
        return data

    def read(self) -> list[Sheet]:
        """The visible sheets."""
        if not self.sheets:
            raise LessonError("This workbook has no visible sheet of cells.")
        sheets, cells = [], 0
        for name in self.sheets:
            sheets.append(self._sheet(name, cells))
            cells += sheets[-1].filled.size
        return sheets

    def _sheet(self, name: str, earlier_cells: int) -> Sheet:
        marks = self._marks.get(name, Marks())
        with _refusing_damage():
            stored = self._book.get_sheet_by_name(name, load_merged_cells=not self._is_ods)
        merged = list(marks.merged)
        if not self._is_ods:
            for (top, left), (bottom, right) in stored.merged_cell_ranges:
                merged.append(Range(top + 1, left + 1, bottom + 1, right + 1))
        grid = _grid(stored, earlier_cells)
        for cells in merged:
            # A cell that is merged down a column gives its value to each of those rows.
            if cells.left == cells.right and (part := grid[cells.slices]).size:
                part[:] = part[0, 0]
        first_column = stored.start[1] + 1 if stored.start else 1
        rows = partial(_rows_in, grid)
        return Sheet(grid != "", rows, name, "", first_column, marks.hidden, marks.formulas)


def _grid(stored: CalamineSheet, earlier_cells: int) -> np.ndarray:
    """The sheet's cells from A1 on, with "" where they are empty."""
    if stored.start is None or stored.end is None:
        return np.empty((0, 0), dtype=object)
    height, width = stored.end[0] + 1, stored.end[1] + 1
    limits.check_sheet(height, width, earlier_cells)
    grid = np.full((height, width), "", dtype=object)
    used = grid[:, stored.start[1] :]
    rows: Iterator[list] = stored.iter_rows(preserve_errors=True)
    for i, row in enumerate(rows):
        used[i] = [entry if type(entry) is float else _cell(entry) for entry in row]
    return grid


def _cell(entry: object) -> Cell:
    if isinstance(entry, str):
        return entry.strip()
    return entry.value if isinstance(entry, CellError) else cell_of(entry)


def _rows_in(grid: np.ndarray, cells: Range) -> NumberedRows:
    for number, row in enumerate(grid[cells.slices], cells.top):
        yield number, row.tolist()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except LessonError:
        raise
    except (*_DAMAGE, EOFError, KeyError, OSError, RuntimeError, ValueError):
        raise LessonError("This workbook is damaged, or it has a password.") from None

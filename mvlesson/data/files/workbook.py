"""Rows of cells from an Excel workbook, once it is known to fit in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mvlesson.data import limits
from mvlesson.data.numerals import NO_VALUE, cell_of
from mvlesson.errors import LessonError

_NO_VALUE = re.compile(
    rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_COLUMN = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)\d""")
_ROW = re.compile(rb"""r\s*=\s*["'][A-Za-z]*(\d{1,10})""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_USE = re.compile(rb"""t\s*=\s*["']s["'][^<]{0,200}<(?:\w+:)?v>(\d{1,10})""")


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            if data.startswith(b"PK"):
                data = _checked(zipfile.ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        )

    def rows(self, name: str) -> list[list[str | float]]:
        """From the sheet's first row, so that a row has the number that Excel shows.

        A cell that is merged down a column gives its value to each of those rows.
        """
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
        if sheet.start is None:
            return []
        stored: Iterator[list] = sheet.iter_rows(preserve_errors=True)
        rows = [[c.value if isinstance(c, CellError) else cell_of(c) for c in r] for r in stored]
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            if left == right and 0 <= (j := left - sheet.start[1]) < sheet.width:
                for row in rows[top : bottom + 1]:
                    row[j] = rows[top][j]
        return rows


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise LessonError("This workbook is damaged, or it has a password.") from None


def _checked(archive: zipfile.ZipFile) -> bytes:
    """The workbook again, with NO_VALUE in each formula that the reader would take for empty.

    The reader fills in a sheet's whole rectangle, and copies a shared text into each cell.
    So a small file can ask for more memory than there is, which would end the process.
    """
    parts, most = archive.infolist(), limits.UNPACKED_BYTES
    too_large = LessonError(f"Unpacked, this workbook is over {most // limits.MEGABYTE} MB.")
    if sum(part.file_size for part in parts) > most:
        raise too_large

    def unpacked(part: zipfile.ZipInfo) -> bytes:
        with archive.open(part) as file:
            return file.read(part.file_size + 1)  # no further, whatever the stream holds

    shared = b"".join(unpacked(p) for p in parts if "sharedstrings" in p.filename.lower())
    lengths = [len(text) for text in _SHARED_TEXT.split(shared)[1:]]
    marked = rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode()
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for part in parts:
            if b"sheetData" in (xml := unpacked(part)):
                width = max(map(_column_number, set(_COLUMN.findall(xml))), default=1)
                height = max(map(int, set(_ROW.findall(xml))), default=1)
                if width * height > limits.TABLE_CELLS:
                    raise LessonError(
                        f"A sheet reaches row {height:,} and column {width:,}, which is more "
                        f"than {limits.TABLE_CELLS:,} cells."
                    )
                uses = map(int, _SHARED_USE.findall(xml))
                if sum(lengths[i] for i in uses if i < len(lengths)) > most:
                    raise too_large
            copy.writestr(part.filename, _NO_VALUE.sub(marked, xml))
    return file.getvalue()


def _column_number(letters: bytes) -> int:
    """A is 1 and AA is 27."""
    return sum((code - 64) * 26**i for i, code in enumerate(letters.upper()[:8][::-1]))

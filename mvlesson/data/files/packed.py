"""What xlsx.py, xls.py and ods.py share. They find what python-calamine does not report."""

import io
import zipfile
from dataclasses import dataclass, field

from mvlesson.data.files.ranges import Range


@dataclass
class Marks:
    hidden: list[int] = field(default_factory=list)  # the numbers of the hidden rows
    formulas: dict[int, list[int]] = field(default_factory=dict)  # by column, the rows with one
    merged: list[Range] = field(default_factory=list)

    def add_formulas(self, cells: Range) -> None:
        for column in range(cells.left, cells.right + 1):
            self.formulas.setdefault(column, []).extend(range(cells.top, cells.bottom + 1))


def unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """The part's contents, up to the size that the archive declares, whatever its stream holds."""
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def new_archive(file: io.BytesIO) -> zipfile.ZipFile:
    """An archive for a copy of the parts, so that python-calamine reads only what was measured."""
    return zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)

"""An .ods file's XML: its size, its hidden rows, its formulas and its merged cells.

One element may stand for a million rows or cells, which python-calamine would write out in full.
"""

import io
import zipfile
from xml.parsers import expat

from mvlesson.data import limits
from mvlesson.data.files.packed import Marks, new_archive, unpacked
from mvlesson.data.files.ranges import Range

_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = {f"office:{kind}" for kind in ("value-type", "value", "string-value", "date-value")}
_VALUES |= {"office:time-value", "office:boolean-value", "table:formula"}


def prepared(archive: zipfile.ZipFile) -> tuple[bytes, dict[str, Marks]]:
    """The workbook as python-calamine may safely read it, and each sheet's marks by its name."""
    file, walk = io.BytesIO(), _Walk()
    with new_archive(file) as copy:
        for name in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            contents = unpacked(archive, archive.getinfo(name))
            copy.writestr(name, contents)
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = walk.start, walk.text
    parser.Parse(contents, True)
    return file.getvalue(), walk.sheets


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


class _Walk:
    """Follows the elements in order, and keeps the place of the cell that they have reached."""

    def __init__(self) -> None:
        self.sheets: dict[str, Marks] = {}
        self._earlier_cells = self._characters = self._height = self._width = 0
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._marks = Marks()
        self._earlier_cells += self._height * self._width
        self._height = self._width = 0
        self._at = Range(0, 0, 0, 0)  # the cells that the latest element stands for
        self._copies = 1  # how many of them hold its text
        self._row_is_hidden = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._cell(attributes)
        elif tag == "table:table-row":
            rows = _count(attributes, "table:number-rows-repeated")
            self._at = Range(self._at.bottom + 1, 0, self._at.bottom + rows, 0)
            self._row_is_hidden = attributes.get("table:visibility") in ("collapse", "filter")
        elif tag == "table:table":
            self._start_sheet()
            self.sheets[attributes.get("table:name", "")] = self._marks
        elif tag == "text:s":  # This stands for a run of spaces.
            self._add_characters(_count(attributes, "text:c"))

    def text(self, text: str) -> None:
        self._add_characters(len(text))

    def _add_characters(self, count: int) -> None:
        self._characters += count * self._copies
        limits.check_unpacked(self._characters)

    def _cell(self, attributes: dict[str, str]) -> None:
        top, _, bottom, last = self._at
        columns = _count(attributes, "table:number-columns-repeated")
        self._at = at = Range(top, last + 1, bottom, last + columns)
        self._copies = 1
        if _VALUES.isdisjoint(attributes):  # A sheet ends with a great many empty cells.
            return
        self._height, self._width = bottom, max(self._width, at.right)
        limits.check_sheet(self._height, self._width, self._earlier_cells)
        self._copies = (bottom - top + 1) * columns
        self._add_characters(len(attributes.get("office:string-value", "")))
        if self._row_is_hidden:
            self._marks.hidden += range(top, bottom + 1)
            self._row_is_hidden = False  # The row is noted once, at its first filled cell.
        if "table:formula" in attributes:
            self._marks.add_formulas(at)
        if "table:number-rows-spanned" in attributes:
            end_row = top + _count(attributes, "table:number-rows-spanned") - 1
            end_column = last + _count(attributes, "table:number-columns-spanned")
            self._marks.merged.append(Range(top, at.left, end_row, end_column))

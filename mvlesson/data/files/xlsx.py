"""An .xlsx file's XML: its size, its hidden rows and its formulas.

python-calamine fills in a sheet's whole rectangle, and copies a shared text into each cell that
uses it. So a small file could ask for more memory than there is, which would end the process.
The XML may be 200 MB, so it is searched with patterns, and not parsed.
"""

import io
import re
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

from mvlesson.data import limits
from mvlesson.data.files.packed import Marks, new_archive, unpacked
from mvlesson.data.files.ranges import column_number, read_range
from mvlesson.data.numerals import NO_VALUE

_NO_VALUE = re.compile(
    rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_MARKED = rb'<c \1 t="str"><v>%s</v></c>' % NO_VALUE.encode()
_COLUMN = re.compile(rb"""r\s*=\s*["']([A-Za-z]+)\d""")
_ROW = re.compile(rb"""r\s*=\s*["'][A-Za-z]*(\d{1,10})""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_USE = re.compile(rb"""t\s*=\s*["']s["'][^<]{0,200}<(?:\w+:)?v>(\d{1,10})""")
_PREFIX = re.compile(rb"<(\w{1,20}:)?sheetData")
_HIDDEN = re.compile(rb"""\shidden\s*=\s*["'](?:1|true)""")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["'](\d{1,10})""")
_ARRAY = re.compile(rb"""\sref\s*=\s*["']([A-Z]{1,3}[1-9]\d{0,6}:[A-Z]{1,3}[1-9]\d{0,6})["']""")


def prepared(archive: zipfile.ZipFile) -> tuple[bytes, dict[str, Marks]]:
    """The workbook as python-calamine may safely read it, and each sheet's marks by its name.

    A formula with no stored value would be taken for an empty cell, so it is given NO_VALUE.
    """
    parts = archive.infolist()
    shared = b"".join(unpacked(archive, p) for p in parts if "sharedstrings" in p.filename.lower())
    lengths = [len(text) for text in _SHARED_TEXT.split(shared)[1:]]
    file, marks = io.BytesIO(), {}
    cells = shared_bytes = 0
    with new_archive(file) as copy:
        for part in parts:
            xml = unpacked(archive, part)
            if b"sheetData" in xml:
                height, width = _extent(xml)
                limits.check_sheet(height, width, cells)
                cells += height * width
                uses = map(int, _SHARED_USE.findall(xml))
                shared_bytes += sum(lengths[i] for i in uses if i < len(lengths))
                limits.check_unpacked(shared_bytes)
                marks[_file_name(part.filename)] = found = _marks(xml, height, width)
                if found.formulas:
                    xml = _NO_VALUE.sub(_MARKED, xml)
            copy.writestr(part.filename, xml)
    files = _sheets_files(archive)
    return file.getvalue(), {name: marks[files[name]] for name in files if files[name] in marks}


def _extent(xml: bytes) -> tuple[int, int]:
    """The last row and the last column that the sheet mentions."""
    height = max(map(int, set(_ROW.findall(xml))), default=1)
    columns = (column_number(letters[:8].decode()) for letters in set(_COLUMN.findall(xml)))
    return height, max(columns, default=1)


def _marks(xml: bytes, height: int, width: int) -> Marks:
    start = _PREFIX.search(xml)
    prefix = b""
    if start and start[1]:  # Some programs write <x:row> for <row>.
        prefix = start[1]
    marks = Marks()
    if b"hidden" in xml:
        number = 0
        for row in re.finditer(rb"<%srow\b[^<>]*" % prefix, xml):
            given = _ROW_NUMBER.search(row[0])
            number = int(given[1]) if given else number + 1
            if _HIDDEN.search(row[0]):
                marks.hidden.append(number)

    in_arrays = 0
    for formula in re.finditer(rb"<%sf\b([^<>]*)" % prefix, xml):
        # A formula comes first in its cell, so the tag before it has the cell's address.
        cell = xml[xml.rfind(b"<", 0, formula.start()) : formula.start()]
        letters, row_number = _COLUMN.search(cell), _ROW.search(cell)
        if letters and row_number:
            column = column_number(letters[1][:8].decode())
            marks.formulas.setdefault(column, []).append(int(row_number[1]))
        # An array formula, such as TREND, is written only in the first of the cells that it fills.
        if b"array" in formula[1] and (array := _ARRAY.search(formula[1])):
            cells = read_range(array[1].decode())
            cells = cells._replace(bottom=min(cells.bottom, height), right=min(cells.right, width))
            in_arrays += max(cells.bottom - cells.top + 1, 1) * max(cells.right - cells.left + 1, 1)
            limits.check_table(in_arrays)
            marks.add_formulas(cells)
    return marks


def _sheets_files(archive: zipfile.ZipFile) -> dict[str, str]:
    """By a sheet's name, the name of the file that holds it."""
    parts = {_file_name(part.filename): part for part in archive.infolist()}
    if not parts.keys() >= {"workbook.xml", "workbook.xml.rels"}:
        return {}
    links = ElementTree.fromstring(unpacked(archive, parts["workbook.xml.rels"]))
    targets = {link.get("Id"): _file_name(link.get("Target", "")) for link in links}
    book = ElementTree.fromstring(unpacked(archive, parts["workbook.xml"]))
    files = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        for attribute, link_id in sheet.items():
            if attribute.endswith("}id") and link_id in targets:
                files[sheet.get("name", "")] = targets[link_id]
    return files


def _file_name(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.lower()

"""Fills marks into a copy of the CSV that Moodle, Canvas or Blackboard exports.

The copy keeps every cell of the export, and gains one column. A student is matched by their id
alone, and only if exactly one row has it.
"""

import csv
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from bs4.dammit import UnicodeDammit

from mvlesson.common.words import counted, joined, shortened
from mvlesson.errors import LessonError
from mvlesson.homework import ids

LARGEST = 20_000_000  # bytes

Row = list[str]
RowsById = dict[str, list[int]]  # for one column: the rows that have each id, as ids are compared

# Canvas's export is known by these headings. Its "ID" is a number that students never see.
_CANVAS_HEADINGS = {"Student", "ID", "Section"}
# Under its headings Canvas has a row that starts with the first of these. In that row, the columns
# of totals hold the second.
_POINTS = "Points Possible"
_READ_ONLY = "(read only)"


@dataclass(frozen=True)
class Filled:
    text: str
    remarks: list[str]  # which column was used, and who is missing on either side


class Export:
    """A gradebook as it was exported. Rows and columns are known by their indices, from 0."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.rows, self.separator = _read(file)
        # Every column has a heading, so their row is the first of the fullest. A title fills less.
        filled_cells = [_filled_cells(row) for row in self.rows]
        self.top = filled_cells.index(max(filled_cells))
        self.headings = [heading.strip() for heading in self.rows[self.top]]
        self.is_canvas = set(self.headings) >= _CANVAS_HEADINGS
        below = range(self.top + 1, len(self.rows))
        self.students = [i for i in below if self._is_a_student(i)]

    def cell(self, i: int, j: int) -> str:
        """The cell's text without its outer spaces. A row that is too short has an empty one."""
        row = self.rows[i]
        return row[j].strip() if j < len(row) else ""

    def _is_a_student(self, i: int) -> bool:
        if self.is_canvas:
            # Its rows for the points possible and for the posting policy have no ID.
            return self.cell(i, self.headings.index("ID")) != ""
        return _filled_cells(self.rows[i]) > 0

    def rows_by_id(self, column: int) -> RowsById:
        """The students' rows, by what this column holds."""
        rows = defaultdict(list)
        for i in self.students:
            with suppress(LessonError):  # A blank cell is no id.
                id = ids.compared(self.cell(i, column))
                rows[id].append(i)
        return dict(rows)

    def who(self, i: int, id_column: int) -> str:
        """A student's id and their first cell, which is usually a name."""
        cells = dict.fromkeys([self.cell(i, id_column), self.cell(i, 0)])
        return ", ".join(cell for cell in cells if cell) or "a student with no id"

    def with_column(self, heading: str, marks: Mapping[int, int], out_of: int) -> str:
        """The export as CSV, with one more column. `marks` are by row."""
        new_cells = {i: str(mark) for i, mark in marks.items()}
        new_cells[self.top] = heading
        place = len(self.headings)
        for i, row in enumerate(self.rows):
            if self.cell(i, 0) == _POINTS:
                new_cells[i] = str(out_of)
                if _READ_ONLY in row:
                    place = row.index(_READ_ONLY)  # Canvas's totals must stay last.

        text = StringIO()
        text.write("\ufeff")  # Without this mark, Excel would not take the file for UTF-8.
        writer = csv.writer(text, delimiter=self.separator)
        for i, row in enumerate(self.rows):
            cells = list(row)
            if i >= self.top and any(row):
                cells += [""] * (len(self.headings) - len(row))
                cells.insert(place, new_cells.get(i, ""))
            writer.writerow(cells)
        return text.getvalue()


def fill(
    file: Path, title: str, scores: Mapping[str, int], out_of: int, id_column: str | None = None
) -> Filled:
    """A copy of the export, with a column of the scores, which are by students' ids.

    `id_column` is the heading of the column of ids, if the lecturer has named one.
    """
    export = Export(file)
    if id_column is None:
        column = _column_with_the_ids(export, {ids.compared(student) for student in scores})
    else:
        column = _column_called(export, id_column)
    rows_by_id = export.rows_by_id(column)

    marks = {}
    remarks = []
    for student, score in scores.items():
        rows = rows_by_id.get(ids.compared(student), [])
        if len(rows) == 1:
            marks[rows[0]] = score
        else:
            remarks.append(f"Not filled in: {student}, with {score}, {_why(student, rows_by_id)}")
    for i in export.students:
        if i not in marks:
            remarks.append(f"No mark: {export.who(i, column)}, in row {i + 1}.")
    remarks.append(
        f"Filled in {counted(len(marks), 'mark')} out of {out_of}, "
        f"by the ids under “{export.headings[column]}”."
    )
    heading = _new_heading(title, export.headings)
    return Filled(export.with_column(heading, marks, out_of), remarks)


def _why(student: str, rows_by_id: RowsById) -> str:
    """The end of a sentence that says why this student has no one row."""
    id = ids.compared(student)
    if id in rows_by_id:
        return f"is in {len(rows_by_id[id])} rows of the gradebook."
    for other, rows in rows_by_id.items():
        if other.lstrip("0") == id.lstrip("0"):
            return f"is not in the gradebook. Row {rows[0] + 1} differs only in leading zeros."
    return "is not in the gradebook."


def _read(file: Path) -> tuple[list[Row], str]:
    """The file's rows, and its separator, which is the one that makes the most cells."""
    try:
        if file.stat().st_size > LARGEST:
            raise LessonError(f"{file} is over 20 MB, so it is not a gradebook.")
        content = file.read_bytes()
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if not text or not text.strip() or "\0" in text:
        raise LessonError(f"{file} is empty, or is not text. Export the gradebook as CSV.")

    def rows_with(separator: str) -> list[Row]:
        return list(csv.reader(StringIO(text, newline=""), delimiter=separator))

    def cells_with(separator: str) -> int:
        return sum(len(row) for row in rows_with(separator))

    try:
        separator = max("\t;,", key=cells_with)
        return rows_with(separator), separator
    except csv.Error as error:
        raise LessonError(f"{file} is not a CSV file: {error}.") from None


def _filled_cells(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _column_called(export: Export, name: str) -> int:
    headings = [heading.casefold() for heading in export.headings]
    wanted = name.strip().casefold()
    if headings.count(wanted) != 1:
        raise LessonError(
            f"{export.file} does not have one column called “{name}”. {_advice(export)}"
        )
    return headings.index(wanted)


def _column_with_the_ids(export: Export, handed_in: set[str]) -> int:
    """The column that has the most of the hand-ins' ids. It must have at least half of them."""
    matches: dict[int, RowsById] = {}
    for column, heading in enumerate(export.headings):
        if export.is_canvas and heading == "ID":
            continue
        rows_by_id = export.rows_by_id(column)
        matches[column] = {id: rows for id, rows in rows_by_id.items() if id in handed_in}
    most = max((len(matched) for matched in matches.values()), default=0)
    if most < len(handed_in) / 2:
        raise LessonError(
            f"No column of {export.file} has even half of the hand-ins' ids, such as "
            f"“{shortened(min(handed_in), 30)}”. A spreadsheet may have dropped leading zeros. "
            + _advice(export)
        )
    best = [column for column, matched in matches.items() if len(matched) == most]
    if any(matches[column] != matches[best[0]] for column in best):
        rivals = joined([f"“{export.headings[column]}”" for column in best])
        raise LessonError(
            f"In {export.file}, {rivals} match the ids to different students. {_advice(export)}"
        )
    return best[0]


def _advice(export: Export) -> str:
    first = joined([f"“{shortened(heading, 30)}”" for heading in export.headings[:10]])
    return f"Name the column of ids with --id-column. The first headings are {first}."


def _new_heading(title: str, headings: Row) -> str:
    """A heading that no column has yet, and that a spreadsheet will not take for a formula."""
    heading = title if title[0].isalnum() else f"Homework {title}"
    while heading in headings:
        heading += " (new)"
    return heading

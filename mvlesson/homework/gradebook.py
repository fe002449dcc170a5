"""Fills marks into a copy of the CSV that Moodle, Canvas or Blackboard exports.

The copy keeps every cell of the export, and gains one column. A student is matched by their id
alone, and only if exactly one row has it.
"""

import csv
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

from bs4.dammit import UnicodeDammit

from mvlesson.common.words import counted, joined, shortened
from mvlesson.errors import LessonError
from mvlesson.homework import ids

LARGEST = 20_000_000  # bytes

Row = list[str]
Places = dict[str, list[int]]  # by id as it is compared, the rows that have it in one column

_CANVAS = {"Student", "ID", "Section"}  # headings; its ID is a number that students never see
_POINTS, _READ_ONLY = "Points Possible", "(read only)"  # in a row under Canvas's headings


@dataclass(frozen=True)
class Filled:
    text: str
    remarks: list[str]  # which column was used, and who is missing on either side


def fill(
    file: Path, title: str, scores: Mapping[str, int], out_of: int, id_column: str | None = None
) -> Filled:
    """`scores` are by students' ids. `id_column` is a heading, if the lecturer has named one."""
    rows, separator = _read(file)
    widths = [len(list(filter(str.strip, row))) for row in rows]
    top = widths.index(max(widths))  # every column has a heading, and a title fills fewer cells
    headings = [heading.strip() for heading in rows[top]]
    students = [i for i in range(top + 1, len(rows)) if _is_a_student(rows[i], headings)]
    places = [_places(rows, students, j) for j in range(len(headings))]
    column = _id_column(file, headings, places, set(map(ids.compared, scores)), id_column)

    cells, remarks = {top: _new_heading(title, headings)}, []
    for student, score in scores.items():
        found = places[column].get(ids.compared(student), [])
        if len(found) == 1:
            cells[found[0]] = str(score)
        else:
            why = f"is in {len(found)} rows of" if found else "is not in"
            remarks.append(f"Not filled in: {student}, with {score}, {why} the gradebook.")
    absent = [i for i in students if i not in cells]
    remarks += [f"No mark: {_who(rows[i], column)}, in row {i + 1}." for i in absent]
    remarks.append(
        f"Filled in {counted(len(cells) - 1, 'mark')} out of {out_of}, "
        f"by the ids under “{headings[column]}”."
    )

    place = len(headings)
    for i, row in enumerate(rows):
        if row and row[0].strip() == _POINTS:  # Canvas's totals must stay last
            cells[i] = str(out_of)
            place = row.index(_READ_ONLY) if _READ_ONLY in row else place
    copy = StringIO()
    writer = csv.writer(copy, delimiter=separator)
    for i, row in enumerate(rows):
        if i >= top and any(row):
            row = row + [""] * (len(headings) - len(row))
            row.insert(place, cells.get(i, ""))
        writer.writerow(row)
    return Filled("\ufeff" + copy.getvalue(), remarks)  # or Excel would not take it for UTF-8


def _read(file: Path) -> tuple[list[Row], str]:
    """Its rows, and what parts their cells."""
    try:
        if file.stat().st_size > LARGEST:
            raise LessonError(f"{file} is over 20 MB, so it is not a gradebook.")
        content = file.read_bytes()
    except OSError as error:
        raise LessonError(f"Cannot read {file}: {error.strerror}.") from None
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if not text or not text.strip() or "\0" in text:
        raise LessonError(f"{file} is empty, or is not text. Export the gradebook as CSV.")

    def split_by(separator: str) -> list[Row]:
        return list(csv.reader(StringIO(text, newline=""), delimiter=separator))

    try:
        separator = max("\t;,", key=lambda each: sum(map(len, split_by(each))))
        return split_by(separator), separator
    except csv.Error as error:
        raise LessonError(f"{file} is not a CSV file: {error}.") from None


def _is_a_student(row: Row, headings: Row) -> bool:
    """Canvas puts the points possible, and its posting policy, under the headings."""
    if set(headings) >= _CANVAS:
        return any(map(str.strip, row[headings.index("ID") :][:1]))
    return any(map(str.strip, row))


def _places(rows: list[Row], students: list[int], column: int) -> Places:
    places = defaultdict(list)
    for i in students:
        try:
            places[ids.compared(rows[i][column])].append(i)
        except (IndexError, LessonError):  # the cell is missing or blank
            continue
    return dict(places)


def _id_column(
    file: Path, headings: Row, places: list[Places], handed_in: set[str], named: str | None
) -> int:
    """The one that has the most of the hand-ins' ids, if that is at least half of them."""
    listed = joined([f"“{shortened(heading, 30)}”" for heading in headings[:10]])
    advice = f"Name the column of ids with --id-column. The first headings are {listed}."
    if named is not None:
        lower = [heading.casefold() for heading in headings]
        if lower.count(named.strip().casefold()) != 1:
            raise LessonError(f"{file} does not have one column called “{named}”. {advice}")
        return lower.index(named.strip().casefold())
    matches: dict[int, dict[str, list[int]]] = {}
    for j, column in enumerate(places):
        is_internal = set(headings) >= _CANVAS and headings[j] == "ID"
        if not is_internal:
            matches[j] = {id: column[id] for id in handed_in if id in column}
    most = max(map(len, matches.values()), default=0)
    if 2 * most < len(handed_in):
        raise LessonError(
            f"No column of {file} has even half of the hand-ins' ids, such as "
            f"“{shortened(min(handed_in), 30)}”. A spreadsheet may have dropped leading zeros. "
            + advice
        )
    best = [j for j in matches if len(matches[j]) == most]
    if any(matches[j] != matches[best[0]] for j in best):
        rivals = joined([f"“{headings[j]}”" for j in best])
        raise LessonError(f"In {file}, {rivals} match the ids to different students. {advice}")
    return best[0]


def _new_heading(title: str, headings: Row) -> str:
    """It never takes an existing column's place, and never starts like a formula."""
    heading = title if title[0].isalnum() else f"Homework {title}"
    while heading in headings:
        heading += " (new)"
    return heading


def _who(row: Row, column: int) -> str:
    """Their id, and the first cell, which is usually a name."""
    cells = (row[j].strip() for j in (column, 0) if j < len(row))
    return ", ".join(dict.fromkeys(filter(None, cells))) or "a student with no id"

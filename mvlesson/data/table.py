"""A user's table, with an account of how it was read."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from mvlesson.data import delimited, layout, limits, summaries
from mvlesson.data.columns import Column, from_series
from mvlesson.data.names import find, listed, quoted, tidy
from mvlesson.data.workbook import Workbook, is_workbook
from mvlesson.errors import LessonError
from mvlesson.words import counted

Source = str | os.PathLike[str] | bytes | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    rows: np.ndarray  # each row's number in the file, as a spreadsheet shows it
    form: str  # such as "separated by commas"
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # a workbook's, starting with the one that was read

    @property
    def summary(self) -> str:
        size = f"{counted(len(self.rows), 'row')} and {counted(len(self.columns), 'column')}"
        return f"Read {size}, {self.form}."

    def __repr__(self) -> str:
        return f"<Table: {self.summary}>"


def read_table(source: Source, sheet: str | None = None) -> Table:
    """Read a CSV, TSV or Excel file, given as a path or as its bytes; or take a data frame."""
    if isinstance(source, pd.DataFrame):
        return _from_frame(source)
    data = source if isinstance(source, bytes) else _contents(Path(source))
    if len(data) > limits.FILE_BYTES:
        raise LessonError(
            f"The file is over {limits.FILE_BYTES // limits.MEGABYTE} MB. Save only the columns "
            "that you need, or a sample of the rows."
        )
    if not data.strip():
        raise LessonError("The file is empty.")
    if is_workbook(data):
        return _from_workbook(Workbook(data), sheet)
    if sheet is not None:
        raise LessonError("Only an Excel file has sheets to choose from.")

    text, encoding = delimited.decode(data)
    separator = delimited.separator_of(text)
    form = f"separated by {delimited.SEPARATORS[separator]}"
    table = _from_rows(delimited.rows(text, separator), separator, form)
    if encoding != "cp1252":
        return table
    note = "The text is in the Western Windows encoding. If letters look wrong, save as UTF-8."
    return replace(table, notes=(note, *table.notes))


def _contents(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise LessonError(f"{quoted(path)} cannot be opened: {error.strerror}.") from None


def _from_rows(rows: Iterable[Sequence[layout.Cell]], separator: str, form: str) -> Table:
    unread, notes = layout.arrange(rows, separator)
    marks = {cells.marks.most_common(1)[0][0] for cells in unread if cells.marks}
    columns = {cells.name: cells.column(marks, separator) for cells in unread}
    summaries.refuse_others(columns.values(), unread[0].rows)
    if marks == {","}:
        form += ", with decimal commas"
    return Table(columns, unread[0].rows, form, tuple(notes))


def _from_workbook(book: Workbook, sheet: str | None) -> Table:
    """The sheet asked for, or else the first that holds a table of numbers."""
    refusals = []
    for name in book.sheets if sheet is None else [find(sheet, book.sheets, "sheet")]:
        try:
            table = _from_rows(book.rows(name), "", f"from the sheet {quoted(name)}")
        except LessonError as refusal:
            refusals.append(f"Sheet {quoted(name)}: {refusal}")
            continue
        numeric = any(c.kind == "number" or c.problem for c in table.columns.values())
        if len(book.sheets) == 1 or sheet is not None or (numeric and len(table.rows) > 1):
            others = [other for other in book.sheets if other != name]
            notes = (f"The workbook also has {listed(others)}.",) if others else ()
            return replace(table, notes=notes + table.notes, sheets=(name, *others))
    raise LessonError(" ".join(refusals[:3]) or "No sheet of this workbook has a table of numbers.")


def _from_frame(frame: pd.DataFrame) -> Table:
    if frame.empty:
        raise LessonError("The data frame is empty.")
    notes: list[str] = []
    names = layout.distinct_names(dict(enumerate(map(tidy, frame.columns))), notes)
    rows = np.arange(1, len(frame) + 1)
    columns = {name: from_series(name, frame.iloc[:, j], rows) for j, name in enumerate(names)}
    return Table(columns, rows, "from a data frame", tuple(notes))

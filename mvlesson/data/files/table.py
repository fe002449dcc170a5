"""A user's table, with an account of how it was read."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from mvlesson.common.names import find, listed, quoted, rows_named, tidy
from mvlesson.common.words import counted
from mvlesson.data import limits
from mvlesson.data.files import delimited, formats, summary_rows
from mvlesson.data.files.cells import Cells, from_series
from mvlesson.data.files.choices import Answer, Choices, Question, checked
from mvlesson.data.files.columns import Column
from mvlesson.data.files.layout import RAGGED, Cell, Layout, LeftOut
from mvlesson.data.files.workbook import Workbook
from mvlesson.errors import LessonError

Source = str | os.PathLike[str] | bytes | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    rows: np.ndarray  # each row's number in the file, as a spreadsheet or an editor shows it
    form: str  # such as "separated by commas"
    left_out: LeftOut
    remarks: tuple[str, ...] = ()
    layout: Choices = field(default_factory=dict)  # the sheet, the separator and the header
    asked: tuple[Question, ...] = ()  # about rows
    sheets: tuple[str, ...] = ()

    @property
    def decided(self) -> Choices:
        """All the choices as they stand, whether the user or the reader made them."""
        rows = dict.fromkeys(map(str, self.left_out), "leave-out")
        columns = {name: column.decided for name, column in self.columns.items()}
        return self.layout | {"rows": rows, "columns": columns}

    @property
    def questions(self) -> list[Question]:
        return [*self.asked, *(q for column in self.columns.values() for q in column.questions)]

    @property
    def summary(self) -> str:
        size = f"{counted(len(self.rows), 'row')} and {counted(len(self.columns), 'column')}"
        return f"Read {size}, {self.form}."

    @property
    def notes(self) -> list[str]:
        rows = _by_reason(self.left_out)
        return [*self.remarks, *(f"Left out {rows_named(rows[why])}: {why}." for why in rows)]

    def __repr__(self) -> str:
        return f"<Table: {self.summary}>"


def read_table(source: Source, choices: Choices | None = None) -> Table:
    """Read a file, given as a path or as its bytes, or take a data frame."""
    choices = checked(choices)
    if isinstance(source, pd.DataFrame):
        table = _from_frame(source, "a data frame", choices)
    else:
        table = _from_file(formats.contents(source), choices)
    for key in choices.keys() & {"sheet", "separator", "header"} - table.layout.keys():
        raise LessonError(f"A table {table.form} has no {key} to choose.")
    for name in choices.get("columns", {}).keys() - table.columns:
        raise LessonError(f"No column is called {quoted(name)}. They are {listed(table.columns)}.")
    for row, way in choices.get("rows", {}).items():
        if int(row) not in (table.rows if way == "keep" else table.left_out):
            raise LessonError(f"Row {row} is not one of the rows below the header.")
    return table


def _from_file(data: bytes, choices: Choices) -> Table:
    if not data or data.isspace():
        raise LessonError("The file is empty.")
    if (kind := formats.kind_of(data)) == "an Excel workbook":
        return _from_workbook(Workbook(data), choices)
    if kind in ("a Stata file", "an SPSS file"):
        frame = formats.frame_of(data, kind)
        limits.check_table(frame.size)
        return _from_frame(frame, kind, choices)
    if kind != "text":
        raise LessonError(f"This is {kind}. {formats.OPENS}")
    text = formats.read_text(data)
    separator = choices.get("separator") or delimited.separator_of(text)
    table = _from_rows(delimited.rows(text, separator), separator, choices)
    form = f"separated by {separator}s{table.form}"
    return replace(table, form=form, layout=table.layout | {"separator": separator})


def _from_rows(lines: Iterable[Sequence[Cell]], separator: str, choices: Choices) -> Table:
    layout, remarks = Layout(lines, separator, choices), list[str]()
    rows, header = layout.rows, layout.header.number
    given = dict(enumerate(layout.names))
    used = {j: n for j, n in given.items() if (n and header) or any(map(tidy, layout.column(j)))}
    if used.get(0) == "" and len(used) > 1:
        used[0] = "row name"
        remarks.append("The first column has no name, so it is called “row name”.")
    if not header:
        used = dict(zip(used, layout.names, strict=False))
        remarks.append("No row is a header, so the columns are called V1, V2 and so on.")
    if not (names := _distinct(used, remarks)):
        raise LessonError("There is no table here.")
    unread = [Cells(name, layout.column(j), rows, choices) for j, name in names.items()]
    del layout.blocks
    marks = {cells.marks.most_common(1)[0][0] for cells in unread if cells.marks}
    for cells in unread:
        cells.read_numbers(marks, separator)

    reasons = summary_rows.find(unread)
    doubts = {RAGGED, *reasons.values()} - {summary_rows.CERTAIN}
    keep, left_out = _kept(rows, reasons, choices, lambda i: [c.texts[c.codes[i]] for c in unread])
    left_out = layout.left_out | left_out
    asked = (
        *layout.asked,
        *(_ask(r, why) for why, r in _by_reason(left_out).items() if why in doubts),
    )
    columns = {name: unread.pop(0).column(keep) for name in names.values()}
    commas = any(column.decided.get("decimal") == "comma" for column in columns.values())
    form = ", with decimal commas" * commas
    return Table(columns, rows[keep], form, left_out, tuple(remarks), {"header": header}, asked)


def _by_reason(left_out: LeftOut) -> dict[str, list[int]]:
    rows: dict[str, list[int]] = {}
    for row in sorted(left_out):
        rows.setdefault(left_out[row][0], []).append(row)
    return rows


def _ask(rows: list[int], why: str) -> Question:
    out, kept = ({"rows": dict.fromkeys(map(str, rows), way)} for way in ("leave-out", "keep"))
    text = f"{rows_named(rows).capitalize()}: {why}."
    return Question(text, (Answer("Leave out", out), Answer("Keep", kept)))


def _kept(
    rows: np.ndarray, reasons: dict[int, str], choices: Choices, cells: Callable[[int], list]
) -> tuple[np.ndarray, LeftOut]:
    """Which rows stay, and the others. The user's choices overrule the `reasons`, by place."""
    ways, keep = choices.get("rows", {}), np.ones(len(rows), dtype=bool)
    keep[list(reasons)] = False
    for i in np.flatnonzero(np.isin(rows, list(map(int, ways)))).tolist():
        keep[i], reasons[i] = ways[str(rows[i])] == "keep", "as you chose"
    if not keep.any():
        raise LessonError("Every row is left out.")
    return keep, {int(rows[i]): (reasons[i], cells(i)) for i in reasons if not keep[i]}


def _from_workbook(book: Workbook, choices: Choices) -> Table:
    """The sheet asked for, or else the first that holds a table of numbers."""
    refusals = []
    sheets = [find(choices["sheet"], book.sheets, "sheet")] if "sheet" in choices else book.sheets
    for name in sheets:
        try:
            table = _from_rows(book.rows(name), "", choices)
        except LessonError as refusal:
            refusals.append(f"Sheet {quoted(name)}: {refusal}")
            continue
        numeric = any(c.kind == "number" or c.questions for c in table.columns.values())
        if len(sheets) == 1 or (numeric and len(table.rows) > 1):
            others = [other for other in book.sheets if other != name]
            remarks = (f"The workbook also has {listed(others)}.",) * bool(others) + table.remarks
            form, layout = f"from the sheet {quoted(name)}", table.layout | {"sheet": name}
            return replace(table, form=form, remarks=remarks, layout=layout, sheets=book.sheets)
    raise LessonError(" ".join(refusals[:3]) or "No sheet of this workbook has a table of numbers.")


def _from_frame(frame: pd.DataFrame, kind: str, choices: Choices) -> Table:
    if frame.empty:
        raise LessonError(f"This is {kind} with no cases.")
    rows, remarks = np.arange(1, len(frame) + 1), list[str]()
    names = _distinct(dict(enumerate(map(tidy, frame.columns))), remarks)
    keep, left_out = _kept(rows, {}, choices, lambda i: list(map(str, frame.iloc[i])))
    kept, rows = frame[keep] if left_out else frame, rows[keep]
    columns = {name: from_series(name, kept.iloc[:, j], rows, choices) for j, name in names.items()}
    return Table(columns, rows, f"from {kind}", left_out, tuple(remarks))


def _distinct(given: dict[int, str], remarks: list[str]) -> dict[int, str]:
    """A name that is used twice is given to neither column, so that a formula must choose."""
    uses = Counter(given.values())
    if repeated := [name for name in uses if name and uses[name] > 1]:
        remarks.append(f"More than one column is called {listed(repeated)}: each has its number.")
    names = {
        j: n if n and uses[n] == 1 else f"{n} column {j + 1}".strip() for j, n in given.items()
    }
    return names if len(set(names.values())) == len(names) else {j: f"V{j + 1}" for j in names}

"""Reading a table from any source: a text file, a workbook, a Stata or SPSS file, or a frame."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Union

from mvlesson.common.names import listed, quoted
from mvlesson.data import limits
from mvlesson.data.files import delimited, formats
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.cases import from_block
from mvlesson.data.files.choices import Choices, checked
from mvlesson.data.files.header import HEAD
from mvlesson.data.files.layout import ABOVE, Layout, LeftOut
from mvlesson.data.files.search import search
from mvlesson.data.files.sheet import Sheet
from mvlesson.data.files.table import Table
from mvlesson.data.files.workbook import Workbook
from mvlesson.errors import LessonError

if TYPE_CHECKING:
    import pandas as pd

Source = Union[str, os.PathLike[str], bytes, "pd.DataFrame"]


def read_table(source: Source, choices: Choices | None = None, formula: str = "") -> Table:
    """Read a file, given as a path or as its bytes, or take a data frame.

    Of several blocks of cells, the first that has the formula's columns is read, or the longest.
    """
    choices = checked(choices)
    if isinstance(source, str | os.PathLike | bytes):
        table = _from_file(formats.contents(source), choices, formula)
    else:
        from mvlesson.data.files import frames  # pandas is slow to load, and few files need it.

        table = frames.from_frame(source, "a data frame", choices)
    _check_that_they_apply(choices, table)
    return table


def _check_that_they_apply(choices: Choices, table: Table) -> None:
    """Refuses a choice that means nothing in this file. One for another block does no harm."""
    for key in ("sheet", "separator", "header", "cells"):
        if key in choices and key not in table.layout:
            raise LessonError(f"A table {table.form} has no {key} to choose.")
    names = {*table.columns, *(name for block in table.blocks for name in block.names)}
    for name in choices.get("columns", {}):
        if name not in names:
            raise LessonError(
                f"No column is called {quoted(name)}. They are {listed(table.columns)}."
            )
    others = [block.cells for block in table.blocks if block != table.block]
    kept = set(table.rows.tolist()) if "keep" in choices.get("rows", {}).values() else set()
    for text, way in choices.get("rows", {}).items():
        row = int(text)
        is_done = row in (kept if way == "keep" else table.left_out)
        if not is_done and not any(cells.has_row(row) for cells in others):
            within = f", in {table.block.cells}" if table.block else ""
            raise LessonError(f"Row {row} is not one of the rows below the header{within}.")


def _from_file(data: bytes, choices: Choices, formula: str) -> Table:
    if not data or data.isspace():
        raise LessonError("The file is empty.")
    kind = formats.kind_of(data)
    if kind in formats.WORKBOOKS:
        return _from_workbook(data, choices, formula)
    if kind in (formats.STATA, formats.SPSS):
        from mvlesson.data.files import frames

        return frames.from_frame(frames.frame_of(data, kind), kind, choices)
    if kind != "text":
        raise LessonError(f"This is {kind}. {formats.OPENS}")
    return _from_text(data, choices, formula)


def _from_text(data: bytes, choices: Choices, formula: str) -> Table:
    text = formats.read_text(data)
    separator = choices.get("separator") or delimited.separator_of(text)
    sheets = [delimited.sheet_of(text, separator)]
    del text  # It may be large.
    table = _from_sheets(sheets, choices, formula)
    form = f"separated by {separator}s"
    if any(column.decided.get("decimal") == "comma" for column in table.columns.values()):
        form += ", with decimal commas"
    if "cells" in choices or len(table.blocks) > 1:
        form += f", from {table.layout['cells']}"
    return replace(table, form=form, layout=table.layout | {"separator": separator})


def _from_workbook(data: bytes, choices: Choices, formula: str) -> Table:
    book = Workbook(data)
    names, sheets = book.sheets, book.read()
    del book  # It may be large.
    table = _from_sheets(sheets, choices, formula)
    form = f"from {table.layout['cells']} on the sheet {quoted(table.layout['sheet'])}"
    return replace(table, form=form, sheets=names)


def _from_sheets(sheets: list[Sheet], choices: Choices, formula: str) -> Table:
    """The table of the block that is meant. `sheets` is emptied, to free their cells early."""
    found = search(sheets, choices)
    block = found.block_for(formula)
    limits.check_columns(block.head.width)
    sheet = next(sheet for sheet in sheets if sheet.name == block.sheet)
    layout = Layout(sheet, block, choices)
    others = [other for other in found.blocks if not _is_within(other, block)]
    layout.left_out |= _rows_outside(sheet, block, others)
    sheet = sheet.without_cells()
    sheets.clear()

    table = from_block(sheet, block, layout, choices)
    remarks = table.remarks
    if others := [other for other in others if not _is_within(block, other)]:
        places = listed([other.place for other in others], 4, quote=False)
        remarks = (f"The file has other numbers in {places}.", *remarks)
    return replace(table, remarks=remarks, search=found)


def _is_within(inner: Block, outer: Block) -> bool:
    return inner.sheet == outer.sheet and outer.cells.holds(inner.cells)


def _rows_outside(sheet: Sheet, block: Block, others: list[Block]) -> LeftOut:
    """The rows above and below the block that belong to no table, such as a title or a note."""
    columns = block.cells._replace(top=1, bottom=len(sheet.filled))
    rows = sheet.filled_rows(columns)
    for table in [block, *others]:
        is_beside = table.cells.right < columns.left or columns.right < table.cells.left
        if table.sheet == sheet.name and not is_beside:
            rows = rows[(rows < table.cells.top) | (table.cells.bottom < rows)]
    left_out: LeftOut = {}
    for row in rows[:HEAD].tolist():
        number, cells = next(sheet.rows(columns._replace(top=row, bottom=row)))
        if number > block.cells.bottom:
            left_out[number] = "below the table", cells
        else:
            left_out[number] = ABOVE if block.header.number else "above the table", cells
    return left_out

"""From a block of cells or a data frame to a table of cases."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from mvlesson.common.names import rows_named, tidy
from mvlesson.data.files import doubts, summary_rows
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.cells import Cells, from_series
from mvlesson.data.files.choices import Choices, Question
from mvlesson.data.files.columns import Column
from mvlesson.data.files.header import distinct_names
from mvlesson.data.files.layout import CHOSEN, RAGGED, Layout, LeftOut
from mvlesson.data.files.sheet import Sheet
from mvlesson.data.files.table import Table, by_reason
from mvlesson.errors import LessonError

if TYPE_CHECKING:
    import pandas as pd


def from_block(sheet: Sheet, block: Block, layout: Layout, choices: Choices) -> Table:
    """The block's table. Its `form` is left for the caller, who knows the kind of file."""
    rows, remarks = layout.rows, list[str]()
    names = block.head.names(layout.has_cells, remarks)
    if not names:
        raise LessonError("There is no table here.")
    unread = [Cells(name, layout.take_column(j), rows, choices) for j, name in names.items()]
    marks = {cells.mark for cells in unread if cells.mark}
    for cells in unread:
        cells.read_numbers(marks, sheet.separator)

    reasons = summary_rows.find(unread)
    in_doubt = {RAGGED, *reasons.values()} - {summary_rows.CERTAIN}
    reasons |= dict.fromkeys(_footnotes(unread), "text")
    hidden = np.isin(rows, list(sheet.hidden))
    if choices.get("hidden") == "leave-out":
        reasons |= dict.fromkeys(np.flatnonzero(hidden).tolist(), "hidden")
    keep, left_out = _kept(rows, reasons, choices, lambda i: [c.text_in(i) for c in unread])
    left_out = layout.left_out | left_out

    asked = [doubts.about_split_decimals(block.head, choices)]
    for why, numbers in by_reason(left_out).items():
        if why in in_doubt:
            asked.append(doubts.about_rows(numbers, why))
    unchosen = keep & ~np.isin(rows, _chosen_rows(choices))
    if "hidden" not in choices and (hidden & unchosen).any():
        asked.append(doubts.about_hidden_rows(rows[hidden & unchosen]))
    if unchosen.any() and len(empty := doubts.gaps(sheet, block.cells, rows[unchosen])):
        if sheet.name and "cells" not in choices:
            asked.append(doubts.about_gaps(sheet, block.cells, empty))
        else:
            remarks.append(f"The table is empty in {rows_named(empty)}, and goes on below.")

    columns = {}
    for j, name in names.items():
        column = unread.pop(0).column(keep)  # Each column's cells are freed as soon as it is read.
        formulas = sheet.formulas.get(block.cells.left + j, [])
        columns[name] = _with_formulas_in_doubt(column, rows[keep], formulas, choices)
    decided = block.change | {"header": block.header.number}
    if hidden.any():
        decided["hidden"] = choices.get("hidden", "keep")
    questions: tuple[Question, ...] = tuple(question for question in asked if question)
    return Table(columns, rows[keep], "", left_out, tuple(remarks), decided, questions, block=block)


def _footnotes(columns: list[Cells]) -> range:
    """The places of the last rows, if each has just one cell, with words that no other row has."""
    end = count = len(columns[0].rows)
    while len(columns) > 1 and end > max(1, count - 20):
        filled = [column for column in columns if column.text_in(end - 1)]
        if len(filled) != 1 or not filled[0].is_lone_word(end - 1):
            break
        end -= 1
    return range(end, count)


def _with_formulas_in_doubt(
    column: Column, rows: np.ndarray, formulas: list[int], choices: Choices
) -> Column:
    if formulas:
        filled = rows[~np.isnan(column.values)]
        if question := doubts.about_formulas(column.name, filled, formulas, choices):
            return replace(column, questions=(question, *column.questions))
    return column


def from_frame(frame: "pd.DataFrame", kind: str, choices: Choices) -> Table:
    if frame.empty:
        raise LessonError(f"This is {kind} with no cases.")
    rows, remarks = np.arange(1, len(frame) + 1), list[str]()
    names = distinct_names(dict(enumerate(map(tidy, frame.columns))), remarks)
    keep, left_out = _kept(rows, {}, choices, lambda i: list(map(str, frame.iloc[i])))
    if left_out:
        frame, rows = frame[keep], rows[keep]
    columns = {}
    for j, name in names.items():
        columns[name] = from_series(name, frame.iloc[:, j], rows, choices)
    return Table(columns, rows, f"from {kind}", left_out, tuple(remarks))


def _chosen_rows(choices: Choices) -> list[int]:
    return [int(row) for row in choices.get("rows", {})]


def _kept(
    rows: np.ndarray, reasons: dict[int, str], choices: Choices, cells: Callable[[int], list]
) -> tuple[np.ndarray, LeftOut]:
    """Which rows stay, and the others with their reasons and cells.

    `reasons` says, by their places in `rows`, why some would go. The user's choices overrule it.
    """
    reasons = dict(reasons)
    for i in np.flatnonzero(np.isin(rows, _chosen_rows(choices))).tolist():
        if choices["rows"][str(rows[i])] == "keep":
            reasons.pop(i, None)
        else:
            reasons[i] = CHOSEN
    keep = np.ones(len(rows), dtype=bool)
    keep[list(reasons)] = False
    if not keep.any():
        raise LessonError("Every row is left out.")
    return keep, {int(rows[i]): (why, cells(i)) for i, why in reasons.items()}

"""From a block of cells to a table of cases."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mvlesson.common.names import rows_named
from mvlesson.data import numerals
from mvlesson.data.files import doubts, summary_rows
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.cells import Cells
from mvlesson.data.files.choices import Choices
from mvlesson.data.files.columns import Column
from mvlesson.data.files.layout import CHOSEN, RAGGED, Layout, LeftOut
from mvlesson.data.files.sheet import Sheet
from mvlesson.data.files.table import Table, by_reason
from mvlesson.data.numerals import NO_VALUE
from mvlesson.errors import LessonError

_MOST_NOTES = 20


def from_block(sheet: Sheet, block: Block, layout: Layout, choices: Choices) -> Table:
    """The block's table. Its `form` is left for the caller, who knows the kind of file."""
    rows, remarks = layout.rows, list[str]()
    names = block.head.names(layout.has_cells, remarks)
    if not names:
        raise LessonError("There is no table here.")
    unread = [Cells(name, layout.take_column(j), rows, choices) for j, name in names.items()]
    left_out = dict(layout.left_out)
    for _ in range(_MOST_NOTES):
        if not _ends_in_a_note(unread) or choices.get("rows", {}).get(str(rows[-1])) == "keep":
            break
        left_out[int(rows[-1])] = "text", [cells.pop() for cells in unread]
        rows = rows[:-1]
    marks = {cells.mark for cells in unread if cells.mark}
    for cells in unread:
        cells.read_numbers(marks, sheet.separator)

    reasons = summary_rows.find(unread)
    in_doubt = {RAGGED, *reasons.values()} - {summary_rows.CERTAIN}
    hidden = np.isin(rows, list(sheet.hidden))
    if choices.get("hidden") == "leave-out":
        reasons |= dict.fromkeys(np.flatnonzero(hidden).tolist(), "hidden")
    keep, unkept = kept_rows(rows, reasons, choices, lambda i: [c.text_in(i) for c in unread])
    left_out |= unkept

    asked = []
    if question := doubts.about_split_decimals(block.head, choices):
        asked.append(question)
    for why, numbers in by_reason(left_out).items():
        if why in in_doubt:
            asked.append(doubts.about_rows(numbers, why))
    undecided = keep & ~np.isin(rows, _chosen_rows(choices))
    if "hidden" not in choices and (hidden & undecided).any():
        asked.append(doubts.about_hidden_rows(rows[hidden & undecided]))
    if len(empty := doubts.gaps(sheet, block.cells, rows[undecided])):
        # An empty row ends a table in a workbook. In a text file, R and pandas read on past it, so
        # only a few last rows, which may be a calculation, are in doubt.
        is_in_doubt = bool(sheet.name) or doubts.ends_in_a_short_part(rows[undecided], empty)
        if is_in_doubt and "cells" not in choices:
            asked.append(doubts.about_gaps(block, empty))
        else:
            remarks.append(f"The table is empty in {rows_named(empty)}, and goes on below.")
    if "cells" not in choices:
        cases = rows[keep]
        for row in layout.other_headers:
            if cases[0] < row < cases[-1]:
                asked.append(doubts.about_another_header(block, row, int(cases[cases < row][-1])))
                break

    rows, columns = rows[keep], {}
    for j, name in names.items():
        column = unread.pop(0).column(keep)  # Each column's cells are freed as soon as it is read.
        formulas = sheet.formulas.get(block.cells.left + j, [])
        columns[name] = _with_formulas_in_doubt(column, rows, formulas, choices)
    decided = block.change | {"header": block.header.number}
    if hidden.any():
        decided["hidden"] = choices.get("hidden", "keep")
    return Table(columns, rows, "", left_out, tuple(remarks), decided, tuple(asked), block=block)


def _ends_in_a_note(columns: list[Cells]) -> bool:
    """Whether the last row holds only words, which no other row has. It could never be fitted."""
    if len(columns) == 1 or len(columns[0].rows) == 1:
        return False
    filled = [cells for cells in columns if cells.text_in(-1)]
    for cells in filled:
        text = cells.text_in(-1)
        if not cells.has_word_in(-1) or numerals.is_value(text) or text == NO_VALUE:
            return False
        if (cells.codes == cells.codes[-1]).sum() > 1:
            return False
        if len(filled) > 1 and re.search(r"\d", text):  # It may be a case such as Oslo, <5.
            return False
    return True


def _with_formulas_in_doubt(
    column: Column, rows: np.ndarray, formulas: list[int], choices: Choices
) -> Column:
    if formulas:
        filled = rows[~np.isnan(column.values)]
        if question := doubts.about_formulas(column.name, filled, formulas, choices):
            return replace(column, questions=(question, *column.questions))
    return column


def _chosen_rows(choices: Choices) -> list[int]:
    return [int(row) for row in choices.get("rows", {})]


def kept_rows(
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

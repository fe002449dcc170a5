"""The questions about a table's rows, which its cells alone cannot answer."""

from collections.abc import Iterable

import numpy as np

from mvlesson.common.names import quoted, rows_named
from mvlesson.data import numerals
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.choices import Answer, Choices, Question
from mvlesson.data.files.header import Head
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import Sheet

_PLAIN_VALUES = 3  # With fewer above its formulas, a column is taken to be a calculated one.


def _leave_out_or_keep(rows: Iterable[int]) -> tuple[Answer, Answer]:
    numbers = [str(row) for row in rows]
    return (
        Answer("Leave out", {"rows": dict.fromkeys(numbers, "leave-out")}),
        Answer("Keep", {"rows": dict.fromkeys(numbers, "keep")}),
    )


def about_rows(rows: list[int], why: str) -> Question:
    return Question(f"{rows_named(rows).capitalize()}: {why}.", _leave_out_or_keep(rows))


def about_hidden_rows(rows: np.ndarray) -> Question:
    answers = (
        Answer("Use only the visible rows", {"hidden": "leave-out"}),
        Answer("Use the hidden rows too", {"hidden": "keep"}),
    )
    return Question(f"The sheet hides {rows_named(rows)}, as a filter does.", answers)


def about_split_decimals(head: Head, choices: Choices) -> Question | None:
    """Whether 1,2,5 under the header x,y has a row's name, or is 1 and 2,5."""
    if head.separator != "comma" or "decimal" in choices or not head.lacks_first_name(head.header):
        return None
    for row in head.sample:
        has_point = any("." in value for value in row.values(head.numeric))
        if has_point or not numerals.is_number(",".join(map(str, row.cells[-2:]))):
            return None
    answers = (
        Answer("The first cell is a row's name", {"decimal": "point"}),
        Answer("Use no header", {"header": 0}),
    )
    doubt = "The rows have one cell more than the header, as if a decimal comma split one."
    return Question(doubt, answers)


def gaps(sheet: Sheet, cells: Range, cases: np.ndarray) -> np.ndarray:
    """The first row of each run of empty rows that has cases both above and below it."""
    if not len(cases):
        return cases
    filled = sheet.filled_rows(cells)
    empty = filled[:-1][np.diff(filled) > 1] + 1
    return empty[(cases[0] < empty) & (empty < cases[-1])]


def ends_in_a_short_part(cases: np.ndarray, empty: np.ndarray) -> bool:
    """Whether the cases below the last empty row are at most a third of the part above it."""
    *_, above, below = np.split(cases, np.searchsorted(cases, empty[-2:]))
    return 3 * len(below) <= len(above)


def about_gaps(block: Block, empty: np.ndarray) -> Question:
    """Excel ends a table at an empty row. What follows may be more cases, or a calculation."""
    cells = block.cells
    ways = {f"It goes on to row {cells.bottom}": cells}
    for row in (int(empty[0]), int(empty[-1])):
        ways[f"It ends at row {row - 1}"] = cells._replace(bottom=row - 1)
    answers = [Answer(words, block.change | {"cells": str(ways[words])}) for words in ways]
    text = f"The table is empty in {rows_named(empty)}, and has more numbers below."
    return Question(f"{text} Where does it end?", tuple(answers))


def about_another_header(block: Block, row: int, last_case: int) -> Question:
    """A second table may touch the first, whose last case is then in the row `last_case`."""
    cells = block.cells
    ways = {
        f"It ends at row {last_case}": cells._replace(bottom=last_case),
        f"It starts at row {row}": cells._replace(top=row),
        f"It is all of {cells}": cells,
    }
    answers = [Answer(words, block.change | {"cells": str(ways[words])}) for words in ways]
    text = f"Row {row} looks like the header of a second table. Where is the table that you mean?"
    return Question(text, tuple(answers))


def about_formulas(
    name: str, filled: np.ndarray, formulas: list[int], choices: Choices
) -> Question | None:
    """Whether the formulas that end a column of plain values, such as a forecast, are cases.

    `filled` has the rows in which the column has a value, and `formulas` those with a formula.
    """
    is_formula = np.isin(filled, formulas)
    plain = np.flatnonzero(~is_formula)
    if len(plain) < _PLAIN_VALUES:
        return None
    foot = [row for row in filled[plain[-1] + 1 :] if str(row) not in choices.get("rows", {})]
    if not foot:
        return None
    text = (
        f"{quoted(name)} has a formula in {rows_named(foot)}, below plain values. "
        "It may be a forecast or a summary, and not a case."
    )
    return Question(text, _leave_out_or_keep(foot), name)

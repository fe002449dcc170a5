"""A block's rows, sorted into its cases and the rows that are not cases."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from mvlesson.data import limits, numerals
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.choices import Choices
from mvlesson.data.files.header import HEAD, Row
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import BATCH, Cell, Sheet
from mvlesson.errors import LessonError

LeftOut = dict[int, tuple[str, Sequence[Cell]]]  # by a row's number: why, and its cells
ABOVE = "above the header"
AGAIN = "the header again"
CHOSEN = "as you chose"
RAGGED = "of another length than the table, so its cells may have slipped"
_STARTS_AS_NUMBER = re.compile(r" *[-+$.]?\d")
_OTHER_CELL = re.compile(f"\0(?!{_STARTS_AS_NUMBER.pattern})")  # in a column that is joined by NUL


class Layout:
    def __init__(self, sheet: Sheet, block: Block, choices: Choices) -> None:
        self._head, self._ways = block.head, choices.get("rows", {})
        self._width = len(block.head.headings)
        below = (row.number for row in block.head.rows if row.number > block.header.number)
        self._first_below = next(below, 0)  # This row may give the units.
        self.left_out: LeftOut = {}
        self.other_headers: list[int] = []  # Each of these rows may start another table.
        # Each batch is a list of columns. A text file's are joined by NUL, to save memory.
        self._batches: list[list] = []
        numbers, count = [], 0
        for batch in _batches_of(block.cells):
            numbers.append(self._add(sheet, batch))
            count += len(numbers[-1])
            limits.check_table((count + len(self.left_out)) * self._width)
        if not count or sum(why == RAGGED for why, _ in self.left_out.values()) > HEAD:
            raise LessonError(
                f"Too few rows have {self._width} cells. Try another separator or header."
            )
        self.rows = np.concatenate(numbers)  # the cases' numbers

    def _add(self, sheet: Sheet, batch: Range) -> np.ndarray:
        """Stores the batch's cases, and returns their numbers."""
        width, header = self._width, self._head.header.number
        joined = sheet.joined_columns(batch) or []
        is_regular = batch.top > header and 0 < len(joined) == width == self._head.width
        if is_regular and _are_plainly_cases(joined, self._head.numeric):
            self._batches.append(joined)
            return sheet.filled_rows(batch)
        cases, numbers = [], []
        for number, cells in sheet.rows(batch):
            if not (number > header and len(cells) == width > 0 and _is_plainly_a_case(cells)):
                cells = self._case(Row(number, cells))
            if cells:
                cases.append(cells)
                numbers.append(number)
        if cases:
            columns = zip(*cases, strict=True)
            self._batches.append(list(map("\0".join, columns) if self._head.separator else columns))
        return np.array(numbers, dtype=int)

    def _cells(self, batch: list, j: int) -> Sequence[Cell]:
        return batch[j].split("\0") if self._head.separator else batch[j]

    def has_cells(self, j: int) -> bool:
        return any(any(map(numerals.text_of, self._cells(batch, j))) for batch in self._batches)

    def take_column(self, j: int) -> np.ndarray:
        """The cases' cells in this column, which is then forgotten here to free its memory."""
        parts = (self._cells(batch, j) for batch in self._batches)
        column = np.fromiter(chain.from_iterable(parts), object, len(self.rows))
        for batch in self._batches:
            batch[j] = None
        return column

    def _case(self, row: Row) -> list[Cell]:
        """The row with one cell for each column, or with none if it is no case."""
        header = self._head.header.number
        if not row.filled or row.number == header:
            return []
        cells = self._with_one_name(row)
        why = self._why_not(row, cells)
        way = self._ways.get(str(row.number))
        if not way and self._may_start_a_table(row, why):
            self.other_headers.append(row.number)
        if row.number > header and (not why or way == "keep"):
            return (cells + [""] * self._width)[: self._width]
        if way and why == RAGGED:
            why = CHOSEN
        self.left_out[row.number] = why, row.cells
        return []

    def _may_start_a_table(self, row: Row, why: str) -> bool:
        """Whether the row has a different word in each column of numbers, as a header has.

        A text file repeats its own header where files were joined, so that starts no table there.
        """
        if why == AGAIN:
            return not self._head.separator
        numeric = self._head.numeric
        return not why and len(set(row.words(numeric))) == len(numeric) > 1

    def _with_one_name(self, row: Row) -> list[Cell]:
        """The row's cells. Between spaces, New York is one cell if one column holds words."""
        cells = list(self._head.bare(row).cells)
        extra = len(cells) - self._width
        if self._head.separator != "space" or extra <= 0:
            return cells
        worded = sorted(set(range(self._width)) - set(self._head.numeric))
        if len(worded) == 1:
            span = range(worded[0], worded[0] + extra + 1)
            if len(row.words(span)) == len(span) and row.values(range(len(cells))):
                cells[span.start : span.stop] = [" ".join(row.words(span))]
        return cells

    def _why_not(self, row: Row, cells: list[Cell]) -> str:
        """Why the row is not a case, or "" if it is one."""
        head = self._head
        if row.number < head.header.number:
            return ABOVE
        if head.is_comment(row):
            return "a comment"
        if row.cells == head.header.cells:
            return AGAIN
        too_long = any(str(cell).strip() for cell in cells[self._width :])
        # Editors trim final tabs, so a short row between tabs has not slipped.
        too_short = head.separator != "tab" and any(head.headings[len(cells) :])
        if not any(numerals.is_value(str(cell)) for cell in cells):
            words = row.words(head.numeric)
            if row.number == self._first_below and (head.is_units(row) or len(words) > 1):
                return "units" if head.header.number else "text"
            if too_long or too_short or (words and len(row.filled) == 1 < len(cells)):
                return "text"
        return RAGGED if too_long or too_short else ""


def _batches_of(cells: Range) -> Iterator[Range]:
    """The range, cut where the sheet's batches end."""
    for start in range((cells.top - 1) // BATCH * BATCH, cells.bottom, BATCH):
        yield cells._replace(top=max(cells.top, start + 1), bottom=min(cells.bottom, start + BATCH))


def _are_plainly_cases(joined: list[str], numeric: list[int]) -> bool:
    """`_is_plainly_a_case` for many rows at once, from their joined columns."""
    if "#" in joined[0]:
        return False
    lacking = set(range(BATCH))  # These rows have had no number so far.
    for j in numeric:
        column = "\0" + joined[j]
        lacking &= {column.count("\0", 0, cell.start()) for cell in _OTHER_CELL.finditer(column)}
        if not lacking:
            return True
    return False


def _is_plainly_a_case(cells: Sequence[Cell]) -> bool:
    """A quick test that nearly every case passes: it has a number, and is no comment."""
    first = cells[0]
    if not isinstance(first, str):
        return True
    if "#" in first:
        return False
    if _STARTS_AS_NUMBER.match(first):
        return True
    return any(not isinstance(cell, str) or _STARTS_AS_NUMBER.match(cell) for cell in cells)

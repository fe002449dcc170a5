"""A sheet of cells. A workbook has one or more, and a text file is one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from mvlesson.data.files.ranges import Range

Cell = str | float
NumberedRows = Iterator[tuple[int, Sequence[Cell]]]
BATCH = 300  # Rows are stored, and sorted into cases, this many at a time.


@dataclass(frozen=True, eq=False)
class Sheet:
    filled: np.ndarray  # for each cell from A1 on, whether it holds anything
    rows: Callable[[Range], NumberedRows]  # gives each row of a range, after its number
    name: str = ""  # a text file has none
    separator: str = ""  # a workbook has none
    first_column: int = 1  # where the numbers in names such as "column 3" start
    hidden: Collection[int] = ()  # the numbers of the hidden rows
    formulas: dict[int, list[int]] = field(default_factory=dict)  # by column, the rows with one
    # For speed, a text file can give one batch as columns joined by NUL, without its empty lines.
    joined_columns: Callable[[Range], list[str] | None] = lambda cells: None

    def without_cells(self) -> "Sheet":
        """All else that is known of the sheet, so that its cells can be freed."""
        return replace(self, rows=lambda cells: iter(()), joined_columns=lambda cells: None)

    def used(self, within: Range | None = None) -> Range | None:
        """The smallest range that holds every filled cell, or None if there is none."""
        within = within or Range(1, 1, *self.filled.shape)
        filled = self.filled[within.slices]
        rows = np.flatnonzero(filled.any(axis=1)) + within.top
        columns = np.flatnonzero(filled.any(axis=0)) + within.left
        if not len(rows):
            return None
        return Range(int(rows[0]), int(columns[0]), int(rows[-1]), int(columns[-1]))

    def filled_rows(self, cells: Range) -> np.ndarray:
        """The numbers of the range's rows that are not empty."""
        return np.flatnonzero(self.filled[cells.slices].any(axis=1)) + cells.top

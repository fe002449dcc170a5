"""The columns of numbers in a question's data file, which is read as /your-data/ reads one."""

from pathlib import Path

import numpy as np

from mvlesson.common.names import find, quoted, rows_named
from mvlesson.data import read_table
from mvlesson.errors import LessonError


class DataFile:
    def __init__(self, path: Path, most_rows: int) -> None:
        table = read_table(path)
        if len(table.sheets) > 1 and table.blocks:  # A question takes the first sheet with a table.
            table = read_table(path, {"sheet": table.blocks[0].sheet})
        self._table = table
        if table.asked:
            raise LessonError(
                f"{table.asked[0].text} Leave only a header and the cases in the file."
            )
        if len(table.rows) > most_rows:
            raise LessonError(f"It has {len(table.rows):,} rows, and the most is {most_rows}.")

    def column(self, heading: str) -> tuple[str, list[str]]:
        """Its own heading, and each number with all its digits."""
        column = self._table.columns[find(heading, self._table.columns, "column")]
        if column.questions:
            raise LessonError(f"{column.questions[0].text} Mend that in the file.")
        if column.kind != "number":
            raise LessonError(f"{quoted(column.name)} is not a column of numbers.")
        if (empty := np.isnan(column.values)).any():
            rows = rows_named(self._table.rows[empty].tolist())
            raise LessonError(f"{quoted(column.name)} has no number in {rows}.")
        return column.name, [np.format_float_positional(x, trim="-") for x in column.values]

"""A user's table, with an account of how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from mvlesson.common.names import rows_named
from mvlesson.common.words import counted
from mvlesson.data.files.blocks import Block
from mvlesson.data.files.choices import Choices, Question
from mvlesson.data.files.columns import Column
from mvlesson.data.files.layout import LeftOut
from mvlesson.data.files.search import Search


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    rows: np.ndarray  # each row's number in the file, as a spreadsheet or an editor shows it
    form: str  # such as "separated by commas"
    left_out: LeftOut
    remarks: tuple[str, ...] = ()
    layout: Choices = field(default_factory=dict)  # the choices that apply to the whole file
    asked: tuple[Question, ...] = ()  # about rows
    sheets: tuple[str, ...] = ()
    block: Block | None = None  # the cells that were read; a data frame has none
    search: Search = field(default_factory=Search)

    @property
    def blocks(self) -> tuple[Block, ...]:
        """Every table in the file, on any sheet."""
        return self.search.blocks

    def serves(self, formula: str) -> bool:
        """Whether the file would give this same table if it were read for that formula."""
        return self.block is None or self.search.block_for(formula) == self.block

    @property
    def decided(self) -> Choices:
        """All the choices as they stand, whether the user or the reader made them."""
        rows = dict.fromkeys(map(str, self.left_out), "leave-out")
        columns = {name: column.decided for name, column in self.columns.items()}
        return self.layout | {"rows": rows, "columns": columns}

    @property
    def questions(self) -> list[Question]:
        questions = list(self.asked)
        for column in self.columns.values():
            questions += column.questions
        return questions

    @property
    def summary(self) -> str:
        size = f"{counted(len(self.rows), 'row')} and {counted(len(self.columns), 'column')}"
        return f"Read {size}, {self.form}."

    @property
    def notes(self) -> list[str]:
        rows = by_reason(self.left_out)
        return [*self.remarks, *(f"Left out {rows_named(rows[why])}: {why}." for why in rows)]

    def __repr__(self) -> str:
        return f"<Table: {self.summary}>"


def by_reason(left_out: LeftOut) -> dict[str, list[int]]:
    """The numbers of the rows that are left out for each reason."""
    rows: dict[str, list[int]] = {}
    for row in sorted(left_out):
        why, _ = left_out[row]
        rows.setdefault(why, []).append(row)
    return rows

"""Which of a file's blocks is the table, by the user's choices and the formula's columns."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from mvlesson.common.names import find, fold, match, quoted
from mvlesson.data.files.blocks import Block, Blocks
from mvlesson.data.files.choices import Answer, Choices, Question
from mvlesson.data.files.header import HEAD
from mvlesson.data.files.ranges import Range, read_range
from mvlesson.data.files.sheet import Sheet
from mvlesson.data.formulas.mentions import mentions
from mvlesson.errors import LessonError

_MOST_ANSWERS = 8
_MOST_ROWS = 40  # of each block, which are searched for the formula's columns


@dataclass(frozen=True)
class Search:
    blocks: tuple[Block, ...] = ()  # every table in the file
    allowed: tuple[Block, ...] = ()  # those that the choices leave, or the chosen range
    side_by_side: tuple[Block, ...] = ()  # neighbours that the choices leave, taken together

    def having(self, formula: str) -> list[Block]:
        """The blocks that have all the formula's columns.

        Neighbours count together if none has them alone, or if a dot may mean the columns of both.
        """
        if len(self.allowed) + len(self.side_by_side) < 2:
            return list(self.allowed)
        names, all_others = mentions(formula)
        if not names:
            return []
        found = _having(names, self.allowed)
        if all_others or not found:
            found += _having(names, self.side_by_side)
        return found

    def block_for(self, formula: str) -> Block:
        """The first block that has the formula's columns, or else the longest."""
        if found := self.having(formula):
            return found[0]
        return max(self.allowed, key=lambda block: block.length)

    def question(self, formula: str, read: Block | None) -> Question | None:
        """The question of which cells are the table, unless only those that were read can be."""
        found = self.having(formula)
        names = mentions(formula).names if read else []
        buried = []
        for block in self.allowed:
            if names and not _having(names, [block]):
                buried += _buried(names, block)
        if found in ([], [read]) and not buried:
            return None
        answers = [Answer(block.words, block.change) for block in _having(names, found)] + buried
        text = f"{len(answers)} blocks of cells have the formula’s columns. Which is the table?"
        if len(answers) == 1:
            text = "The formula’s columns are in other cells than those that were read as a table."
        answers = answers[:_MOST_ANSWERS]
        if _are_stacked(found):
            cells = found[0].cells.union(found[-1].cells)
            change = found[0].change | {"cells": str(cells)}
            answers.append(Answer(f"{cells}: all of them, as one table", change))
        return Question(text, tuple(answers))


def _buried(names: list[str], block: Block) -> list[Answer]:
    """A range for each row of the block that has these names above values, but is not its header.

    A table lies buried in a larger block when wider working touches it.
    """
    wanted, answers = set(map(fold, names)), []
    for row, below in pairwise(block.head.rows[:_MOST_ROWS]):
        texts = {j: fold(row.text(j)) for j in row.filled}
        columns = [j for j in texts if texts[j] in wanted]
        if row.number == block.header.number or not wanted <= set(texts.values()):
            continue
        if below.values(columns):
            left, right = block.cells.left + columns[0], block.cells.left + columns[-1]
            cells = Range(row.number, left, block.cells.bottom, right)
            change = block.change | {"cells": str(cells), "header": row.number}
            answers.append(Answer(f"The table is {replace(block, cells=cells).place}", change))
    return answers


def _having(names: list[str], blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if all(match(name, block.names) for name in names)]


def _are_stacked(blocks: list[Block]) -> bool:
    """Whether several blocks repeat one header, each below the last."""
    return len(blocks) > 1 and len({(b.sheet, b.names, b.cells.left) for b in blocks}) == 1


def search(sheets: list[Sheet], choices: Choices) -> Search:
    """The file's blocks, and which of them the choices of sheet, cells and header allow."""
    open_to = sheets
    if "sheet" in choices and sheets[0].name:
        name = find(choices["sheet"], [sheet.name for sheet in sheets], "sheet")
        open_to = [sheet for sheet in sheets if sheet.name == name]
    header = choices.get("header")
    within = read_range(choices["cells"]) if "cells" in choices else None

    blocks, allowed, side_by_side, whole = [], [], [], []
    for sheet in sheets:
        found = Blocks(sheet, choices if sheet in open_to else {})
        blocks += found.tables
        if sheet not in open_to:
            continue
        if within is None:
            allowed += _with_header(header, found.tables)
            side_by_side += _with_header(header, found.side_by_side)
        if (within or not allowed) and (used := sheet.used(within)):
            whole.append(found.at(used))
    if not allowed:  # The chosen range is read, or else all that a sheet holds.
        allowed = _with_header(header, [block for block in whole if len(block.head.rows) > 1])
    if not allowed:
        raise LessonError(_why_no_table(whole, open_to, choices))
    return Search(tuple(blocks), tuple(allowed), tuple(side_by_side))


def _with_header(header: int | None, blocks: list[Block]) -> list[Block]:
    return [block for block in blocks if header in (None, block.header.number)]


def _why_no_table(tried: list[Block], sheets: list[Sheet], choices: Choices) -> str:
    if any(len(block.head.rows) > 1 for block in tried):
        within = f" in {choices['cells']}" if "cells" in choices else ""
        return f"The header must be one of the first {HEAD} rows with cells{within}."
    where = f"in {choices['cells']}" if "cells" in choices else "here"
    sheet = f"Sheet {quoted(sheets[0].name)}: " if len(sheets) == 1 and sheets[0].name else ""
    return f"{sheet}There is no table {where}: it needs at least two rows."

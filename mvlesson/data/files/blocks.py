"""The tables on a sheet.

A table is one of Excel's current regions: a rectangle with only empty cells round it. Regions are
put together only where an empty row or column has cut one table into parts.
"""

from dataclasses import dataclass, field
from itertools import islice

from mvlesson.common.names import listed, quoted
from mvlesson.common.words import counted
from mvlesson.data.files.choices import Choices
from mvlesson.data.files.header import Head, Row
from mvlesson.data.files.ranges import Range, current_regions
from mvlesson.data.files.sheet import Sheet

_MOST_REGIONS = 300  # A sheet with more, such as a long double-spaced file, is taken whole.


@dataclass(frozen=True)
class Block:
    sheet: str  # "" in a text file
    cells: Range
    names: tuple[str, ...]  # of its columns
    length: int  # the rows below its header
    head: Head = field(compare=False, repr=False)

    @property
    def place(self) -> str:
        return f"{self.cells} on {quoted(self.sheet)}" if self.sheet else str(self.cells)

    @property
    def words(self) -> str:
        return f"{self.place}: {listed(self.names, 4)}, {counted(self.length, 'row')}"

    @property
    def change(self) -> Choices:
        """The choices that select this block."""
        if self.sheet:
            return {"sheet": self.sheet, "cells": str(self.cells)}
        return {"cells": str(self.cells)}

    @property
    def header(self) -> Row:
        return self.head.header

    @property
    def has_values(self) -> bool:
        return any(row.values(row.filled) for row in reversed(self.head.rows))

    @property
    def is_table(self) -> bool:
        return len(self.head.rows) > 1 and self.length > 0 and self.has_values


class Blocks:
    """Finds one sheet's blocks. The user's choices of a header and of rows to keep count."""

    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self._sheet, self._header = sheet, choices.get("header")
        self._kept = [int(row) for row, way in choices.get("rows", {}).items() if way == "keep"]
        regions = list(islice(current_regions(sheet.filled), _MOST_REGIONS + 1))
        if len(regions) > _MOST_REGIONS and (used := sheet.used()):
            regions = [used]
        parts = [self.at(region) for region in regions]
        parts = self._joined_downwards(self._with_headers(_outermost(parts)))
        # Neighbours that may or may not be one table are kept apart, and are also here together.
        self.side_by_side: list[Block] = []
        self.tables = [block for block in self._joined_sideways(parts) if block.is_table]

    def at(self, cells: Range) -> Block:
        head = Head(self._sheet, cells, self._header)
        cases = [row for row in head.rows if row.number > head.header.number]
        names = head.names(lambda j: any(row.text(j) for row in cases), [])
        length = int((self._sheet.filled_rows(cells) > head.header.number).sum())
        return Block(self._sheet.name, cells, tuple(names.values()), length, head)

    def _with_headers(self, parts: list[Block]) -> list[Block]:
        """The parts, where a header that an empty row cuts off is joined to the cases below it."""
        found: list[Block] = []
        for part in parts:
            above = _nearest_above(part, found)
            if above and self._may_head(above, part):
                joined = self.at(above.cells.union(part.cells))
                if above.cells.has_row(joined.header.number):
                    found[found.index(above)] = joined
                    continue
            found.append(part)
        return found

    def _may_head(self, above: Block, part: Block) -> bool:
        if above.header.number == self._header and not above.length:
            return True
        return not above.has_values and part.has_values and not part.header.number

    def _joined_downwards(self, parts: list[Block]) -> list[Block]:
        """The parts, where cases that have no header are joined to the table above them."""
        starts: list[Block] = []  # Each of these is the top of a table.
        grown = {part: part.cells for part in parts}
        for part in parts:
            start = _nearest_above(part, starts)
            if start is None or self._starts_afresh(part, start):
                if part.has_values:
                    starts.append(part)
            elif self._has_a_case(part, start):
                grown[start] = grown[start].union(grown.pop(part))
        joined = [part if cells == part.cells else self.at(cells) for part, cells in grown.items()]
        return _outermost(joined)

    def _starts_afresh(self, part: Block, above: Block) -> bool:
        """Whether the part has its own header. A case with a stray word may look like one."""
        header = part.header
        if not header.number:
            return False
        is_certain = header.number == self._header or part.names == above.names
        return is_certain or not header.values(header.filled)

    def _has_a_case(self, part: Block, table: Block) -> bool:
        """Whether a row is kept, or has more values than words where the table has numbers."""
        if any(part.cells.has_row(row) for row in self._kept):
            return True
        shift = table.cells.left - part.cells.left
        numeric = table.head.numeric or range(table.head.width)
        columns = [j + shift for j in numeric]
        return any(len(row.values(columns)) > len(row.words(columns)) for row in part.head.rows)

    def _joined_sideways(self, parts: list[Block]) -> list[Block]:
        """The parts, joined across empty columns if they have the same rows and different names."""
        for row in sorted({part.header.number or part.cells.top for part in parts}):
            neighbours = [part for part in parts if _starts_in(row, part)]
            if len(neighbours) < 2:
                continue
            cells = neighbours[0].cells
            for part in neighbours:
                cells = cells.union(part.cells)
            whole = self.at(cells)
            headings = [text for text in whole.head.headings if text]
            end_together = all(part.cells.bottom == cells.bottom for part in neighbours)
            if end_together and len(set(headings)) == len(headings):
                parts = _outermost([*parts, whole])
            elif whole.is_table:
                self.side_by_side.append(whole)
        return sorted(parts, key=lambda part: part.cells)


def _starts_in(row: int, part: Block) -> bool:
    """Whether the part's header may be this row, or its cases start there, with more below.

    In a single column, a title looks like the header, and the header is then the next row.
    """
    if row >= part.cells.bottom:
        return False
    first = part.header.number or part.cells.top
    if row == first + 1 and len(part.names) == 1:
        return any(below.number == row and below.words([0]) for below in part.head.rows)
    return row == first


def _nearest_above(part: Block, others: list[Block]) -> Block | None:
    above = [other for other in others if other.cells.is_above(part.cells)]
    return max(above, key=lambda other: other.cells.bottom, default=None)


def _outermost(blocks: list[Block]) -> list[Block]:
    """The blocks that lie inside no other."""
    ranges = {block.cells for block in blocks}
    return [
        block
        for block in dict.fromkeys(blocks)
        if not any(cells != block.cells and cells.holds(block.cells) for cells in ranges)
    ]

"""Shows a file's blocks of cells as cards, each with its top left corner, to choose between."""

from typing import NamedTuple

from markupsafe import Markup

from mvlesson.data import Block, Table
from mvlesson.markup import macros

IN_VIEW, MOST = 4, 40  # cards
_CORNER = 3  # rows and columns


class Card(NamedTuple):
    block: Block
    corner: list[list[str]]  # the text of its first cells, row by row
    is_used: bool = False


def cards(table: Table, formula: str) -> Markup:
    """Returns the longest blocks and the one in use, and then the others in a fold.

    There are none if the file is just the one table that was read.
    """
    if all(block == table.block for block in table.blocks):
        return Markup()
    is_settled = table.search.question(formula, table.block) is None
    used = table.block if is_settled else None
    ranked = sorted(table.blocks, key=lambda block: (block != used, -block.length))
    first = [block for block in table.blocks if block in ranked[:IN_VIEW]]
    return macros("data_blocks.html").blocks(
        [_card(block, is_used=block == used) for block in first],
        [_card(block) for block in ranked[IN_VIEW:MOST]],
    )


def question(table: Table, formula: str) -> Markup | None:
    """Returns the question of which block is meant, if several have the formula's columns."""
    asked = table.search.question(formula, table.block)
    if asked is None:
        return None
    choices, other_answers = [], []
    for answer in asked.answers:
        block = next((block for block in table.blocks if block.change == answer.change), None)
        if block:
            choices.append(_card(block))
        else:
            other_answers.append(answer)
    return Markup(macros("data_blocks.html").question(asked.text, choices, other_answers))


def _card(block: Block, is_used: bool = False) -> Card:
    rows = [row for row in block.head.rows if row.number >= block.header.number][:_CORNER]
    columns = range(min(_CORNER, block.head.width))
    return Card(block, [[row.text(j) for j in columns] for row in rows], is_used)

"""Lays out a list of entries as a table. The entries may be numbers or TeX."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mvlesson.reading.tables import Table, as_table
from mvlesson.reading.text import Unreadable

LAYOUTS = ("c", "matrix", "rbind", "cbind")  # R's functions that lay out entries

_PARAMETERS = ("data", "nrow", "ncol", "byrow")  # of R's matrix(), in their order
_SHORT_FOR = {"nr": "nrow", "nc": "ncol"}
_UNFILLED = "The entries do not fill a matrix with these rows and columns."


@dataclass(frozen=True)
class Labelled:
    """An argument that was given by name, as in nrow = 2."""

    label: str
    value: Any


def unlabelled(argument: Any) -> Any:
    return argument.value if isinstance(argument, Labelled) else argument


def arrange(rule: str, items: Sequence[Any]) -> Table:
    """The table that one of the grammar's lists makes of its items.

    Numbers or columns that commas or spaces part stand side by side. All else is stacked.
    """
    blocks = [as_table(item) for item in items]
    if all(block.shape[1] == 1 for block in blocks):
        are_equally_long = len({block.size for block in blocks}) == 1
        if rule in ("entries", "cells") and are_equally_long:
            return Table.of(block.flat for block in blocks).T
        if rule == "lines":  # Semicolons parted the entries of each line, which is still a row.
            blocks = [block.T for block in blocks]
    widths = [block.shape[1] for block in blocks]
    for i, width in enumerate(widths):
        if width != widths[0]:
            raise Unreadable(
                f"The rows differ in length: row 1 has {widths[0]} and row {i + 1} has {width}."
            )
    return Table.of(row for block in blocks for row in block.rows)


def matrix_of(word: str, arguments: Sequence[Any]) -> Table:
    """The table that one of `LAYOUTS` makes of these arguments."""
    if word == "matrix":
        return _matrix(_by_name(arguments))
    rows = [as_table(unlabelled(argument)).flat for argument in arguments]
    if word == "c":
        return Table.of([[entry for row in rows for entry in row]])
    stacked = arrange("rows", [Table.of([row]) for row in rows])
    return stacked if word == "rbind" else stacked.T


def _by_name(arguments: Sequence[Any]) -> dict[str, Any]:
    """The arguments of matrix(). As in R, those with no name fill the parameters that are left."""
    named, unnamed = {}, []
    for argument in arguments:
        if isinstance(argument, Labelled):
            named[_SHORT_FOR.get(argument.label, argument.label)] = argument.value
        else:
            unnamed.append(argument)
    left = [name for name in _PARAMETERS if name not in named]
    return named | dict(zip(left, unnamed, strict=False))


def _matrix(named: dict[str, Any]) -> Table:
    """As R's matrix(), which fills the columns first. But it never repeats entries to fill them."""
    if "data" not in named:
        raise Unreadable(_UNFILLED)
    data = as_table(named.pop("data"))
    if not named:
        return data
    settings = {}
    for name, value in named.items():
        digits = str(value)
        if name not in _PARAMETERS or not digits.isdigit() or len(digits) > 4:
            raise Unreadable(_UNFILLED)
        settings[name] = int(digits)
    rows = settings.get("nrow", data.size // (settings.get("ncol") or 1))
    if rows == 0:
        raise Unreadable(_UNFILLED)
    columns = settings.get("ncol", data.size // rows)
    if rows * columns != data.size:
        raise Unreadable(_UNFILLED)
    if settings.get("byrow"):
        return Table.filled(data.flat, columns)
    return Table.filled(data.flat, rows).T

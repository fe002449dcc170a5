"""The table as it was read, a stretch of rows at a time, and the controls for its decisions."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from mvlesson.common.names import listed
from mvlesson.data import Choices, Table
from mvlesson.data.files.columns import Column
from mvlesson.data.files.header import HEAD
from mvlesson.data.numerals import PIVOT, text_of

MOST_ROWS, MOST_CELLS = 40, 2000
_WAYS: dict[str, tuple[str, dict[Any, str]]] = {
    "type": ("Type", {"number": "numbers", "date": "dates", "category": "categories"}),
    "decimal": ("Decimal mark", {"point": "point", "comma": "comma"}),
    "percent": ("30% is", {"fraction": "0.3", "whole": "30"}),
    "spellings": ("Like spellings", {"merge": "are merged", "apart": "are kept apart"}),
    "dates": ("Dates have", {"dmy": "the day first", "mdy": "the month first"}),
    "century": ("Years run", {}),
}


class Control(NamedTuple):
    """A list. Each option has its words, the change that it makes, and whether it is chosen."""

    label: str
    options: list[tuple[str, str, bool]]


class Row(NamedTuple):
    number: int
    cells: list[str | None]  # None where a value is missing
    why: str = ""  # it is left out


def control(label: str, key: str, ways: dict[Any, str], now: object, column: str = "") -> Control:
    def change(way: object) -> str:
        return json.dumps({"columns": {column: {key: way}}} if column else {key: way})

    return Control(label, [(words, change(way), way == now) for way, words in ways.items()])


def file_controls(
    table: Table | None, choices: Choices, sheets: tuple[str, ...], is_text: bool
) -> Iterator[Control]:
    """With no table the file was refused, and these are the way out."""
    now = choices | (table.decided if table else {})
    unknown: dict[Any, str] = {} if table else {None: "as found"}
    if len(sheets) > 1:
        names = ({} if "sheet" in now else unknown) | {sheet: sheet for sheet in sheets}
        yield control("Sheet", "sheet", names, now.get("sheet"))
    if is_text:
        ways = {way: f"{way}s" for way in ("comma", "semicolon", "tab", "bar", "space")}
        yield control("Separator", "separator", unknown | ways, now.get("separator"))
    if is_text or sheets:
        last = min(HEAD, max([*table.left_out, table.rows[-1]])) if table else HEAD
        rows = {0: "none"} | {row: f"row {row}" for row in range(1, last + 1)}
        yield control("Header", "header", unknown | rows, now.get("header"))
        label, marks = _WAYS["decimal"]
        yield control(label, "decimal", {None: "as found"} | marks, choices.get("decimal"))


def column_controls(column: Column) -> Iterator[Control]:
    for key, (label, ways) in _WAYS.items():
        if (now := column.decided.get(key)) is not None:
            if key == "century":
                firsts = sorted({now, 1800, PIVOT, *range(1900, 2001, 10)})
                ways = {first: f"from {first} to {first + 99}" for first in firsts}
            yield control(label, key, ways, now, column.name)


def contents(column: Column) -> str:
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        return "no values"
    if column.kind == "category":
        found = f"{len(column.levels):,} categories: {listed(column.levels, 6)}"
    else:
        found = f"{column.kind}s from {column.text(known.min())} to {column.text(known.max())}"
    return f"{found}; {len(column.values) - len(known):,} missing"


def stretch(table: Table, first: int) -> tuple[list[Row], int | None, int | None]:
    """The rows from this number on, and the numbers that start the stretches before and after."""
    numbers = np.sort(np.concatenate([table.rows, np.fromiter(table.left_out, int)]))
    most = min(MOST_ROWS, max(3, MOST_CELLS // len(table.columns)))
    start = max(0, min(int(np.searchsorted(numbers, first)), len(numbers) - 1))
    rows = [_row(table, number) for number in numbers[start : start + most].tolist()]
    before = int(numbers[max(0, start - most)]) if start else None
    return rows, before, int(numbers[start + most]) if start + most < len(numbers) else None


def _row(table: Table, number: int) -> Row:
    if number in table.left_out:
        why, cells = table.left_out[number]
        return Row(number, [*map(text_of, cells)], why)
    i = np.searchsorted(table.rows, number)
    values = ((column, column.values[i]) for column in table.columns.values())
    return Row(number, [None if np.isnan(value) else c.text(value) for c, value in values])

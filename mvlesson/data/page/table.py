"""Reads a file of data as the visitor has corrected it, and shows how it was read."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from mvlesson.common.names import listed
from mvlesson.data import Table
from mvlesson.data.files import formats
from mvlesson.data.files.columns import Column
from mvlesson.data.files.header import HEAD
from mvlesson.data.files.workbook import Workbook
from mvlesson.data.numerals import PIVOT, text_of
from mvlesson.data.page import blocks, kinds, lending
from mvlesson.data.page.corrections import may_be_a_case, not_in_use
from mvlesson.data.page.held import Held
from mvlesson.data.page.screen import Control, Screen, control
from mvlesson.data.page.work import Work
from mvlesson.errors import LessonError
from mvlesson.markup import macros

MOST_ROWS, MOST_CELLS = 40, 2000  # that are shown at a time
# Each of a column's choices has a label, and words for each of its values.
_WAYS: dict[str, tuple[str, dict[Any, str]]] = {
    "type": ("Type", {"number": "numbers", "date": "dates", "category": "categories"}),
    "decimal": ("Decimal mark", {"point": "point", "comma": "comma"}),
    "percent": ("30% is", {"fraction": "0.3", "whole": "30"}),
    "spellings": ("Like spellings", {"merge": "are merged", "apart": "are kept apart"}),
    "dates": ("Dates have", {"dmy": "the day first", "mdy": "the month first"}),
}
_SEPARATORS = {way: f"{way}s" for way in ("comma", "semicolon", "tab", "bar", "space")}
_AS_FOUND: dict[Any, str] = {None: "as found"}


class Row(NamedTuple):
    number: int
    cells: list[str | None]  # None where a value is missing
    why_left_out: str = ""
    may_be_used: bool = True


class Stretch(NamedTuple):
    """The rows in view, and the numbers that start the stretches before and after them."""

    rows: list[Row]
    before: int | None
    after: int | None


def show(work: Work, screen: Screen, held: Held) -> Table | None:
    """Fills the regions "reading" and "column". Returns the table, or None if it is refused."""
    own, page = work.own, macros("data_table.html")
    _note_sheets(own, held.data)
    _act(work)
    table, remarks = None, [own.get("remark", "")]
    try:
        table = held.table(work.corrections.choices, work.typed["formula"])
        remarks.append(lending.borrow_formula(work, table))
        table = held.table(work.corrections.choices, work.typed["formula"])
    except LessonError as refusal:
        screen.refuse_source(str(refusal))
        table = None

    rows = cards = ""
    if table:
        work.opens()
        own["names"] = list(table.columns)[:20]  # `versions` knows a workbook again by these.
        if table.sheets:
            work.corrections.sheet_was_read(table.decided["sheet"])
        remarks.append(not_in_use(work.corrections.choices, table))
        first = own.get("rows", "")
        rows = page.rows(table, stretch(table, int(first) if first.isdecimal() else 0), own)
        cards = blocks.cards(table, work.typed["formula"])
        if column := table.columns.get(own.get("column", "")):
            screen.regions["column"] = page.column(column, _contents(column), _controls(column))
    screen.regions["reading"] = page.reading(
        work.name,
        table,
        controls=[*kinds.controls(work), *_file_controls(work, table)],
        corrections=work.corrections,
        has_cells=bool(own["text"] or own["sheets"]),
        remarks=[remark for remark in remarks if remark],
        blocks=cards,
        rows=rows,
    )
    return table


def _note_sheets(own: dict[str, Any], data: bytes) -> None:
    """The sheets must be offered even when none can be read as it stands."""
    if own.get("sheets") or own["text"]:
        own.setdefault("sheets", [])
        return
    own["sheets"] = []
    if formats.kind_of(data) in formats.WORKBOOKS:
        with suppress(LessonError):
            own["sheets"] = list(Workbook(data).sheets)


def _act(work: Work) -> None:
    """Does what the request asks, if it is about the reading of the table."""
    own, corrections, change = work.own, work.corrections, work.change
    work.typed.setdefault("formula", "")
    match work.action:
        case "missing" | "present" if own.get("column"):
            missing = {work.on.strip(): work.action == "missing"}
            change = {"columns": {own["column"]: {"missing": missing}}}
        case "cells":
            change = {"cells": work.on.strip() or None}
        case "reset":
            corrections.undo()
            own.pop("remark", None)
        case "dismiss":
            corrections.forget_lapsed()
        case "column" | "rows":  # These say which column is open, and which row is first in view.
            own[work.action] = work.on
        case "clear":
            work.typed["formula"] = ""
    if change:
        corrections.choose(change)
        own.pop("remark", None)


def _file_controls(work: Work, table: Table | None) -> list[Control]:
    """With no table the file was refused, and these are the way out."""
    choices, sheets, is_text = work.corrections.choices, work.own["sheets"], work.own["text"]
    now, undecided = choices, _AS_FOUND
    if table:
        now, undecided = choices | table.decided, {}
    controls = []
    if len(sheets) > 1:
        names = {sheet: sheet for sheet in sheets}
        if "sheet" not in now:
            names = undecided | names
        controls.append(control("Sheet", "sheet", names, now.get("sheet")))
    if is_text:
        separator = now.get("separator")
        controls.append(control("Separator", "separator", undecided | _SEPARATORS, separator))
    if is_text or sheets:
        headers = undecided | _headers(table, now.get("header"))
        controls.append(control("Header", "header", headers, now.get("header")))
        label, marks = _WAYS["decimal"]
        controls.append(control(label, "decimal", _AS_FOUND | marks, choices.get("decimal")))
    if "hidden" in choices:
        ways = {"leave-out": "are left out", "keep": "are used"}
        controls.append(control("Hidden rows", "hidden", ways, choices["hidden"]))
    return controls


def _headers(table: Table | None, header: int | None) -> dict[int, str]:
    """Returns the rows that may be chosen as the header, which are the first of the table."""
    numbers = set(range(1, HEAD + 1))
    if table and table.block:
        above = [number for number in table.left_out if number < table.block.cells.top]
        numbers = {*above, *(row.number for row in table.block.head.rows)}
    if header:
        numbers.add(header)
    return {0: "none"} | {number: f"row {number}" for number in sorted(numbers)}


def _controls(column: Column) -> list[Control]:
    """Returns a list for each decision that was made about the column."""
    controls = []
    for key, (label, ways) in _WAYS.items():
        if (now := column.decided.get(key)) is not None:
            controls.append(control(label, key, ways, now, column.name))
    if (now := column.decided.get("century")) is not None:
        firsts = sorted({now, 1800, PIVOT, *range(1900, 2001, 10)})
        centuries = {first: f"from {first} to {first + 99}" for first in firsts}
        controls.append(control("Years run", "century", centuries, now, column.name))
    return controls


def _contents(column: Column) -> str:
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        return "no values"
    if column.kind == "category":
        found = f"{len(column.levels):,} categories: {listed(column.levels, 6)}"
    else:
        found = f"{column.kind}s from {column.text(known.min())} to {column.text(known.max())}"
    return f"{found}; {len(column.values) - len(known):,} missing"


def stretch(table: Table, first: int) -> Stretch:
    """Returns as many rows as are shown at a time, from the row with the number `first`."""
    numbers = np.sort(np.concatenate([table.rows, np.fromiter(table.left_out, int)]))
    length = min(MOST_ROWS, max(3, MOST_CELLS // len(table.columns)))
    start = min(int(np.searchsorted(numbers, first)), len(numbers) - 1)
    end = start + length
    rows = [_row(table, number) for number in numbers[start:end].tolist()]
    before = int(numbers[max(0, start - length)]) if start else None
    after = int(numbers[end]) if end < len(numbers) else None
    return Stretch(rows, before, after)


def _row(table: Table, number: int) -> Row:
    if number in table.left_out:
        why, cells = table.left_out[number]
        return Row(number, [text_of(cell) for cell in cells], why, may_be_a_case(number, table))
    place = np.searchsorted(table.rows, number)
    texts: list[str | None] = []
    for column in table.columns.values():
        value = column.values[place]
        texts.append(None if np.isnan(value) else column.text(value))
    return Row(number, texts)

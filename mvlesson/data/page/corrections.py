"""The visitor's corrections to how one file of data is read.

Only the visitor takes a correction back. One that does not fit the table as it is now read, after
another separator or header has been chosen, is kept and listed, and applies again when it fits.
"""

from contextlib import suppress
from typing import Any

from mvlesson.common.names import listed, rows_named
from mvlesson.data import Choices, Table, changed
from mvlesson.data.files.ranges import read_range
from mvlesson.errors import LessonError


class Corrections:
    """They are stored in the source's own notes, under these keys:

    sheet       the sheet in view, or none for a file without sheets
    choices     the `Choices` for each sheet, by its name, or under "" if there are no sheets
    headers     the header that was chosen for a range that is not in use now
    lapsed      corrections to rows that a new version of the file has changed
    """

    def __init__(self, own: dict[str, Any]) -> None:
        self._own = own

    @property
    def sheet(self) -> str:
        return str(self._own.get("sheet", ""))

    @property
    def choices(self) -> Choices:
        """The choices for the sheet in view. They name that sheet once any has been made."""
        return dict(self._own.get("choices", {}).get(self.sheet, {}))

    @property
    def lapsed(self) -> list[dict[str, str]]:
        """Each has its `sheet`, its `row`, its `way` and the digest of its `line`."""
        return [each for each in self._own.get("lapsed", []) if each["sheet"] == self.sheet]

    @property
    def are_any(self) -> bool:
        made = [value for key, value in self.choices.items() if key != "sheet"]
        return bool(self.lapsed) or any(value != {} for value in made)

    def choose(self, change: Choices) -> None:
        if "sheet" in change:
            self._own["sheet"] = change["sheet"] or ""
        change = change | {"sheet": self.sheet or None}
        if "cells" in change:
            with suppress(LessonError):  # The reader refuses what is not a range.
                change["header"] = self._header_for(change["cells"])
        self._own.setdefault("choices", {})[self.sheet] = changed(self.choices, change)
        self._drop([each for each in self.lapsed if each["row"] in change.get("rows", {})])

    def _header_for(self, cells: str | None) -> int | None:
        """Returns the header for another range. One outside it is put away with its own range."""
        headers: dict[str, int] = self._own.setdefault("headers", {})
        header: int | None = self.choices.get("header")
        if header and cells and not read_range(cells).has_row(header):
            headers[f"{self.sheet}!{self.choices.get('cells')}"] = header
            header = None
        return headers.pop(f"{self.sheet}!{cells}", header)

    def sheet_was_read(self, sheet: str) -> None:
        """Notes which sheet the reader picked, so that later corrections belong to it."""
        by_sheet = self._own.get("choices", {})
        if "" in by_sheet:  # These were made while no sheet could be read.
            by_sheet[sheet] = by_sheet.get(sheet, {}) | by_sheet.pop("") | {"sheet": sheet}
        self._own["sheet"] = sheet

    def undo(self) -> None:
        """Takes back every correction to the sheet in view."""
        self._own.setdefault("choices", {})[self.sheet] = {}
        self._own.pop("headers", None)
        self.choose({})
        self.forget_lapsed()

    def forget_lapsed(self) -> None:
        self._drop(self.lapsed)

    def _drop(self, lapsed: list[dict[str, str]]) -> None:
        self._own["lapsed"] = [each for each in self._own.get("lapsed", []) if each not in lapsed]


def may_be_a_case(row: int, table: Table) -> bool:
    """Returns whether the row is in the table or could be, unlike a title or a note below it."""
    block = table.block
    if block and not (block.cells.has_row(row) and row > block.header.number):
        return False
    return row in table.left_out or row in table.rows


def that_fit(choices: Choices, table: Table) -> Choices:
    """Returns the choices without those for rows and columns that the table does not have."""
    rows = {}
    for row, way in choices.get("rows", {}).items():
        is_out_anyway = way == "leave-out" and int(row) in table.left_out
        if is_out_anyway or may_be_a_case(int(row), table):
            rows[row] = way
    columns = choices.get("columns", {})
    columns = {name: columns[name] for name in columns if name in table.columns}
    return choices | {"rows": rows, "columns": columns}


def not_in_use(choices: Choices, table: Table) -> str:
    """Returns a sentence on the choices that do not fit the table, or "" if all do."""
    fitting = that_fit(choices, table)
    rows = [int(row) for row in choices.get("rows", {}) if row not in fitting["rows"]]
    chosen = choices.get("columns", {})
    columns = [name for name in chosen if chosen[name] and name not in fitting["columns"]]
    names = []
    if columns:
        names.append(listed(columns, 4))
    if rows:
        names.append(rows_named(sorted(rows)))
    if not names:
        return ""
    return (
        f"Your corrections to {', and to '.join(names)} do not fit the table as it is read now. "
        "They are kept, and apply again when they fit."
    )

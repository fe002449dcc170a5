"""Finding the table among a file's rows: its header, its cases, and the rows that are neither."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, starmap
from statistics import mode
from typing import Any, NamedTuple

import numpy as np

from mvlesson.data import limits, numerals
from mvlesson.data.files.choices import Answer, Choices, Question
from mvlesson.errors import LessonError

Cell = str | float
LeftOut = dict[int, tuple[str, Sequence[Cell]]]  # by a row's number: why, and its cells
RAGGED = "of another length than the table, so its cells may have slipped"
HEAD = 200  # the rows that are searched for the header
_COMMENT = re.compile(r" *#(?![A-Z/0]+[!?]|N/A)")  # but not a spreadsheet's error
_NUMBER = re.compile(r" *[-+$.]?\d")
_FOOTNOTE = re.compile(r"^[*†]|:( |$)|( \S+){3}")
_YEAR = re.compile(r"(19|20)\d\d")
_UNIT = re.compile(
    r"(?i)[(\[].*|.*[/%°²³$£€].*|:?-+:?|[kcmµμn]?(g|m|l|s|pa|hz|mol)|hrs?|min|sec|yrs?|in|ft|lbs?"
    r"|oz|mph|ppm|units?|(day|week|month|year|hour|minute|second|gram|pound|metre|meter)s|inches"
)


class Row(NamedTuple):
    number: int  # as a spreadsheet or an editor shows it
    cells: Sequence[Cell]

    def text(self, j: int) -> str:
        return numerals.text_of(self.cells[j]) if j < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [j for j in range(len(self.cells)) if self.text(j)]

    def values(self, columns: Iterable[int]) -> list[str]:
        return [text for text in map(self.text, columns) if numerals.is_value(text)]

    def words(self, columns: Iterable[int]) -> list[str]:
        texts = (text for text in map(self.text, columns) if not numerals.is_value(text))
        return [text for text in texts if text not in numerals.MISSING]


class Layout:
    """A file's rows, sorted out. A workbook's separator is ""."""

    def __init__(self, lines: Iterable[Sequence[Cell]], separator: str, choices: Choices) -> None:
        self.separator, self.choices = separator, choices
        self.left_out: LeftOut = {}
        self.asked: list[Question] = []
        rows = enumerate(lines, 1)
        head = list(islice((row for row in starmap(Row, rows) if row.filled), HEAD))
        if len(head) < 2:
            raise LessonError("There is no table here: it needs at least two rows.")
        if max(len(row.cells) for row in head) > limits.TABLE_COLUMNS:
            raise LessonError(f"The table has more than {limits.TABLE_COLUMNS:,} columns.")
        hashed = [row for row in head if re.match(r"#\w", row.text(0)) and row.values(row.filled)]
        self.hash_names = 3 * len(hashed) > len(head)  # the cases are called #1, #2 and so on
        sample = [row for row in head if not self._is_comment(row)] or head
        self.sample = sample = sample[len(sample) // 2 :][-30:]  # well clear of any title
        self.width = mode(len(row.cells) for row in sample)
        lead = [
            sum(len(r.values([j])) - len(r.words([j])) for r in sample) for j in range(self.width)
        ]
        self.numeric = [j for j in range(self.width) if lead[j] > 0]
        self.header = self._header(head)
        self.names = self._names()
        self.blocks, self.rows = self._body(chain(head, rows))

    def column(self, j: int) -> np.ndarray:
        parts = (block[j].split("\0") if self.separator else block[j] for block in self.blocks)
        return np.fromiter(chain.from_iterable(parts), object, len(self.rows))

    def _is_comment(self, row: Row) -> bool:
        return bool(_COMMENT.match(row.text(0))) and not (
            self.hash_names and row.values(row.filled)
        )

    def _bare(self, row: Row) -> Row:
        """Without the # that starts a comment. A column may itself be called #."""
        if not self._is_comment(row) or (row.text(0) == "#" and self.separator != "space"):
            return row
        return Row(row.number, [*filter(None, [row.text(0).lstrip("# ")]), *row.cells[1:]])

    def _is_units(self, row: Row) -> bool:
        words = row.words(self.numeric)
        return 2 * sum(bool(_UNIT.fullmatch(word)) for word in words) > len(words)

    def _header(self, head: list[Row]) -> Row:
        """Of the rows above the values that name the numbers, the one with the most names."""
        rows, none = {row.number: self._bare(row) for row in head}, Row(0, [])
        if (chosen := self.choices.get("header")) is not None:
            if chosen and chosen not in rows:
                raise LessonError(f"The header must be one of the first {HEAD} rows with cells.")
            return rows.get(chosen, none)
        spaced, numeric = self.separator == "space", self.numeric
        years = any(_YEAR.fullmatch(v) for row in self.sample for v in row.values(numeric))
        used = {j for row in self.sample for j in row.filled}
        ranked, cases = [], 0
        for given in head[:-1] if numeric else head[:1]:
            row, comment = rows[given.number], self._is_comment(given)
            values, names = row.values(numeric), row.words(row.filled)
            if (cases := cases + (2 * len(values) > len(numeric) and not comment)) > 1:
                break
            words = [word for word in row.words(numeric) if re.search(r"[^\W\d]", word)]
            named = len(words) >= max(len(values), 1) and all(map(str.isdigit, values))
            if values and not (spaced or years) and len(values) < len(row.cells):
                named |= all(map(_YEAR.fullmatch, values))
            fits = len(row.cells) == self.width or not (spaced or comment) or self._is_short(row)
            if (named or not numeric) and fits and 2 * len({0, *row.filled}) > len(used):
                title = len(" ".join(names).split()) >= 2 * len(names) > 0
                rank = not comment, len(set(names)), not self._is_units(row)
                place = row.number > 1 and row.number - 1 not in rows, not title
                ranked.append((*rank, *place, row.number if spaced else -row.number))
        return rows[abs(max(ranked)[-1])] if ranked else none

    def _is_short(self, header: Row) -> bool:
        """R's write.table puts no heading over the row names."""
        labels = [row.text(0) for row in self.sample]
        return (
            len(header.filled) == len(header.cells) == self.width - 1 > 0
            and any(row.text(self.width - 1) for row in self.sample)
            and len(set(labels)) == len(labels)
            and all(label.isdigit() or not numerals.is_value(label) for label in labels)
        )

    def _names(self) -> list[str]:
        if not self.header.number:
            return [f"V{j + 1}" for j in range(self.width)]
        names = [self.header.text(j) for j in range(len(self.header.cells))]
        if not self._is_short(self.header):
            return names
        points = any("." in value for row in self.sample for value in row.values(self.numeric))
        split = not points and all(
            numerals.is_number(",".join(map(str, r.cells[-2:]))) for r in self.sample
        )
        if self.separator == "comma" and split and "decimal" not in self.choices:
            doubt = "The rows have one cell more than the header, as if a decimal comma split one."
            named = Answer("The first cell is a row's name", {"decimal": "point"})
            self.asked.append(Question(doubt, (named, Answer("Use no header", {"header": 0}))))
        return ["", *names]

    def _body(self, rows: Iterator[tuple[int, Any]]) -> tuple[list[list], np.ndarray]:
        """Blocks of columns, whose texts are joined to save memory, and the cases' numbers."""
        width, top = len(self.names), self.header.number
        blocks, numbers = [], []
        while some := list(islice(rows, 300)):
            cases = []
            for number, cells in some:
                usual = len(cells) == width and number > top and "#" not in str(cells[0])
                if not (usual and any(map(_NUMBER.match, map(str, cells)))):
                    cells = self._case(Row(number, cells))
                if cells:
                    cases.append(cells)
                    numbers.append(number)
            if cases:
                blocks.append(
                    ["\0".join(c) if self.separator else c for c in zip(*cases, strict=True)]
                )
            limits.check_table((len(numbers) + len(self.left_out)) * width)
        if not numbers or sum(why == RAGGED for why, _ in self.left_out.values()) > HEAD:
            raise LessonError(f"Too few rows have {width} cells. Try another separator or header.")
        return blocks, np.array(numbers)

    def _case(self, row: Row) -> list[Cell]:
        """The row with one cell for each column, or with none if it is no case."""
        if not row.filled:
            return []
        width, cells = len(self.names), list(self._bare(row).cells)
        worded = sorted(set(range(width)) - set(self.numeric))
        if self.separator == "space" and len(worded) == 1 and len(cells) > width:  # New York
            span = range(worded[0], worded[0] + len(cells) - width + 1)
            if len(row.words(span)) == len(span) and row.values(range(len(cells))):
                cells[span.start : span.stop] = [" ".join(row.words(span))]
        why = self._why_not(row, cells)
        way = self.choices.get("rows", {}).get(str(row.number))
        if row.number > self.header.number and (not why or way == "keep"):
            return [*cells, *[""] * width][:width]
        if row.number != self.header.number:
            self.left_out[row.number] = "as you chose" if way and why == RAGGED else why, row.cells
        return []

    def _why_not(self, row: Row, cells: list[Cell]) -> str:
        if row.number <= self.header.number:
            return "above the header"
        if self._is_comment(row):
            return "a comment"
        if row.cells == self.header.cells:
            return "the header again"
        # Editors trim final tabs. Any other row of the wrong length may have slipped sideways.
        ragged = any(str(cell).strip() for cell in cells[len(self.names) :])
        ragged |= self.separator != "tab" and any(self.names[len(cells) :])
        if not any(map(numerals.is_value, map(str, cells))):
            words, first = row.words(self.numeric), row.text((row.filled or [0])[0])
            if row.number == self.header.number + 1 and (self._is_units(row) or len(words) > 1):
                return "units" if self.header.number else "text"
            if ragged or _FOOTNOTE.search(first) or (words and len(row.filled) == 1 < len(cells)):
                return "text"
        return RAGGED if ragged else ""

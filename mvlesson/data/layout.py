"""Finding the table among a file's rows: its header, and what lies above and below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from mvlesson.data import limits, numerals, summaries
from mvlesson.data.columns import MISSING, Cells
from mvlesson.data.delimited import SEPARATORS
from mvlesson.data.names import listed, rows_named, tidy
from mvlesson.errors import LessonError
from mvlesson.words import counted

Cell = str | float
HEAD = 200  # the rows that are searched for the header
_MEASURE = re.compile(
    r"(?i)[(\[].*|.*[/%°²³$£€].*|[kcmµμn]?(g|m|l|s|n|w|j|v|a|pa|hz|mol)|h|hrs?|min|sec|yrs?|in|ft|lbs?"
    r"|oz|mph|mpg|ppm|(day|week|month|year|hour|minute|second|gram|pound|metre|meter)s|inches|feet"
)


@dataclass(slots=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: Sequence[Cell]

    def text(self, j: int) -> str:
        cell = self.cells[j] if j < len(self.cells) else ""
        return tidy(cell) if isinstance(cell, str) else numerals.plain(cell)

    @property
    def filled(self) -> list[int]:
        return [j for j, cell in enumerate(self.cells) if _filled(cell)]

    def has_number(self, j: int) -> bool:
        return j < len(self.cells) and numerals.is_number(self.cells[j])

    def has_word(self, j: int) -> bool:
        return self.text(j) not in MISSING and not self.has_number(j)


def arrange(lines: Iterable[Sequence[Cell]], separator: str) -> tuple[list[Cells], list[str]]:
    """The columns, and notes on what was left out. A workbook's separator is ""."""
    rows = _filled_rows(lines)
    head = list(islice(rows, HEAD))
    if len(head) < 2:
        raise LessonError("There is no table here: it needs a row of names, then rows of values.")
    header, start, notes = _header(head, separator)
    cells, numbers = _body(header, chain(head[start:], rows), separator, notes)
    if (cases := summaries.count_cases(cells, numbers)) < len(cells):
        notes.append(f"The summary of the table, in {rows_named(numbers[cases:])}, is left out.")
        cells, numbers = cells[:cases], numbers[:cases]

    given = [header.text(j) for j in range(len(header.cells))]
    used = {j: name for j, name in enumerate(given) if name or any(map(_filled, cells[:, j]))}
    if not given[0] and 0 in used and len(used) > 1:
        used[0] = "row name"
        notes.append("The first column has no name, so it is called “row name”.")
    names = distinct_names(used, notes)
    return [Cells(name, cells[:, j], numbers) for j, name in zip(used, names, strict=True)], notes


def distinct_names(given: dict[int, str], notes: list[str]) -> list[str]:
    """A name that is used twice is given to neither column, so that a formula must choose."""
    uses = Counter(given.values())
    if repeated := [name for name in uses if name and uses[name] > 1]:
        notes.append(f"More than one column is called {listed(repeated)}, so each has its number.")
    names = [
        name if name and uses[name] == 1 else f"{name} column {j + 1}".strip()
        for j, name in given.items()
    ]
    if len(set(names)) < len(names):
        raise LessonError("Some columns have the same name. Give each a name of its own.")
    return names


def _filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def _filled_rows(lines: Iterable[Sequence[Cell]]) -> Iterator[Row]:
    for number, cells in enumerate(lines, 1):
        if len(cells) > limits.TABLE_COLUMNS:
            raise LessonError(f"Row {number} has more than {limits.TABLE_COLUMNS:,} columns.")
        if any(map(_filled, cells)):
            yield Row(number, cells)


def _header(head: list[Row], separator: str) -> tuple[Row, int, list[str]]:
    """The header, the place in `head` where the data start, and notes.

    A header has words over all the columns that hold numbers. A title does not.
    """
    later = head[len(head) // 2 :][-30:]  # well clear of any title
    used = sorted({j for row in later for j in row.filled})
    numeric = [
        j for j in used if sum(r.has_number(j) for r in later) > sum(r.has_word(j) for r in later)
    ]
    _allow_for_row_names(head, later, separator)

    def reach(i: int) -> int:
        return len({used[0], *head[i].filled} & set(used))  # row names need no heading

    def names_the_numbers(row: Row) -> bool:
        return all(row.has_word(j) or (j == used[0] and not row.text(j)) for j in numeric)

    def follows_a_gap(i: int) -> bool:
        return i > 0 and head[i].number > head[i - 1].number + 1

    values = (i for i, row in enumerate(head) if all(map(row.has_number, numeric)))
    preamble = range(next(islice(values, 1, None), len(head) - 1) if numeric else 1)
    worded = [i for i in preamble if names_the_numbers(head[i]) and 2 * reach(i) > len(used)]
    if worded:
        top = max(worded, key=lambda i: (reach(i), follows_a_gap(i)))
    else:  # some names are numbers, such as years, or some are missing
        top = next((i for i in preamble if 2 * reach(i) > len(used)), 0)
        numbers = [head[top].text(j) for j in used if head[top].has_number(j)]
        if len(numbers) == len(head[top].filled) or not all(map(str.isdigit, numbers)):
            raise LessonError(
                f"Row {head[top].number} holds values, with no row of column names above it. "
                "Add one."
            )

    below = head[top + 1]
    words = [below.text(j) for j in numeric if below.has_word(j)]
    second = not any(map(below.has_number, numeric)) and top + 2 < len(head)
    second &= len(words) > 1 or any(word[0] + word[-1] in ("()", "[]") for word in words)
    if second and _variety(below) == len(used):
        groups = _variety(head[top]) < len(used)
        title = _words(head[top]) > _words(below) and not any(map(_MEASURE.fullmatch, words))
        if groups or title:  # the upper row named groups of columns, or is a title with a comma
            top, second = top + 1, False

    notes = []
    if top > 0:
        notes.append(f"The column names are in row {head[top].number}. What is above is left out.")
    if second:
        notes.append(f"Row {below.number} is taken for units, not values, and is left out.")
    return head[top], top + 1 + second, notes


def _variety(row: Row) -> int:
    return len(set(map(row.text, row.filled)))


def _words(row: Row) -> int:
    return sum(len(row.text(j).split()) for j in row.filled)


def _allow_for_row_names(head: list[Row], later: list[Row], separator: str) -> None:
    """R's write.table puts no heading over the row names, so its header is one cell short."""
    width = len(later[0].cells)
    first = next(i for i, row in enumerate(head) if len(row.cells) == width)
    labels = [row.text(0) for row in head[first:]]
    numbers = [label for label in labels if numerals.is_number(label)]
    counts_rows = numbers == [str(k + 1) for k in range(len(labels))]
    points = any("." in row.text(j) and row.has_number(j) for row in later for j in row.filled)
    if (
        first > 0
        and len(head[first - 1].filled) == len(head[first - 1].cells) == width - 1
        and any(map(head[first].has_number, range(1, width)))
        and any(row.text(width - 1) for row in later)
        and len(set(labels)) == len(labels)
        and all(map(str.isdigit, numbers))
        # Between commas, 1,5 may be one number that is split in two.
        and (not numbers or separator != "," or (counts_rows and points))
    ):
        head[first - 1].cells = ["", *head[first - 1].cells]


def _body(
    header: Row, rows: Iterable[Row], separator: str, notes: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The cells and their rows' numbers. A row of the wrong length may have slipped sideways."""
    width, needed = len(header.cells), header.filled[-1] + 1
    cells: list[Cell] = []
    numbers: list[int] = []
    short: list[Row] = []
    for row in rows:
        if len(row.cells) != width or short:
            if len(row.filled) == 1 < needed and not row.has_number(0) and len(short) < HEAD:
                short.append(row)  # a footnote, if nothing follows it
                continue
            if short or row.filled[-1] >= width or (len(row.cells) < needed and separator != "\t"):
                raise _ragged(short[0] if short else row, header, separator)
            row.cells = [*row.cells, *[""] * width][:width]  # editors trim final tabs
        cells += row.cells
        numbers.append(row.number)
        if len(cells) > limits.TABLE_CELLS:
            raise LessonError(f"The table has more than {limits.TABLE_CELLS:,} cells.")
    if not numbers:
        raise LessonError("The table has a row of names, but no rows of values below it.")

    table = np.array(cells, dtype=object).reshape(-1, width)
    footnotes = [row.number for row in short]
    while needed > 1 and len(numbers) > 1 and _is_footnote(table[: len(numbers)]):
        footnotes.insert(0, numbers.pop())
    if footnotes:
        notes.append(f"Text below the table, in {rows_named(footnotes)}, is left out.")
    return table[: len(numbers)], np.array(numbers)


def _ragged(row: Row, header: Row, separator: str) -> LessonError:
    advice = "Give every row one cell for each column."
    if separator in (",", " ") and len(row.cells) > len(header.cells):
        advice = (
            f"Put quotation marks round any cell that has a {SEPARATORS[separator][:-1]} in it."
        )
    return LessonError(
        f"Row {row.number} has {counted(len(row.cells), 'cell')}, but the header, in row "
        f"{header.number}, has {len(header.cells)}. {advice}"
    )


def _is_footnote(cells: np.ndarray) -> bool:
    """Whether the last row is only some words: under a column of numbers, or more than a label."""
    first, last = Row(0, cells[0]), Row(0, cells[-1])
    j = last.filled[0]
    no_label = first.has_number(j) or bool(re.search(r"^[*†]|:( |$)|( \S+){3}", last.text(j)))
    words = last.filled if last.text(j).endswith(":") else [j]  # Source: | the office
    return (
        j == first.filled[0]
        and last.filled == words
        and all(map(last.has_word, words))
        and no_label
    )

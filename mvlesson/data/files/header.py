"""What a block's first rows show: its header, its width, and which columns hold numbers."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, starmap
from statistics import mode

from mvlesson.common.names import listed
from mvlesson.data import numerals
from mvlesson.data.files.ranges import Range
from mvlesson.data.files.sheet import Cell, Sheet

HEAD = 200  # the rows that are searched for the header
_COMMENT = re.compile(r" *#(?![A-Z/0]+[!?]|N/A)")  # A spreadsheet's error is no comment.
_YEAR = re.compile(r"(19|20)\d\d")
_LETTER = re.compile(r"[^\W\d]")
_UNIT = re.compile(
    r"(?i)[(\[].*|.*[/%°²³$£€].*|:?-+:?|[kcmµμn]?(g|m|l|s|pa|hz|mol)|hrs?|min|sec|yrs?|in|ft|lbs?"
    r"|oz|mph|ppm|units?|(day|week|month|year|hour|minute|second|gram|pound|metre|meter)s|inches"
)


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet or an editor shows it
    cells: Sequence[Cell]

    def text(self, j: int) -> str:
        return numerals.text_of(self.cells[j]) if 0 <= j < len(self.cells) else ""

    @cached_property
    def filled(self) -> list[int]:
        return [j for j in range(len(self.cells)) if self.text(j)]

    def values(self, columns: Iterable[int]) -> list[str]:
        """The numbers, dates and times in these columns."""
        return [text for text in map(self.text, columns) if numerals.is_value(text)]

    def words(self, columns: Iterable[int]) -> list[str]:
        """The texts in these columns that are neither values nor marks of a missing value."""
        texts = (text for text in map(self.text, columns) if text not in numerals.MISSING)
        return [text for text in texts if not numerals.is_value(text)]


NO_HEADER = Row(0, [])


class Head:
    """The first rows of a range that has cells. Its columns are counted from 0.

    `chosen` is the header's row if the user gave one, and 0 if they said that there is none.
    """

    def __init__(self, sheet: Sheet, cells: Range, chosen: int | None) -> None:
        self.separator = sheet.separator
        self.first_number = cells.left - sheet.first_column + 1
        filled_rows = (row for row in starmap(Row, sheet.rows(cells)) if row.filled)
        self.rows = rows = list(islice(filled_rows, HEAD))

        hashed = [row for row in rows if re.match(r"#\w", row.text(0)) and row.values(row.filled)]
        self._cases_are_hashed = 3 * len(hashed) > len(rows)  # They are called #1, #2 and so on.
        plain = [row for row in rows if not self.is_comment(row)] or rows
        self.sample = plain[len(plain) // 2 :][-30:]  # These lie well below any title.
        self.width = mode([len(row.cells) for row in self.sample] or [0])
        self.numeric = [j for j in range(self.width) if self._is_mostly_values(j)]

        by_number = {row.number: row for row in rows}
        if chosen in by_number:
            self.header = self.bare(by_number[chosen])
        elif chosen == 0:
            self.header = NO_HEADER
        else:
            self.header = self._likeliest_header()

    def _is_mostly_values(self, j: int) -> bool:
        return sum(len(row.values([j])) - len(row.words([j])) for row in self.sample) > 0

    def is_comment(self, row: Row) -> bool:
        if not _COMMENT.match(row.text(0)):
            return False
        return not (self._cases_are_hashed and row.values(row.filled))

    def bare(self, row: Row) -> Row:
        """The row without the # that starts a comment. A column may itself be called #."""
        if not self.is_comment(row) or (row.text(0) == "#" and self.separator != "space"):
            return row
        if first := row.text(0).lstrip("# "):
            return Row(row.number, [first, *row.cells[1:]])
        return Row(row.number, row.cells[1:])

    def is_units(self, row: Row) -> bool:
        words = row.words(self.numeric)
        units = [word for word in words if _UNIT.fullmatch(word)]
        return 2 * len(units) > len(words)

    def _likeliest_header(self) -> Row:
        """The best of the rows above the second case. Among words alone, it is the first row."""
        candidates, cases = [], 0
        for row in self.rows[:-1] if self.numeric else self.rows[:1]:
            if 2 * len(row.values(self.numeric)) > len(self.numeric) and not self.is_comment(row):
                cases += 1
            if cases == 2:
                break
            if self._spans_the_table(row) and self._names_the_numbers(self.bare(row)):
                candidates.append(row)
        if not candidates:
            return NO_HEADER
        return self.bare(max(candidates, key=self._merit))

    def _spans_the_table(self, given: Row) -> bool:
        """Whether the row covers most columns, as a title in one cell does not."""
        row = self.bare(given)
        is_prose = self.separator == "space" or self.is_comment(given)
        if is_prose and len(row.cells) != self.width and not self.lacks_first_name(row):
            return False
        used = {j for case in self.sample for j in case.filled}
        return 2 * len({0, *row.filled}) > len(used)

    def _names_the_numbers(self, row: Row) -> bool:
        """Whether the row has words over the numbers, or years over numbers that are not years."""
        if not self.numeric:
            return True
        values = row.values(self.numeric)
        words = [word for word in row.words(self.numeric) if _LETTER.search(word)]
        if len(words) >= max(len(values), 1) and all(value.isdigit() for value in values):
            return True
        if self.separator == "space" or not 0 < len(values) < len(row.cells):
            return False
        if not all(map(_YEAR.fullmatch, values)):
            return False
        below = [value for case in self.sample for value in case.values(self.numeric)]
        return not any(map(_YEAR.fullmatch, below))

    def _merit(self, given: Row) -> tuple[bool, int, bool, bool, int]:
        """What makes one candidate a better header than another, the weightiest first."""
        row = self.bare(given)
        names = row.words(row.filled)
        # A title that has commas is split into phrases. Between spaces, any title is split.
        are_phrases = len(" ".join(names).split()) >= 2 * len(names) > 0
        place = row.number if self.separator == "space" else -row.number
        is_plain = not self.is_comment(given)
        return is_plain, len(set(names)), not self.is_units(row), not are_phrases, place

    def lacks_first_name(self, header: Row) -> bool:
        """Whether the first column holds row names with no heading, as R's write.table leaves."""
        labels = [row.text(0) for row in self.sample]
        return (
            len(header.filled) == len(header.cells) == self.width - 1 > 0
            and any(row.text(self.width - 1) for row in self.sample)
            and len(set(labels)) == len(labels)
            and all(label.isdigit() or not numerals.is_value(label) for label in labels)
        )

    @cached_property
    def headings(self) -> list[str]:
        """One text for each column. It is empty where the header has none."""
        if not self.header.number:
            return [f"V{j + 1}" for j in range(self.width)]
        headings = [self.header.text(j) for j in range(len(self.header.cells))]
        if self.lacks_first_name(self.header):
            return ["", *headings]
        return headings

    def names(self, has_cells: Callable[[int], bool], remarks: list[str]) -> dict[int, str]:
        """By its place, the name of each column that has a heading or cells."""
        if not self.header.number:
            remarks.append("No row is a header, so the columns are called V1, V2 and so on.")
            used = filter(has_cells, range(self.width))
            return dict(zip(used, self.headings, strict=False))
        given = {j: text for j, text in enumerate(self.headings) if text or has_cells(j)}
        if given.get(0) == "" and len(given) > 1 and self.first_number == 1:
            given[0] = "row name"
            remarks.append("The first column has no name, so it is called “row name”.")
        return distinct_names(given, remarks, self.first_number)


def distinct_names(given: dict[int, str], remarks: list[str], first: int = 1) -> dict[int, str]:
    """The names, with its number added to each column that has none or shares one.

    Neither of two columns keeps a shared name, so that a formula must choose between them.
    """
    uses = Counter(given.values())
    if repeated := [name for name in uses if name and uses[name] > 1]:
        remarks.append(f"More than one column is called {listed(repeated)}: each has its number.")
    names = dict(given)
    for j, name in given.items():
        if not name or uses[name] > 1:
            names[j] = f"{name} column {first + j}".strip()
    if len(set(names.values())) < len(names):
        return {j: f"V{first + j}" for j in names}
    return names

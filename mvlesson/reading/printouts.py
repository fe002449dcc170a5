"""Pasted output from R, Python or a spreadsheet, without its prompts, headings and row labels."""

import re
from collections.abc import Callable

from mvlesson.common import numerals
from mvlesson.reading.tables import Table
from mvlesson.reading.text import Rules, Text, Unreadable
from mvlesson.reading.wanted import Wanted

# A table's cell that holds a number in any style, one that Python can read, and one with a label.
_NUMBER = r"[-+]?(?:\d[\d.,;/'-]*|\.\d+)(?:[eE][-+]?\d+)?%?"
_PLAIN = r"-?[0-9]{1,25}(?:\.[0-9]{1,25})?(?:[eE][-+]?[0-6]?[0-9])?"
# ln(y) may be a heading, but ln(2) is a number.
_LABEL = r'(?!sqrt|\(*(?i:ln|exp) ?\([-\d.])["(% ]*[A-Za-z][\w.,;:()"%/ -]*(?<![/-])'
# These words change the number that follows, so an answer may not lose one as a heading or a label.
_OPERATION = re.compile(
    r"(?i)(?<!\S)(?:minus|negative|neg|not|half|twice|double|root|squared?|inverse|exp|ln|log)"
    r"(?!\S)"
)


def _without_index(series: re.Match[str]) -> str:
    return re.sub(r"(?m)^\d+ ", "", series[0])


def _in_brackets(line: re.Match[str]) -> str:
    """|1|2| becomes [1, 2], and |1|2| |3|4| becomes [1, 2][3, 4]."""
    return "[" + re.sub(r"\| *\|", "][", line[1]).replace("|", ", ") + "]"


# The rules are applied in order, each to the whole text.
_DECORATION: Rules = (
    # The marks that knitr and Jupyter put before a line of output go.
    (r"(?m)^ *(?:#+>?(?=.*\d|\s*fit\b)|##|Out ?\[\d+\]:)", ""),
    # So does the index of a pandas Series.
    (r"\A0 [-\d\s.e+]+(?=\n(?:Name: .*)?dtype)", _without_index),
    # So do comments, a Series' last line, empty prompts, and Julia's heading.
    (r"(?m)(?:^| )# .*|^(?:Name: .*)?dtype: \w+ *$|^>+ *$", ""),
    (r"(?m)^\d+(?:\*\d+ |-element )(?:Matrix|Vector)\{.*", ""),
    # A command goes if its output follows. Otherwise only its prompt goes.
    (r"(?m)^ *(?:>+|In \[\d+\]:) (?:.*\n(?= *[^>\s])|(?=[A-Za-z]))", ""),
    # MATLAB prints a common factor above a matrix.
    (r"(?s)(?<=\d) \*[ \t]*\n(?=[\s\d.e+-]+\Z)(.*)", r" * [\1]"),
    # R labels a matrix's columns [,1] and its rows [1,], and each line of a vector [1], [8], ….
    (r"\[, ?\d+\]", ""),
    (r"\[\d+,\](?=[ \t]+[-\d.])", "\n"),
    (r"(?m)(^|=) *\[1\](?=[ \t]+[-\d.])", r"\1"),
    (r"\n *\[\d+\](?=[ \t]+[-\d.])", " "),
    # A Markdown table's heading goes, and bars round a row become brackets.
    (r"(?m)^.*\|\n(?=\| ?:?--)|^ *(?:\|[-:| ]*\||\[ +\]) *$", ""),
    (r"\|(?!-?[\d.]+\|\Z)(.*)\|", _in_brackets),
    # Any other bar after a number parts two rows.
    (r"(?<=\d) *\|(?=.)", ";"),
)
# One row of R's predict(), with or without its label.
_PREDICTION = re.compile(r"\s*fit\s+lwr\s+upr\s+(?:\S+\s+)?(?P<fit>\S+)\s+(?P<ends>\S+\s+\S+)\s*")


def plain_table(typed: str, wanted: Wanted) -> Table | None:
    """The numerals, if the text is just equal lines of plain ones in a wanted shape. Else None.

    Such text needs no grammar, and most large pastes are just that.
    """
    separator = next((mark for mark in "\t," if mark in typed), None)
    lines = [line for line in typed.splitlines() if line.strip()]
    rows = [[cell.strip(" ") for cell in line.split(separator)] for line in lines]
    if len(rows) < 2 or not all(len(row) == len(rows[0]) and _all(_PLAIN, row) for row in rows):
        return None
    if separator == "," and all("." in numerals.possible_marks(line.strip()) for line in lines):
        return None  # The commas may mark thousands.
    return Table.of(rows) if wanted.takes((len(rows), len(rows[0]))) else None


def is_grid(text: Text, wanted: Wanted) -> bool:
    """Whether it has just the wanted cells, with tabs between them. An empty one is refused."""
    if "\t" not in text.chars:
        return False
    rows, columns = wanted.shape
    lines = text.chars.split("\n")
    if columns == 1:  # Each row then ends with a tab, to show that it is a cell.
        cells = [line.removesuffix("\t").split("\t") for line in lines]
    else:
        cells = [line.split("\t") for line in lines]
    if len(cells) != rows or any(len(row) != columns for row in cells):
        return False
    line_start = 0
    for line, row in zip(lines, cells, strict=True):
        at = line_start
        for cell in row:
            if not cell.strip():
                raise Unreadable("This box is empty.", at)
            at += len(cell) + 1
        line_start += len(line) + 1
    return True


def bare(text: Text, wanted: Wanted, is_mathematics: Callable[[Text], bool]) -> Text:
    """The text without a printout's prompts, headings and row labels.

    A first line that `is_mathematics` is working, and so is not dropped as a heading.
    """
    if len(re.findall(r"(?m)^ *\[1,\] ", text.chars)) > 1:
        raise Unreadable("R printed this matrix in blocks. Set options(width = 999) and try again.")
    text = text.rewrite(_DECORATION)
    if prediction := _PREDICTION.fullmatch(text.chars):
        start, end = prediction.span("ends" if wanted.interval else "fit")
        return text[start:end]
    if wanted.is_exact and wanted.shape[0] == 1:  # R prints 1 2 3 … above a row's entries.
        counting = " +".join(str(k + 1) for k in range(wanted.shape[1] or 0))
        text = text.sub(rf"\A\s*{counting} *\n(?=.*\S\s*\Z)", "")
    first_line = text.strip().split("\n")[0]
    # A list of data has no fixed size, and its heading may be any word.
    has_operation = wanted.is_exact and _OPERATION.search(text.chars)
    if has_operation or is_mathematics(first_line):
        return text
    return _table(text)


def _table(text: Text) -> Text:
    """If the text is lines of numbers under a heading or beside labels, the numbers alone."""
    lines = list(re.finditer(r"(?m)^[ \t]*\S.*", text.chars))
    if len(lines) < 2:
        return text
    has_tabs = any("\t" in line[0].strip() for line in lines)
    between_cells = r" *\t\s*" if has_tabs else r"\s+"
    rows = [re.split(between_cells, line[0].strip()) for line in lines]
    top = _count_headings(rows)
    body = rows[top:]
    if not body or not all(_all(_NUMBER, row[1:]) for row in body):
        return text
    firsts = [row[0] for row in body]
    has_labels = _all(_LABEL, firsts) and all(len(row) > 1 for row in body)
    if not has_labels and not _all(_NUMBER, firsts):
        return text
    if has_tabs:
        _refuse_holes(text, lines[top:])
    has_index = False
    if top > 0 and _is_indexed(rows[top - 1], body):
        has_index = len(body) == 1 or _has_corner(lines[top - 1][0])
    text = text[lines[top].start() :]
    if has_labels or has_index:
        first_cell = r"(?m)^[ \t]*[^\t\n]+\t" if has_tabs else r"(?m)^ *\S+ "
        return text.sub(first_cell, "")
    return text


def _count_headings(rows: list[list[str]]) -> int:
    """How many of the first rows are words, or are the numbers that pandas gives its columns."""
    if _counts(rows[0], 0) and _is_indexed(rows[0], rows[1:]):
        return 1
    for i, row in enumerate(rows):
        if not _all(_LABEL, row):
            return i
    return len(rows)


def _all(pattern: str, cells: list[str]) -> bool:
    """Whether every cell matches the pattern."""
    return all(map(re.compile(pattern).fullmatch, cells))


def _counts(cells: list[str], first: int) -> bool:
    """Whether the cells count up from `first`."""
    return cells == [str(first + i) for i in range(len(cells))]


def _is_indexed(heading: list[str], body: list[list[str]]) -> bool:
    """Whether each row has one cell more than the heading, and those cells count the rows."""
    firsts = [row[0] for row in body]
    wider = all(len(row) == len(heading) + 1 for row in body)
    return wider and (_counts(firsts, 0) or _counts(firsts, 1))


def _has_corner(heading: str) -> bool:
    """Whether a line leaves room above the rows' labels, as headings do and a title does not.

    Headings are indented. If a paste lost its first spaces, wide gaps or a first 0 show them.
    """
    return heading[0] in " \t0" or bool(re.search(r"\S(?:  |\t)", heading))


def _refuse_holes(text: Text, lines: list[re.Match[str]]) -> None:
    """Refuse a row with an empty cell, which would shift its neighbours into the wrong column."""
    filled = [[bool(cell.strip()) for cell in line[0].split("\t")] for line in lines]
    for line, cells in zip(lines, filled, strict=True):
        if len(cells) == len(filled[0]) and cells != filled[0]:
            culprit = line if sum(cells) <= sum(filled[0]) else lines[0]
            raise Unreadable("This row has an empty cell.", text.origins[culprit.start()])

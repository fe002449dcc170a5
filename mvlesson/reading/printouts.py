"""Pasted output from R, Python or a spreadsheet, without its prompts, headings and row labels."""

import re
from collections.abc import Callable

from mvlesson.common import numerals
from mvlesson.reading.tables import Table
from mvlesson.reading.text import Rules, Text, Unreadable
from mvlesson.reading.wanted import Wanted

_NUMBER = r"[-+]?(?:\d[\d.,;/'-]*|\.\d+)(?:[eE][-+]?\d+)?%?"
_PLAIN = r"-?[0-9]{1,25}(?:\.[0-9]{1,25})?(?:[eE][-+]?[0-6]?[0-9])?"
_LABEL = r'(?!sqrt)["(% ]*[A-Za-z][\w.,;:()"%/ -]*(?<![/-])'

_DECORATION: Rules = (
    (r"(?m)^ *(?:#+>?(?=.*\d|\s*fit\b)|##|Out ?\[\d+\]:)", ""),
    (
        r"\A0 [-\d\s.e+]+(?=\n(?:Name: .*)?dtype)",
        lambda series: re.sub(r"(?m)^\d+ ", "", series[0]),
    ),
    (r"(?m)(?:^| )# .*|^(?:Name: .*)?dtype: \w+ *$|^>+ *$", ""),
    (r"(?m)^\d+(?:\*\d+ |-element )(?:Matrix|Vector)\{.*", ""),
    (
        r"(?m)^ *(?:>+|In \[\d+\]:) (?:.*\n(?= *[^>\s])|(?=[A-Za-z]))",
        "",
    ),  # a command, or its prompt
    (r"(?s)(?<=\d) \*[ \t]*\n(?=[\s\d.e+-]+\Z)(.*)", r" * [\1]"),  # MATLAB's common factor
    (r"\[, ?\d+\]", ""),
    (r"\[\d+,\](?=[ \t]+[-\d.])", "\n"),
    (r"(?m)(^|=) *\[1\](?=[ \t]+[-\d.])", r"\1"),
    (r"\n *\[\d+\](?=[ \t]+[-\d.])", " "),  # a long vector, continued
    (r"(?m)^.*\|\n(?=\| ?:?--)|^ *(?:\|[-:| ]*\||\[ +\]) *$", ""),  # a Markdown table's heading
    (
        r"\|(?!-?[\d.]+\|\Z)(.*)\|",
        lambda line: "[" + re.sub(r"\| *\|", "][", line[1]).replace("|", ", ") + "]",
    ),
    (r"(?<=\d) *\|(?=.)", ";"),
)
_PREDICTION = re.compile(
    r"\s*fit\s+lwr\s+upr\s+(?:\S+\s+)?(\S+)\s+(\S+\s+\S+)\s*"
)  # by R's predict


def plain_table(typed: str, wanted: Wanted) -> Table | None:
    """Equal lines of plain numerals need no grammar, and most large pastes are just that."""
    separator = next((mark for mark in "\t," if mark in typed), None)
    lines = [line for line in typed.splitlines() if line.strip()]
    rows = [[cell.strip(" ") for cell in line.split(separator)] for line in lines]
    if len(rows) < 2 or not all(len(row) == len(rows[0]) and _all(_PLAIN, row) for row in rows):
        return None
    if separator == "," and all("." in numerals.possible_marks(line.strip()) for line in lines):
        return None  # the commas may mark thousands
    return Table.of(rows) if wanted.takes((len(rows), len(rows[0]))) else None


def is_grid(text: Text, wanted: Wanted) -> bool:
    """Whether it has just the wanted cells, with tabs between them. None of them may be empty."""
    rows, columns = wanted.shape
    lines = text.chars.split("\n")
    if columns == 1:  # each row ends with a tab, to show that it is a cell
        lines = [line.removesuffix("\t") for line in lines]
    cells = [line.split("\t") for line in lines]
    if "\t" not in text.chars or len(cells) != rows or any(len(row) != columns for row in cells):
        return False
    at = 0
    for line, row in zip(text.chars.split("\n"), cells, strict=True):
        for k, cell in enumerate(row):
            if not cell.strip():
                raise Unreadable("This box is empty.", at + sum(map(len, row[:k])) + k)
        at += len(line) + 1
    return True


def bare(text: Text, wanted: Wanted, is_mathematics: Callable[[Text], bool]) -> Text:
    if len(re.findall(r"(?m)^ *\[1,\] ", text.chars)) > 1:
        raise Unreadable("R printed this matrix in blocks. Set options(width = 999) and try again.")
    text = text.rewrite(_DECORATION)
    if prediction := _PREDICTION.fullmatch(text.chars):
        return text[slice(*prediction.span(2 if wanted.interval else 1))]
    if wanted.is_exact and wanted.shape[0] == 1:  # R numbers a row's entries above them
        counting = " +".join(str(k + 1) for k in range(wanted.shape[1] or 0))
        text = text.sub(rf"\A\s*{counting} *\n(?=.*\S\s*\Z)", "")
    first_line = text.strip().split("\n")[0]
    return text if is_mathematics(first_line) else _table(text)


def _table(text: Text) -> Text:
    """If the text is lines of numbers under a heading or beside labels, the numbers alone."""
    lines = list(re.finditer(r"(?m)^[ \t]*\S.*", text.chars))
    tabbed = any("\t" in line[0].strip() for line in lines)
    rows = [re.split(r" *\t\s*" if tabbed else r"\s+", line[0].strip()) for line in lines]
    top = next((i for i, row in enumerate(rows) if not _all(_LABEL, row)), len(rows))
    if len(rows) > 1 and _counts(rows[0], 0) and _is_indexed(rows[0], rows[1:]):
        top = 1  # pandas numbers its columns too
    body = rows[top:]
    if len(rows) < 2 or not body or not all(_all(_NUMBER, row[1:]) for row in body):
        return text
    firsts = [row[0] for row in body]
    named = _all(_LABEL, firsts) and min(map(len, body)) > 1
    if not named and not _all(_NUMBER, firsts):
        return text
    if tabbed:
        _refuse_holes(text, lines[top:])
    indexed = top > 0 and _is_indexed(rows[top - 1], body)
    indexed = indexed and (len(body) == 1 or _has_corner(lines[top - 1][0]))
    text = text[lines[top].start() :]
    if named or indexed:
        return text.sub(r"(?m)^[ \t]*[^\t\n]+\t" if tabbed else r"(?m)^ *\S+ ", "")
    return text


def _all(pattern: str, cells: list[str]) -> bool:
    return all(map(re.compile(pattern).fullmatch, cells))


def _counts(cells: list[str], first: int) -> bool:
    return cells == [str(first + i) for i in range(len(cells))]


def _is_indexed(heading: list[str], body: list[list[str]]) -> bool:
    """Each row has one cell more than the heading, and those cells count the rows."""
    firsts = [row[0] for row in body]
    wider = all(len(row) == len(heading) + 1 for row in body)
    return wider and (_counts(firsts, 0) or _counts(firsts, 1))


def _has_corner(heading: str) -> bool:
    """Tells headings from a title: they are indented, unless the paste lost its first spaces."""
    return heading[0] in " \t0" or bool(re.search(r"\S(?:  |\t)", heading))


def _refuse_holes(text: Text, lines: list[re.Match[str]]) -> None:
    """An empty cell would shift its neighbours into the wrong column."""
    filled = [[bool(cell.strip()) for cell in line[0].split("\t")] for line in lines]
    for line, cells in zip(lines, filled, strict=True):
        if len(cells) == len(filled[0]) and cells != filled[0]:
            culprit = line if sum(cells) <= sum(filled[0]) else lines[0]
            raise Unreadable("This row has an empty cell.", text.origins[culprit.start()])

"""Pasted output from R, Python or a spreadsheet, without its prompts, headings and row labels."""

import re
from decimal import Decimal
from fractions import Fraction

import numpy as np

from mvlesson.reading.text import Rules, Text, Unreadable

_NUMBER = r"[-+]?(?:\d[\d.,;/-]*|\.\d+)(?:[eE][-+]?\d+)?%?"
_PLAIN = r" *-?[0-9]{1,25}(?:\.[0-9]{1,25})?(?:[eE][-+]?[0-6]?[0-9])? *"
_LABEL = r'(?!sqrt)["(% ]*[A-Za-z][\w.,;:()"%/ -]*'

_DECORATION: Rules = (
    (r"(?m)^ *(?:##|#>|Out ?\[\d+\]:)", ""),
    (
        r"\A0 [-\d\s.e+]+(?=\n(?:Name: .*)?dtype)",
        lambda series: re.sub(r"(?m)^\d+ ", "", series[0]),
    ),
    (r"(?m)(?:^| )# .*|^(?:Name: .*)?dtype: \w+ *$", ""),
    (r"(?m)^\d+(?:\*\d+ |-element )(?:Matrix|Vector)\{.*", ""),
    (r"(?m)^ *(?:>+|In \[\d+\]:) .*\n(?= *[^>\s])", ""),  # a command above its output
    (r"(?m)^ *(?:>+|In \[\d+\]:) (?=[A-Za-z])", ""),
    (r"\A\s*fit +lwr +upr *\n\S+ +\S+ ", ""),  # the ends of R's interval
    (r"\[, ?\d+\]", ""),
    (r"\[\d+,\](?=[ \t]+[-\d.])", "\n"),
    (r"(?m)(^|=) *\[1\](?=[ \t]+[-\d.])", r"\1"),
    (r"\n *\[\d+\](?=[ \t]+[-\d.])", " "),  # a long vector, continued
    (r"(?m)^.*\|\n(?=\| ?:?--)", ""),  # a Markdown table's heading
    (r"(?m)^ *(?:\|[-:| ]*\||\[ +\]) *$", ""),
    (r"\|(.*)\|", lambda line: "[" + re.sub(r"\| *\|", "][", line[1]).replace("|", ", ") + "]"),
    (r"\|", ";"),
)


def plain_table(typed: str) -> np.ndarray | None:
    """Equal lines of plain numbers need no grammar, and most large pastes are just that."""
    separator = next((mark for mark in "\t," if mark in typed), None)
    rows = [line.split(separator) for line in typed.splitlines() if line.strip()]
    if len(rows) < 2 or not all(len(row) == len(rows[0]) and _all(_PLAIN, row) for row in rows):
        return None
    return np.array([[Fraction(Decimal(cell)) for cell in row] for row in rows])


def bare(text: Text) -> Text:
    if len(re.findall(r"(?m)^ *\[1,\] ", text.chars)) > 1:
        raise Unreadable("R printed this matrix in blocks. Set options(width = 999) and try again.")
    return _table(text.rewrite(_DECORATION))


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

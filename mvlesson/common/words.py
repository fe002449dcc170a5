"""Turns of phrase that messages, pictures and pages share."""

import csv
import re
from collections.abc import Sequence
from io import StringIO


def minus(numbers: str) -> str:
    """The text, with true minus signs in place of hyphens."""
    return numbers.replace("-", "−")


def shortened(text: str, length: int) -> str:
    """The text, cut to this length with an ellipsis if it is longer."""
    return text if len(text) <= length else text[: length - 1] + "…"


def inert(text: str) -> str:
    """The text for a file's cell, with an apostrophe first if a spreadsheet would run it."""
    return f"'{text}" if re.match(r"\s*[-=+@＝＋－＠]", text) else text


def delimited(table: Sequence[Sequence[str]], separator: str) -> str:
    """A row of headings, and then rows of numbers, as a spreadsheet reads them."""
    heads, *rows = table
    out = StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([map(inert, heads), *rows])
    return out.getvalue()


def counted(number: int, thing: str) -> str:
    """As in "1 row" and "1,200 rows"."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def joined(items: Sequence[str], separator: str = ", ") -> str:
    """As in "a, b and c"."""
    if not items:
        return ""
    *first, last = items
    halves = [separator.join(first), last]
    return " and ".join(half for half in halves if half)

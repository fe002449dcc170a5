"""Turns of phrase that messages, pictures and pages share."""

import csv
import re
from collections.abc import Sequence
from io import StringIO


def minus(numbers: str) -> str:
    """With true minus signs in place of hyphens."""
    return numbers.replace("-", "−")


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def inert(text: str) -> str:
    """For a cell of a file. A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if re.match(r"\s*[-=+@＝＋－＠]", text) else text


def delimited(table: Sequence[Sequence[str]], separator: str) -> str:
    """A row of headings, and then rows of numbers, as a spreadsheet reads them."""
    heads, *rows = table
    out = StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows([map(inert, heads), *rows])
    return out.getvalue()


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def joined(items: Sequence[str], separator: str = ", ") -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [separator.join(items[:-1]), *items[-1:]]))

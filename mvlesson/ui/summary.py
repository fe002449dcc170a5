"""A regression table, laid out as statistics programs print it."""

from collections.abc import Sequence

import marimo as mo

from mvlesson.markup import render
from mvlesson.numeric.groups import Summary
from mvlesson.ui.text import output


def regression_table(outcome: str, names: Sequence[str], summary: Summary, note: str) -> mo.Html:
    rows = zip(names, summary.columns, strict=True)
    html = render("regression_table.html", outcome=outcome, rows=rows, summary=summary, note=note)
    return output(html)

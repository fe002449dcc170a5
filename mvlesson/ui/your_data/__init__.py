"""What /your-data/ shows. Everything that a visitor entered is escaped, and none is Markdown."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from typing import ParamSpec, TypeVar

import marimo as mo
import numpy as np

from mvlesson.course import link
from mvlesson.data import Model, Table, code, results
from mvlesson.data.columns import Column
from mvlesson.data.names import listed
from mvlesson.data.numerals import rounded
from mvlesson.errors import LessonError
from mvlesson.ui.text import reveal
from mvlesson.ui.your_data.controls import Entry, Field, Fields
from mvlesson.ui.your_data.lab import Result
from mvlesson.words import counted, minus

P = ParamSpec("P")
T = TypeVar("T")
# marimo's front end will not save a reply that is labelled as SVG.
FIGURES = {"svg": "application/octet-stream", "png": "image/png", "pdf": "application/pdf"}


def attempt(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> tuple[T | None, mo.Html]:
    """The result, or else None and the refusal to show."""
    try:
        return work(*args, **kwargs), mo.Html("")
    except LessonError as refusal:
        return None, text(
            f'<div class="mv-box mv-refusal" role="alert"><p>{escape(str(refusal))}</p></div>'
        )


def text(*parts: str | mo.Html) -> mo.Html:
    inside = "".join(part if isinstance(part, str) else part.text for part in parts)
    return mo.Html(f'<div class="mv-yours-text">{inside}</div>')


def heading(title: str) -> str:
    return f'<h2 class="mv-section">{title}</h2>'


def notes(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return items and f"<ul>{items}</ul>"


def caution(words: str) -> str:
    return words and f'<div class="mv-box mv-caution" role="status"><p>{escape(words)}</p></div>'


def grid(
    head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "", caption: str = ""
) -> str:
    top = "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in head)
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        f"{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for name, *cells in rows
    )
    caption = caption and f"<caption>{caption}</caption>"
    return (
        f'<div class="mv-yours-table {kind}" tabindex="0"><table>{caption}'
        f"<thead><tr>{top}</tr></thead>"
        f"<tbody>{body}</tbody></table></div>"
    )


def sources(upload: mo.ui.file, entry: Entry) -> mo.Html:
    return mo.Html(
        f'<div class="mv-sources">{upload.text}{entry.text}</div>'
        '<div class="mv-busy" role="status">Working…</div>'
    )


def sheet_list(table: Table | None) -> Fields | None:
    if table is None or len(table.sheets) < 2:
        return None
    return Fields([Field("Sheet", table.decided["sheet"], table.sheets)])


def reading(name: str, table: Table) -> mo.Html:
    """How the file was read."""
    columns = table.columns.values()
    remarks = [
        *table.notes,
        *(q.text for q in table.questions),
        *(c.note for c in columns if c.note),
    ]
    if len(remarks) > 8:
        remarks[7:] = [f"There are {len(remarks) - 7} more remarks, with the columns below."]
    rows = [(c.name, _kind(c), f"{np.isnan(c.values).sum():,}") for c in columns]
    return text(
        f"<p><b>{escape(name)}.</b> {escape(table.summary)}</p>",
        notes(remarks),
        reveal("What each column holds", mo.Html(grid(["column", "read as", "missing"], rows))),
    )


def _kind(column: Column) -> str:
    known = column.values[~np.isnan(column.values)]
    if not len(known):
        return "empty"
    if column.kind == "category":
        found = f"{len(column.levels):,} categories: {listed(column.levels, 4)}"
    else:
        found = f"{column.kind}s from {column.text(known.min())} to {column.text(known.max())}"
    return f"{found}. {column.note}" if column.note else found


def fitted(model: Model) -> mo.Html:
    return text(
        f"<p>Fitted to {counted(model.n, 'row')}, with {counted(model.fit.p, 'column')} in X.</p>",
        notes(note for note in model.notes if note not in {c.note for c in model.columns.values()}),
    )


def answers(result: Result) -> mo.Html:
    """The fitted values, both intervals and what they mean, and both covariances."""
    point, level, model = result.point, results.percent(result.level), result.point.model
    found = list(results.answers(point, result.level))
    case = listed([f"{name} = {value}" for name, value in point.at.items()], 20, quote=False)
    such = f" with {escape(case)}" if case else ""
    name, (_, mean, new) = escape(found[0].outcome), found[0].texts(4)
    head = ["", "fitted", f"{level} for the mean", f"{level} for a new case"]

    def matrix(values: np.ndarray, rows: Sequence[str], kind: str = "", caption: str = "") -> str:
        cells = (
            [row, *(minus(rounded(v)) for v in line)]
            for row, line in zip(rows, values, strict=True)
        )
        return grid(["", *model.outcomes], cells, kind, caption)

    remarks = [results.ASSUMED] + [results.MEDIAN] * (len(found) > len(model.outcomes))
    for_mean, for_new = point.mean.covariance, point.new.covariance
    if len(model.outcomes) > 1:
        remarks.append(
            f"Each interval has its {level} alone. An ellipse holds two outcomes together, so it "
            "reaches further."
        )
        spreads = (
            '<div class="mv-side-by-side">'
            + matrix(for_mean, model.outcomes, "mean", "Covariance for the mean, h₀S")
            + matrix(for_new, model.outcomes, "new", "Covariance for a new case, (1 + h₀)S")
            + "</div>"
        )
    else:
        spreads = (
            f'<p>The variance is <b class="mean">h₀S = {minus(rounded(for_mean.item()))}</b> for '
            f'the mean, and <b class="new">(1 + h₀)S = {minus(rounded(for_new.item()))}</b> for '
            "a new case.</p>"
        )
    return text(
        heading("The two answers"),
        caution(point.extrapolation),
        grid(head, ([a.outcome, *map(minus, a.texts())] for a in found), "mv-answers"),
        f'<p><b class="mean">The mean.</b> Over all cases{such}, the average {name} is from '
        f"{minus(mean)}, with {level} confidence. More data would narrow this to a point.</p>",
        f'<p><b class="new">A new case.</b> One more such case will have {name} from '
        f"{minus(new)}, with {level} confidence. More data cannot remove "
        f'<a href="{link("new-observation")}"><u>its own noise</u></a>.</p>',
        notes(remarks),
        f"<p>Here <b>h₀ = {rounded(point.h0)}</b>. S, the estimate of the noise, has "
        f"{counted(model.df, 'degree')} of freedom.</p>",
        spreads,
        reveal(
            "The coefficients and S",
            mo.Html(matrix(model.coefficients, model.terms, caption="Coefficients") + "<p></p>"),
            mo.Html(matrix(model.S, model.outcomes, caption="S")),
        ),
    )


def downloads(result: Result) -> mo.Html:
    """Each file is made when asked for, and goes to its visitor in the reply.

    Given bytes, and not a function, marimo would keep them at an address open to anyone.
    """
    point, level = result.point, result.level
    files: list[tuple[str, str, str, Callable[[], bytes]]] = [
        (f"Figure ({kind.upper()})", f"figure.{kind}", mimetype, partial(result.figure, kind))
        for kind, mimetype in FIGURES.items()
    ]
    files += [
        # Excel needs the byte-order mark to read UTF-8.
        (
            "Results (CSV)",
            "results.csv",
            "text/csv",
            lambda: results.as_csv(point, level).encode("utf-8-sig"),
        ),
        (
            "numpy code",
            "predict.py",
            "text/x-python",
            lambda: code.numpy_code(point, level).encode(),
        ),
        ("R code", "predict.R", "text/x-r", lambda: code.r_code(point, level).encode()),
    ]
    buttons = [mo.download(make, name, kind, label=label) for label, name, kind, make in files]
    listings = [
        reveal(
            f"Read the {language} code",
            mo.Html(f'<pre class="mv-printed" tabindex="0">{escape(source)}</pre>'),
        )
        for language, source in (
            ("numpy", code.numpy_code(point, level, 3)),
            ("R", code.r_code(point, level, 3)),
        )
    ]
    shown = text(
        heading("Take it with you"),
        "<p>Each script has the rows that were used inside it, and gives the numbers above.</p>",
        f'<div class="mv-downloads">{"".join(button.text for button in buttons)}</div>',
        *listings,
    )
    shown.buttons = buttons  # type: ignore[attr-defined]  # marimo holds them only weakly
    return shown

"""A few points that the student can edit. A bad edit is refused, and stays in its box to mend."""

from collections.abc import Sequence
from typing import NamedTuple

import marimo as mo
import numpy as np
from markupsafe import escape

from mvlesson.errors import LessonError
from mvlesson.exact import Working
from mvlesson.exact.values import as_matrix
from mvlesson.markup import render
from mvlesson.markup.exchange import Reply, Request
from mvlesson.numeric.arrays import Array
from mvlesson.reading import THOUSANDS, may_mark_thousands, read
from mvlesson.shared import keep_private
from mvlesson.ui.form import Form
from mvlesson.ui.text import filled, output

FEWEST, MOST, DECIMALS = 3, 60, 4


class Column(NamedTuple):
    name: str  # in the plural, as in "speeds"
    unit: str
    largest: float
    start: str


def read_column(column: Column, text: str) -> Array:
    """No message repeats what was typed."""
    name = column.name
    try:
        if may_mark_thousands(text, cells=True):
            raise LessonError(THOUSANDS)
        entries = as_matrix(read(text, (1, None))) if text.strip() else []
    except LessonError as error:
        raise LessonError(f"The {name} cannot be read. {error}") from None
    if len(entries) > MOST:
        raise LessonError(f"This picture takes up to {MOST} {name}. For more, see Your data.")
    for place, entry in enumerate(entries, start=1):
        if not 0 <= entry <= column.largest:
            fault = f"must be from 0 to {column.largest:g} {column.unit}"
            raise LessonError(f"Entry {place} of the {name} {fault}.")
    return np.array([round(float(entry), DECIMALS) for entry in entries])


def read_points(columns: Sequence[Column], texts: Sequence[str]) -> tuple[Array, Array]:
    """The x and y of enough points to fit a line and estimate σ²."""
    x, y = map(read_column, columns, texts)
    xs, ys = (column.name for column in columns)
    if len(x) != len(y):
        raise LessonError(
            f"The boxes hold {len(x)} and {len(y)} numbers. Give as many {ys} as {xs}."
        )
    if len(x) < FEWEST:
        raise LessonError(
            f"Give at least {FEWEST} points: two fix the line, and leave none for s²."
        )
    if np.ptp(x) == 0:
        raise LessonError(f"All the {xs} are the same, so there is no slope to fit. Change one.")
    return x, y


class Points(Form):
    """Two boxes and a button. `xy` holds the last points that were accepted."""

    def __init__(self, *columns: Column) -> None:
        self._columns, start = columns, [column.start for column in columns]
        self._start = read_points(columns, start)

        boxes = {column.name: column.start for column in columns}

        def respond(request: Request) -> Reply:
            typed = [request.typed.get(name, "") for name in boxes]
            accepted, refusal = [*request.notes.get("checked", boxes).values()], ""
            if request.action == "reset":
                return Reply({"refusal": ""}, typed=boxes, notes={}, value=start)
            if request.action == "refit":
                try:
                    read_points(columns, typed)
                    accepted = typed
                except LessonError as error:
                    refusal = str(error)
            notes = {"checked": dict(zip(boxes, accepted, strict=True))}
            return Reply({"refusal": escape(refusal)}, notes=notes, value=accepted)

        html = render("points.html", columns=columns)
        super().__init__(respond, "points", html=html, value=start)

    @property
    def xy(self) -> tuple[Array, Array]:
        """Once these are a visitor's own, nothing that follows enters a shared cache."""
        xy = read_points(self._columns, self.widget.value)
        if not np.array_equal(xy, self._start):
            keep_private()
        return xy


_SUMMARIES = r"""
These $n = <n>$ points have ${\bar x = <xbar>}$ and ${S_{xx} = <Sxx>}$. Least squares gives
${\hat\alpha = <intercept>}$, ${\hat\beta = <slope>}$ and ${s^2 = <s2>}$. On ${n - 2 = <df>}$
degrees of freedom, ${t = <t>}$.
"""

_INTERVALS = r"""
$\mean{\text{mean: }}\allowbreak
{<fitted> \pm <t>\sqrt{<h0> \times <s2>}}\allowbreak
{{} \approx \mean{<mean_ends>}}$

$\new{\text{new case: }}\allowbreak
{<fitted> \pm <t>\sqrt{\left(1 + <h0>\right) \times <s2>}}\allowbreak
{{} \approx \new{<new_ends>}}$
"""


def line_working(worked: Working) -> mo.Html:
    """From a line's summaries to both intervals, in no symbols but lesson 1's."""

    def ends(name: str) -> str:
        return r"\text{ to }".join(f"{float(end):z.1f}" for end in worked[name])

    both = {"mean_ends": ends("mean_interval"), "new_ends": ends("prediction_interval")}
    html = render(
        "line_working.html",
        x0=float(worked["x_at"]),
        summaries=filled(_SUMMARIES, {**worked.values}),
        steps=[worked.step(name).solution(worked.values) for name in ("fitted", "h0")],
        intervals=filled(_INTERVALS, {**worked.values, **both}),
    )
    return output(html)

"""A few points that the student can edit. A bad edit is refused, and stays in its box to mend."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import anywidget
import marimo as mo
import numpy as np
import traitlets

from mvlesson.errors import LessonError
from mvlesson.exact import Working
from mvlesson.markup import render
from mvlesson.numeric.arrays import Array
from mvlesson.shared import shared
from mvlesson.ui.head import script
from mvlesson.ui.text import filled, output

FEWEST, MOST, DECIMALS = 3, 60, 4
_LONGEST = 20 * MOST  # characters in a box
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)", re.ASCII)


class Column(NamedTuple):
    name: str  # in the plural, as in "speeds"
    unit: str
    largest: float
    start: str


def read_column(column: Column, text: str) -> Array:
    """Numbers with commas, semicolons or spaces between. No message repeats what was typed."""
    name = column.name
    text = text.replace("−", "-").strip().removeprefix("c(").strip("[]() ,;\n\t")
    entries = re.split(r"\s*[,;]\s*|\s+", text[:_LONGEST]) if text else []
    if len(text) > _LONGEST or len(entries) > MOST:
        raise LessonError(f"This picture takes up to {MOST} {name}. For more, see Your data.")
    if re.search(r"\d,\d", text) and re.search(r"[\s;]", text):
        raise LessonError(
            f"In the {name}, a comma between digits could be a decimal mark or a separator. "
            "Write decimals with a point, and put a space after each comma."
        )
    for place, entry in enumerate(entries, start=1):
        if not _NUMBER.fullmatch(entry):
            fault = "is not a plain number, such as 12 or 12.5" if entry else "is empty"
        elif not 0 <= float(entry) <= column.largest:
            fault = f"must be from 0 to {column.largest:g} {column.unit}"
        elif len(entry.partition(".")[2].rstrip("0")) > DECIMALS:
            fault = f"has more than {DECIMALS} decimals"
        else:
            continue
        raise LessonError(f"Entry {place} of the {name} {fault}.")
    return np.array([float(entry) for entry in entries])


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


class _Widget(anywidget.AnyWidget):
    _esm = script("points.js")
    columns = traitlets.List(traitlets.Dict()).tag(sync=True)
    longest = traitlets.Int(_LONGEST).tag(sync=True)
    typed = traitlets.List(traitlets.Unicode()).tag(sync=True)
    refusal = traitlets.Unicode().tag(sync=True)


class Points(mo.ui.anywidget):
    """Two boxes and a button. `xy` holds the last points that were accepted."""

    def __init__(self, *columns: Column) -> None:
        start = [column.start for column in columns]
        self.xy = self._start = read_points(columns, start)
        boxes = [{"label": f"{c.name.capitalize()} ({c.unit})", "start": c.start} for c in columns]
        widget = _Widget(columns=boxes, typed=start)

        def accept(_: object) -> None:
            try:
                self.xy, widget.refusal = read_points(columns, widget.typed), ""
            except LessonError as refusal:
                widget.refusal = str(refusal)

        widget.observe(accept, "typed")
        super().__init__(widget)

    @property
    def edited(self) -> bool:
        """Whether the points are a visitor's own, and so must stay out of every cache."""
        return not np.array_equal(self.xy, self._start)

    def draw(self, scene: Callable[..., Any], *args: Any) -> Any:
        """`scene(*args)`, shared between visitors only while the points are the course's own."""
        return scene(*args) if self.edited else shared(scene, *args)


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

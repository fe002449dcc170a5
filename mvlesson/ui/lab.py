"""A lab is a picture with its controls and one line on what to try, in one output."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import marimo as mo

from mvlesson.figures.stage import Panel
from mvlesson.numeric import Point
from mvlesson.ui.scrubber import Scrubber, numbers_html
from mvlesson.ui.text import live, md
from mvlesson.words import minus

NEEDS_PYTHON = (
    '<p class="mv-static">Without Python, other controls are left out and workings stay as '
    "they start. For the live version, run <code>mvlesson</code> on your own computer.</p>"
)


def lab(view: mo.Html, *controls: mo.Html, hint: str, follows: bool = False) -> mo.Html:
    """`view` is a Scrubber or a `picture`. `follows` says that later cells follow the slider."""
    shown = "".join(f"<div>{control.text}</div>" for control in controls if live())
    if isinstance(view, Scrubber) or shown:
        shown += '<button type="button" class="mv-reset">Reset</button>'
    note = NEEDS_PYTHON if not live() and (controls or follows) else ""
    return mo.Html(
        f'<div class="mv-lab">{view.text}<div class="mv-controls">{shown}</div>'
        f'<div class="mv-hint">{md(hint).text}{note}</div></div>'
    )


def picture(*panels: Panel, numbers: Mapping[str, Any] | None = None) -> mo.Html:
    """One-frame panels side by side, for a picture that has no scrubber."""
    drawn = "".join(
        f'<svg viewBox="0 0 {panel.size[0]} {panel.size[1]}" role="img" '
        f'aria-label="{escape(panel.alts[0])}">{panel.background}{panel.frames[0]}</svg>'
        for panel in panels
    )
    return mo.Html(
        f'<div class="mv-view"><div class="mv-panels">{drawn}</div>'
        f"{numbers_html(numbers or {})}</div>"
    )


def multipliers(points: Sequence[Point]) -> dict[str, list[str]]:
    """h₀ and 1 + h₀ at each position, to one number of decimals that shows the least h₀."""
    least = min((point.h0 for point in points if point.h0 > 0), default=1)
    decimals = max(3, 1 - int(f"{least:e}".split("e")[1]))
    return {
        "h₀": [f"{point.h0:.{decimals}f}" for point in points],
        "1 + h₀": [f"{1 + point.h0:.{decimals}f}" for point in points],
    }


def shapes(points: Sequence[Point]) -> dict[str, list[str]]:
    """The correlation of the two outcomes' errors, which sets the tilt, at each position."""
    covariances = (point.mean.covariance for point in points)
    values = (V[0, 1] / (V[0, 0] * V[1, 1]) ** 0.5 for V in covariances)
    return {"correlation": [minus(f"{value:.2f}") for value in values]}

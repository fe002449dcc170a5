"""A lab is a picture with its controls and one line on what to try, in one output."""

from collections.abc import Mapping, Sequence
from typing import Any

import marimo as mo
from markupsafe import Markup

from mvlesson.figures import bands
from mvlesson.figures.stage import Panel
from mvlesson.markup import render
from mvlesson.numeric import Point
from mvlesson.ui.questions import Guess
from mvlesson.ui.scrubber import Scrubber, kind
from mvlesson.ui.text import output
from mvlesson.ui.wording import decimals


def lab(view: mo.Html, *controls: mo.Html, hint: str, settles: Guess | None = None) -> mo.Html:
    """`view` is a Scrubber or a `picture`. It is covered until the guess that it `settles`."""
    html = render(
        "lab.html",
        view=Markup(view.text),
        controls=[Markup(control.text) for control in controls],
        reset=isinstance(view, Scrubber) or controls,
        hint=hint,
        settles=settles.asked.id if settles else "",
    )
    return output(html)


def picture(*panels: Panel, numbers: Mapping[str, Any] | None = None) -> mo.Html:
    """One-frame panels side by side, for a picture that has no scrubber."""
    return output(render("picture.html", panels=panels, numbers=numbers, kind=kind))


def multipliers(points: Sequence[Point]) -> dict[str, list[str]]:
    """h₀ and 1 + h₀ at each position, to one number of decimals that shows the least h₀."""
    least = min((point.h0 for point in points if point.h0 > 0), default=1)
    decimals = max(3, 1 - int(f"{least:e}".split("e")[1]))
    return {
        "h₀": [f"{point.h0:.{decimals}f}" for point in points],
        "1 + h₀": [f"{1 + point.h0:.{decimals}f}" for point in points],
    }


def intervals(points: Sequence[Point], unit: str) -> dict[str, list[str]]:
    """One outcome's two 95% intervals at each position."""
    places = decimals(min(bands.margin(point.new) for point in points))
    return {
        f"mean ({unit})": [bands.ends(point.mean, places) for point in points],
        f"new case ({unit})": [bands.ends(point.new, places) for point in points],
    }

"""A lab is a picture with its controls and one line on what to try, in one output."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import marimo as mo
import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from mvlesson.figures.stage import Panel
from mvlesson.markup import render
from mvlesson.numeric import Point
from mvlesson.ui import runs
from mvlesson.ui.controls import Draws
from mvlesson.ui.formula import Line, fitted_to, formula
from mvlesson.ui.questions import Guess
from mvlesson.ui.scrubber import Columns, Scrubber, kind
from mvlesson.ui.text import output
from mvlesson.ui.wording import exponent

_NO_RUN: dict[str, Any] = {"run": {}}  # This tells the buttons that there is nothing to reveal.


def lab(
    view: mo.Html,
    *controls: mo.Html,
    hint: str = "",
    settles: Guess | None = None,
    find_out: Sequence[tuple[str, str]] = (),
    above: mo.Html | None = None,
) -> mo.Html:
    """Puts a Scrubber or a `picture` together with its controls.

    It stays covered until the guess that it `settles` is made. `find_out` has questions to explore,
    each with its answer. `above` is a control that chooses the picture.
    """
    sampler = start = None  # the place of the buttons for samples, and how many they start with
    for place, control in enumerate(controls):
        if isinstance(control, Draws):
            sampler, start = place, control.start
            break
    shown = view.text
    run: dict[str, Any] | None = None
    if isinstance(view, Scrubber):
        panels = view.widget.track["panels"]
        view.samples = start
    else:
        panels = view.text.count("<svg viewBox")
        if start and isinstance(view, Picture):
            shown, run = view.played(start)
        elif start:
            run = _NO_RUN
    html = render(
        "lab.html",
        view=Markup(shown),
        run=json.dumps(run, ensure_ascii=False, separators=(",", ":")) if run else "",
        controls=[Markup(control.text) for control in controls],
        reset=isinstance(view, Scrubber) or controls,
        sampler=sampler,
        panels=panels,
        above=Markup("" if above is None else above.text),
        hint=hint,
        find_out=find_out,
        settles=settles.asked.id if settles else "",
    )
    return output(html)


class Picture(mo.Html):
    """Pictures with no slider. Outside a lab that has `Draws`, they show all of their samples."""

    def __init__(
        self,
        panels: Sequence[Panel],
        numbers: Mapping[str, Any],
        formula: Sequence[Line],
        table: Columns | None,
    ) -> None:
        self._parts = panels, numbers, formula, table
        super().__init__(self._drawn(None)[0])

    def played(self, start: int) -> tuple[str, dict[str, Any]]:
        """Returns the HTML with `start` samples, and the run, for js/samples/picture.js.

        A number that is plain text may be about the whole run. If there is one, all samples show.
        """
        panels, numbers, _, _ = self._parts
        if not all(map(runs.follows_samples, numbers.values())):
            return self.text, _NO_RUN
        html, run = self._drawn(start)
        return html, {"run": run, "alts": [panel.alts[0] for panel in panels]}

    def _drawn(self, start: int | None) -> tuple[str, runs.Run]:
        panels, numbers, formula, table = self._parts
        run = runs.run_of(panels, {name: [value] for name, value in numbers.items()}, start)
        if numbers and not table:
            names = list(numbers)
            if start:
                names = [runs.heading(name, number) for name, number in numbers.items()]
            table = {"quantity": names, "value": [*numbers.values()]}
        html = render(
            "picture.html",
            panels=panels,
            numbers=numbers,
            samples=runs.opening(run, 0),
            kind=kind,
            formula=fitted_to(panels, formula),
            table=table,
            rows=list(zip(*(table or {}).values(), strict=True)),
        )
        return str(html), run


def picture(
    *panels: Panel,
    numbers: Mapping[str, Any] | None = None,
    formula: Sequence[Line] = (),
    table: Columns | None = None,
) -> mo.Html:
    """One-frame panels side by side, for a picture that has no scrubber.

    The first column of `table` heads its rows. Without one, the table lists the numbers.
    """
    return Picture(panels, numbers or {}, formula, table)


def multipliers(points: Sequence[Point]) -> dict[str, list[str]]:
    """h₀ and 1 + h₀ at each position, to one number of decimals that shows the least h₀."""
    least = min((point.h0 for point in points if point.h0 > 0), default=1)
    decimals = max(3, 1 - exponent(least))
    return {
        "h₀": [f"{point.h0:.{decimals}f}" for point in points],
        "1 + h₀": [f"{1 + point.h0:.{decimals}f}" for point in points],
    }


def covariances(
    points: Sequence[Point], *, new: bool = True, Sigma: ArrayLike | None = None
) -> list[Line]:
    """The formulas h₀Σ, and (1 + h₀)Σ if `new`, at each position. With `Sigma`, as matrices too."""
    h0, total = multipliers(points).values()
    values: dict[str, Any] = {"h0": h0, "total": total}
    lines = [
        "[mean|the mean]: [mean|h₀] Σ = [mean|<h0>] Σ",
        "[new|a new case]: ([noise|1] + [mean|h₀]) Σ = [new|<total>] Σ",
    ]
    if Sigma is not None:
        matrix = np.array(Sigma, dtype=float)
        values["mean"] = [point.h0 * matrix for point in points]
        values["new"] = [(1 + point.h0) * matrix for point in points]
        lines = [lines[0] + " = [mean|<mean>]", lines[1] + " = [new|<new>]"]
    if not new:
        lines = lines[:1]
    return formula(*lines, **values)

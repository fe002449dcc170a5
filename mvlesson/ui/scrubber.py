"""The scrubber: a slider that holds every frame, so that the picture follows the thumb at once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import anywidget
import marimo as mo
import numpy as np
import traitlets
from markupsafe import Markup
from numpy.typing import ArrayLike

from mvlesson.common.words import minus
from mvlesson.exact import Value, rational
from mvlesson.figures.layers import Layer
from mvlesson.figures.stage import Panel
from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.numeric.arrays import Array, frozen
from mvlesson.ui import runs
from mvlesson.ui.formula import Line, fitted_to

PARTS = ("film", "run", "numbers", "formula")  # of what a scrubber shows

Columns = Mapping[str, Sequence[Any]]


def grid(low: float, high: float, step: float) -> Array:
    """Returns the values from low to high inclusive, with no rounding error such as 0.30000001."""
    steps = round((high - low) / step)
    values = low + step * np.arange(steps + 1)
    return values.round(10) + 0.0  # Adding zero turns −0.0 into 0.0.


class _Widget(anywidget.AnyWidget):
    _esm = bundle("js/widgets/scrubber.js")
    index = traitlets.Int().tag(sync=True)
    track = traitlets.Dict().tag(sync=True)
    # Only what has changed is sent, so more samples do not bring every frame again.
    film = traitlets.Any(()).tag(sync=True)
    run = traitlets.Any(()).tag(sync=True)
    numbers = traitlets.Any(()).tag(sync=True)
    formula = traitlets.Any(()).tag(sync=True)


class Scrubber(mo.ui.anywidget):
    """Make and display it in one cell; call `show` in another; read `at` in any later one.

    `label` names the slider for screen readers, and `symbol` stands before its value.
    `observed` marks the data's own x under the track, and flags extrapolation.
    `panels` is how many pictures its lab keeps room for.
    """

    samples: int | None = None  # with which it opens, if its lab has a `Draws`

    def __init__(
        self,
        label: str,
        values: ArrayLike,
        start: float,
        *,
        symbol: str = "x₀",
        unit: str = "",
        observed: ArrayLike | None = None,
        panels: int = 2,
    ) -> None:
        self.grid = frozen(values)
        marked = track(label, self.grid, start, symbol, unit, observed, panels)
        super().__init__(_Widget(index=marked["start"], track=marked))

    @property
    def position(self) -> int:
        """The index, in `grid`, where the thumb last rested."""
        return min(max(self.value["index"], 0), len(self.grid) - 1)

    @property
    def at(self) -> float:
        return float(self.grid[self.position])

    @property
    def exact(self) -> Value:
        """`at`, as a sympy rational."""
        return rational(self.at)

    def show(
        self,
        *panels: Panel,
        numbers: Columns | None = None,
        formula: Sequence[Line] = (),
        table: Columns | None = None,
    ) -> None:
        """Replace the frames and leave the thumb where it is.

        Each panel, and each of the numbers shown beside it, has one entry per grid value.
        A number whose name holds "mean" or "confidence", or is "h₀", is blue; "new" or "1 + h₀",
        orange.
        The lab's table has the numbers, and then the columns of `table`.
        """
        with self.widget.hold_sync():
            for part, value in frames(panels, numbers or {}, formula, table, self.samples).items():
                setattr(self.widget, part, value)

    def show_samples(self, *layers: Layer) -> None:
        """Replace the samples, which fall in the first picture, and leave the frames alone."""
        first, *others = (Panel(**panel) for panel in self.widget.film)
        self.widget.run = runs.run_of([replace(first, layers=layers), *others], {}, self.samples)


class PointScrubber(Scrubber):
    """A point that is dragged in the plane, or moved by two sliders, to any of the xs and ys.

    `grid` has a row (x, y) for each frame, and y runs fastest.
    """

    def __init__(
        self,
        label: str,
        xs: ArrayLike,
        ys: ArrayLike,
        start: Sequence[float],
        *,
        names: Sequence[str] = ("x", "y"),
        units: Sequence[str] = ("", ""),
        panels: int = 1,
    ) -> None:
        axes = frozen(xs), frozen(ys)
        self.grid = frozen(list(product(*axes)))
        across, up = sides = [
            track(f"{label}: {name}", values, at, name, unit, None) | {"html": ""}
            for values, at, name, unit in zip(axes, start, names, units, strict=True)
        ]
        marked = {
            "label": label,
            "symbol": ", ".join(names),
            "start": across["start"] * len(axes[1]) + up["start"],
            "values": [", ".join(pair) for pair in product(across["values"], up["values"])],
            "sides": sides,
            "panels": panels,
        }
        mo.ui.anywidget.__init__(self, _Widget(index=marked["start"], track=_with_html(marked)))


def track(
    label: str,
    values: Array,
    start: float,
    symbol: str,
    unit: str,
    observed: ArrayLike | None,
    panels: int = 0,
) -> dict[str, Any]:
    """The slider, as scrubber.js reads it."""
    seen = None if observed is None else np.unique(np.asarray(observed, dtype=float))
    marked = {
        "label": label,
        "symbol": symbol,
        "start": int(abs(values - float(start)).argmin()),
        "values": [_with_unit(x, unit) for x in values],
        "outside": [seen is not None and not seen[0] <= x <= seen[-1] for x in values],
        "ruler": "" if seen is None else _ruler(values, seen),
        "sides": [],
        "panels": panels,
    }
    return _with_html(marked)


def _with_unit(value: float, unit: str) -> str:
    """Writes a slider's value. A number of four digits may be a year, so it has no comma."""
    figures = minus(format(value, ",.10g" if abs(value) >= 10_000 else ".10g"))
    return figures + unit if unit in ("", "%") else f"{figures} {unit}"


def _with_html(track: dict[str, Any]) -> dict[str, Any]:
    return track | {"html": str(opening(track, **dict.fromkeys(PARTS, [])))}


def opening(track: Mapping[str, Any], film: Any, run: Any, numbers: Any, formula: Any) -> Markup:
    """A scrubber with its thumb at the start, as scrubber.js would draw it from these parts."""
    i = track["start"]
    parts = {"film": film, "numbers": numbers, "samples": runs.opening(run, i)}
    return render("scrubber.html", track=track, i=i, formula=formula, **parts)


def frames(
    panels: Sequence[Panel],
    numbers: Columns,
    formula: Sequence[Line] = (),
    table: Columns | None = None,
    samples: int | None = None,
) -> dict[str, Any]:
    """The pictures, numbers and formula, as scrubber.js reads them."""
    return {
        "film": [vars(panel) | {"layers": ()} for panel in panels],
        "run": runs.run_of(panels, numbers, samples),
        "numbers": [
            {
                "name": name,
                "heading": runs.heading(name, values[0]) if samples else name,
                "kind": kind(name),
                "values": [*map(str, values)],
                "shown": name in numbers,
            }
            for name, values in {**numbers, **(table or {})}.items()
        ],
        "formula": fitted_to(panels, formula),
    }


def _ruler(values: Array, seen: Array) -> str:
    """Returns the ticks that mark the observed x under the track."""
    percent_along = (seen - values[0]) / (np.ptp(values) or 1) * 100
    ticks = np.unique(percent_along.clip(0, 100).round(1))
    return str(render("ruler.html", ticks=ticks.tolist()))


def kind(name: str) -> str:
    """Returns the class that colours a number with this name: blue, orange or neither."""
    if name == "h₀" or "mean" in name or "confidence" in name:
        return "mv-mean"
    if name == "1 + h₀" or "new" in name:
        return "mv-new"
    return ""

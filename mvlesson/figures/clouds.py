"""Repeated samples in the outcome plane, one mark per repeat."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Cloud, Panel, Stage, in_page_colours
from mvlesson.figures.style import DATA, MEAN, OTHER, Ink
from mvlesson.numeric.arrays import Array

MOST_DOTS = 1000  # the latest are drawn; all are counted
FAINT = replace(MEAN, width=0.6, fill=0, opacity=0.45)


def _sizes(count: int) -> tuple[float, float]:
    """Of a dot and of a cross: smaller as they grow in number."""
    return (4.5, 6) if count <= 60 else (1.9, 3.4)


def cloud(pen: Pen, points: Array, inside: np.ndarray) -> None:
    """Dots for hits and crosses for misses."""
    points, inside = points[-MOST_DOTS:], inside[-MOST_DOTS:]
    dot, cross = _sizes(len(points))
    pen.dots(points[inside], DATA, dot)
    pen.crosses(points[~inside], OTHER, cross)


def scatter(
    panel: Panel, stage: Stage, points: Sequence[Array], inside: Sequence[np.ndarray], words: str
) -> Panel:
    """The panel with a `cloud` under each frame. `words` follow the count of hits in the alt text.

    The points must be linear in the slider's position, as errors in a fitted line are in x₀.
    """
    drawn = np.array([frame[-MOST_DOTS:] for frame in points])
    if abs(np.diff(drawn, 2, axis=0)).max(initial=0) > 1e-9 * abs(drawn).max():
        raise ValueError("A cloud's marks must move by equal steps along straight lines.")
    first, last, corners = (
        (10 * stage.on_page(rows)).round().astype(int)
        for rows in (drawn[0], drawn[-1], np.column_stack([stage.xlim, stage.ylim]))
    )
    (left, top), (right, bottom) = np.sort(corners, axis=0).tolist()
    dot, cross = _sizes(len(first))
    arm = cross / 2
    marks = Cloud(
        _spaced(first),
        _spaced(last),
        (left, top, right, bottom),
        misses=tuple(_spaced(np.flatnonzero(~hits[-MOST_DOTS:])) for hits in inside),
        hit=("h.1", _stroke(DATA, dot, "round")),
        miss=(
            f"m-{arm}-{arm}l{cross} {cross}m0-{cross}l-{cross} {cross}",
            _stroke(OTHER, cross / 4.5, "butt"),
        ),
        alts=tuple(f"{np.count_nonzero(hits)} of {len(hits)} {words}" for hits in inside),
    )
    return replace(panel, cloud=marks)


def _spaced(numbers: np.ndarray) -> str:
    return " ".join(map(str, numbers.ravel().tolist()))


def _stroke(ink: Ink, width: float, cap: str) -> str:
    return in_page_colours(
        f"fill: none; stroke: {ink.colour}; stroke-opacity: {ink.opacity}; "
        f"stroke-width: {width:.2f}; stroke-linecap: {cap}"
    )

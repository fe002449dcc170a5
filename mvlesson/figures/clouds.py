"""Repeated samples, one mark for each: dots, lines, shapes, ellipses and piles.

An array has an entry for each sample. If the marks differ between frames, it has one more axis at
the front, with an entry for each frame. Each sample has a *sort*, which is an index into `inks`.
`hits` gives the sorts: false or 0 for a miss, true or 1 for a hit, and 2 or more for other sorts of
hit.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.figures.layers import FEW, Layer, Look, factored, sorted_into
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, in_page_colours
from mvlesson.figures.style import DATA, MEAN, NEW_BAR, OTHER, Ink
from mvlesson.numeric.arrays import Array

MOST_DOTS = 1000  # the latest are drawn; all are counted
FAINT = replace(MEAN, width=0.6, fill=0, opacity=0.45)
MISSED = replace(OTHER, width=1.1, dashes=(2.5, 1.5))

Inks = Sequence[Ink | None]  # an ink for each sort, or None to hide that sort

_FILLED = replace(MISSED, fill=0.15), replace(MEAN, width=0.7)
# A mark has three sizes: one among many samples, one among a few, and one for the latest sample.
_DOTS, _CROSSES = (1.9, 4.5, 7), (3.4, 6, 9)
# A unit circle is its starting point and four cubic curves, each a quarter turn from the last.
_ARC = 0.5523  # a cubic curve with arms of this length is a quarter of a unit circle
_QUARTER = np.array([(1, _ARC), (_ARC, 1), (0, 1)])
_TURN = np.array([[0, 1], [-1, 0]])
_CIRCLE = np.vstack([(1, 0), *(_QUARTER @ np.linalg.matrix_power(_TURN, k) for k in range(4))])


def cloud(pen: Pen, points: Array, inside: np.ndarray) -> None:
    """Draws a still cloud: dots for hits and crosses for misses."""
    points, inside = points[-MOST_DOTS:], inside[-MOST_DOTS:]
    if len(points) > FEW:
        dot, cross = _DOTS[0], _CROSSES[0]
    else:
        dot, cross = _DOTS[1], _CROSSES[1]
    pen.dots(points[inside], DATA, dot)
    pen.crosses(points[~inside], OTHER, cross)


def onto(panel: Panel, *layers: Layer) -> Panel:
    """Returns the panel with these layers under its frames."""
    return replace(panel, layers=(*panel.layers, *layers))


def scatter(panel: Panel, stage: Stage, points: ArrayLike, inside: ArrayLike, words: str) -> Panel:
    """Returns the panel with `dots` under its frames."""
    return onto(panel, dots(stage, points, inside, words=words))


def latest(keep: int, ink: Ink, counts: Array | None, total: int) -> dict[str, Any]:
    """Returns the keywords that make a layer show its latest `keep` samples, all in one ink.

    With `counts`, a slider reveals the samples in place of a `Draws`. Frame i then shows the last
    `keep` of the first `counts[i]` samples.
    """
    if counts is None:
        return {"inks": (None, ink), "keep": keep}
    ages = counts[:, None] - 1 - np.arange(total)  # 0 for the latest; negative if still to come
    return {"inks": (None, ink), "keep": total, "hits": (ages >= 0) & (ages < keep)}


def dots(
    stage: Stage,
    points: ArrayLike,
    hits: ArrayLike | None = None,
    *,
    inks: Inks = (OTHER, DATA),
    keep: int = MOST_DOTS,
    size: float = 1,
    down: float = 0,
    words: str = "",
) -> Layer:
    """Draws a dot at each row (x, y), or a cross for a miss.

    `size` is a multiple of the usual size. The latest `keep` stay. As each lands, the earlier ones
    move `down` by so much of the y axis. The picture's description ends with the count of hits and
    `words`, if there are any.
    """

    def look(sort: int, ink: Ink) -> Look:
        return _cross(ink, size) if sort == 0 else _dot(ink, size)

    corners = np.asarray(points, dtype=float)[..., None, :]
    return _layer(stage, corners, "M", hits, _looks(inks, look), keep, down, words)


def lines(
    stage: Stage,
    corners: ArrayLike,
    hits: ArrayLike | None = None,
    *,
    inks: Inks = (MISSED, FAINT),
    keep: int = 40,
    down: float = 0,
    words: str = "",
) -> Layer:
    """Draws a line through each sample's rows (x, y). The keywords are those of `dots`."""
    looks = _looks(inks, lambda _, ink: _outline(replace(ink, fill=0), closed=False))
    return _layer(stage, corners, _straight_lines(corners), hits, looks, keep, down, words)


def shapes(
    stage: Stage,
    corners: ArrayLike,
    hits: ArrayLike | None = None,
    *,
    inks: Inks = _FILLED,
    keep: int = 1,
    down: float = 0,
    words: str = "",
) -> Layer:
    """Draws a closed and filled shape for each sample. The arguments are those of `lines`."""
    looks = _looks(inks, lambda _, ink: _outline(ink, closed=True))
    return _layer(stage, corners, _straight_lines(corners), hits, looks, keep, down, words)


def ellipses(
    stage: Stage,
    centres: ArrayLike,
    shapes: ArrayLike,
    hits: ArrayLike | None = None,
    *,
    inks: Inks = (MISSED, FAINT),
    keep: int = 25,
    words: str = "",
) -> Layer:
    """Draws an ellipse for each sample. Its shape is its squared radius times its covariance.

    All the samples may share one centre, or one shape.
    """
    roots = np.linalg.cholesky(np.asarray(shapes, dtype=float)).swapaxes(-1, -2)
    corners = np.asarray(centres, dtype=float)[..., None, :] + _CIRCLE @ roots
    looks = _looks(inks, lambda _, ink: _outline(ink, closed=True))
    commands = "MC".ljust(len(_CIRCLE))  # move to the start, and then draw cubic curves
    return _layer(stage, corners, commands, hits, looks, keep, 0, words)


def piles(
    stage: Stage,
    values: ArrayLike,
    edges: ArrayLike,
    hits: ArrayLike | None = None,
    *,
    inks: Inks = (OTHER, NEW_BAR),
    words: str = "",
) -> Layer:
    """Draws a histogram with these equal bins, whose height is the count.

    End bins take what is beyond. A bar has the ink of its latest sample, so hits and misses should
    part at an edge.
    """
    values, edges = np.atleast_2d(values), np.asarray(edges, dtype=float)
    bins = (np.searchsorted(edges, values, side="right") - 1).clip(0, len(edges) - 2)
    # A sample's height is the number of samples in its bin so far, itself included.
    heights = np.zeros(bins.shape)
    for k in np.unique(bins):
        in_bin = bins == k
        heights[in_bin] = in_bin.cumsum(axis=1)[in_bin]
    x = (edges[bins] + edges[bins + 1]) / 2
    tops = np.stack([x, heights], axis=-1)[..., None, :]
    (left, foot), (right, _) = stage.on_page([(edges[0], 0), (edges[1], 0)])

    def look(_: int, ink: Ink) -> Look:
        bar = _style(Ink(ink.colour, 0.85 * (right - left), opacity=0.55), "butt")
        dot = _style(_plain(replace(ink, opacity=1), _DOTS[2]), "round")
        return Look((f"V{foot:.1f}", f"V{foot:.1f}", "h.1"), (bar, bar, dot))

    layer = _layer(stage, tops, "M", hits, _looks(inks, look), values.shape[1], 0, words)
    if layer.marked < layer.total:
        raise ValueError("These piles would stop short of the run. Use fewer frames or samples.")
    return replace(layer, pitch=round(10 * (right - left), 3))


def _layer(
    stage: Stage,
    corners: ArrayLike,
    commands: str,
    hits: ArrayLike | None,
    looks: tuple[Look | None, ...],
    keep: int,
    down: float,
    words: str,
) -> Layer:
    """Builds a layer. `commands` has the SVG path command for each corner of one mark."""
    corners = np.array(corners, dtype=float, ndmin=4)  # by frame, sample, corner and axis
    if hits is None:
        hits = np.ones(corners.shape[1])
    sorts = np.array(hits, dtype=int, ndmin=2)
    if sorts.shape[1] != corners.shape[1] or not np.isfinite(corners).all():
        raise ValueError("Each sample needs a place, and one entry in the hits.")
    if sorts.min() < 0 or sorts.max() >= len(looks):
        raise ValueError("Each sort of mark needs an ink.")
    on_page = stage.on_page(corners.reshape(-1, 2)).reshape(corners.shape)
    axes_corners = stage.on_page(np.column_stack([stage.xlim, stage.ylim]))
    (left, top), (right, bottom) = np.sort(axes_corners, axis=0).tolist()
    (_, level), (_, lower) = stage.on_page([(0, 0), (0, -down)])
    fields: dict[str, Any] = factored(on_page) | sorted_into(sorts)
    return Layer(
        commands=tuple(commands),
        looks=looks,
        keep=keep,
        down=round(10 * (lower - level)),  # a layer measures in tenths of a point
        area=(round(left, 1), round(top, 1), round(right - left, 1), round(bottom - top, 1)),
        words=words,
        **fields,
    )


def _looks(inks: Inks, look: Callable[[int, Ink], Look]) -> tuple[Look | None, ...]:
    return tuple(look(sort, ink) if ink else None for sort, ink in enumerate(inks))


def _straight_lines(corners: ArrayLike) -> str:
    """Returns "M" for a mark's first corner, and a space for each other, to join them up."""
    return "M".ljust(np.shape(corners)[-2])


def _three_inks(ink: Ink) -> tuple[Ink, Ink, Ink]:
    """Returns the ink among many samples, among a few, and for the latest, which is opaque."""
    return ink, ink, replace(ink, opacity=1)


def _dot(ink: Ink, size: float) -> Look:
    """A dot is a very short line with round ends."""
    inks = [_plain(each, size * dot) for each, dot in zip(_three_inks(ink), _DOTS, strict=True)]
    return _look(["h.1"] * 3, inks)


def _cross(ink: Ink, size: float) -> Look:
    tails, inks = [], []
    for each, cross in zip(_three_inks(ink), _CROSSES, strict=True):
        side = round(size * cross, 1)
        first_arm = f"m-{side / 2:g}-{side / 2:g}l{side:g} {side:g}"
        second_arm = f"m0-{side:g}l-{side:g} {side:g}"
        tails.append(first_arm + second_arm)
        inks.append(_plain(each, side / 4.5))
    return _look(tails, inks)


def _plain(ink: Ink, width: float) -> Ink:
    return Ink(ink.colour, width, opacity=ink.opacity)


def _outline(ink: Ink, *, closed: bool) -> Look:
    """Returns the look of a line. The latest is thicker, and is always filled if it is closed."""
    latest = replace(ink, width=max(1.3 * ink.width, 1.8), opacity=1)
    if closed and ink.fill == 0:
        latest = replace(latest, fill=0.12)
    tail = "Z" if closed else ""
    return _look([tail] * 3, [ink, ink, latest], "butt")


def _look(tails: Sequence[str], inks: Sequence[Ink], cap: str = "round") -> Look:
    """`tails` are the SVG commands that end a mark's path: among many, among few, and last."""
    many, few, latest = (_style(ink, cap) for ink in inks)
    return Look((tails[0], tails[1], tails[2]), (many, few, latest))


def _style(ink: Ink, cap: str) -> str:
    fill = f"{ink.colour}; fill-opacity: {ink.fill}" if ink.fill else "none"
    dashes = ""
    if ink.dashes:
        dashes = "; stroke-dasharray: " + " ".join(map(str, ink.dashes))
    return in_page_colours(
        f"fill: {fill}; stroke: {ink.colour}; stroke-opacity: {ink.opacity}; "
        f"stroke-width: {ink.width:.2f}; stroke-linecap: {cap}{dashes}"
    )

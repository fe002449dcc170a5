"""Helpers that many scenes share: ticks at the observed x, a key, and arrays of points."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import limits
from mvlesson.figures.style import DATA, GUIDE, SHADE, Ink
from mvlesson.numeric.arrays import Array


def mark_observed(pen: Pen, observed: Array) -> None:
    """Draws a tick at each observed x, and shading where x₀ would be an extrapolation."""
    (left, right), (low, high) = pen.xlim, pen.ylim
    ticks = np.unique(observed)
    ticks = ticks[(ticks >= left) & (ticks <= right)]
    feet = np.column_stack([ticks, np.full(len(ticks), low)])
    pen.segments(feet, feet + (0, 6 / pen.scale[1]), replace(DATA, width=1.3, opacity=1))
    room_on_left, room_on_right = observed.min() - left, right - observed.max()
    if room_on_left > 0:
        pen.box((left, min(observed.min(), right)), pen.ylim, SHADE)
    if room_on_right > 0:
        pen.box((max(observed.max(), left), right), pen.ylim, SHADE)
    # Only the wider of the two shaded strips is named.
    if room_on_right > 0 and room_on_right >= room_on_left:
        pen.text((right, high), "extrapolation", GUIDE, "right", "top", (-2, -3))
    elif room_on_left > 0:
        pen.text((left, high), "extrapolation", GUIDE, "left", "top", (3, -3))


def draw_zero(pen: Pen) -> None:
    """Draws a thin line across the axes, at the height zero."""
    pen.curve(pen.xlim, 0, GUIDE)


def key(pen: Pen, entries: Sequence[tuple[str, Ink]]) -> None:
    """Draws names for curves that cross or coincide, and so cannot be labelled where they lie."""
    across, down = 1 / pen.scale
    for row, (words, ink) in enumerate(entries):
        start = np.array([pen.xlim[0] + 6 * across, pen.ylim[1] - (5 + 12 * row) * down])
        pen.line([start, start + (18 * across, 0)], ink)
        pen.text(start, words, ink, "left", nudge=(23, 0))


def under_key(*values: Array) -> tuple[float, float]:
    """Returns limits that leave room at the top for a key of two lines."""
    low, high = limits(*values, pad=0.04)
    return low, high + 0.14 * (high - low)


def as_points(x: ArrayLike, y: ArrayLike) -> Array:
    """Broadcasts x against y, and returns an array whose last axis is (x, y)."""
    return np.stack(np.broadcast_arrays(x, y), axis=-1)


def jitter(count: int) -> Array:
    """Returns offsets from −½ to ½. Steps of the golden ratio keep neighbours far apart."""
    return np.arange(count) * 0.618034 % 1 - 0.5


def scattered(x: Array, y: Array, width: float) -> Array:
    """Returns a point for each entry of y, which has a row for each x.

    A row's points are spread sideways over `width`, so that few of them overlap.
    """
    return as_points(x[:, None] + width * jitter(y.shape[1]), y)

"""A layer has one mark for each sample of a run, in every frame. The browser reveals them in order.

A mark is a few corners on the page. Sending each corner of each mark in each frame would take
megabytes. But a sample is made of only a few random numbers, so we send a few numbers for each
sample, and for each corner in each frame the weights that add them up to its place.
"""

from dataclasses import dataclass

import numpy as np

from mvlesson.figures.packing import pack, pack_changes, unpack, unpack_changes
from mvlesson.numeric.arrays import Array

MOST_NUMBERS = 40_000  # in a layer. If its samples need more, the later ones have no marks.
FEW = 60  # marks, up to which they are drawn larger
SCALE = 5000  # a weight times a sample's number, over this, is in tenths of a point
AMONG_MANY, AMONG_FEW, AS_LATEST = range(3)  # the places in a `Look`
_GRAIN = 2  # of a sample's numbers, in tenths of a point


@dataclass(frozen=True)
class Look:
    """How one sort of mark is drawn: among many, among few, and as the latest."""

    tails: tuple[str, str, str]  # the end of its SVG path, after the corners
    styles: tuple[str, str, str]


@dataclass(frozen=True)
class Layer:
    """As assets/js/samples/marks.js reads it. Places are in whole tenths of a point."""

    total: int  # samples
    marked: int  # the first so many have marks
    commands: tuple[str, ...]  # the SVG path's letter before each corner
    frames: int  # of `centres` and `weights`: 1 if the marks do not move
    centres: str  # packed, by frame and coordinate
    weights: str  # by frame, coordinate and factor
    factors: str  # by sample and factor
    sorted_frames: int
    sorts: str  # changes by frame, of each sample's place in `looks`
    looks: tuple[Look | None, ...]
    keep: int  # so many of the latest marks stay
    down: int  # how far a mark moves as the next lands
    area: tuple[float, float, float, float]  # x, y, width and height of the axes, in points
    words: str  # follow the count of hits in the picture's description
    pitch: float = 0  # from pile to pile, in a histogram. Only the latest of each is drawn.
    lowered: float = 0  # in points, for a chart that stands under another


def factored(corners: Array) -> dict[str, object]:
    """Returns the fields of a `Layer` that place the corners, given by frame, sample, corner, axis.

    It finds place = centre + ∑ weight × factor, and adds factors until every place is right to a
    tenth of a point.
    """
    frames, total = corners.shape[:2]
    rows = 10 * np.moveaxis(corners.reshape(frames, total, -1), 1, 2).reshape(-1, total)
    centres = rows.mean(axis=1).round()
    rest = rows - centres[:, None]
    weights: list[Array] = []
    factors: list[Array] = []
    while abs(rest).max() > 1:  # Gram and Schmidt's method, taking the longest row each time
        rest = rest[:, : MOST_NUMBERS // (len(factors) + 1)]
        factor = rest[np.vecdot(rest, rest).argmax()].copy()
        weights.append(rest @ factor / (factor @ factor or 1))
        factors.append(factor)
        rest = rest - np.outer(weights[-1], factor)
    marked = rest.shape[1]
    return {
        "marked": marked,
        "frames": frames,
        "centres": pack(centres),
        "weights": pack(np.round(SCALE * _GRAIN * np.transpose(weights))),
        "factors": pack(np.round(np.transpose([row[:marked] for row in factors]) / _GRAIN)),
    }


def sorted_into(sorts: np.ndarray) -> dict[str, object]:
    """The fields of a `Layer` that give each sample's sort, by frame and sample."""
    return {"total": sorts.shape[1], "sorted_frames": len(sorts), "sorts": pack_changes(sorts)}


def sorts_in(layer: Layer, frame: int) -> np.ndarray:
    table = unpack_changes(layer.sorts, layer.sorted_frames, layer.total)
    return table[min(frame, layer.sorted_frames - 1)]


def corners_in(layer: Layer, frame: int) -> np.ndarray:
    """Returns the places of one frame's marks, by sample, corner and axis."""
    frame, size = min(frame, layer.frames - 1), 2 * len(layer.commands)
    centres = unpack(layer.centres).reshape(-1, size)[frame]
    factors = unpack(layer.factors)
    rank = len(factors) // layer.marked
    weights = unpack(layer.weights).reshape(layer.frames, size, rank)[frame]
    sums = factors.reshape(layer.marked, rank) @ weights.T
    return (centres + (sums + SCALE // 2) // SCALE).reshape(layer.marked, -1, 2)


def paths(layer: Layer, frame: int, count: int, *, bold: bool) -> list[tuple[str, str]]:
    """The path and style of each sort's earlier marks, and then of each sort's latest.

    This is a page's opening picture, which needs no script. marks.js draws all the others.
    """
    corners, sorts = corners_in(layer, frame), sorts_in(layer, frame)
    end = min(count, layer.marked)
    first = max(end - layer.keep, 0)
    latest = end - 1 if bold and count == end else end
    earlier = list(range(first, latest))
    if layer.pitch:
        piles = ((corners[:end, 0, 0] - corners[0, 0, 0]) / layer.pitch).round().tolist()
        earlier = sorted({pile: k for k, pile in enumerate(piles)}.values())
    found = []
    earlier_size = AMONG_FEW if end - first <= FEW else AMONG_MANY
    for size, samples in ((earlier_size, earlier), (AS_LATEST, range(latest, end))):
        for sort, look in enumerate(layer.looks):
            if look:
                path = ""
                for k in samples:
                    if sorts[k] == sort:
                        age = end - 1 - k
                        path += _path(layer, corners[k] + (0, layer.down * age)) + look.tails[size]
                found.append((path, look.styles[size]))
    return found


def _path(layer: Layer, corners: np.ndarray) -> str:
    pairs = zip(layer.commands, corners.tolist(), strict=True)
    return "".join(f"{letter}{x / 10:.10g} {y / 10:.10g}" for letter, (x, y) in pairs)

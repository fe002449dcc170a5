"""What a design's pictures draw at each dose that has plants: ticks, counts and bars."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from mvlesson.common.remembering import shared
from mvlesson.common.words import counted, minus
from mvlesson.figures.blanks import Designs, moved, pieces
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Stage
from mvlesson.figures.style import GUIDE, SHADE, TRUTH, Ink
from mvlesson.numeric.arrays import Array

SIZE = (280, 210)  # lower than other panels, to leave room for the plants


def dose_name(dose: float) -> str:
    return minus(f"{dose:g}")


def if_planted(designs: Designs, place: int, drawn: str, otherwise: str = "") -> str:
    """Returns a blank that shows `drawn` if that place of the grid has plants."""
    return designs.planted(place, lambda _: drawn, otherwise)


def where_planted(stage: Stage, designs: Designs, top: float) -> str:
    """Draws a tick at each dose that has plants, and shading beyond the lowest and the highest."""
    low, high = stage.ylim
    left, right = stage.xlim
    grid = designs.grid.clip(left, right)
    places = range(len(grid))

    def tick(pen: Pen, dose: float) -> None:
        pen.curve(dose, (low, low + 6 / pen.scale[1]), replace(TRUTH, width=2))

    def shade(pen: Pen, sides: tuple[float, float]) -> None:
        pen.box(sides, (low, top), SHADE)

    def name(pen: Pen, corner: tuple[float, float]) -> None:
        pen.text(corner, "grey: extrapolation", GUIDE, "right", nudge=(0, -5))

    def shaded_from(side: float, outwards: Iterable[int]) -> str:
        """Shades from this side of the axes to the nearest dose that has plants."""
        shades = pieces(stage, [(side, dose) for dose in grid], shade)
        # Each blank falls back on the one before it, so the outermost dose with plants is used.
        blank = ""
        for k in outwards:
            blank = if_planted(designs, k, shades[k], otherwise=blank)
        return blank

    ticks = [if_planted(designs, k, each) for k, each in enumerate(pieces(stage, grid, tick))]
    shading = [shaded_from(left, reversed(places)), shaded_from(right, places)]
    return "".join([*ticks, *shading, *pieces(stage, [(right, high)], name)])


def bar_stage(title: str, label: str, designs: Designs, most: float) -> Stage:
    """Returns axes for bars of up to ± `most`. The x of a dose is its place in the grid."""
    ticks = {float(k): dose_name(dose) for k, dose in enumerate(designs.grid)}
    xlim, ylim = (-0.55, len(ticks) - 0.45), (-1.5 * most, 1.25 * most)
    return shared(
        Stage, title, "dose, and its number of plants", label, xlim, ylim, ticks, size=SIZE
    )


def plant_counts(stage: Stage, designs: Designs) -> str:
    """Draws the number of plants at each dose, just above the axis."""

    def write(pen: Pen, k: int) -> None:
        pen.text(
            (k, stage.ylim[0]), f"×{designs.planted(k, str)}", GUIDE, va="bottom", nudge=(0, 2)
        )

    labels = pieces(stage, range(len(designs.grid)), write)
    return "".join(if_planted(designs, k, label) for k, label in enumerate(labels))


def dose_bars(
    stage: Stage,
    designs: Designs,
    values: Array,
    decimals: int,
    most: float,
    ink: Ink,
    sign: int = 1,
) -> tuple[list[str], list[str]]:
    """Returns each frame's bars, one at each dose that has plants, and the same in words.

    `values` is indexed by design, frame and dose, and is drawn times `sign`. A bar that is longer
    than `most` is cut short, and is pale.
    """
    values = np.where(abs(values) < 1, values, values.round(1))

    def figures(value: float) -> str:
        """A large value has fewer decimals, so that its label fits."""
        if abs(value) >= 10:
            places = 0
        elif abs(value) >= 1:
            places = 1
        else:
            places = decimals
        return minus(f"{sign * value:z.{places}f}")

    def bar(pen: Pen, value: float) -> None:
        end = sign * min(max(value, -most), most)
        pen.box((-0.35, 0.35), (0, end), ink if abs(value) <= most else replace(ink, fill=0.2))
        words = figures(value)
        if decimals > 1:
            words = words.replace("0.", ".")  # .25 is narrower than 0.25
        if end >= 0:
            pen.text((0, end), words, ink, va="bottom", nudge=(0, 2))
        else:
            pen.text((0, end), words, ink, va="top", nudge=(0, -3))

    def in_each_frame(blanks: Any, write: Callable[[int, str], str]) -> list[str]:
        frames = []
        for frame in blanks:
            by_dose = [if_planted(designs, k, write(k, blank)) for k, blank in enumerate(frame)]
            frames.append("".join(by_dose))
        return frames

    def bar_at_dose(k: int, drawn: str) -> str:
        return moved(stage, drawn, k)

    def sentence(k: int, value: str) -> str:
        plants = designs.planted(k, lambda count: counted(count, "plant"))
        return f" Dose {dose_name(designs.grid[k])}, {plants}: {value}."

    bars = designs.marks(values, decimals, stage, bar)
    said = designs.blanks(values, decimals, figures)
    return in_each_frame(bars, bar_at_dose), in_each_frame(said, sentence)

"""What a design's pictures draw at each dose that has plants: ticks, counts and bars."""

from collections.abc import Callable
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
    """What is drawn only if that place of the grid has plants."""
    return designs.planted(place, lambda _: drawn, otherwise)


def where_planted(stage: Stage, designs: Designs, top: float) -> str:
    """A tick at each dose that has plants, and shading beyond the lowest and the highest."""
    (low, high), places = stage.ylim, range(len(designs.grid))

    def tick(pen: Pen, dose: float) -> None:
        pen.curve(dose, (low, low + 6 / pen.size(1, 1)[1]), replace(TRUTH, width=2))

    def shade(pen: Pen, sides: tuple[float, float]) -> None:
        pen.box(sides, (low, top), SHADE)

    def name(pen: Pen, corner: tuple[float, float]) -> None:
        pen.text(corner, "grey: extrapolation", GUIDE, "right", nudge=(0, -5))

    grid = designs.grid.clip(*stage.xlim)
    drawn = [if_planted(designs, k, each) for k, each in enumerate(pieces(stage, grid, tick))]
    for side, inwards in zip(stage.xlim, (places, places[::-1]), strict=True):
        shades, outermost = pieces(stage, [(side, dose) for dose in grid], shade), ""
        for k in reversed(inwards):
            outermost = if_planted(designs, k, shades[k], otherwise=outermost)
        drawn.append(outermost)
    drawn += pieces(stage, [(stage.xlim[1], high)], name)
    return "".join(drawn)


def bar_stage(title: str, label: str, designs: Designs, most: float) -> Stage:
    ticks = {float(k): dose_name(dose) for k, dose in enumerate(designs.grid)}
    xlim, ylim = (-0.55, len(ticks) - 0.45), (-1.5 * most, 1.25 * most)
    return shared(
        Stage, title, "dose, and its number of plants", label, xlim, ylim, ticks, size=SIZE
    )


def plant_counts(stage: Stage, designs: Designs) -> str:
    """The number of plants at each dose, just above the axis."""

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
    """For each frame, a bar at each dose that has plants, and the same in words.

    `values` goes by design, frame and dose. A large one has fewer decimals, so that its label fits.
    """
    values = np.where(abs(values) < 1, values, values.round(1))

    def figures(value: float) -> str:
        places = 0 if abs(value) >= 10 else 1 if abs(value) >= 1 else decimals
        return minus(f"{sign * value:z.{places}f}")

    def bar(pen: Pen, value: float) -> None:
        end = sign * min(max(value, -most), most)
        pen.box((-0.35, 0.35), (0, end), ink if abs(value) <= most else replace(ink, fill=0.2))
        words = figures(value).replace("0.", ".") if decimals > 1 else figures(value)
        up = end >= 0
        pen.text((0, end), words, ink, va="bottom" if up else "top", nudge=(0, 2 if up else -3))

    def in_each_frame(blanks: Any, write: Callable[[int, str], str]) -> list[str]:
        return [
            "".join(if_planted(designs, k, write(k, blank)) for k, blank in enumerate(frame))
            for frame in blanks
        ]

    def sentence(k: int, value: str) -> str:
        plants = designs.planted(k, lambda count: counted(count, "plant"))
        return f" Dose {dose_name(designs.grid[k])}, {plants}: {value}."

    bars, said = (
        designs.marks(values, decimals, stage, bar),
        designs.blanks(values, decimals, figures),
    )
    return in_each_frame(bars, lambda k, each: moved(stage, each, k)), in_each_frame(said, sentence)

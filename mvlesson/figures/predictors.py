"""The plane of two predictors: where the cases lie, and whether x₀ is among them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept
from mvlesson.figures.marks import under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, OTHER, TRUTH
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array


@kept
def equal_predictors(doses: Array, feed: float, water: Array) -> Panel:
    """Draws a design whose two predictors are equal, and an x₀ that may leave it."""
    reach = limits(doses, water, pad=0.12)
    stage = Stage("Where the plants are", "feed", "water", reach, reach)

    def still(pen: Pen) -> None:
        pen.curve(reach, reach, GUIDE)
        pen.dots(np.column_stack([doses, doses]), replace(DATA, opacity=1), 6)
        along = doses.min() + np.ptp(doses) / 4
        pen.text((along, along), "water = feed", GUIDE, "right", "bottom", (12, 16))

    def paint(pen: Pen, level: float) -> str:
        ink, verdict = (MEAN, "estimable") if level == feed else (OTHER, "not estimable")
        pen.dots((feed, level), ink, 9)
        pen.grip(feed, level)
        if water.min() < level < feed:  # the label goes below, unless that is on the axis
            pen.text((feed, level), f"x₀: {verdict}", ink, va="top", nudge=(8, -12))
        else:
            pen.text((feed, level), f"x₀: {verdict}", ink, "right", nudge=(-13, 3))
        return f"The plants lie on one line. Feed {feed:g} with water {level:g} is {verdict}."

    return stage.film(water, paint, still)


@kept
def leverage_map(cases: Array, points: Array, h0: Array, labels: Sequence[str]) -> Panel:
    """Draws contours of h₀ over two predictors, in a model with an intercept, and x₀ at each point.

    h₀ is 1/n plus a squared distance from the cases' centre, so each contour is an ellipse.
    """
    n, centre = len(cases), cases.mean(axis=0)
    scatter = (cases - centre).T @ (cases - centre)
    largest = 1 / n + Region(centre, scatter, 1).distance2(cases).max()
    low, high = cases.min(axis=0), cases.max(axis=0)
    xlim, ylim = limits(cases[:, 0], pad=0.04), under_key(cases[:, 1])
    stage = Stage("Contours of h₀, and the cars", labels[0], labels[1], xlim, ylim)

    def still(pen: Pen) -> None:
        among_cases = Region(centre, scatter, largest - 1 / n).outline(181).clip(low, high)
        pen.shape(among_cases, replace(MEAN, width=0, fill=0.1))
        pen.box((low[0], high[0]), (low[1], high[1]), GUIDE)
        for level in (largest, 0.5, 1):
            edge = Region(centre, scatter, level - 1 / n).outline(721)
            for piece in _pieces_within(edge, low, high):
                pen.line(piece, replace(MEAN, width=0.8))
            # A contour is named where it crosses the line to the lower right corner.
            towards = np.array([high[0], low[1]]) - centre
            reach = Region(centre, scatter, 1).distance2(centre + towards)
            where = centre + towards * np.sqrt((level - 1 / n) / reach)
            pen.text(where, f"{level:.2g}", MEAN, "left", "top", (1, 1))
        pen.dots(cases, replace(DATA, opacity=0.9), 4)

    def paint(pen: Pen, i: int) -> str:
        beyond = h0[i] > largest
        ink = OTHER if beyond else TRUTH
        pen.dots(points[i], ink, 9)
        pen.grip(*points[i])
        # The verdict is written above the map, where there are no contours.
        words = "x₀: extrapolation" if beyond else "x₀: among the cars"
        corner = np.array([xlim[0], ylim[1]]) + (10, -9) / pen.scale
        pen.dots(corner, ink, 9)
        pen.text(corner, words, ink, "left", nudge=(8, 0))
        return (
            f"The cases fill a narrow diagonal band, where h₀ is at most {largest:.2f}. "
            f"x₀ is {'outside' if beyond else 'inside'} it, with h₀ = {h0[i]:.2f}."
        )

    return stage.film(range(len(points)), paint, still)


def _pieces_within(curve: Array, low: Array, high: Array) -> list[Array]:
    """Returns the pieces of a curve that lie between two corners, thinned to every fourth point."""
    is_inside = np.asarray(((curve >= low) & (curve <= high)).all(axis=1))
    crossings = np.flatnonzero(np.diff(is_inside)) + 1
    pieces = []
    for run in np.split(np.arange(len(curve)), crossings):
        if is_inside[run[0]]:
            pieces.append(curve[[*run[::4], run[-1]]])
    return pieces

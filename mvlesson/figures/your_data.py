"""The key picture for a user's own data, whatever its names and however large its numbers."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mvlesson.common.words import shortened
from mvlesson.figures import bands, ellipses, split
from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER
from mvlesson.numeric import Noise, Point
from mvlesson.numeric.arrays import Array

_UNITS = {3: "thousands", 6: "millions", 9: "billions", -3: "thousandths", -6: "millionths"}
_LEFT = 52  # This margin has room for a tick of five characters.
_YEAR = 365.2425  # days


@dataclass(frozen=True)
class Axis:
    """Values are drawn as (value − offset) / scale, so that the ticks stay short."""

    label: str
    offset: float = 0.0
    scale: float = 1.0

    def __call__(self, values: ArrayLike) -> Array:
        return (np.asarray(values, dtype=float) - self.offset) / self.scale

    @classmethod
    def for_numbers(cls, name: str, values: ArrayLike) -> "Axis":
        """Returns an axis whose label says what was subtracted, and in what units it is."""
        low, high = float(np.min(values)), float(np.max(values))
        offset, less, unit = 0.0, "", ""
        if 0 < high - low < abs(low) / 3000:  # The ticks would differ only in their last digits.
            places = -math.ceil(math.log10(high - low)) - 1
            offset = round(low, places)
            less = f" {'−' if offset > 0 else '+'} {abs(offset):.15g}"
        size = max(abs(low - offset), abs(high - offset)) or 1
        exponent = 0 if 0.05 <= size < 10_000 else 3 * math.floor(math.log10(size) / 3)
        if exponent:
            unit = f" ({_UNITS.get(exponent, f'units of 1e{exponent}')})"
        room_for_name = max(8, 36 - len(less + unit))
        return cls(shortened(name, room_for_name) + less + unit, offset, 10.0**exponent)

    @classmethod
    def for_dates(cls, name: str, days: Array) -> "Axis":
        """Returns an axis in years, or for a short span in days. `days` are counted from 1970."""
        if np.ptp(days) > 4 * _YEAR:
            return cls(f"{shortened(name, 28)} (year)", -1970 * _YEAR, _YEAR)
        first = math.floor(days.min())
        return cls(f"{shortened(name, 14)} (days from {np.datetime64(first, 'D')})", first)


@dataclass(frozen=True)
class Scene:
    """A stage, what stays on it, and what is drawn at each of the slider's stops."""

    stage: Stage
    still: Callable[[Pen], object]
    moving: Callable[[Pen, int], object]
    close_up: Callable[[int], "Scene"] | None = None  # gives one stop on axes that it fills

    def panel(self, alts: Sequence[str], flags: Sequence[str]) -> Panel:
        def paint(pen: Pen, i: int) -> str:
            self._frame(pen, i, flags[i])
            return alts[i]

        return self.stage.film(range(len(alts)), paint, self.still)

    def file(self, i: int, case: str, flag: str, format: str) -> bytes:
        """Returns one frame as "svg", "png" or "pdf", with its x₀ in the title."""
        if self.close_up:
            return self.close_up(i).file(0, case, flag, format)

        def paint(pen: Pen) -> None:
            self.still(pen)
            self._frame(pen, i, flag)

        title = f"{self.stage.title} at {case}" if case else self.stage.title
        title = shortened(title, 110)
        size = max(380, round(7.6 * len(title))), 300
        return replace(self.stage, title=title, size=size).export(paint, format)

    def _frame(self, pen: Pen, i: int, flag: str) -> None:
        self.moving(pen, i)
        if flag:
            pen.text((pen.xlim[1], pen.ylim[0]), flag, OTHER, "right", "bottom", (-2, 8))


def _in_units(point: Point, axes: Sequence[Axis]) -> Point:
    """Returns the point in the units of these axes, one for each outcome."""
    scales = np.array([axis.scale for axis in axes])
    fitted = np.array([axis(value) for axis, value in zip(axes, point.fitted, strict=True)])
    noise = Noise(point.noise.matrix / np.outer(scales, scales), point.noise.df)
    return Point(fitted, point.h0, noise)


def _each_in_units(points: Iterable[Point | None], axes: Sequence[Axis]) -> list[Point | None]:
    """None stands for an x₀ that has no answer, and stays None."""
    return [_in_units(point, axes) if point else None for point in points]


def _thinned(observed: Array) -> Array:
    """Returns at most 200 of the distinct values, including the least and the greatest."""
    values = np.unique(observed)
    places = np.linspace(0, len(values) - 1, min(len(values), 200))
    return values[places.round().astype(int)]


def nothing() -> Scene:
    """Returns an empty scene, for an x₀ that the model cannot answer."""
    stage = Stage("No picture at this x₀", "", "", (0, 1), (0, 1), {}, {})
    return Scene(stage, lambda pen: None, lambda pen, i: None)


def two_ellipses(
    names: Sequence[str], points: Sequence[Point | None], residuals: Array, level: float
) -> Scene:
    """Returns both ellipses at each point, which has two outcomes, with the residuals round it."""
    shadows = np.hstack([point.new.region(level).shadows for point in points if point])
    axes = [Axis.for_numbers(name, ends) for name, ends in zip(names, shadows, strict=True)]
    drawn = _each_in_units(points, axes)
    dots = np.vstack([point.fitted + residuals for point in points if point]).T
    xlim = limits(axes[0](shadows[0]), axes[0](dots[0]), pad=0.03)
    low, high = limits(axes[1](shadows[1]), axes[1](dots[1]), pad=0.09)
    ylim = low - 0.07 * (high - low), high  # No ellipse reaches the flag in this strip.
    title = f"Two {level * 100:g}% ellipses"
    stage = Stage(title, axes[0].label, axes[1].label, xlim, ylim, left=_LEFT)

    def moving(pen: Pen, i: int) -> None:
        if point := drawn[i]:
            pen.dots(point.fitted + residuals / [axis.scale for axis in axes], DATA, 2.8)
            ellipses.draw_pair(pen, point, level)

    def still(pen: Pen) -> None:
        pen.line([point.fitted for point in drawn if point], GUIDE)

    def close_up(i: int) -> Scene:
        return two_ellipses(names, [points[i]], residuals, level)

    return Scene(stage, still, moving, close_up if len(points) > 1 else None)


def two_bands(
    across: Axis,
    name: str,
    stops: Array,
    points: Sequence[Point | None],
    curve: Mapping[float, Point],
    cases: Array,
    observed: Array,
    level: float,
    W: float | None,
) -> Scene:
    """Returns both bands for one outcome, and both intervals at each stop's point.

    `curve` has the points that the bands are drawn through, which are closer than the stops.
    With Working and Hotelling's `W`, their band is drawn too. It may be the widest of the three.
    """
    whole = [point.mean.within(W)[0] for point in curve.values()] if W else []
    heights = [p.new.interval(level)[0] for p in [*curve.values(), *points] if p]
    up, (low, high) = _height(name, np.concatenate([*heights, *whole, cases[:, 1]]))
    ylim = low, high
    if whole:
        # The third band's name takes a strip at the foot. The top grows too, so that the labels
        # there keep their room.
        strip = 0.18 * (high - low)
        ylim = low - strip, high + strip / 4
    xlim = limits(across(stops), across(observed), pad=0.03)
    title = f"{'Three' if whole else 'Two'} {level * 100:g}% bands"
    stage = Stage(title, across.label, up.label, xlim, ylim, left=_LEFT)
    x, line = across(list(curve)), [_in_units(point, [up]) for point in curve.values()]
    top = (x, bands.edges([point.new for point in line], level)[1]) if curve else None

    def still(pen: Pen) -> None:
        mark_observed(pen, across(_thinned(observed)))
        if curve:
            bands.draw_bands(pen, x, line, level)
        if whole:
            for edge in up(whole).T:
                pen.curve(x, edge, OTHER)
            words = "dotted: whole line (Working–Hotelling)"
            pen.text((xlim[0], ylim[0]), words, OTHER, "left", "bottom", (4, 20))
        bands.draw_cases(pen, np.column_stack([across(cases[:, 0]), up(cases[:, 1])]))

    def moving(pen: Pen, i: int) -> None:
        if point := points[i]:
            bands.draw_intervals(pen, float(across(stops[i])), _in_units(point, [up]), level, top)

    return Scene(stage, still, moving)


def two_intervals(
    factor: str,
    name: str,
    groups: Mapping[str, Point | None],
    chosen: int,
    cases: Array,
    level: float,
) -> Scene:
    """Returns both intervals for one outcome in each group, side by side.

    Each row of `cases` has the place of a case's group, and then its value.
    """
    heights = [point.new.interval(level)[0] for point in groups.values() if point]
    up, ylim = _height(name, np.concatenate([*heights, cases[:, 1]]))
    ticks = {float(i): shortened(group, 38 // len(groups)) for i, group in enumerate(groups)}
    title, xlim = f"Two {level * 100:g}% intervals", (-0.6, len(groups) - 0.3)
    stage = Stage(title, shortened(factor, 36), up.label, xlim, ylim, ticks, left=_LEFT)
    drawn = _each_in_units(groups.values(), [up])

    def still(pen: Pen) -> None:
        beside = cases[:, 0] - np.random.default_rng(0).uniform(0.1, 0.3, len(cases))
        bands.draw_cases(pen, np.column_stack([beside, up(cases[:, 1])]))
        for i, point in enumerate(drawn):
            if point and i != chosen:
                pen.curve(i, point.new.interval(level)[0], replace(NEW, opacity=0.55))
                pen.curve(i, point.mean.interval(level)[0], replace(MEAN, width=4, opacity=0.55))

    def moving(pen: Pen, _: int) -> None:
        if point := drawn[chosen]:
            bands.draw_intervals(pen, chosen, point, level)

    return Scene(stage, still, moving)


def _height(name: str, values: Array) -> tuple[Axis, tuple[float, float]]:
    """Returns the upright axis and its limits, with room at the top for labels."""
    up = Axis.for_numbers(name, values)
    low, high = limits(up(values), pad=0.07)
    return up, (low, high + (high - low) * 0.12)


def variance_along(across: Axis, stops: Array, points: Sequence[Point], observed: Array) -> Panel:
    return split.along_x(across.label, across(stops), points, across(_thinned(observed)))


def variance_at(h0: float) -> Panel:
    return split.by_outcome(Point(np.zeros(1), h0, Noise(np.eye(1), None)), ["in multiples of Σ"])

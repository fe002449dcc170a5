"""How much a region of a given size and shape really covers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common import quantiles
from mvlesson.common.remembering import kept
from mvlesson.figures import clouds
from mvlesson.figures.ellipses import count_inside, label, round_centre, shape
from mvlesson.figures.marks import key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, NEW, OTHER, SHADE, TRUTH, Ink
from mvlesson.numeric import Region, Share
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.calibration import OwnRegions, in_box


def _round_stage(title: str, reach: float, unit: str = "SDs") -> Stage:
    """Returns axes on which a circle looks round."""
    labels = [f"first error, in {unit}", f"second error, in {unit}"]
    return round_centre(title, labels, _circle(1), reach)


def _circle(radius2: float) -> Region:
    return Region(np.zeros(2), np.eye(2), radius2)


@kept
def circle_and_strip(radii: Array, errors: Array) -> Panel:
    """Draws standard normal errors, under a circle and a strip that have the same width."""
    stage = _round_stage("One outcome, or both", 1.18 * radii.max())

    def paint(pen: Pen, radius: float) -> str:
        circle = _circle(radius**2)
        pen.box((-radius, radius), pen.ylim, SHADE)
        pen.ellipse(circle, NEW)
        pen.text((0, pen.ylim[0]), "strip: the first outcome", TRUTH, va="bottom", nudge=(0, 3))
        pen.text((0, pen.ylim[1]), "circle: both outcomes", NEW, nudge=(0, -2))
        pen.grip(radius, 0)
        return (
            f"A circle of radius {radius:g} lies inside a strip of the same width. The strip "
            "limits only the first error, so it covers more."
        )

    inside = [_circle(radius**2).contains(errors) for radius in radii]
    return clouds.scatter(
        stage.film(radii, paint), stage, errors, inside, "errors lie in the circle."
    )


@kept
def plug_in_regions(
    known: Sequence[Region], estimated: Sequence[OwnRegions], labels: Sequence[str]
) -> Panel:
    """Draws the region from Σ, the latest samples' own regions, and the latest new case."""
    df = min(own.df for own in estimated)
    # In 99% of samples, an outcome's variance in S is at most this multiple of its variance in Σ.
    large_S = quantiles.radius2(0.99, df, None) / df
    reach = np.sqrt(known[0].radius2 * large_S)
    stage = round_centre("Each sample’s S gives another ellipse", labels, known[0], reach)
    true = replace(NEW, width=2.6, fill=0)
    covers, misses = replace(DATA, width=0.8), replace(OTHER, width=1, dashes=(2.5, 1.5))

    def paint(pen: Pen, i: int) -> str:
        pen.ellipse(known[i], true)
        key(pen, [("with Σ", true), ("with S: covers", covers), ("misses", misses)])
        return (
            f"The 95% ellipse from Σ is {shape(known[i])}. Those from S differ in size and tilt. "
            f"Their widths vary by about {(2 * estimated[i].df) ** -0.5:.0%}."
        )

    inside = [own.inside for own in estimated]
    shapes, errors = [own.shapes for own in estimated], [own.errors for own in estimated]
    words = "cover their new case."
    return clouds.onto(
        stage.film(range(len(known)), paint),
        clouds.ellipses(stage, (0, 0), shapes, inside, inks=(misses, covers), keep=10, words=words),
        clouds.dots(stage, errors, inside, inks=(OTHER, TRUTH), keep=1),
    )


@kept
def two_radii(errors: Sequence[Array], chi_square: float, hotelling: Sequence[float]) -> Panel:
    """Draws errors in units of each sample's own S, under the circles with these squared radii."""
    stage = _round_stage("Which radius covers 95%?", 1.18 * np.sqrt(max(hotelling)), "units of S")
    small, large = _circle(chi_square), [_circle(radius2) for radius2 in hotelling]

    def paint(pen: Pen, circle: Region) -> str:
        pen.ring(small, circle, NEW)
        pen.ellipse(circle, replace(NEW, fill=0))
        pen.ellipse(small, replace(TRUTH, dashes=OTHER.dashes))
        (left, right), top = pen.xlim, pen.ylim[1]
        pen.text((left, top), "outer: Hotelling’s", NEW, "left", "top", (4, 0))
        pen.text((right, top), "inner: chi-square’s", TRUTH, "right", "top")
        times = np.sqrt(circle.radius2 / chi_square)
        return f"Two circles with one centre. Hotelling's is {times:.2f} times as wide."

    # An error's ink depends on whether it is in neither circle, in one, or in both.
    circles_in = [
        count_inside([small, circle], each) for each, circle in zip(errors, large, strict=True)
    ]
    words = "errors lie in Hotelling's circle."
    dots = clouds.dots(stage, errors, circles_in, inks=(OTHER, NEW, DATA), words=words)
    return clouds.onto(stage.film(large, paint), dots)


@kept
def coverage_by_size(sizes: Array, with_S: Sequence[float], stops: Array | None = None) -> Panel:
    """Draws the coverage of the 95% chi-square ellipse when S is used in the place of Σ.

    It has a frame for each size, or else for each of the slider's `stops`.
    """
    curves = [("with Σ", NEW, [0.95] * len(sizes)), ("with S", OTHER, with_S)]
    label_at = sizes[(len(sizes) - 1) // 3]
    return _coverage_curves("cases n", sizes, curves, label_at, sizes if stops is None else stops)


@kept
def coverage_by_radius(radii: Array, strip: Sequence[float], circle: Sequence[float]) -> Panel:
    """Draws what the strip and the circle cover in the long run, against their radius."""
    curves = [("strip", TRUTH, strip), ("circle", NEW, circle)]
    return _coverage_curves("radius", radii, curves, radii[(len(radii) + 1) // 4], radii)


def _coverage_curves(
    xlabel: str,
    x: Array,
    curves: Sequence[tuple[str, Ink, Sequence[float]]],
    label_at: float,
    stops: Array,
) -> Panel:
    """Draws two curves of coverage, the higher first, with a dot on each where the slider is."""
    least = min(min(shares) for _, _, shares in curves)
    low = np.floor(least * 10) / 10
    step = 0.2 if low < 0.5 else 0.1
    ticks = {y: f"{y:.0%}" for y in np.append(0.95, np.arange(1 - step, low - 0.01, -step))}
    stage = Stage(
        "Coverage in the long run", xlabel, "", limits(x, pad=0.04), (low, 1.01), yticks=ticks
    )

    def still(pen: Pen) -> None:
        pen.curve(pen.xlim, 0.95, GUIDE)
        for k, (name, ink, shares) in enumerate(curves):
            pen.curve(x, shares, ink)
            where = label_at, float(np.interp(label_at, x, shares))
            if k > 0:  # the lower curve is named below itself, and the higher one above
                pen.text(where, name, ink, "left", "top", (5, -4))
            else:
                pen.text(where, name, ink, "right", "bottom", (-3, 3))

    def paint(pen: Pen, at: float) -> str:
        here = {name: np.interp(at, x, shares) for name, _, shares in curves}
        pen.curve(at, (low, max(here.values())), GUIDE)
        for name, ink, _ in curves:
            pen.dots((at, here[name]), ink, 7)
        pen.grip(at)
        covered = ", ".join(f"{name} {share:.1%}" for name, share in here.items())
        symbol = xlabel.split()[-1]  # "n", of "cases n"
        return f"The lower curve rises towards the upper one. At {symbol} = {at:g}: {covered}."

    return stage.film(stops, paint, still)


@kept
def box_and_ellipse(
    regions: Sequence[Region], reach: float, errors: Sequence[Array], name: str
) -> Panel:
    """Draws each region, and the square that goes `reach` from zero along each axis."""
    stage = _round_stage("A box, or the ellipse", 3.1)

    def paint(pen: Pen, i: int) -> str:
        pen.ellipse(regions[i], NEW)
        pen.box((-reach, reach), (-reach, reach), TRUTH)
        pen.text((0, regions[i].shadows[1, 0]), f"box: {name}", TRUTH, va="top", nudge=(0, -4))
        label(pen, regions[i], "95% ellipse", NEW)
        if reach < np.sqrt(regions[i].radius2) - 1e-9:
            return f"The ellipse is {shape(regions[i])}. It crosses each side of the box."
        return f"The ellipse is {shape(regions[i])}. The box from {name} encloses it."

    inside = [in_box(each, reach) for each in errors]
    panel = stage.film(range(len(regions)), paint)
    return clouds.scatter(panel, stage, errors, inside, "pairs of errors lie in the box.")


@kept
def counted_coverage(title: str, shares: Mapping[str, Sequence[Share]], low: float = 0.85) -> Panel:
    """Draws each named region's counted coverage, ± 2 simulation errors, against 95%."""
    ticks = {x: f"{x:.0%}" for x in np.linspace(low, 1, 4)}
    rows = {name: len(shares) - k for k, name in enumerate(shares)}  # the first is at the top
    xlim, ylim = limits(low, 1), (0.5, len(rows) + 0.7)
    stage = Stage(title, "coverage, ± 2 simulation errors", "", xlim, ylim, ticks, {}, left=14)

    def paint(pen: Pen, i: int) -> str:
        for name, row in rows.items():
            pen.curve(0.95, (row - 0.4, row + 0.12), GUIDE)  # broken where the words go
            share = shares[name][i]
            pen.curve(np.clip(share.value + np.array([-2, 2]) * share.error, *xlim), row, TRUTH)
            pen.dots((share.value, row), TRUTH, 7)
            words = f"{name}: {share.value:.1%}"
            middle = pen.clear_of_sides(share.value, words)
            pen.text((middle, row), words, TRUTH, va="bottom", nudge=(0, 6))
        return "Counted coverage: " + "; ".join(f"{name} {shares[name][i]}" for name in rows)

    frames = min(len(each) for each in shares.values())
    return stage.film(range(frames), paint)

"""Whole pictures of the fitted mean alone. Every plane gives its ellipse one shape."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures import clouds, ellipses
from mvlesson.figures.marks import mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, OTHER, TRUTH
from mvlesson.figures.two_outcomes import along
from mvlesson.numeric import Fit, Region
from mvlesson.numeric.arrays import Array
from mvlesson.shared import kept, shared
from mvlesson.words import minus

REACH = 3.1  # standard deviations, from the centre of a plane to its nearest side
ENOUGH = 50  # dots to show the shape of their ellipse
MOST_REGIONS = 25  # the latest are drawn; all are counted
OUTLINE = replace(MEAN, fill=0.08)


@kept
def samples_as_dots(
    truth: Fit, x0: Array, fits: Array, counts: Array, outcomes: Sequence[str]
) -> Panel:
    """For each count, that many samples' fitted means. The latest is read off the axes."""
    region = truth.at(x0).mean.region()
    stage = ellipses.round_centre("Each sample is one dot", outcomes, region, REACH)

    def paint(pen: Pen, count: int) -> str:
        shown, (x, y) = fits[:count], fits[count - 1]
        words = f"Sample {count} is the dot at ({x:.1f}, {y:.1f})."
        if count < ENOUGH:
            pen.dots(shown[:-1], DATA, 4.5)
        else:
            inside = region.contains(shown)
            clouds.cloud(pen, shown, inside)
            pen.ellipse(region, OUTLINE)
            ellipses.label(pen, region, "95% ellipse", MEAN)
            ellipses.mark_truth(pen, region.centre)
            words += f" {inside.sum()} of the {count} dots lie in an ellipse round the true mean."
        corner = np.clip((x, y), *np.transpose([pen.xlim, pen.ylim]))
        pen.line([(pen.xlim[0], corner[1]), corner, (corner[0], pen.ylim[0])], clouds.FAINT)
        pen.dots((x, y), MEAN, 8)
        pen.text((corner[0], pen.ylim[0]), f"{x:.1f}", MEAN, "left", "bottom", (3, 2))
        pen.text((pen.xlim[0], corner[1]), f"{y:.1f}", MEAN, "left", "bottom", (3, 2))
        if count < ENOUGH:
            pen.text(corner, f"sample {count}", MEAN, "left", nudge=(7, 0))
        return words

    return stage.film(counts.astype(int), paint)


@kept
def circle_to_ellipse(
    truth: Fit, x0: Array, z: Array, outcomes: Sequence[str]
) -> tuple[Panel, Panel]:
    """Rows z of standard normals in their circle, and the same rows as fitted means."""
    region = truth.at(x0).mean.region()
    circle = Region(np.zeros(2), np.eye(2), region.radius2)
    ticks = np.arange(-2.0, 3)
    starts = np.column_stack([ticks, np.full(len(ticks), -2)])
    starts, ends = (np.vstack([rows, rows[:, ::-1]]) for rows in (starts, starts * (1, -1)))
    inside = circle.contains(z)

    def panel(title: str, labels: Sequence[str], edge: Region, name: str) -> Panel:
        root = np.linalg.cholesky(edge.covariance).T

        def paint(pen: Pen) -> str:
            pen.segments(edge.centre + starts @ root, edge.centre + ends @ root, GUIDE)
            clouds.cloud(pen, edge.centre + z @ root, inside)
            pen.ellipse(edge, OUTLINE)
            ellipses.label(pen, edge, f"95% {name}", MEAN)
            return f"The {name} {ellipses.extent(edge)}. {inside.sum()} of {len(z)} dots lie in it."

        upright = replace(edge, covariance=np.diag(edge.covariance.diagonal()))  # for any Σ₁₂
        return shared(ellipses.round_centre, title, labels, upright, REACH).picture(paint)

    return (
        panel("Two independent standard normals", ["z₁", "z₂"], circle, "circle"),
        panel("The same dots, scaled and sheared", outcomes, region, "ellipse"),
    )


def mean_cloud(model: Fit, x: Array, errors: Sequence[Array], outcomes: Sequence[str]) -> Panel:
    """At each x, the fitted means' errors under their ellipse. More errors redraw no ellipse."""
    stage, panel, regions = shared(_round_zero, model, x, outcomes)
    inside = [region.contains(e) for region, e in zip(regions, errors, strict=True)]
    return clouds.scatter(panel, stage, errors, inside, "fitted means lie in it.")


def _round_zero(model: Fit, x: Array, outcomes: Sequence[str]) -> tuple[Stage, Panel, list[Region]]:
    """The least and the greatest ellipse stay in view, for comparison."""
    points = along(model, x)
    regions = [point.centred().mean.region() for point in points]
    least, greatest = np.argsort([round(point.h0, 9) for point in points], kind="stable")[[0, -1]]
    stage = ellipses.round_centre("Fitted mean minus true mean", outcomes, regions[greatest], 2.8)

    def paint(pen: Pen, region: Region) -> str:
        pen.ellipse(region, OUTLINE)
        ellipses.label(pen, region, "95% ellipse", MEAN)
        for i in (least, greatest):
            pen.ellipse(regions[i], replace(TRUTH, width=0.7))
            words = minus(f"x₀ = {x[i]:g}")
            ellipses.label(pen, regions[i], words, TRUTH, above=False)
        return f"An ellipse {ellipses.extent(region)}, tilted at {region.angle:.0f} degrees."

    return stage, stage.film(regions, paint), regions


@kept
def case_weights(x: Array, observed: Array, weights: Array, label: str) -> Panel:
    """A bar for each case's weight in the fitted mean. `weights` has a row for each x."""
    ylim = limits(weights, 0, weights.max() + np.ptp(weights) / 6, pad=0.12)
    stage = Stage("Each case’s weight in the fitted mean", label, "weight wᵢ", limits(x), ylim)
    half = np.ptp(x) / 45

    def still(pen: Pen) -> None:
        mark_observed(pen, observed)
        pen.curve(pen.xlim, 0, GUIDE)

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (ylim[0], 0), OTHER)
        pen.text((x[i], ylim[0]), "x₀", OTHER, "left", "bottom", (3, 3))
        texts = [minus(f"{weight:z.2f}") for weight in weights[i]]
        for at, weight, text in zip(observed, weights[i], texts, strict=True):
            pen.box((at - half, at + half), (0, weight), MEAN_BAR)
            pen.text((at, max(weight, 0)), text, MEAN, va="bottom", nudge=(0, 3))
        return f"At x₀ = {x[i]:g} the cases' weights are {', '.join(texts)}."

    return stage.film(range(len(x)), paint, still)


@kept
def own_ellipses(truth: Fit, x0: Array, fits: Array, outcomes: Sequence[str]) -> Panel:
    """Each sample's own ellipse round its fitted mean. The axes grow only for a rare, far one."""
    region = truth.at(x0).mean.region()
    latest = fits[-MOST_REGIONS:]
    hits = region.contains(latest)
    gaps = abs(latest - region.centre) / np.sqrt(region.covariance.diagonal())
    reach = max(5.5, np.ceil(gaps.max() + np.sqrt(region.radius2)))
    title = "Each sample’s 95% confidence region"
    stage = shared(ellipses.round_centre, title, outcomes, region, reach)

    def paint(pen: Pen) -> str:
        for centre in latest[hits][:-1] if hits[-1] else latest[hits]:
            pen.ellipse(replace(region, centre=centre), clouds.FAINT)
        for centre in latest[~hits]:
            pen.ellipse(replace(region, centre=centre), OTHER)
        newest = replace(region, centre=latest[-1])
        ink = MEAN if hits[-1] else replace(OTHER, fill=0.15)
        pen.ellipse(newest, ink)
        verdict = "covers the true mean" if hits[-1] else "misses"
        pen.text((pen.xlim[1], pen.ylim[1]), f"the latest (shaded) {verdict}", ink, "right", "top")
        corner = pen.xlim[1], pen.ylim[0]
        ellipses.mark_truth(pen, region.centre, 0.7 * np.array(corner) + 0.3 * region.centre)
        return f"{hits.sum()} of the latest {len(hits)} samples' regions cover the true mean."

    return stage.picture(paint)

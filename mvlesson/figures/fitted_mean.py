"""Whole pictures of the fitted mean alone. Every plane gives its ellipse one shape."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson.common.remembering import kept, shared
from mvlesson.common.words import minus
from mvlesson.figures import clouds, ellipses
from mvlesson.figures.marks import as_points, draw_zero, key, mark_observed
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, OTHER, TRUTH
from mvlesson.figures.two_outcomes import along
from mvlesson.numeric import Fit, Region
from mvlesson.numeric.arrays import Array

REACH = 3.1  # standard deviations, from the centre of a plane to its nearest side
OUTLINE = replace(MEAN, fill=0.08)


@kept
def samples_as_dots(
    truth: Fit, x0: Array, fits: Array, counts: Array | None, outcomes: Sequence[str]
) -> Panel:
    """Draws each sample's fitted mean, with the latest in blue. `counts` is as in `two_lines`."""
    region = truth.at(x0).mean.region()
    stage = shared(ellipses.round_centre, "Each sample is one dot", outcomes, region, REACH)
    many = f"Many dots fill an ellipse round the true mean. It is {ellipses.shape(region)}."

    def paint(pen: Pen, count: int | None) -> str:
        ellipses.point_to_truth(pen, region.centre)
        if count is None:
            return many
        x, y = fits[count - 1]
        return f"Sample {count} is the dot at ({x:.1f}, {y:.1f}). {many}"

    return clouds.onto(
        stage.film([None] if counts is None else counts.astype(int), paint),
        clouds.dots(stage, fits, **clouds.latest(clouds.MOST_DOTS, DATA, counts, len(fits))),
        clouds.dots(stage, fits, size=1.1, **clouds.latest(1, MEAN, counts, len(fits))),
    )


@kept
def circle_to_ellipse(
    truth: Fit, x0: Array, z: Array, outcomes: Sequence[str]
) -> tuple[Panel, Panel]:
    """Draws rows z of standard normals in their circle, and the same rows as fitted means."""
    region = truth.at(x0).mean.region()
    circle = Region(np.zeros(2), np.eye(2), region.radius2)
    # The grid has five upright lines and five level ones, at the whole numbers from −2 to 2.
    ticks = np.arange(-2.0, 3)
    starts = np.vstack([as_points(ticks, -2), as_points(-2, ticks)])
    ends = np.vstack([as_points(ticks, 2), as_points(2, ticks)])
    inside = circle.contains(z)

    def panel(title: str, labels: Sequence[str], edge: Region, name: str) -> Panel:
        root = np.linalg.cholesky(edge.covariance).T

        def paint(pen: Pen) -> str:
            pen.segments(edge.centre + starts @ root, edge.centre + ends @ root, GUIDE)
            clouds.cloud(pen, edge.centre + z @ root, inside)
            pen.ellipse(edge, OUTLINE)
            pen.text((pen.xlim[1], pen.ylim[0]), f"95% {name}", MEAN, "right", "bottom", (0, 3))
            looks = "round" if edge is circle else ellipses.shape(edge)
            return f"The {name} is {looks}. {inside.sum()} of the {len(z)} dots lie in it."

        # The axes leave out the covariance, so that they stay still when Σ₁₂ changes.
        upright = replace(edge, covariance=np.diag(edge.covariance.diagonal()))
        return shared(ellipses.round_centre, title, labels, upright, REACH).picture(paint)

    return (
        panel("Two independent standard normals", ["z₁", "z₂"], circle, "circle"),
        panel("The same dots, scaled and sheared", outcomes, region, "ellipse"),
    )


def mean_cloud(model: Fit, x: Array, errors: Sequence[Array], outcomes: Sequence[str]) -> Panel:
    """Draws the fitted means' errors under their ellipse, in a frame for each x."""
    stage, panel, regions = shared(_round_zero, model, x, outcomes)
    inside = [region.contains(e) for region, e in zip(regions, errors, strict=True)]
    return clouds.scatter(panel, stage, errors, inside, "fitted means lie in it.")


def _round_zero(model: Fit, x: Array, outcomes: Sequence[str]) -> tuple[Stage, Panel, list[Region]]:
    """Draws the ellipses alone, so that they are not drawn again for other errors.

    The least and the greatest ellipse stay in every frame, for comparison.
    """
    points = along(model, x)
    regions = [point.centred().mean.region() for point in points]
    # h₀ is rounded, so that a tie between two doses is settled by their order.
    by_size = np.argsort([round(point.h0, 9) for point in points], kind="stable")
    least, greatest = by_size[0], by_size[-1]
    stage = ellipses.round_centre("Fitted mean minus true mean", outcomes, regions[greatest], REACH)
    thin = replace(TRUTH, width=0.7)

    def still(pen: Pen) -> None:
        for i in (least, greatest):
            pen.ellipse(regions[i], thin)
        doses = minus(f"x₀ = {x[least]:g} and {x[greatest]:g}")
        key(pen, [("95% ellipse", MEAN), (doses, thin)])

    def paint(pen: Pen, i: int) -> str:
        with pen.part("mean"):
            pen.ellipse(regions[i], OUTLINE)
        times = np.sqrt(points[i].h0 / points[least].h0)
        return minus(
            f"The 95% ellipse is {ellipses.shape(regions[i])}. It has the same shape as at "
            f"x₀ = {x[least]:g}, and is {times:.1f} times as wide."
        )

    return stage, stage.film(range(len(x)), paint, still), regions


@kept
def case_weights(x: Array, observed: Array, weights: Array, label: str) -> Panel:
    """Draws a bar for each case's weight in the fitted mean. `weights` has a row for each x."""
    ylim = limits(weights, 0, weights.max() + np.ptp(weights) / 6, pad=0.12)
    stage = Stage("Each case’s weight in the fitted mean", label, "weight wᵢ", limits(x), ylim)
    half = np.ptp(x) / 45

    def still(pen: Pen) -> None:
        mark_observed(pen, observed)
        draw_zero(pen)

    def paint(pen: Pen, i: int) -> str:
        pen.curve(x[i], (ylim[0], 0), OTHER)
        pen.text((x[i], ylim[0]), "x₀", OTHER, "left", "bottom", (3, 6))
        pen.grip(x[i])
        texts = [minus(f"{weight:z.2f}") for weight in weights[i]]
        for at, weight, text in zip(observed, weights[i], texts, strict=True):
            pen.box((at - half, at + half), (0, weight), MEAN_BAR)
            pen.text((at, max(weight, 0)), text, MEAN, va="bottom", nudge=(0, 3))
        return f"At x₀ = {x[i]:g} the cases' weights are {', '.join(texts)}."

    return stage.film(range(len(x)), paint, still)


@kept
def own_ellipses(truth: Fit, x0: Array, fits: Array, outcomes: Sequence[str]) -> Panel:
    """Draws each sample's own ellipse, round its fitted mean."""
    region = truth.at(x0).mean.region()
    title = "Each sample’s 95% confidence region"
    stage = shared(ellipses.round_centre, title, outcomes, region, 5.5)

    def paint(pen: Pen) -> str:
        ellipses.point_to_truth(pen, region.centre)
        return "The regions all have the same size and shape, and move round the fixed true mean."

    shape, words = region.radius2 * region.covariance, "regions cover the true mean."
    regions = clouds.ellipses(stage, fits, shape, region.contains(fits), words=words)
    return clouds.onto(stage.picture(paint), regions)

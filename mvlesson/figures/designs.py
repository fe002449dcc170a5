"""What a design does to a fitted line. No axis depends on the design, so a drag moves none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mvlesson import quantiles
from mvlesson.figures import ellipses
from mvlesson.figures.marks import key, mark_observed, under_key
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage, limits
from mvlesson.figures.style import DATA, GUIDE, MEAN, MEAN_BAR, NEW, OTHER, TRUTH
from mvlesson.numeric import Region
from mvlesson.numeric.arrays import Array
from mvlesson.numeric.sampling import generator
from mvlesson.shared import kept
from mvlesson.simulations.designs import line_weights
from mvlesson.words import minus

SIZE = (280, 210)  # lower than other panels, to leave room for the plants
LINES = 30
MOST_WEIGHT, MOST_H0 = 0.5, 1.0  # that the axes hold; a larger one is given in figures


@kept
def bundle_of_lines(x: Array, doses: Array, line: Array, sd: float) -> Panel:
    """Many samples' lines round the true one, which has this intercept and slope."""
    truth = line[0] + line[1] * x
    reach = limits(truth - 4 * sd, truth + 4 * sd, pad=0)
    ylim = under_key(np.array(reach))
    stage = Stage(
        f"Lines fitted to {LINES} samples", "dose", "height (cm)", limits(x), ylim, size=SIZE
    )
    heights = generator(0).normal(line[0] + line[1] * doses, sd, (LINES, len(doses)))
    slopes, intercepts = np.polyfit(doses, heights.T, 1)
    crossings = np.sort((np.array(reach)[:, None] - intercepts) / slopes, axis=0)
    starts, ends = (
        np.column_stack([at, intercepts + slopes * at]) for at in crossings.clip(x[0], x[-1])
    )

    def still(pen: Pen) -> None:
        mark_observed(pen, doses)
        pen.segments(starts, ends, replace(MEAN, width=0.6, opacity=0.45))
        pen.curve(x, truth, TRUTH)

    def paint(pen: Pen, at: float) -> str:
        fitted = intercepts + slopes * at
        pen.curve(at, reach, GUIDE)
        on_lines = fitted == fitted.clip(*reach)
        pen.dots(np.column_stack([np.full(LINES, at), fitted])[on_lines], MEAN, 3.5)
        return f"At dose {at:g} the lines run from {fitted.min():.1f} to {fitted.max():.1f} cm."

    return stage.film(x, paint, still)


@kept
def weight_bars(x: Array, doses: Array) -> Panel:
    """Each plant's weight in the fitted mean at each x."""
    xlim, ylim = (-0.6, len(doses) - 0.4), (-1.3 * MOST_WEIGHT, 1.3 * MOST_WEIGHT)
    alike = {dose: np.flatnonzero(doses == dose) for dose in doses}  # one weight, so one label
    ticks = {plants.mean(): minus(f"{dose:g}") for dose, plants in alike.items()}
    title = "Each plant’s weight at x₀"
    stage = Stage(title, "the plants, by dose", "weight", xlim, ylim, ticks, size=SIZE)

    def paint(pen: Pen, at: float) -> str:
        w = line_weights(doses, at).round(9)
        for k, (weight, end) in enumerate(zip(w, w.clip(-MOST_WEIGHT, MOST_WEIGHT), strict=True)):
            pen.box((k - 0.35, k + 0.35), (0, end), MEAN_BAR if end == weight else MEAN)
        for plants in alike.values():
            weight = w[plants[0]]
            words = minus(
                f"{weight:z.2f}".replace("0.", ".") if abs(weight) < 1 else f"{weight:.1f}"
            )
            place = plants.mean(), np.clip(weight, -MOST_WEIGHT, MOST_WEIGHT)
            up = weight >= 0
            pen.text(place, words, MEAN, va="bottom" if up else "top", nudge=(0, 2 if up else -3))
        return f"In order of dose, the weights at {at:g} are {', '.join(f'{v:z.2f}' for v in w)}."

    return stage.film(x, paint, lambda pen: pen.curve(xlim, 0, GUIDE))


@kept
def against_best(x: Array, doses: Array, best: Array, *, reveal: bool) -> Panel:
    """h₀ at each x, against that of the design in that row of `best`, which `reveal` draws."""
    fine = np.linspace(x[0], x[-1], 241)
    curve, own = (np.array([sum(line_weights(doses, at) ** 2) for at in xs]) for xs in (fine, x))
    least = [sum(line_weights(design, at) ** 2) for design, at in zip(best, x, strict=True)]
    ylim = 0, 1.25 * max(MOST_H0, *least)
    stage = Stage("h₀ at each target", "target dose x₀", "h₀", limits(x), ylim, size=SIZE)

    def still(pen: Pen) -> None:
        pen.curve(fine[curve <= MOST_H0], curve[curve <= MOST_H0], MEAN)
        pen.curve(x, least, OTHER)
        key(pen, [("your design", MEAN), ("the best design for each target", OTHER)])

    def paint(pen: Pen, i: int) -> str:
        pen.dots((x[i], least[i]), OTHER, 7)
        if own[i] <= MOST_H0:
            pen.dots((x[i], own[i]), MEAN, 7)
        else:
            above = f"{own[i]:.1f} ↑"
            pen.text((pen.clear_of_sides(x[i], above), MOST_H0), above, MEAN, va="top")
        words = (
            f"At dose {x[i]:g} your h₀ is {own[i]:.3f}, and the least possible is {least[i]:.3f}."
        )
        if not reveal:
            return words
        places, counts = np.unique(best[i], return_counts=True)
        for place, count in zip(places, counts, strict=True):
            pile = np.column_stack(
                [np.full(count, place), 0.4 + 0.5 * np.arange(count) / len(doses)]
            )
            pen.dots(pile, OTHER, 6)
            pen.text((place, 0.4), str(count), OTHER, va="top", nudge=(0, -5))
        piles = (f"{count} at {place:g}" for place, count in zip(places, counts, strict=True))
        return f"{words} A best design has {', '.join(piles)}."

    return stage.film(range(len(x)), paint, still)


@kept
def regions_round_noise(h0s: Array, Sigma: Array, outcomes: Sequence[str]) -> Panel:
    """Both 95% regions at each h₀, round zero, with the one that Σ alone would give."""

    def region(multiple: float) -> Region:
        return Region(np.zeros(2), multiple * Sigma, quantiles.radius2(0.95, 2, None))

    across, up = region(1 + MOST_H0).shadows
    xlim, ylim = limits(across, pad=0.02), under_key(up)
    stage = Stage("Both 95% regions at x₀", outcomes[0], outcomes[1], xlim, ylim, size=SIZE)

    def still(pen: Pen) -> None:
        pen.ellipse(region(1), replace(DATA, width=1.2, opacity=1))
        pen.text((xlim[1], ylim[0]), "grey: Σ alone", GUIDE, "right", "bottom", (0, 2))

    def paint(pen: Pen, h0: float) -> str:
        entries = []
        for words, own, ink in (("new case", 1, NEW), ("mean", 0, MEAN)):
            fits = own + h0 <= 1 + MOST_H0
            if fits:
                pen.ellipse(region(own + h0), ink)
            multiple = own + round(h0, 3)  # rounded once, so that the two differ by exactly 1
            entries.append((f"{words}: {multiple:g} Σ{'' if fits else ', too large to draw'}", ink))
        key(pen, entries)
        return (
            f"The confidence region {ellipses.extent(region(h0))}. The prediction region "
            f"{ellipses.extent(region(1 + h0))}, and encloses the region of Σ alone."
        )

    return stage.film(h0s, paint, still)

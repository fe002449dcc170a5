"""Repeated samples with one outcome: each sample's own interval, against a truth that stays put."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from mvlesson.common.quantiles import two_sided_t
from mvlesson.common.remembering import kept, shared
from mvlesson.figures import bands, clouds
from mvlesson.figures.marks import as_points
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import DATA, GUIDE, MEAN, NEW, OTHER, TRUTH, Ink
from mvlesson.numeric import Repeats
from mvlesson.numeric.arrays import Array
from mvlesson.simulations.intervals import averages, covers, intervals, long_run, own_coverage

RUNGS = 15  # the latest samples are drawn; all are counted
FALLING = 60  # so many of the latest errors are drawn, each one unit below the next
REACH = 3.4  # the outcome's axis goes this many standard deviations each way from the true mean
LOW = (280, 170)  # a phone can show two pictures of this size at once
# A histogram's axis ends at one of these, so that other samples can usually share its axes.
HEIGHTS = [k * 10**n for n in range(7) for k in (5, 7, 10, 15, 20, 30, 40)]


def _span(samples: Repeats) -> tuple[float, float]:
    truth, reach = samples.truth.item(), REACH * np.sqrt(samples.Sigma.item())
    return truth - reach, truth + reach


def _strip(title: str, label: str, span: tuple[float, float], height: float, **size: Any) -> Stage:
    """Returns axes with no y scale. They are shared, because axes are most of a picture's cost."""
    return shared(Stage, title, label, "", span, (0, height), yticks={}, left=14, **size)


@kept
def ladders(samples: Repeats, label: str) -> tuple[Panel, Panel]:
    """Draws a rung per sample, with its new case: the mean's intervals, and then the new case's.

    A rung is marked as a miss if it does not cover its own target.
    """
    truth, new = samples.truth.item(), samples.new[:, 0]

    def ladder(
        title: str, multiplier: float, target: Array, ink: Ink, scene: str, counted: str
    ) -> Panel:
        stage = _strip(title, label, _span(samples), RUNGS + 2.8, size=LOW)
        ends = intervals(samples, multiplier)
        rows: dict[str, Any] = {"keep": RUNGS, "down": 1}

        def paint(pen: Pen) -> str:
            pen.curve(truth, (0, RUNGS + 1), replace(TRUTH, width=0.8))
            pen.text((truth, RUNGS + 1), "true mean", TRUTH, va="bottom")
            return f"{title}, one from each sample. {scene}"

        inks = replace(ink, colour=OTHER.colour, width=ink.width + 0.8, opacity=1), ink
        hits = covers(ends, target)
        return clouds.onto(
            stage.picture(paint),
            clouds.lines(stage, as_points(ends, RUNGS), hits, inks=inks, words=counted, **rows),
            clouds.dots(
                stage, as_points(new, RUNGS), covers(ends, new), inks=(DATA, TRUTH), **rows
            ),
        )

    return (
        ladder(
            "95% confidence intervals",
            samples.h0,
            samples.truth,
            replace(MEAN, width=2.6, opacity=0.8),
            "They are short, and gather at the true mean.",
            "cover the true mean.",
        ),
        ladder(
            "95% prediction intervals",
            1 + samples.h0,
            new,
            replace(NEW, width=1.2),
            f"They are {np.sqrt(1 + 1 / samples.h0):.1f} times as long as those for the mean.",
            "cover their new case.",
        ),
    )


@kept
def own_shares(samples: Repeats, label: str) -> tuple[Panel, Panel]:
    """Draws the share of new cases that the latest interval covers, and a histogram of shares."""
    return _latest(samples, label), _histogram(own_coverage(samples))


def _latest(samples: Repeats, label: str) -> Panel:
    span, truth = _span(samples), samples.truth.item()
    stage = _strip("The latest sample’s interval", label, span, 1.15)

    def paint(pen: Pen) -> str:
        y = np.linspace(*span, 61)
        pen.curve(y, np.exp(-((y - truth) ** 2) / (2 * samples.Sigma.item())), TRUTH)
        pen.text((truth, 1), "all new cases", TRUTH, va="bottom", nudge=(0, 6))
        return (
            "A bell curve of all new cases. The latest sample's prediction interval covers its "
            "middle, and has a different centre and width for each sample."
        )

    low, high = intervals(samples, 1 + samples.h0).T
    box = as_points(np.column_stack([low, low, high, high]), [0, 1.02, 1.02, 0])
    inks = None, replace(NEW, width=1.2, fill=0.15)
    return clouds.onto(stage.picture(paint), clouds.shapes(stage, box, inks=inks))


def _histogram(shares: Array) -> Panel:
    # The axis starts at a multiple of 5%, below all but the rarest shares.
    lowest = min(80, int(np.quantile(shares, 0.002) * 20) * 5)
    bins = np.arange(lowest, 101)
    tallest = np.histogram(100 * shares, bins)[0].max()
    top = next(height for height in HEIGHTS if height >= tallest)

    def paint(pen: Pen) -> str:
        pen.curve(95, (0, 1.02 * top), replace(GUIDE, width=1.2))
        pen.text((95, 1.02 * top), "95%", TRUTH, va="bottom", nudge=(0, 2))
        return "A histogram of the share that each interval covers. It has a long tail to the left."

    step = 5 if lowest >= 65 else 20
    ticks = {float(x): f"{x}%" for x in range(100, lowest - 1, -step)}
    xlim, ylim = (lowest - 0.5, 100.5), (0, 1.12 * top)
    labels = "share of new cases that it covers", "samples"
    stage = shared(Stage, "Every sample’s interval", *labels, xlim, ylim, ticks)
    piles = clouds.piles(stage, 100 * shares, bins, shares >= 0.95, words="cover 95% or more.")
    return clouds.onto(stage.picture(paint), piles)


@kept
def rival_rules(
    samples: Repeats, m: Array, rules: Mapping[str, Array], labels: Sequence[str], seed: int
) -> tuple[Panel, Panel]:
    """Draws the margins and the coverage of three multipliers of σ², for an average of m cases.

    The `rules` come in this order: the right one, the one that divides all by m, and the mean's.
    """
    ts = two_sided_t(0.95, samples.df) * np.sqrt(samples.Sigma.item())
    right, all_divided, for_mean = rules
    curves = [
        bands.Curve(right, NEW, ts * np.sqrt(rules[right]), label_at=8),
        bands.Curve(all_divided, OTHER, ts * np.sqrt(rules[all_divided]), label_at=2, above=False),
        bands.Curve(for_mean, MEAN, ts * np.sqrt(rules[for_mean]), label_at=1, above=False),
    ]
    inks = [curve.ink for curve in curves]
    return bands.margins(labels, m, curves, log=True), _errors(samples, m, rules, inks, seed)


def _errors(
    samples: Repeats, m: Array, rules: Mapping[str, Array], inks: Sequence[Ink], seed: int
) -> Panel:
    """Each error is divided by its standard error, so a rule's limits are the same for all."""
    t, right = two_sided_t(0.95, samples.df), 1 / m + samples.h0
    standard_errors = np.sqrt(np.outer(right, samples.S[:, 0, 0]))
    errors = (averages(samples, m, seed) - samples.fitted[:, 0]) / standard_errors
    reach = 1.6 * t
    label = "error, divided by its standard error"
    stage = _strip("Three intervals for the average", label, (-reach, reach), 2 * FALLING)

    def paint(pen: Pen, i: int) -> str:
        found = []
        for row, (name, multipliers) in enumerate(rules.items()):
            ink = inks[row]
            half = t * np.sqrt(multipliers[i] / right[i])
            ends, height = (-half, half), FALLING * (1.76 - 0.32 * row)
            words = f"{name} covers {long_run(multipliers, right, samples.df)[i]:.0%}"
            pen.curve(ends, height, replace(ink, width=2.2))
            pen.segments(as_points(ends, 0), as_points(ends, FALLING), replace(ink, width=0.8))
            pen.text((0, height), words, ink, va="bottom", nudge=(0, 3))
            found.append(words)
        return f"Errors fall under three intervals. In the long run, {'; '.join(found)}."

    hits = abs(errors) <= t
    marks = clouds.dots(stage, as_points(errors, FALLING), hits, keep=FALLING, down=1, size=0.8)
    return clouds.onto(stage.film(range(len(m)), paint), marks)

"""Repeated samples with one outcome: each sample's own interval, against a truth that stays put."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mvlesson.figures import bands, calibration
from mvlesson.figures.pen import Pen
from mvlesson.figures.stage import Panel, Stage
from mvlesson.figures.style import GUIDE, MEAN, NEW, NEW_BAR, OTHER, TRUTH, Ink
from mvlesson.numeric import Repeats, Share
from mvlesson.numeric.arrays import Array
from mvlesson.quantiles import two_sided_t
from mvlesson.shared import kept, shared
from mvlesson.simulations.intervals import averages, covers, intervals, own_coverage

RUNGS = 25  # the latest samples are drawn; all are counted
REACH = 4.2  # of the outcome's axis, in standard deviations either side of the true mean
HEIGHTS = [k * 10**n for n in range(7) for k in (5, 7, 10, 15, 20, 30)]  # so that axes recur


def _span(samples: Repeats) -> tuple[float, float]:
    truth, reach = samples.truth.item(), REACH * np.sqrt(samples.Sigma.item())
    return truth - reach, truth + reach


def _strip(title: str, label: str, span: tuple[float, float], height: float) -> Stage:
    """Drawing axes is most of a picture's cost, and more samples leave them as they are."""
    return shared(Stage, title, label, "", span, (0, height), yticks={}, left=14)


@kept
def ladders(samples: Repeats, label: str) -> tuple[Panel, Panel]:
    """A rung per sample, with its new case: the mean's intervals, and then the new case's."""
    truth, span, new = samples.truth.item(), _span(samples), samples.new[-RUNGS:, 0]
    rungs = RUNGS - np.arange(len(new))[::-1]  # the latest on top

    def ladder(title: str, multiplier: float, ink: Ink) -> Panel:
        ends = intervals(samples, multiplier)[-RUNGS:]
        inside, marks = covers(ends, new), np.column_stack([new.clip(*span), rungs])

        def paint(pen: Pen) -> str:
            low, high = ends.clip(*span).T
            pen.segments(np.column_stack([low, rungs]), np.column_stack([high, rungs]), ink)
            pen.curve(truth, (0, RUNGS + 1), replace(TRUTH, width=0.8))
            pen.text((truth, RUNGS + 1), "true mean", TRUTH, va="bottom", nudge=(0, 1))
            pen.dots(marks[inside], TRUTH, 4.5)
            pen.crosses(marks[~inside], OTHER, 5.5)
            return f"{title}: {inside.sum()} of the latest {len(new)} cover their new case."

        return _strip(title, label, span, RUNGS + 3).picture(paint)

    return (
        ladder("Intervals for the mean", samples.h0, replace(MEAN, width=2.6, opacity=0.8)),
        ladder("Intervals for a new case", 1 + samples.h0, replace(NEW, width=1.4)),
    )


@kept
def own_shares(samples: Repeats, label: str) -> tuple[Panel, Panel]:
    """What the latest prediction interval covers of all new cases, and what every sample's does."""
    shares = own_coverage(samples)
    return _latest(samples, shares[-1], label), _histogram(shares)


def _latest(samples: Repeats, share: float, label: str) -> Panel:
    span, truth = _span(samples), samples.truth.item()
    ends = intervals(samples, 1 + samples.h0)[-1].clip(*span)

    def bell(low: float, high: float) -> tuple[Array, Array]:
        y = np.linspace(low, high, 61)
        return y, np.exp(-((y - truth) ** 2) / (2 * samples.Sigma.item()))

    def paint(pen: Pen) -> str:
        y, height = bell(*ends)
        pen.band(y, 0, height, replace(NEW, fill=0.25))
        pen.curve(*bell(*span), TRUTH)
        for end in ends:
            pen.curve(end, (0, 0.55), NEW)
        pen.text((truth, 1), "all new cases", TRUTH, va="bottom", nudge=(0, 3))
        pen.text((truth, 0.25), f"{share:.1%} inside", NEW)
        return f"The interval from {ends[0]:.4g} to {ends[1]:.4g} covers {share:.1%} of new cases."

    return _strip("The latest sample’s interval", label, span, 1.15).picture(paint)


def _histogram(shares: Array) -> Panel:
    lowest = min(80, int(shares.min() * 20) * 5)
    counts, bins = np.histogram(100 * shares, np.arange(lowest, 101))
    top = next(height for height in HEIGHTS if height >= counts.max())

    def paint(pen: Pen) -> str:
        for k in np.flatnonzero(counts):
            pen.box(bins[k : k + 2], (0, counts[k]), replace(NEW_BAR, width=0.6, dashes=None))
        pen.curve(95, (0, 1.08 * top), replace(GUIDE, width=1.2))
        pen.text((95, 1.08 * top), "95%", TRUTH, va="bottom", nudge=(0, 2))
        return (
            f"The samples' intervals cover from {shares.min():.1%} to {shares.max():.1%} of new "
            f"cases, and {shares.mean():.1%} on average."
        )

    ticks = {float(x): f"{x}%" for x in range(100, lowest - 1, -5 if lowest >= 65 else -20)}
    xlim, ylim = (lowest - 0.5, 100.5), (0, 1.2 * top)
    labels = "share of new cases that it covers", "samples"
    return shared(Stage, "Every sample’s interval", *labels, xlim, ylim, ticks).picture(paint)


@kept
def rival_rules(
    samples: Repeats, m: Array, rules: Mapping[str, Array], labels: Sequence[str], seed: int
) -> tuple[Panel, Panel]:
    """Three multipliers of σ² for the average of m cases: their margins, and what each covers.

    The `rules` come in this order: the right one, the one that divides all by m, and the mean's.
    """
    means = averages(samples, m, seed)
    ts = two_sided_t(0.95, samples.df) * np.sqrt(samples.Sigma.item())
    looks = (NEW, 8, True), (OTHER, 2, False), (MEAN, 1, False)
    curves = [
        bands.Curve(name, ink, ts * np.sqrt(ks), label_at, above)
        for (name, ks), (ink, label_at, above) in zip(rules.items(), looks, strict=True)
    ]
    coverage = {
        name: [Share.of(covers(intervals(samples, k), y)) for k, y in zip(ks, means, strict=True)]
        for name, ks in rules.items()
    }
    low = 0.1 if min(share.value for shares in coverage.values() for share in shares) > 0.1 else 0
    return (
        bands.margins(labels, m, curves, log=True),
        calibration.counted_coverage("Coverage of the average", coverage, low),
    )

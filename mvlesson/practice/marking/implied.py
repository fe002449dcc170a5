"""What an earlier answer implies for a value that the steps work out in another way.

A student who has a wrong covariance for the mean may add Σ to it, and never go back to h₀. These
routes are only for following an answer through, so no solution shows them.
"""

from collections.abc import Iterator
from itertools import permutations

from mvlesson.exact import Step, Value
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import named_for
from mvlesson.exact.simultaneous import FAMILIES, at
from mvlesson.exact.terms import Constant, Name, Term, by, first_entry, provided, s

# The kind of the student's answer, the kind of the value that it implies, and a formula for that
# value. In the formula, `s.own` is the answer, and every other name has its true value.
Route = tuple[str, str, Term]


def _between_targets() -> Iterator[Route]:
    """From one target's spread to another's: the same error is added, or the same factor."""
    for spread in ("cov", "var", "multiplier"):
        for a, b in permutations([Name(f"{target}_{spread}") for target in TARGETS], 2):
            yield a.name, b.name, b + s.own - a
            yield a.name, b.name, first_entry(s.own) / first_entry(a) * b


def _from_interval(kind: str, target: str, multiplier: str) -> Iterator[Route]:
    """An interval's half-width shows the multiplier used, and its centre the fitted value."""
    half_width = by(lambda ends: (ends[1] - ends[0]) / 2, s.own)
    used = half_width / first_entry(Name(f"{target}_se"))
    yield kind, multiplier, provided(used, lambda k: k > 1, "No table has so small a quantile.")
    yield kind, "fitted", by(sum, s.own) / 2


def _from_every_interval() -> Iterator[Route]:
    yield from _from_interval("mean_interval", "mean", "t")
    for kind, family in FAMILIES.items():
        yield from _from_interval(kind, family.target, family.multiplier)


def _between_statistics() -> Iterator[Route]:
    """A line's F is t², and any F is a fixed multiple of the odds R²/(1 − R²)."""
    odds = s.R2 / (1 - s.R2)
    for kind, F in (("slope_t", s.own**2), ("F", s.own)):
        own_odds = odds * F / s.F
        yield kind, "R2", own_odds / (1 + own_odds)
    yield "slope_t", "F", s.own**2
    yield "R2", "F", s.F * (s.own / (1 - s.own)) / odds


_ROUTES: tuple[Route, ...] = (
    *_between_targets(),
    ("slope", "SSE", s.Syy - s.own * s.Sxy),
    ("slope", "SSE", s.sum_y2 - s.intercept * s.sum_y - s.own * s.sum_xy),
    ("x0", "indicators", by(lambda x0: x0[:, 2:], s.own)),
    ("fitted", "contrast", s.contrast + first_entry(s.fitted - s.own)),
    ("h0", "total_h0", s.total_h0 + s.own - s.h0),
    ("h0", "difference_h0", s.difference_h0 + s.own - s.h0),
    *_from_every_interval(),
    *_between_statistics(),
)


def implied_by(step: Step, answer: Value) -> Iterator[tuple[str, Term]]:
    """Each value that this answer to the step gives: its name, and a formula for it."""
    if step.outcome is not None:  # One outcome's interval says nothing of the others.
        return
    for start, kind, formula in _ROUTES:
        name = named_for(step.case, kind)
        if start == step.kind and name != step.name:
            yield name, at(step.case, formula).where(own=Constant("", answer))

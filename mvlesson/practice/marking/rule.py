"""The rule: how far is an answer from a value, on that value's own scale?

docs/reference.md states it in full.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import isqrt

from mvlesson.exact import Working
from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.intervals import is_interval
from mvlesson.exact.notation import case_of, named_for, stem
from mvlesson.exact.values import is_count, root
from mvlesson.practice.marking import by_hand
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.rounding import (
    HUNDREDTH,
    Entries,
    entries,
    is_round,
    last_place,
    place,
)
from mvlesson.reading.arithmetic import amount, exact

RULE = (
    "You are right if you are exact, round to three figures, or come within 2% where the working "
    "needs rounding."
)
NEAR, FURTHEST = Fraction(2, 100), Fraction(5, 100)
_NOISE = Fraction(1, 10**8)  # what a calculator's ten digits can leave, relatively


@dataclass(frozen=True)
class Typed:
    """An answer's entries, in the unit that was asked for."""

    entries: Entries
    per: Fraction = Fraction(1)  # how many of the student's units make one of those

    @cached_property
    def by_decimals(self) -> Entries:
        """Half a unit in each entry's last place, if that is the second decimal or a later one."""
        return [self.half_unit(entry, HUNDREDTH) for entry in self.entries]

    def half_unit(
        self, entry: Fraction, coarsest: Fraction, within: Fraction | int = 0
    ) -> Fraction:
        """In its last place, as it was typed."""
        return last_place(entry * self.per, coarsest, within and within * self.per) / (2 * self.per)


@dataclass(frozen=True, eq=False)
class Target:
    """One result of a working. `slack` is what the givens' last digits leave open."""

    working: Working
    name: str
    slack: Errors = field(default_factory=dict)

    @cached_property
    def entries(self) -> Entries:
        return entries(self.working[self.name])

    @cached_property
    def scales(self) -> Entries:
        true = self.entries
        if is_interval(self.name):
            return [abs(true[i | 1] - true[i & ~1]) / 2 for i in range(len(true))]
        if self._possible is is_covariance:
            variances = [abs(entry) for entry in true[:: isqrt(len(true)) + 1]]
            pairs = product(variances, repeat=2)
            return [a if a == b else amount(root(exact(a * b))) for a, b in pairs]
        return [abs(entry) for entry in true]

    @cached_property
    def is_count(self) -> bool:
        return self._possible is is_count

    def rounded(self, typed: Typed) -> list[bool]:
        """Entry by entry, whether it is this value, exactly or as rounded."""
        gaps = self._gaps(typed.entries)
        return [not gap or abs(gap) <= self._own_rounding(typed, i) for i, gap in enumerate(gaps)]

    def is_near(self, other: Entries) -> bool:
        """Within 2% of the scale. That means nothing for a count or a fitted value."""
        pairs = zip(self._gaps(other), self.scales, strict=True)
        measurable = not self.is_count and not self._is_fitted
        return measurable and all(abs(gap) <= NEAR * scale for gap, scale in pairs)

    def hides(self, mistaken: Entries) -> bool:
        """A mistake does no harm if it is near, or is small and the givens leave it open."""
        sizes = zip(self._split(self._gaps(mistaken)), self.left_open, self.scales, strict=True)
        is_open = all(abs(gap) <= min(reach, scale / 4) for gap, reach, scale in sizes)
        return is_open or self.is_near(mistaken)

    def fits(self, typed: Typed) -> bool:
        """Whether the answer would be correct if this were the right value."""
        return all(
            gap <= own or (not self.is_count and self._allows(typed, i, gap, own))
            for i, gap, own in self._misses(typed)
        )

    def could_come_from(self, typed: Typed, errors: Errors) -> bool:
        """Whether such errors in earlier values could move the result this far."""
        reach = self._reach(errors)
        return all(gap <= own + reach[i] for i, gap, own in self._misses(typed))

    def distance(self, typed: Typed, scales: Entries) -> Fraction:
        """The furthest entry's gap, beyond its own rounding, as a share of its scale."""
        shares = (
            (abs(gap) - self._own_rounding(typed, i)) / (scales[i] or max(scales) or 1)
            for i, gap in enumerate(self._gaps(typed.entries))
            if gap
        )
        return max([Fraction(0), *shares])

    def _misses(self, typed: Typed) -> Iterator[tuple[int, Fraction, Fraction]]:
        """Each entry's place, its gap, and what its own rounding explains.

        They come last first, so a half-width is tried before its centre, which is slower to judge.
        """
        for i, gap in reversed(list(enumerate(self._split(self._gaps(typed.entries))))):
            ends = (i & ~1, i | 1) if is_interval(self.name) else (i,)
            owns = [self._own_rounding(typed, end) for end in ends]
            yield i, abs(gap), sum(owns, Fraction(0)) / len(owns)

    def _allows(self, typed: Typed, i: int, gap: Fraction, own: Fraction) -> bool:
        """Whether one gap is allowed. `own` is what the answer's own rounding explains."""
        if self._is_fitted or (is_interval(self.name) and i % 2 == 0):
            moved = own + self._centre_moves(typed, i, own)
            return gap <= moved or gap <= moved + self.left_open[i]
        scale = self.scales[i]
        near = gap <= own + NEAR * scale or (
            gap <= FURTHEST * scale and gap <= own + self._drift[i]
        )
        if near and self._was_rounded(typed):
            return True
        return gap <= own + self.left_open[i]

    def _was_rounded(self, typed: Typed) -> bool:
        """A matrix that comes out exactly may still be scaled as a whole, by a rounded 1/ν."""
        if self._would_round or not self._by_reciprocal:
            return self._would_round
        factor = typed.entries[0] / (self.entries[0] or 1)
        sizes = zip(typed.entries, self.entries, self.scales, strict=True)
        return all(abs(t - factor * v) <= HUNDREDTH + NEAR / 4 * scale for t, v, scale in sizes)

    @cached_property
    def _would_round(self) -> bool:
        return by_hand.would_round(self.working, self.name)

    @cached_property
    def _by_reciprocal(self) -> bool:
        on_route = self.working.behind(self.name) >= {"E", "df"} and len(self.entries) > 1
        return on_route and not is_round(1 / amount(self.working["df"]))

    @cached_property
    def _drift(self) -> Entries:
        reach = self._reach(by_hand.two_decimals(self.working, self.name))
        share = self._by_reciprocal and HUNDREDTH / 2 * amount(self.working["df"])
        return [size + share * scale for size, scale in zip(reach, self.scales, strict=True)]

    @cached_property
    def left_open(self) -> Entries:
        return self._reach(self.slack)

    def _centre_moves(self, typed: Typed, i: int, own: Fraction) -> Fraction:
        """By rounding the coefficients; and for a centre, by the rounding that it shows itself."""
        if self._is_fitted:
            return self._fitted[i][1]
        outcome = self.name.rpartition("_")[2]  # as in mean_interval_2
        fitted, move = self._fitted[i // 2 + (int(outcome) - 1 if outcome.isdigit() else 0)]
        coarsest = max(place(fitted * typed.per), HUNDREDTH)
        shown = typed.half_unit(self._split(typed.entries)[i], coarsest, own)
        most = by_hand.written_down(fitted, move, FURTHEST)
        return min(most, move + max(shown, NEAR * self.scales[i]))

    @cached_property
    def _fitted(self) -> list[tuple[Fraction, Fraction]]:
        """Each outcome's fitted value, and how far rounding its coefficients moves it."""
        name = named_for(case_of(self.name), "fitted")
        moves = by_hand.rounding_of_fitted(self.working, name, FURTHEST)
        return list(zip(entries(self.working[name]), moves, strict=True))

    def _reach(self, errors: Errors) -> Entries:
        """How far all these errors together could move the result."""
        names, reach = self.working.behind(self.name), [Fraction(0)] * len(self.entries)
        relevant = {name: sizes for name, sizes in errors.items() if name in names}
        for moved in by_hand.nudged(self.working.to(self.name), relevant):
            if self.name in moved.values:
                moves = self._split(self._gaps(entries(moved[self.name])))
                reach = [total + abs(move) for total, move in zip(reach, moves, strict=True)]
        return reach

    def _own_rounding(self, typed: Typed, i: int) -> Fraction:
        """Half a unit in an entry's last place, if that is a place to which it may be rounded."""
        if self.is_count:
            return Fraction(0)
        true = self.entries[i]
        return max(
            typed.half_unit(typed.entries[i], place(true * typed.per)),
            min(typed.by_decimals[i], FURTHEST * self.scales[i]),
            _NOISE * (abs(true) or max(map(abs, self.entries))),
        )

    def _gaps(self, other: Entries) -> Entries:
        return [a - b for a, b in zip(other, self.entries, strict=True)]

    def _split(self, ends: Entries) -> Entries:
        """Each interval as its centre and its half-width."""
        if not is_interval(self.name):
            return ends
        pairs = zip(ends[::2], ends[1::2], strict=True)
        return [size for low, high in pairs for size in ((low + high) / 2, (high - low) / 2)]

    @property
    def _is_fitted(self) -> bool:
        return stem(self.name) == "fitted"

    @property
    def _possible(self) -> object:
        return next((step.possible for step in self.working.steps if step.name == self.name), None)

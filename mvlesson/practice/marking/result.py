"""A result as marking sees it: its entries, their scales, and how far an answer is from them.

A matrix's entries are listed row by row. An interval's entries are its lower and upper ends, with
one such pair for each outcome.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import isqrt

from mvlesson.exact import Step, Working
from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.notation import named_for
from mvlesson.exact.values import Matrix, all_positive, is_count, root
from mvlesson.practice.marking.rounding import (
    HUNDREDTH,
    ZERO,
    Entries,
    cut_off,
    entries,
    last_place,
    place,
)
from mvlesson.reading.arithmetic import amount, exact

# Both are shares of an entry's scale.
NEAR = Fraction(2, 100)  # the tolerance, where a hand calculation would have to round
FURTHEST = Fraction(5, 100)  # the ceiling, which no allowance passes

_CALCULATOR_ERROR = Fraction(1, 10**8)  # the relative error that ten digits can leave


@dataclass(frozen=True)
class Typed:
    """An answer's entries, in the unit that was asked for.

    They are numbers, so trailing zeros do not count: 24.40 is marked just as 24.4 is. A student who
    rounds to three figures and pads to two decimals has done nothing that should cost marks.
    """

    entries: Entries
    per: Fraction = Fraction(1)  # how many of the student's units make one of those asked for

    @cached_property
    def by_decimals(self) -> Entries:
        """How far each entry may have been moved by rounding it to two or more decimals."""
        return [self.half_unit(entry, HUNDREDTH) for entry in self.entries]

    def half_unit(self, entry: Fraction, coarsest: Fraction) -> Fraction:
        """Half a unit in the entry's last place, taking that place as `coarsest` or a finer one."""
        return last_place(entry * self.per, coarsest) / (2 * self.per)


@dataclass(frozen=True, eq=False)
class Result:
    """One step's value in a working."""

    working: Working
    step: Step

    @property
    def name(self) -> str:
        return self.step.name

    @cached_property
    def entries(self) -> Entries:
        return entries(self.working[self.name])

    @property
    def is_count(self) -> bool:
        return self.step.possible is is_count

    @property
    def is_fitted(self) -> bool:
        return self.step.kind == "fitted"

    @cached_property
    def rests_on_fitted(self) -> bool:
        """Whether it is a fitted value, or an interval that is centred on one.

        An interval for a slope is not, and neither is one that has been transformed back.
        """
        if not self.step.is_interval:
            return self.is_fitted
        fitted = self.working.values.get(named_for(self.step.case, "fitted"))
        if fitted is None:
            return False
        values = entries(fitted)
        if self.step.outcome is not None:
            values = values[self.step.outcome : self.step.outcome + 1]
        return self.measures(self.entries)[::2] == values

    # Scales

    @cached_property
    def scales(self) -> Entries:
        """What each entry's error is measured against.

        | Entry | Scale |
        | --- | --- |
        | that of a step with a `scale`, such as R² | that scale, if it can be worked |
        | an interval's end | the interval's half-width |
        | a fitted value | the half-width of the interval for the mean, if there is one |
        | Cᵢⱼ of a covariance matrix | √(Cᵢᵢ Cⱼⱼ) |
        | any other | its own size |
        """
        stated = self.step.scale
        if stated is not None and self.working.values.keys() >= set(stated.names):
            return entries(stated.value(self.working.values))
        if self.step.is_interval:
            scales = []
            for half_width in _half_widths(self.entries):
                scales += [half_width, half_width]
            if self.step.possible is all_positive:
                # Transformed back from logarithms, the lower end can be far below the half-width.
                return [min(scale, end) for scale, end in zip(scales, self.entries, strict=True)]
            return scales
        if self.is_fitted and self.margins:
            return self.margins
        if self.step.possible is is_covariance:
            side = isqrt(len(self.entries))
            variances = [abs(entry) for entry in self.entries[:: side + 1]]
            return [_geometric_mean(a, b) for a, b in product(variances, repeat=2)]
        return [abs(entry) for entry in self.entries]

    @cached_property
    def margins(self) -> Entries:
        """Each outcome's half-width of the interval for the mean. Empty if there is no interval."""
        interval = self.working.values.get(named_for(self.step.case, "mean_interval"))
        if interval is None:
            return []
        return _half_widths(entries(interval))

    @property
    def takes_percentages(self) -> bool:
        """Whether "2% out" means anything. It does not for a count, or a lone fitted value.

        A fitted value's size depends on where y's zero is, so only its interval gives it a scale.
        """
        if self.is_fitted:
            return bool(self.margins)
        return not self.is_count

    def is_near(self, other: Entries) -> bool:
        """Whether every entry of `other` is within 2% of its scale."""
        if not self.takes_percentages:
            return False
        rows = zip(other, self.entries, self.scales, strict=True)
        return all(abs(entry - true) <= NEAR * scale for entry, true, scale in rows)

    # The answer's own rounding

    def rounds_to(self, typed: Typed) -> bool:
        """Whether the answer is this very value, exact or rightly rounded in every entry."""
        return not self.has_no_width(typed) and not any(self.misses(typed))

    def cuts_off_to(self, typed: Typed) -> bool:
        """Whether the answer is this value with its last digits dropped. A count must be whole."""
        if self.is_count or self.has_no_width(typed):
            return False
        return cut_off(typed.entries, self.entries)

    def misses(self, typed: Typed) -> Entries:
        """How far each entry is from this value, beyond what its own rounding explains."""
        misses = []
        for i, (answer, true) in enumerate(zip(typed.entries, self.entries, strict=True)):
            if answer == true:
                misses.append(ZERO)
            else:
                misses.append(max(abs(answer - true) - self.own_rounding(typed, i), ZERO))
        return misses

    def own_rounding(self, typed: Typed, i: int) -> Fraction:
        """How far entry i may have been moved by rounding the answer itself.

        It may be rounded to three or more figures. It may also be rounded to two or more decimals,
        if that moves it by no more than 5% of its scale. A count may not be rounded.
        """
        if self.is_count:
            return ZERO
        by_decimals = min(typed.by_decimals[i], FURTHEST * self.scales[i])
        return max(self.rounding_by_figures(typed, i), by_decimals)

    def rounding_by_figures(self, typed: Typed, i: int) -> Fraction:
        """How far entry i may have been moved by rounding it to three or more figures."""
        true = self.entries[i]
        half_unit = typed.half_unit(typed.entries[i], place(true * typed.per))
        # A calculator may leave a trace where 0 belongs, in proportion to the other entries.
        size = abs(true) if true else max(map(abs, self.entries))
        return max(half_unit, _CALCULATOR_ERROR * size)

    # Measures. An interval is judged by its centre and its half-width, and not by its ends. So
    # those are its two measures. Any other result's measures are just its entries.

    def measures(self, values: Entries) -> Entries:
        """The measures of any entries that are laid out as this result's are."""
        if not self.step.is_interval:
            return values
        measures = []
        for low, high in zip(values[::2], values[1::2], strict=True):
            measures += [(low + high) / 2, (high - low) / 2]
        return measures

    @cached_property
    def measure_scales(self) -> Entries:
        """Each measure's scale. A centre that is a fitted value has that value's scale."""
        scales = list(self.scales)
        if self.step.is_interval and self.rests_on_fitted and self.margins:
            for row, (centre, _) in enumerate(self.rows_by_outcome):
                scales[centre] = self.margins[self.outcome_of(row)]
        return scales

    def gaps(self, other: Entries) -> Entries:
        """How far each measure of `other` is from this result's."""
        pairs = zip(self.measures(other), self.measures(self.entries), strict=True)
        return [abs(a - b) for a, b in pairs]

    def measure_rounding(self, typed: Typed, i: int) -> Fraction:
        """How far measure i may have been moved by rounding the answer itself."""
        if not self.step.is_interval:
            return self.own_rounding(typed, i)
        low, high = self.rows_by_outcome[i // 2]
        return (self.own_rounding(typed, low) + self.own_rounding(typed, high)) / 2

    @cached_property
    def rows_by_outcome(self) -> list[tuple[int, ...]]:
        """The places of the entries in each row: an interval's two ends, or one fitted value.

        Any other result has no such rows.
        """
        if self.step.is_interval:
            return [(i, i + 1) for i in range(0, len(self.entries), 2)]
        if self.is_fitted:
            return [(i,) for i in range(len(self.entries))]
        return []

    def outcome_of(self, row: int) -> int:
        """Which outcome a row is for. A step may be about one outcome alone."""
        return row if self.step.outcome is None else self.step.outcome

    # Impossible answers

    def is_possible(self, typed: Typed) -> bool:
        """Whether any data could give a value that rounds to this answer."""
        if self.step.is_interval:
            return not self.has_no_width(typed)
        if self.step.least is not None:
            return typed.entries[0] + self.own_rounding(typed, 0) >= self._least()
        if self.step.possible is is_covariance:
            return self._could_be_a_covariance(typed)
        return True

    def has_no_width(self, typed: Typed) -> bool:
        """Whether an interval's ends have met or crossed, though the true ones differ.

        1230 to 1230 does not stand for 1231 to 1234, though each end is right to three figures.
        """
        if not self.step.is_interval:
            return False
        rows = zip(typed.entries[::2], typed.entries[1::2], self.scales[::2], strict=True)
        return any(low >= high and half_width != 0 for low, high, half_width in rows)

    def _could_be_a_covariance(self, typed: Typed) -> bool:
        """Whether it is one, with the largest variances and least covariances that round to it."""
        side = isqrt(len(typed.entries))
        favourable = []
        for i, j in product(range(side), repeat=2):
            here, mirrored = i * side + j, j * side + i
            entry = (typed.entries[here] + typed.entries[mirrored]) / 2
            room = max(self.own_rounding(typed, here), self.own_rounding(typed, mirrored))
            if i == j:
                favourable.append(entry + room)
            elif entry > 0:
                favourable.append(max(entry - room, ZERO))
            else:
                favourable.append(min(entry + room, ZERO))
        return is_covariance(Matrix(side, side, [exact(entry) for entry in favourable]))

    def _least(self) -> Fraction:
        """The step's lower bound, such as 1/n for h₀. It is 0 if this working itself gives less."""
        assert self.step.least
        try:
            least = amount(self.step.least.value(self.working.values))
        except ValueError:  # A printed inverse may be rounded so far that it cannot be inverted.
            return ZERO
        return least if least <= self.entries[0] else ZERO


def _half_widths(ends: Entries) -> Entries:
    return [abs(high - low) / 2 for low, high in zip(ends[::2], ends[1::2], strict=True)]


def _geometric_mean(a: Fraction, b: Fraction) -> Fraction:
    return a if a == b else amount(root(exact(a * b)))

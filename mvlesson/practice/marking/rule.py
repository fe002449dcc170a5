"""The marking rule: which answers a result accepts. docs/reference.md states it too.

An answer is accepted if it is the true value, exact or rightly rounded (see `result`). Failing
that, it must be a possible value, and one of these must hold.

1. Every entry is within its allowance, beyond the answer's own rounding. That is the largest of
   these, and never more than 5% of the entry's scale:
   - 2% of the scale, if a hand calculation would have to round;
   - as far as keeping two decimals on the way could move it, in the same case;
   - as far as the givens' last digits leave it open.
2. A fitted value, alone or as an interval's centre, may instead be on the short list of those that
   rounding the coefficients gives (see `coefficients`).
3. A matrix that comes from E/ν may have been scaled as a whole by a rounded 1/ν.

`print(target)` shows what all this comes to for one result.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from mvlesson.exact.notation import named_for
from mvlesson.practice.marking import by_hand
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.coefficients import ShortList
from mvlesson.practice.marking.result import FURTHEST, NEAR, Result, Typed
from mvlesson.practice.marking.rounding import HABITS, HUNDREDTH, ZERO, Entries, entries
from mvlesson.reading.arithmetic import amount

RULE = (
    "Give an exact answer, or at least 3 significant figures. Small errors that come from rounding "
    "are accepted."
)
# A fitted value that has no interval is allowed no more than this share of its own size.
_WITHOUT_INTERVAL = Fraction(1, 1000)
# Rounding to three figures moves a number by no more than this share of it.
_BY_THREE_FIGURES = Fraction(1, 200)


class Allowance(NamedTuple):
    size: Fraction
    why: str


@dataclass(frozen=True, eq=False)
class Target(Result):
    """A result, and the answers that it accepts."""

    slack: Errors = field(default_factory=dict)  # how far each given may be out, if it was rounded

    def fits(self, typed: Typed) -> bool:
        """Whether the answer would be correct if this were the right value."""
        if self._is_plainly_wrong(typed):
            return False
        if self.rounds_to(typed):
            return True
        is_near_enough = all(self.accepted(typed)) or self._is_scaled(typed)
        return is_near_enough and self.is_possible(typed)

    def accepted(self, typed: Typed) -> list[bool]:
        """For each entry, whether it is within its allowance or on the short list."""
        if self.has_no_width(typed):
            return [False] * len(self.entries)
        # The allowances are slow to work out, so the entries that need none are settled first.
        fine = [self._is_plainly_right(typed, i, miss) for i, miss in enumerate(self.misses(typed))]
        # The two ends of an interval are judged together, and any other entry alone.
        groups = self.rows_by_outcome or [(i,) for i in range(len(fine))]
        for row, places in enumerate(groups):
            if all(fine[i] for i in places):
                continue
            if self._is_allowed(typed, places) or self.is_listed(typed, row):
                for i in places:
                    fine[i] = True
        return fine

    def _is_plainly_right(self, typed: Typed, i: int, miss: Fraction) -> bool:
        """Whether entry i is rightly rounded, or within 2% where a hand calculation would round."""
        if miss == 0:
            return True
        is_near = miss <= NEAR * self.scales[i]
        return is_near and self._is_under_ceiling(typed, i) and self.has_tolerance

    def _is_plainly_wrong(self, typed: Typed) -> bool:
        """Whether it is twice as far out as rounding and an allowance together could put it.

        This only saves time on the many slips that are nowhere near. It passes over fitted values
        and intervals' centres, because the short list can reach further.
        """
        if self.is_fitted:
            return False
        gaps = self.gaps(typed.entries)
        rounding = _BY_THREE_FIGURES * max(map(abs, self.entries))
        half_widths = range(1, len(gaps), 2)
        places = half_widths if self.step.is_interval else range(len(gaps))
        return any(gaps[i] > 2 * (rounding + FURTHEST * self.scales[i]) for i in places)

    # 1. Allowances

    @cached_property
    def allowances(self) -> list[Allowance]:
        """For each measure, the largest of the allowances that apply. They never add up."""
        largest = []
        for i, scale in enumerate(self.measure_scales):
            found = [Allowance(ZERO, "no rounding is needed")]
            if self.has_tolerance:
                found.append(Allowance(NEAR * scale, "2%, as the working needs rounding"))
                moved = min(self._moved_by_two_decimals[i], FURTHEST * scale)
                found.append(Allowance(moved, "keeping two decimals"))
            elif self.is_fitted and self._has_worked_coefficients and self.needs_rounding:
                found.append(
                    Allowance(_WITHOUT_INTERVAL * scale, "0.1%, as the fit needs rounding")
                )
            if not self.is_count:
                ceiling = FURTHEST if self.takes_percentages else _WITHOUT_INTERVAL
                moved = min(self.moved_by_givens[i], ceiling * scale)
                found.append(Allowance(moved, "the last digits of the givens"))
            largest.append(max(found, key=lambda allowance: allowance.size))
        return largest

    @cached_property
    def has_tolerance(self) -> bool:
        """Whether an answer may be 2% out."""
        return self.takes_percentages and self.needs_rounding

    @cached_property
    def needs_rounding(self) -> bool:
        """Whether a hand calculation of this result would have to round on the way."""
        return by_hand.would_round(self.working, self.name)

    def moved_by(self, errors: Errors) -> Entries:
        """How far such errors in earlier values could move each measure."""
        return by_hand.reach(self.working, self.name, errors, self.measures)

    @cached_property
    def moved_by_givens(self) -> Entries:
        return self.moved_by(self.slack)

    @cached_property
    def _moved_by_two_decimals(self) -> Entries:
        return self.moved_by(by_hand.two_decimals(self.working, self.name))

    @cached_property
    def _has_worked_coefficients(self) -> bool:
        return any(step.kind in ("slope", "B") for step in self.working.to(self.name).steps)

    def is_within_allowance(self, typed: Typed, i: int) -> bool:
        """Whether measure i is within its allowance, beyond the answer's own rounding."""
        miss = self.gaps(typed.entries)[i] - self.measure_rounding(typed, i)
        if miss <= 0:
            return True
        if miss > FURTHEST * self.measure_scales[i]:  # No allowance is so large.
            return False
        return miss <= self.allowances[i].size

    def _is_allowed(self, typed: Typed, places: tuple[int, ...]) -> bool:
        """Whether one entry, or an interval, is under the ceiling and within its allowances."""
        if not all(self._is_under_ceiling(typed, i) for i in places):
            return False
        return all(self.is_within_allowance(typed, i) for i in places)

    def _is_under_ceiling(self, typed: Typed, i: int, shift: Fraction = ZERO) -> bool:
        """Whether entry i is within 5% of its scale from the true entry, moved by `shift`.

        Rounding the answer to two decimals counts towards the 5%, but to three figures does not.
        """
        gap = abs(typed.entries[i] - (self.entries[i] + shift))
        return gap <= self.rounding_by_figures(typed, i) + FURTHEST * self.scales[i]

    # 2. The short list

    def listed(self, row: int, anywhere: bool = False) -> frozenset[Fraction]:
        """The fitted values, or the centres of an interval, that rounding the coefficients gives.

        Those outside the interval for the mean are left out, unless `anywhere` is set.
        """
        if not self.rests_on_fitted:
            return frozenset()
        name, outcome = named_for(self.step.case, "fitted"), self.outcome_of(row)
        if self.step.is_interval:
            values = self._short_list.centres(outcome)
        else:
            values = self._short_list.fitted_values(outcome)
        if anywhere or not self.margins:
            return values
        true, margin = entries(self.working[name])[outcome], self.margins[outcome]
        low, high = true - margin, true + margin
        return frozenset(value for value in values if low <= value <= high)

    @cached_property
    def _short_list(self) -> ShortList:
        # With no interval to bound the list, no coefficient may be moved by more than 5%.
        furthest = None if self.margins else FURTHEST
        return ShortList(self.working, named_for(self.step.case, "fitted"), furthest)

    def listed_matches(self, typed: Typed, row: int, anywhere: bool = False) -> list[Fraction]:
        """The listed values that round to the answer's fitted value, or its centre, in this row."""
        i = self.rows_by_outcome[row][0]
        answer, rounding = self.measures(typed.entries)[i], self.measure_rounding(typed, i)
        low, high = answer - rounding, answer + rounding
        return [value for value in self.listed(row, anywhere) if low <= value <= high]

    def is_listed(self, typed: Typed, row: int, anywhere: bool = False) -> bool:
        """Whether a fitted value is on the list, or an interval is rightly put round such a one."""
        if self.is_fitted:
            return bool(self.listed_matches(typed, row, anywhere))
        if not self.step.is_interval:
            return False
        ends = self.rows_by_outcome[row]
        centre, half_width = ends  # The measures have the same places as the ends.
        if not self.is_within_allowance(typed, half_width):
            return False
        true_centre = self.measures(self.entries)[centre]
        for listed in self.listed_matches(typed, row, anywhere):
            if all(self._is_under_ceiling(typed, end, listed - true_centre) for end in ends):
                return True
        return False

    # 3. A rounded 1/ν

    @cached_property
    def factors(self) -> set[Fraction]:
        """What a matrix that comes from E/ν is multiplied by, if 1/ν is rounded first."""
        if len(self.entries) == 1 or not self.working.behind(self.name) >= {"E", "df"}:
            return set()
        df = amount(self.working["df"])
        factors = {habit(1 / df) * df for habit in HABITS}
        return {factor for factor in factors if 0 < abs(factor - 1) <= FURTHEST}

    def _is_scaled(self, typed: Typed) -> bool:
        """Whether it is the true matrix times such a factor, to two decimals or three figures."""
        rows = list(zip(typed.entries, self.entries, self.scales, strict=True))
        if any(abs(answer - true) > FURTHEST * scale for answer, true, scale in rows):
            return False
        for factor in self.factors:
            if all(
                abs(answer - factor * true) <= HUNDREDTH + _BY_THREE_FIGURES * scale
                for answer, true, scale in rows
            ):
                return True
        return False

    def __str__(self) -> str:
        lines = []
        for i, true in enumerate(self.measures(self.entries)):
            what = f"entry {i + 1}"
            if self.step.is_interval:
                what = "centre" if i % 2 == 0 else "half-width"
            size, why = self.allowances[i]
            lines.append(f"{what}: {float(true):.6g} ± {float(size):.3g} ({why})")
        for row in range(len(self.rows_by_outcome)):
            listed = self.listed(row)
            if len(listed) > 1:
                what = "the centre" if self.step.is_interval else f"entry {row + 1}"
                lines.append(f"or, from rounded coefficients, {what}: {_in_order(listed)}")
        if self.step.is_interval:
            lines.append("or each end within 2% of the half-width")
        if self.factors and not self.has_tolerance:
            lines.append(f"or, from a rounded 1/ν, all of it times: {_in_order(self.factors)}")
        return "\n".join(lines)


def _in_order(values: Collection[Fraction]) -> str:
    return ", ".join(dict.fromkeys(f"{float(value):.7g}" for value in sorted(values)))

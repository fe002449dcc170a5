"""The rule: what each entry of a result accepts. docs/reference.md states it in words.

An entry accepts its exact value, and anything within one allowance of that, beyond the answer's
own rounding. The allowance never passes 5% of the entry's scale. A fitted value, and an interval's
centre, also accept a short list of values. `print(target)` shows all this.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from mvlesson.exact.notation import named_for
from mvlesson.practice.marking import by_hand, coefficients
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.result import FURTHEST, NEAR, Result, Typed
from mvlesson.practice.marking.rounding import (
    HABITS,
    HUNDREDTH,
    Entries,
    entries,
)
from mvlesson.reading.arithmetic import amount

RULE = (
    "Give an exact answer, or at least 3 significant figures. Small errors that come from rounding "
    "are accepted."
)
_WITHOUT_INTERVAL = Fraction(1, 1000)  # the most that is allowed of a fitted value that has none
_ZERO = Fraction(0)


class Allowance(NamedTuple):
    size: Fraction
    why: str


@dataclass(frozen=True, eq=False)
class Target(Result):
    """A result, and what it accepts. `slack` is what the givens' last digits leave open."""

    slack: Errors = field(default_factory=dict)

    # What is accepted

    @cached_property
    def allowances(self) -> list[Allowance]:
        """For each measure, the largest of the allowances that apply. They never add up."""
        found = [[Allowance(_ZERO, "no rounding is needed")] for _ in self.entries]
        if self.has_tolerance:
            drift = self._reach(by_hand.two_decimals(self.working, self.name))
            for each, scale, moved in zip(found, self._measures_scales, drift, strict=True):
                each.append(Allowance(NEAR * scale, "2%, as the working needs rounding"))
                each.append(Allowance(min(moved, FURTHEST * scale), "keeping two decimals"))
        elif self.is_fitted and self._has_worked_coefficients and self._would_round:
            for each, size in zip(found, self.scales, strict=True):
                each.append(Allowance(_WITHOUT_INTERVAL * size, "0.1%, as the fit needs rounding"))
        for each, moved in zip(found, self._left_open, strict=True):
            each.append(Allowance(moved, "the last digits of the givens"))
        return [max(each, key=lambda allowance: allowance.size) for each in found]

    @cached_property
    def _left_open(self) -> Entries:
        """The allowance for the givens' last digits."""
        most = FURTHEST if self._is_measured else _WITHOUT_INTERVAL
        pairs = zip(self._moved_by_givens, self._measures_scales, strict=True)
        return [_ZERO if self.is_count else min(moved, most * scale) for moved, scale in pairs]

    @cached_property
    def _moved_by_givens(self) -> Entries:
        return self._reach(self.slack)

    def listed(self, row: int, anywhere: bool = False) -> frozenset[Fraction]:
        """The fitted values, or an interval's centres, that rounding the coefficients gives.

        Those outside the mean's interval are left out, unless `anywhere` is set.
        """
        name, outcome = named_for(self.step.case, "fitted"), self._outcome(row)
        if name not in self.working.values:
            return frozenset()
        furthest = None if self._margins else FURTHEST
        values = coefficients.fitted_values(self.working, name, outcome, furthest)
        if self.step.is_interval:
            values = coefficients.as_centres(values)
        if anywhere or not self._margins:
            return values
        true, margin = entries(self.working[name])[outcome], self._margins[outcome]
        low, high = true - margin, true + margin
        return frozenset(value for value in values if low <= value <= high)

    @cached_property
    def factors(self) -> set[Fraction]:
        """E/ν may come out exactly, and yet be scaled as a whole by a rounded 1/ν."""
        if len(self.entries) == 1 or not self.working.behind(self.name) >= {"E", "df"}:
            return set()
        df = amount(self.working["df"])
        scaled = {habit(1 / df) * df for habit in HABITS}
        return {factor for factor in scaled if 0 < abs(factor - 1) <= FURTHEST}

    def __str__(self) -> str:
        lines = []
        for i, true in enumerate(self._measures(self.entries)):
            what = ("centre", "half-width")[i % 2] if self.step.is_interval else f"entry {i + 1}"
            size, why = self.allowances[i]
            lines.append(f"{what}: {float(true):.6g} ± {float(size):.3g} ({why})")
        for row in self._rows:
            if len(listed := self.listed(row)) > 1:
                what = "the centre" if self.step.is_interval else f"entry {row + 1}"
                lines.append(f"or, from rounded coefficients, {what}: {_in_order(listed)}")
        if self.step.is_interval:
            lines.append("or each end within 2% of the half-width")
        if self.factors and not self.has_tolerance:
            lines.append(f"or, from a rounded 1/ν, all of it times: {_in_order(self.factors)}")
        return "\n".join(lines)

    # Whether an answer is accepted

    def fits(self, typed: Typed) -> bool:
        """Whether the answer would be correct if this were the right value."""
        if self._is_far(typed):
            return False
        if all(self.rounded(typed)):
            return True
        if not (all(self.accepted(typed)) or self._is_scaled(typed)):
            return False
        return self.is_possible(typed)

    def accepted(self, typed: Typed) -> list[bool]:
        """Entry by entry, whether it is within its allowance or on the short list."""
        if self._is_collapsed(typed):
            return [False] * len(self.entries)
        # The allowances are slow to work out, so the plain cases are settled first.
        fine = [
            not miss
            or (
                miss <= NEAR * self.scales[i]
                and self._is_under_ceiling(typed, i)
                and self.has_tolerance
            )
            for i, miss in enumerate(self._misses(typed))
        ]
        groups = self._rows or {i: (i,) for i in range(len(fine))}
        for row, places in groups.items():
            if all(fine[i] for i in places):
                continue
            if self._is_allowed(typed, places) or self._is_listed(typed, row):
                for i in places:
                    fine[i] = True
        return fine

    def distance(self, typed: Typed, scales: Entries) -> Fraction:
        """The furthest entry's gap, as a share of its scale.

        That is beyond its own rounding, and beyond what rounding the coefficients has done.
        """
        misses = self._misses(typed)
        for row, places in self._rows.items():
            if any(misses[i] > NEAR * self.scales[i] for i in places) and self._centres(typed, row):
                last = places[-1]  # for an interval, the measure there is its half-width
                width = self._gaps(typed.entries)[last] - self._rounding(typed, last)
                for i in places:
                    misses[i] = max(width, _ZERO) if self.step.is_interval else _ZERO
        pairs = zip(misses, scales, strict=True)
        return max(miss / (scale or max(scales) or 1) for miss, scale in pairs)

    def can_be_told_from(self, other: Entries, typed: Typed) -> bool:
        """Whether the answer has enough digits to show that it is that value and not this."""
        gaps = (abs(a - b) for a, b in zip(other, self.entries, strict=True))
        return any(gap > self._own_rounding(typed, i) for i, gap in enumerate(gaps))

    def centre_and_width(self, typed: Typed) -> tuple[bool, bool]:
        """Of one interval, whether each is right."""
        is_centred = self._is_within_allowance(typed, 0) or bool(self._centres(typed, 0))
        return is_centred, self._is_within_allowance(typed, 1)

    def is_rounded_too_far(self, typed: Typed) -> bool:
        """Whether rounded coefficients give it, but have moved it out of the mean's interval."""
        fine = self.accepted(typed)
        wrong = [row for row, places in self._rows.items() if not all(fine[i] for i in places)]
        return bool(wrong) and all(self._is_listed(typed, row, anywhere=True) for row in wrong)

    def leaves_open(self, other: Entries) -> bool:
        """Whether the givens' last digits could move this value to that one, with no ceiling."""
        pairs = zip(self._gaps(other), self._moved_by_givens, strict=True)
        return all(gap <= moved for gap, moved in pairs)

    def is_centred_like(self, other: "Target") -> bool:
        """Whether the other working's fitted value lies within this one's interval for the mean."""
        name = named_for(self.step.case, "fitted")
        if not (self._rows and self._margins and name in other.working.values):
            return True
        gaps = entries(other.working[name] - self.working[name])
        return all(abs(gap) <= margin for gap, margin in zip(gaps, self._margins, strict=True))

    def could_come_from(self, typed: Typed, errors: Errors) -> bool:
        """Whether such errors in earlier values could move the result this far, with no ceiling."""
        gaps, reach = self._gaps(typed.entries), self._reach(errors)
        return all(gap <= reach[i] + self._rounding(typed, i) for i, gap in enumerate(gaps))

    def _is_far(self, typed: Typed) -> bool:
        """A quick test, which most slips fail: no rounding and allowance together go this far."""
        if self.is_fitted:  # the short list can go further, as it can for an interval's centre
            return False
        gaps, rounding = self._gaps(typed.entries), max(map(abs, self.entries)) / 100
        places = range(1, len(gaps), 2) if self.step.is_interval else range(len(gaps))
        return any(gaps[i] > rounding + 2 * FURTHEST * self.scales[i] for i in places)

    def _is_allowed(self, typed: Typed, places: tuple[int, ...]) -> bool:
        """One entry, or an interval's two."""
        if not all(self._is_under_ceiling(typed, i) for i in places):
            return False
        return all(self._is_within_allowance(typed, i) for i in places)

    def _is_under_ceiling(self, typed: Typed, i: int, shift: Fraction = _ZERO) -> bool:
        """Rounding to two decimals counts towards the 5%. Rounding to three figures does not."""
        gap = abs(typed.entries[i] - self.entries[i] - shift)
        return gap <= self._by_figures(typed, i) + FURTHEST * self.scales[i]

    def _is_within_allowance(self, typed: Typed, i: int) -> bool:
        miss = self._gaps(typed.entries)[i] - self._rounding(typed, i)
        if miss > FURTHEST * self._measures_scales[i]:
            return False
        return miss <= 0 or miss <= self.allowances[i].size

    def _is_listed(self, typed: Typed, row: int, anywhere: bool = False) -> bool:
        """An interval must have a centre that is on the list, and the right width round that."""
        if row not in self._rows:
            return False
        if not self.step.is_interval:
            return bool(self._centres(typed, row, anywhere))
        ends = low, high = self._rows[row]
        if not self._is_within_allowance(typed, high):
            return False
        true = self._measures(self.entries)[low]
        return any(
            all(self._is_under_ceiling(typed, end, centre - true) for end in ends)
            for centre in self._centres(typed, row, anywhere)
        )

    def _centres(self, typed: Typed, row: int, anywhere: bool = False) -> list[Fraction]:
        """The listed values that the answer's fitted value, or its centre, may be."""
        i = self._rows[row][0]
        answer, rounding = self._measures(typed.entries)[i], self._rounding(typed, i)
        low, high = answer - rounding, answer + rounding
        return [value for value in self.listed(row, anywhere) if low <= value <= high]

    def _is_scaled(self, typed: Typed) -> bool:
        """By a rounded 1/ν. Each entry may then have been rounded to two decimals or 3 figures."""
        rows = list(zip(typed.entries, self.entries, self.scales, strict=True))
        if any(abs(a - b) > FURTHEST * scale for a, b, scale in rows):
            return False
        return any(
            all(abs(a - factor * b) <= HUNDREDTH + NEAR / 4 * scale for a, b, scale in rows)
            for factor in self.factors
        )

    # An allowance is for a measure: an interval's centre or half-width, or any other value's entry

    def _measures(self, values: Entries) -> Entries:
        if not self.step.is_interval:
            return values
        pairs = zip(values[::2], values[1::2], strict=True)
        return [size for low, high in pairs for size in ((low + high) / 2, (high - low) / 2)]

    @cached_property
    def _measures_scales(self) -> Entries:
        """An interval's centre is a fitted value, and has that scale."""
        scales = list(self.scales)
        if self.step.is_interval and self._margins:
            for row, (centre, _) in self._rows.items():
                scales[centre] = self._margins[self._outcome(row)]
        return scales

    def _gaps(self, other: Entries) -> Entries:
        pairs = zip(self._measures(other), self._measures(self.entries), strict=True)
        return [abs(a - b) for a, b in pairs]

    def _rounding(self, typed: Typed, i: int) -> Fraction:
        """How much of a measure's gap the answer's own rounding explains."""
        if not self.step.is_interval:
            return self._own_rounding(typed, i)
        low, high = self._rows[i // 2]
        return (self._own_rounding(typed, low) + self._own_rounding(typed, high)) / 2

    def _reach(self, errors: Errors) -> Entries:
        return by_hand.reach(self.working, self.name, errors, self._measures)

    def _outcome(self, row: int) -> int:
        return row if self.step.outcome is None else self.step.outcome

    @property
    def _has_worked_coefficients(self) -> bool:
        return any(step.kind in ("slope", "B") for step in self.working.to(self.name).steps)

    @cached_property
    def has_tolerance(self) -> bool:
        return self._is_measured and self._would_round

    @cached_property
    def _would_round(self) -> bool:
        return by_hand.would_round(self.working, self.name)

    @cached_property
    def _rows(self) -> dict[int, tuple[int, ...]]:
        """The places of the entries that each outcome's fitted value gives."""
        if self.step.is_interval:
            return {row: (2 * row, 2 * row + 1) for row in range(len(self.entries) // 2)}
        return {row: (row,) for row in range(len(self.entries))} if self.is_fitted else {}


def _in_order(values: Collection[Fraction]) -> str:
    return ", ".join(dict.fromkeys(f"{float(value):.7g}" for value in sorted(values)))

"""The ways to a result: the right one, and those with slips or the student's own answers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations
from typing import Any, NamedTuple

from mvlesson.common import quantiles
from mvlesson.exact import Step, Value, Working, rational
from mvlesson.exact.steps import Slips, forms_of
from mvlesson.exact.terms import Term, by, s
from mvlesson.practice.marking.by_hand import would_round
from mvlesson.practice.marking.implied import implied_by
from mvlesson.practice.marking.result import FURTHEST
from mvlesson.practice.marking.rounding import ZERO, Entries, entries, last_place, place
from mvlesson.practice.marking.rule import Target

# Each of the student's latest answers, up to this many, may have been used or not. Any before those
# are taken as used, so that there are at most 2⁴ combinations to try.
_MOST_CHOICES = 4


class Slip(NamedTuple):
    """A mistake as it is made in one step."""

    mistake: str  # its id
    name: str  # of the value that it spoils
    formula: Term  # what is worked out in place of that value


class Own(NamedTuple):
    """A student's earlier answer, from which later ones may follow."""

    step: Step
    value: Value
    is_wrong: bool  # and not merely rounded


def _z(t: Value, df: Value) -> Value:
    """The normal quantile for the same level as this t."""
    level = quantiles.level_of(float(t) ** 2, 1, int(df))
    return rational(quantiles.two_sided_t(level, None))


# t may be a given, from a table, so there is no step that could hold this slip.
_Z_FOR_T = Slip("z-for-t", "t", by(_z, s.t, s.df))


@dataclass(frozen=True, eq=False)
class Way(Target):
    """One way to work out a result. The same rule says what each way accepts."""

    own: tuple[str, ...] = ()  # the earlier answers that it uses
    slips: tuple[Slip, ...] = ()

    @cached_property
    def uses(self) -> set[str]:
        """The names of the result, and of all that it is worked from."""
        return self.working.behind(self.name)

    @cached_property
    def needs_rounding(self) -> bool:
        """It always may after an earlier answer, which may be shorter than the number used."""
        return bool(self.own) or would_round(self.working, self.name)

    @property
    def mistake(self) -> str:
        """The id of its latest slip, or "" if it has none."""
        return self.slips[-1].mistake if self.slips else ""

    def given(self, values: Mapping[str, Value]) -> "Way | None":
        """This way with these values in place of its own, or None if that cannot be worked."""
        return self._changed(lambda: self.working.given(values))

    def slipped(self, slips: Sequence[Slip]) -> "Way | None":
        """This way with these slips too, or None if that cannot be worked."""

        def reworked() -> Working:
            working = self.working
            for slip in slips:
                working = working.by(slip.name, slip.formula)
            return working

        return self._changed(reworked, slips=(*self.slips, *slips))

    def with_a_slip(self, among: Collection[str] | None = None) -> Iterator["Way"]:
        """This way with one more mistake, for every mistake or just those whose ids are `among`.

        Each is made in one step at a time, and then in all the steps where it can be.
        """
        alone = replace(self, working=self.working.to(self.name))  # No other part is reworked.
        on_the_way = [slip for step in alone.working.steps for slip in _listed(step, step.slips)]
        singly = on_the_way + _listed(self.step, self.step.last_slips)
        if "t" in self.uses and "t" not in self.own:
            singly.append(_Z_FOR_T)
        for slips in [[slip] for slip in singly] + _made_throughout(on_the_way):
            if among is not None and slips[0].mistake not in among:
                continue
            if way := alone.slipped(slips):
                yield way

    def following(self, own: Mapping[str, Own]) -> Iterator["Way"]:
        """This way from the student's own earlier answers: from all of them first, then fewer."""
        names = [name for name in own if name in self.uses]
        always, choices = names[:-_MOST_CHOICES], names[-_MOST_CHOICES:]
        for size in range(len(choices), -1, -1):
            for chosen in combinations(choices, size):
                taken = (*always, *chosen)
                way = self.given({name: own[name].value for name in taken})
                if way is None:
                    continue
                # With their own h₀ taken as given, their own inverse is no longer used.
                used = tuple(name for name in taken if name in way.uses)
                slack = {name: _last_digits(own[name].value) for name in used if own[name].is_wrong}
                way = replace(way, own=used, slack=slack)
                yield way
                yield from way._by_implication(own, self.uses)

    def _by_implication(self, own: Mapping[str, Own], useful: set[str]) -> Iterator["Way"]:
        """This way from a value that an earlier answer implies, such as its interval's t."""
        for source, earlier in own.items():
            # A quantile read back from an interval that was only rounded would double the 2%.
            if earlier.step.is_interval and not earlier.is_wrong:
                continue
            for name, formula in implied_by(earlier.step, earlier.value):
                if name not in useful or name in self.own:
                    continue
                used = tuple(dict.fromkeys((*self.own, source)))
                way = self._changed(partial(self.working.by, name, formula), own=used)
                if way and any(way.entries):  # A result of all zeros would reward a lazy guess.
                    yield way

    def _changed(self, working: Callable[[], Working], **changes: Any) -> "Way | None":
        """This way with another working, or None if that fails: a slip may divide by zero."""
        try:
            way = replace(self, working=working(), slack={}, **changes)
            return way if len(way.entries) == len(self.entries) else None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None


def _listed(step: Step, slips: Slips) -> list[Slip]:
    """Each form of each of these slips in the step."""
    return [Slip(id, step.name, form) for id, wrong in slips.items() for form in forms_of(wrong)]


def _made_throughout(slips: list[Slip]) -> list[list[Slip]]:
    """For each mistake that can be made in several steps, its first form in every one of them."""
    by_mistake: dict[str, dict[str, Slip]] = {}
    for slip in slips:
        by_step = by_mistake.setdefault(slip.mistake, {})
        by_step.setdefault(slip.name, slip)
    return [list(by_step.values()) for by_step in by_mistake.values() if len(by_step) > 1]


def _last_digits(own: Value) -> Entries:
    """How far the number that the student went on with may be from the one that they wrote."""
    sizes = []
    for entry in entries(own):
        if entry.denominator == 1:  # A whole number is taken as exact.
            sizes.append(ZERO)
        else:
            half_unit = last_place(entry, place(entry, figures=1)) / 2
            sizes.append(min(half_unit, FURTHEST * abs(entry)))
    return sizes

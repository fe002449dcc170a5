"""The ways to a result: the right one, and those with slips or the student's own answers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial, reduce
from itertools import combinations
from typing import Any, NamedTuple

from mvlesson.common import quantiles
from mvlesson.exact import Step, Value, Working, rational
from mvlesson.exact.steps import Slips, forms_of
from mvlesson.exact.terms import Term, by, s
from mvlesson.practice.marking.by_hand import would_round
from mvlesson.practice.marking.implied import implied_by
from mvlesson.practice.marking.result import FURTHEST
from mvlesson.practice.marking.rounding import Entries, entries, last_place, place
from mvlesson.practice.marking.rule import Target

_MOST_CHOICES = 4  # the latest earlier answers, each of which may have been used or not


class Slip(NamedTuple):
    mistake: str
    name: str  # of the value that it spoils
    formula: Term


class Own(NamedTuple):
    """A student's earlier answer, from which later ones may follow."""

    step: Step
    value: Value
    is_wrong: bool  # and not merely rounded


def _z(t: Value, df: Value) -> Value:
    return rational(quantiles.two_sided_t(quantiles.level_of(float(t) ** 2, 1, int(df)), None))


_Z_FOR_T = Slip("z-for-t", "t", by(_z, s.t, s.df))  # t comes from a table, so it has no step


@dataclass(frozen=True, eq=False)
class Way(Target):
    own: tuple[str, ...] = ()  # the earlier answers that it uses
    slips: tuple[Slip, ...] = ()

    @cached_property
    def uses(self) -> set[str]:
        return self.working.behind(self.name)

    @cached_property
    def _would_round(self) -> bool:
        """An earlier answer may have been written down shorter than it was used."""
        return bool(self.own) or would_round(self.working, self.name)

    @property
    def mistake(self) -> str:
        """The latest of its slips, if it has any."""
        return self.slips[-1].mistake if self.slips else ""

    def given(self, values: Mapping[str, Value]) -> "Way | None":
        return self._changed(lambda: self.working.given(values))

    def slipped(self, slips: Sequence[Slip]) -> "Way | None":
        def working() -> Working:
            return reduce(lambda w, slip: w.by(slip.name, slip.formula), slips, self.working)

        return self._changed(working, slips=(*self.slips, *slips))

    def with_a_slip(self, among: Collection[str] | None = None) -> Iterator["Way"]:
        """Each mistake, made in one step, and then in all the steps where it can be."""
        alone = replace(self, working=self.working.to(self.name))  # other parts are not reworked
        on_the_way = [slip for step in alone.working.steps for slip in _listed(step, step.slips)]
        singly = on_the_way + _listed(self.step, self.step.last_slips)
        if "t" in self.uses and "t" not in self.own:
            singly.append(_Z_FOR_T)
        everywhere: dict[str, dict[str, Slip]] = {}
        for slip in on_the_way:
            everywhere.setdefault(slip.mistake, {}).setdefault(slip.name, slip)
        several = [list(each.values()) for each in everywhere.values() if len(each) > 1]
        for slips in [[slip] for slip in singly] + several:
            if (among is None or slips[0].mistake in among) and (way := alone.slipped(slips)):
                yield way

    def following(self, own: Mapping[str, Own]) -> Iterator["Way"]:
        """From the student's own answers: all of them first, and then fewer."""
        names = [name for name in own if name in self.uses]
        always, choices = names[:-_MOST_CHOICES], names[-_MOST_CHOICES:]
        for size in range(len(choices), -1, -1):
            for chosen in combinations(choices, size):
                if way := self.given({name: own[name].value for name in (*always, *chosen)}):
                    used = tuple(name for name in (*always, *chosen) if name in way.uses)
                    slack = {n: _last_digits(own[n].value) for n in used if own[n].is_wrong}
                    way = replace(way, own=used, slack=slack)
                    yield way
                    yield from way._by_implication(own, self.uses)

    def _by_implication(self, own: Mapping[str, Own], useful: set[str]) -> Iterator["Way"]:
        """From a value that an earlier answer implies, such as the t that its interval used."""
        for source, earlier in own.items():
            # A quantile read back from an interval that was only rounded would double the 2%.
            if earlier.step.is_interval and not earlier.is_wrong:
                continue
            for name, formula in implied_by(earlier.step, earlier.value):
                if name in useful and name not in self.own:
                    used = tuple(dict.fromkeys((*self.own, source)))
                    way = self._changed(partial(self.working.by, name, formula), own=used)
                    if way and any(way.entries):
                        yield way

    def _changed(self, working: Callable[[], Working], **changes: Any) -> "Way | None":
        """None if it cannot be worked: a slip may divide by zero, for one."""
        try:
            way = replace(self, working=working(), slack={}, **changes)
            return way if len(way.entries) == len(self.entries) else None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None


def _listed(step: Step, slips: Slips) -> list[Slip]:
    return [Slip(id, step.name, form) for id, wrong in slips.items() for form in forms_of(wrong)]


def _last_digits(own: Value) -> Entries:
    """How far the number that was used may be from the decimals that were written."""
    sizes = []
    for entry in entries(own):
        half_unit = last_place(entry, place(entry, figures=1)) / 2
        sizes.append(min(half_unit, FURTHEST * abs(entry)) if entry % 1 else Fraction(0))
    return sizes

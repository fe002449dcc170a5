"""The ways to a result: the right one, and those with slips or the student's own answers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from mvlesson.exact import Value, Working, rational
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.regression import rooted_diagonal
from mvlesson.exact.terms import Constant, Name, Term, by, number, s, sqrt
from mvlesson.numeric import quantiles
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.rule import Target

_MOST_CHOICES = 4  # the latest earlier answers, each of which may have been used or not


class Slip(NamedTuple):
    mistake: str
    name: str  # of the value that it spoils
    formula: Term


def _z(t: Value, df: Value) -> Value:
    return rational(quantiles.t_quantile(quantiles.level_of(float(t) ** 2, 1, int(df)), None))


# Slips in giving a result, which are not made on the way to a later one.
_LAST_SLIPS = (
    Slip("added-new-error", "h0", 1 + s.h0),
    Slip("sd-for-variance", "h0", sqrt(s.h0)),
    Slip("sd-for-variance", "S", rooted_diagonal(s.S)),
    Slip("sd-for-variance", "s2", sqrt(s.s2)),
)
# These are described, but are not in the catalogue, and so not in a student's progress.
_SHORTCUTS = (
    Slip("z-for-t", "t", by(_z, s.t, s.df)),
    Slip("miscounted", "df", s.df + 1),
    Slip("miscounted", "df", s.df - 1),
    Slip("no-h0", "prediction_var", s.prediction_var / (1 + s.h0)),
    Slip("no-h0", "prediction_cov", s.prediction_cov / (1 + s.h0)),
)
# Earlier answers that the steps do not use, but a student may. Each gives another value, in which
# `own` is the student's answer.
_LINKS = (
    *(
        (f"{a}_{kind}", f"{b}_{kind}", Name(f"{b}_{kind}") + s.own - Name(f"{a}_{kind}"))
        for a, b in permutations(TARGETS, 2)
        for kind in ("cov", "var", "multiplier")
    ),
    ("x0", "indicators", by(lambda x0: x0[:, 2:], s.own)),
    ("fitted", "contrast", s.contrast + number(s.fitted - s.own)),
    ("mean_interval", "t", by(lambda ends: ends[1] - ends[0], s.own) / 2 / number(s.mean_se)),
    ("mean_interval", "fitted", by(sum, s.own) / 2),
)


@dataclass(frozen=True, eq=False)
class Way:
    working: Working
    name: str  # of the result
    own: tuple[str, ...] = ()  # the earlier answers that it uses
    slips: tuple[Slip, ...] = ()
    slack: Errors | None = None

    @cached_property
    def target(self) -> Target:
        return Target(self.working, self.name, self.slack or {})

    @cached_property
    def uses(self) -> set[str]:
        return self.working.behind(self.name)

    def given(self, values: Mapping[str, Value]) -> "Way | None":
        return self._changed(lambda working: working.given(values))

    def slipped(self, slips: Iterable[Slip]) -> "Way | None":
        way: Way | None = self
        for slip in slips:
            if way and slip.name in way.working.values:
                way = way._changed(_by(slip.name, slip.formula))
                way = way and replace(way, slips=(*way.slips, slip))
        return way

    def with_a_slip(self, among: Collection[str] | None = None) -> Iterator["Way"]:
        """Each mistake, made in one step, and then in all the steps where it can be."""
        places: dict[str, list[Slip]] = {}
        for step in self.working.to(self.name).steps:
            for mistake, formula in step.slips.items():
                places.setdefault(mistake, []).append(Slip(mistake, step.name, formula))
        singly = [slip for slips in places.values() for slip in slips]
        singly += [slip for slip in _LAST_SLIPS if slip.name == self.name]
        singly += [slip for slip in _SHORTCUTS if slip.name in self.uses - {*self.own}]
        for slips in [[slip] for slip in singly] + [each for each in places.values() if each[1:]]:
            known = all(
                name in self.working.values for slip in slips for name in slip.formula.names
            )
            if (
                known
                and (among is None or slips[0].mistake in among)
                and (way := self.slipped(slips))
            ):
                yield way

    def following(self, own: Mapping[str, Value], wrong: Collection[str]) -> Iterator["Way"]:
        """From the student's own answers: all of them first, and then fewer."""
        names = [name for name in own if name in self.uses]
        always, choices = names[:-_MOST_CHOICES], names[-_MOST_CHOICES:]
        links = [link for link in _LINKS if link[0] in wrong and link[1] in self.uses]
        for size in range(len(choices), -1, -1):
            for chosen in combinations(choices, size):
                if way := self.given({name: own[name] for name in (*always, *chosen)}):
                    way = replace(way, own=tuple(n for n in (*always, *chosen) if n in way.uses))
                    yield way
                    for source, name, link in links:
                        formula = link.where(own=Constant("", own[source]))
                        linked = name not in way.own and way._changed(_by(name, formula))
                        yield from [replace(linked, own=(*way.own, source))] if linked else []

    def _changed(self, change: Callable[[Working], Working]) -> "Way | None":
        """None if it cannot be worked: a slip may divide by zero, for one."""
        try:
            way = Way(change(self.working), self.name, self.own, self.slips)
            return way if len(way.target.entries) == len(self.target.entries) else None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None


def _by(name: str, formula: Term) -> Callable[[Working], Working]:
    return lambda working: working.by(name, formula)

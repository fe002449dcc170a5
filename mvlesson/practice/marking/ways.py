"""The ways to a result: the right one, and those with slips or the student's own answers."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import combinations, permutations
from typing import NamedTuple

from mvlesson.exact import Value, Working, rational
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.regression import on_diagonal
from mvlesson.exact.steps import Formula, needs
from mvlesson.exact.values import flat, root
from mvlesson.numeric import quantiles
from mvlesson.practice.marking.by_hand import Errors
from mvlesson.practice.marking.rule import Target

_MOST_CHOICES = 4  # the latest earlier answers, each of which may have been used or not


class Slip(NamedTuple):
    mistake: str
    name: str  # of the value that it spoils
    formula: Formula


def _z(t: Value, df: Value) -> Value:
    return rational(quantiles.t_quantile(quantiles.level_of(float(t) ** 2, 1, int(df)), None))


# Slips in giving a result, which are not made on the way to a later one.
_LAST_SLIPS = (
    Slip("added-new-error", "h0", lambda h0: 1 + h0),
    Slip("sd-for-variance", "h0", lambda h0: root(h0)),
    Slip("sd-for-variance", "S", lambda S: on_diagonal(root, S)),
    Slip("sd-for-variance", "s2", lambda s2: root(s2)),
)
# These are described, but are not in the catalogue, and so not in a student's progress.
_SHORTCUTS = (
    Slip("z-for-t", "t", _z),
    Slip("miscounted", "df", lambda df: df + 1),
    Slip("miscounted", "df", lambda df: max(df - 1, rational(1))),
    Slip("no-h0", "prediction_var", lambda prediction_var, h0: prediction_var / (1 + h0)),
    Slip("no-h0", "prediction_cov", lambda prediction_cov, h0: prediction_cov / (1 + h0)),
)


def _same_error(source: str, name: str, own: Value, working: Working) -> Value:
    return working[name] + own - working[source]


# An earlier answer that the steps do not use, but a student may: its name, and what it then gives.
_LINKS: tuple[tuple[str, str, Callable[[Value, Working], Value]], ...] = (
    *(
        (f"{a}_{kind}", f"{b}_{kind}", partial(_same_error, f"{a}_{kind}", f"{b}_{kind}"))
        for a, b in permutations(TARGETS, 2)
        for kind in ("cov", "var", "multiplier")
    ),
    ("x0", "indicators", lambda own, working: own[:, 2:]),
    ("fitted", "contrast", lambda own, w: w["contrast"] + w["fitted"][0] - own[0]),
    ("mean_interval", "t", lambda own, w: (own[1] - own[0]) / 2 / flat(w["mean_se"])[0]),
    ("mean_interval", "fitted", lambda own, working: (own[0] + own[1]) / 2),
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
                way = way._changed(partial(Working.by, name=slip.name, formula=slip.formula))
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
        for slips in [[slip] for slip in singly] + [s for s in places.values() if len(s) > 1]:
            known = all(name in self.working.values for s in slips for name in needs(s.formula))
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
                        if source not in way.own and name not in way.own:
                            yield from way._linked(source, name, partial(link, own[source]))

    def _linked(self, source: str, name: str, link: Callable[[Working], Value]) -> Iterator["Way"]:
        if way := self._changed(lambda working: working.by(name, _constant(link(working)))):
            yield replace(way, own=(*self.own, source))

    def _changed(self, change: Callable[[Working], Working]) -> "Way | None":
        """None if it cannot be worked: a slip may divide by zero, for one."""
        try:
            way = Way(change(self.working), self.name, self.own, self.slips)
            return way if len(way.target.entries) == len(self.target.entries) else None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None


def _constant(value: Value) -> Formula:
    return lambda: value

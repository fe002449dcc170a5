"""The ways to a result: the right one, and those with slips or the student's own answers."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from itertools import combinations, permutations, product
from typing import Any, NamedTuple

from mvlesson.exact import Value, Working, rational
from mvlesson.exact.intervals import TARGETS, around, is_interval
from mvlesson.exact.notation import case_of, named_for, stem
from mvlesson.exact.regression import rooted_diagonal
from mvlesson.exact.simultaneous import FAMILIES, at
from mvlesson.exact.terms import Constant, Name, Term, by, first_entry, s, sqrt
from mvlesson.numeric import quantiles
from mvlesson.practice.marking.by_hand import would_round
from mvlesson.practice.marking.rounding import Entries, entries, last_place, place
from mvlesson.practice.marking.rule import FURTHEST, Target

_COMBINED = ("total", "difference")
_MOST_CHOICES = 4  # the latest earlier answers, each of which may have been used or not


class Slip(NamedTuple):
    mistake: str
    name: str  # of the value that it spoils
    formula: Term

    def for_case(self, case: str) -> "Slip":
        return Slip(self.mistake, named_for(case, self.name), at(case, self.formula))


def _z(t: Value, df: Value) -> Value:
    return rational(quantiles.two_sided_t(quantiles.level_of(float(t) ** 2, 1, int(df)), None))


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
    Slip("no-distance", "h0", by(lambda n, Sxx: 1 / n, s.n, s.Sxx)),
    Slip("no-h0", "prediction_var", s.prediction_var / (1 + s.h0)),
    Slip("no-h0", "prediction_cov", s.prediction_cov / (1 + s.h0)),
    *(Slip("no-h0", n, Name(n) / (1 + s.m * s.h0)) for n in ("average_var", "average_cov")),
    *(
        Slip("no-h0", name, Name(name) * s.g / (s.g + s.h0)).for_case(case)
        for name, case in product(("prediction_var", "prediction_cov"), _COMBINED)
    ),
    *(
        Slip("other-method", name, around(s.fitted, Name(b.multiplier) * Name(f"{a.target}_se")))
        for (name, a), (_, b) in permutations(FAMILIES.items(), 2)
        if a.target == b.target
    ),
)
_HALF_WIDTH = by(lambda ends: ends[1] - ends[0], s.own) / 2
# Earlier answers that the steps do not use, but a student may. Each gives another value, in which
# `own` is the student's answer.
_LINKS = (
    *(
        (a.name, b.name, link)
        for kind in ("cov", "var", "multiplier")
        for a, b in permutations([Name(f"{target}_{kind}") for target in TARGETS], 2)
        for link in (
            b + s.own - a,
            first_entry(s.own) / first_entry(a) * b,
        )  # the same error, or factor
    ),
    ("slope", "SSE", s.Syy - s.own * s.Sxy),
    ("slope", "SSE", s.sum_y2 - s.intercept * s.sum_y - s.own * s.sum_xy),
    ("x0", "indicators", by(lambda x0: x0[:, 2:], s.own)),
    ("fitted", "contrast", s.contrast + first_entry(s.fitted - s.own)),
    *(
        (interval, name, link)
        for interval, (_, target, multiplier) in {
            "mean_interval": ("", "mean", "t"),
            **FAMILIES,
        }.items()
        for name, link in (
            (multiplier, _HALF_WIDTH / first_entry(Name(f"{target}_se"))),
            ("fitted", by(sum, s.own) / 2),
        )
    ),
    *(("h0", f"{combined}_h0", Name(f"{combined}_h0") + s.own - s.h0) for combined in _COMBINED),
)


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
        places: dict[str, list[Slip]] = {}
        alone = replace(self, working=self.working.to(self.name))  # other parts are not reworked
        for step in alone.working.steps:
            for mistake, formula in step.slips.items():
                places.setdefault(mistake, []).append(Slip(mistake, step.name, formula))
        singly = [slip for slips in places.values() for slip in slips]
        case = "" if case_of(self.name) in _COMBINED else case_of(self.name)
        last, short = ([slip.for_case(case) for slip in each] for each in (_LAST_SLIPS, _SHORTCUTS))
        singly += [slip for slip in last if slip.name == self.name]
        singly += [slip for slip in short if slip.name in self.uses - {*self.own}]
        for slips in [[slip] for slip in singly] + [each for each in places.values() if each[1:]]:
            if (among is None or slips[0].mistake in among) and (way := alone.slipped(slips)):
                yield way

    def following(self, own: Mapping[str, Value], wrong: Collection[str]) -> Iterator["Way"]:
        """From the student's own answers: all of them first, and then fewer."""
        names = [name for name in own if name in self.uses]
        always, choices = names[:-_MOST_CHOICES], names[-_MOST_CHOICES:]
        # A quantile read back from an interval that was only rounded would double the tolerance.
        sources = [name for name in own if name in wrong or not is_interval(name)]
        links = [link for link in _links(sources) if link[1] in self.uses]
        for size in range(len(choices), -1, -1):
            for chosen in combinations(choices, size):
                if way := self.given({name: own[name] for name in (*always, *chosen)}):
                    used = tuple(name for name in (*always, *chosen) if name in way.uses)
                    slack = {name: _last_digits(own[name]) for name in used if name in wrong}
                    way = replace(way, own=used, slack=slack)
                    yield way
                    for source, name, link in links:
                        by_link = partial(
                            way.working.by, name, link.where(own=Constant("", own[source]))
                        )
                        used = tuple(dict.fromkeys((*way.own, source)))
                        if name not in way.own and (linked := way._changed(by_link, own=used)):
                            yield from [linked] * any(linked.entries)

    def _changed(self, working: Callable[[], Working], **changes: Any) -> "Way | None":
        """None if it cannot be worked: a slip may divide by zero, for one."""
        try:
            way = replace(self, working=working(), slack={}, **changes)
            return way if len(way.entries) == len(self.entries) else None
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return None


def _links(sources: Collection[str]) -> Iterator[tuple[str, str, Term]]:
    """From these answers, each in its own case's names."""
    for (start, name, link), source in product(_LINKS, sources):
        if stem(source) == start and (linked := named_for(case_of(source), name)) != source:
            yield source, linked, at(case_of(source), link)


def _last_digits(own: Value) -> Entries:
    """How far the number that was used may be from the decimals that were written."""
    return [
        min(last_place(v, place(v, figures=1)) / 2, FURTHEST * abs(v)) * (v.denominator > 1)
        for v in entries(own)
    ]

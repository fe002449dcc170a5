"""The steps that lead to one answer, redone as a student might have done them."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import takewhile
from typing import Any

import sympy as sp

from mvlesson.exact import Step, Value
from mvlesson.exact.regression import on_diagonal
from mvlesson.exact.steps import Formula, apply, needs
from mvlesson.exact.values import flat
from mvlesson.practice.problem import Problem
from mvlesson.practice.reading.arithmetic import Amount, amount, exact
from mvlesson.practice.rounding import Entries, agree, drift, last_place, rounded

_FACTORS = ("t", "z", "t_one_sided")  # of a standard error
QUANTILES = {*_FACTORS, "F", "F_on_df", "chi2", "radius2"}
_COUNTS = ("n", "p", "q", "m", "df")
_MOST_DRIFT = Fraction(2, 100)  # beyond this, only an exact replay of the rounding is believed
_LARGEST_ROUNDED = 16  # entries of a matrix that a student might round and carry on with


# Slips in giving a result, which are not carried into later steps.
_LAST_SLIPS: Mapping[str, Mapping[str, Formula]] = {
    "h0": {"added-new-error": lambda h0: 1 + h0, "sd-for-variance": sp.sqrt},
    "S": {"sd-for-variance": partial(on_diagonal, sp.sqrt)},
    "s2": {"sd-for-variance": sp.sqrt},
}


def entries(value: Value) -> Entries:
    return [amount(entry) for entry in flat(value)]


def has_roots(values: Mapping[str, Value]) -> bool:
    """Whether a working has roots or quantiles, which nobody can carry exactly."""
    numbers = (n for v in values.values() for n in flat(v))
    return bool(QUANTILES & values.keys()) or not all(number.is_Rational for number in numbers)


@dataclass(frozen=True, eq=False)
class Route:
    name: str
    steps: tuple[Step, ...]
    values: Mapping[str, Value]
    is_interval: bool

    @classmethod
    def to(cls, name: str, problem: Problem) -> "Route":
        """Kept with the problem, so that its slips are worked out once. It holds no answer."""
        if name not in problem.routes:
            problem.routes[name] = cls._traced(name, problem)
        return problem.routes[name]

    @classmethod
    def _traced(cls, name: str, problem: Problem) -> "Route":
        working = problem.working
        wanted, steps = {name}, []
        for step in reversed(working.steps):
            if step.name in wanted:
                wanted |= set(needs(step.compute))
                steps.append(step)
        return cls(name, tuple(reversed(steps)), working.values, problem.is_interval(name))

    @cached_property
    def result(self) -> Entries:
        return entries(self.values[self.name])

    @cached_property
    def inputs(self) -> dict[str, Value]:
        """The givens and earlier steps on which the answer depends."""
        return {name: self.values[name] for step in self.steps for name in needs(step.compute)}

    @cached_property
    def names(self) -> Mapping[str, Amount]:
        """What an answer may name: the givens, and the steps before it."""
        before = takewhile(lambda name: name != self.name, self.values)
        return {name: amount(self.values[name]) for name in before}

    def given(self, values: Mapping[str, Value]) -> "Route | None":
        """With these values in place of the true ones."""
        steps = tuple(step for step in self.steps if step.name not in values)
        return replace(self, steps=steps, values={**self.values, **values})._redone(set(values))

    @cached_property
    def slips(self) -> list[tuple[str, "Route"]]:
        """Each mistake, latest step first, made in one step and then in all where it can be."""
        return list(self._slips())

    def _slips(self) -> Iterator[tuple[str, "Route"]]:
        places: dict[str, list[Step]] = {}
        for step in reversed(self.steps):
            for mistake, wrong in step.slips.items():
                if self.values.keys() >= set(needs(wrong)):
                    places.setdefault(mistake, []).append(step)
        for mistake, steps in places.items():
            for slipped in [[step] for step in steps] + [steps] * (len(steps) > 1):
                wrongly = (
                    replace(step, compute=step.slips[mistake]) if step in slipped else step
                    for step in self.steps
                )
                route = replace(self, steps=tuple(wrongly))
                if redone := route._redone({step.name for step in slipped}):
                    yield mistake, redone
        for mistake, wrong in _LAST_SLIPS.get(self.name, {}).items():
            if redone := self._redone(set(), {self.name: wrong}):
                yield mistake, replace(redone, steps=())

    def distance(self, typed: Entries) -> Fraction:
        pairs = zip(self._split(typed), self._split(self.result), strict=True)
        return sum((abs(t - v) for t, v in pairs), Fraction(0))

    def explains(self, typed: Entries) -> bool:
        """Whether the answer could be off only because earlier steps were rounded."""
        true = self._split(self.result)
        if self.is_interval and abs(self._split(typed)[1] - true[1]) > self._near(typed, true[1]):
            return False
        if self.distance(typed) > self._near(typed, sum(map(abs, self.result), Fraction(0))):
            return False
        rooted = has_roots({name: self.values[name] for name in (self.name, *self._quantiles)})
        if rooted and max(self._gaps(typed)) <= 0:
            return True
        singly: list[Route] = []
        together: list[Route] = []
        for kept, replays in [(together, self._all_rounded()), (singly, self._replays(3))]:
            for replay in replays:
                if agree(typed, replay.result):
                    return True
                kept.append(replay)
        if rooted:
            # Roots can be taken in many orders, so allow what all the roundings could add up to.
            gaps = [self._gaps(typed, singly), *(replay._gaps(typed) for replay in together)]
            if all(min(gap) <= 0 for gap in zip(*gaps, strict=True)):
                return True
        return any(agree(typed, replay.result) for replay in self._replays(4))

    def _near(self, typed: Entries, size: Fraction) -> Fraction:
        """Further than this from the true value, rounding is not worth trying."""
        return abs(size) / 4 + max(map(last_place, typed, self.result))

    def _gaps(self, typed: Entries, singly: Sequence["Route"] = ()) -> Entries:
        """By how much each entry, or an interval's centre and half-width, is beyond that reach."""
        true, gaps = self._split(self.result), []
        last = [last_place(t, v) / 2 for t, v in zip(typed, self.result, strict=True)]
        for i, (t, v) in enumerate(zip(self._split(typed), true, strict=True)):
            reach = sum((abs(self._split(r.result)[i] - v) for r in singly), Fraction(0))
            if self.is_interval and i == 0:  # the centre has no root in it
                reach = min(reach, _MOST_DRIFT * abs(true[1]), Fraction(1, 4))
            elif v:
                reach = abs(v) * min(self._root_drift(abs(v), reach / abs(v)), _MOST_DRIFT)
            gaps.append(
                abs(t - v) - reach - (sum(last, Fraction(0)) / 2 if self.is_interval else last[i])
            )
        return gaps

    def _root_drift(self, value: Fraction, error: Fraction) -> Fraction:
        """For t × √variance, or t × s × √k, of which the steps declare only the whole."""
        root = value
        for name in self._quantiles:
            if quantile := abs(entries(self.values[name])[0]):
                root /= quantile if name in _FACTORS else 1
                error += last_place(quantile, quantile) / quantile / 2  # a fuller table's value
        ways = [drift(root)]
        if (noise := self.inputs.get("s2", self.inputs.get("sigma2"))) is not None and noise > 0:
            s = Fraction(math.sqrt(noise))
            ways.append(drift(s) + drift(root / s))
        return drift(value, start=error + max(ways))

    @cached_property
    def _quantiles(self) -> list[str]:
        return sorted(QUANTILES & self.inputs.keys())

    def _split(self, ends: Entries) -> Entries:
        """An interval as its centre and half-width."""
        return [(ends[0] + ends[1]) / 2, (ends[1] - ends[0]) / 2] if self.is_interval else ends

    @cached_property
    def _roundable(self) -> list[str]:
        names = [step.name for step in self.steps[:-1]] + self._quantiles
        names += ["fitted"] * self.is_interval  # the centre may be rounded even if it was given
        small = (
            n
            for n in names
            if n in self.inputs and len(entries(self.values[n])) <= _LARGEST_ROUNDED
        )
        return [name for name in dict.fromkeys(small) if name not in _COUNTS]

    def _replays(self, figures: int) -> Iterator["Route"]:
        """One earlier step is rounded in each."""
        changes: list[dict[str, Any]] = [
            {name: partial(_rounded, figures)} for name in self._roundable
        ]
        if any("1 + <h0>" in step.template for step in self.steps):
            changes.append({"h0": lambda h0: _rounded(figures, 1 + h0) - 1})
        real = (
            c for c in changes if any(f(self.values[n]) != self.values[n] for n, f in c.items())
        )
        return (replay for change in real if (replay := self._redone(set(), change)))

    def _all_rounded(self) -> Iterator["Route"]:
        changes = (
            dict.fromkeys(self._roundable, partial(_rounded, k))
            for k in (3, 4, 5)
            if any(_rounded(k, self.values[n]) != self.values[n] for n in self._roundable)
        )
        return (replay for change in changes if (replay := self._redone(set(), change)))

    def _redone(
        self, changed: set[str], then: Mapping[str, Callable[[Value], Value]] | None = None
    ) -> "Route | None":
        """Redo the changed steps and all that follow, passing each result through `then`.

        None if that cannot be done: a slip may divide by zero, or take a negative number's root.
        """
        values, steps = dict(self.values), {step.name: step for step in self.steps}
        then = then or {}
        try:
            for name in [*(then.keys() - steps.keys()), *steps]:
                step = steps.get(name)
                if step and changed & {name, *needs(step.compute)}:
                    values[name] = _worked(step, values)
                if name in then:
                    values[name] = then[name](values[name])
                if values[name] != self.values[name]:
                    changed = changed | {name}
            route = replace(self, values=values)
            true = self.values[self.name]
            return route if len(route.result) == (len(true) if true.is_Matrix else 1) else None
        except (ArithmeticError, TypeError, ValueError):
            return None


def _worked(step: Step, values: Mapping[str, Value]) -> Value:
    """Roots are taken in decimals, because sympy is slow to simplify exact ones."""
    if r"\sqrt" in step.template or step.compute is step.slips.get("sd-for-variance"):
        values = {name: _decimal(name, values[name]) for name in needs(step.compute)}
    return apply(step.compute, values)


def _decimal(name: str, value: Value) -> Value:
    """To more figures than `amount` keeps, so that a root which is exact comes back exact."""
    if value.is_Matrix or name in _COUNTS:
        return value
    return sp.Float(value, 40) if value.is_Rational else value.evalf(40)


def _rounded(figures: int, value: Value) -> Value:
    if value.is_Matrix:
        return value.applyfunc(partial(_rounded, figures))
    return exact(rounded(amount(value), figures))

"""Follows every route from the givens, and compares those that arrive at the same thing.

Two routes agree to rounding if moving each given within its last typed place could close the gap.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import sympy as sp

from mvlesson.exact import Step, Value, Working, work
from mvlesson.exact.homework import NoValue
from mvlesson.exact.regression import quadratic
from mvlesson.exact.steps import apply, needs
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import Matrix, flat
from mvlesson.practice.solver.boxes import Refusal
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.impossible import fault

_FLOAT = sp.Rational(1, 10**9)  # the relative gap that pasted floats may leave
_DERIVED = {"Sxx", "Syy", "SSE", "E"}  # the results that possible givens can make impossible

Others = dict[str, list[Value]]


@dataclass
class Followed:
    values: dict[str, Value]
    ancestors: dict[str, set[str]]  # each name itself, and all that its value was worked from
    steps: list[Step] = field(default_factory=list)
    reasons: dict[str, str] = field(default_factory=dict)  # why a step had no value
    refusal: Refusal | None = None

    @property
    def working(self) -> Working:
        return Working(tuple(self.steps), self.values)

    def behind(self, step: Step) -> set[str]:
        return set().union(*(self.ancestors[name] for name in needs(step.compute)))


def follow(steps: tuple[Step, ...], givens: Givens) -> Followed:
    """As `exact.work`, but a step with no value, or an impossible one, is passed over."""
    done = Followed(dict(givens.values), {name: {name} for name in givens.values})
    for step in steps:
        if step.name in done.values or not done.values.keys() >= set(needs(step.compute)):
            continue
        try:
            value = apply(step.compute, done.values)
        except NoValue as reason:
            done.reasons[step.name] = str(reason)
            continue
        if value.has(sp.zoo, sp.nan):
            continue
        sources = done.behind(step) & givens.in_use
        from_data = sources >= {"X", "Y"} and not sources & {"B", "XtX_inv", "XtY", "YtY", "XtX"}
        if step.name in _DERIVED and not from_data and (why := fault(step.name, value)):
            symbol = givens.named(step.name)
            result = f"{symbol} = {plain(value)}" if len(flat(value)) <= 4 else symbol
            advice = " If they were rounded, they need more figures." * any(
                any(givens.slack(name)) for name in sources
            )
            said = f"From {givens.named(*sources)} comes {result}. But {symbol} {why}.{advice}"
            done.refusal = done.refusal or Refusal(said, *sources)
            continue
        done.values[step.name] = value
        done.ancestors[step.name] = {step.name} | done.behind(step)
        done.steps.append(step)
    return done


def reconcile(steps: tuple[Step, ...], givens: Givens) -> tuple[Followed, Others]:
    """The working, and the other values, equal to within rounding, that a student may have used.

    A given that only rounds what follows from more basic ones is set aside for the exact value.
    """
    others: Others = {}
    while True:
        done = follow(steps, givens)
        rivals: Others = {}
        for step, rival in _rivals(steps, done):
            name, held = step.name, done.values[step.name]
            ours, theirs = (
                names & givens.in_use for names in (done.ancestors[name], done.behind(step))
            )
            if name in givens.in_use and _only_rounds(givens, name, rival, theirs):
                others[name] = [givens.values.pop(name)]
                givens.note(
                    f"{givens.named(name)} agrees to rounding with what follows from "
                    f"{givens.named(*theirs)}, and that fuller value is used."
                )
                break
            if not _within_rounding(givens, done, step, rival):
                raise _contradiction(givens, name, (held, ours), (rival, theirs))
            rivals.setdefault(name, []).append(rival)
        else:
            if done.refusal:
                raise done.refusal
            if rivals:
                givens.note(
                    f"There is more than one route to {givens.named(*rivals)}, and they agree only "
                    "to rounding. An answer by any of them is marked right."
                )
            return done, {
                name: others.get(name, []) + rivals.get(name, []) for name in others | rivals
            }


def note_fragile_h0(givens: Givens, done: Followed) -> None:
    """Far from the origin, h₀ is a small difference of large terms, which magnifies rounding."""
    for name in {"XtX_inv", "cov_B"} & givens.in_use & done.ancestors.get("h0", set()):
        x0, middle = done.values["x0"], done.values[name]
        sizes, slack = x0.applyfunc(abs), Matrix(*middle.shape, givens.slack(name))
        if quadratic(sizes, slack) > quadratic(x0, middle) / 4:
            givens.note(
                f"If {givens.named(name)} was rounded, its last digits could change h₀ by over a "
                "quarter. An answer worked from the full data may then differ from ours."
            )


def _rivals(steps: tuple[Step, ...], done: Followed) -> Iterator[tuple[Step, Value]]:
    """Each route that was not taken and gives another value."""
    for step in steps:
        if step in done.steps or not done.values.keys() >= {step.name, *needs(step.compute)}:
            continue
        if step.name in done.behind(step):  # it only leads back to where it came from
            continue
        try:
            rival = apply(step.compute, done.values)
        except NoValue:
            continue
        if rival != done.values[step.name] and not rival.has(sp.zoo, sp.nan):
            gaps, noise = flat(rival - done.values[step.name]), _noise(rival)
            if any(abs(gap) > least / 10**9 for gap, least in zip(gaps, noise, strict=True)):
                yield step, rival


def _noise(value: Value) -> list[Value]:
    entries = [abs(entry) for entry in flat(value)]
    floor = max(entries) / 10**6
    return [_FLOAT * max(entry, floor) for entry in entries]


def _only_rounds(givens: Givens, name: str, rival: Value, sources: set[str]) -> bool:
    order = list(givens.boxes)
    basic = name in ("t", "z") or all(order.index(source) < order.index(name) for source in sources)
    rows = zip(flat(rival - givens.values[name]), givens.slack(name), _noise(rival), strict=True)
    return basic and all(abs(gap) <= slack + noise for gap, slack, noise in rows)


def _within_rounding(givens: Givens, done: Followed, step: Step, rival: Value) -> bool:
    involved = done.ancestors[step.name] | done.behind(step)
    taken = [earlier for earlier in done.steps if earlier.name in involved]
    gap = rival - done.values[step.name]
    left = [abs(size) - noise for size, noise in zip(flat(gap), _noise(rival), strict=True)]
    for name in [
        name for name in reversed(list(givens.boxes)) if name in involved & givens.values.keys()
    ]:
        unmoved = {n: v for n, v in done.values.items() if name not in done.ancestors[n]}
        for nudged in _nudges(givens, name):
            if max(left) <= 0:
                return True
            try:
                values = work(taken, unmoved | {name: nudged}).values
                moved = apply(step.compute, values) - values[step.name] - gap
            except ValueError:  # the nudge left what is possible
                continue
            if not moved.has(sp.zoo, sp.nan):
                left = [rest - abs(move) for rest, move in zip(left, flat(moved), strict=True)]
    return bool(max(left) <= 0)


def _nudges(givens: Givens, name: str) -> Iterator[Value]:
    """The given with one entry, or one symmetric pair, at the edge of its rounding."""
    value, symmetric = givens.values[name], givens.boxes[name].sort == "symmetric"
    for k, slack in enumerate(givens.slack(name)):
        if slack and not value.is_Matrix:
            yield value + slack
        elif slack:
            (i, j), nudged = divmod(k, value.cols), sp.Matrix(value)
            nudged[i, j] += slack
            if symmetric:
                nudged[j, i] = nudged[i, j]
            if i <= j or not symmetric:
                yield Matrix(nudged)


def _contradiction(givens: Givens, name: str, *sides: tuple[Value, set[str]]) -> Refusal:
    (held, ours), (rival, theirs) = sides
    gaps = [abs(gap) for gap in flat(rival - held)]
    k, what = gaps.index(max(gaps)), givens.named(name)
    if len(gaps) > 1:
        i, j = divmod(k, held.cols)
        what = (
            f"entry {k + 1} of {what}" if 1 in held.shape else f"entry ({i + 1}, {j + 1}) of {what}"
        )
    first = "as typed" if ours == {name} else f"from {givens.named(*ours)}"
    said = (
        f"These givens contradict each other by more than rounding: {what} is "
        f"{plain(flat(held)[k])} {first}, but {plain(flat(rival)[k])} from "
        f"{givens.named(*theirs)}. Correct one, or clear it."
    )
    return Refusal(said, *sorted(ours | theirs))

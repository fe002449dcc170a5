"""Follows every route from the givens, and compares those that arrive at the same thing.

Two routes agree to rounding if moving each given within its last typed place could close the gap.
"""

from collections.abc import Iterator

import sympy as sp

from mvlesson.exact import Step, Value, Working, work
from mvlesson.exact.typeset import plain
from mvlesson.exact.values import NoValue, flat, is_finite
from mvlesson.practice.marking.by_hand import nudged
from mvlesson.practice.solver.boxes import Refusal
from mvlesson.practice.solver.givens import Givens
from mvlesson.practice.solver.impossible import INVERSES, fault

_FLOAT = sp.Rational(1, 10**9)  # Pasted floating-point numbers may leave this relative gap.
# These results can be impossible although each given that they come from is possible.
_DERIVED = {"Sxx", "Syy", "sum_x2", "SSE", "E", "s2", "S", "h0", "mean_cov"}
_TABULATED = {"t", "bonferroni", "F_band", "F_new"}
_LAST_ROW = 10**12  # This stands for a table's ν = ∞.

Others = dict[str, list[Value]]


def reconcile(
    steps: tuple[Step, ...], resorts: tuple[Step, ...], givens: Givens
) -> tuple[Working, Others]:
    """The working, and the other values, equal to within rounding, that a student may have used.

    A given that only rounds what follows from more basic ones is set aside for the exact value.
    """
    others: Others = {}
    while True:
        working, refusal = _possible((*steps, *resorts), givens)
        rivals = _compared(steps, working, givens, others)
        if rivals is not None:
            break
    if refusal:
        raise refusal
    if rivals:
        kinds = [step.kind for step in steps if step.name in rivals]
        givens.note(
            f"There is more than one route to {givens.named(*kinds)}, and they agree only to "
            "rounding. An answer by any of them is marked right."
        )
    for name, values in rivals.items():
        others.setdefault(name, []).extend(values)
    return working, others


def _compared(
    steps: tuple[Step, ...], working: Working, givens: Givens, others: Others
) -> Others | None:
    """The values that the routes not taken give, if they differ by rounding. More is refused.

    It returns None if it has set a given aside, since all must then be worked again. That given
    goes into `others`, as does the exact value of a table's quantile.
    """
    rivals: Others = {}
    for step, rival in _rivals(steps, working):
        name, held = step.name, working[step.name]
        ours = working.behind(name) & givens.in_use
        theirs = working.behind(*step.formula.names) & givens.in_use
        if name in givens.in_use and _only_rounds(givens, name, rival, theirs):
            others[name] = [givens.values.pop(name)]
            givens.note(
                f"{givens.named(name)} agrees to rounding with what follows from "
                f"{givens.named(*theirs)}, and that fuller value is used."
            )
            return None
        if _is_in_a_table(working, step):
            others[name] = [rival]
            if abs(rival - held) > 0.005:
                givens.remarks[name] = (
                    f"The table's {plain(held)} is used as given. For ν = {working['df']} itself, "
                    f"{givens.named(name)} is {float(rival):.4g}, and an answer by either is right."
                )
        elif _within_rounding(givens, working, step, rival):
            rivals.setdefault(name, []).append(rival)
        else:
            raise _contradiction(givens, step.kind, (held, ours), (rival, theirs))
    return rivals


def _possible(steps: tuple[Step, ...], givens: Givens) -> tuple[Working, Refusal | None]:
    """The working without the steps whose results are impossible, and a refusal for the first."""
    working = work(steps, givens.values)
    for step in working.steps:
        sources, value = working.behind(step.name) & givens.in_use, working[step.name]
        # Nothing that is worked from the full data can be impossible, and the test is slow.
        if step.kind not in _DERIVED or sources == {"X", "Y"}:
            continue
        why = fault(step.kind, value)
        if not why:
            continue
        rest = tuple(each for each in steps if each is not step)
        if coarse := [name for name in sources & INVERSES if givens.is_rounded(name)]:
            givens.note(
                f"{givens.named(*coarse)} has too few figures for this question: as typed, it "
                "gives a negative variance. Give more figures, or h₀ or SE(fit) itself."
            )
            return _possible(rest, givens)
        symbol = givens.named(step.kind)
        result = f"{symbol} = {plain(value)}" if len(flat(value)) <= 4 else symbol
        said = f"From {givens.named(*sources)} comes {result}. But {symbol} {why}."
        if any(givens.is_rounded(name) for name in sources):
            said += " If they were rounded, they need more figures."
        without_it, _ = _possible(rest, givens)
        return without_it, Refusal(said, *sources)
    return working, None


def _rivals(steps: tuple[Step, ...], working: Working) -> Iterator[tuple[Step, Value]]:
    """Each route that was not taken and gives another value."""
    for step in steps:
        inputs = step.formula.names
        if step in working.steps or not working.values.keys() >= {step.name, *inputs}:
            continue
        if step.name in working.behind(*inputs):  # It only leads back to where it came from.
            continue
        try:
            rival = step.formula.value(working.values)
        except NoValue:
            continue
        if is_finite(rival):
            gaps, noise = flat(rival - working[step.name]), _noise(rival)
            if any(abs(gap) > least / 10**9 for gap, least in zip(gaps, noise, strict=True)):
                yield step, rival


def _is_in_a_table(working: Working, step: Step) -> bool:
    """Whether a quantile is from a neighbouring row. Tables thin out from 20, and may end at 30."""
    if step.name not in _TABULATED or "df" not in step.formula.names:
        return False
    df = int(working["df"])
    gap = 1 if df < 20 else 5
    row_above = max(1, min(df - gap, 30))
    row_below = df + gap if df < 28 else _LAST_ROW
    most = step.formula.value({**working.values, "df": sp.Integer(row_above)})
    least = step.formula.value({**working.values, "df": sp.Integer(row_below)})
    return bool(least - 0.01 <= working[step.name] <= most + 0.01)


def _noise(value: Value) -> list[Value]:
    """For each entry, the error that floating point may have left in it."""
    sizes = [abs(entry) for entry in flat(value)]
    floor = max(sizes) / 10**6
    return [_FLOAT * max(size, floor) for size in sizes]


def _only_rounds(givens: Givens, name: str, rival: Value, sources: set[str]) -> bool:
    """Whether this given is just the rival rounded, and the rival comes from more basic givens."""
    order = list(givens.boxes)
    is_quantile = name in _TABULATED or name == "z"
    if not is_quantile and any(order.index(source) >= order.index(name) for source in sources):
        return False
    rows = zip(flat(rival - givens.values[name]), givens.slack(name), _noise(rival), strict=True)
    return all(abs(gap) <= slack + noise for gap, slack, noise in rows)


def _within_rounding(givens: Givens, working: Working, step: Step, rival: Value) -> bool:
    """Whether moving each given within its last digit could close the gap between two routes."""
    both = working.to(step.name, *step.formula.names)
    involved = working.behind(step.name, *step.formula.names) & givens.in_use
    gap = rival - working[step.name]
    left = [abs(size) - noise for size, noise in zip(flat(gap), _noise(rival), strict=True)]
    slack = {name: givens.slack(name) for name in reversed(list(givens.boxes)) if name in involved}
    for moved in nudged(both, slack):
        if max(left) <= 0:
            break
        try:
            move = step.formula.value(moved.values) - moved[step.name] - gap
        except (KeyError, ValueError):  # The nudge made the givens impossible.
            continue
        if is_finite(move):
            left = [rest - abs(size) for rest, size in zip(left, flat(move), strict=True)]
    return bool(max(left) <= 0)


def _contradiction(givens: Givens, name: str, *sides: tuple[Value, set[str]]) -> Refusal:
    """Each side is a value, and the givens that it comes from. The worst entry is named."""
    (held, ours), (rival, theirs) = sides
    gaps = [abs(gap) for gap in flat(rival - held)]
    k, what = gaps.index(max(gaps)), givens.named(name)
    if len(gaps) > 1 and 1 in held.shape:
        what = f"entry {k + 1} of {what}"
    elif len(gaps) > 1:
        i, j = divmod(k, held.cols)
        what = f"entry ({i + 1}, {j + 1}) of {what}"
    first = "as typed" if ours == {name} else f"from {givens.named(*ours)}"
    said = (
        f"These givens contradict each other by more than rounding: {what} is "
        f"{plain(flat(held)[k])} {first}, but {plain(flat(rival)[k])} from "
        f"{givens.named(*theirs)}. Correct one, or clear it."
    )
    return Refusal(said, *sorted(ours | theirs))

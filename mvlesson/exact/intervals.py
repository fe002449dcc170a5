"""From a variance or a covariance to standard errors, and from those to intervals."""

from dataclasses import replace

from mvlesson.exact.notation import SIMULTANEOUS, of_any_outcome, stem
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import PRODUCT, SUM, Name, Operation, Term, diag, s, sqrt
from mvlesson.exact.typeset import decimals
from mvlesson.exact.values import Matrix, Value, flat, nonnegative

TARGETS = {
    "mean": "the mean",
    "prediction": "a new case",
    "average": "the average of m new cases",
}
TO = r"\mathopen{\text{ to }}"  # between an interval's ends; a minus after it is a sign


def is_interval(name: str) -> bool:
    name = of_any_outcome(stem(name))
    return name.endswith(("_interval", "_shadows")) or name in SIMULTANEOUS


def _around(centre: Value, half: Value) -> Value:
    """One row per outcome: the lower end, and the upper."""
    return Matrix([[c - h, c + h] for c, h in zip(flat(centre), flat(half), strict=True)])


around = Operation(r"#1 \pm #2", _around, (SUM, PRODUCT), SUM)


def ends(interval: Value) -> str:
    return decimals(interval) if interval.rows > 1 else TO.join(map(decimals, interval))


def interval(target: str, centre: Term, margin: Term, title: str = "") -> Step:
    """centre ± margin, as the step "mean_interval", "prediction_interval" or "average_interval"."""
    title = title or f"Interval for {TARGETS[target]}"
    return Step(f"{target}_interval", title, around(centre, margin), written=ends)


def intervals(spread: str, quantile: str = "t", several: bool = False) -> tuple[Step, ...]:
    """For each target. `spread` is "var" or "cov", which ends the names of the variances."""
    steps = []
    for target, words in TARGETS.items():
        V, se = Name(f"{target}_{spread}"), Name(f"{target}_se")
        variances = diag(V) if several else V
        step = interval(target, s.fitted, Name(quantile) * se)
        steps += [
            Step(
                se.name,
                f"Standard error{'s' * several} for {words}",
                sqrt(variances),
                lambda value: all(map(nonnegative, flat(value))),
                {"variance-for-sd": variances},
            ),
            replace(step, title=f"Intervals for {words}, a row for each outcome")
            if several
            else step,
        ]
    return tuple(steps)

"""From a variance or a covariance to standard errors, and from those to intervals."""

from mvlesson.exact.steps import Step, renamed
from mvlesson.exact.typeset import decimals
from mvlesson.exact.values import Matrix, Value, flat, nonnegative, root

TARGETS = {
    "mean": "the mean",
    "prediction": "a new case",
    "average": "the average of m new cases",
}


def is_interval(name: str) -> bool:
    return "_interval" in name or name.endswith("_shadows")


def around(centre: Value, half: Value) -> Value:
    """One row per outcome: the lower end, and the upper."""
    return Matrix([[c - h, c + h] for c, h in zip(flat(centre), flat(half), strict=True)])


def _ends(ends: Value) -> str:
    return decimals(ends) if ends.rows > 1 else r"\text{ to }".join(map(decimals, ends))


def _variances(V: Value) -> Value:
    return V.diagonal() if V.is_Matrix else V


def _errors(V: Value) -> Value:
    return V.diagonal().applyfunc(root) if V.is_Matrix else root(V)


def intervals(spread: str, quantile: str = "t", several: bool = False) -> tuple[Step, ...]:
    """For each target. `spread` is "var" or "cov", which ends the names of the variances."""
    steps = []
    for target, words in TARGETS.items():
        error = Step(
            f"{target}_se",
            f"Standard error{'s' * several} for {words}",
            r"\sqrt{\operatorname{diag} <V>}" if several else r"\sqrt{<V>}",
            _errors,
            lambda value: all(map(nonnegative, flat(value))),
            {"variance-for-sd": _variances},
        )
        interval = Step(
            f"{target}_interval",
            f"Intervals for {words}, a row for each outcome"
            if several
            else f"Interval for {words}",
            r"<fitted> \pm <t> * <se>",
            lambda fitted, t, se: around(fitted, t * se),
            written=_ends,
        )
        steps += [
            renamed(error, V=f"{target}_{spread}"),
            renamed(interval, t=quantile, se=error.name),
        ]
    return tuple(steps)

"""From a variance or a covariance to standard errors, and from those to intervals."""

from mvlesson.exact.steps import Step
from mvlesson.exact.terms import PRODUCT, SUM, Name, Operation, Term, diag, s, sqrt
from mvlesson.exact.typeset import decimals
from mvlesson.exact.values import Matrix, Value, all_nonnegative, flat

TARGETS = {
    "mean": "the mean",
    "prediction": "a new case",
    "average": "the average of m new cases",
}
TO = r"\mathopen{\text{ to }}"  # After this word, TeX sets a minus as a sign, not a subtraction.
_MULTIPLIERS = {"mean": s.h0, "prediction": 1 + s.h0, "average": 1 / s.m + s.h0}


def _around(centre: Value, half: Value) -> Value:
    """centre ± half, with a row for each outcome that holds its lower end and its upper."""
    return Matrix([[c - h, c + h] for c, h in zip(flat(centre), flat(half), strict=True)])


around = Operation(r"#1 \pm #2", _around, (SUM, PRODUCT), SUM)


def ends(interval: Value) -> str:
    """An interval as TeX, as in "2 to 5". Several outcomes' intervals are a matrix."""
    if interval.rows > 1:
        return decimals(interval)
    return TO.join(map(decimals, interval))


def interval(target: str, centre: Term, margin: Term, title: str = "") -> Step:
    """centre ± margin, as the step "mean_interval", "prediction_interval" or "average_interval"."""
    title = title or f"Interval for {TARGETS[target]}"
    return Step(f"{target}_interval", title, around(centre, margin), written=ends, is_interval=True)


def intervals(spread: str, quantile: str = "t", several: bool = False) -> tuple[Step, ...]:
    """Each target's standard error and interval."""
    return tuple(step for target in TARGETS for step in towards(target, spread, quantile, several))


def towards(target: str, spread: str, quantile: str, several: bool) -> tuple[Step, Step]:
    """One target's standard error and interval. `spread` is "var", or "cov" for matrices."""
    se, words = Name(f"{target}_se"), TARGETS[target]
    variances: Term = Name(f"{target}_{spread}")
    if several:
        variances = diag(variances)
    standard_error = Step(
        se.name,
        f"Standard errors for {words}" if several else f"Standard error for {words}",
        sqrt(variances),
        all_nonnegative,
        {"variance-for-sd": variances},
        factors=(sqrt(_MULTIPLIERS[target]), sqrt(s.s2)),
    )
    title = f"Intervals for {words}, a row for each outcome" if several else ""
    return standard_error, interval(target, s.fitted, Name(quantile) * se, title)

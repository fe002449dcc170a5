"""Several x₀ at once: intervals that cover together, and totals and differences of the cases.

Each case has the steps of one x₀, under names such as `case2_h0`. A family is one outcome's
intervals at all g cases. `F_band` is F on p and ν degrees of freedom, and `F_new` on g and ν.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial, reduce
from operator import add
from typing import NamedTuple

from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.intervals import TARGETS, around, ends, towards
from mvlesson.exact.notation import OF_A_CASE, cases, label, named_for
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Name, Term, s, sqrt
from mvlesson.exact.values import nonnegative, positive


class Family(NamedTuple):
    method: str
    target: str  # This is "mean" or "prediction".
    multiplier: str  # This is the name of its multiplier's step.


FAMILIES = {
    "working_hotelling": Family("Working–Hotelling", "mean", "W"),
    "bonferroni_mean": Family("Bonferroni", "mean", "bonferroni"),
    "bonferroni_prediction": Family("Bonferroni", "prediction", "bonferroni"),
    "scheffe_prediction": Family("Scheffé", "prediction", "scheffe"),
}


def _root_of_F(name: str, title: str, size: Term, F: Term, other: Term) -> Step:
    """The multiplier √(size × F). `other` is the other method's square, which is a usual slip."""
    slips = {
        "pointwise-for-family": s.t,
        "F-not-scaled": sqrt(F),
        "multiplier-not-rooted": size * F,
        "wrong-family-size": sqrt(other),
    }
    return Step(name, title, sqrt(size * F), positive, slips)


WORKING_HOTELLING = _root_of_F("W", "Working–Hotelling multiplier", s.p, s.F_band, s.g * s.F_new)
SCHEFFE = _root_of_F("scheffe", "Scheffé multiplier", s.g, s.F_new, s.p * s.F_band)


def family(name: str, quantile: str = "t") -> Step:
    """One case's interval in that family."""
    method, target, multiplier = FAMILIES[name]
    se = Name(f"{target}_se")
    [other] = [
        each for each in FAMILIES.values() if each.target == target and each.method != method
    ]
    return Step(
        name,
        f"{method} interval for {TARGETS[target]}",
        around(s.fitted, Name(multiplier) * se),
        slips={
            "pointwise-for-family": around(s.fitted, Name(quantile) * se),
            "other-method": around(s.fitted, Name(other.multiplier) * se),
        },
        written=ends,
        is_interval=True,
    )


def at(case: str, term: Term) -> Term:
    """The same formula, in that case's own values."""
    return term.where(**{name: Name(named_for(case, name)) for name in term.names})


def for_case(case: str, steps: Iterable[Step]) -> list[Step]:
    """Those of the steps that depend on x₀, for "case1", "case2", …, "total" or "difference"."""
    return [
        replace(
            step.rewritten(partial(at, case)),
            name=named_for(case, step.name),
            title=f"{label(case)}: {step.title}",
            case=case,
        )
        for step in steps
        if step.kind in OF_A_CASE
    ]


def for_each_case(steps: Iterable[Step], g: int) -> list[Step]:
    """What the cases share, and then each one's own steps."""
    steps = list(steps)
    shared = [step for step in steps if step.kind not in OF_A_CASE]
    return shared + [step for case in cases(g) for step in for_case(case, steps)]


# A combination c of the cases, whose entries are ±1, is the mean at the one point cX₀.

TOTAL_LINE_H0 = s.g**2 / s.n + (s.x_at - s.g * s.xbar) ** 2 / s.Sxx


def combination(
    case: str, g: int, h0: Iterable[Term], noise: str, quantile: str = "t", several: bool = False
) -> list[Step]:
    """The "total" of g cases, or the "difference", case 2 less case 1.

    `h0` holds the routes to its multiplier, from the combined x₀. `noise` is "s2" or "sigma2" for
    a line, and "S" or "Sigma" for matrices.
    """

    def of_each_case(name: str) -> list[Term]:
        return [Name(named_for(one, name)) for one in cases(g)]

    def combined(name: str) -> Term:
        terms = of_each_case(name)
        if case == "total":
            return reduce(add, terms)
        return terms[1] - terms[0]

    point, spread = ("x0", "cov") if noise in ("S", "Sigma") else ("x_at", "var")
    possible = is_covariance if spread == "cov" else nonnegative
    word = "Covariance" if several else "Variance"
    mean, new = s.h0 * Name(noise), (s.g + s.h0) * Name(noise)
    # These slips treat the cases' fitted values as if they were uncorrelated.
    apart: dict[str, Term] = {"added-variances": reduce(add, of_each_case("h0"))}
    if case == "difference":
        apart["subtracted-variances"] = sqrt(combined("h0") ** 2)
    steps = [
        Step(point, "The x₀ combined", combined(point)),
        Step("fitted", "Fitted value", combined("fitted")),
        *(Step("h0", "Multiplier for the means", route, nonnegative, apart) for route in h0),
        Step(f"mean_{spread}", f"{word} for the means", mean, possible, {"added-new-error": new}),
        Step(
            f"prediction_{spread}",
            f"{word} for the new cases",
            new,
            possible,
            {
                "forgot-new-error": mean,
                "noise-counted-once": (1 + s.h0) * Name(noise),
                "no-h0": s.g * Name(noise),
            },
        ),
    ]
    for target, whose in (("mean", "the means"), ("prediction", "the new cases")):
        for step in towards(target, spread, quantile, several):
            steps.append(replace(step, title=step.title.replace(TARGETS[target], whose)))
    return for_case(case, steps)

"""The whole list of steps for a question: the fit, then quantiles, intervals and regions."""

from dataclasses import replace
from functools import partial
from operator import truediv

from mvlesson.common import quantiles
from mvlesson.exact import Step, Value, rational, textbook
from mvlesson.exact.hotelling import DISTANCES, RADIUS
from mvlesson.exact.intervals import TARGETS, around, intervals
from mvlesson.exact.simultaneous import (
    FAMILIES,
    SCHEFFE,
    TOTAL_LINE_H0,
    WORKING_HOTELLING,
    combination,
    family,
    for_each_case,
)
from mvlesson.exact.terms import ATOM, Name, Operation, Term, by, s, sqrt
from mvlesson.exact.values import NoValue, positive

ASKED_SINGLY = 4  # the most outcomes whose intervals are marked one by one
ANOVA = {"SSR", "MSR", "F"}


def _singly(steps: list[Step], q: int) -> list[Step]:
    """Each outcome's intervals alone, to be marked. They are not shown in the solution."""
    if not 1 < q <= ASKED_SINGLY:
        return []
    intervals = [step for step in steps if step.is_interval and step.kind not in _SHADOW_KINDS]
    return [_for_outcome(step, j) for j in range(q) for step in intervals]


def _for_outcome(step: Step, j: int) -> Step:
    """Row j of an interval for every outcome."""
    every = step.title.removesuffix(", a row for each outcome")
    return replace(
        step.rewritten(partial(by, lambda rows: rows[j, :])),
        name=f"{step.name}_{j + 1}",
        title=f"{every.replace('Intervals', 'Interval')}, outcome {j + 1}",
        outcome=j,
    )


def _t(below: Value, df: Value | None = None) -> Value:
    return rational(quantiles.two_sided_t(float(2 * below - 1), df and int(df)))


def _f(level: Value, q: Value, k: Value) -> Value:
    if k < 1:
        raise NoValue(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and here "
            f"ν = {k + q - 1}. Each outcome's own interval is still valid."
        )
    return rational(quantiles.f_quantile(float(level), int(q), int(k)))


t, z = Operation(r"t_{#1,\; #2}", _t), Operation("z_{#1}", _t)
F = Operation(r"F_{#1}(#2,\; #3)", _f)
chi2 = Operation(
    r"\chi^2_{#1}(#2)", lambda level, q: rational(quantiles.radius2(float(level), int(q), None))
)
_slash = Operation("#1/#2", truediv, (ATOM, ATOM))
_BELOW = _slash(1 + s.level, 2)

_SHADOWS = tuple(
    Step(
        f"{target}_shadows",
        f"Simultaneous intervals for {words}: the region projected on each axis",
        around(s.fitted, sqrt(s.radius2) * Name(f"{target}_se")),
        is_interval=True,
    )
    for target, words in TARGETS.items()
)
_SHADOW_KINDS = {step.kind for step in _SHADOWS}
_T = Step(
    "t",
    "Quantile of t, as the noise is estimated",
    t(_BELOW, s.df),
    positive,
    {"one-sided-t": t(s.level, s.df)},
)
_Z = Step(
    "z", "Normal quantile, as the noise is known", z(_BELOW), positive, {"one-sided-t": z(s.level)}
)
_HOTELLING = (
    Step(
        "F",
        "Quantile of F",
        F(s.level, s.q, s.df - s.q + 1),
        positive,
        {"wrong-F-df": F(s.level, s.q, s.df)},
    ),
    replace(
        RADIUS,
        title="Hotelling's squared radius, as Σ is estimated",
        slips={"F-for-radius": s.F, "chi-square-for-hotelling": chi2(s.level, s.q)},
    ),
)
_CHI_SQUARE = Step(
    "radius2", "Squared radius from chi-square, as Σ is known", chi2(s.level, s.q), positive
)
_QUANTILE = {  # by whether the noise is known; either box may hold the table's value
    False: (Step("t", "Quantile: z stands in for t", s.z, positive), _T),
    True: (_Z.also(s.t), _Z),
}


def _multipliers(known: bool) -> tuple[Step, ...]:
    """For simultaneous intervals. Without g, only Working and Hotelling's follows."""
    two_tails, one_tail = (1 - _slash(1 - s.level, tails) for tails in (2 * s.g, s.g))
    quantile = z if known else lambda below: t(below, s.df)
    slips = {"pointwise-for-family": quantile(_BELOW), "bonferroni-one-tail": quantile(one_tail)}
    bonferroni = Step("bonferroni", "Bonferroni multiplier", quantile(two_tails), positive, slips)
    if known:
        W, scheffe = (sqrt(chi2(s.level, size)) for size in (s.p, s.g))
        return WORKING_HOTELLING.also(W), bonferroni, SCHEFFE.also(scheffe)
    return (
        Step("F_band", "Quantile of F, for the whole band", F(s.level, s.p, s.df), positive),
        WORKING_HOTELLING,
        bonferroni,
        Step("F_new", "Quantile of F, for g new cases", F(s.level, s.g, s.df), positive),
        SCHEFFE,
    )


def _at_every_x0(
    steps: list[Step], givens: dict[str, Value], noise: str, total_h0: list[Term]
) -> tuple[Step, ...]:
    """From the steps for one x₀: those of each case, the simultaneous intervals, and the total."""
    known, q, g = is_known(givens), int(givens.get("q", 1)), int(givens.get("g", 1))
    quantile, multipliers = "z" if known else "t", _multipliers(known)
    if any(step.name == "rank" for step in steps):
        multipliers = tuple(step.renamed(p="rank") for step in multipliers)
    if g > 1:
        families = [family(name, quantile) for name in FAMILIES]
        steps = for_each_case([*steps, *multipliers, *families], g)
        steps += combination("total", g, total_h0, noise, quantile, several=q > 1)
    elif q == 1:
        steps = [*steps, *multipliers, family("working_hotelling", quantile)]
    return (*steps, *_singly(steps, q))


def is_known(givens: dict[str, Value]) -> bool:
    """Whether the noise is known, and not estimated."""
    return bool(givens.keys() & {"Sigma", "sigma", "sigma2"})


def for_one_outcome(givens: dict[str, Value], has_line: bool) -> tuple[Step, ...]:
    """Without a line, only the formulas that hold for any number of predictors are used."""
    fit, anova, h0 = (
        (textbook.ORIGIN_FIT, textbook.ORIGIN_ANOVA, textbook.ORIGIN_H0)
        if "no_intercept" in givens
        else (textbook.LINE_FIT, textbook.LINE_ANOVA, textbook.LINE_H0)
        if has_line
        else (textbook.ANY_FIT, textbook.ANOVA, ())
    )
    known, variances = is_known(givens), (*h0, *textbook.VARIANCES)
    steps = [
        *fit,
        *(anova if ANOVA & givens.keys() else ()),
        *(textbook.with_known_noise(variances) if known else variances),
        *_QUANTILE[known],
        *intervals("var", "z" if known else "t"),
    ]
    total_h0 = textbook.ORIGIN_H0[-1].formula if "no_intercept" in givens else TOTAL_LINE_H0
    return _at_every_x0(steps, givens, "sigma2" if known else "s2", [total_h0])


def last_resorts(givens: dict[str, Value], has_line: bool) -> tuple[Step, ...]:
    if "no_intercept" in givens:
        return textbook.ORIGIN_RESORTS
    return textbook.LINE_RESORTS if has_line else textbook.ANY_RESORTS


def for_matrices(givens: dict[str, Value], singular: bool) -> tuple[Step, ...]:
    known, q = is_known(givens), int(givens.get("q", 1))
    quantile = "z" if known else "t"
    steps = list(textbook.SINGULAR if singular else textbook.FULL_RANK)
    if singular and "B" in givens:  # any solution will do, so it is checked through XᵀY
        steps = [step for step in steps if step.name != "B"]
    if q == 1 and givens.keys() & {*ANOVA, "R2"}:  # with more outcomes, F is the table's
        steps += textbook.MATRIX_ORIGIN_ANOVA if "no_intercept" in givens else textbook.MATRIX_ANOVA
    steps += textbook.COVARIANCES_KNOWN if known else textbook.COVARIANCES
    steps += [*_QUANTILE[known], *intervals("cov", quantile, several=q > 1)]
    if q > 1:
        steps += [*([_CHI_SQUARE] if known else _HOTELLING), *_SHADOWS]
    if q > 1 and "y0" in givens:
        noise = {"S": "Sigma", "S_inv": "Sigma_inv"} if known else {}
        steps += [step.renamed(**noise) for step in DISTANCES]
    from_x0 = [step.formula for step in steps if step.name == "h0" and "x0" in step.formula.names]
    return _at_every_x0(steps, givens, "Sigma" if known else "S", from_x0)

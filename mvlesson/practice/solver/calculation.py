"""The whole list of steps for a question: the fit, then quantiles, intervals and regions."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from operator import truediv

from mvlesson.common import quantiles
from mvlesson.exact import Step, Value, coefficients, rational, textbook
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

Values = Mapping[str, Value]

_MOST_ASKED_SINGLY = 4  # With more outcomes, their intervals are marked as one matrix.
_OF_AN_ANOVA = {"SSR", "MSR", "F"}


def for_each_outcome(steps: list[Step], q: int) -> list[Step]:
    """Each outcome's intervals alone, to be marked. They are not shown in the solution."""
    if not 1 < q <= _MOST_ASKED_SINGLY:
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
    """The quantile of t that has this probability below it. With no `df`, it is the normal's."""
    level = float(2 * below - 1)
    return rational(quantiles.two_sided_t(level, None if df is None else int(df)))


def _f(level: Value, q: Value, k: Value) -> Value:
    """The quantile of F on q and k degrees of freedom."""
    if k < 1:
        raise NoValue(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and here "
            f"ν = {k + q - 1}. Each outcome's own interval is still valid."
        )
    return rational(quantiles.f_quantile(float(level), int(q), int(k)))


def _chi2(level: Value, q: Value) -> Value:
    return rational(quantiles.radius2(float(level), int(q), None))


t = Operation(r"t_{#1,\; #2}", _t)
z = Operation("z_{#1}", _t)
F = Operation(r"F_{#1}(#2,\; #3)", _f)
chi2 = Operation(r"\chi^2_{#1}(#2)", _chi2)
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


def _quantile(known: bool) -> tuple[Step, Step]:
    """The routes to z or t. A table's value may have been typed in either's box."""
    if known:
        return _Z.also(s.t), _Z
    return Step("t", "Quantile: z stands in for t", s.z, positive), _T


def _multipliers(known: bool) -> tuple[Step, ...]:
    """The simultaneous intervals' multipliers. Without g, only Working and Hotelling's follows."""

    def quantile(below: Term) -> Term:
        return z(below) if known else t(below, s.df)

    two_tails = 1 - _slash(1 - s.level, 2 * s.g)
    one_tail = 1 - _slash(1 - s.level, s.g)
    slips = {"pointwise-for-family": quantile(_BELOW), "bonferroni-one-tail": quantile(one_tail)}
    bonferroni = Step("bonferroni", "Bonferroni multiplier", quantile(two_tails), positive, slips)
    if known:
        W, scheffe = sqrt(chi2(s.level, s.p)), sqrt(chi2(s.level, s.g))
        return WORKING_HOTELLING.also(W), bonferroni, SCHEFFE.also(scheffe)
    return (
        Step("F_band", "Quantile of F, for the whole band", F(s.level, s.p, s.df), positive),
        WORKING_HOTELLING,
        bonferroni,
        Step("F_new", "Quantile of F, for g new cases", F(s.level, s.g, s.df), positive),
        SCHEFFE,
    )


def _at_every_x0(
    steps: list[Step], givens: Values, noise: str, total_h0: list[Term]
) -> tuple[Step, ...]:
    """From the steps for one x₀: those of each case, the simultaneous intervals, and the total."""
    known, q, g = is_known(givens), int(givens.get("q", 1)), int(givens.get("g", 1))
    quantile = "z" if known else "t"
    multipliers = _multipliers(known)
    if any(step.name == "rank" for step in steps):
        multipliers = tuple(step.renamed(p="rank") for step in multipliers)
    if g > 1:
        families = [family(name, quantile) for name in FAMILIES]
        steps = for_each_case([*steps, *multipliers, *families], g)
        steps += combination("total", g, total_h0, noise, quantile, several=q > 1)
    elif q == 1:
        steps = [*steps, *multipliers, family("working_hotelling", quantile)]
    return (*steps, *for_each_outcome(steps, q))


def is_known(givens: Values) -> bool:
    """Whether the noise is known, and not estimated."""
    return bool(givens.keys() & {"Sigma", "sigma", "sigma2"})


def for_one_outcome(givens: Values, has_line: bool) -> tuple[Step, ...]:
    """The steps for a line, or without one only those that hold for any number of predictors."""
    fit: tuple[Step, ...]
    anova: tuple[Step, ...]
    h0: tuple[Step, ...]
    noise_from_se: tuple[Step, ...] = ()
    if "no_intercept" in givens:
        fit, anova, h0 = textbook.ORIGIN_FIT, textbook.ORIGIN_ANOVA, textbook.ORIGIN_H0
        total_h0 = textbook.ORIGIN_LEVERAGE
        noise_from_se = (textbook.ORIGIN_NOISE_FROM_SE,)
    elif has_line:
        fit, anova, h0 = textbook.LINE_FIT, textbook.LINE_ANOVA, textbook.LINE_H0
        total_h0 = TOTAL_LINE_H0
        noise_from_se = (textbook.LINE_NOISE_FROM_SE,)
    else:
        fit, anova, h0 = textbook.ANY_FIT, textbook.ANOVA, ()
        total_h0 = TOTAL_LINE_H0

    known = is_known(givens)
    variances = (*h0, *textbook.VARIANCES)
    if "intercept_se" in givens:  # This route checks it against the other givens.
        variances += (coefficients.INTERCEPT_SE,)
    steps = list(fit)
    if _OF_AN_ANOVA & givens.keys():
        steps += anova
    if known:
        steps += textbook.with_known_noise(variances)
    else:
        steps += [*variances, *noise_from_se]
    steps += [*_quantile(known), *intervals("var", "z" if known else "t")]
    return _at_every_x0(steps, givens, "sigma2" if known else "s2", [total_h0])


def last_resorts(givens: Values, has_line: bool) -> tuple[Step, ...]:
    """One outcome's routes that magnify rounding, and so are taken only if no other serves."""
    if "no_intercept" in givens:
        return textbook.ORIGIN_RESORTS
    if not has_line:
        return textbook.ANY_RESORTS
    by_intercept_se = textbook.from_intercept_se("negative_xbar" in givens)
    if is_known(givens):
        return (*textbook.LINE_RESORTS, *textbook.with_known_noise(by_intercept_se))
    return (*textbook.LINE_RESORTS, *by_intercept_se, textbook.NOISE_FROM_BOTH_ERRORS)


def for_matrices(givens: Values, singular: bool) -> tuple[Step, ...]:
    """The steps for any number of predictors and outcomes."""
    known, q = is_known(givens), int(givens.get("q", 1))
    noise, quantile = ("Sigma", "z") if known else ("S", "t")
    steps = list(textbook.SINGULAR if singular else textbook.FULL_RANK)
    if singular and "B" in givens:  # Any solution will do, so it is checked through XᵀY.
        steps = [step for step in steps if step.name != "B"]
    if q == 1 and givens.keys() & {*_OF_AN_ANOVA, "R2"}:  # With more outcomes, F is the table's.
        steps += textbook.MATRIX_ORIGIN_ANOVA if "no_intercept" in givens else textbook.MATRIX_ANOVA
    steps += textbook.COVARIANCES_KNOWN if known else textbook.COVARIANCES
    if "B_se" in givens:  # These routes check it against the other givens.
        steps += coefficients.all_standard_errors(noise)
    steps += [*_quantile(known), *intervals("cov", quantile, several=q > 1)]
    if q > 1:
        steps += [_CHI_SQUARE] if known else _HOTELLING
        steps += _SHADOWS
    if q > 1 and "y0" in givens:
        names = {"S": "Sigma", "S_inv": "Sigma_inv"} if known else {}
        steps += [step.renamed(**names) for step in DISTANCES]
    from_x0 = [step.formula for step in steps if step.name == "h0" and "x0" in step.formula.names]
    return _at_every_x0(steps, givens, noise, from_x0)

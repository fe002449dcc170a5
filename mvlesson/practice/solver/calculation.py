"""The whole list of steps for a question: the fit, then quantiles, intervals and regions."""

from dataclasses import replace
from operator import truediv

from mvlesson.exact import Step, Value, rational, textbook
from mvlesson.exact.hotelling import DISTANCES, RADIUS
from mvlesson.exact.intervals import TARGETS, around, intervals
from mvlesson.exact.terms import ATOM, Name, Operation, by, s, sqrt
from mvlesson.exact.values import NoValue, positive
from mvlesson.numeric import quantiles

ASKED_SINGLY = 4  # the most outcomes whose intervals are marked one by one
ANOVA = {"SSR", "MSR", "F"}


def _singly(target: str, quantile: str, j: int) -> Step:
    """Outcome j's interval alone, to be marked. It is not shown in the solution."""
    every = around(s.fitted, Name(quantile) * Name(f"{target}_se"))
    return Step(f"{target}_interval_{j + 1}", "", by(lambda rows: rows[j, :], every))


def _t(below: Value, df: Value | None = None) -> Value:
    return rational(quantiles.t_quantile(float(2 * below - 1), df and int(df)))


def _f(level: Value, q: Value, k: Value) -> Value:
    if k < 1:
        raise NoValue(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and here "
            f"ν = {k + q - 1}. Each outcome's own interval still holds."
        )
    return rational(quantiles.f_quantile(float(level), int(q), int(k)))


t, z = Operation(r"t_{#1,\; #2}", _t), Operation("z_{#1}", _t)
F = Operation(r"F_{#1}(#2,\; #3)", _f)
chi2 = Operation(
    r"\chi^2_{#1}(#2)", lambda level, q: rational(quantiles.radius2(float(level), int(q), None))
)
_BELOW = Operation("#1/#2", truediv, (ATOM, ATOM))(1 + s.level, 2)

_SHADOWS = tuple(
    Step(
        f"{target}_shadows",
        f"Simultaneous intervals for {words}: the region's shadow on each axis",
        around(s.fitted, sqrt(s.radius2) * Name(f"{target}_se")),
    )
    for target, words in TARGETS.items()
)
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
    return (
        *fit,
        *(anova if ANOVA & givens.keys() else ()),
        *(textbook.with_known_noise(variances) if known else variances),
        *_QUANTILE[known],
        *intervals("var", "z" if known else "t"),
    )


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
    if q == 1:
        return tuple(steps)
    steps += [*([_CHI_SQUARE] if known else _HOTELLING), *_SHADOWS]
    if "y0" in givens:
        noise = {"S": "Sigma", "S_inv": "Sigma_inv"} if known else {}
        steps += [step.renamed(**noise) for step in DISTANCES]
    if q <= ASKED_SINGLY:
        steps += [_singly(target, quantile, j) for j in range(q) for target in TARGETS]
    return tuple(steps)

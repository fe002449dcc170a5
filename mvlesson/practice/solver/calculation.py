"""The whole list of steps for a question: the fit, then quantiles, intervals and regions."""

from dataclasses import replace

from mvlesson.exact import Step, Value, rational, textbook
from mvlesson.exact.hotelling import DISTANCES, RADIUS
from mvlesson.exact.intervals import TARGETS, around, intervals
from mvlesson.exact.steps import renamed
from mvlesson.exact.values import NoValue, positive, root
from mvlesson.numeric import quantiles

ASKED_SINGLY = 4  # the most outcomes whose intervals are marked one by one
ANOVA = {"SSR", "MSR", "F"}


def _singly(target: str, quantile: str, j: int) -> Step:
    """Outcome j's interval alone, to be marked. It is not shown in the solution."""
    step = Step(
        f"{target}_interval_{j + 1}", "", "", lambda fitted, t, se: around(fitted, t * se)[j, :]
    )
    return renamed(step, t=quantile, se=f"{target}_se")


def _f(level: Value, q: Value, df: Value) -> Value:
    if df < q:
        raise NoValue(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and here "
            f"ν = {df}. Each outcome's own interval still holds."
        )
    return rational(quantiles.f_quantile(float(level), int(q), int(df - q + 1)))


def _chi_square(level: Value, q: Value) -> Value:
    return rational(quantiles.radius2(float(level), int(q), None))


_SHADOW = Step(
    "shadows",
    "",
    r"<fitted> \pm \sqrt{<radius2>} * <se>",
    lambda fitted, radius2, se: around(fitted, root(radius2) * se),
)
_SHADOWS = tuple(
    replace(
        renamed(_SHADOW, shadows=f"{target}_shadows", se=f"{target}_se"),
        title=f"Simultaneous intervals for {words}: the region's shadow on each axis",
    )
    for target, words in TARGETS.items()
)

_T = Step(
    "t",
    "Quantile of t, as the noise is estimated",
    r"t_{(1 + <level>)/2,\; <df>}",
    lambda level, df: rational(quantiles.t_quantile(float(level), int(df))),
    positive,
    {
        "one-sided-t": lambda level, df: rational(
            quantiles.t_quantile(float(2 * level - 1), int(df))
        )
    },
)
_Z = Step(
    "z",
    "Normal quantile, as the noise is known",
    "z_{(1 + <level>)/2}",
    lambda level: rational(quantiles.t_quantile(float(level), None)),
    positive,
    {"one-sided-t": lambda level: rational(quantiles.t_quantile(float(2 * level - 1), None))},
)
_HOTELLING = (
    Step(
        "F",
        "Quantile of F",
        r"F_{<level>}(<q>,\; <df> - <q> + 1)",
        _f,
        positive,
        {"wrong-F-df": lambda level, q, df: _f(level, q, df + q - 1)},
    ),
    replace(
        RADIUS,
        title="Hotelling's squared radius, as Σ is estimated",
        slips={"F-for-radius": lambda F: F, "chi-square-for-hotelling": _chi_square},
    ),
)
_CHI_SQUARE = Step(
    "radius2",
    "Squared radius from chi-square, as Σ is known",
    r"\chi^2_{<level>}(<q>)",
    _chi_square,
    positive,
)

_QUANTILE = {  # by whether the noise is known; either box may hold the table's value
    False: (Step("t", "Quantile: z stands in for t", "<z>", lambda z: z, positive), _T),
    True: (Step("z", _Z.title, "<t>", lambda t: t, positive), _Z),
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


def for_matrices(givens: dict[str, Value], singular: bool) -> tuple[Step, ...]:
    known, q = is_known(givens), int(givens.get("q", 1))
    quantile = "z" if known else "t"
    steps = list(textbook.SINGULAR if singular else textbook.FULL_RANK)
    if singular and "B" in givens:  # any solution will do, so it is checked through XᵀY
        steps = [step for step in steps if step.name != "B"]
    if givens.keys() & {*ANOVA, "R2"}:
        steps += textbook.MATRIX_ANOVA
    steps += textbook.COVARIANCES_KNOWN if known else textbook.COVARIANCES
    steps += [*_QUANTILE[known], *intervals("cov", quantile, several=q > 1)]
    if q == 1:
        return tuple(steps)
    steps += [*([_CHI_SQUARE] if known else _HOTELLING), *_SHADOWS]
    if "y0" in givens:
        noise = {"S": "Sigma", "S_inv": "Sigma_inv"} if known else {}
        steps += [renamed(step, **noise) for step in DISTANCES]
    if q <= ASKED_SINGLY:
        steps += [_singly(target, quantile, j) for j in range(q) for target in TARGETS]
    return tuple(steps)

"""The whole list of steps for a question: the fit, then quantiles, intervals and regions."""

from dataclasses import replace

import sympy as sp

from mvlesson.exact import Step, Value, homework, rational
from mvlesson.exact.homework import NoValue, renamed, root
from mvlesson.exact.hotelling import RADIUS
from mvlesson.exact.regression import quadratic
from mvlesson.exact.sweep import sweep
from mvlesson.exact.values import Matrix, flat, nonnegative, positive
from mvlesson.numeric import quantiles

TARGETS = {
    "mean": "the mean",
    "prediction": "a new case",
    "average": "the average of m new cases",
}
ASKED_SINGLY = 4  # the most outcomes whose intervals are marked one by one


def _variances(spread: Value) -> Value:
    return spread.diagonal() if spread.is_Matrix else spread


def _errors(spread: Value) -> Value:
    return Matrix([list(map(root, spread.diagonal()))]) if spread.is_Matrix else root(spread)


def _around(fitted: Value, multiple: Value, se: Value) -> Value:
    """One row per outcome: the lower end, and the upper."""
    pairs = zip(flat(fitted), flat(se), strict=True)
    return Matrix([[centre - multiple * e, centre + multiple * e] for centre, e in pairs])


def _intervals(spread: str, quantile: str, several: bool) -> tuple[Step, ...]:
    """`spread` ends the names of the variances or covariances; `quantile` is "t" or "z"."""
    steps = []
    for target, words in TARGETS.items():
        se, V = f"{target}_se", f"{target}_{spread}"
        error = Step(
            se,
            f"Standard error{'s' * several} for {words}",
            r"\sqrt{\operatorname{diag} <V>}" if several else r"\sqrt{<V>}",
            lambda V: _errors(V),
            lambda value: all(map(nonnegative, flat(value))),
            {"variance-for-sd": lambda V: _variances(V)},
        )
        interval = Step(
            f"{target}_interval",
            f"Intervals for {words}, a row for each outcome"
            if several
            else f"Interval for {words}",
            r"<fitted> \pm <t> * <se>",
            lambda fitted, t, se: _around(fitted, t, se),
        )
        steps += [renamed(error, V=V), renamed(interval, t=quantile, se=se)]
    return tuple(steps)


def _singly(target: str, quantile: str, j: int) -> Step:
    """Outcome j's interval alone, to be marked. It is not shown in the solution."""
    step = Step(
        f"{target}_interval_{j + 1}", "", "", lambda fitted, t, se: _around(fitted, t, se)[j, :]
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


def _invert(noise: Value, y0: Value) -> Value:
    """The inverse is worked out only when there is a point to test."""
    swept = sweep(noise)
    if swept.dependent:
        raise NoValue(
            "The error covariance is singular, so the region is flat: y₀ has no distance."
        )
    return swept.inverse


def _distance(y0: Value, fitted: Value, inverse: Value, multiplier: Value) -> Value:
    if not multiplier:
        raise NoValue("With h₀ = 0 the mean is known exactly, and its region is a single point.")
    return quadratic(y0 - fitted, inverse) / multiplier


def _to_mean(y0: Value, fitted: Value, S_inv: Value, h0: Value) -> Value:
    return _distance(y0, fitted, S_inv, h0)


def _to_new(y0: Value, fitted: Value, S_inv: Value, h0: Value) -> Value:
    return _distance(y0, fitted, S_inv, 1 + h0)


def _unscaled(y0: Value, fitted: Value, S_inv: Value) -> Value:
    return quadratic(y0 - fitted, S_inv)


_FORM = r"\frac{1}{%s} * (<y0> - <fitted>) * <S_inv> * (<y0> - <fitted>)^\top"
_DISTANCES = (
    Step(
        "S_inv",
        "Inverse of the error covariance",
        "<S>^{-1}",
        lambda S, y0: _invert(S, y0),
        slips={
            "forgot-to-invert-S": lambda S: S,
            "ignored-covariance": lambda S: Matrix.diag(*(1 / v for v in S.diagonal())),
        },
    ),
    Step(
        "mean_distance2",
        "Squared distance of y₀ from the centre of the mean's region",
        _FORM % "<h0>",
        _to_mean,
        nonnegative,
        {"added-new-error": _to_new, "forgot-multiplier": _unscaled},
    ),
    Step(
        "prediction_distance2",
        "Squared distance of y₀ from the centre of the new case's region",
        _FORM % "1 + <h0>",
        _to_new,
        nonnegative,
        {"forgot-new-error": _to_mean, "forgot-multiplier": _unscaled},
    ),
    Step(
        "average_distance2",
        "Squared distance of y₀ from the centre of the average's region",
        _FORM % "1/<m> + <h0>",
        lambda y0, fitted, S_inv, m, h0: _distance(y0, fitted, S_inv, 1 / m + h0),
        nonnegative,
    ),
)
_SHADOW = Step(
    "shadows",
    "",
    r"<fitted> \pm \sqrt{<radius2>} * <se>",
    lambda fitted, radius2, se: _around(fitted, root(radius2), se),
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

# By whether the noise is known. Steps are built once, here, and never for a visitor.
_LINE = {
    False: (*homework.LINE_VARIANCES, _T, *_intervals("var", "t", False)),
    True: (*homework.LINE_VARIANCES_KNOWN, _Z, *_intervals("var", "z", False)),
}
_ONE_OUTCOME = {
    False: (*homework.COVARIANCES, _T, *_intervals("cov", "t", False)),
    True: (*homework.COVARIANCES_KNOWN, _Z, *_intervals("cov", "z", False)),
}
_SEVERAL = {
    False: (
        *homework.COVARIANCES,
        _T,
        *_intervals("cov", "t", True),
        *_HOTELLING,
        *_SHADOWS,
        *_DISTANCES,
    ),
    True: (
        *homework.COVARIANCES_KNOWN,
        _Z,
        *_intervals("cov", "z", True),
        _CHI_SQUARE,
        *_SHADOWS,
        *(renamed(step, S="Sigma", S_inv="Sigma_inv") for step in _DISTANCES),
    ),
}
_SINGLY = {
    known: [[_singly(target, quantile, j) for target in TARGETS] for j in range(ASKED_SINGLY)]
    for known, quantile in ((False, "t"), (True, "z"))
}


def is_known(givens: dict[str, Value]) -> bool:
    """Whether the noise is known, and not estimated."""
    return bool(givens.keys() & {"Sigma", "sigma", "sigma2"})


def for_line(givens: dict[str, Value]) -> tuple[Step, ...]:
    return (*homework.LINE_FIT, *_LINE[is_known(givens)])


def for_matrices(givens: dict[str, Value], singular: bool) -> tuple[Step, ...]:
    known, q = is_known(givens), int(givens.get("q", sp.S.One))
    fit: tuple[Step, ...] = homework.SINGULAR if singular else homework.FULL_RANK
    if singular and "B" in givens:  # any solution will do, so it is checked through XᵀY
        fit = tuple(step for step in fit if step.name != "B")
    if q == 1:
        return (*fit, *_ONE_OUTCOME[known])
    singly = _SINGLY[known][:q] if q <= ASKED_SINGLY else []
    return (*fit, *_SEVERAL[known], *(step for steps in singly for step in steps))

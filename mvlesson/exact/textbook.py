"""Every usual route from a textbook's givens to the fitted value, h₀ and the noise.

Steps that share a name are alternative routes, the preferred one first.
"""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.elimination import eliminate
from mvlesson.exact.line import LINE, x, y
from mvlesson.exact.regression import (
    ESTIMATED_COVARIANCES,
    KNOWN_COVARIANCES,
    REGRESSION,
    quadratic,
)
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import (
    Operation,
    Term,
    Total,
    by,
    called,
    first_entry,
    one_by_one,
    provided,
    s,
    sqrt,
)
from mvlesson.exact.values import is_count, is_finite, nonnegative, positive
from mvlesson.mistakes.solving import OTHER_SIGN

_line = {step.name: step for step in LINE}
_any = {step.name: step for step in REGRESSION}


def _spare(df: Term) -> Term:
    """The same degrees of freedom, which have no value unless there is at least one."""
    why = (
        "There are no more cases than coefficients, so the fit passes through every case and "
        "leaves nothing from which to estimate the noise."
    )
    return provided(df, positive, why)


def with_known_noise(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The same steps, for a noise that is known and not estimated."""
    known = []
    for step in steps:
        title = step.title.replace("Estimated variance", "Variance")
        known.append(replace(step.renamed(s2="sigma2", S="Sigma"), title=title))
    return tuple(known)


# One outcome, with any number of predictors

_N, _P = _line["n"].also(s.df + s.p), _any["p"].also(s.n - s.df)
_DF = replace(_any["df"], formula=_spare(s.n - s.p))
_ONE_NOISE = (
    _line["s2"],
    _line["s2"].also(s.s**2),
    Step("sigma2", "Known error variance", s.sigma**2, nonnegative),
)
_UNEXPLAINED = _line["SSE"].also((1 - s.R2) * s.Syy)
_SYY = _line["Syy"].also((s.n - 1) * s.sy**2)
ANY_FIT = (_N, _P, _DF, _SYY, _UNEXPLAINED, *_ONE_NOISE)

_SSR = Step("SSR", "Regression sum of squares", (s.p - 1) * s.MSR, positive)
_MSR = Step("MSR", "Regression mean square", s.SSR / (s.p - 1), positive)
_FROM_F = _line["s2"].also(s.MSR / s.F)
_FROM_R2 = _line["SSE"].also((1 - s.R2) / s.R2 * s.SSR)
ANOVA = (
    _SSR,
    _MSR,
    _line["SSE"].also(s.Syy - s.SSR),
    _FROM_R2,
    _FROM_F,
    _line["SSE"].also(s.df * s.Syy / (s.df + (s.p - 1) * s.F)),
)

# A straight line

LINE_FIT = (
    _line["n"],
    _N,
    _line["xbar"],
    _line["xbar"].also(s.sum_x / s.n),
    _line["ybar"],
    _line["ybar"].also(s.sum_y / s.n),
    _line["Sxx"],
    _line["Sxx"].also(s.sum_x2 - s.n * s.xbar**2),
    _line["Sxx"].also((s.n - 1) * s.sx**2),
    _line["Sxy"],
    _line["Sxy"].also(s.sum_xy - s.n * s.xbar * s.ybar),
    _line["Syy"],
    _line["Syy"].also(s.sum_y2 - s.n * s.ybar**2),
    _SYY,
    _line["slope"],
    _line["slope"].also(s.r * (s.sy / s.sx)),
    _line["slope"].also(s.r * sqrt(s.Syy / s.Sxx)),
    _line["intercept"],
    _line["SSE"],
    _line["SSE"].also((1 - s.r**2) * s.Syy),
    _UNEXPLAINED,
    _DF,
    *_ONE_NOISE,
    _line["fitted"],
)
LINE_ANOVA = (*ANOVA, _SSR.also(s.slope**2 * s.Sxx), _line["Sxx"].also(s.SSR / s.slope**2))
LINE_H0 = (_line["Sxx"].also(s.s2 / s.slope_se**2), _line["h0"])

# A line through the origin

_SUM_X2 = Step("sum_x2", "Sum of squares of x", Total(x**2), positive)
_SUM_Y2 = Step("sum_y2", "Sum of squares of y", Total(y**2), nonnegative)
_SUM_XY = Step("sum_xy", "Sum of products", Total(x * y))

ORIGIN_FIT = (
    _line["n"],
    _N,
    _SUM_X2,
    _SUM_X2.also(s.Sxx + s.n * s.xbar**2),
    _SUM_XY,
    _SUM_XY.also(s.Sxy + s.n * s.xbar * s.ybar),
    _SUM_Y2,
    _SUM_Y2.also(s.Syy + s.n * s.ybar**2),
    _line["slope"].also(s.sum_xy / s.sum_x2),
    _line["SSE"].also(s.sum_y2 - s.slope**2 * s.sum_x2),
    _DF,
    *_ONE_NOISE,
    _line["fitted"].also(s.slope * s.x_at),
)
# With no intercept all p coefficients count, and R² is a share of Σy².
ORIGIN_ANOVA = (
    _SSR.also(s.p * s.MSR),
    _MSR.also(s.SSR / s.p),
    _FROM_R2,
    _FROM_F,
    _SSR.also(s.slope**2 * s.sum_x2),
)
ORIGIN_LEVERAGE = s.x_at**2 / s.sum_x2
ORIGIN_H0 = (_SUM_X2.also(s.s2 / s.slope_se**2), _line["h0"].also(ORIGIN_LEVERAGE))

# The variances, and the way back from standard errors that a program printed

VARIANCES = (
    _line["h0"].also(s.mean_se**2 / s.s2),
    _line["h0"].also(s.prediction_se**2 / s.s2 - 1),
    _line["mean_var"],
    _line["prediction_var"],
    _line["average_var"],
    _line["s2"].also(s.prediction_se**2 - s.mean_se**2),
    _line["s2"].also(s.mean_se**2 / s.h0),
    _line["s2"].also(s.prediction_se**2 / (1 + s.h0)),
    _line["mean_var"].also(s.mean_se**2),
    _line["prediction_var"].also(s.prediction_se**2),
)

# SE(slope)² is s² over the spread of x. With a known noise it is σ² over that, and gives no s².
LINE_NOISE_FROM_SE = _line["s2"].also(s.slope_se**2 * s.Sxx)
ORIGIN_NOISE_FROM_SE = _line["s2"].also(s.slope_se**2 * s.sum_x2)

# Last resorts. They magnify rounding, so they are taken only where nothing else gives the result.

_whole = Operation(
    r"\operatorname{round}\left(#1\right)", lambda value: max(round(value), sp.S.One)
)
_DF_FROM_SSE = _DF.also(_whole(s.SSE / s.s2))
ANY_RESORTS = (_DF_FROM_SSE, _P.also(_whole(s.SSR / s.MSR) + 1))
LINE_RESORTS = (
    _DF_FROM_SSE,
    _line["Sxx"].also(s.Sxy / s.slope),
    _line["Sxx"].also(s.F * s.s2 / s.slope**2),
    _line["xbar"].also((s.ybar - s.intercept) / s.slope),
    _line["SSE"].also((1 - s.R2) / s.R2 * s.slope**2 * s.Sxx),
    _line["SSE"].also((1 - s.r**2) / s.r**2 * s.slope**2 * s.Sxx),
)
ORIGIN_RESORTS = (_DF_FROM_SSE,)
# SE(intercept)² is s²/n + x̄² SE(slope)².
NOISE_FROM_BOTH_ERRORS = _line["s2"].also(
    provided(
        s.n * (s.intercept_se**2 - s.xbar**2 * s.slope_se**2),
        positive,
        "SE(intercept) is always above |x̄| times SE(slope). As typed it is not, so the two do "
        "not give s. Check them, or give more figures.",
    )
)

# SE(intercept)²/s² is h₀ at x = 0, which is 1/n + x̄²/Sxx. So it gives x̄² from Sxx, or the reverse.
_DISTANCE_OF_ZERO = s.intercept_se**2 / s.s2 - 1 / s.n
XBAR_SQUARED = s.Sxx * _DISTANCE_OF_ZERO
# Rounded givens can put x̄² a little below 0. The solver refuses any more than rounding explains.
_at_least_zero = Operation(r"\max\left(0,\; #1\right)", lambda value: max(value, sp.S.Zero))


def from_intercept_se(is_negative: bool) -> tuple[Step, ...]:
    """The routes to x̄ and to Sxx. The givens do not tell the sign of x̄, so the caller does."""
    square = provided(XBAR_SQUARED, is_finite, "With s = 0, SE(intercept) says nothing of x̄.")
    size = sqrt(_at_least_zero(square))
    xbar, other = (-size, size) if is_negative else (size, -size)
    spread = provided(
        s.xbar**2 / _DISTANCE_OF_ZERO,
        lambda Sxx: is_finite(Sxx) and positive(Sxx),
        "SE(intercept) is too close to s/√n, its least possible value, to give Sxx.",
    )
    return (
        replace(_line["xbar"], formula=xbar, slips={OTHER_SIGN.id: other}),
        _line["Sxx"].also(spread),
    )


# Matrices

_DESIGN = (
    _any["n"],
    _any["p"],
    _any["XtX"],
    _any["XtY"],
    Step("YtY", "Cross-products of the outcomes", s.Y.T * s.Y),
)
_NOISE = (
    _any["S"],
    replace(_any["S"], formula=one_by_one(s.s**2), slips={"s-for-s2": one_by_one(s.s)}),
    Step("Sigma", "Known error variance", one_by_one(s.sigma**2)),
)
# B̂ᵀXᵀY is symmetric, but not quite if B̂ was rounded.
_symmetrised = Operation("#1", lambda square: (square + square.T) / 2, (), None)

FULL_RANK = (
    *_DESIGN,
    _any["XtX_inv"],
    _any["B"],
    _DF,
    _any["E"].also(_symmetrised(s.YtY - s.B.T * s.XtY)),
    *_NOISE,
    _any["fitted"],
    _any["h0"],
)

SINGULAR = (
    *_DESIGN,
    _any["XtY"].also(s.XtX * s.B),
    Step(
        "rank",
        "Rank of X",
        called(r"\text{independent columns}", by(lambda XtX: eliminate(XtX).rank, s.XtX)),
        is_count,
    ),
    Step(
        "G",
        "A generalised inverse of XᵀX",
        called(s.G.tex(), by(lambda XtX: eliminate(XtX).inverse, s.XtX)),
    ),
    replace(_any["B"].renamed(XtX_inv="G"), title="Coefficients: one solution of many"),
    replace(
        _DF,
        formula=_spare(s.n - s.rank),
        slips={**_DF.slips, "counted-redundant-column": s.n - s.p},
    ),
    _any["E"].also(s.YtY - s.XtY.T * s.G * s.XtY),
    *_NOISE,
    _any["fitted"],
    _any["h0"].also(quadratic(s.x0, s.G)),
)

_AS_MATRICES = (_P, _any["E"].also(one_by_one(s.SSE)), _any["S"].also(one_by_one(s.s2)))
MATRIX_ANOVA = (*ANOVA, _UNEXPLAINED, *_AS_MATRICES)
MATRIX_ORIGIN_ANOVA = (*ORIGIN_ANOVA, *_AS_MATRICES)

# For one outcome, Cov(β̂) is s²(XᵀX)⁻¹, and S and the standard errors are 1 by 1.
_BACK_TO_H0 = (
    _any["h0"].also(1 / first_entry(s.S) * quadratic(s.x0, s.cov_B)),
    _any["h0"].also(first_entry(s.mean_se) ** 2 / first_entry(s.S)),
    _any["h0"].also(first_entry(s.prediction_se) ** 2 / first_entry(s.S) - 1),
)
COVARIANCES = (
    *_BACK_TO_H0,
    *ESTIMATED_COVARIANCES,
    _any["S"].also(s.prediction_se**2 - s.mean_se**2),
    _any["mean_cov"].also(s.x0 * s.cov_B * s.x0.T),
    _any["mean_cov"].also(s.mean_se**2),
    _any["prediction_cov"].also(s.prediction_se**2),
)
COVARIANCES_KNOWN = (*with_known_noise(_BACK_TO_H0), *KNOWN_COVARIANCES)

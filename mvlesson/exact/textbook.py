"""Every usual route from a textbook's givens to the fitted value, h₀ and the noise.

Steps that share a name are alternative routes, the preferred one first.
"""

from dataclasses import replace

from mvlesson.exact.elimination import cross, eliminate
from mvlesson.exact.line import LINE
from mvlesson.exact.regression import (
    ESTIMATED_COVARIANCES,
    KNOWN_COVARIANCES,
    REGRESSION,
    quadratic,
)
from mvlesson.exact.steps import Formula, Step, renamed
from mvlesson.exact.values import Matrix, NoValue, Value, is_count, nonnegative, positive, root


def _also(step: Step, template: str, compute: Formula) -> Step:
    """Another route to the same result."""
    return Step(step.name, step.title, template, compute, step.possible)


def _spare(df: Value) -> Value:
    if df < 1:
        raise NoValue(
            "There are no more cases than coefficients, so the fit passes through every case and "
            "leaves nothing from which to estimate the noise."
        )
    return df


def with_known_noise(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The same steps, for a noise that is known and not estimated."""
    return tuple(
        replace(renamed(step, s2="sigma2", S="Sigma"), title=step.title.replace("Estimated v", "V"))
        for step in steps
    )


_line = {step.name: step for step in LINE}
_any = {step.name: step for step in REGRESSION}

# One outcome, with any number of predictors

_FREEDOM = (
    _also(_line["n"], "<df> + <p>", lambda df, p: df + p),
    _also(_any["p"], "<n> - <df>", lambda n, df: n - df),
    replace(_any["df"], compute=lambda n, p: _spare(n - p)),
)
_ONE_NOISE = (
    _line["s2"],
    _also(_line["s2"], "<s>^2", lambda s: s**2),
    Step("sigma2", "Known error variance", "<sigma>^2", lambda sigma: sigma**2, nonnegative),
)
_UNEXPLAINED = _also(_line["SSE"], "(1 - <R2>) * <Syy>", lambda R2, Syy: (1 - R2) * Syy)
ANY_FIT = (*_FREEDOM, _UNEXPLAINED, *_ONE_NOISE)

_SSR = Step(
    "SSR", "Regression sum of squares", "(<p> - 1) * <MSR>", lambda p, MSR: (p - 1) * MSR, positive
)
_MSR = Step(
    "MSR",
    "Regression mean square",
    r"\frac{<SSR>}{<p> - 1}",
    lambda SSR, p: SSR / (p - 1),
    positive,
)
_FROM_F = _also(_line["s2"], r"\frac{<MSR>}{<F>}", lambda MSR, F: MSR / F)
ANOVA = (
    _SSR,
    _MSR,
    _also(_line["SSE"], "<Syy> - <SSR>", lambda Syy, SSR: Syy - SSR),
    _also(_line["SSE"], r"<SSR> * \frac{1 - <R2>}{<R2>}", lambda SSR, R2: SSR * (1 - R2) / R2),
    _FROM_F,
    _also(
        _line["SSE"],
        r"\frac{<df> * <Syy>}{<df> + (<p> - 1) * <F>}",
        lambda df, Syy, p, F: df * Syy / (df + (p - 1) * F),
    ),
)

# A straight line

LINE_FIT = (
    _line["n"],
    _FREEDOM[0],
    _line["xbar"],
    _also(_line["xbar"], r"\frac{<sum_x>}{<n>}", lambda sum_x, n: sum_x / n),
    _line["ybar"],
    _also(_line["ybar"], r"\frac{<sum_y>}{<n>}", lambda sum_y, n: sum_y / n),
    _line["Sxx"],
    _also(_line["Sxx"], "<sum_x2> - <n> * <xbar>^2", lambda sum_x2, n, xbar: sum_x2 - n * xbar**2),
    _also(_line["Sxx"], "(<n> - 1) * <sx>^2", lambda n, sx: (n - 1) * sx**2),
    _line["Sxy"],
    _also(
        _line["Sxy"],
        "<sum_xy> - <n> * <xbar> * <ybar>",
        lambda sum_xy, n, xbar, ybar: sum_xy - n * xbar * ybar,
    ),
    _line["Syy"],
    _also(_line["Syy"], "<sum_y2> - <n> * <ybar>^2", lambda sum_y2, n, ybar: sum_y2 - n * ybar**2),
    _also(_line["Syy"], "(<n> - 1) * <sy>^2", lambda n, sy: (n - 1) * sy**2),
    _line["slope"],
    _also(_line["slope"], r"<r> * \frac{<sy>}{<sx>}", lambda r, sy, sx: r * sy / sx),
    _also(_line["slope"], r"<r> * \sqrt{<Syy> / <Sxx>}", lambda r, Syy, Sxx: r * root(Syy / Sxx)),
    _line["intercept"],
    _line["SSE"],
    _also(_line["SSE"], "(1 - <r>^2) * <Syy>", lambda r, Syy: (1 - r**2) * Syy),
    _UNEXPLAINED,
    _FREEDOM[2],
    *_ONE_NOISE,
    _line["fitted"],
)
LINE_ANOVA = (
    *ANOVA,
    _also(_SSR, "<slope>^2 * <Sxx>", lambda slope, Sxx: slope**2 * Sxx),
    _also(_line["Sxx"], r"\frac{<SSR>}{<slope>^2}", lambda SSR, slope: SSR / slope**2),
)
LINE_H0 = (
    _also(_line["Sxx"], r"\frac{<s2>}{<slope_se>^2}", lambda s2, slope_se: s2 / slope_se**2),
    _line["h0"],
)

# A line through the origin

_SUM_X2 = Step("sum_x2", "Sum of squares of x", r"\sum x_i^2", lambda x: x.dot(x), positive)
_SUM_Y2 = Step("sum_y2", "Sum of squares of y", r"\sum y_i^2", lambda y: y.dot(y), nonnegative)
_SUM_XY = Step("sum_xy", "Sum of products", r"\sum x_i y_i", lambda x, y: x.dot(y))

ORIGIN_FIT = (
    _line["n"],
    _FREEDOM[0],
    _SUM_X2,
    _also(_SUM_X2, "<Sxx> + <n> * <xbar>^2", lambda Sxx, n, xbar: Sxx + n * xbar**2),
    _SUM_XY,
    _also(
        _SUM_XY, "<Sxy> + <n> * <xbar> * <ybar>", lambda Sxy, n, xbar, ybar: Sxy + n * xbar * ybar
    ),
    _SUM_Y2,
    _also(_SUM_Y2, "<Syy> + <n> * <ybar>^2", lambda Syy, n, ybar: Syy + n * ybar**2),
    _also(_line["slope"], r"\frac{<sum_xy>}{<sum_x2>}", lambda sum_xy, sum_x2: sum_xy / sum_x2),
    _also(
        _line["SSE"],
        "<sum_y2> - <slope>^2 * <sum_x2>",
        lambda sum_y2, slope, sum_x2: sum_y2 - slope**2 * sum_x2,
    ),
    _FREEDOM[2],
    *_ONE_NOISE,
    _also(_line["fitted"], "<slope> * <x_at>", lambda slope, x_at: slope * x_at),
)
ORIGIN_ANOVA = (_also(_MSR, "<SSR>", lambda SSR: SSR), _FROM_F)
ORIGIN_H0 = (
    _also(_SUM_X2, r"\frac{<s2>}{<slope_se>^2}", lambda s2, slope_se: s2 / slope_se**2),
    _also(_line["h0"], r"\frac{<x_at>^2}{<sum_x2>}", lambda x_at, sum_x2: x_at**2 / sum_x2),
)

# The variances, and the way back from standard errors that a program printed

VARIANCES = (
    _also(_line["h0"], r"\frac{<mean_se>^2}{<s2>}", lambda mean_se, s2: mean_se**2 / s2),
    _also(
        _line["h0"],
        r"\frac{<prediction_se>^2}{<s2>} - 1",
        lambda prediction_se, s2: prediction_se**2 / s2 - 1,
    ),
    _line["mean_var"],
    _line["prediction_var"],
    _line["average_var"],
    _also(
        _line["s2"],
        "<prediction_se>^2 - <mean_se>^2",
        lambda prediction_se, mean_se: prediction_se**2 - mean_se**2,
    ),
    _also(_line["s2"], r"\frac{<mean_se>^2}{<h0>}", lambda mean_se, h0: mean_se**2 / h0),
    _also(
        _line["s2"],
        r"\frac{<prediction_se>^2}{1 + <h0>}",
        lambda prediction_se, h0: prediction_se**2 / (1 + h0),
    ),
    _also(_line["mean_var"], "<mean_se>^2", lambda mean_se: mean_se**2),
    _also(_line["prediction_var"], "<prediction_se>^2", lambda prediction_se: prediction_se**2),
)

# Matrices

_DESIGN = (
    _any["n"],
    _any["p"],
    _any["XtX"],
    _any["XtY"],
    Step("YtY", "Cross-products of the outcomes", r"Y^\top Y", lambda Y: cross(Y, Y)),
)
_NOISE = (
    _any["S"],
    replace(
        _also(_any["S"], "<s>^2", lambda s: Matrix([[s**2]])),
        slips={"s-for-s2": lambda s: Matrix([[s]])},
    ),
    Step("Sigma", "Known error variance", "<sigma>^2", lambda sigma: Matrix([[sigma**2]])),
)


def _even(square: Value) -> Value:
    """B̂ᵀXᵀY is symmetric, but not quite if B̂ was rounded."""
    return square if square == square.T else (square + square.T) / 2


FULL_RANK = (
    *_DESIGN,
    _any["XtX_inv"],
    _any["B"],
    _FREEDOM[2],
    _also(_any["E"], r"<YtY> - <B>^\top * <XtY>", lambda YtY, B, XtY: _even(YtY - B.T * XtY)),
    *_NOISE,
    _any["fitted"],
    _any["h0"],
)

SINGULAR = (
    *_DESIGN,
    _also(_any["XtY"], "<XtX> * <B>", lambda XtX, B: XtX * B),
    Step(
        "rank",
        "Rank of X",
        r"\text{independent columns}",
        lambda XtX: eliminate(XtX).rank,
        is_count,
    ),
    Step(
        "G", "A generalised inverse of XᵀX", r"(X^\top X)^{-}", lambda XtX: eliminate(XtX).inverse
    ),
    replace(renamed(_any["B"], XtX_inv="G"), title="Coefficients: one solution of many"),
    replace(
        _any["df"],
        template="<n> - <rank>",
        compute=lambda n, rank: _spare(n - rank),
        slips={**_any["df"].slips, "counted-redundant-column": lambda n, p: n - p},
    ),
    _also(
        _any["E"], r"<YtY> - (<XtY>)^\top * <G> * <XtY>", lambda YtY, XtY, G: YtY - XtY.T * G * XtY
    ),
    *_NOISE,
    _any["fitted"],
    renamed(replace(_any["h0"], slips={}), XtX_inv="G"),
)

MATRIX_ANOVA = (
    _FREEDOM[1],
    *ANOVA,
    _UNEXPLAINED,
    _also(_any["E"], "<SSE>", lambda SSE: Matrix([[SSE]])),
    _also(_any["S"], "<s2>", lambda s2: Matrix([[s2]])),
)

# For one outcome, Cov(β̂) is s²(XᵀX)⁻¹, and S and the standard errors are 1 by 1.
_BACK_TO_H0 = (
    _also(
        _any["h0"],
        r"\frac{1}{<S>} * <x0> * <cov_B> * <x0>^\top",
        lambda S, x0, cov_B: quadratic(x0, cov_B) / S[0],
    ),
    _also(_any["h0"], r"\frac{<mean_se>^2}{<S>}", lambda mean_se, S: mean_se[0] ** 2 / S[0]),
    _also(
        _any["h0"],
        r"\frac{<prediction_se>^2}{<S>} - 1",
        lambda prediction_se, S: prediction_se[0] ** 2 / S[0] - 1,
    ),
)
COVARIANCES = (
    *_BACK_TO_H0,
    *ESTIMATED_COVARIANCES,
    _also(
        _any["S"],
        "<prediction_se>^2 - <mean_se>^2",
        lambda prediction_se, mean_se: prediction_se**2 - mean_se**2,
    ),
    _also(_any["mean_cov"], r"<x0> * <cov_B> * <x0>^\top", lambda x0, cov_B: x0 * cov_B * x0.T),
    _also(_any["mean_cov"], "<mean_se>^2", lambda mean_se: mean_se**2),
    _also(_any["prediction_cov"], "<prediction_se>^2", lambda prediction_se: prediction_se**2),
)
COVARIANCES_KNOWN = (*with_known_noise(_BACK_TO_H0), *KNOWN_COVARIANCES)

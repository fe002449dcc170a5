"""Every usual route from a textbook's givens to the fitted value, h₀ and the noise.

Steps that share a name are alternative routes, the preferred one first.
"""

import inspect
import re
from dataclasses import replace
from math import isqrt

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.line import LINE
from mvlesson.exact.regression import REGRESSION, quadratic
from mvlesson.exact.steps import Formula, Step, needs
from mvlesson.exact.sweep import cross, sweep
from mvlesson.exact.values import Matrix, Value, nonnegative


class NoValue(LessonError):
    """The givens are possible, but this step has no result for them. The message says why."""


def root(value: Value) -> Value:
    """Exact where it is rational, and otherwise to 30 figures: sympy's own root factorises."""
    top, bottom = map(int, sp.fraction(value if value.is_Rational else sp.Rational(value.n(30))))
    scale = 10**30 // (isqrt(top * bottom) or 1) + 1
    return sp.Rational(isqrt(top * bottom * scale**2), bottom * scale)


def renamed(step: Step, **names: str) -> Step:
    """The same step with other inputs, as in `renamed(step, s2="sigma2")`."""

    def reading(formula: Formula) -> Formula:
        def same(*values: Value) -> Value:
            return formula(*values)

        kind = inspect.Parameter.POSITIONAL_ONLY
        inputs = [inspect.Parameter(names.get(name, name), kind) for name in needs(formula)]
        vars(same)["__signature__"] = inspect.Signature(inputs)
        return same

    return replace(
        step,
        name=names.get(step.name, step.name),
        template=re.sub(r"<(\w+)>", lambda slot: f"<{names.get(slot[1], slot[1])}>", step.template),
        compute=reading(step.compute),
        slips={mistake: reading(wrong) for mistake, wrong in step.slips.items()},
        detail=step.detail and reading(step.detail),
    )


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


def _with_known(steps: tuple[Step, ...], **noise: str) -> tuple[Step, ...]:
    """The steps that use the noise, for when it is known and not estimated."""
    return tuple(
        replace(renamed(step, **noise), title=step.title.replace("Estimated v", "V"))
        for step in steps
    )


# A straight line

_line = {step.name: step for step in LINE}

LINE_FIT = (
    _line["n"],
    _also(_line["n"], "<df> + 2", lambda df: df + 2),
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
    _also(_line["SSE"], "(1 - <R2>) * <Syy>", lambda R2, Syy: (1 - R2) * Syy),
    replace(_line["df"], compute=lambda n: _spare(n - 2)),
    _line["s2"],
    _also(_line["s2"], "<s>^2", lambda s: s**2),
    Step("sigma2", "Known error variance", "<sigma>^2", lambda sigma: sigma**2, nonnegative),
    _line["fitted"],
)

LINE_VARIANCES = (
    _also(_line["Sxx"], r"\frac{<s2>}{<slope_se>^2}", lambda s2, slope_se: s2 / slope_se**2),
    _line["h0"],
    _also(_line["h0"], r"\frac{<mean_se>^2}{<s2>}", lambda mean_se, s2: mean_se**2 / s2),
    _line["mean_var"],
    _line["prediction_var"],
    _line["average_var"],
)
LINE_VARIANCES_KNOWN = _with_known(LINE_VARIANCES, s2="sigma2")

# Any regression

_any = {step.name: step for step in REGRESSION}
_covariances = [step for step in REGRESSION if step.name.endswith("_cov")]

_DESIGN = (
    _any["n"],
    _any["p"],
    replace(_any["XtX"], compute=lambda X: cross(X, X)),
    replace(_any["XtY"], compute=lambda X, Y: cross(X, Y)),
    Step("YtY", "Cross-products of the outcomes", r"Y^\top Y", lambda Y: cross(Y, Y)),
)
_NOISE = (
    _any["S"],
    _also(_any["S"], "<s>^2", lambda s: Matrix([[s**2]])),
    Step("Sigma", "Known error variance", "<sigma>^2", lambda sigma: Matrix([[sigma**2]])),
)


def _even(square: Value) -> Value:
    """B̂ᵀXᵀY is symmetric, but not quite if B̂ was rounded."""
    return square if square == square.T else (square + square.T) / 2


FULL_RANK = (
    *_DESIGN,
    replace(_any["XtX_inv"], compute=lambda XtX: sweep(XtX).inverse),
    _any["B"],
    replace(_any["df"], compute=lambda n, p: _spare(n - p)),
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
        lambda XtX: sp.Integer(XtX.rows - len(sweep(XtX).dependent)),
    ),
    Step("G", "A generalised inverse of XᵀX", r"(X^\top X)^{-}", lambda XtX: sweep(XtX).inverse),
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

# One outcome's Cov(β̂) is s²(XᵀX)⁻¹.
_FROM_COEFFICIENTS = _also(
    _any["h0"],
    r"\frac{1}{<S>} * <x0> * <cov_B> * <x0>^\top",
    lambda S, x0, cov_B: quadratic(x0, cov_B) / S[0],
)
_MEAN_DIRECTLY = _also(
    _any["mean_cov"], r"<x0> * <cov_B> * <x0>^\top", lambda x0, cov_B: x0 * cov_B * x0.T
)

COVARIANCES = (
    _FROM_COEFFICIENTS,
    *(step for step in _covariances if "S" in needs(step.compute)),
    _MEAN_DIRECTLY,
)
COVARIANCES_KNOWN = (
    renamed(_FROM_COEFFICIENTS, S="Sigma"),
    *(step for step in _covariances if "Sigma" in needs(step.compute)),
)

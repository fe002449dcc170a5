"""The calculation for Y = XB + U: from the data, or from any stage on, to both covariances."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.elimination import is_covariance
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Operation, Term, by, called, number, s
from mvlesson.exact.values import Matrix, Value, is_count, nonnegative, root


def quadratic(x: Term, middle: Term) -> Term:
    return number(x * middle * x.T)


def _on_diagonal(change: Callable[[Value], Value], square: Value) -> Value:
    return Matrix(*square.shape, lambda i, j: change(square[i, j]) if i == j else square[i, j])


def _enough(df: Value) -> Value:
    if df < 1:
        raise LessonError("n − p must be 1 or more to estimate Σ: there are too few cases.")
    return df


# What the slips do.
_WITHOUT_FIRST = by(lambda x0: Matrix([[0, *x0[1:]]]), s.x0)
_IDENTITY = by(lambda Sigma: Matrix.eye(Sigma.rows), s.Sigma)
rooted_diagonal = partial(by, partial(_on_diagonal, root))


def _diagonal_times(k: Term) -> Term:
    return by(lambda k, Sigma: _on_diagonal(lambda variance: k * variance, Sigma), k, s.Sigma)


_MEAN, _NEW = s.h0 * s.Sigma, (1 + s.h0) * s.Sigma
KNOWN_COVARIANCES = (
    Step(
        "mean_cov",
        "Covariance of the fitted mean",
        _MEAN,
        is_covariance,
        {
            "added-new-error": _NEW,
            "scaled-diagonal-only": _diagonal_times(s.h0),
            "sd-for-variance": rooted_diagonal(_MEAN),
        },
    ),
    Step(
        "prediction_cov",
        "Covariance of the error in predicting a new case",
        _NEW,
        is_covariance,
        {
            "forgot-new-error": _MEAN,
            "added-identity": _MEAN + _IDENTITY,
            "scaled-diagonal-only": _diagonal_times(1 + s.h0),
            "sd-for-variance": rooted_diagonal(_NEW),
        },
    ),
    Step(
        "average_cov",
        "Covariance of the error in predicting the average of m new cases",
        (1 / s.m + s.h0) * s.Sigma,
        is_covariance,
        {"divided-all-by-m": _NEW / s.m, "forgot-new-error": _MEAN, "ignored-m": _NEW},
    ),
)
ESTIMATED_COVARIANCES = tuple(
    replace(step.renamed(Sigma="S"), title=step.title.replace("Cov", "Estimated cov"))
    for step in KNOWN_COVARIANCES
)

DEGREES_OF_FREEDOM = Step(
    "df",
    "Residual degrees of freedom",
    s.n - s.p,
    is_count,
    {"divided-by-n": s.n, "divided-by-n-minus-1": s.n - 1},
)
FITTED = Step(
    "fitted", "Fitted mean", s.x0 * s.B, slips={"dropped-intercept": _WITHOUT_FIRST * s.B}
)

_RESIDUALS = s.Y - s.X * s.B
REGRESSION = (
    Step(
        "n", "Cases", called(r"\text{rows of } X", by(lambda X: sp.Integer(X.rows), s.X)), is_count
    ),
    Step(
        "p",
        "Coefficients per outcome",
        called(r"\text{columns of } X", by(lambda X: sp.Integer(X.cols), s.X)),
        is_count,
    ),
    Step("XtX", "Cross-products of the design", s.X.T * s.X, is_covariance),
    Step("XtX_inv", "Inverse of XᵀX", s.XtX.inv(), is_covariance),
    Step("XtY", "Cross-products with the outcomes", s.X.T * s.Y),
    Step("B", "Coefficients", s.XtX_inv * s.XtY),
    Step("E", "Residual cross-products", _RESIDUALS.T * _RESIDUALS, is_covariance),
    DEGREES_OF_FREEDOM,
    Step(
        "S",
        "Estimate of Σ",
        1 / Operation("#1", _enough)(s.df) * s.E,
        is_covariance,
        {"used-E-for-S": s.E},
    ),
    FITTED,
    Step(
        "h0",
        "Leverage",
        quadratic(s.x0, s.XtX_inv),
        nonnegative,
        {
            "cross-term-once": quadratic(s.x0, by(Matrix.upper_triangular, s.XtX_inv)),
            "forgot-inverse": quadratic(s.x0, s.XtX_inv.inv()),
            "dropped-intercept": quadratic(_WITHOUT_FIRST, s.XtX_inv),
        },
    ),
    *KNOWN_COVARIANCES,
    *ESTIMATED_COVARIANCES,
)

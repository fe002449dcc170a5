"""The calculation for Y = XB + U: from the data, or from any stage on, to both covariances."""

from collections.abc import Callable
from dataclasses import replace

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.elimination import inverse, is_covariance
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Operation, Term, by, called, number, s, sqrt
from mvlesson.exact.values import Matrix, Value, is_count, nonnegative, root


def quadratic(x: Term, middle: Term) -> Term:
    """The quadratic form x M xᵀ, as a number."""
    return number(x * middle * x.T)


def _on_diagonal(change: Callable[[Value], Value], square: Value) -> Value:
    """The matrix, with that change made to each entry of its diagonal."""
    return Matrix(*square.shape, lambda i, j: change(square[i, j]) if i == j else square[i, j])


def _enough(df: Value) -> Value:
    """The degrees of freedom, if there are any. Otherwise it raises a LessonError."""
    if df < 1:
        raise LessonError("n − p must be 1 or more to estimate Σ: there are too few cases.")
    return df


def _least_leverage(x0: Value, XtX_inv: Value) -> Value:
    """1/n if the model has an intercept, and otherwise 0.

    With an intercept, x₀ starts with 1, and the first entry of XᵀX is the count n.
    """
    n = inverse(XtX_inv)[0]
    return 1 / n if x0[0] == 1 and n.is_integer else sp.S.Zero


def by_determinant(square: Term) -> Term:
    """The factor that is met in inverting a 2 by 2 matrix by hand: 1 over its determinant."""
    return by(lambda A: 1 / A.det() if A.rows == 2 else A, square)


# Terms that only slips use.
WITHOUT_FIRST = by(lambda x0: Matrix([[0, *x0[1:]]]), s.x0)
_IDENTITY = by(lambda Sigma: Matrix.eye(Sigma.rows), s.Sigma)


def rooted_diagonal(covariance: Term) -> Term:
    """The matrix with standard deviations where its variances belong."""
    return by(lambda square: _on_diagonal(root, square), covariance)


def _diagonal_times(k: Term) -> Term:
    """Σ with its variances multiplied by k, and its covariances left as they are."""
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
        factors=(s.h0 * s.E,),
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
            "no-h0": s.Sigma,
        },
        factors=((1 + s.h0) * s.E,),
    ),
    Step(
        "average_cov",
        "Covariance of the error in predicting the average of m new cases",
        (1 / s.m + s.h0) * s.Sigma,
        is_covariance,
        {
            "divided-all-by-m": _NEW / s.m,
            "forgot-new-error": _MEAN,
            "ignored-m": _NEW,
            "no-h0": s.Sigma / s.m,
        },
        terms=(s.Sigma / s.m, _MEAN),
        factors=(1 / s.m + s.h0,),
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
    {"divided-by-n": s.n, "divided-by-n-minus-1": s.n - 1, "miscounted": (s.df + 1, s.df - 1)},
)
FITTED = Step("fitted", "Fitted mean", s.x0 * s.B, slips={"dropped-intercept": WITHOUT_FIRST * s.B})
LEVERAGE = Step(
    "h0",
    "Leverage",
    quadratic(s.x0, s.XtX_inv),
    nonnegative,
    {
        "cross-term-once": quadratic(s.x0, by(Matrix.upper_triangular, s.XtX_inv)),
        "forgot-inverse": quadratic(s.x0, s.XtX_inv.inv()),
        "dropped-intercept": quadratic(WITHOUT_FIRST, s.XtX_inv),
    },
    least=by(_least_leverage, s.x0, s.XtX_inv),
    last_slips={"added-new-error": 1 + s.h0, "sd-for-variance": sqrt(s.h0)},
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
    Step("XtX_inv", "Inverse of XᵀX", s.XtX.inv(), is_covariance, factors=(by_determinant(s.XtX),)),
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
        last_slips={"sd-for-variance": rooted_diagonal(s.S)},
    ),
    FITTED,
    LEVERAGE,
    *KNOWN_COVARIANCES,
    *ESTIMATED_COVARIANCES,
)

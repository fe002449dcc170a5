"""The calculation for Y = XB + U: from the data, or from any stage on, to both covariances."""

from collections.abc import Callable
from dataclasses import replace

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.elimination import cross, inverse, is_covariance
from mvlesson.exact.steps import Step, renamed
from mvlesson.exact.typeset import signed_sum
from mvlesson.exact.values import Matrix, Value, is_count, nonnegative, root


def quadratic(x: Value, middle: Value) -> Value:
    return (x * middle * x.T)[0]


def quadratic_terms(x: Value, middle: Value) -> list[Value]:
    return [
        x[i] * middle[i, j] * x[j] for i in range(len(x)) for j in range(len(x)) if middle[i, j]
    ]


def _terms(x0: Value, XtX_inv: Value) -> str:
    """The quadratic form term by term, while that is short enough to read."""
    terms = quadratic_terms(x0, XtX_inv)
    return signed_sum(terms) if 1 < len(terms) <= 9 else ""


def _without_first(x0: Value) -> Value:
    return Matrix([[0, *x0[1:]]])


def on_diagonal(change: Callable[[Value], Value], square: Value) -> Value:
    return Matrix(*square.shape, lambda i, j: change(square[i, j]) if i == j else square[i, j])


def _diagonal_times(k: Value, noise: Value) -> Value:
    return on_diagonal(lambda variance: k * variance, noise)


KNOWN_COVARIANCES = (
    Step(
        "mean_cov",
        "Covariance of the fitted mean",
        "<h0> * <Sigma>",
        lambda h0, Sigma: h0 * Sigma,
        is_covariance,
        {
            "added-new-error": lambda h0, Sigma: (1 + h0) * Sigma,
            "scaled-diagonal-only": lambda h0, Sigma: _diagonal_times(h0, Sigma),
            "sd-for-variance": lambda h0, Sigma: on_diagonal(root, h0 * Sigma),
        },
    ),
    Step(
        "prediction_cov",
        "Covariance of the error in predicting a new case",
        "(1 + <h0>) * <Sigma>",
        lambda h0, Sigma: (1 + h0) * Sigma,
        is_covariance,
        {
            "forgot-new-error": lambda h0, Sigma: h0 * Sigma,
            "added-identity": lambda h0, Sigma: h0 * Sigma + Matrix.eye(Sigma.rows),
            "scaled-diagonal-only": lambda h0, Sigma: _diagonal_times(1 + h0, Sigma),
            "sd-for-variance": lambda h0, Sigma: on_diagonal(root, (1 + h0) * Sigma),
        },
    ),
    Step(
        "average_cov",
        "Covariance of the error in predicting the average of m new cases",
        r"\left(\frac{1}{<m>} + <h0>\right) * <Sigma>",
        lambda m, h0, Sigma: (1 / m + h0) * Sigma,
        is_covariance,
        {
            "divided-all-by-m": lambda m, h0, Sigma: (1 + h0) / m * Sigma,
            "forgot-new-error": lambda h0, Sigma: h0 * Sigma,
            "ignored-m": lambda h0, Sigma: (1 + h0) * Sigma,
        },
    ),
)
ESTIMATED_COVARIANCES = tuple(
    replace(renamed(step, Sigma="S"), title=step.title.replace("Cov", "Estimated cov"))
    for step in KNOWN_COVARIANCES
)

DEGREES_OF_FREEDOM = Step(
    "df",
    "Residual degrees of freedom",
    "<n> - <p>",
    lambda n, p: n - p,
    is_count,
    {"divided-by-n": lambda n: n, "divided-by-n-minus-1": lambda n: n - 1},
)


FITTED = Step(
    "fitted",
    "Fitted mean",
    "<x0> * <B>",
    lambda x0, B: x0 * B,
    slips={"dropped-intercept": lambda x0, B: _without_first(x0) * B},
)


def _estimate(E: Value, df: Value) -> Value:
    if df < 1:
        raise LessonError("n − p must be 1 or more to estimate Σ: there are too few cases.")
    return E / df


REGRESSION = (
    Step("n", "Cases", r"\text{rows of } X", lambda X: sp.Integer(X.rows), is_count),
    Step(
        "p",
        "Coefficients per outcome",
        r"\text{columns of } X",
        lambda X: sp.Integer(X.cols),
        is_count,
    ),
    Step("XtX", "Cross-products of the design", r"X^\top X", lambda X: cross(X, X), is_covariance),
    Step("XtX_inv", "Inverse of XᵀX", r"(X^\top X)^{-1}", lambda XtX: inverse(XtX), is_covariance),
    Step("XtY", "Cross-products with the outcomes", r"X^\top Y", lambda X, Y: cross(X, Y)),
    Step("B", "Coefficients", "<XtX_inv> * <XtY>", lambda XtX_inv, XtY: XtX_inv * XtY),
    Step(
        "E",
        "Residual cross-products",
        r"(Y - X\hat B)^\top (Y - X\hat B)",
        lambda X, Y, B: (Y - X * B).T * (Y - X * B),
        is_covariance,
    ),
    DEGREES_OF_FREEDOM,
    Step(
        "S",
        "Estimate of Σ",
        r"\frac{1}{<df>} * <E>",
        _estimate,
        is_covariance,
        {"used-E-for-S": lambda E: E},
    ),
    FITTED,
    Step(
        "h0",
        "Multiplier for the mean",
        r"<x0> * <XtX_inv> * <x0>^\top",
        lambda x0, XtX_inv: quadratic(x0, XtX_inv),
        nonnegative,
        {
            "cross-term-once": lambda x0, XtX_inv: quadratic(x0, XtX_inv.upper_triangular()),
            "forgot-inverse": lambda x0, XtX_inv: quadratic(x0, inverse(XtX_inv)),
            "dropped-intercept": lambda x0, XtX_inv: quadratic(_without_first(x0), XtX_inv),
        },
        _terms,
    ),
    *KNOWN_COVARIANCES,
    *ESTIMATED_COVARIANCES,
)

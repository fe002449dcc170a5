"""The calculation for Y = XB + U: from the data, or from any stage on, to both covariances."""

from collections.abc import Callable

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.steps import Step
from mvlesson.exact.typeset import signed_sum
from mvlesson.exact.values import Matrix, Value, is_count, is_covariance, nonnegative


def inverse(square: Value, name: str = "XᵀX") -> Value:
    if square.to_DM().to_field().rank() < square.rows:
        raise LessonError(f"{name} has no inverse: one of its columns follows from the others.")
    return square.inv()


def quadratic(x: Value, middle: Value) -> Value:
    return (x * middle * x.T)[0]


def _terms(x0: Value, XtX_inv: Value) -> str:
    """The quadratic form term by term, while that is short enough to read."""
    p = x0.cols
    terms = [x0[i] * XtX_inv[i, j] * x0[j] for i in range(p) for j in range(p) if XtX_inv[i, j]]
    return signed_sum(terms) if 1 < len(terms) <= 9 else ""


def _without_first(x0: Value) -> Value:
    return Matrix([[0, *x0[1:]]])


def on_diagonal(change: Callable[[Value], Value], square: Value) -> Value:
    return Matrix(*square.shape, lambda i, j: change(square[i, j]) if i == j else square[i, j])


def _times(k: Value, noise: Value) -> Value:
    return k * noise


def _diagonal_times(k: Value, noise: Value) -> Value:
    return on_diagonal(lambda variance: k * variance, noise)


def _roots(k: Value, noise: Value) -> Value:
    return on_diagonal(sp.sqrt, k * noise)


def _covariances(noise: str) -> tuple[Step, ...]:
    """The three targets' steps, for a noise matrix called "Sigma" or "S"."""

    def of(formula: Callable[..., Value]) -> Callable[..., Value]:
        if noise == "Sigma":
            return lambda h0, Sigma: formula(h0, Sigma)
        return lambda h0, S: formula(h0, S)

    def of_m(multiplier: Callable[..., Value]) -> Callable[..., Value]:
        if noise == "Sigma":
            return lambda m, h0, Sigma: multiplier(m, h0) * Sigma
        return lambda m, h0, S: multiplier(m, h0) * S

    what = "Covariance" if noise == "Sigma" else "Estimated covariance"
    mean, new = of(_times), of(lambda h0, V: (1 + h0) * V)
    return (
        Step(
            "mean_cov",
            f"{what} of the fitted mean",
            f"<h0> * <{noise}>",
            mean,
            is_covariance,
            {
                "added-new-error": new,
                "scaled-diagonal-only": of(_diagonal_times),
                "sd-for-variance": of(_roots),
            },
        ),
        Step(
            "prediction_cov",
            f"{what} of the error in predicting a new case",
            f"(1 + <h0>) * <{noise}>",
            new,
            is_covariance,
            {
                "forgot-new-error": mean,
                "added-identity": of(lambda h0, V: h0 * V + Matrix.eye(V.rows)),
                "scaled-diagonal-only": of(lambda h0, V: _diagonal_times(1 + h0, V)),
                "sd-for-variance": of(lambda h0, V: _roots(1 + h0, V)),
            },
        ),
        Step(
            "average_cov",
            f"{what} of the error in predicting the average of m new cases",
            rf"\left(\frac{{1}}{{<m>}} + <h0>\right) * <{noise}>",
            of_m(lambda m, h0: 1 / m + h0),
            is_covariance,
            {
                "divided-all-by-m": of_m(lambda m, h0: (1 + h0) / m),
                "forgot-new-error": mean,
            },
        ),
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
    Step("p", "Coefficients per outcome", r"\text{columns of } X", lambda X: sp.Integer(X.cols)),
    Step("XtX", "Cross-products of the design", r"X^\top X", lambda X: X.T * X, is_covariance),
    Step("XtX_inv", "Inverse of XᵀX", r"(X^\top X)^{-1}", lambda XtX: inverse(XtX), is_covariance),
    Step("XtY", "Cross-products with the outcomes", r"X^\top Y", lambda X, Y: X.T * Y),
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
    *_covariances("Sigma"),
    *_covariances("S"),
)

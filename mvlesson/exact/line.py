"""The calculation for a straight line: from x and y, or their summaries, to both intervals."""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.intervals import intervals
from mvlesson.exact.regression import DEGREES_OF_FREEDOM
from mvlesson.exact.steps import Step
from mvlesson.exact.values import Value, is_count, nonnegative, positive, root


def _products(a: Value, abar: Value, b: Value, bbar: Value) -> Value:
    return sum((u - abar) * (v - bbar) for u, v in zip(a, b, strict=True))


LINE = (
    Step("n", "Cases", r"\text{number of cases}", lambda x: sp.Integer(len(x)), is_count),
    Step("xbar", "Mean of x", r"\frac{1}{n}\sum x_i", lambda x, n: sum(x) / n),
    Step("ybar", "Mean of y", r"\frac{1}{n}\sum y_i", lambda y, n: sum(y) / n),
    Step(
        "Sxx",
        "Spread of x",
        r"\sum (x_i - \bar x)^2",
        lambda x, xbar: _products(x, xbar, x, xbar),
        positive,
    ),
    Step(
        "Sxy",
        "Cross-products",
        r"\sum (x_i - \bar x)(y_i - \bar y)",
        lambda x, xbar, y, ybar: _products(x, xbar, y, ybar),
    ),
    Step(
        "Syy",
        "Spread of y",
        r"\sum (y_i - \bar y)^2",
        lambda y, ybar: _products(y, ybar, y, ybar),
        nonnegative,
    ),
    Step("slope", "Slope", r"\frac{<Sxy>}{<Sxx>}", lambda Sxy, Sxx: Sxy / Sxx),
    Step(
        "intercept",
        "Intercept",
        "<ybar> - <slope> * <xbar>",
        lambda ybar, slope, xbar: ybar - slope * xbar,
    ),
    Step(
        "SSE",
        "Residual sum of squares",
        "<Syy> - <slope>^2 * <Sxx>",
        lambda Syy, slope, Sxx: Syy - slope**2 * Sxx,
        nonnegative,
    ),
    replace(DEGREES_OF_FREEDOM, template="<n> - 2", compute=lambda n: n - 2),
    Step(
        "s2",
        "Estimate of σ²",
        r"\frac{<SSE>}{<df>}",
        lambda SSE, df: SSE / df,
        nonnegative,
        {"used-E-for-S": lambda SSE: SSE},
    ),
    Step(
        "fitted",
        "Fitted value",
        "<intercept> + <slope> * <x_at>",
        lambda intercept, slope, x_at: intercept + slope * x_at,
        slips={"dropped-intercept": lambda slope, x_at: slope * x_at},
    ),
    Step(
        "h0",
        "Multiplier for the mean",
        r"\frac{1}{<n>} + \frac{(<x_at> - <xbar>)^2}{<Sxx>}",
        lambda n, x_at, xbar, Sxx: 1 / n + (x_at - xbar) ** 2 / Sxx,
        positive,
        {"dropped-intercept": lambda x_at, xbar, Sxx: (x_at - xbar) ** 2 / Sxx},
    ),
    Step(
        "mean_var",
        "Estimated variance of the fitted mean",
        "<h0> * <s2>",
        lambda h0, s2: h0 * s2,
        nonnegative,
        {
            "added-new-error": lambda h0, s2: (1 + h0) * s2,
            "sd-for-variance": lambda h0, s2: root(h0 * s2),
            "s-for-s2": lambda h0, s2: h0 * root(s2),
        },
    ),
    Step(
        "prediction_var",
        "Estimated variance of the error in predicting a new case",
        "(1 + <h0>) * <s2>",
        lambda h0, s2: (1 + h0) * s2,
        nonnegative,
        {
            "forgot-new-error": lambda h0, s2: h0 * s2,
            "added-identity": lambda h0, s2: 1 + h0 * s2,
            "sd-for-variance": lambda h0, s2: root((1 + h0) * s2),
            "s-for-s2": lambda h0, s2: (1 + h0) * root(s2),
        },
    ),
    Step(
        "average_var",
        "Estimated variance of the error in predicting the average of m new cases",
        r"\left(\frac{1}{<m>} + <h0>\right) * <s2>",
        lambda m, h0, s2: (1 / m + h0) * s2,
        nonnegative,
        {
            "divided-all-by-m": lambda m, h0, s2: (1 + h0) * s2 / m,
            "forgot-new-error": lambda h0, s2: h0 * s2,
            "ignored-m": lambda h0, s2: (1 + h0) * s2,
            "s-for-s2": lambda m, h0, s2: (1 / m + h0) * root(s2),
        },
    ),
    *intervals("var"),
)

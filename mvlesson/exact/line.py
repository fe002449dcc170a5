"""The calculation for a straight line: from x and y, or their summaries, to both intervals."""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.intervals import intervals
from mvlesson.exact.regression import DEGREES_OF_FREEDOM, LEVERAGE
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Name, Total, by, called, s, sqrt
from mvlesson.exact.values import is_count, nonnegative, positive

x, y = Name("x", "x_i"), Name("y", "y_i")
DISTANCE = (s.x_at - s.xbar) ** 2 / s.Sxx
MEAN_VAR = s.h0 * s.s2
NEW_VAR = (1 + s.h0) * s.s2
AVERAGE_VAR = (1 / s.m + s.h0) * s.s2

LINE = (
    Step("n", "Cases", called(r"\text{number of cases}", by(lambda x: sp.S(len(x)), x)), is_count),
    Step("xbar", "Mean of x", 1 / s.n * Total(x)),
    Step("ybar", "Mean of y", 1 / s.n * Total(y)),
    Step("Sxx", "Spread of x", Total((x - s.xbar) ** 2), positive),
    Step("Sxy", "Cross-products", Total((x - s.xbar) * (y - s.ybar))),
    Step("Syy", "Spread of y", Total((y - s.ybar) ** 2), nonnegative),
    Step("slope", "Slope", s.Sxy / s.Sxx),
    Step("intercept", "Intercept", s.ybar - s.slope * s.xbar),
    Step("SSE", "Residual sum of squares", s.Syy - s.slope**2 * s.Sxx, nonnegative),
    replace(DEGREES_OF_FREEDOM, formula=s.n - 2),
    Step(
        "s2",
        "Estimate of σ²",
        s.SSE / s.df,
        nonnegative,
        {"used-E-for-S": s.SSE},
        last_slips={"sd-for-variance": sqrt(s.s2)},
    ),
    Step(
        "fitted",
        "Fitted value",
        s.intercept + s.slope * s.x_at,
        slips={"dropped-intercept": s.slope * s.x_at},
    ),
    replace(
        LEVERAGE,
        formula=1 / s.n + DISTANCE,
        possible=positive,
        slips={"dropped-intercept": DISTANCE, "no-distance": 1 / s.n},
        least=1 / s.n,
    ),
    Step(
        "mean_var",
        "Estimated variance of the fitted mean",
        MEAN_VAR,
        nonnegative,
        {
            "added-new-error": NEW_VAR,
            "sd-for-variance": sqrt(MEAN_VAR),
            "s-for-s2": MEAN_VAR.where(s2=sqrt(s.s2)),
        },
    ),
    Step(
        "prediction_var",
        "Estimated variance of the error in predicting a new case",
        NEW_VAR,
        nonnegative,
        {
            "forgot-new-error": MEAN_VAR,
            "added-identity": 1 + MEAN_VAR,
            "sd-for-variance": sqrt(NEW_VAR),
            "s-for-s2": NEW_VAR.where(s2=sqrt(s.s2)),
            "no-h0": s.s2,
        },
    ),
    Step(
        "average_var",
        "Estimated variance of the error in predicting the average of m new cases",
        AVERAGE_VAR,
        nonnegative,
        {
            "divided-all-by-m": NEW_VAR / s.m,
            "forgot-new-error": MEAN_VAR,
            "ignored-m": NEW_VAR,
            "s-for-s2": AVERAGE_VAR.where(s2=sqrt(s.s2)),
            "no-h0": s.s2 / s.m,
        },
        terms=(s.s2 / s.m, MEAN_VAR),
        factors=(1 / s.m + s.h0,),
    ),
    *intervals("var"),
)

# This is h₀ again, from how many standard deviations x₀ is from x̄.
BY_DISTANCE = (
    Step("x_distance2", "Squared distance", ((s.x_at - s.xbar) / s.sx) ** 2, nonnegative),
    replace(
        LEVERAGE,
        formula=1 / s.n + s.x_distance2 / (s.n - 1),
        slips={"dropped-intercept": s.x_distance2 / (s.n - 1), "no-distance": 1 / s.n},
        least=1 / s.n,
    ),
)

SQUARED_ERROR = Step(
    "squared_error",
    "Mean squared error for a new case",
    s.sigma2 + s.mean_var + s.bias**2,
    nonnegative,
    {
        "forgot-new-error": s.mean_var + s.bias**2,
        "unsquared-bias": s.sigma2 + s.mean_var + s.bias,
    },
)

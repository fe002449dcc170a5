"""The calculation for a straight line: from x and y, or their summaries, to both intervals."""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.intervals import intervals
from mvlesson.exact.regression import DEGREES_OF_FREEDOM
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import Name, Total, by, called, s, sqrt
from mvlesson.exact.values import is_count, nonnegative, positive

x, y = Name("x", "x_i"), Name("y", "y_i")
_DISTANCE = (s.x_at - s.xbar) ** 2 / s.Sxx
_MEAN, _NEW, _AVERAGE = (k * s.s2 for k in (s.h0, 1 + s.h0, 1 / s.m + s.h0))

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
    Step("s2", "Estimate of σ²", s.SSE / s.df, nonnegative, {"used-E-for-S": s.SSE}),
    Step(
        "fitted",
        "Fitted value",
        s.intercept + s.slope * s.x_at,
        slips={"dropped-intercept": s.slope * s.x_at},
    ),
    Step(
        "h0",
        "Multiplier for the mean",
        1 / s.n + _DISTANCE,
        positive,
        {"dropped-intercept": _DISTANCE},
    ),
    Step(
        "mean_var",
        "Estimated variance of the fitted mean",
        _MEAN,
        nonnegative,
        {
            "added-new-error": _NEW,
            "sd-for-variance": sqrt(_MEAN),
            "s-for-s2": _MEAN.where(s2=sqrt(s.s2)),
        },
    ),
    Step(
        "prediction_var",
        "Estimated variance of the error in predicting a new case",
        _NEW,
        nonnegative,
        {
            "forgot-new-error": _MEAN,
            "added-identity": 1 + _MEAN,
            "sd-for-variance": sqrt(_NEW),
            "s-for-s2": _NEW.where(s2=sqrt(s.s2)),
        },
    ),
    Step(
        "average_var",
        "Estimated variance of the error in predicting the average of m new cases",
        _AVERAGE,
        nonnegative,
        {
            "divided-all-by-m": _NEW / s.m,
            "forgot-new-error": _MEAN,
            "ignored-m": _NEW,
            "s-for-s2": _AVERAGE.where(s2=sqrt(s.s2)),
        },
    ),
    *intervals("var"),
)

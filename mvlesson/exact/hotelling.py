"""Whether a point y₀ lies in Hotelling's region for the mean, or for a new case.

F is read from a table on q and ν − q + 1 degrees of freedom. The slips use its neighbours:
`F_on_df`, the entry on q and ν, and `chi2`, the quantile that a known Σ would allow.
"""

from mvlesson.exact.elimination import eliminate, is_covariance
from mvlesson.exact.regression import by_determinant, quadratic
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import by, provided, s
from mvlesson.exact.values import Matrix, nonnegative, positive

_RADIUS = s.q * s.df / (s.df - s.q + 1) * s.F
RADIUS = Step(
    "radius2",
    "Squared radius",
    _RADIUS,
    positive,
    {
        "F-for-radius": s.F,
        "chi-square-for-hotelling": s.chi2,
        "wrong-F-df": _RADIUS.where(F=s.F_on_df),
    },
)

_S = provided(
    s.S,
    lambda S: not eliminate(S).dependent,
    "The error covariance is singular, so the region is flat: y₀ has no distance.",
)
_H0 = provided(
    s.h0,
    lambda h0: h0 != 0,
    "With h₀ = 0 the mean is known exactly, and its region is a single point.",
)
_VARIANCES_ALONE = by(lambda S: Matrix.diag(*S.diagonal()), s.S)

DISTANCES = (
    Step("gap", "From the centre to the point", s.y0 - s.fitted),
    Step(
        "S_inv",
        "Inverse of the error covariance",
        _S.inv(),
        is_covariance,
        factors=(by_determinant(s.S),),
    ),
    Step(
        "gap_form",
        "The gap, measured against the noise",
        quadratic(s.gap, s.S_inv),
        nonnegative,
        {
            "ignored-covariance": quadratic(s.gap, _VARIANCES_ALONE.inv()),
            "forgot-to-invert-S": quadratic(s.gap, s.S),
        },
    ),
    Step(
        "mean_distance2",
        "Squared distance, for the mean",
        s.gap_form / _H0,
        nonnegative,
        {"added-new-error": s.gap_form / (1 + s.h0), "forgot-multiplier": s.gap_form},
        factors=(s.h0 * s.S, s.S_inv / s.h0),
    ),
    Step(
        "prediction_distance2",
        "Squared distance, for a new case",
        s.gap_form / (1 + s.h0),
        nonnegative,
        {"forgot-new-error": s.gap_form / s.h0, "forgot-multiplier": s.gap_form},
        factors=((1 + s.h0) * s.S, s.S_inv / (1 + s.h0)),
    ),
    Step(
        "average_distance2",
        "Squared distance, for the average of m new cases",
        s.gap_form / (1 / s.m + s.h0),
        nonnegative,
    ),
)

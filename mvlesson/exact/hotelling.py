"""Whether a point y₀ lies in Hotelling's region for the mean, or for a new case.

F is read from a table on q and ν − q + 1 degrees of freedom. The slips use its neighbours:
`F_on_df`, the entry on q and ν, and `chi2`, the quantile that a known Σ would allow.
"""

from mvlesson.exact.elimination import eliminate, is_covariance
from mvlesson.exact.regression import quadratic
from mvlesson.exact.steps import Step
from mvlesson.exact.values import Matrix, NoValue, Value, nonnegative, positive


def _separately(gap: Value, S: Value) -> Value:
    return quadratic(gap, Matrix.diag(*(1 / variance for variance in S.diagonal())))


def _inverse(S: Value) -> Value:
    if (eliminated := eliminate(S)).dependent:
        raise NoValue(
            "The error covariance is singular, so the region is flat: y₀ has no distance."
        )
    return eliminated.inverse


def _for_the_mean(gap_form: Value, h0: Value) -> Value:
    if not h0:
        raise NoValue("With h₀ = 0 the mean is known exactly, and its region is a single point.")
    return gap_form / h0


RADIUS = Step(
    "radius2",
    "Squared radius",
    r"\frac{<q> * <df>}{<df> - <q> + 1} * <F>",
    lambda q, df, F: q * df / (df - q + 1) * F,
    positive,
    {
        "F-for-radius": lambda F: F,
        "chi-square-for-hotelling": lambda chi2: chi2,
        "wrong-F-df": lambda q, df, F_on_df: q * df / (df - q + 1) * F_on_df,
    },
)

DISTANCES = (
    Step("gap", "From the centre to the point", "<y0> - <fitted>", lambda y0, fitted: y0 - fitted),
    Step("S_inv", "Inverse of the error covariance", "<S>^{-1}", _inverse, is_covariance),
    Step(
        "gap_form",
        "The gap, measured against the noise",
        r"<gap> * <S_inv> * <gap>^\top",
        lambda gap, S_inv: quadratic(gap, S_inv),
        nonnegative,
        {"ignored-covariance": _separately, "forgot-to-invert-S": lambda gap, S: quadratic(gap, S)},
    ),
    Step(
        "mean_distance2",
        "Squared distance, for the mean",
        r"\frac{<gap_form>}{<h0>}",
        _for_the_mean,
        nonnegative,
        {
            "added-new-error": lambda gap_form, h0: gap_form / (1 + h0),
            "forgot-multiplier": lambda gap_form: gap_form,
        },
    ),
    Step(
        "prediction_distance2",
        "Squared distance, for a new case",
        r"\frac{<gap_form>}{1 + <h0>}",
        lambda gap_form, h0: gap_form / (1 + h0),
        nonnegative,
        {
            "forgot-new-error": lambda gap_form, h0: gap_form / h0,
            "forgot-multiplier": lambda gap_form: gap_form,
        },
    ),
    Step(
        "average_distance2",
        "Squared distance, for the average of m new cases",
        r"\frac{<gap_form>}{1/<m> + <h0>}",
        lambda gap_form, m, h0: gap_form / (1 / m + h0),
        nonnegative,
    ),
)

"""The typed questions of the lessons on broken assumptions and on shrinkage."""

from mvlesson.exact import Step, rational, tex
from mvlesson.exact.values import nonnegative
from mvlesson.practice.problem import Part, Problem

_POT = {"h0": rational(0.3), "case_weight": rational(0.4), "correlation": rational(0.25)}
SHARED_POT = Problem(
    "shared-pot",
    "A new case that is not independent",
    f"At some dose, $h_0 = {tex(_POT['h0'])}$. A new plant shares a pot with plant $i$, which has "
    f"$w_i = {tex(_POT['case_weight'])}$ in the fitted mean. Their errors have correlation "
    f"$c_i = {tex(_POT['correlation'])}$, and every other $c$ is zero.",
    _POT,
    (
        Step(
            "prediction_multiplier",
            "Multiplier for the new plant",
            "1 + <h0> - 2 * <case_weight> * <correlation>",
            lambda h0, case_weight, correlation: 1 + h0 - 2 * case_weight * correlation,
            nonnegative,
            {
                "ignored-dependence": lambda h0: 1 + h0,
                "forgot-new-error": lambda h0, case_weight, correlation: (
                    h0 - 2 * case_weight * correlation
                ),
            },
        ),
    ),
    (Part("prediction_multiplier", r"What multiplies $\Sigma$ for the error in predicting it?"),),
)

_SHRUNK = {"sigma2": rational(4), "mean_var": rational(0.6), "bias": rational(0.5)}
SHRUNK_FIT = Problem(
    "shrunk-fit",
    "Noise, variance and bias",
    rf"The noise has $\sigma^2 = {tex(_SHRUNK['sigma2'])}$. At some $x_0$, ridge's fitted mean has "
    f"variance ${tex(_SHRUNK['mean_var'])}$ and bias ${tex(_SHRUNK['bias'])}$.",
    _SHRUNK,
    (
        Step(
            "squared_error",
            "Mean squared error for a new case",
            "<sigma2> + <mean_var> + <bias>^2",
            lambda sigma2, mean_var, bias: sigma2 + mean_var + bias**2,
            nonnegative,
            {
                "forgot-new-error": lambda mean_var, bias: mean_var + bias**2,
                "unsquared-bias": lambda sigma2, mean_var, bias: sigma2 + mean_var + bias,
            },
        ),
    ),
    (Part("squared_error", "Find its mean squared error in predicting a new case there."),),
)

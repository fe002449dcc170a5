"""The course's worked examples as problems, and the formulas that a student should know."""

from mvlesson.exact import REGRESSION, Step, rational, row
from mvlesson.exact.examples import INTERCEPT_ONLY, PLUG_IN, TWO_OUTCOME
from mvlesson.exact.terms import s, sqrt
from mvlesson.exact.typeset import tex
from mvlesson.exact.values import nonnegative
from mvlesson.practice.problem import About, Formula, Measure, Part, Problem

_H0 = Part("h0", r"Find $h_0 = x_0(X^\top X)^{-1}x_0^\top$.")
_MEAN = Part("mean_cov", "Find the covariance matrix of the fitted mean.", 2)
_NEW = Part("prediction_cov", "Find the covariance of the error in predicting a new case.", 2)

_TWO_OUTCOME = Problem(
    "two-outcome",
    "Two outcomes, one predictor",
    "Two outcomes are regressed on an intercept and $x = -2, -1, 0, 1, 2$. The coefficients are "
    rf"$\hat B = {tex(TWO_OUTCOME['B'])}$, the errors have $\Sigma = {tex(TWO_OUTCOME['Sigma'])}$, "
    f"and we predict at $x_0 = {tex(TWO_OUTCOME['x0'])}$.",
    TWO_OUTCOME,
    REGRESSION,
    (Part("fitted", "Find the fitted mean of both outcomes."), _H0, _MEAN, _NEW),
)

_INTERCEPT_ONLY = Problem(
    "intercept-only",
    "An intercept and nothing else",
    f"Two outcomes are measured on {INTERCEPT_ONLY['X'].rows} cases. The model has only an "
    rf"intercept, and the errors have $\Sigma = {tex(INTERCEPT_ONLY['Sigma'])}$.",
    INTERCEPT_ONLY,
    REGRESSION,
    (_H0, _MEAN, _NEW),
)

_PLUG_IN = Problem(
    "plug-in",
    "When Σ must be estimated",
    f"A regression with $n = {PLUG_IN['n']}$ cases and $p = {PLUG_IN['p']}$ coefficients per "
    f"outcome leaves residual cross-products $E = {tex(PLUG_IN['E'])}$. Its design has "
    rf"$(X^\top X)^{{-1}} = {tex(PLUG_IN['XtX_inv'])}$, and we predict at "
    f"$x_0 = {tex(PLUG_IN['x0'])}$.",
    PLUG_IN,
    REGRESSION,
    (
        Part("df", "How many residual degrees of freedom are there?"),
        Part("S", r"Find $S$, the estimate of $\Sigma$."),
        _H0,
        Part("mean_cov", "Estimate the covariance matrix of the fitted mean.", 2),
        Part("prediction_cov", "Estimate the covariance of the error in predicting a new case.", 2),
    ),
)

_LEVERAGE = {"h0": rational(0.2)}
_MULTIPLIERS = Problem(
    "multipliers",
    "The two multipliers",
    rf"At some $x_0$, $h_0 = {tex(_LEVERAGE['h0'])}$. Both covariances are multiples of $\Sigma$.",
    _LEVERAGE,
    (
        Step(
            "mean_multiplier",
            "Multiplier for the mean",
            s.h0,
            nonnegative,
            {"added-new-error": 1 + s.h0, "sd-for-variance": sqrt(s.h0)},
        ),
        Step(
            "prediction_multiplier",
            "Multiplier for a new case",
            1 + s.h0,
            nonnegative,
            {"forgot-new-error": s.h0, "sd-for-variance": sqrt(1 + s.h0)},
        ),
    ),
    (
        Part("mean_multiplier", r"What multiplies $\Sigma$ for the fitted mean?"),
        Part("prediction_multiplier", r"What multiplies $\Sigma$ for predicting a new case?"),
    ),
    about=About((Measure("outcome 1"), Measure("outcome 2"))),
)

# The girl's prediction needs three coefficients: the intercept, age and non-Hispanic Black. A
# student may use them in full, cut them to two decimals, or round them to four figures.
_GIRL = row(1, 15, 1)
_FULL = row(34.39853, 1.930062, 1.230825).T
_SHORTER = (row(34.39, 1.93, 1.23).T, row(34.4, 1.93, 1.231).T)
_HEIGHT = Problem(
    "nhanes-height",
    "One child's height",
    "Children's heights in inches were regressed on sex, age in years and group. The base levels "
    "are female and Mexican American.\n\n"
    "| term | coefficient |\n| --- | --: |\n"
    f"| intercept | {tex(_FULL[0])} |\n| male | 1.67467 |\n| age | {tex(_FULL[1])} |\n"
    "| other Hispanic | 0.2111317 |\n| non-Hispanic White | 0.8945881 |\n"
    f"| non-Hispanic Black | {tex(_FULL[2])} |\n| other non-Hispanic | 0.3371038 |",
    {"x0": _GIRL, "B": _FULL},
    REGRESSION,
    (
        Part(
            "fitted",
            "Predict the height of a non-Hispanic Black girl aged 15.",
            unit="inches",
            also=tuple(_GIRL * B for B in _SHORTER),
        ),
    ),
    about=About((Measure("height", "inches"),), "girl", "girls", "of that age and group"),
)

_DISTANCE = "(x0 - xbar)^2/Sxx"
_UNINVERTED = "x0 X'X x0'"
_LINE_H0 = f"1/n + {_DISTANCE}"
_ANY_H0 = Formula(
    "x0 (X'X)^-1 x0'",
    {"forgot-inverse": (_UNINVERTED,), "added-new-error": ("1 + x0 (X'X)^-1 x0'",)},
    defines="h0",
)

FORMULAS = {
    "h0": _ANY_H0,
    "S": Formula(
        "E/(n - p)",
        {"divided-by-n": ("E/n",), "divided-by-n-minus-1": ("E/(n - 1)",), "used-E-for-S": ("E",)},
        defines="S",
    ),
    "mean_cov": Formula(
        "h0 Sigma",
        {"added-new-error": ("(1 + h0) Sigma",), "forgot-inverse": (f"{_UNINVERTED} Sigma",)},
        where=_ANY_H0,
    ),
    "prediction_cov": Formula(
        "(1 + h0) Sigma",
        {
            "forgot-new-error": ("h0 Sigma",),
            "added-identity": ("I + h0 Sigma",),
            "forgot-inverse": (f"(1 + {_UNINVERTED}) Sigma",),
        },
        where=_ANY_H0,
    ),
    "average_cov": Formula(
        "(1/m + h0) Sigma",
        {"divided-all-by-m": ("(1 + h0) Sigma/m",), "forgot-new-error": ("h0 Sigma",)},
    ),
    "line_mean_var": Formula(
        f"sigma^2 ({_LINE_H0})",
        {
            "added-new-error": (f"sigma^2 (1 + {_LINE_H0})",),
            "dropped-intercept": (f"sigma^2 {_DISTANCE}",),
            "sd-for-variance": (f"sigma sqrt({_LINE_H0})",),
        },
        line=True,
    ),
    "line_prediction_var": Formula(
        f"sigma^2 (1 + {_LINE_H0})",
        {
            "forgot-new-error": (f"sigma^2 ({_LINE_H0})",),
            "dropped-intercept": (f"sigma^2 (1 + {_DISTANCE})",),
            "added-identity": (f"1 + sigma^2 ({_LINE_H0})",),
            "sd-for-variance": (f"sigma sqrt(1 + {_LINE_H0})",),
        },
        line=True,
    ),
}

_PROMPTS = {
    "mean_cov": "State the covariance matrix of the fitted mean at $x_0$.",
    "prediction_cov": "State the covariance of the error in predicting a new case there.",
    "line_mean_var": "For a straight line, state the variance of the fitted mean at $x_0$.",
    "line_prediction_var": (
        "For a straight line, state the variance of the error in predicting a new case at $x_0$."
    ),
}
_STATE = Problem(
    "formulas",
    "State the formulas",
    r"For several outcomes use $x_0$ (a row), $X$, $\Sigma$ and, if you like, $h_0$."
    "\n\n"
    r"For a straight line use $\sigma$, $n$, $x_0$, $\bar x$ (type `xbar`) and $S_{xx}$.",
    {},
    (),
    tuple(Part(name, prompt, formula=FORMULAS[name]) for name, prompt in _PROMPTS.items()),
)

WORKED = {
    problem.id: problem
    for problem in (_TWO_OUTCOME, _INTERCEPT_ONLY, _PLUG_IN, _MULTIPLIERS, _HEIGHT, _STATE)
}

"""Problems with one outcome, for lessons whose other problems need a covariance matrix."""

from dataclasses import replace

from mvlesson.exact import Step, rational, s, tex
from mvlesson.exact.values import nonnegative
from mvlesson.practice.kinds.concepts import MEAN_WANTED, NEW_WANTED, Question, choice
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.lessons import FAR_DOSE, SHRUNK_FIT
from mvlesson.practice.problem import Part, Problem
from mvlesson.practice.worked import FORMULAS

_CONFIDENCE, _PREDICTION = "A confidence interval for the mean", "A prediction interval"
_SLOPE = {"A confidence interval for the slope": "A slope is a change in the mean, not an outcome."}
_NOISE_ONLY = r"$\hat y_0 \pm ts$"
_TARGETS: tuple[Question, ...] = (
    (
        tuple(
            text.replace("outcomes", "outcome").replace("lines lie", "line lies")
            for text in MEAN_WANTED
        ),
        _CONFIDENCE,
        "The target is a mean, so only the estimated line is uncertain.",
        {
            **_SLOPE,
            _NOISE_ONLY: "$s$ is the spread of single cases, not the error in their mean.",
            _PREDICTION: "added-new-error",
        },
    ),
    (
        NEW_WANTED,
        _PREDICTION,
        "The target is one new case, which brings its own noise.",
        {**_SLOPE, _NOISE_ONLY: "no-h0", _CONFIDENCE: "forgot-new-error"},
    ),
)


def which(draw: Draw) -> Problem:
    setting = draw.one(SETTINGS)
    words = {"case": setting.case, "cases": setting.cases}
    words["at"] = setting.described(draw.between(2, 8))
    story = (
        f"{setting.study(draw.between(15, 60), draw.one(setting.outcomes))} The errors are "
        r"independent and normal, with constant variance $\sigma^2$."
    )
    names = ("first_target", "second_target")
    parts = [
        choice(draw, name, question, " Which interval is needed?", **words)
        for name, question in zip(names, draw.shuffled(_TARGETS), strict=True)
    ]
    asked = {
        "line_mean_var": "the fitted mean",
        "line_prediction_var": f"the error in predicting one new {setting.case}",
    }
    name = draw.one(list(asked))
    prompt = (
        f"State the variance of {asked[name]} at $x_0$, in terms of "
        r"$\sigma$, $n$, $x_0$, $\bar x$ (type `xbar`) and $S_{xx}$."
    )
    parts.append(Part(name, prompt, 2, formula=FORMULAS[name]))
    return Problem("", "Which interval is needed?", story, {}, (), tuple(parts))


_VARIANCE, _STRAIGHT = "The errors have constant variance", "The mean is a straight line in $x$"
_NORMAL, _INDEPENDENT = "The errors are normal", "The errors are independent"
_SIGNS = {
    _VARIANCE: "That fails when the residuals are more spread out at some $x$ than at others.",
    _STRAIGHT: "That fails when the residuals follow a curve.",
    _NORMAL: "That fails when the residuals are skewed, or have long tails.",
    _INDEPENDENT: "That fails when cases share something that the model leaves out.",
}
_SEEN = {
    _VARIANCE: (
        "The residuals are centred on zero at every $x$. Their spread grows as $x$ grows.",
        "The residuals are symmetric about zero. They are three times as spread out at small $x$ "
        "as at large $x$.",
    ),
    _STRAIGHT: (
        "The residuals are negative at both ends of the range of $x$, and positive in the middle.",
        "The residuals are positive at both ends of the range of $x$, and negative in the middle.",
    ),
    _NORMAL: (
        "The residuals look the same at every $x$. Most are small and negative, and a few are "
        "large and positive.",
    ),
}
_DIAGNOSES: tuple[Question, ...] = tuple(
    (seen, fails, _SIGNS[fails], {other: why for other, why in _SIGNS.items() if other != fails})
    for fails, seen in _SEEN.items()
)

_EFFECTS: tuple[Question, ...] = (
    (
        (
            "Suppose that the variance of the errors grows with $x$. How often does the usual 95% "
            "prediction interval contain a new {case}?",
        ),
        "More than 95% of the time at small $x$, and less at large $x$",
        "It uses one average variance, which is too large at small $x$ and too small at large $x$.",
        {
            "Less than 95% of the time at small $x$, and more at large $x$": (
                "An interval misses most often where the cases are most spread out."
            ),
            "95% of the time at every $x$": "That needs constant variance.",
            "95% of the time at every $x$, if the sample is large": (
                "More data estimate the average variance better, but it is still one average."
            ),
        },
    ),
    (
        (
            "Suppose that the errors are far from normal, and that the sample is very large. "
            "Which interval still has about the level that it states?",
        ),
        "Only the confidence interval for the mean",
        "A fitted mean is a weighted sum of many cases, so it is nearly normal. One case is not.",
        {
            "Only the prediction interval": "One new case keeps the shape of its own error.",
            "Both intervals": "One new case keeps the shape of its own error, at any sample size.",
            "Neither interval": "A weighted sum of many independent errors is nearly normal.",
        },
    ),
    (
        (
            "Suppose that the true mean bends beyond the largest $x$ in the data. What happens to "
            "the confidence interval for the mean out there, as more {cases} are added inside the "
            "old range?",
        ),
        "It gets narrower, and contains the true mean less often",
        "The variance shrinks, but the gap between the line and the curve stays.",
        {
            "It gets narrower, and keeps its level": "Its level needs the line to be right there.",
            "It gets wider, to allow for the bend": "$h_0$ depends only on the values of $x$.",
            "It moves towards the true mean": "No case in the old range shows the bend.",
        },
    ),
)

_CURES: tuple[Question, ...] = (
    (
        (
            "The line is fitted again to the logarithm of the outcome, and now the assumptions "
            "hold. Both ends of the confidence interval for the mean are transformed back with "
            "exp. What is the result an interval for?",
        ),
        "The median outcome of all {cases} {at}",
        "The logarithms are normal, so their mean is also their median. exp keeps the order of "
        "values, so it turns that median into the median outcome.",
        {
            "The mean outcome of all {cases} {at}": "median-for-mean",
            "The outcome of one new {case} {at}": "forgot-new-error",
            "The variance of the outcome for {cases} {at}": "The interval is for a centre.",
        },
    ),
    (
        (
            "The line is fitted again to the logarithm of the outcome, and now the assumptions "
            "hold. Both ends of the prediction interval are transformed back with exp. What is "
            "the result an interval for?",
        ),
        "The outcome of one new {case} {at}",
        "A value is between two ends exactly when its logarithm is between their logarithms.",
        {
            "The mean outcome of all {cases} {at}": "added-new-error",
            "The median outcome of all {cases} {at}": "added-new-error",
            "The logarithm of the outcome of one new {case} {at}": "exp undoes the logarithm.",
        },
    ),
    (
        (
            "A second predictor is added. A new {case} has each predictor inside its observed "
            "range. How can you tell whether predicting it is an extrapolation?",
        ),
        "Compare its $h_0$ with the largest leverage in the data",
        "$h_0$ is large when the combination of values is unusual, even if each value is not.",
        {
            "It cannot be one, since each value is in range": (
                "The two values may never have occurred together."
            ),
            "Compare its fitted value with the observed outcomes": (
                "An unusual combination of predictors can have an ordinary fitted value."
            ),
            "Look at $R^2$": "$R^2$ describes the fit to the observed cases only.",
        },
    ),
)


def checks(draw: Draw) -> Problem:
    setting = draw.one(SETTINGS)
    words = {"case": setting.case, "cases": setting.cases}
    words["at"] = setting.described(draw.between(2, 8))
    story = (
        f"{setting.study(draw.between(40, 90), draw.one(setting.outcomes))} Each part below is "
        "about a different thing that could happen."
    )
    parts = (
        choice(draw, "diagnosis", draw.one(_DIAGNOSES), " Which assumption fails?"),
        choice(draw, "effect", draw.one(_EFFECTS), "", **words),
        choice(draw, "cure", draw.one(_CURES), "", **words),
    )
    return Problem("", "When an assumption fails", story, {}, (), parts)


_MEAN_ERROR = Step(
    "mean_squared_error",
    "Mean squared error of the fitted mean",
    s.mean_var + s.bias**2,
    nonnegative,
    {
        "added-new-error": s.sigma2 + s.mean_var + s.bias**2,
        "unsquared-bias": s.mean_var + s.bias,
    },
)
_LEAST_SQUARES = Step(
    "prediction_var",
    "Least squares has no bias, so its mean squared error is this variance",
    (1 + s.h0) * s.sigma2,
    nonnegative,
    {"forgot-new-error": s.h0 * s.sigma2, "added-identity": 1 + s.h0 * s.sigma2},
)


def ridge(draw: Draw) -> Problem:
    setting = draw.one(SETTINGS)
    outcome = draw.one(setting.outcomes)
    sigma2, h0 = rational(outcome.sd**2), rational(draw.between(4, 9)) / 10
    givens = {
        "sigma2": sigma2,
        "h0": h0,
        "mean_var": sigma2 * h0 * draw.between(2, 6) / 10,
        "bias": rational(draw.between(3, 8) * outcome.sd) / 10,
    }
    story = (
        f"Using {draw.between(15, 30)} {setting.cases}, {setting.who} regresses {outcome} on ten "
        rf"predictors. The noise has variance $\sigma^2 = {tex(sigma2)}$. At some $x_0$, least "
        f"squares has $h_0 = {tex(h0)}$. There, the fitted mean from ridge regression has variance "
        f"${tex(givens['mean_var'])}$ and bias ${tex(givens['bias'])}$."
    )
    new, unit = f"in predicting one new {setting.case} there", f"{outcome.unit}²"
    parts = (
        Part("mean_squared_error", "Find the mean squared error of ridge's fitted mean.", 2, unit),
        Part("squared_error", f"Find the mean squared error of ridge {new}.", 1, unit),
        Part("prediction_var", f"Find the mean squared error of least squares {new}.", 1, unit),
    )
    steps = (_MEAN_ERROR, *SHRUNK_FIT.steps, _LEAST_SQUARES)
    about = setting.about("at $x_0$", outcome)
    return Problem("", "Ridge against least squares", story, givens, steps, parts, about=about)


def distance(draw: Draw) -> Problem:
    setting, n = draw.one(SETTINGS), draw.one((5, 6, 9, 11))
    outcome, sx = draw.one(setting.outcomes), rational(draw.one((1, 2)))
    xbar = draw.between(4, 5)
    x = draw.one([x for x in range(1, 9) if 0 < abs(x - xbar) <= 2 * sx])
    givens = {"n": rational(n), "xbar": rational(xbar), "sx": sx, "x_at": rational(x)}
    givens["sigma2"] = rational(outcome.sd**2)
    story = (
        rf"{setting.study(n, outcome)} The values of $x$ have mean $\bar x = {xbar}$ and standard "
        rf"deviation $s_x = {sx}$. The errors have variance $\sigma^2 = {givens['sigma2']}$. The "
        f"questions are about {setting.cases} {setting.described(x)}."
    )
    parts = (
        Part(
            "x_distance2",
            r"Find $d^2$, the squared distance of $x_0$ from $\bar x$ in units of $s_x$.",
        ),
        Part("h0", "Find $h_0$.", 2),
        Part(
            "prediction_var",
            f"Find the variance of the error in predicting one new {setting.case}.",
            1,
            f"{outcome.unit}²",
        ),
    )
    steps = (*FAR_DOSE.steps, replace(_LEAST_SQUARES, title="Variance for a new case"))
    about = setting.about(setting.described(x), outcome)
    return Problem("", "h₀ from a distance", story, givens, steps, parts, about=about)

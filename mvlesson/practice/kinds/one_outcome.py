"""Problems with one outcome, for lessons whose other problems need a covariance matrix."""

from dataclasses import replace

from mvlesson.exact import Step, rational, s, tex
from mvlesson.exact.values import nonnegative
from mvlesson.practice.kinds.choices import Question, choice
from mvlesson.practice.kinds.concepts import MEAN_WANTED, NEW_WANTED
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.lessons import FAR_DOSE, SHRUNK_FIT
from mvlesson.practice.problem import Part, Problem
from mvlesson.practice.worked import FORMULAS

_CONFIDENCE = "A confidence interval for the mean"
_PREDICTION = "A prediction interval"
_SLOPE = {"A confidence interval for the slope": "A slope is a change in the mean, not an outcome."}
_NOISE_ONLY = r"$\hat y_0 \pm ts$"
_ONE_MEAN_WANTED = tuple(
    text.replace("outcomes", "outcome").replace("lines lie", "line lies") for text in MEAN_WANTED
)
_TARGETS: tuple[Question, ...] = (
    (
        _ONE_MEAN_WANTED,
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
    """Returns a problem that asks which interval two stories need, and for one variance."""
    setting = draw.one(SETTINGS)
    words = setting.words(draw.between(2, 8))
    story = (
        f"{setting.study(draw.between(15, 60), draw.one(setting.outcomes))} The errors are "
        r"independent and normal, with constant variance $\sigma^2$."
    )
    first, second = draw.shuffled(_TARGETS)
    parts = [
        choice(draw, "first_target", first, " Which interval is needed?", **words),
        choice(draw, "second_target", second, " Which interval is needed?", **words),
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
    """Returns a problem on mean squared errors, which add up noise, variance and squared bias."""
    setting = draw.one(SETTINGS)
    outcome = draw.one(setting.outcomes)
    sigma2 = rational(outcome.sd**2)
    h0 = rational(draw.between(4, 9)) / 10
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
    new = f"in predicting one new {setting.case} there"
    unit = f"{outcome.unit}²"
    parts = (
        Part("mean_squared_error", "Find the mean squared error of ridge's fitted mean.", 2, unit),
        Part("squared_error", f"Find the mean squared error of ridge {new}.", 1, unit),
        Part("prediction_var", f"Find the mean squared error of least squares {new}.", 1, unit),
    )
    steps = (_MEAN_ERROR, *SHRUNK_FIT.steps, _LEAST_SQUARES)
    about = setting.about("at $x_0$", outcome)
    return Problem("", "Ridge against least squares", story, givens, steps, parts, about=about)


def distance(draw: Draw) -> Problem:
    """Returns a problem on h₀ = 1/n + d²/(n − 1), where d = (x₀ − x̄)/sₓ."""
    setting = draw.one(SETTINGS)
    n = draw.one((5, 6, 9, 11))
    outcome = draw.one(setting.outcomes)
    sx = rational(draw.one((1, 2)))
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

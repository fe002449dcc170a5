"""Problems with no arithmetic: which target is meant, what follows from it, and the formulas."""

from mvlesson.practice.kinds.choices import Question, choice
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Part, Problem
from mvlesson.practice.worked import FORMULAS

_MEAN = r"$h_0\Sigma$"
_NEW = r"$(1 + h_0)\Sigma$"
_AVERAGE = r"$(1/{m} + h_0)\Sigma$"
_IDENTITY = r"$h_0\Sigma + I$"
_DIVIDED = r"$(1 + h_0)\Sigma/{m}$"
_NOISE = r"$\Sigma$"
_NOT_KNOWN = "That would be right if the coefficients were known. They are estimated."

MEAN_WANTED = (
    "A report will state the long-run average for all {cases} {at}.",
    "A handbook will list the expected outcomes for {cases} {at}.",
    "Someone asks where the true regression lines lie for {cases} {at}.",
    "A plan for next year depends on the population mean for {cases} {at}.",
)
NEW_WANTED = (
    "The next {case} {at} will be measured tomorrow, and a forecast is wanted.",
    "Someone wants limits for one particular {case} {at}, not yet measured.",
    "A new {case} {at} has just been measured. Someone asks if the result is unusual.",
    "A promise is to be made about a single future {case} {at}.",
)

_TARGETS: tuple[Question, ...] = (
    (
        MEAN_WANTED,
        _MEAN,
        "The target is a mean, so only the estimated coefficients are uncertain.",
        {
            _NEW: "added-new-error",
            _NOISE: "That is the spread of single cases round their true mean.",
            _IDENTITY: "added-new-error",
        },
    ),
    (
        NEW_WANTED,
        _NEW,
        "The target is one new case, which brings its own noise.",
        {_MEAN: "forgot-new-error", _NOISE: _NOT_KNOWN, _IDENTITY: "added-identity"},
    ),
    (
        (
            "The next {m} {cases} {at} will be measured, and their average is to be forecast.",
            "A check will use the mean of {m} new {cases} {at}. Limits are wanted for it.",
        ),
        _AVERAGE,
        "The new cases' own noise averages out in part; the error in the fitted mean does not.",
        {_MEAN: "forgot-new-error", _NEW: "ignored-m", _DIVIDED: "divided-all-by-m"},
    ),
)

_IDEAS: tuple[Question, ...] = (
    (
        (
            (
                "Ever more {cases} are added to the study, spread over the same values of $x$. "
                "What does the covariance of the error in predicting one new {case} approach?"
            ),
        ),
        _NOISE,
        r"$h_0$ shrinks to 0, and the new case's own noise stays.",
        {
            "$0$": "forgot-new-error",
            "$I$": "added-identity",
            r"$2\Sigma$": r"That needs $h_0 = 1$. More data make $h_0$ smaller.",
        },
    ),
    (
        (
            (
                "Ever more {cases} are added to the study, spread over the same values of $x$. "
                "What does the covariance of the fitted mean approach?"
            ),
        ),
        "$0$",
        r"$h_0$ shrinks to 0, and a mean has no noise of its own.",
        {
            _NOISE: "added-new-error",
            "It grows without limit": "forgot-inverse",
            "It does not change": r"$\Sigma$ does not change, but $h_0$ does.",
        },
    ),
    (
        (
            (
                "How does the prediction for one new {case} compare with the fitted mean at the "
                "same $x_0$?"
            ),
        ),
        "The same value, with a larger error covariance",
        r"Both are $x_0\hat B$. The new case adds $\Sigma$ to the error's covariance.",
        {
            "The same value, with the same error covariance": "forgot-new-error",
            "The same value, with a smaller error covariance": (
                "A single case is harder to predict than a mean, not easier."
            ),
            "A different value, because the new error is added": (
                "The new error has mean zero, so it does not move the prediction."
            ),
        },
    ),
    (
        (
            (
                "Take the covariance matrix of the fitted mean from that of the prediction "
                "error. What is left?"
            ),
        ),
        _NOISE,
        r"$(1 + h_0)\Sigma - h_0\Sigma = \Sigma$ at every $x_0$.",
        {
            "$0$": "forgot-new-error",
            "$I$": "added-identity",
            r"The diagonal of $\Sigma$": "scaled-diagonal-only",
        },
    ),
    (
        (
            (
                r"$x_0$ moves further from the centre of the data. What happens to the "
                r"correlation between the errors in the two fitted means?"
            ),
        ),
        "It stays the same",
        r"$h_0$ scales every entry of $\Sigma$ alike, so it cancels from a correlation.",
        {
            "It moves towards zero": "scaled-diagonal-only",
            "It grows in size": "The covariance grows, but so do both variances.",
            "It changes sign": r"$h_0$ is never negative.",
        },
    ),
    (
        (r"Which assumption does $(1 + h_0)\Sigma$ need that $h_0\Sigma$ does not?",),
        "The new error is uncorrelated with the study's errors",
        "That is why the two covariances simply add.",
        {
            "The errors are normal": (
                "Neither covariance needs normality. Intervals and regions do."
            ),
            "The two outcomes are uncorrelated": (
                r"$\Sigma$ may have any covariance between the outcomes."
            ),
            "$x_0$ is a row of $X$": "Both formulas are valid at any estimable $x_0$.",
        },
    ),
    (
        (r"What does the off-diagonal entry of $h_0\Sigma$ measure?",),
        "How the errors in the two fitted means vary together",
        "It is their covariance over repeated studies with the same design.",
        {
            "How one {case}'s two errors vary together": r"That is the entry of $\Sigma$ itself.",
            "How the errors in predicting one new {case} vary together": "added-new-error",
            "How the intercept and slope vary together": (
                r"That comes from the off-diagonal entry of $(X^\top X)^{{-1}}$."
            ),
        },
    ),
)


def target(draw: Draw) -> Problem:
    """Returns a problem that asks which covariance two stories need, and for one idea."""
    setting = draw.one(SETTINGS)
    words = setting.words(draw.between(2, 8)) | {"m": draw.between(3, 12)}
    ask = " Which matrix measures the uncertainty?"
    first, second = draw.some(_TARGETS, 2)
    parts = (
        choice(draw, "first_target", first, ask, **words),
        choice(draw, "second_target", second, ask, **words),
        choice(draw, "idea", draw.one(_IDEAS), "", **words),
    )
    story = (
        rf"{setting.study(draw.between(15, 60))} Each {setting.case}'s errors have covariance "
        r"$\Sigma$."
    )
    about = setting.about("at $x_0$")
    return Problem("", "The mean, or a new case?", story, {}, (), parts, about=about)


def formula(draw: Draw) -> Problem:
    """Returns a problem that asks for two formulas. One in three is about a straight line."""
    setting = draw.one(SETTINGS)
    new = f"the error in predicting one new {setting.case} at $x_0$"
    if draw.between(1, 3) == 1:
        story = (
            rf"{setting.study('$n$', draw.one(setting.outcomes))} The errors have variance "
            r"$\sigma^2$. Answer in terms of $\sigma$, $n$, $x_0$, $\bar x$ and $S_{xx}$."
        )
        asked = {
            "line_mean_var": "the variance of the fitted mean at $x_0$",
            "line_prediction_var": f"the variance of {new}",
        }
        names = draw.shuffled(list(asked))
    else:
        story = (
            f"Using $n$ {setting.cases}, {setting.who} regresses {setting.both} on several "
            r"predictors. The design $X$ has $p$ columns, counting the intercept's, $x_0$ is a "
            r"row, and the errors have covariance $\Sigma$."
        )
        asked = {
            "h0": "$h_0$, in terms of $x_0$ and $X$",
            "S": r"the unbiased estimate of $\Sigma$, in terms of the residual cross-products $E$",
            "mean_cov": "the covariance matrix of the fitted mean at $x_0$. You may use $h_0$",
            "prediction_cov": f"the covariance matrix of {new}. You may use $h_0$",
            "average_cov": (
                "the covariance matrix of the error in predicting the average of $m$ new "
                f"{setting.cases} at $x_0$. You may use $h_0$"
            ),
        }
        names = [draw.one(("h0", "S")), draw.one(("mean_cov", "prediction_cov", "average_cov"))]
    parts = tuple(Part(name, f"State {asked[name]}.", 2, formula=FORMULAS[name]) for name in names)
    return Problem("", "State the formula", story, {}, (), parts)

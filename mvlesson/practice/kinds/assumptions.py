"""Problems on a failed assumption: which one fails, what that harms, and what cures it."""

from mvlesson.practice.kinds.choices import Question, choice
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Problem

_VARIANCE = "The errors have constant variance"
_STRAIGHT = "The mean is a straight line in $x$"
_NORMAL = "The errors are normal"
_INDEPENDENT = "The errors are independent"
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


def _diagnosis(fails: str) -> Question:
    """Returns the question that describes the residuals when this assumption fails."""
    others = {assumption: sign for assumption, sign in _SIGNS.items() if assumption != fails}
    return (_SEEN[fails], fails, _SIGNS[fails], others)


_DIAGNOSES = tuple(_diagnosis(fails) for fails in _SEEN)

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
    words = setting.words(draw.between(2, 8))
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

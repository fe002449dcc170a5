"""Read a program's output: choose the interval that is wanted, and say what each one means."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from mvlesson.common.quantiles import two_sided_t
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.choices import lettered
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.printouts import Predicted, from_r, from_statsmodels
from mvlesson.practice.kinds.settings import SETTINGS, Outcome, Setting
from mvlesson.practice.problem import Option, Part, Problem

# The browser has no Pygments, and a problem must look the same there.
_FENCE = "```{ use_pygments=False }"
_FOR_THE_MEAN = (
    "A report will state the long-run average {outcome} of {cases} {at}.",
    "A handbook will list the expected {outcome} of {cases} {at}.",
    "A plan for next year depends on the mean {outcome} of all {cases} {at}.",
)
_FOR_A_NEW_CASE = (
    "The {outcome} of the next {case} {at} will be measured tomorrow. A forecast is wanted.",
    "A new {case} {at} has just been measured. Someone asks if its {outcome} is unusual.",
    "A customer asks for limits on the {outcome} of one particular {case} {at}.",
)

# These are the right sentence, why it is right, and wrong ones by their mistakes. The first wrong
# one starts as the right one does, and is always offered, so that the start gives nothing away.
_Sentences = tuple[str, str, dict[str, str]]

_CONFIDENCE: _Sentences = (
    "We are {level}% confident that the mean {outcome} of all {cases} {at} is {between}.",
    "A confidence interval is for the true mean at one value of $x$. Over many samples, "
    "{level}% of such intervals contain it.",
    {
        "interval-for-estimate": "We are {level}% confident that this study's fitted mean "
        "{outcome} for {cases} {at} is {between}.",
        "mean-interval-for-cases": "About {level}% of all {cases} {at} have their {outcome} "
        "{between}.",
        "interval-for-repeats": "If the study were repeated many times, {level}% of the fitted "
        "means for {cases} {at} would be {between}.",
        "probability-of-fixed": "There is a probability of {level}% that the true mean {outcome} "
        "of all {cases} {at} is {between}.",
        "interval-at-every-x": "We are {level}% confident that the mean {outcome} of {cases} is "
        "{between}, at every value of $x$.",
    },
)
_PREDICTION: _Sentences = (
    "We are {level}% confident that the {outcome} of one new {case} {at} will be {between}.",
    "A prediction interval is for one new case. Over many samples, each with a new case, "
    "{level}% of such intervals contain it.",
    {
        "interval-for-many": "We are {level}% confident that all of the next ten {cases} {at} "
        "will have their {outcome} {between}.",
        "prediction-interval-for-mean": "It is the usual {level}% confidence interval for the "
        "mean {outcome} of all {cases} {at}.",
        "exact-share": "Exactly {level}% of all {cases} {at} have their {outcome} {between}.",
        "interval-at-every-x": "We are {level}% confident that the {outcome} of one new {case} "
        "will be {between}, at every value of $x$.",
    },
)


@dataclass(frozen=True)
class Fitted:
    """The summary statistics of a fitted line."""

    n: int
    xbar: float
    Sxx: float
    intercept: float
    slope: float
    s2: float

    def at(self, x: int, level: int) -> Predicted:
        fitted = self.intercept + self.slope * x
        h0 = 1 / self.n + (x - self.xbar) ** 2 / self.Sxx
        t = two_sided_t(level / 100, self.n - 2)
        mean_se = sqrt(h0 * self.s2)
        new_se = sqrt((1 + h0) * self.s2)
        mean_interval = (fitted - t * mean_se, fitted + t * mean_se)
        prediction_interval = (fitted - t * new_se, fitted + t * new_se)
        return Predicted(x, fitted, mean_se, mean_interval, prediction_interval)


def _fitted(draw: Draw, outcome: Outcome) -> Fitted:
    """Returns a line with untidy numbers, as real data would give. Its x runs from 1 to 8."""
    inner_cases = draw.between(10, 38)
    x = [1, 8] + [draw.between(1, 8) for _ in range(inner_cases)]
    xbar = sum(x) / len(x)
    Sxx = sum((each - xbar) ** 2 for each in x)
    intercept, slope = (float(b) + draw.between(-20, 20) / 100 for b in numbers.line(draw, outcome))
    s2 = draw.one(numbers.variances(outcome)) + draw.between(0, 99) / 100
    return Fitted(len(x), xbar, Sxx, intercept, slope, s2)


def meaning(draw: Draw) -> Problem:
    """Returns a problem on reading the two intervals in R's or statsmodels' output."""
    setting = draw.one(SETTINGS)
    outcome = draw.one(setting.outcomes)
    level = draw.one((90, 95, 95, 95, 99))
    fit = _fitted(draw, outcome)
    rows = [fit.at(x, level) for x in sorted(draw.some(range(2, 8), 2))]
    if min(row.prediction_interval[0] for row in rows) < 0:
        return meaning(draw)
    program, printer = draw.one((("R", from_r), ("statsmodels", from_statsmodels)))
    story = (
        f"{setting.study(fit.n, outcome)} The errors are independent and normal, with constant "
        f"variance. This is the output from {program}.\n\n{_FENCE}\n{printer(rows, level)}\n```"
    )
    asked, other = draw.shuffled(rows)
    words = _Words(setting, outcome, level)
    parts = (
        _which_interval(draw, words, asked, other),
        _which_sentence(draw, words, "confidence", _CONFIDENCE, other.x, other.mean_interval),
        _which_sentence(draw, words, "prediction", _PREDICTION, other.x, other.prediction_interval),
    )
    about = setting.about(setting.described(asked.x), outcome, level)
    return Problem("", "What does the output mean?", story, {}, (), parts, about=about)


@dataclass(frozen=True)
class _Words:
    """Puts one problem's nouns, unit and level into the sentences above."""

    setting: Setting
    outcome: Outcome
    level: int

    def ends(self, interval: Sequence[float], link: str = "to") -> str:
        space = "" if self.outcome.unit == "%" else " "
        return f"{interval[0]:.2f} {link} {interval[1]:.2f}{space}{self.outcome.unit}"

    def fill(self, text: str, x: int, interval: Sequence[float]) -> str:
        return text.format(
            case=self.setting.case,
            cases=self.setting.cases,
            at=self.setting.described(x),
            outcome=self.outcome.name,
            level=self.level,
            between=f"between {self.ends(interval, 'and')}",
        )


def _which_interval(draw: Draw, words: _Words, asked: Predicted, other: Predicted) -> Part:
    """Returns a choice among the four intervals that are printed, for a need at `asked`."""
    means = (asked.mean_interval, other.mean_interval)
    new = (asked.prediction_interval, other.prediction_interval)
    if draw.between(0, 1):
        needs = _FOR_A_NEW_CASE
        right, in_other_row = new
        wrong_sort = means
        mistake = "forgot-new-error"
        why = f"One new case needs the prediction interval. {_PREDICTION[0]}"
    else:
        needs = _FOR_THE_MEAN
        right, in_other_row = means
        wrong_sort = new
        mistake = "added-new-error"
        why = f"A mean needs the confidence interval. {_CONFIDENCE[0]}"
    options = [
        Option("", words.ends(right), True, reason=words.fill(why, asked.x, right)),
        Option("", words.ends(in_other_row), mistake="read-another-row"),
        *(Option("", words.ends(interval), mistake=mistake) for interval in wrong_sort),
    ]
    need = words.fill(draw.one(needs), asked.x, right)
    prompt = f"{need} Which interval is right?"
    return Part("which_interval", prompt, 2, options=lettered(draw, options))


def _which_sentence(
    draw: Draw, words: _Words, sort: str, sentences: _Sentences, x: int, interval: Sequence[float]
) -> Part:
    """Returns a choice among four sentences about the interval at `x`."""
    right, why, wrong = sentences
    reason = words.fill(why, x, interval)
    options = [Option("", words.fill(right, x, interval), True, reason=reason)]
    always, *others = wrong
    for mistake in (always, *draw.some(others, 2)):
        options.append(Option("", words.fill(wrong[mistake], x, interval), mistake=mistake))
    prompt = f"The output has the interval {words.ends(interval)}. Which sentence is right?"
    return Part(f"{sort}_sentence", prompt, options=lettered(draw, options))

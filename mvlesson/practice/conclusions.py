"""The sentence in which a solution ends: what its number means, with its units.

A sentence is chosen by the kind of its step, and takes its nouns from the problem's `About`.
"""

from dataclasses import dataclass

from mvlesson.common.words import joined
from mvlesson.exact import Step, Value
from mvlesson.exact.notation import symbol
from mvlesson.exact.simultaneous import FAMILIES
from mvlesson.exact.typeset import plain, with_decimals
from mvlesson.exact.values import all_positive, flat
from mvlesson.practice.amounts import amount, between, between_positives
from mvlesson.practice.problem import Measure, Part, Problem

_COMBINED = ("total", "difference")
_ON_OWN_SCALE = ("fitted_original", "mean_interval_original", "prediction_interval_original")
_MOST_NAMED = 4  # A sentence that named more outcomes would be too long to read.

_OF_A_FORMULA = {
    "h0": "It has no unit, and it depends only on the design and on $x_0$.",
    "S": "Its diagonal has each outcome's estimated variance, in that outcome's unit squared.",
    "mean_cov": "It shrinks to zero as the sample grows, because a mean has no noise of its own.",
    "prediction_cov": r"It is never less than $\Sigma$, which is the new case's own noise.",
    "average_cov": "The new cases' noise is divided by $m$, but the fitted mean's error is not.",
    "line_mean_var": "It is in the unit of $y$ squared, and shrinks to zero as the sample grows.",
    "line_prediction_var": r"It is in the unit of $y$ squared, and is never less than $\sigma^2$.",
}

# {value} is the result, as it stands in the working.
_COMBINED_H0 = (
    "The variance of the {case} of the fitted means is {value} times the variance of one case's "
    "error. This multiplier has no unit."
)
_WITH_NO_UNIT = {
    "x0": "This row describes the case, with one entry for each coefficient.",
    "XtX": "This matrix depends only on the design, and not on the outcomes.",
    "XtX_inv": "This matrix depends only on the design, and it gives $h_0$ at any $x_0$.",
    "h0": "The variance of the fitted mean is {value} times the variance of one case's error. "
    "This multiplier has no unit.",
    "mean_multiplier": "The fitted mean has {value} times the variance of one case's error.",
    "prediction_multiplier": "The error in predicting a new case has {value} times the variance "
    "of one case's error.",
    "x_distance2": r"The square root of {value} is how many standard deviations $x_0$ is from "
    r"$\bar x$.",
    "df": "The fit leaves {value} degrees of freedom, with which to estimate the noise.",
    "rank": "Only {value} of the columns are independent.",
    "last_entry": "With {value} as its last entry, the row obeys the same rule as the data.",
    "radius2": "The region holds every point whose squared distance is at most {value}.",
    **dict.fromkeys(
        ["mean_distance2", "prediction_distance2", "average_distance2"],
        "The point's squared distance is {value}. It has no unit, so it can be compared with "
        "the squared radius.",
    ),
    **dict.fromkeys(
        ["W", "bonferroni", "scheffe"],
        "Each interval reaches {value} standard errors to each side of its fitted value.",
    ),
}


def conclusion(problem: Problem, part: Part) -> str:
    """Returns the sentence as Markdown. A choice has none, as its solution ends in its reason."""
    if part.options:
        return ""
    if part.formula:
        return _OF_A_FORMULA.get(part.name, "")
    step = problem.working.step(part.name)
    value = problem.working[part.name]
    if step.kind == "h0" and step.case in _COMBINED:
        return _COMBINED_H0.format(case=step.case, value=f"${with_decimals(value)}$")
    if step.kind in _WITH_NO_UNIT:
        return _WITH_NO_UNIT[step.kind].format(value=f"${with_decimals(value)}$")
    if sentence := _Result(problem, part, step, value).sentence():
        return sentence
    return _bare_result(part, step, value)


def _bare_result(part: Part, step: Step, value: Value) -> str:
    """Returns a sentence that only states the result, for a step whose meaning is not known."""
    unit = part.unit if part.has_unit else ""
    if step.is_interval and value.rows == 1:
        low, high = value
        written = between_positives if step.possible is all_positive else between
        return f"So the interval is between {written(low, high, unit)}."
    equation = f"${symbol(part.name)} = {with_decimals(value)}$"
    return f"So {equation} {unit}." if unit else f"So {equation}."


@dataclass(frozen=True)
class _Result:
    """A result that is measured in the outcomes' units, or in their squares."""

    problem: Problem
    part: Part
    step: Step
    value: Value

    def sentence(self) -> str:
        """Returns what the result means, or "" if there is no sentence for its kind of step."""
        kind = self.step.kind
        target, _, form = kind.partition("_")
        if kind in FAMILIES:
            return self._in_a_family(FAMILIES[kind].target)
        if kind == "fitted":
            return self._fitted()
        if kind in _ON_OWN_SCALE:
            return self._on_own_scale()
        if kind in ("slope_interval", "intercept_interval"):
            return self._coefficient(target)
        if kind == "R2":
            return self._share_explained()
        if kind == "mean_original":
            [measure] = self._measures(1)
            estimate = amount(self.value, measure.unit)
            return f"We estimate {self._what('mean', measure)} to be {estimate}."
        if kind in ("S", "s2"):
            return self._spread("Single cases vary about their mean with", "standard deviation")
        if kind == "contrast":
            return self._contrast()
        if kind == "squared_error":
            return self._typical_error(f"in predicting one new {self.problem.about.case}")
        if kind == "mean_squared_error":
            return self._typical_error("of the fitted mean")
        if target not in ("mean", "prediction", "average"):
            return ""
        if form == "interval":
            return self._intervals(target)
        if form in ("var", "cov"):
            return self._spread(self._error_of(target), "standard error")
        if form == "se":
            return self._sizes(self._error_of(target), "standard error", flat(self.value))
        return ""

    def _measures(self, count: int) -> list[Measure]:
        """Returns the `count` outcomes that this result is about, or none if they are too many."""
        named = self.problem.about.outcomes
        picked = self.step.outcome
        if picked is not None:
            if named:
                return [named[picked]]
            return [Measure(f"value of outcome {picked + 1}")]
        if len(named) == count:
            return list(named)
        if count == 1:
            unit = self.part.unit.removesuffix("²") if self.part.has_unit else ""
            return [Measure("response", unit)]
        if count > _MOST_NAMED:
            return []
        return [Measure(f"outcome {j + 1}") for j in range(count)]

    def _what(self, target: str, measure: Measure) -> str:
        """Returns the target in words, as in "the mean height of all plants at dose 1"."""
        about = self.problem.about
        case = self.step.case
        values = self.problem.working.values
        if case in _COMBINED:
            where = about.where if about.outcomes else "at these values of $x_0$"
            if target == "mean":
                return f"the {case} of the mean {measure.name} {where}"
            link = "total" if case == "total" else "difference in"
            return f"the {link} {measure.name} for {values['g']} new {about.cases} {where}"
        where = f"at the $x_0$ of case {case.removeprefix('case')}" if case else about.where
        if target == "mean":
            return f"the mean {measure.name} of all {about.cases} {where}"
        if target == "average":
            return f"the average {measure.name} of {values['m']} new {about.cases} {where}"
        return f"the {measure.name} of one new {about.case} {where}"

    def _error_of(self, target: str) -> str:
        """Returns the start of a sentence that goes on "a standard error of …"."""
        about = self.problem.about
        case = self.step.case
        if case in _COMBINED:
            whose = "the means" if target == "mean" else f"the new {about.cases}"
            return f"For the {case} of {whose}, the error has"
        if target == "mean":
            return "From sample to sample, the fitted mean varies with"
        if target == "average":
            m = self.problem.working["m"]
            return f"The error in predicting the average of {m} new {about.cases} has"
        return f"The error in predicting one new {about.case} has"

    def _confident(self) -> str:
        """Returns the start of a sentence about an interval.

        If the quantile was given, it may be for any level, so the sentence then names none.
        """
        working = self.problem.working
        level = self.problem.about.level
        if level:
            return f"We are {level}% confident that"
        if "level" in working.behind(self.step.name):
            return f"We are {plain(100 * working['level'])}% confident that"
        return "At the level of the given quantile, we are confident that"

    def _claim(self, target: str, measure: Measure, low: Value, high: Value) -> str:
        verb = "is" if target == "mean" else "will be"
        return f"{self._what(target, measure)} {verb} between {between(low, high, measure.unit)}"

    def _intervals(self, target: str) -> str:
        rows = self.value.tolist()
        sentences = []
        for measure, (low, high) in zip(self._measures(len(rows)), rows, strict=False):
            sentences.append(f"{self._confident()} {self._claim(target, measure, low, high)}.")
        return " ".join(sentences)

    def _on_own_scale(self) -> str:
        """Returns a sentence on a result that was taken back from a transformed y."""
        if len(flat(self.value)) > (2 if self.step.is_interval else 1):
            return ""
        picked = self.step.outcome
        name = "response" if picked is None else f"value of outcome {picked + 1}"
        measure = Measure(name, self.part.unit if self.part.has_unit else "")
        median = self._what("mean", measure).replace("the mean", "the median", 1)
        if self.step.kind == "fitted_original":
            return f"We estimate {median} to be {amount(flat(self.value)[0], measure.unit)}."
        low, high = self.value
        ends = between_positives(low, high, measure.unit)
        if self.step.kind == "prediction_interval_original":
            new = self._what("prediction", measure)
            return f"{self._confident()} {new} will be between {ends}."
        return (
            f"{self._confident()} {median} is between {ends}. Transformed back, the mean's "
            "interval is one for the median, and not for the mean."
        )

    def _coefficient(self, which: str) -> str:
        [measure] = self._measures(1)
        low, high = self.value
        ends = between(low, high, self.part.unit if self.part.has_unit else "")
        if which == "slope":
            meaning = f"the change in the mean {measure.name} for each unit of $x$"
        else:
            meaning = f"the mean {measure.name} at $x = 0$"
        return f"{self._confident()} the true {which}, {meaning}, is between {ends}."

    def _share_explained(self) -> str:
        percentages = [amount(100 * share, "%") for share in flat(self.value)]
        if len(percentages) > _MOST_NAMED:
            return ""
        if len(percentages) > 1:
            percentages = [f"{each} for outcome {j + 1}" for j, each in enumerate(percentages)]
        return f"Of the total sum of squares, the fit explains {joined(percentages)}."

    def _in_a_family(self, target: str) -> str:
        if self.value.rows > 1:
            return ""
        claim = self._claim(target, self._measures(1)[0], *self.value)
        return (
            f"{self._confident()} all the intervals are right together. This one says that {claim}."
        )

    def _fitted(self) -> str:
        values = flat(self.value)
        measures = self._measures(len(values))
        if not measures:
            return ""
        if len(measures) == 1:
            estimate = amount(values[0], measures[0].unit)
            said = f"We estimate {self._what('mean', measures[0])} to be {estimate}."
        else:
            said = f"We estimate the means to be {_each(values, measures)}."
        if self.step.case in _COMBINED:
            return said
        return f"{said} That is also our prediction for one new {self.problem.about.case}."

    def _spread(self, start: str, name: str) -> str:
        """Returns a sentence about a variance. It gives the root, which has the outcome's unit."""
        variances = flat(self.value.diagonal()) if self.value.is_Matrix else [self.value]
        said = self._sizes(start, name, [abs(variance) ** 0.5 for variance in variances])
        if not said:
            return ""
        if len(variances) == 1:
            return f"{said} That is the square root of this variance."
        return f"{said} Those are the square roots of the diagonal."

    def _sizes(self, start: str, name: str, sizes: list[Value]) -> str:
        measures = self._measures(len(sizes))
        if not measures:
            return ""
        if len(measures) == 1:
            return f"{start} a {name} of {amount(sizes[0], measures[0].unit)}."
        return f"{start} a {name} of {_each(sizes, measures)}."

    def _contrast(self) -> str:
        [change] = flat(self.value)
        [measure] = self._measures(1)
        direction = "lower" if change < 0 else "higher"
        size = amount(abs(change), measure.unit)
        return f"The predicted {measure.name} would be {size} {direction}."

    def _typical_error(self, whose: str) -> str:
        size = amount(self.value**0.5, self._measures(1)[0].unit)
        return f"A typical error {whose} is {size}. That is the root of the mean squared error."


def _each(values: list[Value], measures: list[Measure]) -> str:
    """Returns a list such as "3 cm for height and 2 g for weight"."""
    pairs = zip(values, measures, strict=True)
    return joined([f"{amount(value, each.unit)} for {each.name}" for value, each in pairs])

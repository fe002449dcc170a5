"""Help with one part, in stages: the idea, then the formulas, and last the steps that solve it."""

from mvlesson.exact import Step
from mvlesson.exact.notation import SIMULTANEOUS
from mvlesson.practice.problem import Part, Problem

_MEAN = "A mean has no noise of its own: only the estimated coefficients are uncertain."
_NEW = "A prediction has two errors: that of the fitted mean, and the new case's own noise."
_OUTPUT = (
    "In statsmodels, `mean_ci` is the confidence interval, and `obs_ci` is the prediction "
    "interval. In R, `lwr` and `upr` are the lower and upper limits."
)
_WHO = "Is the target an average over the whole population, one case, or a few cases together?"
_DISTANCE = "Take the centre from the point, and measure that gap against the covariance of"
_INTERVAL = "It is centred on the fitted value. Each tail gets half of what the level leaves."

# A part's first hint is found by the part's name, or else by the kind of its step.
_IDEAS = {
    "first_target": _WHO,
    "second_target": _WHO,
    "idea": "Write down both covariances. Which factor depends on the design, and which does not?",
    "which_interval": f"Is the question about the mean of all such cases, or one case? {_OUTPUT}",
    **dict.fromkeys(
        ["confidence_sentence", "prediction_sentence"],
        f"Find these limits in the output. Which interval are they, and at which $x$? {_OUTPUT}",
    ),
    "x0": "Start with a 1 for the intercept. Each category but the base has an entry, 0 or 1.",
    "fitted": "Multiply each coefficient by its entry of $x_0$, and add. The intercept's is 1.",
    "contrast": "Everything else is the same in the two predictions, and cancels.",
    "XtX": r"Its entries are $n$, $\sum x_i$ (twice) and $\sum x_i^2$.",
    "XtX_inv": (
        "Swap the diagonal entries, change the others' signs, and divide by the determinant."
    ),
    "h0": "It is one number, which depends on the design and on $x_0$, and never on the outcomes.",
    "df": "Each independent column of $X$ uses up one of the cases.",
    "S": "$E$ is a sum over the cases. Divide it by the degrees of freedom that the fit leaves.",
    "mean_cov": _MEAN,
    "mean_var": _MEAN,
    "mean_multiplier": _MEAN,
    "line_mean_var": "One term comes from the line's height, and one from its slope.",
    "prediction_cov": _NEW,
    "prediction_var": _NEW,
    "prediction_multiplier": _NEW,
    "line_prediction_var": _NEW,
    "average_cov": "The new cases' own noise averages out. Their shared fitted mean does not.",
    "mean_interval": _INTERVAL,
    "prediction_interval": _INTERVAL,
    **dict.fromkeys(
        ["slope_interval", "intercept_interval"],
        "Go $t$ of its own standard errors each way from the estimate.",
    ),
    "R2": "It is the share of the total sum of squares that is not left in the residuals.",
    **dict.fromkeys(
        ["fitted_original", "mean_interval_original", "prediction_interval_original"],
        "Work on the transformed scale to the end, and only then undo the transform. That "
        "magnifies any rounding, so keep at least four decimals until then.",
    ),
    "radius2": r"$\Sigma$ is estimated, so use $F$, on $q$ and $\nu - q + 1$ degrees of freedom.",
    "mean_distance2": f"{_DISTANCE} the fitted mean.",
    "prediction_distance2": f"{_DISTANCE} the prediction error.",
    "inside": "Compare your two answers above.",
    "W": "The band covers the whole line. So count the coefficients, and not the intervals.",
    "scheffe": "Count the new cases. That is the first degrees of freedom of $F$.",
    "bonferroni": "Share what the level leaves among the intervals, and then between two tails.",
    "shorter": "Compare your two answers above.",
    "mean_se": _MEAN,
    "prediction_se": _NEW,
    **dict.fromkeys(SIMULTANEOUS, "Go that multiple of the standard error each way from the fit."),
    "total_fitted": "Find the fitted value at each $x$, and add.",
    "difference_fitted": "Find the fitted value at each $x$, and subtract.",
    "total_h0": "The estimates are correlated. Add their rows $x_0$, 1s included, to get one row.",
    "difference_h0": "The estimates are correlated. Subtract their rows $x_0$, to get one row.",
    **dict.fromkeys(
        ["total_prediction_cov", "difference_prediction_cov"],
        "Each new case adds its own noise, whether the case is added or subtracted.",
    ),
    "derivation": "Compare each line with the one above. What changed, and which rule allows it?",
    "report": "Decide first what the target is. Then check each line from the numbers above it.",
    "diagnosis": "Look at three things in turn: the residuals' centre, their spread, their shape.",
    "effect": "Ask what the interval's formula assumes, and whether more data can help.",
    "cure": "Ask what the interval or number was made to measure, and what it cannot see.",
    "mean_squared_error": "A biased estimate has two errors: it varies, and its centre is wrong.",
    "squared_error": _NEW,
    "x_distance2": "Count how many standard deviations $x_0$ is from the centre, and square that.",
    "rank": "Can the last column be made from multiples of the others?",
    "which": "Find the rule that gives the last entry in every row of $X$. Which row obeys it?",
    "last_entry": "An estimable $x_0$ obeys the same rule as every row of $X$.",
}


def steps_to(problem: Problem, part: Part) -> list[Step]:
    """Returns the part's own step, and those before it that no earlier part has covered."""
    covered: set[str] = set()
    for each in problem.parts:
        is_value = not (each.options or each.formula)
        steps = problem.working.to(each.name).steps if is_value else ()
        if each.name == part.name:
            return [step for step in steps if step.name not in covered or step.name == part.name]
        covered.update(step.name for step in steps)
    return []


def hints(problem: Problem, part: Part) -> list[str]:
    """Returns the hints as Markdown, the mildest first. None of them gives the answer."""
    formulas = [f"$${step.hint}$$" for step in steps_to(problem, part) if step.takes_numbers]
    stages = [_idea(problem, part), "\n\n".join(formulas)]
    return [stage for stage in stages if stage]


def _idea(problem: Problem, part: Part) -> str:
    """Returns the first hint. A lecturer's own part has none, even if it is named like ours."""
    if part.is_own:
        return ""
    if part.name in _IDEAS:
        return _IDEAS[part.name]
    return _IDEAS.get(problem.working.step(part.name).kind, "")

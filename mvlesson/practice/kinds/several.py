"""Problems about several cases at once: simultaneous intervals, and totals and differences."""

from dataclasses import replace
from math import sqrt

from mvlesson.common.quantiles import f_quantile
from mvlesson.common.words import joined
from mvlesson.exact import Step, Value, matrix, rational, row, s
from mvlesson.exact.line import LINE
from mvlesson.exact.notation import cases, named_for
from mvlesson.exact.regression import FITTED, LEVERAGE, WITHOUT_FIRST
from mvlesson.exact.simultaneous import (
    FAMILIES,
    SCHEFFE,
    WORKING_HOTELLING,
    at,
    combination,
    family,
    for_each_case,
)
from mvlesson.exact.steps import Slips, with_slips
from mvlesson.exact.terms import Name, by
from mvlesson.exact.values import positive
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS, Outcome, Setting
from mvlesson.practice.kinds.stories import line_story, printed_t, shown, t_table, table
from mvlesson.practice.problem import Option, Part, Problem

_BONFERRONI = Step(
    "bonferroni",
    "Bonferroni multiplier, from the table",
    Name("t_shared", r"t_{1-(1-\text{level})/(2g),\,\nu}"),
    positive,
    {"pointwise-for-family": s.t, "bonferroni-one-tail": s.t_one_tail},
)
_SIMULTANEOUS = (*LINE, WORKING_HOTELLING, _BONFERRONI, SCHEFFE, *map(family, FAMILIES))
# It means nothing to add up outcomes that have these units, so no problem asks for their total.
_NEVER_ADDED = ("%", "bpm", "MPa", "N")


def _listed(places: list[int]) -> str:
    """Returns the places as in "x = 2, 5 and 7"."""
    first, *others = places
    return joined([f"$x = {first}$", *(f"${x}$" for x in others)])


def _t_table(tails: list[float], df: int) -> str:
    """Returns a table of t whose columns are headed by their upper tails, in per cent."""
    return t_table({f"{tail:.3g}%": tail for tail in tails}, df)


def simultaneous(draw: Draw) -> Problem:
    """Returns a problem that sets Bonferroni's multiplier against a rival's.

    The rival is Working–Hotelling's for g means, and Scheffé's for g new cases.
    """
    setting = draw.one(SETTINGS)
    design = numbers.one_predictor(draw, draw.one((8, 10)))
    outcome = draw.one(setting.outcomes)
    df = design.n - 2
    for_new_cases = draw.between(0, 2) == 0
    g = draw.one((2, 3, 4) if for_new_cases else (2, 2, 3, 4))
    alpha = draw.one((5, 10))  # This is the family's error rate, in per cent.
    [x_at] = design.at
    others = [x for x in range(min(design.x), max(design.x) + 1) if x != x_at]
    summary = numbers.line_summary(draw, design, outcome)

    F = {k: f"{f_quantile(1 - alpha / 100, k, df):.2f}" for k in range(1, 5)}
    tails = {"t": alpha / 2, "t_one_tail": alpha / g, "t_shared": alpha / (2 * g)}
    givens = {name: rational(printed_t(tail, df)) for name, tail in tails.items()}
    givens |= {"F_band": rational(F[2]), "F_new": rational(F[g])}
    givens |= {"n": rational(design.n), "p": rational(2), "g": rational(g), "x_at": rational(x_at)}
    bonferroni = givens["t_shared"]
    if for_new_cases:
        families = ("scheffe_prediction", "bonferroni_prediction")
        rival = sqrt(g * givens["F_new"])
        variance = (1 + design.h0) * summary["s2"]
        sort = "prediction"
        wanted = f"one new {setting.case}"
        estimate = f"the error in predicting {wanted}"
    else:
        families = ("working_hotelling", "bonferroni_mean")
        rival = sqrt(2 * givens["F_band"])
        variance = design.h0 * summary["s2"]
        sort = "confidence"
        wanted = f"the mean {outcome.name}"
        estimate = "the fitted mean"

    fitted = summary["intercept"] + summary["slope"] * x_at
    reaches_below_zero = fitted < max(rival, bonferroni) * sqrt(variance)
    is_too_close_to_call = abs(rival / bonferroni - 1) < 0.02
    if is_too_close_to_call or len(others) < g - 1 or reaches_below_zero:
        return simultaneous(draw)

    level = 100 - alpha
    places = sorted([x_at, *draw.some(others, g - 1)])
    # The table starts at either of two tails, so that the right column is not always in one place.
    columns = sorted({*tails.values(), alpha, alpha / (3 * g), alpha / (4 * g)}, reverse=True)
    columns = columns[:4] if draw.between(0, 1) else columns[1:5]
    story = (
        line_story(setting, design, outcome, summary)
        + f"{sort.capitalize()} intervals are wanted for {wanted} at each of "
        f"{_listed(places)}, with {level}% confidence that all of them cover."
        + _t_table(columns, df)
        + table(["$k$", *F], [f"upper {alpha}% of $F_{{k,{df}}}$", *F.values()])
    )
    method, target, multiplier = FAMILIES[families[0]]
    asked = draw.one(families)
    parts = (
        Part(multiplier, f"Find the {method} multiplier of the standard error.", 2),
        Part("bonferroni", "Find the Bonferroni multiplier."),
        _which_is_shorter(method, multiplier, bool(rival < bonferroni)),
        Part(
            f"{target}_se",
            f"Estimate the standard deviation of {estimate} at $x = {x_at}$.",
            2,
            outcome.unit,
        ),
        Part(
            asked,
            f"Give the {FAMILIES[asked].method} {sort} interval at $x = {x_at}$.",
            2,
            outcome.unit,
        ),
    )
    about = setting.about(setting.described(x_at), outcome, level)
    title = "Intervals that cover together"
    return Problem("", title, story, summary | givens, _SIMULTANEOUS, parts, about=about)


def _which_is_shorter(method: str, multiplier: str, is_shorter: bool) -> Part:
    """Returns the choice between Bonferroni and `method`, whose step is named `multiplier`."""
    why = (
        "Both multiply the same standard error, so the smaller multiplier gives shorter intervals."
    )
    return Part(
        "shorter",
        "Which method gives the shorter intervals?",
        options=(
            Option("a", method, is_shorter, reason=why),
            Option("b", "Bonferroni", not is_shorter, reason=why),
        ),
        follows=lambda own: "a" if own[multiplier] < own["bonferroni"] else "b",
    )


def _with_one_intercept(x0: Value) -> Value:
    """Returns the combined row with 1 as its first entry, where g or 0 belongs."""
    return row(1, *x0[1:])


def _combination_steps(case: str, g: int) -> tuple[Step, ...]:
    """Returns the steps for the "total" or the "difference" of g cases.

    The slips are made in the whole combination. A slip in just one case would be misnamed.
    """
    one_intercept = by(_with_one_intercept, s.x0)
    slips: dict[str, Slips] = {
        named_for(case, "x0"): {"intercept-not-combined": at(case, one_intercept)},
        named_for(case, "fitted"): {
            "dropped-intercept": at(case, WITHOUT_FIRST * s.B),
            "intercept-not-combined": at(case, one_intercept * s.B),
        },
    }
    each_case = for_each_case([replace(FITTED, slips={}), LEVERAGE], g)
    together = combination(case, g, [LEVERAGE.formula], "S")
    return with_slips([*each_case, *together], **slips)


def _combination_parts(
    draw: Draw, setting: Setting, outcome: Outcome, case: str, g: int, level: int
) -> tuple[Part, ...]:
    means = f"the {case} of the means"
    new = f"the {case} for {g} new {setting.cases}"
    target = draw.one(("mean", "prediction"))
    if target == "mean":
        interval = f"Give a {level}% confidence interval for {means}."
    else:
        interval = f"Give a {level}% prediction interval for {new}."
    return (
        Part(f"{case}_fitted", f"Estimate {means}.", unit=outcome.unit),
        Part(f"{case}_h0", r"That estimate has variance $h\sigma^2$. Find $h$.", 2),
        Part(
            f"{case}_prediction_cov",
            f"Estimate the variance of the error in predicting {new}, one at each $x$.",
            2,
            f"{outcome.unit}²",
        ),
        Part(f"{case}_{target}_interval", interval, 2, outcome.unit),
    )


def combined(draw: Draw) -> Problem:
    """Returns a problem on the total of two or three cases, or the difference between two."""
    setting = draw.one(SETTINGS)
    design = numbers.one_predictor(draw, draw.one((5, 8, 10)))
    outcome = draw.one(setting.outcomes)
    df = design.n - 2
    case = draw.one(("total", "difference"))
    g = draw.between(2, 3) if case == "total" else 2
    level = draw.one((90, 95))
    places = sorted(draw.some(range(min(design.x), max(design.x) + 1), g))
    B = matrix([numbers.line(draw, outcome)]).T
    s2 = draw.one(numbers.variances(outcome))
    summary = {"XtX_inv": design.XtX_inv, "B": B, "S": matrix([[s2]])}
    givens = {named_for(one, "x0"): row(1, x) for one, x in zip(cases(g), places, strict=True)}
    givens |= {"g": rational(g), "t": rational(printed_t((100 - level) / 2, df))}

    if case == "total":
        subject = f"total {outcome.name} over {_listed(places)}"
        where = f"at {_listed(places)}"
    else:
        low, high = places
        subject = (
            f"difference in {outcome.name} between two values of $x$: "
            f"that at {high} minus that at {low}"
        )
        where = f"($x = {high}$ minus $x = {low}$)"
    story = (
        f"{setting.study(design.n, outcome)} The columns of $X$ are 1 and $x$, and $S$ estimates "
        rf"the variance $\sigma^2$ of the errors, which are normal.{shown(**summary)}"
        f"The questions are about the {subject}." + _t_table([10, 5, 2.5, 1], df)
    )
    problem = Problem(
        "",
        f"A {case} from one fit",
        story,
        summary | givens,
        _combination_steps(case, g),
        _combination_parts(draw, setting, outcome, case, g, level),
        about=setting.about(where, outcome, level),
    )
    if case == "total":
        lower_end = problem.working["total_prediction_interval"][0]
        if outcome.unit in _NEVER_ADDED or lower_end < 0:
            return combined(draw)
    return problem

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
from mvlesson.practice.kinds.numbers import printed_t, shown, t_table, table
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Option, Part, Problem

_BONFERRONI = Step(
    "bonferroni",
    "Bonferroni multiplier, from the table",
    Name("t_shared", r"t_{1-(1-\text{level})/(2g),\,\nu}"),
    positive,
    {"pointwise-for-family": s.t, "bonferroni-one-tail": s.t_one_tail},
)
_SIMULTANEOUS = (*LINE, WORKING_HOTELLING, _BONFERRONI, SCHEFFE, *map(family, FAMILIES))
_NEVER_ADDED = ("%", "bpm", "MPa", "N")  # the units of outcomes whose total means nothing


def _listed(places: list[int]) -> str:
    return joined([f"${'x = ' * (x == places[0])}{x}$" for x in places])


def _t_table(tails: list[float], df: int) -> str:
    return t_table({f"{tail:.3g}%": tail for tail in tails}, df)


def simultaneous(draw: Draw) -> Problem:
    setting, design = draw.one(SETTINGS), numbers.one_predictor(draw, draw.one((8, 10)))
    outcome, df, new = draw.one(setting.outcomes), design.n - 2, draw.between(0, 2) == 0
    g, alpha = draw.one((2, 3, 4) if new else (2, 2, 3, 4)), draw.one((5, 10))
    [x_at] = design.at
    others = [x for x in range(min(design.x), max(design.x) + 1) if x != x_at]
    summary = numbers.line_summary(draw, design, outcome)
    F = {k: f"{f_quantile(1 - alpha / 100, k, df):.2f}" for k in range(1, 5)}
    tails = {"t": alpha / 2, "t_one_tail": alpha / g, "t_shared": alpha / (2 * g)}
    givens = {name: rational(printed_t(tail, df)) for name, tail in tails.items()}
    givens |= {"F_band": rational(F[2]), "F_new": rational(F[g])}
    rival = sqrt(g * givens["F_new"] if new else 2 * givens["F_band"])
    reach = max(rival, givens["t_shared"]) * sqrt((int(new) + design.h0) * summary["s2"])
    too_close = abs(rival / givens["t_shared"] - 1) < 0.02
    if too_close or len(others) < g - 1 or summary["intercept"] + summary["slope"] * x_at < reach:
        return simultaneous(draw)
    givens |= {"n": rational(design.n), "p": rational(2), "g": rational(g), "x_at": rational(x_at)}

    level, places = 100 - alpha, sorted([x_at, *draw.some(others, g - 1)])
    columns = sorted({*tails.values(), alpha, alpha / (3 * g), alpha / (4 * g)}, reverse=True)
    wanted = f"one new {setting.case}" if new else f"the mean {outcome.name}"
    sort = "prediction" if new else "confidence"
    story = (
        numbers.line_story(setting, design, outcome, summary)
        + f"{sort.capitalize()} intervals are wanted for {wanted} at each of "
        f"{_listed(places)}, with {level}% confidence that all of them cover."
        + _t_table(columns[:4] if draw.between(0, 1) else columns[1:5], df)
        + table(["$k$", *F], [f"upper {alpha}% of $F_{{k,{df}}}$", *F.values()])
    )
    names = ("scheffe_prediction", "bonferroni_prediction")
    names = names if new else ("working_hotelling", "bonferroni_mean")
    (method, target, multiplier), asked = FAMILIES[names[0]], draw.one(names)
    why = (
        "Both multiply the same standard error, so the smaller multiplier gives shorter intervals."
    )
    is_shorter = bool(rival < givens["t_shared"])
    options = (
        Option("a", method, is_shorter, reason=why),
        Option("b", "Bonferroni", not is_shorter, reason=why),
    )
    error = f"the error in predicting {wanted}" if new else "the fitted mean"
    parts = (
        Part(multiplier, f"Find the {method} multiplier of the standard error.", 2),
        Part("bonferroni", "Find the Bonferroni multiplier."),
        Part(
            "shorter",
            "Which method gives the shorter intervals?",
            options=options,
            follows=lambda own: "a" if own[multiplier] < own["bonferroni"] else "b",
        ),
        Part(
            f"{target}_se",
            f"Estimate the standard deviation of {error} at $x = {x_at}$.",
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
    return Problem(
        "",
        "Intervals that cover together",
        story,
        summary | givens,
        _SIMULTANEOUS,
        parts,
        about=about,
    )


def _with_one_intercept(x0: Value) -> Value:
    return row(1, *x0[1:])


def combined(draw: Draw) -> Problem:
    setting, design = draw.one(SETTINGS), numbers.one_predictor(draw, draw.one((5, 8, 10)))
    outcome, df, case = draw.one(setting.outcomes), design.n - 2, draw.one(("total", "difference"))
    g, level = draw.between(2, 3) if case == "total" else 2, draw.one((90, 95))
    places = sorted(draw.some(range(min(design.x), max(design.x) + 1), g))
    B, s2 = matrix([numbers.line(draw, outcome)]).T, draw.one(numbers.variances(outcome))
    summary = {"XtX_inv": design.XtX_inv, "B": B, "S": matrix([[s2]])}
    givens = {f"{one}_x0": row(1, x) for one, x in zip(cases(g), places, strict=True)}
    givens |= {"g": rational(g), "t": rational(printed_t((100 - level) / 2, df))}

    one_intercept = by(_with_one_intercept, s.x0)
    slips: dict[str, Slips] = {  # of the whole combination: a slip in one case would be misnamed
        "x0": {"intercept-not-combined": at(case, one_intercept)},
        "fitted": {
            "dropped-intercept": at(case, WITHOUT_FIRST * s.B),
            "intercept-not-combined": at(case, one_intercept * s.B),
        },
    }
    steps = with_slips(
        [
            *for_each_case([replace(FITTED, slips={}), LEVERAGE], g),
            *combination(case, g, [LEVERAGE.formula], "S"),
        ],
        **{named_for(case, kind): each for kind, each in slips.items()},
    )
    what = f"total {outcome.name}" if case == "total" else f"difference in {outcome.name}"
    where = (
        f"over {_listed(places)}"
        if case == "total"
        else f"between two values of $x$: that at {places[1]} minus that at {places[0]}"
    )
    story = (
        f"{setting.study(design.n, outcome)} The columns of $X$ are 1 and $x$, and $S$ estimates "
        rf"the variance $\sigma^2$ of the errors, which are normal.{shown(**summary)}"
        f"The questions are about the {what} {where}." + _t_table([10, 5, 2.5, 1], df)
    )
    means, new = f"the {case} of the means", f"the {case} for {g} new {setting.cases}"
    target, whose = draw.one((("mean", means), ("prediction", new)))
    sort = "confidence" if target == "mean" else "prediction"
    parts = (
        Part(f"{case}_fitted", f"Estimate {means}.", unit=outcome.unit),
        Part(f"{case}_h0", r"That estimate has variance $h\sigma^2$. Find $h$.", 2),
        Part(
            f"{case}_prediction_cov",
            f"Estimate the variance of the error in predicting {new}, one at each $x$.",
            2,
            f"{outcome.unit}²",
        ),
        Part(
            f"{case}_{target}_interval",
            f"Give a {level}% {sort} interval for {whose}.",
            2,
            outcome.unit,
        ),
    )
    if case == "total":
        about = setting.about(f"at {_listed(places)}", outcome, level)
    else:
        about = setting.about(f"($x = {places[1]}$ minus $x = {places[0]}$)", outcome, level)
    problem = Problem(
        "", f"A {case} from one fit", story, summary | givens, steps, parts, about=about
    )
    if case == "total" and (
        outcome.unit in _NEVER_ADDED or problem.working["total_prediction_interval"][0] < 0
    ):
        return combined(draw)
    return problem

"""Problems that need a table of quantiles: a line's t intervals, and Hotelling's region."""

from math import isqrt, sqrt

from mvlesson.common.quantiles import f_quantile, radius2
from mvlesson.exact import Value, rational, row, s, tex, work
from mvlesson.exact.hotelling import DISTANCES, RADIUS
from mvlesson.exact.intervals import around
from mvlesson.exact.line import LINE
from mvlesson.exact.steps import with_slips
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.kinds.stories import TAILS, line_story, printed_t, shown, t_table, table
from mvlesson.practice.problem import Option, Part, Problem

_REGION = (
    r"The region is ${d^2 \le r^2}$, where $d$ is the Mahalanobis distance from its centre under "
    "the estimated covariance that suits the question."
)
# For each level, these are the heading of the right column in the table of t, and that of the
# column which a student takes by putting the whole error rate in one tail.
_COLUMNS = {90: ("0.05", "0.10"), 95: ("0.025", "0.05"), 99: ("0.005", "0.01")}

_LINE = with_slips(
    LINE,
    mean_interval={"one-sided-t": around(s.fitted, s.t_one_sided * s.mean_se)},
    prediction_interval={"one-sided-t": around(s.fitted, s.t_one_sided * s.prediction_se)},
)


def line(draw: Draw) -> Problem:
    """Returns a problem on a line's two variances and t intervals, from summary statistics."""
    setting = draw.one(SETTINGS)
    # With more than 8 cases, an interval for a new case hardly changes if 1/n is left out.
    design = numbers.one_predictor(draw, draw.one((5, 8, 8)))
    outcome = draw.one(setting.outcomes)
    df = design.n - 2
    level = draw.one((90, 95, 95, 95, 99) if design.n > 5 else (90, 95))
    summary = numbers.line_summary(draw, design, outcome)
    tails = {tail: 100 * float(tail) for tail in TAILS}
    right, one_sided = (rational(printed_t(tails[tail], df)) for tail in _COLUMNS[level])

    # No interval may reach below 0. Since h₀ is at most 1, none is wider than t √(2s²) each way.
    fitted = summary["intercept"] + summary["slope"] * design.at[0]
    if fitted < right * sqrt(2 * summary["s2"]):
        return line(draw)

    story = (
        line_story(setting, design, outcome, summary)
        + f"The questions are about {setting.cases} {setting.described(design.at[0])}."
        + t_table(tails, df)
    )
    givens = {
        "n": rational(design.n),
        "x_at": rational(design.at[0]),
        "t": right,
        "t_one_sided": one_sided,
    }
    new = f"one new {setting.case}"
    squared = f"{outcome.unit}²"
    parts = (
        Part("fitted", f"Find the fitted {outcome.name}.", unit=outcome.unit),
        Part("mean_var", "Estimate the variance of the fitted mean.", 2, squared),
        Part(
            "prediction_var", f"Estimate the variance of the error in predicting {new}.", 1, squared
        ),
        Part(
            "mean_interval",
            f"Give a {level}% confidence interval for the mean {outcome.name}.",
            2,
            outcome.unit,
        ),
        Part(
            "prediction_interval",
            f"Give a {level}% prediction interval for {new}.",
            2,
            outcome.unit,
        ),
    )
    about = setting.about(setting.described(design.at[0]), outcome, level)
    return Problem("", "A line's two intervals", story, summary | givens, _LINE, parts, about=about)


def region(draw: Draw) -> Problem:
    """Returns a problem on whether a point is inside a confidence or a prediction region."""
    setting = draw.one(SETTINGS)
    design = numbers.one_predictor(draw, draw.one((8, 10)))
    df = design.n - design.p
    h0 = design.h0
    is_new_case = draw.between(0, 2) > 0
    inside = draw.between(0, 1) == 1
    if is_new_case:
        name, multiplier = "prediction_distance2", 1 + h0
    else:
        name, multiplier = "mean_distance2", h0
    F = {d: f"{f_quantile(0.95, 2, d):.2f}" for d in range(df - 2, df + 2)}
    chi2 = f"{radius2(0.95, 2, None):.2f}"
    givens = {
        "fitted": design.x0 * numbers.coefficients(draw, setting),
        "S": numbers.covariance(draw, setting, to_invert=True),
        "h0": h0,
    }
    quantiles = {"F": rational(F[df - 1]), "F_on_df": rational(F[df]), "chi2": rational(chi2)}
    known = givens | quantiles | {"q": rational(2), "df": rational(df)}
    r2 = work([RADIUS], known)["radius2"]
    y0 = givens["fitted"] + _gap(draw, givens["S"], multiplier * r2, inside)
    if min(y0) < 2:  # No outcome is believable at 0 or near it.
        return region(draw)

    point = f"$y_0 = ({tex(y0[0])}, {tex(y0[1])})$"
    if is_new_case:
        claim = (
            f"One new {setting.case} of that sort gives {point}. Is it inside the 95% prediction "
            "region?"
        )
    else:
        claim = (
            f"A handbook says that their mean is {point}. Is that inside the 95% confidence region?"
        )
    story = (
        rf"{setting.study(design.n)} That leaves $\nu = {df}$ degrees of freedom, and the errors "
        f"are normal. For {setting.cases} {setting.described(design.at[0])},{shown(**givens)}"
        f"{claim}"
        + table(["$k$", *F], ["upper 5% of $F_{2,k}$", *F.values()])
        + rf"The upper 5% point of $\chi^2_2$ is {chi2}."
    )
    why = f"Its squared distance is {'less' if inside else 'more'} than the squared radius."
    rule = "A point is inside when its squared distance is at most the squared radius."
    options = (
        Option("inside", "Inside", inside, reason=why if inside else rule),
        Option("outside", "Outside", not inside, reason=rule if inside else why),
    )
    parts = (
        Part("radius2", f"{_REGION} Find $r^2$.", 2),
        Part(name, "Find $d^2$ for $y_0$.", 3),
        Part(
            "inside",
            "Is $y_0$ inside the region?",
            options=options,
            follows=lambda own: "inside" if own[name] <= own["radius2"] else "outside",
        ),
    )
    steps = (RADIUS, *DISTANCES)
    about = setting.about(setting.described(design.at[0]), level=95)
    return Problem("", "Inside the region?", story, known | {"y0": y0}, steps, parts, about=about)


def _gap(draw: Draw, S: Value, edge: Value, inside: bool) -> Value:
    """Returns y₀ − ŷ₀ as a row g of whole numbers. The region's edge is where g S⁻¹ gᵀ = `edge`.

    The point is clearly on one side of the edge, but not so far out as to be unbelievable.
    """
    a, b, d = int(S[0, 0]), int(S[0, 1]), int(S[1, 1])
    determinant = a * d - b * b
    per_cent_of_edge = (10, 85) if inside else (115, 220)
    # Both sides are multiplied by the determinant, so that whole numbers are compared.
    low, high = (int(edge * determinant * k / 100) for k in per_cent_of_edge)
    across = isqrt(int(edge * a)) + 1
    up = isqrt(int(edge * d)) + 1
    gaps = []
    for u in range(-across, across + 1):
        for v in range(-up, up + 1):
            form = d * u * u - 2 * b * u * v + a * v * v
            if u != 0 and v != 0 and low < form < high:
                gaps.append((u, v))
    return row(*draw.one(gaps))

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
from mvlesson.practice.kinds.numbers import TAILS, printed_t, shown, t_table, table
from mvlesson.practice.kinds.settings import SETTINGS
from mvlesson.practice.problem import Option, Part, Problem

_REGION = (
    r"The region is ${d^2 \le r^2}$, where $d$ is the Mahalanobis distance from its centre under "
    "the estimated covariance that suits the question."
)
_COLUMNS = {90: ("0.05", "0.10"), 95: ("0.025", "0.05"), 99: ("0.005", "0.01")}  # right, one-sided


_LINE = with_slips(
    LINE,
    mean_interval={"one-sided-t": around(s.fitted, s.t_one_sided * s.mean_se)},
    prediction_interval={"one-sided-t": around(s.fitted, s.t_one_sided * s.prediction_se)},
)


def line(draw: Draw) -> Problem:
    """With more than 8 cases, the 1/n in a new case's interval is too small to tell apart."""
    setting, design = draw.one(SETTINGS), numbers.one_predictor(draw, draw.one((5, 8, 8)))
    outcome, df = draw.one(setting.outcomes), design.n - 2
    level = draw.one((90, 95, 95, 95, 99) if design.n > 5 else (90, 95))
    summary = numbers.line_summary(draw, design, outcome)
    tails = {tail: 100 * float(tail) for tail in TAILS}
    right, one_sided = (rational(printed_t(tails[tail], df)) for tail in _COLUMNS[level])
    if summary["intercept"] + summary["slope"] * design.at[0] < right * sqrt(2 * summary["s2"]):
        return line(draw)  # no interval may reach below 0; h₀ is at most 1
    story = (
        numbers.line_story(setting, design, outcome, summary)
        + f"The questions are about {setting.cases} {setting.described(design.at[0])}."
        + t_table(tails, df)
    )
    givens = {
        "n": rational(design.n),
        "x_at": rational(design.at[0]),
        "t": right,
        "t_one_sided": one_sided,
    }
    new, squared = f"one new {setting.case}", f"{outcome.unit}²"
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
    setting, design = draw.one(SETTINGS), numbers.one_predictor(draw, draw.one((8, 10)))
    df, h0 = design.n - design.p, design.h0
    new, inside = draw.between(0, 2) > 0, draw.between(0, 1) == 1
    name = "prediction_distance2" if new else "mean_distance2"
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
    y0 = givens["fitted"] + _gap(draw, givens["S"], (h0 + int(new)) * r2, inside)
    if min(y0) < 2:
        return region(draw)
    point = f"$y_0 = ({tex(y0[0])}, {tex(y0[1])})$"
    claim = (
        f"One new {setting.case} of that sort gives {point}. Is it inside the 95% prediction "
        "region?"
        if new
        else (
            f"A handbook says that their mean is {point}. Is that inside the 95% confidence region?"
        )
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
    options = tuple(
        Option(side, side.capitalize(), right, reason=why if right else rule)
        for side, right in (("inside", inside), ("outside", not inside))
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
    steps, about = (RADIUS, *DISTANCES), setting.about(setting.described(design.at[0]), level=95)
    return Problem("", "Inside the region?", story, known | {"y0": y0}, steps, parts, about=about)


def _gap(draw: Draw, S: Value, edge: Value, inside: bool) -> Value:
    """Whole numbers, clearly on one side of the edge but not far enough to be unbelievable."""
    (a, b), (_, d) = ([int(entry) for entry in line] for line in S.tolist())
    low, high = (
        int(edge * (a * d - b * b) * k / 100) for k in ((10, 85) if inside else (115, 220))
    )
    across, up = (isqrt(int(edge * variance)) + 1 for variance in (a, d))
    gaps = [
        (u, v)
        for u in range(-across, across + 1)
        for v in range(-up, up + 1)
        if u and v and low < d * u * u - 2 * b * u * v + a * v * v < high
    ]
    return row(*draw.one(gaps))

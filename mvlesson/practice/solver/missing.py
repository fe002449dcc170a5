"""What else the question must give for the rest to follow."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from mvlesson.exact import Value

_MOST_WAYS = 5

Way = tuple[str, ...]  # The names of some boxes.


@dataclass(frozen=True)
class Need:
    """Any one of the `ways` is enough for the `goal`."""

    goal: str
    ways: tuple[Way, ...]


@dataclass(frozen=True)
class _Goal:
    words: str
    results: Way  # It is reached if any one of these is.
    ways: tuple[str, ...]  # The usual sets of givens that reach it, with spaces between names.


_FITTED = _Goal(
    "the fitted value",
    ("fitted",),
    (
        "intercept slope x_at",
        "xbar ybar slope x_at",
        "xbar ybar Sxx Sxy x_at",
        "x y x_at",
        "fitted",
    ),
)
_H0 = _Goal(
    "h₀, which both variances need",
    ("h0",),
    ("n xbar Sxx x_at", "n sum_x sum_x2 x_at", "x x_at", "mean_se", "h0"),
)
_NOISE = _Goal(
    "the size of the noise",
    ("s2", "sigma2"),
    ("s", "s2", "x y", "SSE df", "n Sxx slope Syy", "sigma"),
)
_QUANTILE = _Goal("the quantile, which intervals need", ("t", "z"), ("n level", "df level", "t"))

_LINE = (_FITTED, _H0, _NOISE, _QUANTILE)
# A table that has the slope's standard error has the intercept's too.
_FROM_A_TABLE = (
    _FITTED,
    replace(_H0, ways=("n Sxx intercept_se x_at", *_H0.ways)),
    _NOISE,
    _QUANTILE,
)
_ORIGIN = (
    replace(_FITTED, ways=("slope x_at", "sum_xy sum_x2 x_at", "x y x_at", "fitted")),
    replace(_H0, ways=("sum_x2 x_at", "x x_at", "h0")),
    replace(_NOISE, ways=("s", "s2", "x y", "SSE df", "n sum_x2 slope sum_y2", "sigma")),
    _QUANTILE,
)
_MATRICES = (
    replace(_FITTED, ways=("B x0", "X Y x0", "XtX_inv XtY x0", "fitted")),
    _Goal(
        "h₀, which both covariances need",
        ("h0",),
        ("XtX_inv x0", "XtX x0", "X x0", "cov_B S x0", "h0"),
    ),
    _Goal(_NOISE.words, ("S", "Sigma"), ("S", "X Y", "E n p", "B XtY YtY n", "Sigma")),
    _Goal("the quantiles, which intervals and regions need", ("t", "z"), ("n p level", "df level")),
)


def needs(
    values: Mapping[str, Value], reached: Collection[str], no_df: bool, line: bool
) -> list[Need]:
    """What is lacking for each result that was not reached.

    `no_df` says that there are no cases to spare, so that only a known noise can help.
    """
    found = []
    for goal in _goals(reached, line):
        if any(name in reached for name in goal.results):
            continue
        if no_df and "t" in goal.results:
            continue
        if no_df and goal.words == _NOISE.words:
            found.append(Need(goal.words, (("sigma" if line else "Sigma",),)))
        elif ways := _shortest_ways(goal, reached):
            found.append(Need(goal.words, ways))

    if values.get("q", 1) > 1 and "level" not in values:
        found.append(Need("the regions", (("level",),)))
    has_quantile = "t" in reached or "z" in reached
    if "g" in values and "level" not in values:
        found.append(Need("the simultaneous intervals", (("level",),)))
    elif "g" in values and has_quantile and "bonferroni" not in reached:
        found.append(Need("the simultaneous intervals", (("n",), ("df",))))
    return found


def _goals(reached: Collection[str], line: bool) -> tuple[_Goal, ...]:
    if not line:
        return _MATRICES
    if "no_intercept" in reached:
        return _ORIGIN
    if "slope_se" in reached:
        return _FROM_A_TABLE
    return _LINE


def _shortest_ways(goal: _Goal, reached: Collection[str]) -> tuple[Way, ...]:
    """What each usual way still lacks, leaving out any way that lacks all another does and more."""
    lacking: list[Way] = []
    for way in goal.ways:
        names = tuple(name for name in way.split() if name not in reached)
        if names and names not in lacking:
            lacking.append(names)
    least = [way for way in lacking if not any(set(other) < set(way) for other in lacking)]
    least.sort(key=lambda way: (way == goal.results, len(way)))  # The result itself comes last.
    return tuple(least[:_MOST_WAYS])

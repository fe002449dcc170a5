"""What else the question must give for the rest to follow."""

from collections.abc import Collection
from dataclasses import dataclass

_MOST_WAYS = 5


@dataclass(frozen=True)
class Need:
    """Any one of the `ways`, each some boxes' names, is enough for the `goal`."""

    goal: str
    ways: tuple[tuple[str, ...], ...]


# The goal, the results that show it to be reached, and the usual ways to reach it.
_Goal = tuple[str, str, str]
_LINE: tuple[_Goal, ...] = (
    (
        "the fitted value",
        "fitted",
        "intercept slope x_at, xbar ybar slope x_at, xbar ybar Sxx Sxy x_at, x y x_at, fitted",
    ),
    (
        "h₀, which both variances need",
        "h0",
        "n xbar Sxx x_at, n sum_x sum_x2 x_at, x x_at, mean_se, h0",
    ),
    ("the size of the noise", "s2 sigma2", "s, s2, x y, SSE df, n Sxx slope Syy, sigma"),
    ("the quantile, which intervals need", "t z", "n level, df level, t"),
)
_MATRICES: tuple[_Goal, ...] = (
    ("the fitted value", "fitted", "B x0, X Y x0, XtX_inv XtY x0, fitted"),
    ("h₀, which both covariances need", "h0", "XtX_inv x0, XtX x0, X x0, cov_B S x0, h0"),
    ("the size of the noise", "S Sigma", "S, X Y, E n p, B XtY YtY n, Sigma"),
    ("the quantiles, which intervals and regions need", "t z", "n p level, df level"),
)
_ORIGIN: tuple[_Goal, ...] = (
    ("the fitted value", "fitted", "slope x_at, sum_xy sum_x2 x_at, x y x_at, fitted"),
    ("h₀, which both variances need", "h0", "sum_x2 x_at, x x_at, h0"),
    ("the size of the noise", "s2 sigma2", "s, s2, x y, SSE df, n sum_x2 slope sum_y2, sigma"),
    _LINE[-1],
)


def missing(reached: Collection[str], no_df: bool, line: bool) -> list[Need]:
    """`no_df` says that there are no cases to spare, so that only a known noise can help."""
    needs = []
    goals = _MATRICES if not line else _ORIGIN if "no_intercept" in reached else _LINE
    for goal, results, ways in goals:
        if any(name in reached for name in results.split()):
            continue
        lacking = [tuple(n for n in way.split() if n not in reached) for way in ways.split(", ")]
        if no_df and results in ("s2 sigma2", "S Sigma", "t z"):
            lacking = [("sigma" if line else "Sigma",)] * (results != "t z")
        lacking = [way for way in dict.fromkeys(lacking) if way]
        least = [way for way in lacking if not any(set(other) < set(way) for other in lacking)]
        if least:
            least.sort(key=lambda way: (way == (results,), len(way)))  # the result itself last
            needs.append(Need(goal, tuple(least[:_MOST_WAYS])))
    return needs

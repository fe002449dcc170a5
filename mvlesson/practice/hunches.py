"""Shortcuts that may explain an answer once it is known to be wrong.

In a large sample they come close to the truth. So, unlike a step's slips, they never decide a
verdict, and are not counted in a student's progress.
"""

from collections.abc import Iterator

import sympy as sp

from mvlesson.exact import Value, rational
from mvlesson.numeric import quantiles
from mvlesson.practice.rounding import Entries, agree
from mvlesson.practice.routes import Route

_Z = (
    "**Used z in place of t.** The variance is estimated, so the quantile comes from $t$, on "
    "$n-p$ degrees of freedom."
)
_NO_H0 = (
    "**Left out h₀.** The fitted mean has an error of its own, so a new case's multiplier is "
    "$1+h_0$, not $1$."
)
_MISCOUNTED = (
    "**Miscounted the coefficients.** The degrees of freedom are $n-p$, where $p$ counts every "
    "column of $X$ once, the intercept included."
)


def hunch(route: Route, typed: Entries) -> tuple[Route, str] | None:
    """The nearest shortcut and what to say about it, if it gives this answer."""
    tried = [(short, said) for values, said in _shortcuts(route) if (short := route.given(values))]
    short, said = min([(route, ""), *tried], key=lambda pair: pair[0].distance(typed))
    fits = said and (agree(typed, short.result) or (route.is_interval and short.explains(typed)))
    return (short, said) if fits else None


def _shortcuts(route: Route) -> Iterator[tuple[dict[str, Value], str]]:
    df = route.values.get("df")
    if route.is_interval:
        if "t" in route.inputs and df:
            level = quantiles.level_of(float(route.values["t"]) ** 2, 1, int(df))
            if 0 < level < 1:
                yield {"t": rational(quantiles.t_quantile(level, None))}, _Z
        if "h0" in route.inputs and route.name.startswith("prediction"):
            yield {"h0": sp.S.Zero}, _NO_H0
    elif df and route.name in ("S", "s2") and "df" in (step.name for step in route.steps):
        yield from (({"df": df + change}, _MISCOUNTED) for change in (-1, 1))

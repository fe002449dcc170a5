"""R² and the analysis of variance, which split a total sum of squares into SSR + SSE.

With an intercept the total is Syy = Σ(y − ȳ)². With none it is Σy², as in R. With several
outcomes, each result is a row with an entry for each. Steps that share a name are alternative
routes, the preferred one first.
"""

from functools import partial

from mvlesson.exact.coefficients import each_over
from mvlesson.exact.elimination import inverse
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import (
    PRODUCT,
    Name,
    Operation,
    Term,
    by,
    called,
    first_entry,
    provided,
    s,
)
from mvlesson.exact.values import Matrix, Value, all_nonnegative, flat

_TOTALS = {"Syy": "Total sum of squares", "sum_y2": "Total sum of squares, about 0"}


def _per_outcome(entries: list[Value]) -> Value:
    """A row, or with one outcome a number, as it is in a line's calculation."""
    if len(entries) == 1:
        return entries[0]
    return Matrix([entries])


def _diagonal(square: Value) -> Value:
    return _per_outcome(flat(square.diagonal()))


diagonal = Operation(r"\operatorname{diag} #1", _diagonal, (PRODUCT,), PRODUCT)


def _are_shares(value: Value) -> bool:
    return all(0 <= entry <= 1 for entry in flat(value))


def _room_in(R2: Value) -> Value:
    """Near 1, what matters in R² is the share that is left unexplained."""
    return _per_outcome([min(entry, 1 - entry) for entry in flat(R2)])


def sum_of_squares(name: str, formula: Term) -> Step:
    """One route to SSR, SSE or the total."""
    titles = {"SSR": "Regression sum of squares", "SSE": "Residual sum of squares", **_TOTALS}
    return Step(name, titles[name], formula, all_nonnegative)


def _r_squared(formula: Term) -> Step:
    title = "Share of the total that the fit explains"
    return Step("R2", title, formula, _are_shares, scale=by(_room_in, s.R2))


def table(total: str, slopes: Term | None, mean_square: Term, F: str = "F") -> list[Step]:
    """The rest of the table, from any two of its sums of squares or from R² or F with one.

    `total` is "Syy" or "sum_y2". `slopes` is the regression's degrees of freedom, if they are
    known. `mean_square` is the residual one, and `F` is the name that the statistic takes.
    """
    SST = Name(total)
    explained = provided(
        SST - s.SSE,
        all_nonnegative,
        "The residual sum of squares is more than the total, so there is no R². Check them both.",
    )
    steps = [
        sum_of_squares("SSE", s.df * mean_square),
        sum_of_squares("SSR", explained),
        sum_of_squares(total, s.SSR + s.SSE),
        _r_squared(each_over(s.SSR, SST)),
        sum_of_squares("SSR", s.R2 * SST),
        sum_of_squares(total, s.SSE / (1 - s.R2)),
    ]
    if slopes is None:
        return steps
    MSR = Step("MSR", "Regression mean square", s.SSR / slopes, all_nonnegative)
    statistic = Step(F, "The regression's F statistic", each_over(s.MSR, mean_square))
    steps += [MSR, statistic]
    if F == "F":  # These routes are for one outcome, whose F or R² may be a given.
        steps += [
            statistic.also(s.R2 / (1 - s.R2) * (s.df / slopes)),
            _r_squared(slopes * s.F / (slopes * s.F + s.df)),
            sum_of_squares("SSR", slopes * s.F * mean_square),
        ]
    return steps


def of_a_line(has_intercept: bool) -> list[Step]:
    """With one slope, SSR is that slope squared times the spread of x, and F is t²."""
    if has_intercept:
        steps = [_r_squared(s.r**2), sum_of_squares("SSR", s.slope**2 * s.Sxx)]
        steps += table("Syy", s.p - 1, s.s2)
    else:
        steps = [sum_of_squares("SSR", s.slope**2 * s.sum_x2), *table("sum_y2", s.p, s.s2)]
    return [*steps, Step("F", "The regression's F statistic", s.slope_t**2)]


# Sums of squares from matrices


def _spread_of_columns(Y: Value) -> Value:
    columns = Y.T.tolist()
    return _per_outcome([sum(y**2 for y in ys) - sum(ys) ** 2 / len(ys) for ys in columns])


def _squares_of_first_row(XtY: Value) -> Value:
    return _per_outcome([total**2 for total in XtY[0, :]])


def _explained_by(first: int, B: Value, V: Value) -> Value:
    """bᵀV⁻¹b, for the rows b of B̂ from `first` on, and their block V of (XᵀX)⁻¹."""
    b = B[first:, :]
    return _diagonal(b.T * inverse(V[first:, first:]) * b)


RESIDUAL = sum_of_squares("SSE", diagonal(s.E))
FROM_Y = sum_of_squares("Syy", called(r"\sum (y_i - \bar y)^2", by(_spread_of_columns, s.Y)))
ABOUT_ZERO = sum_of_squares("sum_y2", diagonal(s.YtY))
# If X starts with a column of ones, XᵀY starts with Σy.
FROM_CROSS_PRODUCTS = sum_of_squares(
    "Syy", diagonal(s.YtY) - called(r"(\sum y)^2", by(_squares_of_first_row, s.XtY)) / s.n
)


def from_coefficients(has_intercept: bool, noise: str) -> list[Step]:
    """The routes to SSR from B̂ and (XᵀX)⁻¹, or Cov(β̂). Any intercept must be the first row."""
    if has_intercept:
        first, symbol = 1, r"\hat b^\top V^{-1}\, \hat b"
        where = ", from the slopes b̂ and their block V of (XᵀX)⁻¹"
    else:
        first, symbol, where = 0, r"\hat b^\top X^\top X\, \hat b", ", from the coefficients b̂"
    steps = []
    for V in (s.XtX_inv, s.cov_B / first_entry(Name(noise))):
        formula = called(symbol, by(partial(_explained_by, first), s.B, V))
        steps.append(Step("SSR", "Regression sum of squares" + where, formula, all_nonnegative))
    return steps

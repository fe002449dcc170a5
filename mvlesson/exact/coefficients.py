"""A coefficient's standard error, t statistic and interval.

A coefficient is the mean response x₀B̂ at the x₀ that has a 1 in its place and 0 elsewhere. So its
variance is h₀s², like any fitted mean's, and that h₀ is an entry on the diagonal of (XᵀX)⁻¹.
"""

from collections.abc import Iterable

from mvlesson.exact.intervals import around, ends
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import (
    POWER,
    Name,
    Operation,
    Term,
    by,
    called,
    diag,
    provided,
    s,
    sqrt,
)
from mvlesson.exact.values import Matrix, Value, all_nonnegative, flat


def _divided(top: Value, bottom: Value) -> Value:
    if not top.is_Matrix:
        return top / bottom
    return Matrix(*top.shape, [a / b for a, b in zip(flat(top), flat(bottom), strict=True)])


# A quotient of two numbers, or of two rows outcome by outcome.
each_over = Operation(r"\frac{#1}{#2}", _divided, (), POWER)


def _standard_error(name: str, words: str, variance: Term) -> Step:
    title = f"Standard error of {words}"
    slips = {"variance-for-sd": variance}
    return Step(f"{name}_se", title, sqrt(variance), all_nonnegative, slips)


def _statistic_and_interval(name: str, words: str, estimate: Term, quantile: str) -> list[Step]:
    """`quantile` is "t", or "z" if the noise is known. The statistic tests for a true 0."""
    se = Name(f"{name}_se")
    statistic = Step(
        f"{name}_{quantile}", f"The {quantile} statistic of {words}", each_over(estimate, se)
    )
    interval = Step(
        f"{name}_interval",
        f"Interval for {words}",
        around(estimate, Name(quantile) * se),
        written=ends,
        is_interval=True,
    )
    return [statistic, interval]


# A straight line

INTERCEPT_SE = _standard_error("intercept", "the intercept", (1 / s.n + s.xbar**2 / s.Sxx) * s.s2)


def of_a_line(noise: str, quantile: str, has_intercept: bool) -> list[Step]:
    """The steps for the slope and the intercept. `noise` is "s2" or "sigma2"."""
    spread = s.Sxx if has_intercept else s.sum_x2
    steps = [
        _standard_error("slope", "the slope", Name(noise) / spread),
        *_statistic_and_interval("slope", "the slope", s.slope, quantile),
    ]
    if has_intercept:
        steps.append(INTERCEPT_SE.renamed(s2=noise))
        steps += _statistic_and_interval("intercept", "the intercept", s.intercept, quantile)
    return steps


# Matrices


def all_standard_errors(noise: str) -> Iterable[Step]:
    """The routes to one outcome's standard errors as a column, which is how a table gives them."""
    for variances in (
        by(lambda inverse, S: inverse.diagonal().T * S, s.XtX_inv, Name(noise)),
        by(lambda covariance: covariance.diagonal().T, s.cov_B),
    ):
        yield Step("B_se", "Standard errors of the coefficients", sqrt(variances))


def of_row(j: int, noise: str, quantile: str, singular: bool) -> list[Step]:
    """The steps for row j of B̂, counted from 0, as in `coefficient1_se` for the first row.

    Each result has an entry for each outcome. `noise` is "S" or "Sigma".
    """
    number = j + 1
    name, words = f"coefficient{number}", f"row {number} of B̂"
    place = f"{number},{number}"

    estimate = called(rf"\hat B_{{{number}}}", by(lambda B: B[j, :], s.B))
    if singular:
        h0 = called(rf"(X^\top X)^{{-}}_{{{place}}}", _estimable_entry(j))
    else:
        h0 = called(rf"(X^\top X)^{{-1}}_{{{place}}}", by(lambda inverse: inverse[j, j], s.XtX_inv))
    from_h0 = _standard_error(name, words, h0 * diag(Name(noise)))
    variance = called(rf"{s.cov_B.tex()}_{{{place}}}", by(lambda cov: cov[[j], [j]], s.cov_B))
    given = called(rf"{s.B_se.tex()}_{{{number}}}", by(lambda errors: errors[j, :], s.B_se))
    return [
        from_h0.also(given),
        _standard_error(name, words, variance),
        from_h0,
        *_statistic_and_interval(name, words, estimate, quantile),
    ]


def _estimable_entry(j: int) -> Term:
    """G's jth diagonal entry. The unit row e is estimable only if e G XᵀX = e."""

    def is_unit_row(row: Value) -> bool:
        return bool(row == Matrix.eye(row.cols)[j, :])

    projected = provided(
        by(lambda G, XtX: G[j, :] * XtX, s.G, s.XtX),
        is_unit_row,
        "A coefficient that differs between equally good fits is not estimable, and has no "
        "interval.",
    )
    return by(lambda G, _: G[j, j], s.G, projected)

"""How far rounding could move a result: that of a hand calculation, or of the givens themselves."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

import sympy as sp

from mvlesson.exact import Value, Working
from mvlesson.exact.regression import quadratic_terms
from mvlesson.exact.steps import Formula, apply, needs
from mvlesson.exact.values import Matrix, as_matrix, flat, root
from mvlesson.practice.marking.rounding import HUNDREDTH, Entries, entries, is_round, to_figures
from mvlesson.reading.arithmetic import exact

Errors = Mapping[str, Entries]  # by name, how far each entry may be out

_QUANTILES = {"t", "z", "F", "chi2", "radius2"}
_COEFFICIENTS = {"B", "intercept", "slope"}
_LARGEST = 36  # entries of a matrix that anyone would work through by hand

# What a hand calculation meets inside a step, by the usual routes: terms that are added up...
_TERMS: tuple[tuple[str, Formula], ...] = (
    ("h0", lambda n, x_at, xbar, Sxx: [1 / n, (x_at - xbar) ** 2 / Sxx]),
    ("h0", lambda x0, XtX_inv: quadratic_terms(x0, XtX_inv)),
    ("average_cov", lambda m, h0, Sigma: [Sigma / m, h0 * Sigma]),
    ("average_cov", lambda m, h0, S: [S / m, h0 * S]),
    ("average_var", lambda m, h0, s2: [s2 / m, h0 * s2]),
    ("contrast", lambda fitted, contrast: [fitted, fitted[0] + contrast]),
)
# ...and factors that are multiplied.
_FACTORS: tuple[tuple[str, Formula], ...] = (
    ("XtX_inv", lambda XtX: [1 / XtX.det()] if XtX.rows == 2 else []),
    ("S_inv", lambda S: [1 / S.det()] if S.rows == 2 else []),
    ("mean_cov", lambda h0, E: [h0 * E]),
    ("prediction_cov", lambda h0, E: [(1 + h0) * E]),
    ("average_cov", lambda m, h0: [1 / m + h0]),
    ("average_var", lambda m, h0: [1 / m + h0]),
    ("mean_se", lambda h0, s2: [root(h0), root(s2)]),
    ("prediction_se", lambda h0, s2: [root(1 + h0), root(s2)]),
    ("mean_distance2", lambda h0, S, S_inv: [h0 * S, S_inv / h0]),
    ("prediction_distance2", lambda h0, S, S_inv: [(1 + h0) * S, S_inv / (1 + h0)]),
)


def _inside(working: Working, name: str, table: tuple[tuple[str, Formula], ...]) -> list[Entries]:
    if name in working.givens:
        return []
    known = working.behind(name) | working.givens.keys() | {"fitted"} & working.values.keys()
    formulas = [formula for of, formula in table if of == name and known >= set(needs(formula))]
    try:
        return [entries(value) for formula in formulas for value in apply(formula, working.values)]
    except ValueError:  # a slip has left a negative h₀
        return []


def would_round(working: Working, name: str) -> bool:
    """It needs a quantile, or meets a number with more than two decimals or three figures."""
    names = working.behind(name)
    met = (
        number
        for each in names
        for value in [entries(working[each]), *_inside(working, each, _TERMS + _FACTORS)]
        for number in value
    )
    return bool(names & _QUANTILES) or not all(map(is_round, met))


def two_decimals(working: Working, name: str) -> Errors:
    """What keeping two decimals can put into each value on the way to this one."""

    def most(number: Fraction) -> Fraction:
        return HUNDREDTH / 2 if number % HUNDREDTH else Fraction(0)

    errors = {}
    for each in working.behind(name):
        if len(value := entries(working[each])) <= _LARGEST:
            terms, factors = (_inside(working, each, table) for table in (_TERMS, _FACTORS))
            added = sum(max(abs(round(v, 2) - v) for v in term) for term in terms)
            share = sum(max(abs(most(v) / (v or 1)) for v in factor) for factor in factors)
            errors[each] = [max(most(v) * (each != name), added) + share * abs(v) for v in value]
    return errors


def lost(number: Fraction, furthest: Fraction) -> Fraction:
    """By rounding to three figures, or to two decimals if that moves it no more than `furthest`."""
    by_decimals = abs(round(number, 2) - number)
    allowed = by_decimals <= furthest * abs(number)
    return max(abs(to_figures(number) - number), by_decimals * allowed)


def rounding_of_fitted(working: Working, furthest: Fraction) -> Entries:
    """How far rounding its coefficients does move the fitted value."""

    def error(name: str) -> Value:
        """The fitted value is linear in the coefficients, so the same formula gives its error."""
        value = as_matrix(working[name])
        sizes = [lost(v, furthest) if name in _COEFFICIENTS else abs(v) for v in entries(value)]
        return _like(working[name], Matrix(*value.shape, list(map(exact, sizes))))

    formula = None if "fitted" in working.givens else working.step("fitted").compute
    if not (formula and needs(formula)):
        return [Fraction(0)] * len(entries(working["fitted"]))
    total = formula(*map(error, needs(formula)))
    if "slope" in working.behind("intercept"):  # which may be worked from the rounded slope
        total += error("slope") * abs(working["x_at"] - working["xbar"])
    return entries(total)


def nudged(working: Working, errors: Errors) -> Iterator[Working]:
    """The working with one entry at a time, or one symmetric pair, at the edge of its error."""
    for name, sizes in errors.items():
        value = as_matrix(working[name])
        symmetric = value == value.T
        for k, size in enumerate(sizes):
            i, j = divmod(k, value.cols)
            if size and not (symmetric and (i > j or (i < j and len(value) > _LARGEST))):
                moved = sp.Matrix(value)
                moved[i, j] += exact(size)
                if symmetric:
                    moved[j, i] = moved[i, j]
                try:
                    yield working.given({name: _like(working[name], Matrix(moved))})
                except ValueError:  # the nudge left what is possible
                    continue


def _like(value: Value, matrix: Value) -> Value:
    return matrix if value.is_Matrix else flat(matrix)[0]

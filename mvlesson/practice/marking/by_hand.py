"""How far rounding could move a result: that of a hand calculation, or of the givens themselves."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import chain

import sympy as sp

from mvlesson.exact import Value, Working
from mvlesson.exact.arithmetic import summands
from mvlesson.exact.notation import case_of, named_for, stem
from mvlesson.exact.simultaneous import at
from mvlesson.exact.terms import MINUS, PLUS, Applied, Name, by, first_entry, s, sqrt
from mvlesson.exact.values import Matrix, as_matrix, flat
from mvlesson.practice.marking.rounding import HUNDREDTH, Entries, entries, is_round, to_figures
from mvlesson.reading.arithmetic import exact

Errors = Mapping[str, Entries]  # by name, how far each entry may be out

_QUANTILES = {"t", "z", "F", "chi2", "radius2", "F_band", "F_new", "W", "bonferroni", "scheffe"}
_COEFFICIENTS = {"B", "intercept", "slope"}
_MULTIPLIERS = (("mean", s.h0), ("prediction", 1 + s.h0))
_LARGEST = 36  # entries of a matrix that anyone would work through by hand

# What a hand calculation meets inside a step by other routes: terms that are added up...
_TERMS = {
    "average_cov": [s.Sigma / s.m, s.h0 * s.Sigma, s.S / s.m, s.h0 * s.S],
    "average_var": [s.s2 / s.m, s.h0 * s.s2],
    "contrast": [s.fitted, first_entry(s.fitted) + s.contrast],
}
# ...and factors that are multiplied.
_FACTORS = {
    **{
        f"{A}_inv": [by(lambda A: 1 / A.det() if A.rows == 2 else A, Name(A))] for A in ("XtX", "S")
    },
    **dict.fromkeys(["average_cov", "average_var"], [1 / s.m + s.h0]),
    **{f"{target}_cov": [k * s.E] for target, k in _MULTIPLIERS},
    **{f"{target}_se": [sqrt(k), sqrt(s.s2)] for target, k in _MULTIPLIERS},
    **{f"{target}_distance2": [k * s.S, s.S_inv / k] for target, k in _MULTIPLIERS},
}


def _inside(working: Working, name: str) -> tuple[list[Entries], list[Entries]]:
    """Those terms, and those factors."""
    if name in working.givens:
        return [], []
    values, case = working.values, case_of(name)
    known = working.behind(name, "fitted") & values.keys() | working.givens.keys()
    try:
        met = (
            [at(case, each) for each in table.get(stem(name), [])] for table in (_TERMS, _FACTORS)
        )
        terms, factors = (
            [each.value(values) for each in formulas if known >= set(each.names)]
            for formulas in met
        )
        formula = working.step(name).formula
        if isinstance(formula, Applied) and formula.operation in (PLUS, MINUS):
            terms += [each.value(values) for each in formula.arguments]
        terms += summands(formula, values)
        return list(map(entries, terms)), list(map(entries, factors))
    except ValueError:  # a slip has left a negative h₀
        return [], []


def would_round(working: Working, name: str) -> bool:
    """It needs a quantile, or meets a number with more than two decimals or three figures."""
    names = working.behind(name)
    met = (
        entry
        for each in names
        for value in [entries(working[each]), *chain(*_inside(working, each))]
        for entry in value
    )
    return bool(names & _QUANTILES) or not all(map(is_round, met))


def two_decimals(working: Working, name: str) -> Errors:
    """What keeping two decimals can put into each value on the way to this one."""

    def most(entry: Fraction) -> Fraction:
        return HUNDREDTH / 2 if entry % HUNDREDTH else Fraction(0)

    errors = {}
    for each in working.behind(name):
        if len(value := entries(working[each])) <= _LARGEST:
            terms, factors = _inside(working, each)
            added = sum(max(abs(round(v, 2) - v) for v in term) for term in terms)
            share = sum(max(abs(most(v) / (v or 1)) for v in factor) for factor in factors)
            errors[each] = [max(most(v) * (each != name), added) + share * abs(v) for v in value]
    return errors


def lost(entry: Fraction, furthest: Fraction) -> Fraction:
    """By rounding to three figures, or to two decimals if that moves it no more than `furthest`."""
    by_decimals = abs(round(entry, 2) - entry)
    allowed = by_decimals <= furthest * abs(entry)
    return max(abs(to_figures(entry) - entry), by_decimals * allowed)


def written_down(entry: Fraction, move: Fraction, furthest: Fraction) -> Fraction:
    """How far a value can be out that was moved so far, and then rounded itself."""
    ends = (abs(to_figures(entry + sign * move) - entry) for sign in (-1, 1))
    return max(move + lost(entry, furthest), *ends)


def rounding_of_fitted(working: Working, fitted: str, furthest: Fraction) -> Entries:
    """How far rounding its coefficients does move the fitted value of that name."""

    def error(name: str) -> Value:
        """The fitted value is linear in the coefficients, so the same formula gives its error."""
        value = as_matrix(working[name])
        sizes = [lost(v, furthest) if name in _COEFFICIENTS else abs(v) for v in entries(value)]
        return _like(working[name], Matrix(*value.shape, list(map(exact, sizes))))

    formula = None if fitted in working.givens else working.step(fitted).formula
    if not (formula and formula.names):
        return [Fraction(0)] * len(entries(working[fitted]))
    if {*map(stem, formula.names)} == {"fitted"}:  # a total or difference, of values each rounded
        moves = [
            [
                written_down(value, move, furthest)
                for value, move in zip(
                    entries(working[name]), rounding_of_fitted(working, name, furthest), strict=True
                )
            ]
            for name in formula.names
        ]
        return [sum(outcome, Fraction(0)) for outcome in zip(*moves, strict=True)]
    total = formula.value({name: error(name) for name in formula.names})
    if "slope" in working.behind("intercept"):  # which may be worked from the rounded slope
        total += error("slope") * abs(working[named_for(case_of(fitted), "x_at")] - working["xbar"])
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

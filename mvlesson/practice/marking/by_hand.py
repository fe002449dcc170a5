"""How far rounding could move a result: that of a hand calculation, or of the givens themselves."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

import sympy as sp

from mvlesson.exact import Value, Working
from mvlesson.exact.arithmetic import summands
from mvlesson.exact.notation import named_for
from mvlesson.exact.terms import MINUS, PLUS, Applied, Term
from mvlesson.exact.values import Matrix, as_matrix, flat
from mvlesson.practice.marking.rounding import HUNDREDTH, Entries, entries, is_round
from mvlesson.reading.arithmetic import exact

Errors = Mapping[str, Entries]  # by name, how far each entry may be out

_QUANTILES = {"t", "z", "F", "chi2", "radius2", "F_band", "F_new", "W", "bonferroni", "scheffe"}
_LARGEST = 36  # entries of a matrix that anyone would work through by hand


def would_round(working: Working, name: str) -> bool:
    """It needs a quantile, or meets a number with more than two decimals or three figures."""
    names = working.behind(name)
    if names & _QUANTILES:
        return True
    for each in names:
        terms, factors = _met_inside(working, each)
        for value in (entries(working[each]), *terms, *factors):
            if not all(map(is_round, value)):
                return True
    return False


def two_decimals(working: Working, name: str) -> Errors:
    """The most that keeping two decimals can put into each value on the way to this one."""

    def most(entry: Fraction) -> Fraction:
        return HUNDREDTH / 2 if entry % HUNDREDTH else Fraction(0)

    errors = {}
    for each in working.behind(name):
        value = entries(working[each])
        if len(value) > _LARGEST:
            continue
        terms, factors = _met_inside(working, each)
        from_terms = sum(max(abs(round(v, 2) - v) for v in term) for term in terms)
        share = sum(max(abs(most(v) / (v or 1)) for v in factor) for factor in factors)
        # The result's own rounding is allowed for elsewhere.
        written = [Fraction(0) if each == name else most(v) for v in value]
        errors[each] = [
            max(error, from_terms) + share * abs(v) for error, v in zip(written, value, strict=True)
        ]
    return errors


def _met_inside(working: Working, name: str) -> tuple[list[Entries], list[Entries]]:
    """The terms that a hand calculation adds up in this step, and the factors it multiplies."""
    if name in working.givens:
        return [], []
    step, values = working.step(name), working.values
    at_hand = working.behind(name, named_for(step.case, "fitted")) & values.keys()
    at_hand |= working.givens.keys()

    def worked(formulas: tuple[Term, ...]) -> list[Value]:
        return [each.value(values) for each in formulas if at_hand >= set(each.names)]

    try:
        terms, factors = worked(step.terms), worked(step.factors)
        if isinstance(step.formula, Applied) and step.formula.operation in (PLUS, MINUS):
            terms += worked(step.formula.arguments)
        terms += summands(step.formula, values)
        return list(map(entries, terms)), list(map(entries, factors))
    except ValueError:  # a slip has left a negative h₀
        return [], []


def reach(
    working: Working, name: str, errors: Errors, measured: Callable[[Entries], Entries] = list
) -> Entries:
    """How far all these errors together could move a result's entries, as they are `measured`."""
    true, behind = measured(entries(working[name])), working.behind(name)
    total = [Fraction(0)] * len(true)
    relevant = {each: sizes for each, sizes in errors.items() if each in behind}
    for moved in nudged(working.to(name), relevant):
        if name in moved.values:
            for i, entry in enumerate(measured(entries(moved[name]))):
                total[i] += abs(entry - true[i])
    return total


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

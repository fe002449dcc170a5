"""How far rounding could move a result: that of a hand calculation, or of the givens themselves."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

import sympy as sp

from mvlesson.exact import Value, Working
from mvlesson.exact.arithmetic import summands
from mvlesson.exact.notation import named_for
from mvlesson.exact.terms import MINUS, PLUS, Applied, Term
from mvlesson.exact.values import Matrix, as_matrix
from mvlesson.practice.marking.rounding import HUNDREDTH, ZERO, Entries, entries, is_round
from mvlesson.reading.arithmetic import exact

Errors = Mapping[str, Entries]  # by name, how far each entry may be out

_QUANTILES = {"t", "z", "F", "chi2", "radius2", "F_band", "F_new", "W", "bonferroni", "scheffe"}
_LARGEST = 36  # Nobody works by hand through a matrix that has more entries than this.


def would_round(working: Working, name: str) -> bool:
    """Whether a hand calculation of this result would have to round.

    It would if it needs a quantile, or meets a number with more than two decimals or three figures.
    """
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
    """The most that keeping two decimals can put into each value on the way to this result."""
    errors: dict[str, Entries] = {}
    for each in working.behind(name):
        value = entries(working[each])
        if len(value) > _LARGEST:
            continue
        terms, factors = _met_inside(working, each)
        # The errors of a sum's terms add up, and so do the relative errors of a product's factors.
        from_terms = sum(max(abs(round(entry, 2) - entry) for entry in term) for term in terms)
        from_factors = sum(max(map(_relative_error, factor)) for factor in factors)
        errors[each] = []
        for entry in value:
            # The rounding of the result itself is allowed for in `Result.own_rounding`.
            from_writing = ZERO if each == name else _error(entry)
            errors[each].append(max(from_writing, from_terms) + from_factors * abs(entry))
    return errors


def _error(number: Fraction) -> Fraction:
    """The most by which keeping two decimals moves a number: 0.005, unless it has no more."""
    return ZERO if number % HUNDREDTH == 0 else HUNDREDTH / 2


def _relative_error(number: Fraction) -> Fraction:
    return ZERO if number == 0 else _error(number) / abs(number)


def _met_inside(working: Working, name: str) -> tuple[list[Entries], list[Entries]]:
    """The terms that a hand calculation adds up in this step, and the factors it multiplies."""
    if name in working.givens:
        return [], []
    step, values = working.step(name), working.values
    # Another route counts only if the student would have all of its inputs at hand.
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
    except ValueError:  # A slip may have left a negative h₀, which has no root.
        return [], []


def reach(
    working: Working, name: str, errors: Errors, measured: Callable[[Entries], Entries] = list
) -> Entries:
    """How far all these errors together could move each of a result's entries.

    The errors are made one at a time, and their effects are added up, as if all went the same way.
    `measured` may turn the entries into others to compare, such as a centre and a half-width.
    """
    true, behind = measured(entries(working[name])), working.behind(name)
    total = [ZERO] * len(true)
    relevant = {each: sizes for each, sizes in errors.items() if each in behind}
    for moved in nudged(working.to(name), relevant):
        if name in moved.values:
            for i, entry in enumerate(measured(entries(moved[name]))):
                total[i] += abs(entry - true[i])
    return total


def nudged(working: Working, errors: Errors) -> Iterator[Working]:
    """The working with one entry at a time, or one symmetric pair, moved by its whole error."""
    for name, sizes in errors.items():
        value = as_matrix(working[name])
        is_symmetric = value == value.T
        for k, size in enumerate(sizes):
            i, j = divmod(k, value.cols)
            if size == 0:
                continue
            if is_symmetric and i > j:  # It moves with its mirror image.
                continue
            if is_symmetric and i < j and len(value) > _LARGEST:  # This only saves time.
                continue
            moved = sp.Matrix(value)
            moved[i, j] += exact(size)
            if is_symmetric:
                moved[j, i] = moved[i, j]
            try:
                yield working.given({name: Matrix(moved) if working[name].is_Matrix else moved[0]})
            except ValueError:  # The moved value is not a possible one.
                continue

"""The arithmetic between a formula and its value, as a student would write it out."""

from itertools import product
from math import prod

from mvlesson.exact.terms import INVERTED, TIMES, Applied, Term, Values, number
from mvlesson.exact.typeset import signed_sum, tex
from mvlesson.exact.values import Matrix, Value

_MOST_TERMS = 9


def arithmetic(formula: Term, values: Values) -> list[str]:
    """The formula with its numbers put in, and then multiplied out if that is short. As TeX."""
    if isinstance(formula, Applied) and formula.operation is INVERTED:
        return _by_adjugate(formula.arguments[0].value(values))
    terms = summands(formula, values)
    return [formula.tex(values), *([signed_sum(terms)] if 1 < len(terms) <= _MOST_TERMS else [])]


def summands(formula: Term, values: Values) -> list[Value]:
    """What is added up in a row times a column, or a row times a matrix times a column."""
    factors = [factor.value(values) for factor in _factors(formula)]
    if len(factors) not in (2, 3) or not all(factor.is_Matrix for factor in factors):
        return []
    if factors[0].rows > 1 or factors[-1].cols > 1:
        return []
    paths = product(*(range(factor.cols) for factor in factors))
    terms = (prod(f[i, j] for f, i, j in zip(factors, (0, *p), p, strict=False)) for p in paths)
    return [term for term in terms if term]


def _factors(formula: Term) -> list[Term]:
    if isinstance(formula, Applied) and formula.operation in (TIMES, number):
        return [factor for argument in formula.arguments for factor in _factors(argument)]
    return [formula]


def _by_adjugate(square: Value) -> list[str]:
    """For a 2 by 2 matrix of whole numbers that is not diagonal."""
    if square.shape != (2, 2) or not square[1] or not all(entry.is_integer for entry in square):
        return []
    (a, b), (c, d) = square.tolist()
    determinant = rf"{a} \times {d} - {abs(b)} \times {abs(c)}"
    return [rf"\frac{{1}}{{{determinant}}}{tex(Matrix([[d, -b], [-c, a]]))}"] * bool(b * c > 0)

"""The arithmetic between a formula and its value, as a student would write it out."""

from itertools import pairwise, product
from math import prod

from mvlesson.exact.terms import INVERTED, TIMES, Applied, Term, Values, number
from mvlesson.exact.typeset import signed_sum, tex
from mvlesson.exact.values import Matrix, Value

_MOST_TERMS = 9  # of a sum that is written out


def arithmetic(formula: Term, values: Values) -> list[str]:
    """TeX for the formula with its numbers put in, and then multiplied out if that is short."""
    if isinstance(formula, Applied) and formula.operation is INVERTED:
        return _by_adjugate(formula.arguments[0].value(values))
    pieces = [formula.tex(values)]
    terms = summands(formula, values)
    if 1 < len(terms) <= _MOST_TERMS:
        pieces.append(signed_sum(terms))
    return pieces


def summands(formula: Term, values: Values) -> list[Value]:
    """The terms that are not 0 in Σ aᵢbᵢ or Σ aᵢMᵢⱼbⱼ.

    That is a row times a column, or a row times a matrix times a column. Other formulas have none.
    """
    factors = [factor.value(values) for factor in _factors(formula)]
    if len(factors) not in (2, 3) or not all(factor.is_Matrix for factor in factors):
        return []
    if factors[0].rows > 1 or factors[-1].cols > 1:
        return []
    terms = []
    for columns in product(*(range(factor.cols) for factor in factors)):
        # One entry is taken from each factor, and its column is the row of the next.
        places = pairwise((0, *columns))
        terms.append(prod(factor[place] for factor, place in zip(factors, places, strict=True)))
    return [term for term in terms if term != 0]


def _factors(formula: Term) -> list[Term]:
    if isinstance(formula, Applied) and formula.operation in (TIMES, number):
        return [factor for argument in formula.arguments for factor in _factors(argument)]
    return [formula]


def _by_adjugate(square: Value) -> list[str]:
    """TeX for the inverse of [a b; c d] as [d −b; −c a]/(ad − bc), if they are whole and bc > 0."""
    if square.shape != (2, 2) or not all(entry.is_integer for entry in square):
        return []
    (a, b), (c, d) = square.tolist()
    if b * c <= 0:
        return []
    determinant = rf"{a} \times {d} - {abs(b)} \times {abs(c)}"
    return [rf"\frac{{1}}{{{determinant}}}{tex(Matrix([[d, -b], [-c, a]]))}"]

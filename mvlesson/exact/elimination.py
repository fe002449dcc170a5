"""Cross-products, and one elimination that checks them, gives their rank and inverts them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from operator import mul

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.values import Matrix, NoValue, Value, as_matrix


class Indefinite(NoValue):
    """Some combination of the columns would have a negative sum of squares."""


@dataclass(frozen=True)
class Eliminated:
    inverse: Value  # a generalised one if any column is dependent
    dependent: tuple[int, ...]  # the columns, from 0, that follow from those before them

    @property
    def rank(self) -> Value:
        return sp.Integer(self.inverse.rows - len(self.dependent))


def cross(A: Value, B: Value) -> Value:
    """AᵀB, summed in whole numbers, which is many times quicker than in fractions."""
    (a, over_a), (b, over_b) = _whole(A), _whole(B)
    sums = [
        sp.Rational(sum(map(mul, left, right)), left_over * right_over)
        for left, left_over in zip(a, over_a, strict=True)
        for right, right_over in zip(b, over_b, strict=True)
    ]
    return Matrix(len(a), len(b), sums)


def _whole(table: Value) -> tuple[list[list[int]], list[int]]:
    """Each column as a row of whole numbers, and the denominator that they share."""
    columns = list(zip(*table.tolist(), strict=True))
    overs = [math.lcm(*(v.q for v in column)) for column in columns]
    tops = [[v.p * (over // v.q) for v in c] for c, over in zip(columns, overs, strict=True)]
    return tops, overs


def eliminate(symmetric: Value) -> Eliminated:
    """The sweep operator on each column in turn. Its pivots are residual sums of squares."""
    A = [[Fraction(int(v.p), int(v.q)) for v in line] for line in symmetric.tolist()]
    places, dependent = range(len(A)), []
    for k in places:
        pivot, column = A[k][k], list(A[k])
        if pivot < 0 or (pivot == 0 and any(column[k:])):
            raise Indefinite("This matrix is not positive semidefinite.")
        if pivot == 0:
            dependent.append(k)
            continue
        scaled = [entry / pivot for entry in column]
        for i, j in combinations_with_replacement(places, 2):
            A[i][j] = A[j][i] = A[i][j] - column[i] * scaled[j]
        for i in places:
            A[i][k] = A[k][i] = scaled[i]
        A[k][k] = -1 / pivot
    for k, i in product(dependent, places):
        A[i][k] = A[k][i] = Fraction(0)
    entries = [sp.Rational.from_coprime_ints(-v.numerator, v.denominator) for row in A for v in row]
    return Eliminated(Matrix(len(A), len(A), entries), tuple(dependent))


def inverse(symmetric: Value) -> Value:
    eliminated = eliminate(symmetric)
    if eliminated.dependent:
        raise LessonError("XᵀX has no inverse: one of its columns follows from the others.")
    return eliminated.inverse


def rank(X: Value) -> Value:
    return eliminate(cross(X, X)).rank


def is_covariance(value: Value) -> bool:
    """Symmetric and positive semidefinite."""
    square = as_matrix(value)
    try:
        return square == square.T and bool(eliminate(square))
    except Indefinite:
        return False

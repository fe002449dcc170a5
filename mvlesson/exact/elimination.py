"""Cross-products, and one elimination that checks them, gives their rank and inverts them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product
from operator import mul

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.values import Matrix, NoValue, Value, as_matrix, flat

_LONG = 6  # A product whose sums have more terms than this is quicker in whole numbers.


class Indefinite(NoValue):
    """Some combination of the columns would have a negative sum of squares."""


@dataclass(frozen=True)
class Eliminated:
    inverse: Value  # It is a generalised inverse if any column is dependent.
    dependent: tuple[int, ...]  # the columns, from 0, that follow from those before them

    @property
    def rank(self) -> Value:
        return sp.Integer(self.inverse.rows - len(self.dependent))


def cross(A: Value, B: Value) -> Value:
    """AᵀB, summed in whole numbers, which is many times quicker than in fractions."""
    columns_of_A, columns_of_B = _whole_columns(A), _whole_columns(B)
    sums = [
        sp.Rational(sum(map(mul, a, b)), a_denominator * b_denominator)
        for a, a_denominator in columns_of_A
        for b, b_denominator in columns_of_B
    ]
    return Matrix(A.cols, B.cols, sums)


def _whole_columns(table: Value) -> list[tuple[list[int], int]]:
    """Each column over a common denominator: its numerators, and that denominator."""
    columns = []
    for column in zip(*table.tolist(), strict=True):
        denominator = math.lcm(*(entry.q for entry in column))
        numerators = [entry.p * (denominator // entry.q) for entry in column]
        columns.append((numerators, denominator))
    return columns


def multiplied(a: Value, b: Value) -> Value:
    """The product of any two sympy values, by `cross` where that is quicker."""
    is_long = isinstance(a, sp.MatrixBase) and a.cols > _LONG
    if is_long and _is_rational_matrix(a) and _is_rational_matrix(b) and a.cols == b.rows:
        return cross(a.T, b)
    return a * b


def inverted(square: Value) -> Value:
    """The inverse of any sympy value, by `eliminate` if it is a symmetric matrix of fractions."""
    if _is_rational_matrix(square) and square == square.T:
        return inverse(square)
    return square**-1


def _is_rational_matrix(value: Value) -> bool:
    return isinstance(value, sp.MatrixBase) and all(entry.is_Rational for entry in flat(value))


def eliminate(symmetric: Value) -> Eliminated:
    """The inverse of a cross-product matrix, and which of its columns follow from earlier ones.

    It applies the sweep operator to each column in turn, which leaves minus the inverse. A pivot is
    the residual sum of squares of its column on those before it. So a pivot of 0 shows a dependent
    column, and a negative one raises `Indefinite`.
    """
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
    """Whether it is symmetric and positive semidefinite."""
    square = as_matrix(value)
    if square != square.T:
        return False
    try:
        eliminate(square)
    except Indefinite:
        return False
    return True

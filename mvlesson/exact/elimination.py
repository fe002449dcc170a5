"""Cross-products, and one elimination that checks them, gives their rank and inverts them."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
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
    sums = a @ b.T
    return Matrix(*sums.shape, lambda i, j: sp.Rational(sums[i, j], over_a[i] * over_b[j]))


def _whole(table: Value) -> tuple[np.ndarray, list[int]]:
    """Each column as a row of whole numbers, and the denominator that they share."""
    columns = list(zip(*table.tolist(), strict=True))
    overs = [math.lcm(*(v.q for v in column)) for column in columns]
    tops = [[v.p * (over // v.q) for v in c] for c, over in zip(columns, overs, strict=True)]
    return np.array(tops, dtype=object), overs


def eliminate(symmetric: Value) -> Eliminated:
    """The sweep operator on each column in turn. Its pivots are residual sums of squares."""
    A = np.array([[Fraction(int(v.p), int(v.q)) for v in line] for line in symmetric.tolist()])
    dependent = []
    for k in range(len(A)):
        pivot, column = A[k, k], A[k].copy()
        if pivot < 0 or (pivot == 0 and any(column[k:])):
            raise Indefinite("This matrix is not positive semidefinite.")
        if pivot == 0:
            dependent.append(k)
            continue
        scaled = column / pivot
        for i in range(len(A)):
            A[i, i:] -= column[i] * scaled[i:]
            A[i:, i] = A[i, i:]
        A[k], A[:, k], A[k, k] = scaled, scaled, -1 / pivot
    A[dependent, :] = A[:, dependent] = 0
    entries = [sp.Rational.from_coprime_ints(-v.numerator, v.denominator) for v in A.flat]
    return Eliminated(Matrix(*A.shape, entries), tuple(dependent))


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

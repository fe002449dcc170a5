"""𝔼, Cov and Var, with every mean and covariance a free symbol.

Nothing is assumed here. Each assumption of the model is a fact that a line must name to use.
"""

from functools import lru_cache

import sympy as sp

from mvlesson.exact.terms import Operation, Term
from mvlesson.exact.values import Matrix, Value


class Random(sp.Symbol):
    """A random number. Any other symbol is a constant."""


class Unfixed(Random):
    """A number that comes from X, and is random until a line assumes that X is fixed."""


class Moment(sp.Function):
    """𝔼 of a product of random numbers. sympy works it out again when a fact changes them."""

    @classmethod
    def eval(cls, product: Value) -> Value:
        """Its value in means and covariances, or None to leave it as it stands."""
        if product.is_Number:
            return product
        if product.has(Unfixed):
            return None
        factors = sp.Mul.make_args(product)
        if not all(factor.has(Random) for factor in factors):
            return _expect(product)
        match factors:
            case [Random() as a]:
                return _mean(a)
            case [Random() as a, Random() as b]:
                return _covariance(a, b) + _mean(a) * _mean(b)
            case [sp.Pow(args=(Random() as a, 2))]:
                return _covariance(a, a) + _mean(a) ** 2
        return None


def symbolic(name: str, rows: int, columns: int, kind: type = sp.Symbol) -> Value:
    """A matrix whose entries are all different symbols."""
    return Matrix(rows, columns, lambda i, j: kind(f"{name}_{i + 1}_{j + 1}"))


def symmetric(name: str, size: int) -> Value:
    """A symmetric matrix whose entries are symbols."""
    return Matrix(size, size, lambda i, j: sp.Symbol(f"{name}_{min(i, j) + 1}_{max(i, j) + 1}"))


def _mean(a: Value) -> Value:
    return sp.Symbol(f"E[{a.name}]")


def _covariance(a: Value, b: Value) -> Value:
    return sp.Symbol(f"Cov{sorted([a.name, b.name])}")


def _expect(value: Value) -> Value:
    """𝔼 of a number, or of each entry. It is linear, so constants come outside."""
    if isinstance(value, sp.MatrixBase):
        return value.applyfunc(_expect)
    return sp.Add(*(constant * Moment(random) for constant, random in _products(value)))


@lru_cache(maxsize=1024)
def _cov(a: Value, b: Value) -> Value:
    """The covariance of two numbers, or of two rows. It is bilinear, so constants come outside."""
    if isinstance(a, sp.MatrixBase):
        if a.rows != 1 or b.rows != 1:
            raise TypeError("Cov takes rows.")
        return Matrix(a.cols, b.cols, lambda i, j: _cov(a[i], b[j]))
    terms = []
    for c, u in _products(a):
        for d, v in _products(b):
            terms.append(c * d * (Moment(u * v) - Moment(u) * Moment(v)))
    return sp.Add(*terms)


@lru_cache(maxsize=1024)
def _products(value: Value) -> list[tuple[Value, Value]]:
    """The value multiplied out, as the constant part and the random part of each product."""
    if value.is_Matrix:
        raise TypeError("This matrix has no moments.")
    products = []
    for product in sp.Add.make_args(sp.expand(value)):
        random, constant = sp.sift(sp.Mul.make_args(product), _is_random, binary=True)
        products.append((sp.Mul(*constant), sp.Mul(*random)))
    return products


def _is_random(factor: Value) -> bool:
    if isinstance(factor, Moment):
        return False
    return isinstance(factor, Random) or any(map(_is_random, factor.args))


expect = Operation(r"\mathbb{E}[#1]", _expect)
Var = Operation(r"\operatorname{Var}(#1)", lambda a: _cov(a, a))
_COV = Operation(r"\operatorname{Cov}(#1)", lambda a: _cov(a, a))
_CROSS = Operation(r"\operatorname{Cov}(#1, #2)", _cov)


def Cov(a: Term, b: Term | None = None) -> Term:
    """Cov(a) is a's covariance matrix, and Cov(a, b) the cross-covariance of two rows."""
    return _COV(a) if b is None else _CROSS(a, b)

"""Matrix algebra, for every n, p and q. Nothing here is random."""

from collections.abc import Callable

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.operators import Scope, Symbol
from mvlesson.exact.proof import fact
from mvlesson.exact.terms import Operation, called
from mvlesson.exact.values import Value

_n, _p, _q = sp.symbols("n p q", integer=True, positive=True)


class _Symmetric(sp.MatrixSymbol):
    def _eval_transpose(self) -> Value:
        return self


_v, _diagonal_of_v = sp.IndexedBase("v"), _Symmetric("v", _n, _n)


def _as_product(summand: Callable[[Value], Value]) -> Value:
    """A sum over the cases, as a matrix product: Σ aᵢvᵢᵏbᵢ = a diag(v)ᵏ bᵀ, for rows a and b."""
    case = sp.Dummy(integer=True)
    constant, product = sp.expand(summand(case)).as_independent(case, as_Add=False)
    powers = dict(product.as_powers_dict())
    middle = _diagonal_of_v ** powers.pop(_v[case], 0)
    entries = [entry for entry, power in powers.items() for _ in range(power)]
    rows = [entry.parent for entry in entries if entry.args[1:] == (0, case)]
    if len(rows) != 2 or sum(powers.values()) != 2:
        raise LessonError("For any n, a sum must be of two rows' entries, times a power of vᵢ.")
    return constant * rows[0] * middle * rows[1].T


_ANY_SIZE = Scope("for every n, p and q, where the inverses exist", _as_product)


def _matrix(tex: str, rows: Value, columns: Value) -> Symbol:
    return _ANY_SIZE.symbol(tex, sp.MatrixSymbol(tex, rows, columns))


X, Y, U = _matrix("X", _n, _p), _matrix("Y", _n, _q), _matrix("U", _n, _q)
B, B_hat = _matrix("B", _p, _q), _matrix(r"\hat B", _p, _q)
x0, w = _matrix("x_0", 1, _p), _matrix("w", 1, _n)
identity = _ANY_SIZE.symbol("I", sp.Identity(_n))
A = called("A", (X.T * X).inv() * X.T)
M = called("M", identity - X * A)
E = called("E", (Y - X * B_hat).T * (Y - X * B_hat))

least_squares = fact(B_hat, A * Y, "X has full column rank")
right_model = fact(Y, X * B + U, "the model Y = XB + U is right")
weights = fact(w, x0 * A)


def _cyclic_trace(product: Value) -> Value:
    """The trace, with the factors cycled until most cancel, as sympy cancels only neighbours."""
    constant, factors = sp.MatMul(*sp.MatMul.make_args(product.doit())).as_coeff_matrices()
    turns = (sp.MatMul(*factors[k:], *factors[:k]).doit() for k in range(len(factors)))
    return constant * sp.trace(min(turns, key=lambda turn: len(sp.MatMul.make_args(turn))))


# The leverages are the diagonal of H.
n, p = _ANY_SIZE.symbol("n", _n), _ANY_SIZE.symbol("p", _p)
H = called("H", X * A)
trace = Operation(r"\operatorname{trace}(#1)", _cyclic_trace)

# The weighted fit. D has the vᵢ on its diagonal.
v = _ANY_SIZE.symbol("v", _v)
D = _ANY_SIZE.symbol("D", _diagonal_of_v)
C = called("C", (X.T * D.inv() * X).inv())
weighted_fit = fact(w, x0 * C * X.T * D.inv(), "X has full column rank")

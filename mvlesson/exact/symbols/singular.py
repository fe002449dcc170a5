"""A design of your own, whose XᵀX need have no inverse."""

from functools import lru_cache

from mvlesson.exact.moments import Random, symbolic
from mvlesson.exact.operators import Scope
from mvlesson.exact.proof import fact
from mvlesson.exact.values import Value, matrix

_DESIGN = Scope("for this design, with symbolic z and Y and every G")


class Singular:
    """The symbols and facts for one design. G is any generalised inverse of XᵀX."""

    def __init__(self, design: Value) -> None:
        n, p = design.shape
        q, symbol = 2, _DESIGN.symbol
        self.X, self.Y = symbol("X", design), symbol("Y", symbolic("y", n, q, Random))
        self.x0, self.z = symbol("x_0", symbolic("x", 1, p)), symbol("z", symbolic("z", 1, n))
        self.G = symbol("G", symbolic("g", p, p))
        self.B_hat = symbol(r"\hat B", symbolic("b", p, q, Random))
        self.Y_hat = symbol(r"\hat Y", design * design.pinv() * self.Y.meaning)

        self.least_squares = fact(self.B_hat, self.G * self.X.T * self.Y)
        self.estimable = fact(self.x0, self.z * self.X, "x₀ is a combination of X's rows")

        # As Z ranges over all matrices, this ranges over all generalised inverses.
        XtX, Z = design.T * design, symbolic("free", p, p)
        G0 = XtX.pinv()
        every = symbol("G", G0 + Z - G0 * XtX * Z * XtX * G0)
        self.generalised_inverse = fact(self.G, every, "XᵀX G XᵀX = XᵀX")


_remembered = lru_cache(maxsize=16)(Singular)


def singular(design: Value) -> Singular:
    """The symbols and facts for this design, which is a sympy or numpy matrix."""
    return _remembered(matrix(design.tolist()))

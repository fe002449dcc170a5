"""Several new cases at once, entry by entry, in a small model."""

from mvlesson.exact.moments import Cov, Random, symbolic, symmetric
from mvlesson.exact.operators import Scope, i, j
from mvlesson.exact.proof import fact, together
from mvlesson.exact.terms import called, number

_N, _P, _Q, _G = 3, 2, 2, 2
_ENTRIES = Scope(
    f"for symbolic entries, with n = {_N}, p = {_P}, q = {_Q} and g = {_G}",
    cases=range(_N),
)
_symbol = _ENTRIES.symbol

c, X0 = _symbol("c", symbolic("c", 1, _G)), _symbol("X_0", symbolic("x", _G, _P))
A, B = _symbol("A", symbolic("a", _P, _N)), _symbol("B", symbolic("b", _P, _Q))
U, U0 = _symbol("U", symbolic("u", _N, _Q, Random)), _symbol("U_0", symbolic("e", _G, _Q, Random))
Sigma = _symbol(r"\Sigma", symmetric("sigma", _Q))

B_hat = called(r"\hat B", B + A * U)
Y0 = called("Y_0", X0 * B + U0)
w = called("w", c * X0 * A)
h = called("h_c", number(c * X0 * A * A.T * X0.T * c.T))

lesson_3 = together(
    fact(Cov(U[i], U[j]), 0),
    fact(Cov(U[i]), Sigma),
    assumption="X is fixed, and the cases are independent with the same Σ",
)
_new = [_symbol(r"\varepsilon", U0.meaning[case, :]) for case in range(_G)]
new_independent = together(
    *(fact(Cov(e, U[i]), 0) for e in _new),
    assumption="the new cases are independent of the sample",
)
new_same_noise = together(
    *(fact(Cov(a, b), Sigma if a is b else 0) for a in _new for b in _new),
    assumption="they are independent of each other, with the same Σ",
)

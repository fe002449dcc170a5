"""Several outcomes' random errors, entry by entry, in a small model."""

import operator
from functools import reduce

import sympy as sp

from mvlesson.exact.moments import Cov, Random, Unfixed, expect, symbolic, symmetric
from mvlesson.exact.operators import Scope, i, j
from mvlesson.exact.proof import Fact, fact, together
from mvlesson.exact.terms import called, number

_N, _P, _Q = 3, 2, 2
_ENTRIES = Scope(
    f"for symbolic entries, with n = {_N}, p = {_P} and q = {_Q}",
    lambda summand: reduce(operator.add, map(summand, range(_N))),
    range(_N),
)
_symbol = _ENTRIES.symbol

n, p, q = _symbol("n", sp.Symbol("n")), _symbol("p", sp.Symbol("p")), _symbol("q", sp.Integer(_Q))
x0, B = _symbol("x_0", symbolic("x", 1, _P)), _symbol("B", symbolic("b", _P, _Q))
Sigma = _symbol(r"\Sigma", symmetric("sigma", _Q))
A = _symbol("A", symbolic("a", _P, _N, Unfixed))
U = _symbol("U", symbolic("u", _N, _Q, Random))
e0 = _symbol(r"\varepsilon_0", symbolic("e0", 1, _Q, Random))
b = _symbol("b", symbolic("bias", 1, _Q))  # the true mean at x₀, minus the average fit

w = called("w", x0 * A)
h0 = called("h_0", number(w * w.T))
V = called("V", w * U)
B_hat = called(r"\hat B", B + A * U)
Y0 = called("Y_0", x0 * B + b + e0)

# Any error e, its covariance C, and its squared distance.
e, C = _symbol("e", symbolic("e", 1, _Q, Random)), _symbol("C", symmetric("c", _Q))
d = _symbol("d", sp.sqrt((e.meaning * C.meaning.adjugate() * e.meaning.T)[0] / C.meaning.det()))

fixed_X = fact(A, _symbol("A", symbolic("fixed", _P, _N)), "X is fixed")


def _given_X(assumption: str, *facts: Fact) -> Fact:
    """An assumption about the errors. Each is made for a given X, so X is fixed too."""
    return together(fixed_X, *facts, assumption=assumption)


no_bias = fact(b, 0, "the model Y = XB + U is right")
mean_zero = _given_X("the errors have mean zero", *(fact(expect(u), 0) for u in (U, e0, e)))
independent = _given_X("the cases are independent", fact(Cov(U[i], U[j]), 0))
same_noise = _given_X("every case has the same Σ", fact(Cov(U[i]), Sigma))
new_independent = _given_X("the new case is independent of the sample", fact(Cov(e0, U[i]), 0))
new_same_noise = _given_X("the new case has the same Σ", fact(Cov(e0), Sigma))
lesson_3 = together(independent, same_noise)
lesson_4 = together(
    lesson_3, new_independent, new_same_noise, assumption="the errors are as in lesson 4"
)
covariance_C = fact(Cov(e), C)

# A new case that is correlated with the sample, and cases that each have their own Σ.
c = _symbol("c", symbolic("correlation", _N, 1))
correlated = _given_X("Cov(ε₀, Uᵢ) = cᵢΣ", fact(Cov(e0, U[i]), c[i] * Sigma))
Sigma0 = _symbol(r"\Sigma_0", symmetric("sigma0", _Q))
Sigmas = _symbol(r"\Sigma", tuple(symmetric(f"sigma{case + 1}", _Q) for case in range(_N)))
own_noise = together(fact(Cov(e0), Sigma0), fact(Cov(U[i]), Sigmas[i]))

# M = I − XA. Its two parts are scaled by factors that are 1 in this model. So a line must say
# n − p, and not merely something that has the same value here.
M, _X = _symbol("M", symmetric("m", _N)), symbolic("design", _N, _P)
_hat = _X * (_X.T * _X).adjugate() * _X.T / (_X.T * _X).det(method="berkowitz")
residual_maker = fact(
    M, n / _N * _symbol("I", sp.eye(_N)) - p / _P * _symbol("H", _hat), "X has full column rank"
)

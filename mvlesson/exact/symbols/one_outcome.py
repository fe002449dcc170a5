"""Single numbers: the straight line for symbolic n, and any guess at one outcome."""

from collections.abc import Callable

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.moments import Cov, Random, Var, expect
from mvlesson.exact.operators import Scope, Sum, Symbol, i, written_out
from mvlesson.exact.proof import fact, together
from mvlesson.exact.terms import called
from mvlesson.exact.values import Matrix, Value

_n, _x = sp.Symbol("n", integer=True, positive=True), sp.IndexedBase("x")


def _by_powers(summand: Callable[[Value], Value]) -> Value:
    """A polynomial's sum over the cases, where Σ1 is n and each of Σxᵢ, Σxᵢ², … is a symbol."""
    case = sp.Dummy(integer=True)

    def total(entry: Value) -> Value:
        polynomial = entry.as_poly(_x[case])
        if not polynomial:
            raise LessonError("For any n, a sum must be of a polynomial in xᵢ.")
        terms = []
        for (power,), coefficient in polynomial.terms():
            sum_of_powers = _n if power == 0 else sp.Symbol(f"Σx^{power}")
            terms.append(coefficient * sum_of_powers)
        return sp.Add(*terms)

    value = summand(case)
    return value.applyfunc(total) if value.is_Matrix else total(value)


_ANY_N = Scope("for symbolic n and x values", _by_powers)


def constant(tex: str) -> Symbol:
    return Symbol(tex, sp.Symbol(tex))


def random(tex: str) -> Symbol:
    """A random number, of which nothing is assumed."""
    return Symbol(tex, Random(tex))


n, x = _ANY_N.symbol("n", _n), _ANY_N.symbol("x", _x)
x0, x_bar, Sxx, sigma, beta = map(constant, ["x_0", r"\bar x", "S_{xx}", r"\sigma", r"\beta"])
mu, k, v = map(constant, [r"\mu", "k", "v"])  # the true mean at x₀, a factor and a variance
alpha_hat, beta_hat = random(r"\hat\alpha"), random(r"\hat\beta")
e0, y_hat = random(r"\varepsilon_0"), random(r"\hat y")  # the new case's error, and any guess
y0 = called("y_0", mu + e0)
y0_hat = called(r"\hat y_0", alpha_hat + beta_hat * x0)
h0 = called("h_0", 1 / n + (x0 - x_bar) ** 2 / Sxx)

mean_of_x = fact(x_bar, Sum(x[i]) / n)
spread_of_x = fact(Sxx, Sum((x[i] - x_bar) ** 2))
identity = together(fact(Sum(x[i]), n * x_bar), fact(Sum(x[i] ** 2), Sxx + n * x_bar**2))
x_varies = together(identity, assumption="the x values are not all equal")  # Then Sxx is not 0.
least_squares = together(
    fact(Var(alpha_hat), sigma**2 * Sum(x[i] ** 2) / (n * Sxx)),
    fact(Var(beta_hat), sigma**2 / Sxx),
    fact(Cov(alpha_hat, beta_hat), -(sigma**2) * x_bar / Sxx),
    assumption="independent errors, each with variance σ²",
)
new_independent = together(
    *(fact(Cov(e0, estimate), 0) for estimate in (alpha_hat, beta_hat, y_hat)),
    assumption="the new case is independent of the sample",
)
new_same_noise = fact(Var(e0), sigma**2, "the new case has the same σ²")
new_mean_zero = fact(expect(e0), 0, "its error has mean zero")
unbiased = together(
    fact(expect(beta_hat), beta),
    fact(Var(beta_hat), v),
    assumption="the estimate is unbiased, with variance v",
)

# The same line in matrices.
X = _ANY_N.symbol("X", sp.MatrixSymbol("X", _n, 2))
row0 = Symbol(r"\mathbf{x}_0", Matrix([[1, x0.meaning]]))
rows_of_X = fact(X.T * X, Sum(written_out([1, x[i]]).T * written_out([1, x[i]])))

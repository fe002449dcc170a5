"""The straight line's two variances, for symbolic n. Each is verified when first asked for."""

from functools import cache

import sympy as sp

from mvlesson.exact.moments import Errors
from mvlesson.exact.proof import Derivation, Fact, Line
from mvlesson.exact.values import Matrix, Value

ANY_N = "for symbolic n and x values"

n, i = sp.symbols("n i", integer=True, positive=True)
alpha, beta, sigma, x0, xbar, Sxx = sp.symbols("alpha beta sigma x0 xbar Sxx")
x = sp.IndexedBase("x")[i]


def total(term: Value) -> Value:
    """The sum over i = 1 … n. sympy splits it into sums of powers of x, times constants."""
    pieces = (piece.as_independent(i) for piece in sp.Add.make_args(sp.expand(term)))
    return sum(constant * sp.Sum(power, (i, 1, n)).doit() for constant, power in pieces)


sum_x, sum_x2 = total(x), total(x**2)
h0 = 1 / n + (x0 - xbar) ** 2 / Sxx
MEAN_OF_X = Fact({xbar: sum_x / n})
IDENTITY = Fact({sum_x: n * xbar, sum_x2: Sxx + n * xbar**2})  # as `spread` proves

# Three random quantities, of which nothing is assumed until a line names a fact.
_random = Errors(2, 1)
alpha_hat, beta_hat, epsilon0 = _random.U[0], _random.U[1], _random.new[0]
fitted = alpha_hat + beta_hat * x0

COEFFICIENT_COVARIANCE = sigma**2 / Sxx * Matrix([[sum_x2 / n, -xbar], [-xbar, 1]])
_LEAST_SQUARES = _random.assume(
    "independent errors, each with variance σ²",
    {(j, k): Matrix([COEFFICIENT_COVARIANCE[j, k]]) for j in (0, 1) for k in (0, 1)},
)
_SAME_NOISE = _random.assume("the new case has the same σ²", {(2, 2): Matrix([sigma**2])})

_OVER_SXX = r"\frac{\sigma^2}{S_{xx}}\Bigl(%s + x_0^2 - 2x_0\bar x\Bigr)"
_RAW_SQUARES = _OVER_SXX % r"\frac{\sum x_i^2}{n}"
_H0 = r"\frac{1}{n} + \frac{(x_0 - \bar x)^2}{S_{xx}}"


def cov(a: Value, b: Value) -> Value:
    return _random.cov(Matrix([a]), Matrix([b]))[0]


def var(a: Value) -> Value:
    return cov(a, a)


@cache
def spread() -> Derivation:
    """Sxx = Σx² − (Σx)²/n."""
    return Derivation(
        ANY_N,
        (
            Line(r"S_{xx} = {\textstyle\sum} (x_i - \bar x)^2", total((x - xbar) ** 2)),
            Line(
                r"{\textstyle\sum} x_i^2 - 2\bar x{\textstyle\sum} x_i + n\bar x^2",
                sum_x2 - 2 * xbar * sum_x + n * xbar**2,
                "Square each bracket, and add up.",
            ),
            Line(
                r"{\textstyle\sum} x_i^2 - \tfrac{1}{n}\bigl({\textstyle\sum} x_i\bigr)^2",
                sum_x2 - sum_x**2 / n,
                r"Put in $\bar x = \frac{1}{n}\sum x_i$.",
                MEAN_OF_X,
            ),
            Line(
                r"{\textstyle\sum} x_i^2 - n\bar x^2",
                sum_x2 - n * xbar**2,
                r"Put in $\sum x_i = n\bar x$.",
                MEAN_OF_X,
            ),
        ),
    )


@cache
def mean_variance() -> Derivation:
    """Var(α̂ + β̂x₀) = σ²(1/n + (x₀ − x̄)²/Sxx)."""
    return Derivation(
        ANY_N,
        (
            Line(
                r"\operatorname{Var}(\hat y_0) = \operatorname{Var}(\hat\alpha + \hat\beta x_0)",
                var(fitted),
            ),
            Line(
                r"\operatorname{Var}(\hat\alpha) + x_0^2\operatorname{Var}(\hat\beta)"
                r" + 2x_0\operatorname{Cov}(\hat\alpha, \hat\beta)",
                var(alpha_hat) + x0**2 * var(beta_hat) + 2 * x0 * cov(alpha_hat, beta_hat),
                "The variance of a sum. $x_0$ is a constant.",
            ),
            Line(
                _RAW_SQUARES,
                sigma**2 / Sxx * (sum_x2 / n + x0**2 - 2 * x0 * xbar),
                "Put in the three formulas.",
                _LEAST_SQUARES,
            ),
            Line(
                _OVER_SXX % r"\frac{S_{xx}}{n} + \bar x^2",
                sigma**2 / Sxx * (Sxx / n + xbar**2 + x0**2 - 2 * x0 * xbar),
                r"By the identity, $\sum x_i^2 = S_{xx} + n\bar x^2$.",
                IDENTITY,
            ),
            Line(
                rf"\sigma^2\Bigl({_H0}\Bigr)",
                sigma**2 * h0,
                "The last three terms make a square. Call the large bracket $h_0$.",
            ),
        ),
    )


@cache
def prediction_variance() -> Derivation:
    """Var(y₀ − ŷ₀) = σ²(1 + h₀)."""
    y0 = alpha + beta * x0 + epsilon0
    found = {k: v.xreplace(IDENTITY.substitution) for k, v in _LEAST_SQUARES.substitution.items()}
    return Derivation(
        ANY_N,
        (
            Line(r"\operatorname{Var}(y_0 - \hat y_0)", var(y0 - fitted)),
            Line(
                r"\operatorname{Var}(y_0) + \operatorname{Var}(\hat y_0)"
                r" - 2\operatorname{Cov}(y_0, \hat y_0)",
                var(y0) + var(fitted) - 2 * cov(y0, fitted),
                "The variance of a difference.",
            ),
            Line(
                r"\operatorname{Var}(y_0) + \operatorname{Var}(\hat y_0)",
                var(y0) + var(fitted),
                "The new car had no part in the fit, so the covariance is zero.",
                _random.new_independent,
            ),
            Line(
                r"\sigma^2 + \operatorname{Var}(\hat y_0)",
                sigma**2 + var(fitted),
                r"In $y_0$, only $\varepsilon_0$ is random.",
                _SAME_NOISE,
            ),
            Line(
                r"\sigma^2 + \sigma^2 h_0 = \sigma^2(1 + h_0)",
                sigma**2 * (1 + h0),
                r"We just found $\operatorname{Var}(\hat y_0) = \sigma^2h_0$.",
                Fact(found),
            ),
        ),
    )


@cache
def general_form() -> Derivation:
    """For a line, x₀[σ²(XᵀX)⁻¹]x₀ᵀ is the variance found without matrices."""
    case, at = Matrix([[1, x]]), Matrix([[1, x0]])
    XtX = (case.T * case).applyfunc(total)

    def between(middle: Value) -> Value:
        return (at * middle * at.T)[0]

    def inverse(square: Value) -> Value:
        return square.adjugate() / square.det()

    row, column = r"\mathbf{x}_0", r"\mathbf{x}_0^\top"
    return Derivation(
        ANY_N,
        (
            Line(
                rf"{row}\,[\sigma^2(X^\top X)^{{-1}}]\,{column}", between(sigma**2 * inverse(XtX))
            ),
            Line(
                rf"\sigma^2\,{row}\begin{{pmatrix}} n & \sum x_i \\ \sum x_i & \sum x_i^2"
                rf"\end{{pmatrix}}^{{-1}}{column}",
                sigma**2 * between(inverse(Matrix([[n, sum_x], [sum_x, sum_x2]]))),
                r"For a line, row $i$ of $X$ is $(1, x_i)$.",
            ),
            Line(
                _RAW_SQUARES,
                sigma**2 / Sxx * (sum_x2 / n + x0**2 - 2 * x0 * xbar),
                r"Invert, with determinant $nS_{xx}$. Multiply by $\mathbf{x}_0 = (1, x_0)$.",
                IDENTITY & Fact(assumption="the x values are not all equal"),
            ),
            Line(
                rf"\sigma^2\Bigl({_H0}\Bigr)",
                sigma**2 * h0,
                r"As before. So $h_0 = \mathbf{x}_0(X^\top X)^{-1}\mathbf{x}_0^\top$.",
                IDENTITY,
            ),
        ),
    )

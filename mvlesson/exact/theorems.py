"""The two theorems, and why S divides by n − p. Each is verified when first asked for."""

from functools import cache

import sympy as sp

from mvlesson.exact.moments import Errors, symbolic, symmetric
from mvlesson.exact.proof import Derivation, Fact, Line
from mvlesson.exact.values import Matrix

# Matrix algebra, for any sizes.
_n, _p, _q = sp.symbols("n p q", integer=True, positive=True)
X, B = sp.MatrixSymbol("X", _n, _p), sp.MatrixSymbol("B", _p, _q)
Y, U = sp.MatrixSymbol("Y", _n, _q), sp.MatrixSymbol("U", _n, _q)
A, B_hat = sp.MatrixSymbol("A", _p, _n), sp.MatrixSymbol("Bhat", _p, _q)
x0, w = sp.MatrixSymbol("x0", 1, _p), sp.MatrixSymbol("w", 1, _n)
XtX_inv = (X.T * X).inv()
ANY_SIZE = "for every n, p and q"

# Moments, entry by entry.
N, P, Q = 3, 2, 2
ENTRIES = f"for symbolic entries, with n = {N}, p = {P} and q = {Q}"


@cache
def coefficient_error() -> Derivation:
    """B̂ − B = AU."""
    return Derivation(
        ANY_SIZE,
        (
            Line(r"\hat B - B", B_hat - B),
            Line(
                r"(X^\top X)^{-1}X^\top Y - B",
                XtX_inv * X.T * Y - B,
                r"The least squares formula for $\hat B$.",
                Fact({B_hat: XtX_inv * X.T * Y}, "X has full column rank"),
            ),
            Line(
                r"(X^\top X)^{-1}X^\top (XB + U) - B",
                XtX_inv * X.T * (X * B + U) - B,
                "Put in the model for $Y$.",
                Fact({Y: X * B + U}, "the model Y = XB + U is right"),
            ),
            Line(
                r"(X^\top X)^{-1}X^\top U",
                XtX_inv * X.T * U,
                r"$(X^\top X)^{-1}X^\top XB$ is $B$, which cancels.",
            ),
            Line("AU", A * U, r"Write $A$ for $(X^\top X)^{-1}X^\top$.", Fact({A: XtX_inv * X.T})),
        ),
    )


@cache
def weighted_sum() -> Derivation:
    """Cov(x₀B̂) = (Σwᵢ²)Σ, where w = x₀A."""
    errors = Errors(N, Q)
    at, truth, weights = symbolic("x", 1, P), symbolic("b", P, Q), symbolic("a", P, N)
    w, rows, cov = at * weights, errors.rows, errors.cov
    zero = Matrix.zeros(Q)
    return Derivation(
        ENTRIES,
        (
            Line(r"\operatorname{Cov}(x_0\hat B)", cov(at * (truth + weights * errors.U))),
            Line(
                r"\operatorname{Cov}\bigl({\textstyle\sum_i} w_i U_i\bigr)",
                cov(sum((w[i] * rows[i] for i in range(N)), zero[0, :])),
                "The constant $x_0B$ adds no variation.",
            ),
            Line(
                r"{\textstyle\sum_i\sum_j} w_i w_j \operatorname{Cov}(U_i, U_j)",
                sum(
                    (w[i] * w[j] * cov(rows[i], rows[j]) for i in range(N) for j in range(N)), zero
                ),
                "Multiply out. The weights are not random.",
                Fact(assumption="X is fixed"),
            ),
            Line(
                r"{\textstyle\sum_i} w_i^2 \operatorname{Cov}(U_i)",
                sum((w[i] ** 2 * cov(rows[i]) for i in range(N)), zero),
                r"Terms with $i \ne j$ vanish.",
                errors.independent,
            ),
            Line(
                r"\bigl({\textstyle\sum_i} w_i^2\bigr)\,\Sigma",
                sum(w[i] ** 2 for i in range(N)) * errors.Sigma,
                r"Take out $\Sigma$.",
                errors.common,
            ),
        ),
    )


@cache
def squared_weights() -> Derivation:
    """wwᵀ = x₀(XᵀX)⁻¹x₀ᵀ, because AAᵀ = (XᵀX)⁻¹."""
    return Derivation(
        ANY_SIZE,
        (
            Line(r"{\textstyle\sum_i} w_i^2 = ww^\top", w * w.T),
            Line(r"x_0AA^\top x_0^\top", x0 * A * A.T * x0.T, "$w = x_0A$.", Fact({w: x0 * A})),
            Line(
                r"x_0(X^\top X)^{-1}X^\top X(X^\top X)^{-1}x_0^\top",
                sp.MatMul(x0, XtX_inv, X.T, X, XtX_inv, x0.T),
                r"Write out $A$. $(X^\top X)^{-1}$ is symmetric.",
                Fact({A: XtX_inv * X.T}),
            ),
            Line(
                r"x_0(X^\top X)^{-1}x_0^\top",
                x0 * XtX_inv * x0.T,
                r"So $AA^\top = (X^\top X)^{-1}$. Call this number $h_0$.",
            ),
        ),
    )


@cache
def prediction_error() -> Derivation:
    """Cov(Y₀ − x₀B̂) = (1 + h₀)Σ."""
    errors = Errors(N, Q)
    mean, w = symbolic("m", 1, Q), symbolic("w", 1, N)
    cov, e0, V, Sigma = errors.cov, errors.new, w * errors.U, errors.Sigma
    h0 = (w * w.T)[0]
    return Derivation(
        ENTRIES,
        (
            Line(r"\operatorname{Cov}(Y_0 - x_0\hat B)", cov((mean + e0) - (mean + V))),
            Line(r"\operatorname{Cov}(\varepsilon_0 - V)", cov(e0 - V), "The true mean cancels."),
            Line(
                r"\operatorname{Cov}(\varepsilon_0) + \operatorname{Cov}(V)"
                r" - \operatorname{Cov}(\varepsilon_0, V) - \operatorname{Cov}(V, \varepsilon_0)",
                cov(e0) + cov(V) - cov(e0, V) - cov(V, e0),
                "Like $(a - b)^2 = a^2 + b^2 - ab - ba$.",
            ),
            Line(
                r"\operatorname{Cov}(\varepsilon_0) + \operatorname{Cov}(V)",
                cov(e0) + cov(V),
                "$V$ comes from the sample alone, so the cross terms are zero.",
                errors.new_independent,
            ),
            Line(
                r"\Sigma + h_0\Sigma = (1 + h_0)\,\Sigma",
                (1 + h0) * Sigma,
                r"Lesson 3 gave $\operatorname{Cov}(V)$.",
                errors.new_common & Fact((errors.independent & errors.common).substitution),
            ),
        ),
    )


@cache
def unbiased_estimate() -> Derivation:
    """𝔼[E] = (n − p)Σ."""
    errors, design, M = Errors(N, Q), symbolic("x", N, P), symmetric("m", N)
    U, expect, rows = errors.U, errors.expect, errors.rows
    XtX = design.T * design
    residual_maker = Matrix.eye(N) - design * XtX.adjugate() * design.T / XtX.det()
    terms = (M[i, j] * expect(rows[i].T * rows[j]) for i in range(N) for j in range(N))
    return Derivation(
        ENTRIES,
        (
            Line(r"\mathbb{E}[U^\top M U]", expect(U.T * M * U)),
            Line(
                r"{\textstyle\sum_i\sum_j} M_{ij}\,\mathbb{E}[U_i^\top U_j]",
                sum(terms, Matrix.zeros(Q)),
                "Multiply out, row by row.",
            ),
            Line(
                r"\bigl({\textstyle\sum_i} M_{ii}\bigr)\,\Sigma",
                M.trace() * errors.Sigma,
                r"Each term is $\Sigma$ if $i = j$, and zero if not.",
                errors.mean_zero & errors.independent & errors.common,
            ),
            Line(
                r"(n - p)\,\Sigma",
                (N - P) * errors.Sigma,
                r"The diagonal of $I$ sums to $n$, and that of $XA$ to $p$.",
                Fact(dict(zip(M, residual_maker, strict=True)), "X has full column rank"),
            ),
        ),
    )


@cache
def residual_products() -> Derivation:
    """E = UᵀMU, where M = I − XA."""
    M, hat = sp.MatrixSymbol("M", _n, _n), X * XtX_inv * X.T
    is_M = Fact({M: sp.Identity(_n) - hat})
    return Derivation(
        ANY_SIZE,
        (
            Line(r"E = (Y - X\hat B)^\top(Y - X\hat B)", (Y - hat * Y).T * (Y - hat * Y)),
            Line(
                r"(MY)^\top MY",
                (M * Y).T * M * Y,
                r"Write $M$ for $I - XA$: it turns data into residuals.",
                is_M,
            ),
            Line(
                r"(MU)^\top MU",
                (M * U).T * M * U,
                "$MX = 0$, so the true means drop out.",
                is_M & Fact({Y: X * B + U}, "the model Y = XB + U is right"),
            ),
            Line(r"U^\top MU", U.T * M * U, r"$M^\top M = M$.", is_M),
        ),
    )

"""What becomes of the formulas when an assumption fails, and why shrinking can help."""

from functools import cache

import sympy as sp

from mvlesson.exact.examples import TWO_OUTCOME
from mvlesson.exact.moments import Errors, symbolic, symmetric
from mvlesson.exact.proof import Derivation, Fact, Line
from mvlesson.exact.theorems import ANY_SIZE, N, Q, X, x0
from mvlesson.exact.values import Matrix

ENTRIES = f"for symbolic entries, with n = {N} and q = {Q}"
_SUM, _COV = r"{\textstyle\sum_i}", r"\operatorname{Cov}"
_ZERO = Matrix.zeros(Q)


@cache
def dependent_case() -> Derivation:
    """Cov(Y₀ − x₀B̂) = (1 + h₀ − 2x₀Ac)Σ, when Cov(ε₀, Uᵢ) = cᵢΣ."""
    errors, w, c = Errors(N, Q), symbolic("w", 1, N), symbolic("k", N, 1)
    cov, e0, V, Sigma = errors.cov, errors.new, w * errors.U, errors.Sigma
    h0, cross = (w * w.T)[0], cov(e0, V) + cov(V, e0)
    tied = errors.assume("Cov(ε₀, Uᵢ) = cᵢΣ", {(N, i): c[i] * Sigma for i in range(N)})
    return Derivation(
        ENTRIES,
        (
            Line(rf"{_COV}(Y_0 - x_0\hat B) = {_COV}(\varepsilon_0 - V)", cov(e0 - V)),
            Line(
                rf"(1 + h_0)\Sigma - {_COV}(\varepsilon_0, V) - {_COV}(V, \varepsilon_0)",
                (1 + h0) * Sigma - cross,
                "As in lesson 4, but the cross terms stay.",
                errors.independent & errors.common & Fact(errors.new_common.substitution),
            ),
            Line(
                rf"(1 + h_0)\Sigma - 2{_SUM} w_ic_i\,\Sigma",
                (1 + h0) * Sigma - 2 * sum(w[i] * c[i] for i in range(N)) * Sigma,
                rf"$V = {_SUM} w_iU_i$, the fitted mean's error.",
                tied,
            ),
            Line(
                r"(1 + h_0 - 2\,x_0Ac)\,\Sigma",
                (1 + h0 - 2 * (w * c)[0]) * Sigma,
                "$w = x_0A$, and $c$ is the column of the $c_i$.",
            ),
        ),
    )


@cache
def unequal_covariances() -> Derivation:
    """Cov(Y₀ − x₀B̂) = Σ₀ + Σ(x₀aᵢ)²Σᵢ."""
    errors, w = Errors(N, Q), symbolic("w", 1, N)
    cov, e0, V, rows = errors.cov, errors.new, w * errors.U, errors.rows
    own = [symmetric(f"sigma{i}", Q) for i in range(N + 1)]
    return Derivation(
        ENTRIES,
        (
            Line(rf"{_COV}(Y_0 - x_0\hat B) = {_COV}(\varepsilon_0 - V)", cov(e0 - V)),
            Line(
                rf"{_COV}(\varepsilon_0) + {_COV}\bigl({_SUM} w_iU_i\bigr)",
                cov(e0) + cov(V),
                "The cross terms vanish again.",
                errors.new_independent,
            ),
            Line(
                rf"{_COV}(\varepsilon_0) + {_SUM} w_i^2{_COV}(U_i)",
                cov(e0) + sum((w[i] ** 2 * cov(rows[i]) for i in range(N)), _ZERO),
                "As in lesson 3.",
                errors.independent,
            ),
            Line(
                rf"\new{{\Sigma_0}} + \mean{{{_SUM} (x_0a_i)^2\,\Sigma_i}}",
                own[N] + sum((w[i] ** 2 * own[i] for i in range(N)), _ZERO),
                r"$w_i = x_0a_i$, where $a_i$ is column $i$ of $A$. For the mean, drop $\Sigma_0$.",
                errors.assume("", {(i, i): own[i] for i in range(N + 1)}),
            ),
        ),
    )


@cache
def weighted_multiplier() -> Derivation:
    """Σwᵢ²vᵢ = x₀(XᵀWX)⁻¹x₀ᵀ, where W has the 1/vᵢ on its diagonal."""
    n = X.rows
    w, root = sp.MatrixSymbol("w", 1, n), sp.MatrixSymbol("root", n, n)
    W = root.T * root  # so that sympy knows W to be symmetric
    inverse = (X.T * W * X).inv()
    return Derivation(
        ANY_SIZE,
        (
            Line(rf"{_SUM} w_i^2v_i = wW^{{-1}}w^\top", w * W.inv() * w.T),
            Line(
                r"x_0C\,X^\top W\,W^{-1}\,WX\,Cx_0^\top",
                sp.MatMul(x0, inverse, X.T, W, W.inv(), W, X, inverse, x0.T),
                r"Now $w = x_0CX^\top W$, where $C = (X^\top WX)^{-1}$.",
                Fact({w: x0 * inverse * X.T * W}, "X has full column rank"),
            ),
            Line(
                r"x_0C\,X^\top WX\,Cx_0^\top",
                sp.MatMul(x0, inverse, X.T, W, X, inverse, x0.T),
                "$W$ cancels with its inverse.",
            ),
            Line(
                r"x_0(X^\top WX)^{-1}x_0^\top",
                x0 * inverse * x0.T,
                r"$C$ cancels with $X^\top WX$. Compare lesson 3.",
            ),
        ),
    )


@cache
def estimable_mean() -> Derivation:
    """If x₀ = zX, then x₀GXᵀY is the same for every generalised inverse G of XᵀX."""
    line = TWO_OUTCOME["X"]
    design, n = line.row_join(line[:, 1]), line.rows
    XtX, H = design.T * design, line * (line.T * line).inv() * line.T
    at, z, G, Y = symbolic("x", 1, 3), symbolic("z", 1, n), symbolic("g", 3, 3), symbolic("y", n, Q)
    B_hat = symbolic("b", 3, Q)
    every_inverse = sp.solve(list(XtX * G * XtX - XtX), list(G))
    return Derivation(
        "for this design, with symbolic z and Y and every G",
        (
            Line(r"x_0\hat B", at * B_hat),
            Line(
                r"x_0\,GX^\top Y",
                at * G * design.T * Y,
                r"A generalised inverse $G$ stands in for $(X^\top X)^{-1}$.",
                Fact(dict(zip(B_hat, G * design.T * Y, strict=True))),
            ),
            Line(
                r"z\,XGX^\top Y",
                z * design * G * design.T * Y,
                "$x_0 = zX$ for some row $z$.",
                Fact(dict(zip(at, z * design, strict=True)), "x₀ is a combination of X's rows"),
            ),
            Line(
                r"z\,\hat Y",
                z * H * Y,
                r"Every $G$ gives the same fitted values $\hat Y$.",
                Fact(every_inverse, "XᵀX G XᵀX = XᵀX"),
            ),
        ),
    )


@cache
def average_distance() -> Derivation:
    """𝔼[d²] = q, whatever the errors' distribution."""
    errors = Errors(1, Q)
    e, C = errors.U, errors.Sigma
    inverse = C.adjugate() / C.det()
    return Derivation(
        f"for symbolic entries, with q = {Q}",
        (
            Line(
                r"\mathbb{E}[d^2] = \mathbb{E}[e\,C^{-1}e^\top]",
                errors.expect(e * C.adjugate() * e.T)[0] / C.det(),
            ),
            Line(
                r"\operatorname{trace}\bigl(C^{-1}\,\mathbb{E}[e^\top e]\bigr)",
                (inverse * errors.expect(e.T * e)).trace(),
                "A trace adds up the diagonal. Multiplied out, the two are the same sum.",
            ),
            Line(
                r"\operatorname{trace}(C^{-1}C) = q",
                sp.Integer(Q),
                r"$\mathbb{E}[e^\top e] = C$, and the identity has $q$ ones.",
                errors.mean_zero & Fact(errors.common.substitution),
            ),
        ),
    )


@cache
def biased_prediction() -> Derivation:
    """𝔼[eᵀe] = (1 + h₀)Σ + bᵀb, when the true means are not XB."""
    errors, w = Errors(N, Q), symbolic("w", 1, N)
    means, mean0, b = symbolic("m", N, Q), symbolic("t", 1, Q), symbolic("b", 1, Q)
    e, noise = (mean0 + errors.new) - w * (means + errors.U), errors.new - w * errors.U
    the_rest = errors.independent & errors.common & errors.new_independent & errors.new_common
    return Derivation(
        ENTRIES,
        (
            Line(r"\mathbb{E}[(Y_0 - x_0\hat B)^\top(Y_0 - x_0\hat B)]", errors.expect(e.T * e)),
            Line(
                r"\mathbb{E}[(b + \varepsilon_0 - V)^\top(b + \varepsilon_0 - V)]",
                errors.expect((b + noise).T * (b + noise)),
                "The **bias** $b$ is the true mean minus the average fit.",
                Fact(dict(zip(b, mean0 - w * means, strict=True))),
            ),
            Line(
                rf"b^\top b + {_COV}(\varepsilon_0 - V)",
                b.T * b + errors.cov(noise),
                "$b$ is not random, so the cross terms average to zero.",
                errors.mean_zero,
            ),
            Line(
                r"b^\top b + (1 + h_0)\,\Sigma",
                b.T * b + (1 + (w * w.T)[0]) * errors.Sigma,
                "The old formula is blind to $b$, and distant data may not reveal it.",
                Fact(the_rest.substitution, "the errors are as in lesson 4"),
            ),
        ),
    )


@cache
def bias_and_variance() -> Derivation:
    """𝔼(y₀ − ŷ)² = σ² + Var(ŷ) + bias², for any prediction ŷ."""
    errors, mu = Errors(1, 1), Matrix([[sp.Symbol("m")]])
    guess, e0, expect = errors.U, errors.new, errors.expect
    unrelated = errors.new_independent & Fact({expect(e0)[0]: sp.S.Zero}, "its error has mean zero")
    return Derivation(
        "for any ŷ that has a mean and a variance",
        (
            Line(r"\mathbb{E}[(y_0 - \hat y)^2]", expect((mu + e0 - guess) ** 2)),
            Line(
                r"\mathbb{E}[\varepsilon_0^2] + \mathbb{E}[(\hat y - \mu)^2]",
                expect(e0**2) + expect((guess - mu) ** 2),
                r"$y_0 = \mu + \varepsilon_0$, where $\mu$ is the true mean. "
                "The cross term averages to zero.",
                unrelated,
            ),
            Line(
                r"\new{\sigma^2} + \mean{\operatorname{Var}(\hat y)}"
                r" + (\mathbb{E}[\hat y] - \mu)^2",
                errors.Sigma + errors.cov(guess) + (expect(guess) - mu) ** 2,
                "A mean square is a variance plus a squared mean. That mean is the **bias**.",
                Fact((errors.new_common & unrelated).substitution),
            ),
        ),
    )


@cache
def best_shrinkage() -> Derivation:
    """𝔼(kβ̂ − β)² is least at k = β²/(β² + v), which is below 1."""
    errors, (k, beta) = Errors(1, 1), sp.symbols("k beta")
    estimate, v = beta + errors.U[0], errors.Sigma[0]
    return Derivation(
        "for every k, β and v",
        (
            Line(
                r"\mathbb{E}[(k\hat\beta - \beta)^2]",
                errors.expect(Matrix([[(k * estimate - beta) ** 2]]))[0],
            ),
            Line(
                r"\mean{k^2v} + (1 - k)^2\beta^2",
                k**2 * v + (1 - k) ** 2 * beta**2,
                r"Variance plus squared bias, as before. $\beta$ is the true coefficient.",
                Fact(
                    (errors.mean_zero & errors.common).substitution,
                    "the estimate is unbiased, with variance v",
                ),
            ),
            Line(
                r"(\beta^2 + v)\Bigl(k - \frac{\beta^2}{\beta^2 + v}\Bigr)^2"
                r" + \frac{\beta^2v}{\beta^2 + v}",
                (beta**2 + v) * (k - beta**2 / (beta**2 + v)) ** 2 + beta**2 * v / (beta**2 + v),
                r"Complete the square. The best $k$ is $\beta^2/(\beta^2 + v)$: always below 1.",
            ),
        ),
    )

"""Expectations of expressions in the errors, with every moment a free symbol.

Nothing is assumed here. Each assumption of the model is a `Fact` that a line must name to use.
"""

from itertools import product

import sympy as sp

from mvlesson.exact.proof import Fact
from mvlesson.exact.values import Matrix, Value


def symbolic(name: str, rows: int, columns: int) -> Value:
    return Matrix(rows, columns, lambda i, j: sp.Symbol(f"{name}_{i + 1}{j + 1}"))


def symmetric(name: str, size: int) -> Value:
    return Matrix(size, size, lambda i, j: sp.Symbol(f"{name}_{min(i, j) + 1}{max(i, j) + 1}"))


class Errors:
    """Rows U₁ … Uₙ of training errors, and the new case's row ε₀, for q outcomes."""

    def __init__(self, n: int, q: int) -> None:
        self.n, self.q = n, q
        self._all = symbolic("u", n + 1, q)
        self._means = symbolic("mu", n + 1, q)
        self._covariances = symmetric("c", (n + 1) * q)
        self.U, self.new = self._all[:n, :], self._all[n, :]
        self.rows = [self.U[i, :] for i in range(n)]
        self.Sigma = symmetric("sigma", q)

    def expect(self, value: Value) -> Value:
        """𝔼 of a matrix whose entries are at most quadratic in the errors."""
        return value.applyfunc(self._expect)

    def cov(self, a: Value, b: Value | None = None) -> Value:
        """Cov(a, b) = 𝔼[aᵀb] − 𝔼[a]ᵀ𝔼[b], for rows a and b."""
        b = a if b is None else b
        return (self.expect(a.T * b) - self.expect(a).T * self.expect(b)).expand()

    def assume(self, assumption: str, blocks: dict[tuple[int, int], Value]) -> Fact:
        """The fact that Cov(row i, row j) is the given matrix. Row n is the new case's."""
        q = self.q
        return Fact(
            {
                self._covariances[i * q + k, j * q + m]: block[k, m]
                for (i, j), block in blocks.items()
                for k, m in product(range(q), repeat=2)
            },
            assumption,
        )

    @property
    def mean_zero(self) -> Fact:
        return Fact(dict.fromkeys(self._means, sp.S.Zero), "the errors have mean zero")

    @property
    def independent(self) -> Fact:
        pairs = [(i, j) for i in range(self.n) for j in range(i)]
        return self.assume("the cases are independent", dict.fromkeys(pairs, 0 * self.Sigma))

    @property
    def common(self) -> Fact:
        blocks = {(i, i): self.Sigma for i in range(self.n)}
        return self.assume("every case has the same Σ", blocks)

    @property
    def new_independent(self) -> Fact:
        blocks = {(self.n, i): 0 * self.Sigma for i in range(self.n)}
        return self.assume("the new case is independent of the sample", blocks)

    @property
    def new_common(self) -> Fact:
        return self.assume("the new case has the same Σ", {(self.n, self.n): self.Sigma})

    def _expect(self, entry: Value) -> Value:
        total = []
        for powers, coefficient in sp.Poly(entry, *self._all).terms():
            match [k for k, power in enumerate(powers) for _ in range(power)]:
                case []:
                    moment = 1
                case [i]:
                    moment = self._means[i]
                case [i, j]:
                    moment = self._covariances[i, j] + self._means[i] * self._means[j]
                case _:
                    raise ValueError("Only first and second moments are defined.")
            total.append(coefficient * moment)
        return sp.Add(*total)

"""From a formula's terms to the columns of X, encoded once for the data and for every x₀."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from mvlesson.data import limits
from mvlesson.data.centring import Power, centred
from mvlesson.data.columns import Column
from mvlesson.data.expressions import Expr
from mvlesson.data.formula import Term, too_wide
from mvlesson.data.names import quoted
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

Data = Mapping[str, Array]


@dataclass(frozen=True)
class Polynomial:
    """R's poly(x, degree): orthonormal on the data, and kept so that x₀ gets the same basis."""

    centre: float
    scale: float
    alphas: tuple[float, ...]
    norms: tuple[float, ...]

    @classmethod
    def on(cls, x: Array, variable: Expr) -> "Polynomial":
        if len(np.unique(x)) <= variable.value:
            raise LessonError(f"{variable} needs more than {variable.value} different values.")
        centre, scale = float(np.median(x)), float(np.ptp(x))
        u = (x - centre) / scale
        alphas, norms = [], [math.sqrt(len(x))]
        before, now = np.zeros(len(x)), np.full(len(x), 1 / norms[0])
        for _ in range(variable.value):
            alphas.append(float(u @ now**2))
            following = (u - alphas[-1]) * now - norms[-1] * before
            norms.append(float(np.linalg.norm(following)))
            before, now = now, following / norms[-1]
        return cls(centre, scale, tuple(alphas), tuple(norms))

    def column(self, x: Array, degree: int) -> Array:
        u = (x - self.centre) / self.scale
        before, now = np.zeros(len(x)), np.full(len(x), 1 / self.norms[0])
        for k in range(degree):
            following = (u - self.alphas[k]) * now - self.norms[k] * before
            before, now = now, following / self.norms[k + 1]
        return now


@dataclass(frozen=True)
class Product:
    """One column of X: powers of numbers, times the indicators of some categories."""

    label: str
    powers: tuple[Power, ...]
    levels: tuple[tuple[str, int], ...]  # a factor's name, and the position of one of its levels

    @property
    def monomial(self) -> frozenset[tuple[Expr, int]]:
        return frozenset((power.base, power.exponent) for power in self.powers)


@dataclass(frozen=True, eq=False)
class Design:
    products: tuple[Product, ...]
    factors: Mapping[str, Column]
    polynomials: Mapping[Expr, Polynomial]

    def matrix(self, numbers: Data, codes: Data, rows: int) -> Array:
        """X, with its badly placed numbers centred: other coefficients, but the same fit."""
        X = np.empty((rows, len(self.products)), order="F")
        # The engine centres these itself, and needs their full size to spot a redundant column.
        plain = {p for p in self.products if self._left_to_the_engine(p)}
        with np.errstate(all="ignore"):
            for j, column in enumerate(self.products):
                X[:, j] = _indicator(column, codes)
                for power in column.powers:
                    X[:, j] *= self._values(power.base if column in plain else power.expr, numbers)
        return X

    def coefficients(self, fitted: Array) -> Array:
        """The coefficients of the formula's own columns, from those of `matrix`."""
        B = np.array(fitted)
        owed: dict[frozenset, list[tuple[Product, Array]]] = {}
        for column, b in zip(self.products, fitted, strict=True):
            if not self._left_to_the_engine(column):
                for monomial, weight in _lower_terms(column.powers):
                    owed.setdefault(monomial, []).append((column, weight * b))
        for monomial, debts in owed.items():
            # Spread each lower term over the columns that have its monomial, cell by cell.
            places = [j for j, p in enumerate(self.products) if p.monomial == monomial]
            names = list({name: 0 for j in places for name, _ in self.products[j].levels})
            cells = np.zeros((1, 0))
            if names:
                cells = np.unique([self.factors[name].values for name in names], axis=1).T
            codes, ones = dict(zip(names, cells.T, strict=True)), np.ones(len(cells))
            G = np.column_stack([ones * _indicator(self.products[j], codes) for j in places])
            total = sum(np.outer(ones * _indicator(column, codes), b) for column, b in debts)
            B[places] += np.linalg.lstsq(G, total)[0]
        return B

    def _left_to_the_engine(self, column: Product) -> bool:
        intercept = not (self.products[0].powers or self.products[0].levels)
        return intercept and not column.levels and [p.exponent for p in column.powers] == [1]

    def _values(self, expr: Expr, numbers: Data) -> Array:
        if expr.op != "basis":
            return expr.evaluate(numbers)
        variable = expr.args[0]
        return self.polynomials[variable].column(variable.args[0].evaluate(numbers), expr.value)


def encode(terms: Sequence[Term], columns: Mapping[str, Column], n: int) -> Design:
    """Treatment coding: a factor loses its first level when earlier terms already supply it."""
    factors = {
        name: columns[name].as_category()
        for name in dict.fromkeys(v.value for t in terms for v in t if _is_factor(v, columns))
    }
    for name, factor in factors.items():
        if len(factor.levels) < 2:
            raise LessonError(
                f"In the rows that are used, {quoted(name)} is always {quoted(factor.levels[0])}, "
                f"so it cannot be a predictor. {factor.note}".strip()
            )

    spans: dict[frozenset, list[frozenset[str]]] = {}  # a monomial's sets of factors
    blocks, p = [], 0
    for variables in (v for term in terms for v in _each_degree(term)):
        names = list(dict.fromkeys(v.value for v in variables if _is_factor(v, columns)))
        powers = Counter[Expr]()
        for variable in variables:
            powers.update({} if _is_factor(variable, columns) else variable.powers())
        earlier = spans.setdefault(frozenset(powers.items()), [])
        levels = {
            name: range(any(set(names) - {name} <= s for s in earlier), len(factors[name].levels))
            for name in names
        }
        earlier.append(frozenset(names))
        blocks.append((variables, powers, levels))
        p += math.prod(map(len, levels.values()))
        if p > limits.DESIGN_COLUMNS:
            largest = max(factors.values(), key=lambda f: len(f.levels), default=None)
            raise too_wide(
                f": {quoted(largest.name)} has {len(largest.levels):,} categories"
                if largest
                else ""
            )
    if n * p > limits.DESIGN_CELLS:
        raise LessonError(
            f"X would have {n:,} rows and {p} columns, which is over {limits.DESIGN_CELLS:,} "
            "entries. Use fewer terms, or a sample of the rows."
        )

    numbers = {name: column.values for name, column in columns.items()}
    polynomials = {
        v: Polynomial.on(v.args[0].evaluate(numbers), v)
        for v in {v for term in terms for v in term if v.op == "poly"}
    }
    placed = centred([(powers, frozenset(levels)) for _, powers, levels in blocks], spans, numbers)
    products = []
    for (variables, _, levels), centred_powers in zip(blocks, placed, strict=True):
        for chosen in product(*reversed(levels.values())):  # the first factor varies fastest
            level = dict(zip(levels, reversed(chosen), strict=True))
            label = ":".join(
                f"{v.value}[{factors[v.value].levels[level[v.value]]}]"
                if _is_factor(v, columns)
                else (f"{v.args[0]}[{v.value}]" if v.op == "basis" else str(v))
                for v in variables
            )
            products.append(Product(label or "(Intercept)", centred_powers, tuple(level.items())))
    return Design(tuple(products), factors, polynomials)


def _is_factor(variable: Expr, columns: Mapping[str, Column]) -> bool:
    if variable.op == "column":
        return columns[variable.value].kind == "category"
    return variable.op == "factor"


def _each_degree(term: Term) -> Iterator[Term]:
    """The term, with each poly(x, k) replaced in turn by each of its k basis columns."""
    choices = [
        [Expr("basis", (v,), k + 1) for k in range(v.value)] if v.op == "poly" else [v]
        for v in reversed(term)
    ]
    return (chosen[::-1] for chosen in product(*choices))


def _indicator(column: Product, codes: Data) -> Array | int:
    return math.prod(codes[name] == level for name, level in column.levels)


def _lower_terms(powers: Sequence[Power]) -> Iterator[tuple[frozenset, float]]:
    """Multiplying out the centred powers: every monomial but the leading one, with its weight."""
    for drops in product(*(range(power.depth + 1) for power in powers)):
        if any(drops):
            pairs = list(zip(powers, drops, strict=True))
            monomial = frozenset((p.base, p.exponent - i) for p, i in pairs if i < p.exponent)
            yield monomial, math.prod(math.comb(p.depth, i) * (-p.centre) ** i for p, i in pairs)

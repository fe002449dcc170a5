"""From a formula's terms to the columns of X, encoded once for the data and for every x₀."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from mvlesson.common.names import quoted
from mvlesson.data import limits
from mvlesson.data.files.columns import Column
from mvlesson.data.formulas.centring import Effects, Power, Spans, centred
from mvlesson.data.formulas.expressions import Expr, power
from mvlesson.data.formulas.formula import ModelFormula, too_wide
from mvlesson.errors import LessonError
from mvlesson.numeric.arrays import Array

Data = Mapping[str, Array]
Part = Expr | tuple[str, int]  # one column of a variable: numbers, or a factor's level


@dataclass(frozen=True)
class Polynomial:
    """R's poly(x, degree): orthonormal on the data, and kept so that x₀ gets the same basis."""

    centre: float
    scale: float
    alphas: tuple[float, ...]
    norms: tuple[float, ...]

    @classmethod
    def on(cls, x: Array, variable: Expr) -> "Polynomial":
        x = x[np.isfinite(x)]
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
        return frozenset((each.base, each.exponent) for each in self.powers)


@dataclass(frozen=True, eq=False)
class Regressors:
    """The columns of X, as rules that give them for any case."""

    products: tuple[Product, ...]
    factors: Mapping[str, Column]
    polynomials: Mapping[Expr, Polynomial]
    spans: Spans

    def matrix(self, numbers: Data, codes: Data, rows: int) -> Array:
        """X, with its badly placed numbers centred: other coefficients, but the same fit."""
        X = np.empty((rows, len(self.products)), order="F")
        # The engine centres these itself, and needs their full size to spot a redundant column.
        plain = {p for p in self.products if self._left_to_the_engine(p)}
        with np.errstate(all="ignore"):
            for j, column in enumerate(self.products):
                X[:, j] = _indicator(column, codes)
                for each in column.powers:
                    X[:, j] *= self._values(each.base if column in plain else each.expr, numbers)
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


def encode(
    formula: ModelFormula, columns: Mapping[str, Column], n: int, table: Mapping[str, Column]
) -> Regressors:
    """The columns of R's model.matrix. `columns` has the rows that are used, and `table` all."""
    variables = formula.variables
    factors = {v.value: columns[v.value].as_category() for v in variables if _is_factor(v, columns)}
    for name, factor in factors.items():
        if len(factor.levels) < 2:
            raise LessonError(
                f"In the rows that are used, {quoted(name)} is always {quoted(factor.levels[0])}, "
                f"so it cannot be a predictor. {factor.note}".strip()
            )
    terms = list(_coded(formula, columns, factors))
    _check_size(n, sum(math.prod(map(len, term)) for term in terms), factors)

    made: list[tuple[Sequence[Part], Counter[Expr], Effects]] = []
    spans: dict[frozenset, Effects] = {}
    for term in terms:
        effects = _effects(term)
        for backwards in product(*reversed(term)):  # the first variable varies fastest
            parts, powers = backwards[::-1], Counter[Expr]()
            for part in parts:
                powers.update(part.powers() if isinstance(part, Expr) else {})
            made.append((parts, powers, effects))
            monomial = frozenset(powers.items())
            spans[monomial] = effects | spans.get(monomial, Effects())

    numbers = {name: column.values for name, column in columns.items()}
    placed = centred([(powers, effects) for _, powers, effects in made], spans, numbers)
    products = tuple(
        Product(
            ":".join(_label(part, factors) for part in parts) or "(Intercept)",
            powers,
            tuple(part for part in parts if isinstance(part, tuple)),
        )
        for (parts, _, _), powers in zip(made, placed, strict=True)
    )
    everything = {name: table[name].values for name in columns}
    polynomials = {
        v: Polynomial.on(v.args[0].evaluate(everything), v) for v in variables if v.op == "poly"
    }
    return Regressors(products, factors, polynomials, spans)


def _coded(
    formula: ModelFormula, columns: Mapping[str, Column], factors: Mapping[str, Column]
) -> Iterator[list[Sequence[Part]]]:
    """For each term, the columns of each of its variables."""
    # Without an intercept, the first factor of all keeps its base level.
    has_constant = () in formula.terms
    for term, contrasts in zip(formula.terms, formula.contrasts, strict=True):
        coded: list[Sequence[Part]] = []
        for v, by_contrasts in zip(term, contrasts, strict=True):
            if _is_factor(v, columns):
                levels = range(by_contrasts and has_constant, len(factors[v.value].levels))
                coded.append([(v.value, level) for level in levels])
                has_constant = True
            elif v.op == "poly":
                coded.append([Expr("basis", (v,), k + 1) for k in range(v.value)])
            elif v.op == "raw":
                coded.append([power(v.args[0], k + 1) for k in range(v.value)])
            else:
                coded.append([v])
        once = [v.value for v in term if _is_factor(v, columns)] + [
            v for v in term if v.op == "poly"
        ]
        if twice := [name for name, count in Counter(once).items() if count > 1]:
            raise LessonError(f"{quoted(twice[0])} is twice in one term. Write it in one way only.")
        yield coded


def _effects(term: Sequence[Sequence[Part]]) -> Effects:
    firsts = [parts[0] for parts in term if isinstance(parts[0], tuple)]
    choices = [[{name}] if level else [{name}, set()] for name, level in firsts]
    return Effects(frozenset().union(*chosen) for chosen in product(*choices))


def _check_size(n: int, p: int, factors: Mapping[str, Column]) -> None:
    if p > limits.DESIGN_COLUMNS:
        largest = max(factors.values(), key=lambda f: len(f.levels), default=None)
        raise too_wide(
            f": {quoted(largest.name)} has {len(largest.levels):,} categories" if largest else ""
        )
    if n * p > limits.DESIGN_CELLS:
        raise LessonError(
            f"X would have {n:,} rows and {p} columns, which is over {limits.DESIGN_CELLS:,} "
            "entries. Use fewer terms, or a sample of the rows."
        )


def _label(part: Part, factors: Mapping[str, Column]) -> str:
    if isinstance(part, tuple):
        return f"{part[0]}[{factors[part[0]].levels[part[1]]}]"
    return f"{part.args[0]}[{part.value}]" if part.op == "basis" else str(part)


def _is_factor(variable: Expr, columns: Mapping[str, Column]) -> bool:
    if variable.op == "column":
        return columns[variable.value].kind == "category"
    return variable.op == "factor"


def _indicator(column: Product, codes: Data) -> Array | int:
    return math.prod(codes[name] == level for name, level in column.levels)


def _lower_terms(powers: Sequence[Power]) -> Iterator[tuple[frozenset, float]]:
    """Multiplying out the centred powers: every monomial but the leading one, with its weight."""
    for drops in product(*(range(each.depth + 1) for each in powers)):
        if any(drops):
            pairs = list(zip(powers, drops, strict=True))
            monomial = frozenset((p.base, p.exponent - i) for p, i in pairs if i < p.exponent)
            yield monomial, math.prod(math.comb(p.depth, i) * (-p.centre) ** i for p, i in pairs)

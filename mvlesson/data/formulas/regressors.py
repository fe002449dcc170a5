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
    """R's poly(x, degree), which is orthonormal on the data. It is kept to give x₀ the same basis.

    With u = (x − centre)/scale, the columns follow from P₀ = 1/norms[0] by the recurrence

        norms[k+1]·Pₖ₊₁ = (u − alphas[k])·Pₖ − norms[k]·Pₖ₋₁
    """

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
        """Returns X, with numbers that lie far from 0 centred. That changes B, but not the fit."""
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
        """Returns the coefficients of the formula's own columns, from those of `matrix`.

        A centred column such as (t − c)² is t² − 2ct + c². So its coefficient b adds −2cb to the
        coefficient of t, and c²b to the intercept.
        """
        B = np.array(fitted)
        additions: dict[frozenset, list[tuple[Product, Array]]] = {}
        for column, b in zip(self.products, fitted, strict=True):
            if not self._left_to_the_engine(column):
                for monomial, weight in _lower_terms(column.powers):
                    additions.setdefault(monomial, []).append((column, weight * b))
        for monomial, amounts in additions.items():
            places = [j for j, column in enumerate(self.products) if column.monomial == monomial]
            B[places] += self._shared_out(amounts, [self.products[j] for j in places])
        return B

    def _shared_out(self, amounts: list[tuple[Product, Array]], columns: list[Product]) -> Array:
        """Returns coefficients for the columns that add these amounts in each cell of the factors.

        A cell is a combination of levels that occurs in the data.
        """
        names = list(dict.fromkeys(name for column in columns for name, _ in column.levels))
        cells = np.zeros((1, 0))
        if names:
            cells = np.unique([self.factors[name].values for name in names], axis=1).T
        codes = dict(zip(names, cells.T, strict=True))
        ones = np.ones(len(cells))
        indicators = np.column_stack([ones * _indicator(column, codes) for column in columns])
        total = sum(np.outer(ones * _indicator(column, codes), b) for column, b in amounts)
        return np.asarray(np.linalg.lstsq(indicators, total)[0])

    def _left_to_the_engine(self, column: Product) -> bool:
        """Returns whether a column is a plain number in a model with an intercept."""
        first = self.products[0]
        has_intercept = not (first.powers or first.levels)
        is_linear = len(column.powers) == 1 and column.powers[0].exponent == 1
        return has_intercept and is_linear and not column.levels

    def _values(self, expr: Expr, numbers: Data) -> Array:
        if expr.op != "basis":
            return expr.evaluate(numbers)
        variable = expr.args[0]
        return self.polynomials[variable].column(variable.args[0].evaluate(numbers), expr.value)


def encode(
    formula: ModelFormula, columns: Mapping[str, Column], n: int, table: Mapping[str, Column]
) -> Regressors:
    """Returns R's model.matrix as rules. `columns` has the n rows that are used, `table` all."""
    factors = _factors(formula, columns)
    terms = list(_coded(formula, factors, columns))
    _check_size(n, sum(math.prod(map(len, term)) for term in terms), factors)

    parts_of_each: list[tuple[Part, ...]] = []
    shapes: list[tuple[Counter[Expr], Effects]] = []
    spans: dict[frozenset, Effects] = {}
    for term in terms:
        effects = _effects(term)
        for backwards in product(*reversed(term)):  # As in R, the first variable varies fastest.
            parts = backwards[::-1]
            powers = _powers(parts)
            parts_of_each.append(parts)
            shapes.append((powers, effects))
            monomial = frozenset(powers.items())
            spans[monomial] = effects | spans.get(monomial, Effects())

    numbers = {name: column.values for name, column in columns.items()}
    products = []
    for parts, placed in zip(parts_of_each, centred(shapes, spans, numbers), strict=True):
        label = ":".join(_label(part, factors) for part in parts) or "(Intercept)"
        levels = tuple(part for part in parts if isinstance(part, tuple))
        products.append(Product(label, placed, levels))

    every_row = {name: table[name].values for name in columns}
    polynomials = {}
    for variable in formula.variables:
        if variable.op == "poly":
            polynomials[variable] = Polynomial.on(variable.args[0].evaluate(every_row), variable)
    return Regressors(tuple(products), factors, polynomials, spans)


def _factors(formula: ModelFormula, columns: Mapping[str, Column]) -> dict[str, Column]:
    """Returns the predictors that are categories, by name. Each must have two levels or more."""
    names = [variable.value for variable in formula.variables if _is_factor(variable, columns)]
    factors = {name: columns[name].as_category() for name in names}
    for name, factor in factors.items():
        if len(factor.levels) < 2:
            raise LessonError(
                f"In the rows that are used, {quoted(name)} is always {quoted(factor.levels[0])}, "
                f"so it cannot be a predictor. {factor.note}".strip()
            )
    return factors


def _powers(parts: Sequence[Part]) -> Counter[Expr]:
    """Returns the exponent of each number in a product."""
    powers = Counter[Expr]()
    for part in parts:
        if isinstance(part, Expr):
            powers.update(part.powers())
    return powers


def _coded(
    formula: ModelFormula, factors: Mapping[str, Column], columns: Mapping[str, Column]
) -> Iterator[list[Sequence[Part]]]:
    """Yields, for each term, the columns of each of its variables."""
    # Without an intercept, the first factor of all keeps its base level.
    has_constant = () in formula.terms
    for term, contrasts in zip(formula.terms, formula.contrasts, strict=True):
        coded: list[Sequence[Part]] = []
        for variable, by_contrasts in zip(term, contrasts, strict=True):
            if _is_factor(variable, columns):
                first = 1 if by_contrasts and has_constant else 0
                levels = range(first, len(factors[variable.value].levels))
                coded.append([(variable.value, level) for level in levels])
                has_constant = True
            elif variable.op == "poly":
                coded.append([Expr("basis", (variable,), k + 1) for k in range(variable.value)])
            elif variable.op == "raw":
                coded.append([power(variable.args[0], k + 1) for k in range(variable.value)])
            else:
                coded.append([variable])
        _check_for_repeats(term, columns)
        yield coded


def _check_for_repeats(term: Sequence[Expr], columns: Mapping[str, Column]) -> None:
    """Refuses a term such as g:factor(g), which multiplies a factor or a poly() by itself."""
    factors = [variable.value for variable in term if _is_factor(variable, columns)]
    polynomials = [variable for variable in term if variable.op == "poly"]
    for name, count in Counter([*factors, *polynomials]).items():
        if count > 1:
            raise LessonError(f"{quoted(name)} is twice in one term. Write it in one way only.")


def _effects(term: Sequence[Sequence[Part]]) -> Effects:
    """Returns the effects that a term spans. A factor with its base level may be in or out."""
    ways_for_each: list[list[set[str]]] = []
    for parts in term:
        if isinstance(parts[0], tuple):
            name, first_level = parts[0]
            ways_for_each.append([{name}, set()] if first_level == 0 else [{name}])
    return Effects(frozenset().union(*ways) for ways in product(*ways_for_each))


def _check_size(n: int, p: int, factors: Mapping[str, Column]) -> None:
    if p > limits.DESIGN_COLUMNS:
        if not factors:
            raise too_wide("")
        largest = max(factors.values(), key=lambda factor: len(factor.levels))
        raise too_wide(f": {quoted(largest.name)} has {len(largest.levels):,} categories")
    if n * p > limits.DESIGN_CELLS:
        raise LessonError(
            f"X would have {n:,} rows and {p} columns, which is over {limits.DESIGN_CELLS:,} "
            "entries. Use fewer terms, or a sample of the rows."
        )


def _label(part: Part, factors: Mapping[str, Column]) -> str:
    if isinstance(part, tuple):
        name, level = part
        return f"{name}[{factors[name].levels[level]}]"
    return f"{part.args[0]}[{part.value}]" if part.op == "basis" else str(part)


def _is_factor(variable: Expr, columns: Mapping[str, Column]) -> bool:
    if variable.op == "column":
        return columns[variable.value].kind == "category"
    return variable.op == "factor"


def _indicator(column: Product, codes: Data) -> Array | int:
    return math.prod(codes[name] == level for name, level in column.levels)


def _lower_terms(powers: Sequence[Power]) -> Iterator[tuple[frozenset, float]]:
    """Multiplies out centred powers. Yields each monomial but the leading one, with its weight.

    By the binomial theorem, (x − c)^d has the term C(d, i)·(−c)^i·x^(d − i) for each drop i.
    """
    for drops in product(*(range(each.depth + 1) for each in powers)):
        if not any(drops):
            continue
        monomial, weight = set(), 1.0
        for each, drop in zip(powers, drops, strict=True):
            weight *= math.comb(each.depth, drop) * (-each.centre) ** drop
            if drop < each.exponent:
                monomial.add((each.base, each.exponent - drop))
        yield frozenset(monomial), weight

"""The columns of X, written in numpy and in R for the downloaded scripts."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import combinations

import numpy as np

from mvlesson.data.fitting.model import Model
from mvlesson.data.formulas.centring import Power
from mvlesson.data.formulas.regressors import Product
from mvlesson.data.numerals import plain

_NUMPY_POLY = '''

def poly(x, k, centre, scale, alphas, norms):
    """Column k of R's poly(), by the recurrence that makes it orthonormal on the data."""
    before, now = 0, 1 / norms[0]
    for j in range(k):
        following = ((x - centre) / scale - alphas[j]) * now - norms[j] * before
        before, now = now, following / norms[j + 1]
    return now


polynomials = [
{}]
'''


def numpy_poly(model: Model) -> str:
    """What poly() needs, if the model has it."""
    constants = "".join(
        f"    {(p.centre, p.scale, p.alphas, p.norms)},\n"
        for p in model.regressors.polynomials.values()
    )
    return constants and _NUMPY_POLY.format(constants)


def numpy_column(model: Model, column: Product) -> str:
    def write(power: Power) -> str:
        if power.base.op != "basis":
            text = power.expr.write("d[{!r}]".format, "numpy")
            return f"({text})" if power.expr.op in ("+", "-") else text
        variable = power.base.args[0]
        x = variable.args[0].write("d[{!r}]".format, "numpy")
        which = list(model.regressors.polynomials).index(variable)
        return f"poly({x}, {power.base.value}, *polynomials[{which}])"

    parts = [write(power) for power in column.powers]
    parts += [f"(d[{name!r}] == {level_in_data(model, name, i)!r})" for name, i in column.levels]
    return " * ".join(parts) or "1"


def r_terms(model: Model, names: Mapping[str, str]) -> list[str]:
    """With every term that an interaction implies, or R may code a factor too narrowly.

    Where the model lacks such a term, or centres it differently, each level is spelt out.
    """

    def factor(name: str) -> str:
        return names[name] if model.columns[name].kind == "category" else f"factor({names[name]})"

    products = model.regressors.products
    centrings = Counter(monomial for monomial, _ in {(p.monomial, p.powers) for p in products})
    terms: dict[tuple[frozenset, frozenset], str] = {}
    for column in products:
        numbers = [
            _r_variable(model, power, names) for power in column.powers if power.expr.columns
        ]
        factors = [name for name, _ in column.levels]
        implied = [c for size in range(len(factors) + 1) for c in combinations(factors, size)]
        is_spanned = set(map(frozenset, implied)) <= model.regressors.spans[column.monomial]
        if is_spanned and centrings[column.monomial] == 1:
            for chosen in implied:
                text = ":".join([*numbers, *map(factor, chosen)])
                terms.setdefault((column.monomial, frozenset(chosen)), text)
        else:
            numbers += [
                f"as.numeric({names[name]} == {r_literal(level_in_data(model, name, i))})"
                for name, i in column.levels
            ]
            terms[column.monomial, frozenset(column.levels)] = ":".join(numbers)
    written = list(dict.fromkeys(terms.values()))
    return [term for term in written if term] or ["1"] if "" in written else ["0", *written]


def _r_variable(model: Model, power: Power, names: Mapping[str, str]) -> str:
    if power.base.op != "basis":
        return power.expr.in_formula(names.__getitem__, "R")
    variable = power.base.args[0]
    if not model.rows_dropped:
        return variable.write(names.__getitem__, "R")
    # The basis was built on rows that the script does not have.
    p, x = model.regressors.polynomials[variable], variable.args[0].write(names.__getitem__, "R")
    alpha, norm2 = (", ".join(map(plain, v)) for v in (p.alphas, np.cumprod([1, *p.norms]) ** 2))
    return (
        f"poly(({x} - {plain(p.centre)}) / {plain(p.scale)}, degree = {variable.value}, "
        f"coefs = list(alpha = c({alpha}), norm2 = c({norm2})))"
    )


def level_in_data(model: Model, name: str, position: float) -> str | float:
    """A factor's level as the data have it: a number stays a number."""
    column, factor = model.columns[name], model.regressors.factors[name]
    if column.kind == "category":
        return column.text(position)
    return float(column.values[(factor.values == position).argmax()])


def r_literal(value: str | float) -> str:
    if not isinstance(value, str):
        return plain(value)
    escaped = re.sub(r'(["\\])', r"\\\1", value)
    return '"' + re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", escaped) + '"'

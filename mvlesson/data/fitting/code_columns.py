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
    """The function and the constants that poly() needs, or "" if the model has no poly()."""
    polynomials = model.regressors.polynomials.values()
    if not polynomials:
        return ""
    lines = [f"    {(p.centre, p.scale, p.alphas, p.norms)},\n" for p in polynomials]
    return _NUMPY_POLY.format("".join(lines))


def numpy_column(model: Model, column: Product) -> str:
    """One column of X, as an expression in the dict of data, d."""
    parts = [_numpy_variable(model, power) for power in column.powers]
    parts += [f"(d[{name!r}] == {level_in_data(model, name, i)!r})" for name, i in column.levels]
    return " * ".join(parts) or "1"


def _numpy_variable(model: Model, power: Power) -> str:
    if power.base.op != "basis":
        text = power.expr.write("d[{!r}]".format, "numpy")
        return f"({text})" if power.expr.op in ("+", "-") else text
    variable = power.base.args[0]
    x = variable.args[0].write("d[{!r}]".format, "numpy")
    which = list(model.regressors.polynomials).index(variable)
    return f"poly({x}, {power.base.value}, *polynomials[{which}])"


def r_terms(model: Model, names: Mapping[str, str]) -> list[str]:
    """The terms of an R formula that spans the same columns. `names` has R's name for each column.

    R may give a factor too few columns unless every term that an interaction implies is written.
    Where the model lacks such a term, or centres it differently, each level is spelt out instead.
    """
    products = model.regressors.products
    centrings = Counter(monomial for monomial, _ in {(p.monomial, p.powers) for p in products})
    terms: dict[tuple[frozenset, frozenset], str] = {}
    for column in products:
        numbers = [_r_variable(model, p, names) for p in column.powers if p.expr.columns]
        implied = _subsets([name for name, _ in column.levels])
        is_spanned = set(map(frozenset, implied)) <= model.regressors.spans[column.monomial]
        if is_spanned and centrings[column.monomial] == 1:
            for subset in implied:
                factors = [_r_factor(model, name, names) for name in subset]
                terms.setdefault((column.monomial, frozenset(subset)), ":".join(numbers + factors))
        else:
            for name, i in column.levels:
                level = r_literal(level_in_data(model, name, i))
                numbers.append(f"as.numeric({names[name]} == {level})")
            terms[column.monomial, frozenset(column.levels)] = ":".join(numbers)
    written = list(dict.fromkeys(terms.values()))
    if "" not in written:  # The empty term is the intercept.
        return ["0", *written]
    written.remove("")
    return written or ["1"]


def _subsets(names: list[str]) -> list[tuple[str, ...]]:
    return [subset for size in range(len(names) + 1) for subset in combinations(names, size)]


def _r_factor(model: Model, name: str, names: Mapping[str, str]) -> str:
    return names[name] if model.columns[name].kind == "category" else f"factor({names[name]})"


def _r_variable(model: Model, power: Power, names: Mapping[str, str]) -> str:
    if power.base.op != "basis":
        return power.expr.in_formula(names.__getitem__, "R")
    variable = power.base.args[0]
    if not model.rows_dropped:
        return variable.write(names.__getitem__, "R")
    # The basis was built on rows that the script does not have, so its constants are given.
    p = model.regressors.polynomials[variable]
    x = variable.args[0].write(names.__getitem__, "R")
    alpha = ", ".join(map(plain, p.alphas))
    norm2 = ", ".join(map(plain, np.cumprod([1, *p.norms]) ** 2))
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
    """The value as R code, in ASCII."""
    if not isinstance(value, str):
        return plain(value)
    escaped = re.sub(r'(["\\])', r"\\\1", value)
    return '"' + re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08x}", escaped) + '"'

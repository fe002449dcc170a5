"""A derivation takes facts on trust. Those that are results are checked here against numpy."""

import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose

from mvlesson.exact.moments import symbolic
from mvlesson.exact.terms import Constant
from mvlesson.lesson.exact import Sum, i, m, mat, one, two
from mvlesson.practice.kinds import derivations
from mvlesson.practice.kinds.draw import Draw

X = np.array([[1, 0, 3], [1, 1, 1], [1, 3, 4], [1, 4, 1], [1, 7, 5], [1, 9, 2]], dtype=float)
x0, x, n = np.array([[1.0, 5, 7]]), X[:, 1], len(X)


def fitted(X, Y):
    return np.linalg.lstsq(X, Y)[0]


def asserted(fact, known):
    """The right side of each of its equations, with numbers for the symbols."""
    numbers = {}
    for term, given in known.items():
        symbol = term.value({})
        if isinstance(symbol, sp.MatrixBase):
            numbers |= zip(symbol, map(sp.Float, np.ravel(given)), strict=True)
        else:
            numbers[symbol] = sp.ImmutableMatrix(given) if symbol.is_Matrix else sp.Float(given)
    return [np.array(b.value({}).xreplace(numbers).doit(), float) for _, b in fact.equations]


def test_least_squares_and_its_weights():
    Y, v = np.c_[x**2, np.cos(x)], np.arange(1.0, n + 1)
    known = {mat.X: X, mat.Y: Y, mat.x0: x0, mat.D: np.diag(v)}
    assert_allclose(asserted(mat.least_squares, known), [fitted(X, Y)])
    assert_allclose(asserted(mat.weights, known), [x0 @ fitted(X, np.eye(n))])
    scale = np.diag(v**-0.5)
    assert_allclose(asserted(mat.weighted_fit, known), [x0 @ fitted(scale @ X, scale)])


def test_m_makes_the_residuals():
    small, design = X[:3, 1:], Constant("X", symbolic("design", 3, 2))
    M = asserted(m.residual_maker, {m.n: 3, m.p: 2, design: small})
    assert_allclose(M, [np.eye(3) - small @ fitted(small, np.eye(3))])


def test_the_cross_products_of_a_line():
    known = {one.n: n, Sum(one.x[i]): x.sum(), Sum(one.x[i] ** 2): x @ x}
    assert_allclose(asserted(one.rows_of_X, known), [X[:, :2].T @ X[:, :2]])


def test_an_intercept_splits_the_cross_products_into_means_and_covariances():
    means = X[:, 1:].mean(axis=0)
    known = {two.n: n, two.g: x0[0, 1:] - means, two.C: np.cov(X[:, 1:].T)}
    XtX, row = asserted(two.intercept, known | {Constant("m", symbolic("mean", 1, 2)): means})
    assert_allclose(XtX, X.T @ X)
    assert_allclose(row, x0)


@pytest.mark.parametrize("argument", [derivations._coefficients, derivations._centred])
def test_the_moments_of_a_line_that_practice_quotes(argument):
    d, sigma = derivations, 3
    a, b = fitted(X[:, :2], np.eye(n))  # each estimate's weights on the cases
    weights = {d.alpha: a, d.beta: b, d.ybar: np.full(n, 1 / n)}
    true = {d.Cov(u, v).value({}): weights[u] @ weights[v] for u in weights for v in weights}
    known = {d.sigma: sigma, d.n: n, d.xbar: x.mean(), d.Sxx: n * x.var()}
    for fact in argument(Draw("any")).facts:
        [(moment, _)] = fact.equations
        assert_allclose(asserted(fact, known), sigma**2 * true[moment.value({})], atol=1e-12)

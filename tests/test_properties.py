"""What must hold for any design, on random rational ones."""

import numpy as np
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

from mvlesson import exact
from mvlesson.numeric import fit


def tenths(*shape):
    return arrays(int, shape, elements=st.integers(-50, 50), fill=st.nothing()).map(
        lambda a: a / 10
    )


@st.composite
def regressions(draw):
    p, q = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    n = p + draw(st.integers(1, 6))
    X, Y, x0 = draw(tenths(n, p)), draw(tenths(n, q)), draw(tenths(p))
    if draw(st.booleans()):
        X[:, 0] = 1
    assume(np.linalg.matrix_rank(X) == p)
    return X, Y, x0


def close(found, expected):
    expected = np.array(expected, dtype=float)
    assert_allclose(found, expected, rtol=1e-8, atol=1e-9 * (1 + abs(expected).max()))


@given(regressions())
def test_the_engines_agree(regression):
    X, Y, x0 = regression
    givens = {"X": exact.matrix(X), "Y": exact.matrix(Y), "x0": exact.row(*x0)}
    worked = exact.work(exact.REGRESSION, givens | {"m": exact.rational(3)})
    model = fit(X, Y)
    point = model.at(x0)
    close(model.coefficients, worked["B"])
    close(model.S, worked["S"])
    close([point.fitted], worked["fitted"])
    close(point.h0, worked["h0"])
    close(point.mean.covariance, worked["mean_cov"])
    close(point.new.covariance, worked["prediction_cov"])
    close(point.average_of(3).covariance, worked["average_cov"])


@given(regressions(), tenths(3, 3))
def test_new_minus_mean_is_sigma(regression, root):
    X, Y, x0 = regression
    root = root[: Y.shape[1]]
    point = fit(X, Y, Sigma=root @ root.T).at(x0)
    assume(point.h0 < 1e4)
    close(point.new.covariance - point.mean.covariance, root @ root.T)


@given(regressions(), tenths(4, 4))
def test_recoding_the_predictors_changes_no_prediction(regression, mixing):
    X, Y, x0 = regression
    recode = mixing[: len(x0), : len(x0)] + 6 * np.eye(len(x0))
    assume(np.linalg.cond(recode) < 100)
    before, after = fit(X, Y).at(x0), fit(X @ recode, Y).at(x0 @ recode)
    close(after.fitted, before.fitted)
    close(after.new.covariance, before.new.covariance)


@given(regressions())
def test_a_redundant_column_changes_no_estimable_prediction(regression):
    X, Y, x0 = regression
    before = fit(X, Y).at(x0)
    after = fit(np.column_stack([X, 0.3 * X.sum(axis=1)]), Y).at([*x0, 0.3 * x0.sum()])
    close(after.fitted, before.fitted)
    close(after.new.covariance, before.new.covariance)

"""Every number of the three worked examples, from both engines."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mvlesson import exact
from mvlesson.exact import matrix, rational, row
from mvlesson.exact.examples import INTERCEPT_ONLY, PLUG_IN, TWO_OUTCOME
from mvlesson.numeric import fit

PRINTED = {
    "two outcomes": {
        "XtX": [[5, 0], [0, 10]],
        "XtX_inv": [[0.2, 0], [0, 0.1]],
        "fitted": [[12, 19]],
        "h0": 0.3,
        "mean_cov": [[1.2, 0.3], [0.3, 2.7]],
        "prediction_cov": [[5.2, 1.3], [1.3, 11.7]],
    },
    "intercept only": {
        "XtX": [[4]],
        "h0": 0.25,
        "mean_cov": [[1, 0.5], [0.5, 4]],
        "prediction_cov": [[5, 2.5], [2.5, 20]],
    },
    "plug-in": {
        "df": 6,
        "S": [[4, 1], [1, 6]],
        "fitted": [[5, 2]],
        "h0": 0.45,
        "mean_cov": [[1.8, 0.45], [0.45, 2.7]],
        "prediction_cov": [[5.8, 1.45], [1.45, 8.7]],
    },
}
GIVENS = {"two outcomes": TWO_OUTCOME, "intercept only": INTERCEPT_ONLY, "plug-in": PLUG_IN}


def plug_in_model():
    """A design with no intercept, and outcomes, that have exactly the example's summaries."""
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(8, 4))).Q
    X = basis[:, :2] @ np.linalg.cholesky(np.linalg.inv([[0.25, -0.05], [-0.05, 0.10]])).T
    return fit(X, X @ [[1, 0], [2, 1]] + basis[:, 2:] @ np.linalg.cholesky([[24, 6], [6, 36]]).T)


@pytest.mark.parametrize("name", PRINTED)
def test_exact(name):
    worked = exact.work(exact.REGRESSION, GIVENS[name])
    for step, printed in PRINTED[name].items():
        assert worked[step] == (matrix if isinstance(printed, list) else rational)(printed), step


@pytest.mark.parametrize("name", PRINTED)
def test_numeric(name):
    X = np.vander(np.arange(-2, 3), 2, increasing=True)
    model, x0 = {
        "two outcomes": (fit(X, X @ [[10, 20], [2, -1]], Sigma=[[4, 1], [1, 9]]), [1, 1]),
        "intercept only": (fit(np.ones(4), np.ones((4, 2)), Sigma=[[4, 2], [2, 16]]), [1]),
        "plug-in": (plug_in_model(), [1, 2]),
    }[name]
    point = model.at(x0)
    found = {"df": model.df, "S": model.S, "fitted": [point.fitted], "h0": point.h0}
    found |= {"mean_cov": point.mean.covariance, "prediction_cov": point.new.covariance}
    for step in found.keys() & PRINTED[name].keys():
        assert_allclose(found[step], PRINTED[name][step], rtol=1e-12, err_msg=step)


def test_hotelling_radius_of_the_plug_in_example():
    assert plug_in_model().at([1, 2]).new.region().radius2 == pytest.approx(13.887, abs=5e-4)


def test_the_cross_term_slip_is_carried_into_later_steps():
    worked = exact.work(exact.REGRESSION, PLUG_IN)
    slipped = worked.by("h0", worked.step("h0").slips["cross-term-once"])
    assert slipped["h0"] == rational("0.55")
    assert slipped["mean_cov"] == matrix([[2.2, 0.55], [0.55, 3.3]])


def test_a_solution_keeps_the_terms_in_order():
    worked = exact.work(exact.REGRESSION, PLUG_IN | {"x0": row(1, 2)})
    assert worked.step("h0").solution(worked.values).endswith("0.25 - 0.1 - 0.1 + 0.4 = 0.45")

"""Both engines against R's least squares and NIST's certified values."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mvlesson import exact
from mvlesson.errors import LessonError
from mvlesson.numeric import fit
from tests.reference import FITS, NIST, correct_digits, nist


def design(frame, terms):
    def column(term):
        name, _, level = term.rstrip("]").partition("[")
        if term == "(Intercept)":
            return np.ones(len(frame))
        return frame[name].astype(str) == level if level else frame[name]

    return np.column_stack([column(term) for term in terms]).astype(float)


@pytest.mark.parametrize("name", FITS)
def test_numeric_agrees_with_r(reference, name):
    case = json.loads((reference / "fits" / f"{name}.json").read_text())
    frame = pd.read_csv(reference / "data" / case["data"])
    frame = frame.dropna(subset=case["outcomes"] + case["predictors"])
    terms, level = case["coefficients"], case["level"]
    weights = frame[case["weights"]] if "weights" in case else None
    model = fit(design(frame, terms), frame[case["outcomes"]], weights=weights)

    assert (model.n, model.rank, model.df) == (case["n"], case["rank"], case["df"])
    assert_allclose(model.S, case["S"], rtol=1e-9)
    if case["coefficients_unique"]:
        assert_allclose(model.coefficients, list(terms.values()), rtol=1e-9)
    for expected in case["points"]:
        x0 = design(pd.DataFrame([expected["at"]]), terms)
        if expected["fitted"] is None:
            with pytest.raises(LessonError, match="not estimable"):
                model.at(x0)
            continue
        point = model.at(x0, weight=expected.get("weight"))
        found = {"fitted": point.fitted, "h0": point.h0}
        for word, target in (("mean", point.mean), ("prediction", point.new)):
            found[f"{word}_interval"] = target.interval(level)
            found[f"{word}_region_radius2"] = target.multiplier * target.region(level).radius2
            found[f"simultaneous_{word}"] = target.region(level).shadows
        for key, value in found.items():
            assert_allclose(value, expected[key], rtol=1e-9, err_msg=key)


@pytest.mark.parametrize("name", NIST)
def test_numeric_digits_on_nist(reference, name):
    X, Y, certified = nist(reference, name)
    model = fit(np.array(X, dtype=float), np.array(Y, dtype=float))
    assert model.rank == X.cols
    assert correct_digits(model.coefficients[:, 0], certified) >= (5 if name == "Wampler5" else 7)


@pytest.mark.parametrize("name", NIST)
def test_exact_digits_on_nist(reference, name):
    X, Y, certified = nist(reference, name)
    assert correct_digits(exact.work(exact.REGRESSION, {"X": X, "Y": Y})["B"], certified) >= 14

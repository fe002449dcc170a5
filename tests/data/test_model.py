import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mvlesson import exact
from mvlesson.course import ASSETS
from mvlesson.data import fit_table
from mvlesson.errors import LessonError

SECOND, DAY, YEAR = 1000, 86_400_000, 31_536_000_000
# Each formula's columns, written out. g is 1 for the second of two groups.
DESIGNS = {
    "t": "1 t",
    "0 + t": "t",
    "t + I(t^2)": "1 t tt",
    "t + I(t^2) + I(t^3)": "1 t tt ttt",
    "poly(t, 2, raw = TRUE)": "1 t tt",
    "0 + t + I(t^2)": "t tt",
    "t * x": "1 t x tx",
    "x + t:x": "1 x tx",
    "t * g": "1 t g tg",
    "0 + g + t": "h g t",
    "0 + g + g:t": "h g th tg",
    "g / t": "1 g th tg",
    "t + t:g": "1 t tg",
    "(t + I(t^2)) * g": "1 t tt g tg ttg",
}


@pytest.mark.parametrize("side", DESIGNS)
@pytest.mark.parametrize(
    "start, span", [(2000, 24), *((1_700_000_000_000, span) for span in (SECOND, DAY, YEAR))]
)
def test_years_and_timestamps_agree_with_the_exact_engine(side, start, span):
    rng = np.random.default_rng(5)
    t, x, g = start + rng.integers(0, span, 21), rng.integers(1, 9, 21), np.arange(21) % 2
    Y = (10 * (t - start) / span + x + 3 * g + rng.normal(size=(2, 21))).round(2).T[:20]
    frame = pd.DataFrame({"t": t, "x": x, "g": np.where(g, "b", "a")})
    model = fit_table(frame[:20].assign(y=Y[:, 0], z=Y[:, 1]), f"y + z ~ {side}")
    point = model.at(frame.loc[20, list(model.predictors)])

    letters = {"1": g**0, "t": t, "x": x, "g": g, "h": 1 - g}
    rows = [
        [math.prod(int(letters[letter][i]) for letter in term) for term in DESIGNS[side].split()]
        for i in range(21)
    ]
    givens = {"X": exact.matrix(rows[:20]), "Y": exact.matrix(Y), "x0": exact.row(*rows[20])}
    right = exact.work(exact.REGRESSION, givens)
    found = {"B": model.coefficients, "S": model.S, "fitted": [point.fitted], "h0": point.h0}
    for name, value in found.items():
        assert_allclose(value, np.array(right[name], dtype=float), rtol=1e-8, err_msg=name)


def test_the_same_time_in_two_units_is_seen_to_be_redundant():
    ms = 1_700_000_000_000 + np.arange(20) ** 2 * 7001
    model = fit_table(pd.DataFrame({"y": np.arange(20) % 3, "ms": ms, "d": ms / DAY}), "y ~ ms + d")
    assert model.df == 18
    assert "Only 2 of the 3 columns" in model.notes[0]


def test_rows_are_left_out_only_for_the_models_own_columns():
    file = ASSETS / "data" / "penguins.csv"
    assert fit_table(file, "year ~ species").rows_dropped == 0
    model = fit_table(file, "body_mass_g ~ sex")
    assert (model.n, model.rows_dropped) == (333, 11)
    assert "“body_mass_g” in rows 5 and 273; “sex” in rows 5, 10, 11" in model.notes[0]


def test_a_category_seen_only_in_incomplete_rows_is_unseen():
    model = fit_table(b"y,g\n,a\n1,b\n2,b\n4,c\n6,c\n", "y ~ g")
    assert model.at({"g": "C"}).fitted == pytest.approx(5)
    with pytest.raises(LessonError, match="categories are “b” and “c”"):
        model.at({"g": "a"})


def test_extrapolation_is_named_even_when_hidden(mtcars):
    model = fit_table(mtcars, "mpg ~ wt + disp")
    assert (
        "wt = 6 is outside the data (1.513 to 5.424)"
        in model.at({"wt": 6, "disp": 400}).extrapolation
    )
    hidden = model.at({"wt": 2, "disp": 400}).extrapolation
    assert "Hidden" in hidden and "is 1.01" in hidden and "is 0.199" in hidden
    assert not any(
        model.at(case).extrapolation for case in mtcars[["wt", "disp"]].to_dict("records")
    )


@pytest.mark.parametrize(
    "case, message",
    [
        ({}, "needs a value for “wt”"),
        ({"wgt": 4}, "Did you mean “wt”"),
        ({"wt": 4, "hp": 100}, "no predictor called “hp”"),
        ({"wt": 4, "WT": 3}, "twice"),
        ({"wt": "heavy"}, "needs a number, not “heavy”"),
        ({"wt": float("nan")}, "needs a number"),
        ({"wt": "1e999"}, "needs a number"),
        ({"wt": [3, 4]}, "needs a number"),
        ({"wt": "3,250"}, "decimals or thousands"),
        ({"wt": 0}, r"“log\(wt\)” has no finite value"),
        ({"wt": 1e300}, "overflow"),
        ([1, 4], "must name each predictor"),
    ],
)
def test_a_bad_x0_is_refused(mtcars, case, message):
    with pytest.raises(LessonError, match=message):
        fit_table(mtcars, "mpg ~ wt + log(wt)").at(case)


def test_a_frames_types_are_respected_and_the_frame_is_left_alone():
    frame = pd.DataFrame(
        {
            "y": pd.array([1, 3, 2, 8, None, 5, 7, 6], dtype="Int64"),
            "dose": pd.Categorical([2, 1, 2, 1, 1, 2, None, 1], categories=[2, 1, 9]),
            "ill": [True, False, False, True, True, False, True, True],
            "day": pd.date_range("1970-01-03", periods=8),
        }
    )
    before = frame.copy()
    model = fit_table(frame, "y ~ dose + ill + day")
    assert model.terms == ["(Intercept)", "dose[1]", "ill[TRUE]", "day"]
    assert model.rows_dropped == 2
    point = model.at({"dose": 1, "ill": True, "day": pd.Timestamp("1970-01-11")})
    assert point.fitted == pytest.approx(np.array([1, 1, 1, 10]) @ model.coefficients)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("side", ["1", "hp", "wt + factor(carb)", "wt + I(2 * wt) + qsec"])
def test_diagnostics_agree_with_r(mtcars_file, rscript, side):
    found = fit_table(mtcars_file, f"mpg + disp ~ {side}", {"rows": {3: "leave-out"}}).diagnostics
    printed = rscript(f"""
        d <- mtcars[-2, ]
        fits <- list(lm(mpg ~ {side}, d), lm(disp ~ {side}, d))
        rule <- function(f) rowSums(influence.measures(f)$is.inf[, c("cook.d", "hat")], TRUE)
        marked <- sapply(fits, rule)
        each <- lapply(c(fitted, residuals, rstandard, cooks.distance), function(f) sapply(fits, f))
        cat(sprintf("%.15g", cbind(do.call(cbind, each), hatvalues(fits[[1]]), rowSums(marked))))
    """)
    *right, marked = np.array(printed.split(), float).reshape(-1, 31)
    ours = [found.fitted, found.residuals, found.standardised, found.cooks_distance, found.leverage]
    assert_allclose(np.column_stack(ours).T, right, atol=1e-8)
    assert found.rows.tolist() == [2, *range(4, 34)]
    assert found.dominant == found.rows[marked > 0].tolist()

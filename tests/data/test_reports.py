"""Faults that people report in other tools. The right values are from R 4.2.2."""

import json

import numpy as np
import pytest
from pytest import approx

from mvlesson.common import quantiles
from mvlesson.data import fit_table
from mvlesson.data.fitting import results
from mvlesson.errors import LessonError
from mvlesson.numeric import Noise, Target, fit


def printed(*values, places=4):
    return approx(np.array(values), abs=0.51 * 10**-places)


def ellipse(Sigma):
    return Target(np.zeros(2), 1, Noise(np.array(Sigma, float), None)).region(0.95)


def test_the_mean_band_is_not_the_prediction_band(mtcars_file):
    point = fit_table(mtcars_file, "mpg ~ wt").at({"wt": 4})
    assert point.mean.interval()[0] == printed(14.4902, 17.3243)
    assert point.new.interval()[0] == printed(9.5274, 22.2871)


def test_several_outcomes_get_intervals(mtcars):
    point = fit_table(mtcars, "mpg + hp ~ wt").at({"wt": 4})
    assert point.fitted == approx([15.9072, 182.819], rel=5e-6)
    assert point.h0 == approx(0.0518943, abs=5e-8)
    assert point.new.interval()[1] == printed(72.985, 292.653, places=3)
    assert point.new.region().shadows[1] == printed(41.706, 323.933, places=3)


def test_ellipses_do_not_follow_the_68_95_997_rule():
    shares = [quantiles.level_of(radius**2, 2, None) for radius in (1, 2, 3)]
    assert shares == printed(0.3935, 0.8647, 0.9889)
    assert np.sqrt(ellipse(np.eye(2)).radius2) == approx(2.44775, abs=5e-6)


def test_axes_follow_the_roots_of_the_eigenvalues():
    assert ellipse([[4, 1], [1, 9]]).semi_axes == printed(7.42139, 4.77619, places=5)


def test_the_tilt_keeps_its_sign():
    angles = [ellipse([[4, b], [b, 9]]).angle for b in (1, -1)]
    assert angles == printed(79.099, 100.901, places=3)


def test_an_estimated_S_does_not_use_chi_square(reference):
    case = json.loads((reference / "fits" / "computer_two_outcomes.json").read_text())
    model = fit_table(reference / "data" / case["data"], "cpu_time + disk_io ~ orders + add_delete")
    assert model.at(case["points"][0]["at"]).new.region().radius2 == approx(25.4723, abs=5e-5)
    chi_square = quantiles.radius2(0.95, 2, None)
    assert quantiles.level_of(chi_square, 2, model.df) == approx(0.747, abs=5e-4)


def test_an_average_divides_only_the_new_cases_noise(mtcars):
    point = fit_table(mtcars, "mpg ~ wt").at({"wt": 4})
    assert point.average_of(5).interval()[0] == printed(12.7852, 19.0293)


def test_a_weighted_fit_needs_the_new_cases_weight(mtcars):
    model = fit(np.column_stack([np.ones(32), mtcars.wt]), mtcars.mpg, weights=1 / mtcars.wt**2)
    assert model.at([1, 4], weight=1 / 16).new.interval()[0] == printed(5.9518, 23.8613)
    with pytest.raises(LessonError, match="weight"):
        model.at([1, 4]).new.interval()


def test_a_logged_outcome_comes_back_as_a_median(mtcars):
    logged, original = results.answers(fit_table(mtcars, "log(hp) ~ wt").at({"wt": 4}), 0.95)
    assert (logged.outcome, original.outcome) == ("log(hp)", "hp")
    assert original.new == printed(85.413, 350.946, places=3)
    assert original.texts()[:2] == ("173.134 (median)", "")


def test_only_an_estimable_x0_gets_a_number(mtcars):
    model = fit_table(mtcars.assign(w2=2 * mtcars.wt), "mpg ~ wt + w2")
    assert model.at({"wt": 4, "w2": 8}).fitted == printed(15.9072)
    with pytest.raises(LessonError, match="not estimable.*combinations of the others"):
        model.at({"wt": 4, "w2": 6})


def test_an_unseen_category_is_not_the_baseline(mtcars):
    model = fit_table(mtcars, "mpg ~ wt + factor(cyl)")
    for six in (6, 6.0, "6", "6.0", np.int64(6)):
        point = model.at({"wt": 3, "cyl": six})
        assert point.fitted == printed(20.1184)
    assert point.new.interval()[0] == printed(14.5162, 25.7205)
    with pytest.raises(LessonError, match="“4”, “6” and “8”"):
        model.at({"wt": 3, "cyl": 5})


def test_a_polynomial_basis_is_kept_for_the_new_point(mtcars):
    point = fit_table(mtcars, "mpg ~ poly(wt, 2)").at({"wt": 4})
    assert [*point.fitted, *point.new.interval()[0]] == printed(15.1469, 9.5664, 20.7273)


@pytest.mark.parametrize("square", ["I(hp^2)", "I(hp ** 2)", "I(hp*hp)"])
def test_the_caret_is_a_power(mtcars, square):
    point = fit_table(mtcars, f"mpg ~ hp + {square}").at({"hp": 150})
    assert [*point.fitted, *point.new.interval()[0]] == printed(17.8812, 11.4195, 24.3430)

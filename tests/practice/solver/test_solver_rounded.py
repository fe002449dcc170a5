"""Rounded or redundant summaries of a line. Right values are worked by hand."""

import pytest

from mvlesson.exact.values import flat
from mvlesson.practice.solver import Refused, showing, solve


def line(text):
    return solve("line-summary", dict(pair.split("=") for pair in text.split()))


def numbers(solution, name):
    return [float(entry) for entry in flat(solution.working[name])]


BASE = "n=20 slope=2 intercept=3 slope_se=0.5 Sxx=100 xbar=5 x_at=7"  # s² is 25, and F is 16.
ORIGIN = "no_intercept=yes n=20 slope=2 slope_se=0.5 sum_x2=100 x_at=7"


@pytest.mark.parametrize(
    ("givens", "name", "right"),
    [
        (
            "n=10 slope=2.134 intercept=1.5 Sxx=50.25 xbar=3.2 R2=0.99 slope_se=0.0545 x_at=4",
            "prediction_interval",
            [9.096, 10.976],
        ),
        (
            "n=10 slope=2.13 intercept=1 Sxx=50 xbar=3 R2=1.000 slope_se=0.0112 x_at=4",
            "prediction_interval",
            [9.327, 9.713],
        ),
        (
            "n=60 slope=0.00104 slope_se=0.183 intercept=21.3 intercept_se=12.9 ybar=21.3 Sxx=210 "
            "x_at=69.6",
            "mean_interval",
            [20.62, 22.13],
        ),
        (
            "n=10 slope=-0.010370 slope_se=0.13548 intercept=143.57 intercept_se=1.1645 "
            "ybar=143.58 s=3.6434 x_at=-3.7",
            "xbar",
            [-1.249],
        ),
        (
            "n=20 slope=2 intercept=3 slope_se=0.5 intercept_se=2.738613 xbar=5 x_at=7",
            "prediction_var",
            [27.25],
        ),
        (
            "n=9 slope=-3.01 intercept=-63.2 ybar=-84.8 Sxx=1650 mean_se=0.0771 R2=1.00 x_at=10.6",
            "s2",
            [0.0503],
        ),
        (f"{BASE} F=16 R2=0.4706", "s2", [25]),
        (f"{ORIGIN} F=16", "s2", [25]),
    ],
)
def test_the_surer_route_is_taken(givens, name, right):
    solution = line(givens)
    assert numbers(solution, name) == pytest.approx(right, abs=6e-3)
    assert solution.mark(name, " to ".join(map(str, right))).verdict == "correct"
    assert solution.mark(name, " to ".join(str(1.2 * end) for end in right)).verdict == "incorrect"


@pytest.mark.parametrize(
    ("givens", "said"),
    [
        (f"{BASE} F=40", "contradict"),
        (f"{BASE} R2=0.9", "contradict"),
        (f"{ORIGIN} F=40", "contradict"),
        (f"{BASE} r=-0.686", "same sign"),
        ("n=20 slope=2 intercept=3 s=5 Sxx=100 mean_se=0.2 x_at=7", "never below 1/n"),
        ("n=20 slope=2 intercept=3 s=5 prediction_se=5.02 x_at=7", "never below 1/n"),
    ],
)
def test_givens_that_no_data_could_have_are_refused(givens, said):
    with pytest.raises(Refused, match=said):
        line(givens)


def test_a_standard_error_at_the_centre_may_be_rounded_down():
    solution = line("n=20 slope=2 intercept=3 s=5 mean_se=1.1 x_at=5")  # 5/√20 is 1.118.
    assert numbers(solution, "mean_var") == pytest.approx([1.21])


@pytest.mark.parametrize(
    ("givens", "said"),
    [
        ("n=6 slope=-0.0104 slope_se=0.157 intercept=144 ybar=144 Sxx=178 x_at=-34.3", "change h₀"),
        (
            "n=25 slope=3.862 slope_se=0.2370 intercept=30.96 sum_x2=125100 xbar=70.73 x_at=67.4",
            "change s²",
        ),
        ("n=34 slope_se=2.133 intercept_se=42.62 xbar=19.96", "change s²"),
        ("n=20 slope_se=0.5 intercept_se=2 xbar=5", "do not give s"),
        ("n=12 slope=12.1 intercept=4.2 intercept_se=0.91 Sxx=200 R2=0.999 x_at=5", "change s²"),
        ("fitted=10 h0=0.2 s=2 df=15", "p is taken as 2"),
        ("fitted=10 h0=0.2 sigma=2", "p is taken as 2"),
    ],
)
def test_a_result_that_the_givens_do_not_settle_is_pointed_out(givens, said):
    assert said in " ".join(line(givens).notes)


def test_sound_givens_get_no_warning():
    notes = line("n=25 slope=3.862 slope_se=0.237 intercept=30.9 Sxx=71.2 xbar=70.7 x_at=67").notes
    assert not any("last digits" in note or "p is taken" in note for note in notes)


@pytest.mark.parametrize("kind", ["line-data", "matrix-data"])
@pytest.mark.parametrize(
    ("transform", "y", "at_five"),
    [
        ("ln", "2 4 8 16", "32"),
        ("ln", "1.1 1.21 1.331 1.4641", "1.61051"),
        ("log10", "2 4 8 16", "32"),
        ("log10", "0.2 0.04 0.008 0.0016", "0.00032"),
        ("sqrt", "2 8 18 32", "50"),
        ("sqrt", "0.3 1.2 2.7 4.8", "7.5"),
    ],
)
def test_a_fit_that_is_perfect_once_transformed_has_exact_zeros(kind, transform, y, at_five):
    if kind == "line-data":
        data, zeros = {"x": "1 2 3 4", "y": y, "x_at": "5"}, ["SSE", "s2", "intercept"]
    else:
        data, zeros = {"X": "1 2 3 4", "Y": y, "x0": "1, 5"}, ["E", "S"]
    solution = solve(kind, data | {"y_transform": transform})
    for name in zeros:
        assert solution.mark(name, "0").verdict == "correct"
        assert solution.mark(name, "0.01").verdict == "incorrect"
    interval = "prediction_interval_original"
    assert solution.mark(interval, f"{at_five} to {at_five}").verdict == "correct"
    assert "000000" not in " ".join(showing.conclusions(solution))

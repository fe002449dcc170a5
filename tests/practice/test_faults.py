"""Right work that was refused, and books' questions that were. The right values are R's."""

import pytest

from mvlesson.exact import matrix, rational
from mvlesson.practice import check
from mvlesson.practice.solver import Refused, solve

WRONG_S = {"S": "[6.222 1.556; 1.556 4.667]"}
TWO_WRONG = {"S": "[3.556 0.889; 0.889 5.333]", "h0": "1.725"}


@pytest.mark.parametrize(
    ("id", "part", "typed", "earlier", "verdict", "mistake"),
    [
        ("region-v1-1", "prediction_distance2", "21.36", {}, "correct", None),
        ("region-v1-1", "prediction_distance2", "21.34", {}, "correct", None),
        ("region-v1-1", "prediction_distance2", "21.33333336", {}, "correct", None),
        ("known-v1-16", "h0", "0.13", {}, "correct", None),
        ("known-v1-16", "mean_cov", "[2.88 -0.50; -0.50 0.63]", {"h0": "0.13"}, "correct", None),
        ("leverage-v1-4", "XtX_inv", "[6.33 -0.88; -0.88 0.13]", {}, "correct", None),
        ("leverage-v1-4", "h0", "0.33", {}, "correct", None),
        ("line-v1-1", "mean_var", "8.68", {}, "correct", None),
        ("line-v1-3", "mean_interval", "47.16 to 55.84", {}, "correct", None),
        ("line-v1-3", "mean_var", "1.35 cm2", {}, "correct", None),
        (
            "estimated-v1-2",
            "prediction_cov",
            "[7.156 1.789; 1.789 5.367]",
            WRONG_S,
            "carried",
            "divided-by-n-minus-1",
        ),
        (
            "estimated-v1-9",
            "mean_cov",
            "[6.133 1.533; 1.533 9.200]",
            TWO_WRONG,
            "carried",
            "divided-by-n-minus-1",
        ),
        ("estimated-v1-15", "S", "[6.22 0.89; 0.89 1.78]", {}, "incorrect", "divided-by-n-minus-1"),
        (
            "average-v1-2",
            "mean_cov",
            "0",
            {"average_cov": "(1+h0)Σ/m"},
            "carried",
            "divided-all-by-m",
        ),
        ("average-v1-2", "mean_cov", "0", {}, "incorrect", "divided-all-by-m"),
        ("table-v1-1", "contrast", "1.3", {"x0": "1,4,0,0,0"}, "carried", "indicator-left-off"),
        ("table-v1-1", "contrast", "1.3", {}, "incorrect", "compared-with-base"),
        ("line-v1-1", "mean_var", "1.614", {}, "incorrect", "s-for-s2"),
        ("line-v1-1", "prediction_var", "6.905", {}, "incorrect", "s-for-s2"),
        ("line-v1-1", "prediction_var", "6.905", {"mean_var": "1.614"}, "carried", "s-for-s2"),
        ("formulas", "mean_cov", "z0'(Z'Z)^-1 z0 Sigma", {}, "correct", None),
    ],
)
def test_marking(id, part, typed, earlier, verdict, mistake):
    marked = check(id, part, typed, earlier)
    assert (marked.verdict, marked.mistake) == (verdict, mistake)


@pytest.mark.parametrize("unit", ["cm2", "cm^2", "cm²", "(cm)^2", "cm**2", "cm3", "sq cm", "cm^-1"])
def test_a_unit_never_changes_the_number(unit):
    assert check("line-v1-3", "mean_var", f"1.35 {unit}").read_as == "1.35"


LINE = {
    "n": "10",
    "xbar": "6",
    "Sxx": "40",
    "intercept": "3",
    "slope": "1.5",
    "s": "2",
    "x_at": "8",
}
X, Y = "2 3 5 6 8 9 11 12 14 15 17 20", "11 14 15 21 22 27 28 35 33 41 42 50"
DATA = {"x": X, "y": Y, "x_at": "10"}
LARGE = LINE | {"intercept": "1200", "slope": "150.5", "s": "20"}
PRINTED = {"n": "12", "df": "9", "fitted": "28.2588", "mean_se": "0.6944", "s": "2.0869"}
BY_SE = {"n": "123", "fitted": "50", "mean_se": "2", "level": "90%"}
ANOVA = {"n": "10", "xbar": "6", "intercept": "3", "slope": "1.5", "x_at": "8"}


def pairs(heading, first, second, separator=" "):
    rows = zip(first.split(), second.split(), strict=True)
    return heading + "\n" + "\n".join(map(separator.join, rows))


@pytest.mark.parametrize(
    ("givens", "part", "typed"),
    [
        (LINE | {"n": "4137"}, "prediction_interval", "10.888 to 19.112"),
        (LINE | {"n": "4,137"}, "prediction_interval", "10.8871 to 19.1129"),
        (LINE | {"n": "36", "t": "2.042"}, "prediction_interval", "10.663 to 19.337"),
        (
            LINE | {"n": "36", "t": "2.042", "level": "95"},
            "prediction_interval",
            "10.684 to 19.316",
        ),
        (BY_SE | {"t": "1.645"}, "mean_interval", "46.71 to 53.29"),
        (BY_SE | {"z": "1.645"}, "mean_interval", "46.71 to 53.29"),
        ({"n": "12", "intercept": "6.503", "slope": "2.139", "x_at": "18"}, "fitted", "45.006"),
        (LARGE, "prediction_interval", "(2,353, 2,455)"),
        (LARGE, "mean_se", "8.944 271 91"),
        (LARGE, "fitted", "2,404"),
        (LINE, "fitted", "15,000"),
        (LINE, "fitted", "15 s"),
        (LINE | {"m": "3"}, "fitted", "15 m"),
        (LINE, "mean_var", "0.8 m2"),
        (LINE, "mean_var", "0.8 kg^2"),
        (LINE, "fitted", "£15"),
        ({"x": pairs("y x", Y, X), "x_at": "10"}, "fitted", "27.89"),
        ({"y": pairs('"y","x"', Y, X, ","), "x_at": "10"}, "fitted", "27.89"),
        ({"x": f"Y {Y}\nX {X}", "x_at": "10"}, "fitted", "27.89"),
        ({"x": pairs("x y", X, Y), "x_at": "10"}, "fitted", "27.89"),
        ({"x": pairs("sales price", Y, X), "x_at": "10", "swap": "yes"}, "fitted", "27.89"),
        (DATA | {"intercept": "0"}, "fitted", "26.37"),
        (DATA | {"intercept": "0"}, "prediction_interval", "17.8042 to 34.9311"),
        (DATA | {"no_intercept": "yes"}, "prediction_interval", "17.8042 to 34.9311"),
        (PRINTED, "prediction_interval", "23.28 to 33.23"),
        (PRINTED | {"df": "", "p": "3"}, "prediction_interval", "23.28 to 33.23"),
        (
            {"n": "10", "fitted": "15", "prediction_se": "2.191"},
            "prediction_interval",
            "9.95 to 20.05",
        ),
        (ANOVA | {"SSR": "90", "Syy": "122"}, "mean_interval", "12.94 to 17.06"),
        (ANOVA | {"MSR": "90", "s2": "4"}, "mean_interval", "12.94 to 17.06"),
        (ANOVA | {"MSR": "90", "F": "22.5"}, "mean_interval", "12.94 to 17.06"),
        (ANOVA | {"Sxx": "40", "F": "22.5"}, "mean_interval", "12.94 to 17.06"),
        (ANOVA | {"Syy": "122", "F": "22.5", "Sxx": "40"}, "mean_interval", "12.94 to 17.06"),
    ],
)
def test_a_books_question_on_one_outcome(givens, part, typed):
    assert solve("line-summary", givens).mark(part, typed).verdict == "correct"


TRIANGLE = {"XtX_inv": "0.6\n-0.1 0.02", "x0": "1, 8"}
FIT = {"n": "10", "p": "2", "fitted": "15", "h0": "0.2"}


@pytest.mark.parametrize(
    ("givens", "part", "typed"),
    [
        (PRINTED, "prediction_interval", "23.28 to 33.23"),
        (
            {"df": "8", "fitted": "15", "prediction_se": "2.191"},
            "prediction_interval",
            "9.95, 20.05",
        ),
        (TRIANGLE, "h0", "0.28"),
        (TRIANGLE | {"XtX_inv": "[0.6 -0.1; 0.02]"}, "h0", "0.28"),
        (TRIANGLE | {"XtX_inv": "[[0.6], [-0.1, 0.02]]"}, "h0", "0.28"),
        (FIT | {"SSR": "90", "Syy": "122"}, "mean_interval", "12.94 to 17.06"),
        (FIT | {"MSR": "90", "F": "22.5"}, "mean_interval", "12.94 to 17.06"),
        ({"XtX": "10 100; 100 10833"}, "XtX_inv", "0.11017 -0.00102; -0.00102 0.00010"),
    ],
)
def test_a_books_question_in_matrices(givens, part, typed):
    assert solve("matrix-summary", givens).mark(part, typed).verdict == "correct"


def test_the_line_through_the_origin_is_rs():
    working = solve("line-data", DATA | {"intercept": "0"}).working
    assert list(map(float, working["prediction_interval"])) == pytest.approx(
        [17.8042, 34.9311], abs=5e-5
    )


def test_an_intercept_of_zero_is_an_estimate_where_the_givens_bear_that_out():
    solution = solve("line-summary", LINE | {"intercept": "0"})
    assert (solution.working["df"], *solution.givens.offers.values()) == (8, ("no_intercept",))


def test_a_neighbouring_row_is_remarked_on_and_another_column_is_refused():
    solution = solve("line-summary", LINE | {"n": "36", "t": "2.042", "level": "95"})
    marked = solution.mark("prediction_interval", "10.663 to 19.337")
    assert marked.verdict == "correct" and "2.032" in marked.feedback  # qt(0.975, 34)
    with pytest.raises(Refused, match="contradict"):
        solve("line-summary", LINE | {"n": "36", "t": "1.697", "level": "95"})


@pytest.mark.parametrize(
    ("others", "Sxx"),
    [({"s": "48.82"}, 19800), ({"s": "48,82"}, rational(19.8)), ({"s": "48"}, None)],
)
def test_the_other_givens_settle_a_comma(others, Sxx):
    if Sxx is None:
        with pytest.raises(Refused, match="decimals or thousands"):
            solve("line-summary", {"Sxx": "19,800"} | others)
    else:
        solution = solve("line-summary", {"Sxx": "19,800"} | others)
        assert solution.working["Sxx"] == Sxx and "comma in Sxx" in solution.notes[0]


def test_thousands_in_a_matrix_and_a_list():
    solution = solve("matrix-summary", {"XtX": "25 1,750\n1,750 142,300", "s": "48.82"})
    assert solution.working["XtX"] == matrix([[25, 1750], [1750, 142300]])
    assert solve("line-data", {"x": "1,200, 1,350, 1,500", "y": "2.5 3 4"}).working["xbar"] == 1350


def test_pairs_with_other_headings_are_shown_with_a_swap():
    solution = solve("line-data", {"x": pairs("sales price", Y, X), "x_at": "10"})
    assert solution.read["x"][0] == 11 and "x and then y" in solution.notes[0]
    assert solution.givens.offers[solution.notes[0]] == ("swap",)


def test_an_answer_from_a_rounded_inverse_is_explained():
    solution = solve(
        "matrix-data", {"X": "61 64 65 67 70 72 73", "Y": "3 5 4 7 8 8 11", "x0": "66"}
    )
    marked = solution.mark("h0", "38.6846 - 2*66*0.5716 + 66^2*0.0085")  # exactly, 0.16015
    assert marked.verdict == "incorrect" and "rounded inverse" in marked.feedback
    assert "rounded inverse" not in solution.mark("h0", "5").feedback


@pytest.mark.parametrize(
    ("givens", "part", "typed"),
    [
        ({"n": "10", "xbar": "6", "slope": "1.5", "Sxy": "60", "x_at": "8"}, "h0", "0.2"),
        (LINE | {"xbar": "", "ybar": "12"}, "h0", "0.2"),
        (LINE | {"Sxx": "", "F": "22.5"}, "h0", "0.2"),
        (LINE | {"s": "", "R2": "90/122"}, "s2", "4"),
        (LINE | {"n": "", "SSE": "32"}, "h0", "0.2"),
        ({"n": "21", "SSR": "24015.28", "MSR": "12007.64", "Syy": "26196.21"}, "s2", "121.16"),
        ({"n": "21", "df": "18", "sy": "36.19", "R2": "0.9167"}, "s2", "121.2"),
        ({"n": "33", "sum_x": "1104", "sum_x2": "41,086"}, "Sxx", "4152.18"),
        (
            {"n": "24", "p": "3", "fitted": "25.3528", "mean_se": "0.1215"}
            | {"SSR": "6305.3879", "R2": "0.9993"},
            "prediction_interval",
            "24.40 to 26.31",  # from the unrounded data, and near a slip's value
        ),
    ],
)
def test_givens_that_reach_the_answer_indirectly(givens, part, typed):
    assert solve("line-summary", givens).mark(part, typed).verdict == "correct"


def test_with_no_intercept_every_coefficient_counts_in_the_anova():
    givens = {
        "n": "6",
        "B": "1.2412 1.7412",
        "XtX": "59 55; 55 59",
        "x0": "3 1",
        "no_intercept": "1",
    }
    working = solve("matrix-summary", givens | {"SSR": "507.518", "F": "291.5"}).working
    assert list(map(float, working["prediction_interval"])) == pytest.approx(
        [2.219, 8.711], abs=2e-3
    )


def test_sums_of_the_data_are_not_taken_as_rounded():
    sums = {"n": "10", "sum_x": "120", "sum_y": "250", "sum_xy": "3120", "sum_x2": "1500"}
    mark = solve("line-summary", sums).mark
    assert [mark("Sxx", typed).verdict for typed in ("60", "71")] == ["correct", "incorrect"]


def test_an_inverse_that_rounding_has_spoilt_still_gives_the_fitted_value():
    inverse = "29.7289; .0722 .00037; -1.9926 -.0056 .1363"
    givens = {"XtX_inv": inverse, "B": "-68.857, 1.455, 9.366", "S": "121.1626", "x0": "65.4, 17.6"}
    solution = solve("matrix-summary", givens)
    assert solution.mark("fitted", "191.1").verdict == "correct"
    assert "h0" not in solution.working.values and "too few figures" in " ".join(solution.notes)


def test_a_tables_f_for_a_region():
    givens = {"S": "4 1; 1 9", "df": "4", "h0": "0.5", "F": "9.55"}
    assert solve("matrix-summary", givens).mark("radius2", "8/3*9.55").verdict == "correct"


def test_sse_follows_from_the_students_slope_by_either_formula():
    mark = solve("line-data", {"x": "1 3 4 4 5 7", "y": "3 8 7 11 10 15"}).mark
    for typed in ("82 - 1.7*38", "82 - 1.7^2*20"):
        assert mark("SSE", typed, {"slope": "1.7"}).verdict == "carried"


@pytest.mark.parametrize(
    ("id", "part", "typed", "earlier", "verdict"),
    [
        ("plug-in", "h0", "x0 (X'X)^-1 x0'", {}, "correct"),
        ("formula-v1-1", "S", "ε̂'ε̂/(n - r - 1)", {}, "correct"),
        ("formula-v1-1", "S", "E/ν", {}, "correct"),
        ("known-v1-2", "mean_cov", "[4.8 3.9; 3.9 9] min2", {}, "unreadable"),
        ("line-v1-3", "mean_var", "1.35 square centimetres", {}, "correct"),
        ("line-v1-301", "prediction_var", "9.44", {"mean_var": "1.4"}, "carried"),
        ("line-v1-1", "prediction_var", "1023.12", {"mean_var": "239.12"}, "carried"),
        ("known-v1-2", "prediction_cov", "0", {"mean_cov": "0"}, "incorrect"),
    ],
)
def test_other_routes_and_letters(id, part, typed, earlier, verdict):
    assert check(id, part, typed, earlier).verdict == verdict


def test_rounding_that_goes_too_far_is_offered_as_the_cause():
    assert "two decimals" in check("line-v1-304", "mean_var", "12*(0.13 + 0.03)").feedback


def test_an_interval_may_have_units_and_a_dash():
    for typed in ("47.2cm - 55.8cm", "47.2 cm – 55.8 cm"):
        assert check("line-v1-3", "mean_interval", typed).verdict == "correct"


def test_the_variance_of_a_plain_mean_is_not_taken_for_another_mistake():
    assert check("line-v1-3", "mean_var", "9/8").mistake == "no-distance"

"""Coefficients, R², a transformed outcome and SE(intercept). Right values are R's, or by hand."""

import math

import pytest

from mvlesson.exact.values import flat
from mvlesson.practice.solver import KINDS, Refused, showing, solve

DATA = {"x": "1 2 3 4 5 6", "y": "3.1 4.4 7.9 10.2 19.5 26", "x_at": "5"}
LOGGED = DATA | {"y_transform": "ln"}
TABLE = {"intercept": "-4.36", "intercept_se": "2.7045", "slope": "4.6314", "slope_se": "0.69444"}
TABLE |= {"s": "2.9051", "df": "4", "x_at": "5"}
NO_S = {name: TABLE[name] for name in TABLE if name != "s"} | {"Sxx": "17.5"}
ORIGIN = {"no_intercept": "yes", "n": "6", "sum_x2": "91", "x_at": "5"}
ORIGIN |= {"slope": "3.625275", "slope_se": "0.3498567"}
# √y is fitted as 1, with the intervals 0.5 to 1.5 and −0.803 to 2.803.
ROOTED = {"fitted": "1", "mean_se": "0.25", "s2": "0.75", "t": "2", "y_transform": "sqrt"}


def numbers(solution, name):
    return [float(entry) for entry in flat(solution.working[name])]


def refusal(kind, typed):
    with pytest.raises(Refused) as refused:
        solve(kind, typed)
    return str(refused.value)


@pytest.mark.parametrize(
    ("typed", "name", "right", "within"),
    [
        (DATA, "slope_interval", [2.70334, 6.55952], 5e-6),
        (DATA, "intercept_interval", [-11.86882, 3.14882], 5e-6),
        (DATA, "R2", [0.91749], 5e-6),
        (LOGGED, "fitted_original", [17.5178], 5e-5),
        (LOGGED, "mean_interval_original", [15.2052, 20.1822], 5e-5),
        (LOGGED, "prediction_interval_original", [13.0224, 23.5650], 5e-5),
        (TABLE, "prediction_interval", [9.618, 27.98], 5e-3),
        (NO_S, "prediction_interval", [9.618, 27.98], 5e-3),
        (ORIGIN, "prediction_interval", [8.440236, 27.81251], 5e-5),
    ],
)
def test_the_rest_of_the_exercise_is_worked_and_marked(typed, name, right, within):
    solution = solve("line-data", typed)
    assert numbers(solution, name) == pytest.approx(right, abs=within)
    for figures in (6, 3):
        answer = " to ".join(f"{entry:.{figures}g}" for entry in right)
        assert solution.mark(name, answer).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "name", "answer"),
    [
        (DATA, "slope_interval", "4.63 ± 2.776*0.694"),
        (DATA, "slope_interval", "2.71 to 6.55"),  # 4.63 ± 2.78 × 0.69
        (DATA, "slope_t", "6.71"),  # 4.63/0.69
        (DATA, "R2", "91.7%"),
        (DATA, "R2", "0.92"),
        (DATA, "F", "44.5"),
        (LOGGED, "fitted_original", "exp(2.863)"),
        (LOGGED, "fitted_original", "17.46"),  # exp(2.86)
        (LOGGED, "mean_interval_original", "exp(2.72) to exp(3.00)"),
        (LOGGED, "prediction_interval_original", "exp(2.57) to exp(3.16)"),
        (ROOTED, "prediction_interval_original", "0 to 7.86"),
        (TABLE, "xbar", "3.5"),
        (TABLE, "h0", "0.295"),
    ],
)
def test_an_answer_that_was_worked_by_hand_is_right(typed, name, answer):
    assert solve("line-data", typed).mark(name, answer).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "name", "answer", "said"),
    [
        (DATA, "slope_interval", "3.270 to 5.993", "Used z in place of t"),
        (DATA, "slope_interval", "3.151 to 6.112", "one-sided"),
        (DATA, "slope_interval", "16.869 to 20.725", "Check the centre"),  # round the fitted value
        (DATA, "slope_interval", "2.6 to 6.46", ""),
        (DATA, "slope_interval", "-11.87 to 3.15", ""),
        (DATA, "intercept_interval", "11.288 to 26.306", "Check the centre"),
        (DATA, "slope_se", "0.482", "variance"),
        (DATA, "intercept_t", "1.612", "sign"),
        (DATA, "R2", "0.897", ""),  # adjusted
        (DATA, "R2", "0.93", ""),
        (LOGGED, "R2", "0.995", ""),  # r
        (DATA, "R2", "0.958", "square root"),
        (DATA, "F", "6.67", ""),  # t
        (DATA, "SSR", "409.1", ""),  # the total
        (LOGGED, "fitted_original", "2.863", "Answered on the transformed scale"),
        (LOGGED, "fitted_original", "729.8", "other base"),
        (LOGGED, "fitted_original", "17.8", ""),
        (TABLE | {"y_transform": "ln"}, "fitted_original", "1.7e8", ""),  # It is 1.457e8.
        (LOGGED, "mean_interval_original", "2.722 to 3.005", "Answered on the transformed scale"),
        (LOGGED, "mean_interval_original", "13.02 to 23.57", "new case"),
        (LOGGED, "mean_interval_original", "15.03 to 20.01", ""),  # symmetric about 17.52
        (LOGGED, "mean_interval_original", "0.375 to 5.352", ""),  # round the fitted logarithm
        (LOGGED, "prediction_interval_original", "9.62 to 27.98", ""),  # with no transform
        (LOGGED, "fitted", "17.52", "Answered on y's own scale"),
        (LOGGED, "prediction_interval", "13.02 to 23.57", "Answered on y's own scale"),
        (ROOTED, "prediction_interval_original", "0.644 to 7.856", "Squared a negative end"),
        (TABLE, "h0", "4.295", "other sign"),
        (TABLE, "prediction_interval", "0.237 to 37.36", "other sign"),
        (TABLE, "prediction_interval", "10.09 to 27.51", "distance"),
    ],
)
def test_a_wrong_answer_earns_nothing(typed, name, answer, said):
    marked = solve("line-data", typed).mark(name, answer)
    assert marked.verdict == "incorrect" and said in marked.feedback


def test_a_wrong_interval_that_is_rightly_taken_back_is_carried():
    marked = solve("line-data", LOGGED).mark(
        "prediction_interval_original", "12.18 to 24.53", {"prediction_interval": "2.5 to 3.2"}
    )
    assert marked.verdict == "carried"


@pytest.mark.parametrize(
    ("earlier", "name", "follows", "does_not"),
    [  # With ν = 4, F is t² and R² is F/(F + 4).
        ({"slope_t": "4.61"}, "F", "21.25", "25"),
        ({"slope_t": "4.61"}, "R2", "0.842", "0.82"),
        ({"R2": "0.8"}, "F", "16", "18"),
    ],
)
def test_a_wrong_statistic_is_charged_once(earlier, name, follows, does_not):
    solution = solve("line-data", DATA)
    assert solution.mark(name, follows, earlier).verdict == "carried"
    assert solution.mark(name, does_not, earlier).verdict == "incorrect"
    assert solution.mark(name, follows).verdict == "incorrect"


# What the givens determine

INVERSE = {"XtX_inv": "[0.6 -0.1; -0.1 0.02]", "B": "4; 2", "E": "32", "n": "10"}
ANOVA = {"R2", "SSR", "MSR", "F"}


@pytest.mark.parametrize(
    ("kind", "typed", "right"),
    [
        ("line-summary", {"slope": "2", "slope_se": "0.5", "n": "10"}, {"R2": 2 / 3, "F": 16}),
        ("line-summary", {"r": "0.6", "n": "18"}, {"R2": 0.36, "F": 9}),
        ("line-summary", {"Syy": "100", "s": "2", "df": "7"}, {"R2": 0.72, "SSR": 72}),
        (
            "line-summary",
            {"Syy": "100", "s": "2", "df": "7", "n": "11"},
            {"R2": 0.72, "SSR": 72, "MSR": 24, "F": 6},
        ),
        ("line-summary", {"n": "10", "xbar": "6", "Sxx": "40", "s": "2", "fitted": "3"}, {}),
        ("line-summary", {"n": "10", "slope": "2", "s": "2"}, {}),
        ("matrix-summary", INVERSE, {"R2": 200 / 232, "SSR": 200, "MSR": 200, "F": 50}),
        ("matrix-summary", INVERSE | {"n": "12"}, {}),  # So the first column is not of ones.
        ("matrix-summary", INVERSE | {"x0": "2, 3"}, {}),
        ("matrix-summary", {"XtX": "[5 0; 0 5]", "XtY": "10; 20", "YtY": "120", "n": "10"}, {}),
        ("matrix-summary", {"B": "4; 2; 1", "B_se": "1 1 1", "s": "2", "n": "10"}, {}),
    ],
)
def test_the_analysis_of_variance_has_just_what_the_givens_determine(kind, typed, right):
    values = solve(kind, typed).working.values
    assert {name: float(values[name]) for name in ANOVA & values.keys()} == pytest.approx(right)


@pytest.mark.parametrize("typed", [NO_S | {"sigma": "2.9051"}, ORIGIN | {"sigma": "3.33742"}])
def test_a_standard_error_from_a_known_noise_gives_no_estimate_of_it(typed):
    assert not {"s2", "SSE"} & solve("line-summary", typed).working.values.keys()


@pytest.mark.parametrize(("answer", "is_hinted"), [("91.7", True), ("92", True), ("45", False)])
def test_r_squared_as_a_bare_percentage_is_told_to_add_the_sign(answer, is_hinted):
    marked = solve("line-data", DATA).mark("R2", answer)
    assert marked.verdict == "incorrect" and ("type %" in marked.feedback) == is_hinted


def test_no_r_squared_rests_on_a_guess_at_the_number_of_predictors():
    assert "R2" not in solve("line-summary", {"MSR": "24", "s": "2", "df": "7"}).working.values


def test_a_residual_sum_above_the_total_gives_no_r_squared():
    solution = solve("line-summary", {"Syy": "10", "s": "2", "df": "7"})
    assert "R2" not in solution.working.values and "more than the total" in " ".join(solution.notes)


@pytest.mark.parametrize("kind", ["line-data", "matrix-data"])
@pytest.mark.parametrize(("y", "transform"), [("2 4 6 8", ""), ("2 4 8 16", "ln")])
def test_a_perfect_fit_has_no_t_or_f_and_says_why(kind, y, transform):
    data = {"x": "1 2 3 4", "y": y} if kind == "line-data" else {"X": "1 2 3 4", "Y": y}
    solution = solve(kind, data | {"y_transform": transform})
    assert not [name for name in solution.working.values if name == "F" or name.endswith("_t")]
    assert numbers(solution, "R2") == pytest.approx([1]) and "perfect" in " ".join(solution.notes)


def test_a_fit_in_tiny_units_is_not_perfect():
    solution = solve("line-data", DATA | {"y": "1e-31 * [3.1 4.4 7.9 10.2 19.5 26]"})
    assert numbers(solution, "F") == pytest.approx([44.479], abs=1e-3)


def test_only_an_estimable_coefficient_has_an_interval():
    X = "1 1 0 1; 1 1 0 2; 1 1 0 4; 1 0 1 1; 1 0 1 3; 1 0 1 5"
    solution = solve("matrix-data", {"X": X, "Y": "2 3 7 5 6 11"})
    intervals = [name for name in solution.working.values if name.endswith("_interval")]
    assert intervals == ["coefficient4_interval"]
    assert numbers(solution, "coefficient4_interval") == pytest.approx(
        [0.671778, 2.486116], abs=1e-5
    )
    assert numbers(solution, "F") == pytest.approx([23.4375], abs=1e-3)


def test_a_known_noise_gives_a_coefficient_a_z():
    solution = solve("line-summary", {"slope": "2", "Sxx": "16", "sigma": "2"})
    assert numbers(solution, "slope_z") == [4] and "slope_t" not in solution.working.values
    assert numbers(solution, "slope_interval") == pytest.approx([1.020018, 2.979982])


def test_standard_errors_that_contradict_the_design_are_refused():
    assert "contradict" in refusal("matrix-summary", INVERSE | {"B_se": "1.55 0.35"})
    assert "contradict" in refusal("line-summary", TABLE | {"xbar": "2"})
    assert solve("matrix-summary", INVERSE | {"B_se": "1.55 0.283"}).mark("R2", "0.862").earns_marks


# A transformed outcome


@pytest.mark.parametrize(
    ("transform", "y", "said"),
    [("ln", "0 1 2", "above 0"), ("log10", "3 -1 2", "value −1"), ("sqrt", "3 -1 2", "0 or more")],
)
def test_a_y_that_has_no_transform_is_refused(transform, y, said):
    assert said in refusal("line-data", {"x": "1 2 3", "y": y, "y_transform": transform})


def test_log_alone_is_no_transform():
    assert "ln, log10 and sqrt" in refusal("line-data", DATA | {"y_transform": "log"})


def test_the_mean_taken_back_is_called_a_median():
    solution = solve("line-data", LOGGED)
    median, new = showing.conclusions(solution)
    assert (
        "median response" in median and "15.21 and 20.18" in median and "not for the mean" in median
    )
    assert "13.02 and 23.57" in new and "median" not in new
    assert any("one for the median" in note for note in solution.notes)
    assert float(solution.read["y"][0]) == 3.1


def test_no_root_is_negative():
    assert numbers(solve("line-summary", ROOTED), "prediction_interval_original")[0] == 0
    below = solve("line-summary", ROOTED | {"fitted": "-0.2"})
    assert not any(name.endswith("_original") for name in below.working.values)
    assert "below 0" in " ".join(below.notes)


def test_summaries_are_of_the_transformed_outcome_and_y0_is_as_measured():
    typed = {"fitted": "2", "mean_se": "0.1", "s": "0.2", "t": "2", "y_transform": "log10"}
    solution = solve("line-summary", typed | {"y0": "200"})
    assert numbers(solution, "mean_interval_original") == pytest.approx([10**1.8, 10**2.2])
    assert "s, ŷ₀ and SE(fit) must already be of log₁₀ y" in " ".join(solution.notes)
    assert solution.inside() == {"mean": False, "prediction": True}


def test_each_of_several_cases_is_taken_back_but_their_total_is_not():
    solution = solve("line-data", LOGGED | {"x_at": "2; 5"})
    assert solution.mark("case2_prediction_interval_original", "13.0 to 23.6").verdict == "correct"
    assert solution.mark("case1_prediction_interval_original", "13.0 to 23.6").verdict != "correct"
    assert "total_fitted_original" not in solution.working.values


# ln and exp

SAMPLES = {
    "number": ("ln(2)", [math.log(2)]),
    "count": ("5 exp(0)", [5]),
    "level": ("exp(-0.1)", [math.exp(-0.1)]),
    "list": ("ln(2), exp(1)", [math.log(2), math.e]),
    "table": ("ln(2)\t1\n1\texp(1)", [math.log(2), 1, 1, math.e]),
    "symmetric": ("[exp(1); ln(2) exp(1)]", [math.e, math.log(2), math.log(2), math.e]),
}
EVERY_BOX = [
    (kind, box.name, *SAMPLES[box.sort])
    for kind in ("line-data", "matrix-data")
    for box in KINDS[kind].boxes.values()
    if box.sort in SAMPLES
]


@pytest.mark.parametrize(("kind", "name", "typed", "right"), EVERY_BOX)
def test_every_box_reads_ln_and_exp(kind, name, typed, right):
    blocked = (
        {"level": "?"} if name != "level" else {"m": "?"}
    )  # So nothing is turned or completed.
    with pytest.raises(Refused) as refused:
        solve(kind, {name: typed} | blocked)
    assert [float(entry) for entry in flat(refused.value.read[name])] == pytest.approx(right)


@pytest.mark.parametrize(
    "y", ["ln(3.1) ln(4.4) ln(7.9) ln(10.2) ln(19.5) ln(26)", "ln([3.1 4.4 7.9 10.2 19.5 26])"]
)
def test_logarithms_may_be_typed_in_place_of_a_transform(y):
    [fitted] = numbers(solve("line-data", DATA | {"y": y}), "fitted")
    assert math.exp(fitted) == pytest.approx(17.5178, abs=5e-5)


@pytest.mark.parametrize(
    ("X", "right"),
    [
        ("1 ln(2)\n1 ln(3)\n1 ln(5)", [1, 2, 1, 3, 1, 5]),
        ("ln(2) 1\nln(3) 1\nln(5) 1", [2, 1, 3, 1, 5, 1]),
        ("ln(2)\tln(7)\nln(3)\tln(2)\nln(5)\tln(3)", [2, 7, 3, 2, 5, 3]),
        ("ln(2)\t\n1\t\n1\t", [2, 1, 1]),
        ("ln(x)\n1\n1\n1", [1, 1, 1]),
    ],
)
def test_a_logarithm_in_a_table_is_an_entry_and_no_factor_or_label(X, right):
    read = solve("matrix-data", {"X": X, "no_intercept": "yes"}).read["X"]
    logs = [1 if entry == 1 else math.log(entry) for entry in right]
    assert [float(entry) for entry in flat(read)] == pytest.approx(logs)


# SE(intercept)

CENTRED = {"intercept": "5.20", "slope": "1.50", "slope_se": "0.250", "s": "2.00", "n": "10"}
CENTRED["x_at"] = "4"  # s/√n is 0.63246, and Sxx is 64.


def test_the_sign_of_xbar_is_stated_and_can_be_changed():
    assert "x̄ is taken to be positive" in " ".join(solve("line-summary", TABLE).notes)
    other = solve("line-summary", TABLE | {"negative_xbar": "yes"})
    assert "x̄ is taken to be negative" in " ".join(other.notes)
    assert numbers(other, "h0") == pytest.approx([1 / 6 + 8.5**2 / 17.5], rel=1e-4)


def test_the_mean_of_y_settles_the_sign():
    solution = solve("line-summary", TABLE | {"ybar": "-20.57"})
    assert numbers(solution, "xbar") == pytest.approx([-3.5], rel=1e-4)
    assert "taken to be" not in " ".join(solution.notes)


@pytest.mark.parametrize(
    ("slope", "ybar", "xbar", "said"),
    [
        ("0.012", "100.2", 3.5, "taken to be positive"),  # ȳ − intercept is lost in rounding.
        ("0.15", "100.7", 3.5, "ȳ gives its sign"),  # (ȳ − intercept)/slope is 3.33.
        ("0.15", "99.7", -3.5, "ȳ gives its sign"),
    ],
)
def test_a_small_slope_leaves_the_size_of_xbar_to_the_intercepts_error(slope, ybar, xbar, said):
    solution = solve("line-summary", TABLE | {"intercept": "100.2", "slope": slope, "ybar": ybar})
    assert numbers(solution, "h0") == pytest.approx([1 / 6 + (5 - xbar) ** 2 / 17.5], rel=1e-3)
    assert said in " ".join(solution.notes)


@pytest.mark.parametrize("se", ["0.63", "0.632", "0.633", "0.6325"])
def test_a_centred_x_is_marked_right_whichever_way_its_table_was_rounded(se):
    solution = solve("line-summary", CENTRED | {"intercept_se": se})
    for name, right, wrong in [("xbar", "0", "1"), ("h0", "0.35", "0.42")]:
        assert solution.mark(name, right).verdict == "correct"
        assert solution.mark(name, wrong).verdict == "incorrect"


def test_a_standard_error_that_no_line_could_have_is_refused():
    assert "never below s/√n" in refusal("line-summary", CENTRED | {"intercept_se": "0.600"})
    assert "no intercept" in refusal("line-summary", TABLE | {"intercept": "", "no_intercept": "y"})


def test_a_loose_xbar_is_pointed_out():
    assert "loose" in " ".join(solve("line-summary", CENTRED | {"intercept_se": "0.64"}).notes)
    assert "loose" not in " ".join(solve("line-summary", TABLE).notes)


# Names


@pytest.mark.parametrize(
    ("kind", "name", "said"),
    [
        ("line-data", "x0", "no given “x0”. Did you mean x_at?"),
        ("line-data", "levle", "Did you mean level?"),
        ("line-summary", "sxx", "Did you mean Sxx?"),
        ("matrix-data", "x_at", "Did you mean x0?"),
        ("matrix-data", "weights", "Its givens are "),
        ("line", "x", "There is no kind “line”"),
    ],
)
def test_a_name_that_is_not_known_is_refused(kind, name, said):
    assert said in refusal(kind, {name: "3"})

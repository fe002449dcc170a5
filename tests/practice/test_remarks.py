"""Notes, labels, dots and zeros round an answer must not change what it is taken to say."""

from fractions import Fraction

import pytest

from mvlesson.practice import check
from mvlesson.practice.solver import solve
from mvlesson.reading import Wanted, interpret

# There are 1234 degrees of freedom, and the prediction interval is 1234.25 ± 1.029.
LARGE = {"n": "1236", "xbar": "5", "Sxx": "40", "intercept": "1220.25", "slope": "2", "s": "0.5"}


@pytest.fixture(scope="module")
def large():
    return solve("line-summary", LARGE | {"x_at": "7"}).problem


@pytest.mark.parametrize(
    ("problem", "part", "typed", "bracket"),
    [
        ("plug-in", "df", "6 (8-2)", "("),
        ("plug-in", "df", "df = 6 [n - p]", "["),
        ("plug-in", "h0", "9/20 (0.25 - 0.2 + 0.4)", "("),
        ("plug-in", "h0", r"0.45 \left(0.25 + 0.2\right)", "("),
        ("nhanes-height", "fitted", "64.6 (34.39853 + 1.930062*15 + 1.230825)", "("),
        ("two-outcome", "fitted", "[12 (10+2), 19]", "("),
        ("two-outcome", "fitted", "12\t19 (20-1)", "("),
        ("two-outcome", "mean_cov", "1.2 0.3; 0.3 2.7 (0.3*9)", "("),
    ],
)
def test_working_in_a_bracket_after_its_value_costs_no_try(problem, part, typed, bracket):
    marked = check(problem, part, typed)
    assert (marked.verdict, marked.at) == ("unreadable", typed.index(bracket))
    assert "note or a factor" in marked.feedback


def test_a_wrong_value_and_its_working_do_not_multiply_to_the_right_one():
    assert check("intercept-only", "h0", "0.5 (2/4 + 0)").verdict == "unreadable"  # It is 0.25.


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("2 (5-2)", "correct"),
        ("2 + 2 (1+1)", "correct"),
        ("6*(8-2)", "incorrect"),
        ("6(8-2)", "incorrect"),
        ("5 (8-2)", "incorrect"),
    ],
)
def test_any_other_bracket_is_a_factor(typed, verdict):
    assert check("plug-in", "df", typed).verdict == verdict


@pytest.mark.parametrize(
    "form",
    [
        "{} 12\n{} 19",
        "{} {}\n12 19",
        "({} = 12, {} = 19)",
        "c({}=12, {}=19)",
        "({}, {}) = (12, 19)",
    ],
)
@pytest.mark.parametrize("labels", [("y1", "y2"), ("Y_1", "Y_2"), ("ŷ₁", "ŷ₂")])
def test_labelled_entries_must_be_in_order(form, labels):
    assert check("two-outcome", "fitted", form.format(*labels)).verdict == "correct"
    swapped = check("two-outcome", "fitted", form.format(*reversed(labels)))
    assert swapped.verdict == "unreadable" and "order" in swapped.feedback


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("lower 1233.22\nupper 1235.28", "correct"),
        ("upper 1235.28\nlower 1233.22", "unreadable"),
        ("(upper = 1233.22, lower = 1235.28)", "unreadable"),
    ],
)
def test_labelled_ends_must_be_in_order(large, typed, verdict):
    assert check(large, "prediction_interval", typed).verdict == verdict


def test_dots_do_not_excuse_a_rounded_count_or_an_interval_with_no_width(large):
    assert check(large, "df", "1230...").verdict == "incorrect"
    assert check(large, "prediction_interval", "1230... to 1230...").verdict == "incorrect"
    assert check(large, "prediction_interval", "1233.2... to 1235.2...").verdict == "correct"


@pytest.mark.parametrize(("typed", "verdict"), [("64.6", "correct"), ("64.4", "incorrect")])
def test_trailing_zeros_change_no_verdict(typed, verdict):
    for zeros in ("", "0", "000"):
        assert check("nhanes-height", "fitted", typed + zeros).verdict == verdict


@pytest.mark.parametrize(
    ("earlier", "part", "typed", "verdict"),
    [
        ({"line_mean_var": "0"}, "line_prediction_var", "sigma^2", "incorrect"),
        ({"mean_cov": "I"}, "prediction_cov", "I + Sigma", "incorrect"),
        ({"line_mean_var": "sigma^2/n"}, "line_prediction_var", "sigma^2 (1 + 1/n)", "carried"),
    ],
)
def test_no_formula_is_carried_from_a_zero_or_a_one(earlier, part, typed, verdict):
    assert check("formulas", part, typed, earlier).verdict == verdict


def test_a_given_that_is_called_y1_is_no_label():
    _, value = interpret("(y2, y1)", {"y1": Fraction(3), "y2": Fraction(5)}, Wanted((1, 2)))
    assert value.flat == [5, 3]

import math
import random
import re
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest

from mvlesson.exact import REGRESSION, Step, matrix, rational, row, s
from mvlesson.exact.line import LINE
from mvlesson.mistakes import MISTAKES
from mvlesson.practice import WORKED, Part, Problem, check
from mvlesson.practice.problem import Option
from mvlesson.practice.solver import solve
from mvlesson.practice.worked import FORMULAS

LINE_PARTS = ("df", "s2", "fitted", "h0", "mean_var", "prediction_var")
INTERVALS = ("mean_interval", "prediction_interval")


def problem(steps, parts, **givens):
    exact = {name: v if hasattr(v, "is_Matrix") else rational(v) for name, v in givens.items()}
    return Problem("test", "", "", exact, steps, tuple(Part(name, "") for name in parts))


def worth(value):
    return problem((Step("v", "", s.h0),), ["v"], h0=value)


def line(**changes):
    givens = {"n": 12, "xbar": 5, "Sxx": 42, "SSE": 71, "intercept": 12.3, "slope": 1.85}
    return problem(LINE, LINE_PARTS + INTERVALS, **givens | {"x_at": 7.5, "t": 2.228} | changes)


def outcome(*arguments):
    marked = check(*arguments)
    return marked.verdict, marked.mistake


def to_figures(number, figures):
    return float(Context(prec=figures, rounding=ROUND_HALF_UP).plus(Decimal(f"{number:.12g}")))


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        ("2/3", "0.667 0.67 0.66666667 0.666... 66.7% 0.666 0.68", "0.7 0.69 0.64"),
        ("1.0875", "1.09 1.087 1.088 1.1 1.07", "1.12 1.05 1"),
        ("0.125", "0.13 0.12 0.127", "0.1 0.14 0.132"),
        ("0.0125", "0.013 0.012", "0.01 0.014"),
        ("-0.0012345", "-0.00123 -0.0012 -1.23e-3", "-0.001 0.00123 0"),
        ("0.3", "0.3 0.30 0.3000000001", "0.301 0.299 0.31"),
        ("125", "125 125.0", "126 125.1 130"),
        ("0", "0 0.0 -0", "0.001 1e-20"),
    ],
)
def test_the_rounding_rule(value, right, wrong):
    assert {check(worth(value), "v", typed).verdict for typed in right.split()} == {"correct"}
    assert {check(worth(value), "v", typed).verdict for typed in wrong.split()} == {"incorrect"}


def test_a_float_may_have_noise_where_a_matrix_has_a_zero():
    asked = problem(REGRESSION, ["mean_cov"], h0=0.5, Sigma=matrix([[2, 0], [0, 4]]))
    assert check(asked, "mean_cov", "[1 1.1e-17; -2e-17 2]").verdict == "correct"
    assert check(asked, "mean_cov", "[1 1e-6; 1e-6 2]").verdict == "incorrect"


def test_a_count_is_never_rounded():
    asked = problem(REGRESSION, ["df"], n=23467, p=7)
    assert outcome(asked, "df", "23460") == outcome(asked, "df", "23 460") == ("correct", None)
    assert outcome(asked, "df", "23500") == ("incorrect", None)
    assert outcome(asked, "df", "23466") == ("incorrect", "divided-by-n-minus-1")


def test_an_equivalent_form_with_a_root_is_right():
    for typed in ["sqrt(8)", "2√2", r"\frac{4}{\sqrt{2}}", "8^0.5", "2.83"]:
        assert check(worth(rational(8) ** rational(0.5)), "v", typed).verdict == "correct"


@pytest.mark.parametrize("asked", [*WORKED.values(), line()], ids=lambda asked: asked.id)
def test_every_key_can_be_typed_back(asked):
    for part in asked.parts:
        assert outcome(asked, part.name, asked.key(part)) == ("correct", None)
        assert check(asked, part.name, asked.example(part).split(" or ")[0]).verdict == "incorrect"


@pytest.mark.parametrize("name", FORMULAS)
def test_each_formulas_slips_differ_from_its_key_and_from_each_other(name):
    asked = Problem("test", "", "", {}, (), (Part("f", "", formula=FORMULAS[name]),))
    assert outcome(asked, "f", FORMULAS[name].key) == ("correct", None)
    for mistake, ways in FORMULAS[name].slips.items():
        assert {outcome(asked, "f", way) for way in ways} == {("incorrect", mistake)}
    assert check(asked, "f", FORMULAS[name].defines).verdict == "unreadable"


# The interval for a new case is 26.175 ± 6.58984…, from h₀ = 13/56 and s² = 7.1.
@pytest.mark.parametrize(
    "typed",
    [
        "19.585 to 32.765",
        "(19.6, 32.8)",
        "[19.59, 32.76]",
        "26.175 ± 6.590",
        "26.2 +/- 6.59",
        *(f"26.175{signs}6.59" for signs in ("+-", " +-", "+- ", " + -", "-+", " -/+ ", "∓")),
        "26,18+-6,59",
        "19,6-32,8",
        "19.6 to 32.8 (95% PI)",
        "(19.6, 32.8) 95%",
        "26,18 ± 2,23(2,96)",
        "26.175 + c(-1, 1) * 6.59",
        r"26.175 \pm 2.228\sqrt{7.1(1 + 13/56)}",
        "26.175 ± 2.228 × 2.96",
        "26.175 ± 2.228139*sqrt(8.748214)",
        "between 19.6 and 32.8",
        "19.59 – 32.76",
        "19.59-32.76",
        "19.6 < y < 32.8",
        r"19.6 \le Y_0 \le 32.8",
        "lower = 19.6, upper = 32.8",
        "lower 19.6, upper 32.8",
        "95% PI: (19.6, 32.8)",
        "19,6 to 32,8",
        "(19,6; 32,8)",
        "26.175 ± 6.59 = (19.585, 32.765)",
        "     lwr      upr\n19.58516 32.76484",
        "     fit      lwr      upr\n1 26.175 19.58516 32.76484",
    ],
)
def test_ways_of_typing_an_interval(typed):
    assert outcome(line(), "prediction_interval", typed) == ("correct", None)


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("26.175 ± 2.228 sqrt(7.1*13/56)", "forgot-new-error"),
        ("26.2 ± 2.23*1.28", "forgot-new-error"),
        ("26.175 ± 2.228*8.75", "variance-for-sd"),
        ("26.175 ± 2.228 sqrt(71/12*69/56)", "divided-by-n"),
        ("26.175 ± 1.96*2.958", "z-for-t"),
        ("26.175 ± 2.3*2.958", None),
        ("26.375 ± 6.59", None),
        ("(20.585, 33.765)", None),
        ("(19.585, 33.765)", None),
        ("(20, 33)", None),
        ("(32.765, 19.585)", None),
    ],
)
def test_wrong_intervals(typed, mistake):
    assert outcome(line(), "prediction_interval", typed) == ("incorrect", mistake)


@pytest.mark.parametrize(
    ("part", "typed", "verdict"),
    [  # the mean's variance is 7.1 × 13/56 = 1.648
        ("mean_var", "s2 = 1.648", "unreadable"),
        ("mean_var", "h0 = 0.232, Var = 1.648", "correct"),
        ("mean_var", "1.648 (h0 = 0.232)", "unreadable"),
        ("mean_var", "Var = 7.1 h0, h0 = 0.232", "correct"),
        ("mean_var", "7.1(0.232)", "correct"),
        ("mean_var", "Var = h0 s2 = 1.648", "correct"),
        ("mean_var", "7.1 (0.232)", "unreadable"),
        ("mean_var", "7.1 (23.2%)", "unreadable"),
        ("mean_var", "k = 0.232, s2 = 1.648", "unreadable"),
        ("mean_var", "k = 1.648, s2 = 0.232", "unreadable"),
        ("mean_var", "k = 0.232, Var = 1.648", "unreadable"),
        ("prediction_interval", "30+-3.825+-6.59", "unreadable"),
        ("prediction_interval", "(26.175+-6.59, 26.175+6.59)", "unreadable"),
        ("prediction_interval", "mean = 26.2, se = 2.96", "unreadable"),
        ("prediction_interval", "upper = 32.8, lower = 19.6", "unreadable"),
        ("fitted", "26.175 more or less", "unreadable"),
        ("prediction_interval", "26.2 (19.6, 32.8) ", "unreadable"),
        ("prediction_interval", "2 (19.6 to 32.8)", "unreadable"),
        ("prediction_interval", "SE = 2.96, PI = 26.175+-6.59", "unreadable"),
    ],
)
def test_working_is_never_marked_in_the_answers_place(part, typed, verdict):
    assert check(line(), part, typed).verdict == verdict


@pytest.mark.parametrize("typed", ["8.8 lower", "8.8 less", "down 8.8"])
def test_a_fall_in_words_is_not_read_as_a_rise(typed):
    slope = solve("line-data", {"x": "0 1 2", "y": "20 11.2 2.4"}).mark("slope", typed)
    assert slope.verdict == check(worth(rational("8.8")), "v", typed).verdict == "unreadable"


def test_a_dash_after_a_unit_is_no_minus():
    ends = check("line-v1-731", "mean_interval", "72.1mm-84.9mm")  # 78.5 ± 2.447 √6.75
    assert ends.verdict == "correct"


def test_a_whole_unit_never_passes_as_rounding():
    asked = line(intercept=1230)
    assert check(asked, "prediction_interval", "1243.875 ± 6.59").verdict == "correct"
    assert check(asked, "fitted", "1244.875").verdict == "incorrect"
    assert (
        check(line(intercept=123), "prediction_interval", "137.875 ± 6.59").verdict == "incorrect"
    )


def test_a_fitted_value_may_be_out_by_what_rounding_its_coefficients_does():
    asked = line(intercept=12.3456, slope=1.8549)  # 26.25735; from 12.3 and 1.85, 26.175
    verdicts = [check(asked, "fitted", typed).verdict for typed in ("26.175", "26.23", "26.15")]
    assert verdicts == ["correct", "correct", "incorrect"]


def by_hand(draw, g, new):
    """An interval from a student who rounds some steps, in floats and by either usual route."""

    def maybe(number):
        return to_figures(number, draw.choice([3, 3, 4, 12]))

    s2 = maybe(g["SSE"] / (g["n"] - 2))
    k = maybe(new + maybe(1 / g["n"] + (g["x_at"] - g["xbar"]) ** 2 / g["Sxx"]))
    if draw.random() < 0.5:
        se = maybe(math.sqrt(maybe(k * s2)))
    else:
        se = maybe(math.sqrt(s2)) * maybe(math.sqrt(k))
    centre, half = maybe(g["intercept"] + g["slope"] * g["x_at"]), maybe(maybe(g["t"]) * se)
    figures = draw.choice([3, 4, 6])
    return f"{to_figures(centre - half, figures)} to {to_figures(centre + half, figures)}"


def random_line(draw):
    return {
        "n": draw.randint(6, 30),
        "xbar": draw.randint(2, 20),
        "Sxx": draw.randint(20, 300),
        "SSE": draw.randint(5, 900),
        "intercept": draw.randint(-200, 900) / 10,
        "slope": draw.randint(-300, 300) / 100,
        "x_at": draw.randint(0, 40) / 2,
        "t": draw.randint(2040, 2780) / 1000,
    }


@pytest.mark.parametrize("seed", range(25))
def test_rounded_steps_are_forgiven_in_an_interval_but_the_other_target_is_not(seed):
    draw = random.Random(seed)
    givens = random_line(draw)
    asked, (mean, new) = line(**givens), (by_hand(draw, givens, k) for k in (0, 1))
    assert outcome(asked, "mean_interval", mean) == ("correct", None)
    assert outcome(asked, "prediction_interval", new) == ("correct", None)
    assert outcome(asked, "mean_interval", new) == ("incorrect", "added-new-error")
    assert outcome(asked, "prediction_interval", mean) == ("incorrect", "forgot-new-error")


def test_a_mistake_that_makes_no_difference_costs_nothing():
    def by_n(n):
        half = 2.228 * math.sqrt(1427 / n * (1 + 1 / n + 6.25 / 42))
        return check(line(n=n, SSE=1427), "prediction_interval", f"26.175 ± {half:.4f}")

    assert (by_n(202).verdict, by_n(202).mistake) == ("correct", None)  # 0.5% narrower
    assert "Divided by n" in by_n(202).feedback
    assert (by_n(32).verdict, by_n(32).mistake) == ("incorrect", "divided-by-n")  # 3.2%


def test_only_arithmetic_that_would_be_rounded_has_a_tolerance():
    assert "1.64821" in check(line(), "mean_var", "1.63").feedback
    assert [check(line(), "mean_var", t).verdict for t in ("1.63", "1.72")] == [
        "correct",
        "incorrect",
    ]
    assert outcome("plug-in", "prediction_cov", "[5.8 1.45; 1.45 8.8]") == ("incorrect", None)
    assert outcome("plug-in", "S", "[4.01 1.00; 1.00 6.01]") == ("correct", None)  # 0.167 E


@pytest.mark.parametrize(
    ("part", "typed", "earlier", "expected"),
    [
        ("mean_cov", "0.55S", {"h0": "0.55"}, ("carried", "cross-term-once")),
        ("mean_cov", "0.55S", {}, ("incorrect", "cross-term-once")),
        ("mean_cov", "0.5S", {"h0": "0.5"}, ("carried", None)),
        ("mean_cov", "0.45S", {"h0": "0.5"}, ("correct", None)),
        ("mean_cov", "0.6S", {"h0": "0.5"}, ("incorrect", "miscounted")),  # 0.5E/5
        ("mean_cov", "0.65S", {"h0": "0.5"}, ("incorrect", None)),
        ("mean_cov", "-0.5S", {"h0": "-0.5"}, ("incorrect", None)),
        ("mean_cov", "0.5S", {"h0": "0.5 +", "nonsense": "1"}, ("incorrect", None)),
        ("mean_cov", "0.5E/5", {"h0": "0.5", "df": "5"}, ("carried", "miscounted")),
        ("mean_cov", "0.5S", {"h0": "0.5", "df": "5", "S": "E/6"}, ("carried", None)),
        ("mean_cov", "0.45[1 5;5 1]", {"S": "[1 5;5 1]"}, ("incorrect", None)),
        ("mean_cov", "0.45E/8", {"df": "8", "S": "E/8"}, ("carried", "divided-by-n")),
        ("S", "E/6.5", {"df": "6.5"}, ("incorrect", None)),
        ("S", "[4.8 1.2; 1.2 7.2]", {"df": "5"}, ("carried", "miscounted")),
        ("prediction_cov", "0.5S", {"h0": "0.5"}, ("incorrect", "forgot-new-error")),
        ("prediction_cov", "1.7S", {"mean_cov": "0.7S"}, ("carried", None)),
        ("h0", "0.5", {"h0": "0.5", "mean_cov": "0.5S"}, ("incorrect", None)),
    ],
)
def test_follow_through(part, typed, earlier, expected):
    assert outcome("plug-in", part, typed, earlier) == expected


def test_follow_through_to_an_interval_allows_rounding():
    earlier = {"prediction_var": "10"}
    assert outcome(line(), "prediction_interval", "26.2 ± 7.04", earlier) == ("carried", None)


def test_the_right_answer_wins_where_a_slip_gives_it_too():
    asked = problem(REGRESSION, ["df"], n=9, p=1)
    assert outcome(asked, "df", "8") == ("correct", None)


def test_a_slip_that_cannot_be_computed_is_passed_over():
    givens = {"XtX_inv": matrix([[1, 1], [1, 1]]), "x0": row(1, 2), "Sigma": matrix([[2]])}
    asked = problem(REGRESSION, ["mean_cov"], **givens)
    assert outcome(asked, "mean_cov", "20") == ("incorrect", "added-new-error")
    assert outcome(asked, "mean_cov", "21") == ("incorrect", None)


def test_a_choice():
    options = (
        Option("mean", "The mean", mistake="forgot-new-error"),
        Option("new", "A new case", right=True, reason="One plant is asked about."),
        Option("neither", "Neither", reason="One of them fits."),
    )
    asked = Problem("test", "", "", {}, (), (Part("which", "", options=options),))
    assert outcome(asked, "which", "new") == outcome(asked, "which", " a new CASE. ")
    assert outcome(asked, "which", asked.key("which")) == ("correct", None)
    assert outcome(asked, "which", "mean") == ("incorrect", "forgot-new-error")
    assert check(asked, "which", "neither").feedback == "One of them fits."
    assert outcome(asked, "which", "") == outcome(asked, "which", "both") == ("unreadable", None)


@pytest.mark.parametrize(
    ("asked", "part", "typed", "words"),
    [
        ("plug-in", "h0", "0.55", "(../estimated-covariance/#spot-the-slip)"),
        ("plug-in", "h0", "0.55", MISTAKES["cross-term-once"].name),
        ("plug-in", "h0", "0.4.5", "At character 4"),
        ("plug-in", "S", "4 1\n1 six", "At line 2, character 3"),
        ("plug-in", "S", "4 1 1 6", "semicolon between the rows"),
        ("plug-in", "S", "[4 1; 1 7]", "row 2, column 2"),
        ("plug-in", "S", "[4 1; 2 6]", "symmetric"),
        ("plug-in", "S", "[8 2; 2 12]", "same factor"),
        ("plug-in", "mean_cov", "1.8", "shape"),
        ("plug-in", "mean_cov", "[1.8 0.5; 0.5 2.7]", "too few digits"),
        ("two-outcome", "fitted", "10 20", "If not, check each step"),
        (line(), "mean_var", "0.232", "That is $h_0$"),
        (line(), "prediction_interval", "26.175 ± 1.96*2.958", "z in place of t"),
        (line(), "prediction_interval", "26.175 ± 1.5*2.958", "too narrow"),
        (line(), "prediction_interval", "28.175 ± 6.59", "Check the centre"),
        (line(), "prediction_interval", "32.8 to 19.6", "right ends in the wrong order"),
        (line(), "prediction_interval", "32.7 to 19.65", "right ends in the wrong order"),
        (line(), "prediction_interval", "36 to 19.6", "starts with its upper end"),
        (line(), "prediction_interval", "19.6 to 32.8", "$19.5852$ to $32.7648$"),
        (worth(rational("1896/175")), "v", "10.8", r"\approx 10.8343"),
        ("simultaneous-v1-311", "bonferroni_mean", "25 ± 2.494*0.6", "other method's multiplier"),
        ("combination-v1-118", "difference_fitted", "72 - 3.5*6", "**Kept a 1 in the intercept's"),
        ("combination-v1-121", "difference_prediction_cov", "2*12", "“Left out h₀” gives it too"),
        ("average-v1-731", "average_cov", "Sigma/5", "Left out h₀"),  # h₀ is 1/m here
        ("two-outcome", "fitted", "19 12", "wrong order"),
        ("two-outcome", "fitted", "12; 19", "column"),
        ("formulas", "mean_cov", "x0'(X'X)^-1 x0 Σ", "column"),
        ("formulas", "mean_cov", "h0 S", "estimate"),
    ],
)
def test_feedback(asked, part, typed, words):
    assert words in check(asked, part, typed).feedback


def test_the_answer_is_shown_as_it_was_read():
    assert check("two-outcome", "h0", "1/5+1/10").read_as == r"\frac{1}{5} + \frac{1}{10} = 0.3"
    boxed = re.findall(r"\\boxed\{(.*?)\}", check("plug-in", "S", "[4 1; 1 7]").read_as)
    assert boxed == ["7"]


@pytest.mark.parametrize("typed", ["332.2 to 512.2", "422.2 ± 90"])
def test_an_interval_has_a_box_round_its_wrong_end(typed):
    toluca = {"n": "25", "fitted": "419.4", "prediction_se": "50.87", "level": "90"}
    marked = solve("line-summary", toluca).mark("prediction_interval", typed)  # 332.2 to 506.6
    assert marked.read_as.endswith(r"332.2\mathopen{\text{ to }}\boxed{512.2}")


@pytest.mark.parametrize(
    ("id", "part", "typed", "earlier"),
    [
        # ŷ₀ = 51.5, h₀ = 0.15, s² = 9 and t = 3.707: the table's wrong column, used twice
        (
            "line-v1-3",
            "prediction_interval",
            "51.5 ± 3.143*3.217",
            {"mean_interval": "51.5 ± 3.65"},
        ),
        (
            "line-v1-3",
            "prediction_interval",
            "50 ± 3.707*sqrt(11)",
            {"fitted": "50", "mean_var": "2"},
        ),
        ("average-v1-2", "average_cov", "(2 + 1/m)Σ", {"prediction_cov": "3Σ"}),
        ("average-v1-2", "mean_cov", "2Σ", {"average_cov": "(2 + 1/m)Σ"}),
        ("leverage-v1-4", "h0", "x0 [6.33 -.88; -.88 .13] x0'", {"XtX_inv": "6.33 -.88; -.88 .13"}),
        ("region-v1-1", "inside", "inside", {"radius2": "30"}),
        ("region-v1-1", "inside", "inside", {"prediction_distance2": "3"}),
        ("formulas", "prediction_cov", "(1 + 2h0)Σ", {"mean_cov": "2h0Σ"}),
        (
            "formulas",
            "line_prediction_var",
            "σ sqrt(1 + 1/n + (x0 - xbar)²/Sxx)",
            {"line_mean_var": "σ sqrt(1/n + (x0 - xbar)²/Sxx)"},
        ),
    ],
)
def test_one_slip_is_charged_once(id, part, typed, earlier):
    assert check(id, part, typed).verdict == "incorrect"
    assert check(id, part, typed, earlier).verdict == "carried"


def test_a_wrong_formula_for_h0_is_followed_through():
    parts = tuple(Part(name, "", formula=FORMULAS[name]) for name in ("h0", "prediction_cov"))
    asked, typed = Problem("test", "", "", {}, (), parts), "(1 + x0 x0')Σ"
    assert outcome(asked, "prediction_cov", typed, {"h0": "x0 x0'"}) == ("carried", None)
    assert outcome(asked, "prediction_cov", typed, {"h0": "2 x0 x0'"}) == ("incorrect", None)

import math
import random
import re
import subprocess
import sys
from decimal import ROUND_HALF_UP, Context, Decimal

import pytest

from mvlesson.exact import REGRESSION, Step, matrix, rational, row
from mvlesson.exact.line import LINE
from mvlesson.mistakes import MISTAKES
from mvlesson.practice import FORMULAS, WORKED, Option, Part, Problem, check

LINE_PARTS = ("df", "s2", "fitted", "h0", "mean_var", "prediction_var")
INTERVALS = ("mean_interval", "prediction_interval")


def problem(steps, parts, **givens):
    exact = {name: v if hasattr(v, "is_Matrix") else rational(v) for name, v in givens.items()}
    return Problem("test", "", "", exact, steps, tuple(Part(name, "") for name in parts))


def worth(value):
    return problem((Step("v", "", "<h0>", lambda h0: h0),), ["v"], h0=value)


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
        ("2/3", "0.667 0.6667 0.66666667 0.666... 66.7%", "0.67 0.666 0.668 0.6666 0.7"),
        ("1.0875", "1.09 1.087 1.088", "1.08 1.1 1.086 1.089"),
        ("1.005", "1 1.00 1.01", "1.02 0.999 1.004"),
        ("-0.0012345", "-0.00123 -0.001234 -0.001235 -1.23e-3", "-0.0012 0.00123 0 -0.00124"),
        ("9.996", "10 10.0 10.00", "9.99 9.997"),
        ("0.9994", "0.999", "1 1.00"),
        ("1000.4", "1000", "999 1001"),
        ("123456.7", "123000 123500 123457 123,456.7", "123456 123458 120000 123456.8"),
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
        assert asked.solution(part).startswith("$$")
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
        ("26.175 ± 1.96*2.958", None),
        ("26.175 ± 2.201*2.958", None),
        ("(20.585, 33.765)", None),
        ("(19.585, 33.765)", None),
        ("(20, 33)", None),
        ("(32.765, 19.585)", None),
    ],
)
def test_wrong_intervals(typed, mistake):
    assert outcome(line(), "prediction_interval", typed) == ("incorrect", mistake)


def test_a_whole_unit_never_passes_as_rounding():
    asked = line(intercept=12345.6)
    assert check(asked, "prediction_interval", "12359.475 ± 6.59").verdict == "correct"
    assert check(asked, "prediction_interval", "12360.475 ± 6.59").verdict == "incorrect"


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


def test_a_slip_within_reach_of_rounding_is_still_named():
    asked = line(n=202, SSE=1427)  # dividing by n narrows the interval by only 0.5%
    half = 2.228 * math.sqrt(1427 / 202 * (1 + 1 / 202 + 6.25 / 42))
    typed = f"26.175 ± {half:.4f}"
    assert outcome(asked, "prediction_interval", typed) == ("incorrect", "divided-by-n")


def test_early_rounding_is_forgiven_only_where_there_are_roots_or_quantiles():
    assert "rounded" in check(line(), "mean_var", "1.647").feedback
    assert check(line(), "mean_var", "1.647").verdict == "correct"
    assert check(line(), "mean_var", "1.649").verdict == "incorrect"
    givens = {"XtX": matrix([[3]]), "x0": row(1), "Sigma": matrix([[12, 3], [3, 27]])}
    asked = problem(REGRESSION, ["h0", "mean_cov"], **givens)
    marked = check(asked, "mean_cov", "0.333Σ")
    assert marked.verdict == "incorrect" and "rounded" in marked.feedback
    assert outcome(asked, "mean_cov", "0.333Σ", {"h0": "0.333"}) == ("carried", None)


@pytest.mark.parametrize(
    ("part", "typed", "earlier", "expected"),
    [
        ("mean_cov", "0.55S", {"h0": "0.55"}, ("carried", "cross-term-once")),
        ("mean_cov", "0.55S", {}, ("incorrect", "cross-term-once")),
        ("mean_cov", "0.5S", {"h0": "0.5"}, ("carried", None)),
        ("mean_cov", "0.45S", {"h0": "0.5"}, ("correct", None)),
        ("mean_cov", "0.6S", {"h0": "0.5"}, ("incorrect", None)),
        ("mean_cov", "-0.5S", {"h0": "-0.5"}, ("incorrect", None)),
        ("mean_cov", "0.5S", {"h0": "0.5 +", "nonsense": "1"}, ("incorrect", None)),
        ("mean_cov", "0.5E/5", {"h0": "0.5", "df": "5"}, ("carried", None)),
        ("mean_cov", "0.5S", {"h0": "0.5", "df": "5", "S": "E/6"}, ("carried", None)),
        ("mean_cov", "0.45[1 5;5 1]", {"S": "[1 5;5 1]"}, ("incorrect", None)),
        ("mean_cov", "0.45E/8", {"df": "8", "S": "E/8"}, ("carried", "divided-by-n")),
        ("S", "E/6.5", {"df": "6.5"}, ("incorrect", None)),
        ("S", "[4.8 1.2; 1.2 7.2]", {"df": "5"}, ("carried", None)),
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
        ("plug-in", "h0", "0.55", "(/estimated-covariance/#spot-the-slip)"),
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
        (line(), "prediction_interval", "19.6 to 32.8", "$19.5852$ to $32.7648$"),
        (worth(rational("1896/175")), "v", "10.8", r"\approx 10.8343"),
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


def test_the_parser_loads_only_when_something_is_marked():
    program = (
        "import sys, mvlesson.practice as practice; print('lark' in sys.modules);"
        "practice.check('plug-in', 'df', '6'); print('lark' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"True"]

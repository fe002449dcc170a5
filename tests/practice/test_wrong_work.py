"""Wrong work that must earn nothing, beside the right work. The right values are R's."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from mvlesson.homework import marks, report
from mvlesson.homework.setting import load, loads
from mvlesson.practice import accepts, check
from mvlesson.practice.kinds import KINDS
from mvlesson.practice.marking.rule import RULE
from mvlesson.practice.marking.script import mark_all
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.solver import solve
from tests.homework.students import handin
from tests.tab import Tab

ROOT = Path(__file__).parents[2]
YEARS = (
    "line-data",
    {
        "x": "1990 1995 2000 2005 2010 2015",
        "y": "12.1 13.4 15.2 15.9 18.3 19.1",
        "x_at": "2020",
    },
)
LONGLEY = (
    "line-data",
    {
        "x": " ".join(map(str, range(1947, 1963))),
        "y": "60.323 61.122 60.171 61.187 63.221 63.639 64.989 63.761 66.019 67.857 68.169 66.513 "
        "68.655 69.564 69.331 70.551",
        "x_at": "1963",
    },
)
INVERSE = (
    "matrix-summary",
    {
        "XtX_inv": "[2.6 -0.25; -0.25 0.025]",
        "B": "[4 30; 2 -1]",
        "E": "[32 12; 12 72]",
        "n": "10",
        "x0": "1, 12",
    },
)
NO_INTERVAL = "line-summary", {"intercept": "-95.5", "slope": "1.1", "x_at": "170"}


@pytest.mark.parametrize(
    ("question", "part", "right", "wrong"),
    [
        (YEARS, "fitted", "20.7067|20.7|20.71|20.72", "18|20|20.5|20.9|21.1"),
        (YEARS, "mean_interval", "19.7350 to 21.6784|19.7 to 21.7", "17 to 19|19.835 to 21.778"),
        (LONGLEY, "fitted", "71.407|71.4", "60|83|65.317|71.6"),
        (LONGLEY, "mean_interval", "70.4353 to 72.3794", "61 to 62.95"),
        (INVERSE, "h0", "0.2|0.205", "0|0.1|0.4|0.22|0.18"),
        (INVERSE, "mean_cov", "[0.8 0.3; 0.3 1.8]", "[0 0; 0 0]|[0.88 0.33; 0.33 1.98]"),
        (NO_INTERVAL, "fitted", "91.5|91.55", "100|91.7"),  # the last digits allow 0.1%
    ],
)
def test_the_solver_refuses_what_is_far_out(question, part, right, wrong):
    mark = solve(*question).mark
    assert {mark(part, typed).verdict for typed in right.split("|")} == {"correct"}
    assert {mark(part, typed).verdict for typed in wrong.split("|")} == {"incorrect"}


def test_a_wrong_centre_is_not_put_down_to_a_mistake_in_the_width():
    marked = solve(*LONGLEY).mark("mean_interval", "61 to 62.95")
    assert marked.mistake is None and "The width is right. Check the centre." in marked.feedback


@pytest.mark.parametrize(
    ("typed", "verdict", "said"),
    [  # R's line is −1335.105244 + 0.7165118 x, through x̄ = 1954.5 and ȳ = 65.317
        ("-1335.1 + 0.7165 * 1963", "correct", ""),
        ("-1335 + 0.7165 * 1963", "correct", ""),
        ("-1335.105 + 0.717 * 1963", "correct", ""),  # 72.366, just inside the mean's interval
        ("65.317 + 0.72 * (1963 - 1954.5)", "correct", ""),  # the intercept from the rounded slope
        ("-1335.105 + 0.7168 * 1963", "incorrect", ""),  # between those, but no rounding gives it
        ("-1335.11 + 0.72 * 1963", "incorrect", "Rounding the coefficients gives this"),
        ("-1340 + 0.717 * 1963", "incorrect", "Rounding the coefficients gives this"),
    ],
)
def test_rounded_coefficients_give_a_short_list(typed, verdict, said):
    mark = solve(*LONGLEY).mark
    for marked in (mark("fitted", typed), mark("mean_interval", f"{typed} ± 0.972")):
        assert marked.verdict == verdict and said in marked.feedback
        assert ("Rounding the coefficients" in marked.feedback) == bool(said)


@pytest.mark.parametrize("name", ["slack", "zeros"])
def test_hand_ins_of_wrong_work_open_whole_and_earn_nothing(name):
    frozen = ROOT / "tests/homework/frozen"
    found = marks.mark(load(frozen / f"{name}.toml"), [frozen / f"{name}-handin.json"])
    [result] = found.results
    assert [part.outcome for part in result.parts.values() if part.typed] == ["wrong"] * 4
    assert result.score == 0


def test_the_givens_of_homework_are_exact():
    week = load(ROOT / "examples/week5.toml")
    loaves = next(
        problem
        for problem in (week.problems(variant)[2] for variant in range(1, 50))
        if (problem.givens["intercept"], problem.givens["x_at"]) == (3, 9)
    )
    verdicts = [check(loaves, "fitted", typed).verdict for typed in ("16.5", "17", "16.51")]
    assert verdicts == ["correct", "incorrect", "incorrect"]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    "script",
    [
        ("[1 0; 0 1]", "1", "[1 0; 0 1]", "[2 0; 0 2]"),
        ("[3 0; 0 3]", "2.5", "[7.5 0; 0 7.5]", "[10.5 0; 0 10.5]"),
        ("[1 1; 1 1]", "1", "[1 1; 1 1]", "[2 2; 2 2]"),
    ],
)
def test_nothing_follows_from_an_answer_that_takes_the_work_away(seed, script):
    typed = dict(zip(("S", "h0", "mean_cov", "prediction_cov"), script, strict=True))
    marked = mark_all(KINDS["estimated"].problem(seed), typed)
    assert {each.verdict for each in marked.values()} == {"incorrect"}


def test_an_h0_below_one_over_n_is_never_right_and_never_carried():
    givens = {"n": "8", "xbar": "5", "Sxx": "30", "s2": "4", "x_at": "5"}  # h₀ = 1/8
    mark = solve("line-summary", givens).mark
    verdicts = [mark("h0", typed).verdict for typed in ("0.127", "0.12", "0.123")]
    assert verdicts == ["correct", "correct", "incorrect"]
    assert "never below" in mark("h0", "0.123").feedback
    assert mark("mean_var", "0.2", {"h0": "0.05"}).verdict == "incorrect"
    assert mark("mean_var", "1.2", {"h0": "0.3"}).verdict == "carried"
    mark = solve(*INVERSE).mark  # n = 10
    assert mark("mean_cov", "0.05 [4 1.5; 1.5 9]", {"h0": "0.05"}).verdict == "incorrect"


def test_a_named_mistake_is_carried_even_if_it_gives_a_zero():
    givens = {"n": "8", "xbar": "5", "Sxx": "30", "s2": "4", "x_at": "5"}
    marked = solve("line-summary", givens).mark("prediction_var", "4", {"h0": "0"})
    assert (marked.verdict, marked.mistake) == ("carried", "dropped-intercept")


def test_an_interval_is_right_if_each_end_is_within_two_per_cent():
    verdicts = [  # 9.758 to 18.242
        check("line-v1-534", "mean_interval", typed).verdict
        for typed in ("9.8 to 18.3", "9.83 to 18.31", "9.92 to 18.40")
    ]
    assert verdicts == ["correct", "correct", "incorrect"]


def test_an_interval_that_rounding_has_closed_is_refused():
    givens = {"fitted": "1232.5", "mean_se": "0.75", "t": "2"}  # 1231 to 1234
    marked = solve("line-summary", givens).mark("mean_interval", "1230 to 1230")
    assert marked.verdict == "incorrect" and "more figures" in marked.feedback


def test_the_line_that_states_the_rule_allows_what_is_marked_right():
    """S is [20 16; 16 30], and 1/8 kept to two decimals is 4% out."""
    assert check("estimated-v1-200", "S", "0.13 * [160 128; 128 240]").verdict == "correct"
    assert check("estimated-v1-200", "S", "0.1325 * [160 128; 128 240]").verdict == "incorrect"
    assert "rounding are accepted" in RULE and "%" not in RULE


def test_what_is_accepted_can_be_printed():
    assert accepts("two-outcome", "h0") == "entry 1: 0.3 ± 0 (no rounding is needed)"
    assert "half-width: 4.24193 ± 0.0848" in accepts("line-v1-534", "mean_interval")
    listed = accepts(solve(*LONGLEY).problem, "fitted").splitlines()[-1]
    assert " 72.366," in listed and " 78.25" not in listed


def exactly_given(**givens):
    """As homework sets it."""
    problem = solve("matrix-summary" if "x0" in givens else "line-summary", givens).problem
    return replace(problem, slack={})


def test_an_interval_round_a_listed_centre_is_judged_by_its_width():
    line = exactly_given(
        n="15",
        xbar="100",
        Sxx="9000",
        intercept="16.4408",
        slope="0.55536",
        SSE="18.72",
        x_at="120",
    )  # 16.44 + 0.56 × 120 = 83.64, and the margin is 2.160 × 0.4
    assert check(line, "mean_interval", "82.78 to 84.50").verdict == "correct"
    assert check(line, "mean_interval", "83.64 ± 1.96 * 0.4").mistake == "z-for-t"


@pytest.mark.parametrize("number", ["2", "5", "50"])
def test_one_number_in_every_box_earns_nothing(number):
    for problem in (*map(KINDS["line"].problem, range(5)), solve(*YEARS).problem):
        typed = {
            part.name: f"{number} to {number}.001" if problem.is_interval(part) else number
            for part in problem.parts
        }
        marked = mark_all(problem, typed)
        assert not [name for name in marked if "interval" in name and marked[name].earns_marks]


@pytest.mark.parametrize(
    ("typed", "said"),
    [  # 119.484 to 120.516
        ("120.5 to 122.5", ""),
        ("121.0 to 121.2", ""),
        ("119.4 to 121.6", ""),
        ("120.484 to 121.516", "The width is right"),
        ("118.5 to 121.5", "The centre is right"),
    ],
)
def test_what_is_said_of_a_wrong_interval_is_true(typed, said):
    line = exactly_given(
        n="10", xbar="6", Sxx="40", intercept="108", slope="1.5", s="0.5", x_at="8"
    )
    marked = check(line, "mean_interval", typed)
    assert (marked.verdict, marked.mistake) == ("incorrect", None)
    assert re.findall(r"The \w+ is right", marked.feedback) == ([said] if said else [])


def test_no_mistake_is_named_for_an_answer_with_too_few_digits():
    marked = check("line-v1-3", "prediction_var", "10")  # for 10.35, and a shortcut gives 10.125
    assert marked.mistake is None and "too few digits" in marked.feedback


def test_a_harmless_slip_gives_no_tolerance_to_exact_arithmetic():
    big = exactly_given(
        E="[1000 200; 200 2000]", n="102", XtX_inv="[0.6 -0.1; -0.1 0.02]", x0="1, 8"
    )
    assert check(big, "S", "[9.90 1.98; 1.98 19.8]").verdict == "correct"  # E/101
    assert check(big, "S", "[9.71 1.94; 1.94 19.42]").verdict == "incorrect"
    assert check(big, "S", "[10.1 2; 2 20]").verdict == "incorrect"


def test_two_decimals_and_the_two_per_cent_do_not_add_up():
    line = exactly_given(n="19", xbar="6", Sxx="290", x_at="7")  # h₀ = 0.05608
    assert check(line, "h0", "0.06").verdict == "incorrect"


def test_a_fit_from_sums_may_be_rounded_on_the_way_though_it_has_no_interval():
    line = exactly_given(n="7", sum_x="31", sum_y="52", sum_x2="170", sum_xy="271", x_at="6")
    verdicts = [check(line, "fitted", typed).verdict for typed in ("9.386", "9.45")]
    assert verdicts == ["correct", "incorrect"]  # 9.38428


SHORTCUTS = [  # in line-v1-3, ŷ₀ = 51.5, s² = 9, n = 8 and the mean's variance is 1.35, at 99%
    ("line-v1-3", "mean_interval", "51.5 ± 2.576 sqrt(1.35)", "z-for-t"),
    ("line-v1-3", "prediction_var", "9", "no-h0"),
    ("line-v1-3", "mean_var", "9/8", "no-distance"),
    ("plug-in", "df", "5", "miscounted"),
    ("simultaneous-v1-311", "bonferroni_mean", "25 ± 2.494*0.6", "other-method"),
]


@pytest.mark.parametrize(("id", "part", "typed", "mistake"), SHORTCUTS)
def test_a_shortcut_is_counted_in_progress(id, part, typed, mistake):
    tab = Tab(PracticePage(), f"?problem={id}")
    tab.check(part, typed)
    assert tab.attempts == [(part, "incorrect", mistake, False)]
    assert mistake in tab.summary["habits"]


def test_a_class_that_used_z_for_t_is_reported_so(tmp_path):
    week = loads(
        "title = 'z'\n[[question]]\nkind = 'line-summary'\nstory = 'A line.'\n"
        "givens = { n = 10, fitted = 15, mean_se = 2, level = 95 }\nask = ['mean_interval']"
    )
    for id in "abc":
        (tmp_path / id).write_text(handin(week, id, [("q1-mean_interval", "15 ± 1.96 * 2")]))
    found = marks.mark(week, [tmp_path])
    assert [(share.id, share.percent) for share in report.shares(found)] == [("z-for-t", 100)]
    assert "used z in place of t" in report.report(found, "")


def test_a_one_is_not_carried_for_being_near_what_an_earlier_one_leads_to():
    """h₀ at x̄ is 1/200, so a 1 may be 1 + h₀. From it, the total's h₀ is 1 + 0.006 + 2/200."""
    givens = {"intercept": "146.3", "slope": "-1.23", "n": "200", "xbar": "7", "Sxx": "4000"}
    solution = solve("line-summary", givens | {"s": "3.5", "x_at": "5; 7"})
    for typed, verdict in (("1", "incorrect"), ("1.016", "carried")):
        marks = solution.mark_all({"case2_h0": "1", "total_h0": typed})
        assert marks["total_h0"].verdict == verdict

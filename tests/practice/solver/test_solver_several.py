"""Several x₀: against R's figures in several.txt, and as Kutner's two examples are typed."""

from pathlib import Path

import pandas as pd
import pytest

from mvlesson.course import datasets
from mvlesson.practice.solver import Refused, solve
from mvlesson.practice.solver.page import SolverPage
from tests.practice.solver.test_solver_values import close, number, text
from tests.tab import Tab

R = [line.split() for line in Path(__file__).with_name("several.txt").read_text().splitlines()]
CARS = pd.DataFrame(datasets.dataset("mtcars")).assign(one=1.0)
WT, MPG, X = CARS["wt"], CARS["mpg"], CARS[["one", "wt", "hp"]].to_numpy()
DATA = {"x": text(WT, 9), "y": text(MPG, 9)}
SUMS = {"sum_x": WT, "sum_y": MPG, "sum_x2": WT**2, "sum_y2": MPG**2, "sum_xy": WT * MPG}
SUMS = {name: text(values.sum(), 12) for name, values in SUMS.items()} | {"n": "32"}
PLANE = {"X": text(X[:, 1:], 9), "Y": text(MPG, 9), "x0": "2.5 100\n3.5 200", "level": "90"}
CROSS = {"XtX": X.T @ X, "XtY": X.T @ MPG, "YtY": MPG @ MPG}
CROSS = {name: text(value, 13) for name, value in CROSS.items()} | {"level": "90"}
TWO = PLANE | {"Y": text(CARS[["mpg", "qsec"]], 9)}

TOLUCA = {"n": "25", "xbar": "70", "Sxx": "19,800", "intercept": "62.37", "slope": "3.5702"}
TOLUCA |= {"s2": "2,384", "x_at": "30, 65, 100", "level": "90%"}
DWAINE = {
    "XtX": "21 1302.4 360\n1302.4 87707.94 22609.19\n360 22609.19 6190.26",
    "B": "-68.857\n1.4546\n9.3655",
    "S": "121.1626",
    "x0": "65.4 17.6\n53.1 17.7",
    "level": ".90",
}


@pytest.mark.parametrize(
    ("fit", "kind", "typed", "outcome"),
    [
        ("line", "line-data", DATA | {"x_at": "2\n3\n4"}, ""),
        ("line", "line-summary", SUMS | {"x_at": "2; 3; 4"}, ""),
        ("line", "matrix-data", {"X": DATA["x"], "Y": DATA["y"], "x0": "2\n3\n4"}, ""),
        (
            "line",  # by a singular design
            "matrix-data",
            {"X": text(X[:, [0, 1, 1]], 9), "Y": DATA["y"], "x0": "1 2 2; 1 3 3; 1 4 4"},
            "",
        ),
        ("origin", "line-data", DATA | {"x_at": "2; 4", "no_intercept": "y", "level": "90"}, ""),
        ("known", "line-data", DATA | {"x_at": "2 3 4", "sigma": "3", "level": "99"}, ""),
        ("mpg", "matrix-data", PLANE, ""),
        ("mpg", "matrix-summary", CROSS | {"x0": "[1 2.5 100; 1 3.5 200]"}, ""),
        ("mpg", "matrix-data", TWO, "_1"),
        ("qsec", "matrix-data", TWO, "_2"),
    ],
)
def test_every_interval_is_rs(fit, kind, typed, outcome):
    solution, expected = solve(kind, typed), [line[1:] for line in R if line[0] == fit]
    assert len(expected) >= 14
    for name, low, high in expected:
        close(solution, name + outcome, [float(low), float(high)])
        assert solution.mark(name + outcome, f"{low} to {high}").verdict == "correct"


@pytest.mark.parametrize(
    ("kind", "typed", "answers"),
    [
        (
            "line-summary",
            TOLUCA,
            {
                "W": "W = sqrt(2(2.549)) = 2.258",
                "bonferroni": "B = 2.263",
                "case1_fitted": "169.5",
                "case1_mean_se": "16.97",
                "case1_working_hotelling": "131.2 ≤ E{Yh} ≤ 207.8",
                "case2_working_hotelling": "294.4 ± 2.258(9.918)",
                "case3_h0": "1/25 + (x0 - 70)^2/19800",
                "case3_working_hotelling": "(387.2, 451.6)",
                "case3_bonferroni_mean": "387.1 to 451.7",
            },
        ),
        (
            "line-summary",
            TOLUCA | {"x_at": "80; 100", "level": "95", "F_new": "3.422", "bonferroni": "2.398"},
            {
                "scheffe": "S = 2.616",
                "case1_bonferroni_prediction": "228.3 to 467.7",
                "case2_bonferroni_prediction": "297.4 to 541.4",
                "total_fitted": "348.0 + 419.4",
            },
        ),
        (
            "matrix-summary",
            DWAINE,
            {
                "bonferroni": "2.101",
                "scheffe": "2.29",
                "case1_prediction_se": "11.35",
                "case1_bonferroni_prediction": "167.3 to 214.9",
                "case2_fitted": "174.15",
                "case2_bonferroni_prediction": "149.1 to 199.2",
            },
        ),
    ],
)
def test_the_books_answers_are_right(kind, typed, answers):
    marked = solve(kind, typed).mark_all(answers)
    assert {name: m.verdict for name, m in marked.items()} == dict.fromkeys(answers, "correct")


@pytest.mark.parametrize(
    ("part", "typed", "mistake"),
    [  # t(.95; 23) = 1.714, F(.90; 2, 23) = 2.549, F(.90; 3, 23) = 2.339
        ("case1_working_hotelling", "169.5 ± 1.714(16.97)", "pointwise-for-family"),
        ("W", "sqrt(2.549)", "F-not-scaled"),
        ("case1_working_hotelling", "169.5 ± 5.098(16.97)", "multiplier-not-rooted"),
        ("W", "sqrt(3*2.339)", "wrong-family-size"),
        ("bonferroni", "1.925", "bonferroni-one-tail"),
        ("case1_scheffe_prediction", "169.5 ± 2.649(16.97)", "forgot-new-error"),
        ("case2_h0", "25/19800", "dropped-intercept"),
        ("total_mean_var", "16.97^2 + 9.918^2 + 14.27^2", "added-variances"),
        ("total_prediction_var", "2384(1 + 9/25 + 225/19800)", "noise-counted-once"),
    ],
)
def test_mistakes_are_named(part, typed, mistake):
    marked = solve("line-summary", TOLUCA).mark(part, typed)
    assert (marked.verdict, marked.mistake) == ("incorrect", mistake)


@pytest.mark.parametrize(
    ("earlier", "part", "typed"),
    [
        ({"W": "3"}, "case3_working_hotelling", "419.4 ± 3(14.27)"),
        ({"case1_bonferroni_mean": "169.5 ± 51"}, "case3_bonferroni_mean", "419.4 ± 3(14.27)"),
        ({"case2_h0": "0.5"}, "case2_mean_var", "h0*MSE"),
        ({"case1_fitted": "200"}, "total_fitted", "200 + 294.4 + 419.4"),
    ],
)
def test_a_slip_is_charged_once(earlier, part, typed):
    solution = solve("line-summary", TOLUCA)
    assert solution.mark(part, typed, earlier).verdict == "carried"


def test_a_neighbouring_row_of_the_table_is_used_and_a_far_one_refused():
    solution = solve("line-summary", TOLUCA | {"F_band": "2.59"})  # ν = 20
    close(solution, "W", (2 * 2.59) ** 0.5)
    assert solution.mark("W", "2.258").verdict == "correct"
    with pytest.raises(Refused, match=r"F\(p, ν\) is 3.42 as typed"):
        solve("line-summary", TOLUCA | {"F_band": "3.42"})


def test_what_can_be_one_point_is_one_point():
    for typed, x0 in {"1,5": 1.5, "1 1/5": 1.2, "1'200": 1200, "70 + 5": 75}.items():
        assert number(solve("line-data", DATA | {"x_at": typed}), "x_at") == x0
    for typed in ("1\n65.4\n17.6", "65.4; 17.6", "65,4\n17,6"):
        close(solve("matrix-summary", DWAINE | {"x0": typed}), "x0", [1, 65.4, 17.6])
    assert "decimal commas" in solve("matrix-summary", DWAINE | {"x0": "3,4; 5,6"}).notes[0]
    band = solve("line-summary", TOLUCA | {"x_at": "100"})
    assert band.mark("working_hotelling", "387.2 to 451.6").verdict == "correct"


def test_several_points_are_not_run_into_one():
    for typed in ("c(30,100)", "[30,100]"):
        assert list(solve("line-summary", TOLUCA | {"x_at": typed}).read["x_at"]) == [30, 100]
    for typed in ("1,4; 1,6", "1,4\n1,6", "(1,4), (1,6)", "c(1,4); c(1,6)", "4; 6"):
        given = {"X": DATA["x"], "Y": DATA["y"], "x0": typed}
        assert solve("matrix-data", given).read["x0"].tolist() == [[1, 4], [1, 6]]
    two = solve("matrix-summary", DWAINE | {"x0": "(65,17); (53,18)"})
    assert two.read["x0"].tolist() == [[1, 65, 17], [1, 53, 18]]


@pytest.mark.parametrize(
    ("kind", "typed", "why"),
    [
        ("line-summary", TOLUCA | {"x_at": "x₀ = 30 and x_0 = 65"}, "put a semicolon between"),
        ("matrix-summary", DWAINE | {"x0": "x1=3, x2=4; x1=5, x2=6"}, "more than one"),
        ("line-summary", TOLUCA | {"x_at": "30 then 65"}, "more than one"),
        ("line-summary", TOLUCA | {"x_at": "65 with 30"}, "more than one"),
        ("line-summary", TOLUCA | {"x_at": "30 → 65"}, "put a semicolon between"),
        ("line-summary", TOLUCA | {"x_at": "80 100"}, "one x₀ or several"),
        ("matrix-summary", DWAINE | {"x0": "65, 17, and then 53, 18"}, "more than one"),
        ("line-summary", TOLUCA | {"x_at": "1;2;3;4;5;6;7;8;9"}, "takes up to 8"),
        ("line-summary", TOLUCA | {"x_at": "1 30; 1 65"}, "each x₀ of a line is one number"),
        ("line-summary", TOLUCA | {"mean_se": "14.27"}, "for one x₀ only"),
        ("matrix-summary", DWAINE | {"x0": "1 2 3 4; 5 6 7 8"}, "needs 3 entries"),
        ("matrix-data", {"X": "1 1; 2 2; 4 4", "x0": "3 3; 3 4"}, "Row 2 of x₀ is not estimable"),
    ],
)
def test_points_that_cannot_be_used_are_refused(kind, typed, why):
    with pytest.raises(Refused, match=why):
        solve(kind, typed)


@pytest.mark.parametrize(("typed", "noted"), [("30 + 35", True), ("x_0 = 65", False)])
def test_two_numbers_that_are_read_as_one_point_get_a_note(typed, noted):
    notes = solve("line-summary", TOLUCA | {"x_at": typed}).notes
    assert any("the one number 65" in note for note in notes) == noted


def test_the_page_folds_each_case_and_marks_inside_it():
    tab = Tab(SolverPage(), **{f"line-data.{name}": typed for name, typed in DATA.items()})
    tab.do("work", **{"line-data.x_at": "2\n3\n4"})
    assert "read as 3 cases" in tab.regions["result"]
    unfolded, _, folded = tab.regions["answers"].partition("<details")
    assert unfolded.count("<textarea") == 3 and "Case 3: x₀ = 4" in folded
    assert "14.1204" in tab.regions["solution"]
    tab.check("line-data.own.total_prediction_interval", "63.7551 ± 11.2925")
    assert "mv-correct" in tab.regions["said-line-data.own.total_prediction_interval"]


@pytest.mark.parametrize(
    ("x0", "part"), [("37", "mean_interval"), ("49; 37", "case2_mean_interval")]
)
def test_a_centre_may_be_rounded_after_its_coefficients_were(x0, part):
    typed = TOLUCA | {"intercept": "168.53", "slope": "3.637", "x_at": x0}
    solution = solve("line-summary", typed)  # 169 + 3.64(37) ≈ 304, and in full 303.099
    marked = (solution.mark(part, f"{centre} ± 25.8").verdict for centre in (304, 305))
    assert list(marked) == ["correct", "incorrect"]

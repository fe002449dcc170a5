"""What students really type: it gives the clean result and says what it assumed, or is refused."""

import random

import pytest

from mvlesson.exact import matrix, rational, row
from mvlesson.figures.solver import panels
from mvlesson.practice.solver import KINDS, Refused, TooLarge, solve
from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab

LINE, MATRICES = "line-summary", "matrix-summary"
CLEAN = {
    "X": "1 -2; 1 -1; 1 0; 1 1; 1 2",
    "B": "[10 20 5; 2 -1 0]",
    "Sigma": "[4 1 0; 1 9 0; 0 0 1]",
    "x0": "1, 1",
    "level": "95%",
}
TOLUCA = {"n": "25", "xbar": "70", "Sxx": "19800", "x_at": "100", "level": "90"}


def page(kind, typed):
    def draw(working, pair, outcome):
        return "".join(panel.frames[0] for panel in panels(working, pair, outcome))

    tab = Tab(SolverPage(draw), kind=kind, **{f"{kind}.{n}": text for n, text in typed.items()})
    tab.do("toggle", " ".join(typed.keys() - set(KINDS[kind].shown)))
    return "".join(tab.do("work").regions.values())


@pytest.mark.parametrize(
    ("habit", "said"),
    [
        ({}, None),
        ({"X": "-2, -1, 0, 1, 2"}, "X had no column of ones"),
        ({"X": "1 1 1 1 1; -2 -1 0 1 2"}, "X was typed with a column for each case"),
        ({"X": "one\tdose\n1\t−2\n1\t−1\n\n1\t0\n1\t1\n1\t2\n"}, None),
        ({"X": "-2 1; -1 1; 0 1; 1 1; 2 1", "B": "2 -1 0; 10 20 5", "x0": "1"}, "in place 2"),
        ({"x0": "1"}, "a 1 was put first"),
        ({"x0": "1\n1"}, None),
        ({"x0": "x0 = (1, 1)'"}, None),
        ({"B": "[10 2; 20 -1; 5 0]"}, "B̂ fits only with its rows as outcomes"),
        ({"Sigma": "4 1 0 1 9 0 0 0 1"}, "read as 3 rows of 3"),
        ({"level": "95"}, None),
        ({"level": "0,95"}, None),
        ({"level": "α = 0.05"}, "a level of 95%"),
        ({"level": " "}, "No level was given"),
        ({"n": "5", "p": "2", "XtX": "5 0; 0 10", "h0": "0.3", "fitted": "12 19 5"}, None),
    ],
)
def test_habits_give_the_clean_result(habit, said):
    solution = solve(MATRICES, CLEAN | habit)
    assert solution.working["fitted"] == row(12, 19, 5)
    assert solution.working["mean_cov"] == matrix([[1.2, 0.3, 0], [0.3, 2.7, 0], [0, 0, 0.3]])
    assert float(solution.working["z"]) == pytest.approx(1.95996398454005)
    *on_reading, on_model = solution.notes
    assert [said in note for note in on_reading] == [True] * bool(said)
    assert "normal errors" in on_model


@pytest.mark.parametrize(
    ("kind", "typed", "h0", "said"),
    [
        (LINE, {"x": "(1,2), (2,3), (3,5)", "x_at": "3"}, "5/6", "pairs"),
        (LINE, {"x": "x\ty\n1\t2\n2\t3\n3\t5", "x_at": "3"}, "5/6", "pairs"),
        (LINE, {"x": "0,5 1,5 2,5", "y": "2 3 5", "x_at": "2,5"}, "5/6", "No level"),
        (MATRICES, {"X": "1 2 3", "x0": "4", "no_intercept": "yes"}, "16/14", ""),
        (MATRICES, {"X": "1 0; 1 0; 0 1", "x0": "1 0"}, "1/2", "already combine to a constant"),
        (MATRICES, {"X": "1 2 3", "B": "2", "x0": "4"}, "16/14", "no room to add one"),
        (MATRICES, {"n": "4", "p": "1"}, "1/4", "intercept alone"),
        (MATRICES, {"XtX": "5 0; 0 10", "x0": "0 1"}, "1/10", "no 1 in the intercept's place"),
        (MATRICES, {"XtX_inv": "1 -.125; -.13 1", "x0": "1 1"}, "1.75", "only to rounding"),
    ],
)
def test_assumptions_are_stated(kind, typed, h0, said):
    solution = solve(kind, typed)
    assert solution.working["h0"] == rational(h0)
    assert said in " ".join(solution.notes)


@pytest.mark.parametrize(
    ("kind", "typed", "said", "boxes"),
    [
        (LINE, {"x": "1 2 3", "y": "1 2"}, "x has 3 values and y has 2", "x y"),
        (LINE, {"x": "1 2 3", "n": "4"}, "n is 4", "x n"),
        (LINE, {"x": "2 2 2", "y": "1 2 3"}, "Sxx must be more than 0", "x"),
        (LINE, {"x": "1,200, 1,350, 1,500"}, "may mark thousands", "x"),
        (LINE, {"x": "1,200\n1,500\n2,100", "y": "2,450\n3,120\n4,050"}, "mark thousands", "x y"),
        (LINE, {"x": "1,200; 1,500; 2,100", "y": "2,450; 3,120; 4,150"}, "mark thousands", "x y"),
        (LINE, {"x": "245,000\n312,000\n379,000"}, "mark thousands", "x"),
        (LINE, {"Sxx": "0"}, "Sxx must be more than 0", "Sxx"),
        (LINE, {"n": "5", "sum_x": "15", "sum_x2": "40"}, "Sxx = -5", "n sum_x sum_x2"),
        (LINE, {"Sxx": "10", "Sxy": "20", "Syy": "30"}, "SSE = -10", "Sxx Sxy Syy"),
        (LINE, {"h0": "-0.1"}, "cannot be negative", "h0"),
        (LINE, {"h0": "0.05", "n": "10"}, "never below 1/n", "h0 n"),
        (LINE, {"r": "1.2"}, "between −1 and 1", "r"),
        (LINE, {"n": "2", "s": "1"}, "needs n > 2", "n p s"),
        (LINE, {"level": "0.05"}, "type 95%", "level"),
        (LINE, {"level": "100"}, "must lie between", "level"),
        (LINE, {"n": "many", "m": "2.5"}, "whole number", "n m"),
        (LINE, {"s": "48.2", "s2": "2384"}, "2384 as typed, but 2323.24 from s", "s s2"),
        (LINE, {"n": "10", "df": "9", "slope": "2"}, "contradict", "n df"),
        (LINE, {"n": "10", "df": "10"}, "less than n", "n df"),
        (LINE, {"p": "3", "slope": "2"}, "has p = 2", "p slope"),
        (LINE, {"no_intercept": "yes", "intercept": "2"}, "no intercept", "intercept no_intercept"),
        (LINE, {"s": "3", "prediction_se": "2"}, "cannot be negative", "s prediction_se"),
        (LINE, {"n": "25", "level": "95", "t": "1.96"}, "2.06866 from n", "n level t"),
        (LINE, {"sigma": "2", "t": "2.3", "level": "95"}, "contradict", "t level"),
        (LINE, {"n": "9", "z": "1.96", "level": "95"}, "contradict", "n z level"),
        (LINE, {"Sxx": "40", "Sxy": "60", "slope": "1.6"}, "contradict", "Sxx Sxy slope"),
        (
            LINE,
            {"n": "5", "sx": "2.1", "sum_x": "15", "sum_x2": "55"},
            "Sxx is 10",
            "n sx sum_x sum_x2",
        ),
        (MATRICES, {"Sigma": "1 2; 2 1"}, "cannot be a covariance matrix", "Sigma"),
        (MATRICES, {"S": "-1 0; 0 1"}, "negative number on its diagonal", "S"),
        (MATRICES, {"E": "4 1; 2 9"}, "must be symmetric", "E"),
        (MATRICES, {"E": "4 1 2; 1 9 3"}, "must be square", "E"),
        (MATRICES, {"XtX_inv": ".25 -.05; .05 .1"}, "must be symmetric", "XtX_inv"),
        (MATRICES, {"XtX_inv": "1 1; 1 1"}, "an inverse never is", "XtX_inv"),
        (MATRICES, {"S": "4", "n": "3", "p": "3"}, "needs n > 3", "n p S"),
        (MATRICES, {"Sigma": "4", "n": "2", "p": "3"}, "needs n ≥ 3", "n p"),
        (MATRICES, {"XtX": "5 0; 0 10", "p": "1"}, "counts the intercept", "XtX p"),
        (MATRICES, {"XtX": "5 0; 0 10", "x0": "1 2 3"}, "x₀ needs 2 entries", "XtX x0"),
        (MATRICES, {"S": "1 0; 0 1", "y0": "1 2 3"}, "2 outcomes, but y₀ is for 3", "S y0"),
        (MATRICES, {"X": "1 2 3 4", "Y": "1 2 3"}, "X has 4 rows and Y has 3", "X Y"),
        (MATRICES, {"X": "1 1 0; 1 0 1; 1 0 1", "x0": "1 1 1"}, "not estimable", "X x0"),
        (MATRICES, {"E": "24 6; 6 36", "S": "3 1; 1 6", "df": "6"}, "entry (1, 1) of S", "E S df"),
        (
            MATRICES,
            {"XtX_inv": ".25 -.05; -.05 .1", "x0": "1 2", "h0": "0.55"},
            "0.55 as typed, but 0.45",
            "XtX_inv x0 h0",
        ),
    ],
)
def test_impossible_givens_are_named(kind, typed, said, boxes):
    with pytest.raises(Refused) as refused:
        solve(kind, typed)
    assert said in str(refused.value)
    assert {name for each in refused.value.refusals for name in each.names} == set(boxes.split())


@pytest.mark.parametrize(
    "X",
    [
        "1\n" * 201,
        ("2 " * 13 + "\n") * 20,
        "1 " * 500_000,
        "1e90 " * 8 + "\n" + ("1e-90 " * 8 + "\n") * 9,
    ],
    ids=["cases", "columns", "characters", "digits"],
)
def test_too_much_points_to_your_data(X):
    with pytest.raises(Refused) as refused:
        solve(MATRICES, {"X": X})
    assert isinstance(refused.value.refusals[0], TooLarge)
    assert 'href="../your-data/"' in page("matrix-data", {"X": X})


def test_two_cases_fit_a_line_but_only_a_known_noise_completes_it():
    solution = solve(LINE, {"x": "1 2", "y": "3 5", "x_at": "4"})
    assert solution.working["fitted"] == 9
    assert [need.ways for need in solution.needs] == [(("sigma",),)]


def test_a_given_that_only_rounds_the_rest_gives_way_but_answers_from_it_are_right():
    typed = TOLUCA | {"Sxy": "70690", "ybar": "312.28", "slope": "3.6", "s": "48.82"}
    solution = solve(LINE, typed)
    assert solution.working["slope"] == rational("70690/19800")
    assert solution.mark("fitted", "419.39").verdict == "correct"
    assert solution.mark("fitted", "420.28").verdict == "correct"  # 312.28 + 3.6 × 30
    assert solution.mark("fitted", "423.28").verdict == "incorrect"


@pytest.mark.parametrize(
    ("part", "answer", "verdict", "mistake"),
    [
        ("prediction_interval", "332.2 to 506.6", "correct", None),
        ("prediction_interval", "419.4 ± 1.714*50.87", "correct", None),
        ("prediction_interval", "419 ± 1.71*50.9", "correct", None),
        ("prediction_interval", "394.9 to 443.8", "incorrect", "forgot-new-error"),
        ("mean_interval", "332.2 to 506.6", "incorrect", "added-new-error"),
        ("prediction_interval", "419.39 ± 1.31946*50.8699", "incorrect", "one-sided-t"),
        ("prediction_interval", "419.39 ± 1.645*50.87", "incorrect", "z-for-t"),
        ("mean_se", "203.7", "incorrect", "variance-for-sd"),
        ("t", "1.714", "correct", None),
        ("df", "24", "incorrect", "divided-by-n-minus-1"),
    ],
)
def test_answers_worked_by_hand_are_marked(part, answer, verdict, mistake):
    solution = solve(LINE, TOLUCA | {"intercept": "62.37", "slope": "3.5702", "s2": "2384"})
    marked = solution.mark(part, answer)
    assert (marked.verdict, marked.mistake) == (verdict, mistake)


def test_matrix_answers_are_marked_and_carried():
    typed = {"n": "8", "E": "24 6; 6 36", "x0": "1 2", "XtX_inv": ".25 -.05; -.05 .1"}
    solution = solve(MATRICES, typed | {"fitted": "5 2"})
    assert solution.mark("h0", "0.55").mistake == "cross-term-once"
    assert solution.mark("mean_cov", "0.55*[4 1; 1 6]", {"h0": "0.55"}).verdict == "carried"
    assert solution.mark("radius2", "5.991").mistake == "chi-square-for-hotelling"
    assert solution.mark("radius2", "2.4*5.79").verdict == "correct"
    assert solution.mark("mean_interval_2", "2 ± 2.447*1.643").verdict == "correct"


# Montgomery and Runger's oxygen purity, in per cent: ŷ₀ = 89.23, and 86.83 to 91.63 for a new case.
OXYGEN = {"n": "20", "sum_x": "23.92", "sum_y": "1843.21", "sum_x2": "29.2892"}
OXYGEN |= {"sum_y2": "170044.5321", "sum_xy": "2214.6566", "x_at": "1.00%"}


@pytest.mark.parametrize(
    ("part", "answer", "verdict", "said"),
    [
        ("fitted", "89.23%", "correct", ""),
        ("fitted", "89.23 per cent", "correct", ""),
        ("fitted", "89.23 squared", "unreadable", ""),
        ("fitted", "89.23 hours", "correct", ""),
        ("fitted", "89.23 mg/l", "correct", ""),
        ("fitted", "98.23 hours", "incorrect", ""),
        ("fitted", "89.23 sigma", "unreadable", ""),
        ("h0", "10.64%", "correct", ""),
        ("h0", "0.1064%", "incorrect", ""),
        ("prediction_interval", "86.83% to 91.63%", "correct", ""),
        ("prediction_interval", "88.49% to 89.98%", "incorrect", "own noise"),
        ("prediction_interval", "89.23 ± 1.96*1.143", "incorrect", "z in place of t"),
        ("prediction_interval", "86.99, 91.47", "incorrect", "z in place of t"),
        ("prediction_interval", "87.0, 91.5", "incorrect", "z in place of t"),
        ("mean_interval", "89.23 ± 1.96*0.3545", "incorrect", "z in place of t"),
        ("prediction_interval", "89.23 ± 2.283", "incorrect", "Left out h₀"),
    ],
)
def test_units_and_shortcuts(part, answer, verdict, said):
    marked = solve(LINE, OXYGEN).mark(part, answer)
    assert marked.verdict == verdict
    assert said in marked.feedback


def test_a_given_fitted_value_may_be_rounded_like_a_worked_one():
    typed = {"n": "12", "xbar": "5", "Sxx": "42", "SSE": "71", "fitted": "26.175", "x_at": "7.5"}
    mark = solve(LINE, typed).mark  # 26.175 ± 2.22814 × 2.95774
    assert mark("prediction_interval", "26.2 ± 2.23*2.96").verdict == "correct"
    assert mark("prediction_interval", "26.4 ± 2.23*2.96").verdict == "incorrect"


def test_an_answer_that_was_overridden_is_not_blamed():
    solution = solve(
        "matrix-data", {"X": "-2 -1 0 1 2", "Y": "5 3 4 2 1\n-3 -1 -1 2 3", "x0": ".5"}
    )
    earlier = {"S": "[.38 -.3; -.3 .3]", "prediction_cov": "[.775 -.613; -.613 .613]"}
    assert solution.mark("prediction_interval_1", "-.25, 5.35", earlier).verdict == "correct"


def test_an_inverse_too_coarse_for_its_x0_is_pointed_out():
    coarse = "29.7289 .07218 -1.9926; .07218 .00037 -.00555; -1.9926 -.00555 .1363"
    for inverse, x0, warned in [(coarse, "1 65.4 17.6", True), (".25 -.05; -.05 .1", "1 2", False)]:
        notes = solve(MATRICES, {"XtX_inv": inverse, "x0": x0}).notes
        assert any("could change h₀" in note for note in notes) == warned


AWKWARD = "0|1|2|3|8|0.5|-1|1e90|1e-90|sqrt(2)|95|<b>$x*|1 2|1 2 4|0 0 0"
AWKWARD += "|1 0; 0 1|1 1; 1 1|0 0; 0 0|4 1; 1 9"


@pytest.mark.parametrize("kind", KINDS)
def test_any_change_to_an_example_is_worked_and_drawn_or_refused(kind):
    draw, outcomes = random.Random(kind), []
    for _ in range(30):
        names = draw.sample(sorted(KINDS[kind].boxes), draw.randint(1, 2))
        kept = {name: text for name, text in KINDS[kind].example.items() if draw.random() < 0.85}
        typed = kept | {name: draw.choice(AWKWARD.split("|")) for name in names}
        try:
            result = solve(kind, typed)
        except Refused as refused:
            result = refused
        else:
            for part in result.problem.parts[-2:]:
                assert result.mark(part.name, result.problem.key(part)).verdict == "correct"
        shown = page(kind, typed)
        assert "data-spilled" not in shown and "$" not in shown
        outcomes.append(isinstance(result, Refused))
    assert any(outcomes) and not all(outcomes)


@pytest.mark.parametrize("noise", [{"s": "2"}, {"s2": "4"}, {"SSE": "32"}])
def test_a_unit_is_not_taken_for_a_given_that_the_result_does_not_use(noise):
    line = {"n": "10", "xbar": "6", "Sxx": "40", "intercept": "3", "slope": "1.5", "x_at": "8"}
    solution = solve("line-summary", line | noise)
    assert solution.mark("fitted", "7.5 s").verdict == "incorrect"  # 3 + 1.5 × 8 is 15
    assert solution.mark("fitted", "15 s").verdict == "correct"
    assert solution.mark("mean_se", "0.447 s").verdict == "correct"  # √0.2 times s
    assert solution.mark("mean_var", "0.2 s^2").verdict == "correct"
    assert solution.mark("mean_var", "0.2s2").verdict == "correct"
    assert solution.mark("mean_interval", "15 ± 2").read_as.endswith(r"13\mathopen{\text{ to }}17")


@pytest.mark.parametrize(
    ("kind", "box", "typed"),
    [
        ("line-summary", "slope", "3.57 (0.35)"),
        ("line-summary", "x_at", "8 (95%)"),
        ("line-summary", "x_at", "8 or fewer"),
        ("matrix-summary", "E", "[32 12; 12 72] (df = 8)"),
    ],
)
def test_a_note_never_changes_a_given(kind, box, typed):
    with pytest.raises(Refused) as refused:
        solve(kind, {box: typed})
    assert [each.names for each in refused.value.refusals] == [(box,)]


def test_several_points_may_be_labelled():
    line = {"intercept": "3", "slope": "2", "x_at": "x1 = 8, x2 = 9"}
    assert solve("line-summary", line).working["case2_fitted"] == 21

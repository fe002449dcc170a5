"""A program's output, pasted into the solver or given in a question. The texts are R's own."""

from pathlib import Path

import pytest

from mvlesson.practice.solver import Refused, solve
from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab

LINE = Path(__file__).with_name("logged_line.txt").read_text(encoding="utf-8")
TWO_PREDICTORS = Path(__file__).with_name("two_predictors.txt").read_text(encoding="utf-8")


def pasted(box, text, **others):
    tab = Tab(SolverPage(), kind=box.partition(".")[0], **others)
    if box.endswith(".output"):
        tab.do("toggle", "output")
    tab.do("work", **{box: text})
    return tab


def verdict(tab, box, answer):
    tab.check(box, answer)
    return "mv-correct" in tab.regions[f"said-{box}"]


@pytest.mark.parametrize("box", ["line-data.output", "line-data.x", "matrix-data.Y"])
def test_a_lines_output_fills_the_boxes_wherever_it_is_pasted(box):
    tab = pasted(box, LINE)
    filled = {n.removeprefix("line-summary."): t for n, t in tab.typed.items() if n != box}
    assert filled == {
        "kind": "line-summary",
        "intercept": "0.66959",
        "intercept_se": "0.08737",
        "slope": "0.43873",
        "slope_se": "0.02243",
        "s": "0.09385",
        "n": "6",
        "y_transform": "ln",
    }
    assert tab.typed[box] == LINE and "x is “dose”" in tab.regions["result"]
    tab.do("work", **{"line-summary.x_at": "5"})
    assert verdict(tab, "line-summary.own.prediction_interval_original", "13.02 to 23.57")


def test_the_output_is_read_only_once_and_its_notes_go_with_its_numbers():
    tab = pasted("line-data.output", LINE)
    tab.do("work", **{"line-summary.slope": "2"})
    assert "dose" not in tab.regions["result"]
    tab.do("work", kind="line-data", **{"line-data.x": "1 2 3"})
    assert tab.typed["kind"] == "line-data" and tab.typed["line-summary.slope"] == "2"


def test_the_question_is_kept_and_the_text_that_was_replaced_can_be_brought_back():
    mine = {"line-summary.x_at": "5", "line-summary.level": "90", "line-summary.Sxx": "40"}
    tab = pasted("line-summary.output", LINE, **mine)
    assert [tab.typed[box] for box in mine] == ["5", "90", ""]
    tab.do("offer", "negative_xbar")
    assert "taken to be negative" in tab.regions["result"]
    tab.do("undo")
    assert tab.typed["line-summary.Sxx"] == "40" and tab.typed["line-summary.output"] == LINE
    assert "were filled" not in tab.regions["result"]


def test_several_predictors_give_the_coefficients_intervals_and_the_fit_but_no_h0():
    tab = pasted("line-data.x", TWO_PREDICTORS)
    tab.do("work", **{"matrix-summary.x0": "3, 100"})
    assert verdict(tab, "matrix-summary.own.fitted", "22.416")
    assert verdict(tab, "matrix-summary.own.coefficient2_interval", "-5.172 to -2.584")
    assert not verdict(tab, "matrix-summary.own.coefficient3_interval", "-5.172 to -2.584")
    assert "own.h0" not in tab.regions["answers"] and "For h₀" in tab.regions["result"]


def test_a_weighted_fit_gives_only_its_coefficients():
    solution = solve("line-summary", {"output": LINE.replace("Residuals:", "Weighted Residuals:")})
    assert solution.read.keys() == {"intercept", "slope"}
    assert "weighted" in solution.notes[1]


@pytest.mark.parametrize("text", ["1 2 3", LINE.replace("lm(", "glm(")], ids=["data", "glm"])
def test_output_that_cannot_be_read_is_refused_and_changes_no_box(text):
    tab = pasted("line-summary.output", text, **{"line-summary.n": "7"})
    assert "mv-solver-refused" in tab.regions["result"] and "aria-invalid" in tab.regions["added"]
    assert tab.typed["line-summary.output"] == text and tab.typed["line-summary.n"] == "7"


def test_a_lines_boxes_refuse_several_predictors():
    with pytest.raises(Refused, match="not for one predictor"):
        solve("line-summary", {"output": TWO_PREDICTORS})


def test_a_name_in_the_output_stays_text():
    tab = pasted("line-data.x", LINE.replace("\ndose ", "\n<img> "))
    assert "&lt;img&gt;" in tab.regions["result"] and "<img" not in tab.regions["result"]

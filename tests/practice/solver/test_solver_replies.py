"""The solver's page, driven as the browser drives it."""

import re

import pytest
from markupsafe import Markup

from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab


def boxes(**typed):
    return {f"line-data.{name}": text for name, text in typed.items()}


@pytest.fixture
def tab():
    return Tab(SolverPage(), **boxes(x="1 2 3 4", y="2 3 5 6", x_at="3"))


def test_nothing_is_worked_until_it_is_asked_for(tab):
    assert "Read as" not in tab.regions["result"]
    tab.do("work")
    assert r"\frac{7}{5}" not in tab.regions["result"] and "1.4" in tab.regions["solution"]


def test_a_fraction_has_its_decimals_beside_it(tab):
    tab.do("work", **boxes(x_at="10/3"))
    assert r"\frac{10}{3} \approx 3.33333" in tab.regions["result"]
    assert r"\frac{7}{18} \approx 0.388889" in tab.regions["solution"]  # 1/4 + (5/6)²/5


def test_a_box_that_is_put_away_keeps_its_text_but_is_not_used(tab):
    tab.do("toggle", "n")
    tab.do("work", **boxes(n="9"))
    assert "n is 9" in tab.regions["result"] and "aria-invalid" in tab.regions["added"]
    tab.do("toggle", "n")
    assert "mv-dropped" in tab.regions["result"]
    tab.do("work")
    assert "n is 9" not in tab.regions["result"] and tab.typed["line-data.n"] == "9"


def test_pairs_are_swapped_by_one_press(tab):
    tab.do("work", **boxes(x="2 1\n3 2\n5 3\n6 4", y=""))
    assert 'data-on="swap"' in tab.regions["result"]
    tab.do("offer", "swap")
    tab.check("line-data.own.fitted", "4.7")
    assert "mv-correct" in tab.regions["said-line-data.own.fitted"]


def test_the_students_own_text_survives_an_example_and_a_clearing(tab):
    mine = tab.typed | {"line-data.own.h0": "0.3"}
    for action in ("example", "clear", "example"):
        tab.do(action, **mine if action == "example" and not tab.notes["aside"] else {})
        assert tab.typed["line-data.own.h0"] == ""
    tab.do("undo")
    assert {name: text for name, text in tab.typed.items() if text} == mine
    tab.do("check", "line-data.own.h0")
    assert "mv-correct" in tab.regions["said-line-data.own.h0"]


def test_typed_text_stays_text(tab):
    tab.do("work")
    tab.check("line-data.own.h0", "1 + <img src=x>")
    said = tab.regions["said-line-data.own.h0"]
    assert "<img" not in said and "1 + <img src=x>" in Markup(said).striptags()


H0 = "line-data.own.h0"


def solution_ids(tab):
    """The form keeps a fold open for as long as it keeps its id."""
    return set(re.findall(r'<details[^>]* id="([^"]+)"', tab.regions["solution"]))


@pytest.fixture
def marked(tab):
    tab.do("work")
    tab.check(H0, "0.3")
    return tab


@pytest.mark.parametrize(
    "moves",
    [
        [("work", boxes(x_at="4"))],
        [("work", boxes(x_at="4")), ("work", {}), ("open", {})],
        [("work", boxes(x_at="4")), ("work", boxes(x_at="3"))],
        [("example", {}), ("undo", {})],
        [("clear", {}), ("undo", {})],
        [("kind", {"kind": "line-summary"}), ("kind", {"kind": "line-data"})],
    ],
)
def test_a_new_question_keeps_the_answers_unmarked_and_closes_the_solution(marked, moves):
    before = solution_ids(marked)
    for action, typed in moves:
        marked.do(action, **typed)
    assert marked.typed[H0] == "0.3" and not before & solution_ids(marked)
    assert "mv-feedback" not in marked.regions[f"said-{H0}"]
    assert 'data-do="check"' in marked.regions[f"said-{H0}"]
    marked.check("line-data.own.fitted", "1")
    assert "mv-feedback" not in marked.regions[f"said-{H0}"]
    marked.do("check", H0)
    assert "mv-feedback" in marked.regions[f"said-{H0}"]


def test_a_new_question_closes_each_case_too(tab):
    tab.do("work", **boxes(x_at="3; 4"))
    before = solution_ids(tab)
    tab.do("work", **boxes(x_at="3; 5"))
    assert len(before) > 1 and not before & solution_ids(tab)


def test_the_same_question_keeps_its_verdicts_and_its_solution(marked):
    before = solution_ids(marked)
    for action, on, typed in [
        ("work", "", boxes(x_at="3 ")),
        ("toggle", "m", {}),
        ("work", "", {}),
        ("open", "", boxes(x_at="4")),  # which is typed, but not yet worked
    ]:
        marked.regions.clear()
        marked.do(action, on, **typed)
        assert "mv-correct" in marked.regions[f"said-{H0}"] and solution_ids(marked) == before


def test_an_answer_that_is_being_typed_is_not_pointed_out(marked):
    marked.do("check", H0, **{"line-data.own.fitted": "4."})
    assert marked.regions["said-line-data.own.fitted"] == ""

"""The solver's page, driven as the browser drives it."""

import pytest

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
    assert "mv-correct" in tab.regions["said-line-data.own.h0"]


def test_typed_text_stays_text(tab):
    tab.do("work")
    tab.check("line-data.own.h0", "1 + <img src=x>")
    said = tab.regions["said-line-data.own.h0"]
    assert "<img" not in said and "&lt;img src=x" in said

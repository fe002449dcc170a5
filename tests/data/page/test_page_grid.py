"""Output that is not recognised opens as a grid of coefficients to correct."""

from pathlib import Path

import pytest

from tests.data_tab import DataTab

OUTPUT = Path(__file__).parents[1] / "output"
R = (OUTPUT / "r_commented.txt").read_text("utf-8")
CALCULATOR = "LinReg\ny=a+bx\na=9.76\nb=2.2525\nr=0.9971\n"


def rows(tab):
    size = tab.notes["sources"][tab.notes["source"]]["grid"]["size"]
    pairs = [(tab.typed.get(f"term.{i}"), tab.typed.get(f"coefficient.{i}")) for i in range(size)]
    return tab.typed["intercept"], [pair for pair in pairs if any(pair)]


@pytest.mark.parametrize(
    "text, guess",
    [
        ("intercept_: 9.76\ncoef_: [2.2525]\n", ("9.76", [("coef_", "2.2525")])),
        ("Slope = 2.2525, Intercept = 9.76", ("9.76", [("Slope", "2.2525")])),
        (CALCULATOR, ("", [("a", "9.76"), ("b", "2.2525"), ("r", "0.9971")])),
        ("The regression line is height hat 9.76 plus 2.2525 times dose", None),
        (R + R.replace("9.76000", "9.76"), ("9.76000", [("dose", "2.25250")])),
        (R.replace("# dose ", "# ---\n# cut off: ").replace("2.25250", ""), None),
    ],
    ids=["labels", "one line", "a calculator", "a sentence", "two models", "a row lost"],
)
def test_it_opens_with_a_guess_and_predicts_nothing_until_it_is_checked(text, guess):
    tab = DataTab(text)
    assert "was not recognised" in tab.text("reading") and not tab.refused
    assert not tab.regions["case"] and not tab.regions["answers"]
    assert guess is None or rows(tab) == guess


def typed_in():
    tab = DataTab(CALCULATOR)
    tab.fill(intercept="9,76", term_1="dose")
    tab.press("Empty row 1")
    tab.press("Empty row 3")
    tab.press("These are right")
    tab.fill(given_dose="6.5")
    return tab


def test_it_is_corrected_grows_and_is_undone():
    tab = typed_in()
    assert "9.76 + 2.2525 × 6.5 = 24.401" in tab.text("answers")
    assert "No intervals" in tab.text("answers")
    tab.press("Add a row")
    tab.fill(term_3="<b>z", coefficient_3="−1/2", **{"given_%3Cb%3Ez": "2"})
    assert "− 0.5 × 2 = 23.401" in tab.text("answers") and "<b>z" not in tab.regions["fitted"]
    tab.press("Undo my corrections")
    assert rows(tab) == ("", [("a", "9.76"), ("b", "2.2525"), ("r", "0.9971")])


@pytest.mark.parametrize(
    "typed, why",
    [
        ({"coefficient_1": ""}, "“dose” has no coefficient"),
        ({"term_1": ""}, "needs its predictor's name"),
        ({"term_0": "dose", "coefficient_0": "1"}, "Two rows are called “dose”"),
        ({"coefficient_1": "two"}, "dose"),
        ({"coefficient_1": "1e200"}, "“dose”"),
        ({"intercept": "", "term_1": "", "coefficient_1": ""}, "Type the intercept"),
    ],
)
def test_a_wrong_entry_is_refused_and_stays_in_its_box(typed, why):
    tab = typed_in()
    reply = tab.fill(**typed)
    assert why in tab.text("fitted") and not tab.regions["answers"] and not reply.typed


def test_recognised_output_can_be_corrected_too():
    tab = DataTab(R)
    tab.fill(given_dose="6.5")
    tab.press("Correct the coefficients")
    tab.fill(intercept="10")
    tab.press("These are right")
    assert "10 + 2.25250 × 6.5 = 24.641" in tab.text("answers")
    tab.press("Undo my corrections")
    assert "= 24.401" in tab.text("answers") and "h₀ lies between" in tab.text("answers")


def test_a_new_version_refills_an_untouched_grid_and_asks_again_about_a_corrected_one():
    tab = DataTab(CALCULATOR)
    tab.press("These are right")
    tab.upload(CALCULATOR.replace("9.76", "9.67"))
    assert rows(tab)[1][0] == ("a", "9.67") and not tab.regions["case"]
    tab = typed_in()
    tab.upload(CALCULATOR.replace("9.76", "9.67"))
    assert rows(tab) == ("9,76", [("dose", "2.2525")]) and not tab.regions["case"]
    assert "has changed since you corrected" in tab.text("reading")


@pytest.mark.parametrize(
    "text", ["slope,intercept\n1.5,2.0\n2.5,1.0\n", "plot estimate\na 1.2\nb 1.5\nc 1.1\n"]
)
def test_data_that_speak_of_slopes_are_still_data(text):
    assert "Read " in DataTab(text).text("reading")

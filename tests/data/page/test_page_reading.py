"""The page shows how a file or an output was read, asks what is in doubt, and takes corrections."""

import io
from pathlib import Path

import pandas as pd
import pytest

from mvlesson.course import ASSETS
from tests.data_tab import DataTab

pytestmark = pytest.mark.usefixtures("no_pictures")

FILES, OUTPUT = (Path(__file__).parents[1] / name for name in ("files", "output"))
CLEAN = (FILES / "clean.csv").read_text()


@pytest.mark.parametrize(
    "file, formula, at, answer, fitted",
    [
        ("missing_code.csv", "y ~ x", {"at_x": "10"}, "It is missing", "23.9839 to 32.8161"),
        ("total_in_dutch.csv", "y ~ x", {"at_x": "3"}, "Leave out", "2.44"),
        (
            "genotypes.csv",
            "ldl ~ age + genotype",
            {"at_age": "45", "at_genotype": "aa"},
            "They differ",
            "144.37",
        ),
        ("two_digit_years.csv", "sbp ~ born", {"at_born": "1980-01-01"}, None, "131.23"),
    ],
)
def test_an_ambiguity_is_two_buttons_before_any_result(file, formula, at, answer, fitted):
    tab = DataTab((FILES / file).read_bytes(), formula, **at)
    buttons = [e["text"].strip() for e in tab.elements("fitted") if e["tag"] == "button"]
    assert len(buttons) == 2 and "--" not in tab.text("fitted") and "{" not in tab.text("fitted")
    assert not any(tab.regions[name] for name in ("picture", "answers", "checks", "downloads"))
    tab.press(answer or buttons[0], "fitted")
    assert fitted in tab.text("answers")


@pytest.mark.parametrize("file", ["clean.dta", "clean.sav", "comments.txt", "row_numbers.csv"])
def test_what_is_plain_is_not_asked(file):
    tab = DataTab((FILES / file).read_bytes(), "y ~ x", at_x="10")
    assert "23.0242 to 32.7628" in tab.text("answers")


def test_rows_have_their_numbers_and_those_left_out_are_marked():
    tab = DataTab("A title\nx,y\n1,3\n#2,4\n3,NA\n4,9\n6,10\n")
    rows = "1 Left out: above the header. A title 3 1 3 4 Left out: a comment. #2 · 4 5 3 missing"
    assert rows in tab.text("reading")
    tab.press("Use row 4")
    tab.press("Use row 7")
    assert "3 1 3 4 2 4 5 3 missing 6 4 9 7 Left out: as you chose." in tab.text("reading")


def test_a_long_table_is_shown_a_stretch_at_a_time():
    tab = DataTab("x,y\n" + "".join(f"{i},{i % 7}\n" for i in range(100)))
    tab.press("Later")
    tab.press("Later")
    shown = [e["id"] for e in tab.elements("reading") if e.get("type") == "checkbox"]
    assert shown == [f"row-{number}" for number in range(82, 102)]


def test_each_decision_of_a_column_has_a_control():
    tab = DataTab("g,born,y\n1,03/04/50,3\n2,13/05/60,0\n1,03/06/65,9\n2,01/01/66,NA\n")
    tab.do("column", "g")
    tab.select("Type", "categories", "column")
    assert "g holds 2 categories" in tab.text("column")
    tab.do("column", "born")
    tab.select("Years run", "from 1900 to 1999", "column")
    assert "dates from 1950-04-03 to 1966-01-01" in tab.text("column")
    tab.do("column", "y")
    tab.do("missing", "0")
    assert "numbers from 3 to 9; 2 missing" in tab.text("column")
    tab.press("“0” is missing: undo")
    assert "numbers from 0 to 9; 1 missing" in tab.text("column")


def test_a_refusal_leaves_the_controls_in_view():
    tab = DataTab(CLEAN)
    tab.select("Header", "row 13")
    assert "Try another separator or header" in tab.text("column")
    assert {e["list"] for e in tab.elements("reading")} >= {"Separator", "Header", "Decimal mark"}
    tab.select("Header", "row 1")
    assert "Read 12 rows and 5 columns" in tab.text("reading")


def test_another_sheet_loses_neither_the_formula_nor_the_choices():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.read_csv(io.StringIO(CLEAN)).to_excel(book, sheet_name="data", index=False)
        pd.DataFrame({"a": [1, 2], "b": [4, 3]}).to_excel(book, sheet_name="other", index=False)
        pd.DataFrame().to_excel(book, sheet_name="empty")
    tab = DataTab(file.getvalue(), "y ~ x", at_x="10.3")
    tab.press("Use row 9")
    before = tab.text("answers")
    for sheet, refusal in (("other", "There is no column called"), ("empty", "no table here")):
        tab.select("Sheet", sheet)
        assert refusal in tab.text() and not tab.regions["answers"]
    tab.select("Sheet", "data")
    assert tab.text("answers") == before and "x = 10.3" in before


def test_output_is_substituted_term_by_term():
    summary = (ASSETS / "data" / "mtcars_summary.txt").read_text().replace("mpg", "`<b>`")
    tab = DataTab(summary.encode("utf-16"))
    assert "Type a value for wt" in tab.text("answers")
    tab.fill(given_wt="3", given_cyl="6")
    assert "`<b>` = 33.9908 − 3.2056 × 3 − 4.2556 × 1 − 6.0709 × 0 = 20.1184" in tab.text()
    assert "between 0.03125 and" in tab.text()
    tab.select("A box for each", "row")
    assert tab.text("case") == "wt factor(cyl)6 factor(cyl)8 Level"


def test_every_response_is_predicted():
    tab = DataTab((OUTPUT / "two_responses.txt").read_bytes())
    tab.fill(given_x="10", given_g="b")
    fitted = [float(e["text"]) for e in tab.elements("answers") if e["tag"] == "b"]
    assert fitted == pytest.approx([28.25, 33.75], abs=0.005)


@pytest.mark.parametrize("name", ["excel_toolpak.txt", "spss.txt", "minitab.txt", "sas.txt"])
def test_any_programs_table_has_a_box_for_each_row(name):
    tab = DataTab((OUTPUT / name).read_bytes())
    tab.fill(given_x="10")
    assert "= 27.89" in tab.text("answers")


def test_what_is_not_a_linear_fit_is_refused():
    tab = DataTab((OUTPUT / "gam_smooth.txt").read_bytes())
    assert "not an ordinary linear regression" in tab.text() and not tab.regions["case"]


def test_a_wrong_guess_is_switched_and_a_doubt_is_asked_first():
    tab = DataTab("Coef  Other\nbase  7  2.5\nx  3  0.5\nz  1  4.0\n")
    tab.select("This is", "regression output")
    assert "It is not plain which figure" in tab.text("fitted") and not tab.regions["case"]
    tab.select("Coefficients", "column 2")
    assert "No row is named as the intercept" in tab.text("fitted")
    tab.select("Intercept", "base")
    tab.fill(given_x="2", given_z="1")
    assert "2.5 + 0.5 × 2 + 4.0 × 1 = 7.5" in tab.text("answers")
    tab.press("Undo my corrections")
    tab.press("That is right")
    assert "7 × base + 3 × x + 1 × z" in tab.text("fitted")
    tab.select("This is", "a table of data")
    assert "Read 3 rows and 3 columns" in tab.text("reading")

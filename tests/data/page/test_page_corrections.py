"""Corrections belong to the file: none is dropped unsaid, and none leaks into another file."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest

from tests.data_tab import DataTab

pytestmark = pytest.mark.usefixtures("no_pictures")

# The cases lie on y = 1 + 2x, but for row 4, and for row 6 where −99 means missing.
TEXT = "x,y,note\n1,3,a\n2,5.1,b\n3,70,c\n4,8.9,d\n5,-99,e\n6,13,f\n7,15,g\n"
OTHER = "dose,height\n1,12\n2,14.5\n3,16\n4,19\n"
PDF = b"%PDF-1.4"


def corrected(name="mine.csv"):
    tab = DataTab()
    tab.upload(TEXT, name)
    tab.press("Use row 4")
    tab.do("column", "y")
    tab.do("missing", "-99")
    tab.fill(formula="y ~ x", at_x="4")
    assert is_corrected(tab)
    return tab


def is_corrected(tab):
    """At x̄ = 4 the fitted value is ȳ, which is 9 for the five good rows."""
    return "Fitted to 5 rows" in tab.text("fitted") and "y 9.0000" in tab.text("answers")


def yours(tab):
    return [
        e["text"].strip() for e in tab.elements("sources") if e.get("id", "").startswith("file-")
    ]


@pytest.mark.parametrize(
    "control, other, back",
    [
        ("Separator", "semicolons", "commas"),
        ("Header", "none", "row 1"),
        ("Header", "row 5", "row 1"),
        ("Header", "row 8", "row 1"),
        ("This is", "regression output", "a table of data"),
    ],
)
def test_they_outlast_trying_another_way_to_read(control, other, back):
    tab = corrected()
    tab.select(control, other)
    assert not tab.regions["answers"]
    tab.select(control, back)
    assert is_corrected(tab) and "do not fit" not in tab.text()


def test_those_that_do_not_fit_are_named_and_the_others_apply():
    tab = corrected()
    tab.select("Header", "none")
    assert "corrections to “y” do not fit" in tab.text() and "row 4: as you chose" in tab.text()
    tab.press("Undo my corrections")
    tab.press("It is not")
    assert "Fitted to 7 rows" in tab.text("fitted")


@pytest.mark.parametrize(
    "mended",
    [
        TEXT.replace("6,13,f", "6,13,F"),
        TEXT.replace("1,3,a\n", "") + "1,3,a\n",
        "A title\n" + TEXT,
        TEXT.replace("\n", "\r\n"),
    ],
    ids=["a typo", "a row moved", "a line added", "other line ends"],
)
def test_they_follow_their_rows_into_a_new_version(mended):
    tab = corrected("Pasted")
    tab.upload(mended, "Pasted")
    assert is_corrected(tab) and "are carried over" in tab.text("reading")


def test_they_outlast_the_half_typed_versions_on_the_way():
    tab = corrected("Pasted")
    for text in (TEXT.replace("y", "qy"), TEXT.replace("3,70", "3,7"), TEXT + '"', TEXT):
        replaced = next(iter(tab.files))
        tab.upload(text, "Pasted")
        if not tab.refused:
            del tab.files[replaced]
            tab.do("fit")
    assert is_corrected(tab)


def test_a_correction_to_a_row_that_has_changed_is_asked_about():
    tab = corrected()
    tab.upload(TEXT.replace("3,70", "3,7"))
    assert "you chose to leave out row 4" in tab.text() and "Fitted to 6 rows" in tab.text()
    tab.press("Do the same here")
    assert is_corrected(tab) and "you chose to" not in tab.text()
    tab.upload(TEXT.replace("3,70", "3,7.1"))
    tab.press("No longer needed")
    assert "you chose to" not in tab.text() and "Fitted to 6 rows" in tab.text()


def workbook(text, sheet="Sheet1"):
    pd.read_csv(io.StringIO(text)).to_excel(file := io.BytesIO(), sheet_name=sheet, index=False)
    return file.getvalue()


@pytest.mark.parametrize(
    "text, sheet", [(OTHER, "Sheet1"), (TEXT, "Blad1")], ids=["names", "sheet"]
)
def test_another_workbook_with_the_same_name_takes_none(text, sheet):
    tab = DataTab(workbook(TEXT), "y ~ x")
    tab.do("cells", "A1:B4")
    tab.upload(workbook(text, sheet))
    assert "differs too much" in tab.text("reading") and "Read 3 rows" not in tab.text()
    assert not tab.refused and "There is no column" not in tab.text()


def test_a_workbook_that_is_saved_again_keeps_its_columns_and_asks_about_its_rows():
    tab = DataTab(workbook(TEXT), "y ~ x", at_x="4")
    tab.press("Use row 4")
    tab.press("It is missing")
    tab.upload(workbook(TEXT.replace("f", "F")))
    assert "Fitted to 6 rows" in tab.text("fitted")
    tab.press("Do the same here")
    assert is_corrected(tab)


def test_another_file_with_the_same_name_takes_none_and_says_so():
    tab = corrected()
    tab.upload("x,y\n1,2\n2,4\n3,7\n4,8\n")
    assert "Fitted to 4 rows" in tab.text("fitted") and "differs too much" in tab.text("reading")
    tab.do("use", "f0")
    assert is_corrected(tab)


def test_a_file_that_the_browser_lost_gets_them_back():
    tab = corrected()
    tab.files.clear()
    tab.do("open")
    tab.upload(PDF, "wrong.pdf")
    tab.upload(TEXT)
    assert is_corrected(tab)


@pytest.mark.parametrize("refused", [PDF, b"", b"PK\x03\x04xl/workbook.xml", b"Dear Ann,"])
def test_a_refused_file_is_not_kept_and_back_never_leads_to_one(refused):
    tab = corrected()
    for name in ("first.bad", "second.bad"):
        tab.upload(refused, name)
        assert "has not been kept" in tab.text() and yours(tab) == ["mine.csv"]
    tab.press("Back to mine.csv")
    assert is_corrected(tab) and list(tab.files) == ["f0"]
    assert list(tab.notes["sources"]) == ["mtcars", "f0"]
    tab.fill(formula="y ~ nothing")
    assert ".bad" not in tab.text()


def test_a_reload_after_a_refusal_opens_the_last_good_file():
    tab = corrected()
    tab.upload(PDF, "wrong.pdf")
    del tab.files[tab.refused]
    tab.do("open")
    assert is_corrected(tab)


def test_a_file_is_not_thrown_away_for_a_correction_that_makes_it_unreadable():
    tab = corrected()
    tab.do("cells", "nonsense")
    assert "is not a range" in tab.text() and yours(tab) == ["mine.csv"] and not tab.refused
    tab.do("cells", "")
    assert is_corrected(tab)


def test_a_wrong_range_offers_to_clear_it_and_not_to_leave_the_file():
    tab = corrected()
    tab.do("cells", "F1:G9")
    assert "Back to" not in tab.text()
    tab.press("Clear the range")
    assert is_corrected(tab)


def test_a_refused_file_is_kept_once_a_correction_makes_it_readable():
    tab = DataTab('x y;"z\n1 2;3\n4 5;6\n7 9;1\n')
    assert tab.refused
    tab.select("Separator", "spaces")
    assert not tab.refused and yours(tab) == ["mine.csv"]


@pytest.mark.parametrize("level", ["5%", "high", "100"])
def test_a_wrong_level_offers_nothing_that_erases_x0(level):
    tab = corrected()
    tab.fill(level=level)
    assert tab.text("answers") and not [e for e in tab.elements("answers") if "data-do" in e]
    tab.fill(level="95")
    assert is_corrected(tab)


def test_a_wrong_value_is_replaced_alone():
    tab = DataTab()
    tab.fill(formula="mpg ~ wt + factor(cyl)", at_wt="4.25", at_cyl="5")
    tab.press("Take a typical cyl")
    assert "wt = 4.25 and cyl = 8" in tab.text("answers")


def test_an_unrelated_file_starts_with_no_formula_and_a_related_one_with_the_last_that_fits():
    tab = corrected()
    tab.upload(OTHER, "other.csv")
    assert tab.typed["formula"] == tab.typed["at.x"] == ""
    assert "“y ~ x”, is not used here" in tab.text("reading")
    tab.do("press", "outcomes height")
    tab.do("press", "predictors dose")
    assert "Fitted to 4 rows" in tab.text("fitted") and "not used here" not in tab.text()
    tab.upload("y,x\n1,2\n2,4\n3,7\n", "third.csv")
    assert (tab.typed["formula"], tab.typed["at.x"]) == ("y ~ x", "4")


@pytest.mark.parametrize("formula", ["y ~ x", "log(y) + z ~ poly(x, 2) * dose - id", "height ~ x"])
def test_the_chips_mend_a_formula_whose_columns_the_file_lacks(formula):
    tab = DataTab(OTHER, formula)
    tab.do("press", "outcomes height")
    tab.do("press", "predictors dose")
    assert tab.typed["formula"] == "height ~ dose"


def test_work_that_release_0_2_kept_opens_whole():
    """The file has the notes that that release's page wrote, and the answers that it showed."""
    folder = Path(__file__).parents[1]
    kept = json.loads((folder / "page" / "kept_by_0_2.json").read_text("utf-8"))
    tab = DataTab()
    tab.typed, tab.notes, tab.uploads = kept["typed"], kept["notes"], 99
    for id, (name, path) in kept["files"].items():
        tab.files[id] = name, (folder / path).read_bytes()
    tab.do("open")
    assert tab.text("answers").startswith(kept["answers"][tab.notes["source"]])
    for id, answers in kept["answers"].items():
        tab.do("use", id)
        assert tab.text("answers").startswith(answers)
    assert tab.files.keys() == kept["files"].keys()

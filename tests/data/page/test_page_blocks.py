"""Workbooks as students leave them. The intervals are R's, for a new case."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.data_tab import DataTab

pytestmark = pytest.mark.usefixtures("no_pictures")

FILES = Path(__file__).parents[1] / "files"
CLEAN = "22.5176 to 26.2849"


def opened(name):
    return DataTab((FILES / name).read_bytes(), "height ~ dose", at_dose="6.5")


def two_alike():
    """Returns a tab on the clean table, with a second below it that has the same header."""
    book = openpyxl.load_workbook(FILES / "second_table_below.xlsx")
    book["Data"]["A20"], book["Data"]["B20"] = "dose", "height"
    book.save(file := io.BytesIO())
    return DataTab(file.getvalue(), "height ~ dose", at_dose="6.5")


def cards(tab, region):
    found = [e for e in tab.elements(region) if "block-" in e.get("id", "")]
    return {e["aria-label"]: e["aria-pressed"] == "true" for e in found}


@pytest.mark.parametrize(
    "name", ["toolpak_first_sheet.xlsx", "toolpak_beside.xlsx", "second_table_below.xlsx"]
)
def test_the_only_block_with_the_columns_is_used_and_named(name):
    tab = opened(name)
    assert CLEAN in tab.text("answers") and "A1:B17 on" in tab.text("fitted")
    (used,) = (words for words, is_used in cards(tab, "reading").items() if is_used)
    assert used.startswith("A1:B17") and len(cards(tab, "reading")) > 1


def test_an_ods_file_opens_with_no_cards():
    tab = opened("plain.ods")
    assert CLEAN in tab.text("answers") and not cards(tab, "reading")


def test_two_blocks_with_the_columns_are_shown_and_asked_about():
    tab = two_alike()
    first, second = cards(tab, "fitted")
    assert not tab.regions["answers"] and not any(cards(tab, "reading").values())
    tab.press(first, "fitted")
    assert first.startswith("A1:B17") and CLEAN in tab.text("answers")
    tab.press("Use row 3")
    without_row = tab.text("answers")
    tab.press(second, "reading")
    assert cards(tab, "reading") == {first: False, second: True}
    assert "corrections to row 3 do not fit" in tab.text("reading")
    tab.press(first, "reading")
    assert tab.text("answers") == without_row and CLEAN not in without_row


def test_any_range_may_be_typed_and_a_header_stays_with_its_range():
    tab = two_alike()
    tab.do("cells", "a1:b9")
    assert "Fitted to 8 rows" in tab.text("fitted") and "from A1:B9" in tab.text("reading")
    tab.select("Header", "row 2")
    tab.do("cells", "A5:B17")
    assert "Read 13 rows" in tab.text("reading")
    tab.do("cells", "a1:b9")
    assert "Read 7 rows" in tab.text("reading")
    tab.do("cells", "Y1:Z9")
    assert "no table in Y1:Z9" in tab.text()
    tab.press("Undo my corrections")
    assert len(cards(tab, "fitted")) == 2


def test_hidden_rows_are_asked_about_and_the_answer_can_be_changed():
    tab = opened("filtered_rows.xlsx")
    assert not tab.regions["answers"]
    tab.press("Use only the visible rows")
    assert "22.4819 to 26.3968" in tab.text("answers")
    tab.select("Hidden rows", "are used")
    assert "Fitted to" in tab.text("fitted") and "22.4819" not in tab.text("answers")


def test_a_forecast_under_the_data_is_asked_about():
    tab = DataTab((FILES / "forecast_row.xlsx").read_bytes(), "y ~ x", at_x="15")
    assert "has a formula in row" in tab.text("fitted") and not tab.regions["answers"]
    tab.press("Leave out", "fitted")
    assert "110.631 to 134.458" in tab.text("answers")

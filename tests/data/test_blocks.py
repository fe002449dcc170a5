"""A table is a block of cells, and a workbook opens as a student leaves it.

The intervals are from R 4.2.2. The workbooks in files/ are model-written. LibreOffice saved the
.xls copies, and that of filtered_rows has two other sheets before its own, with other hidden rows.
"""

import csv
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.worksheet.formula import ArrayFormula
from pytest import approx

from mvlesson.data import Unanswered, changed, fit_table, limits, read_table
from mvlesson.data.files.ranges import current_regions
from mvlesson.errors import LessonError
from tests.data.test_choices import FILES, numbers, predict

HEIGHTS = "12.1 13.8 17.2 18.1 21.9 22.4 26.3 27 30.8 31.2 35.5 36.1 39.9 40.4 44.6 45.2"
HEADER = ["dose", "height"]
CASES = [[dose, float(height)] for dose, height in enumerate(HEIGHTS.split(), 1)]
TABLE = [HEADER, *CASES]
OTHER = [["water", "mass"], [2, 31.5], [4, 28.2], [6, 26.9], [8, 22.4], [10, 20.3]]
CLEAN = approx([22.51757, 26.28493], abs=6e-6)
FORMULA = "height ~ dose"


def interval(source, choices=None, formula=FORMULA):
    return list(fit_table(source, formula, choices).at({"dose": 6.5}).new.interval()[0])


def asked(source, choices=None, formula=FORMULA):
    with pytest.raises(Unanswered) as refusal:
        fit_table(source, formula, choices)
    (question,) = refusal.value.questions
    return question


def book_of(*sheets):
    """Each sheet is given as its blocks of rows, by their top left cells."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for i, blocks in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{i}")
        for corner, rows in blocks.items():
            for down, row in enumerate(rows):
                for across, value in enumerate(row):
                    sheet[corner].offset(down, across).value = value
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(*sheets):
    return saved(book_of(*sheets))


def text(blocks):
    rows = book_of(blocks).active.iter_rows(min_row=1, min_col=1, values_only=True)
    csv.writer(file := io.StringIO()).writerows(rows)
    return file.getvalue().encode()


def edited(data, old, new):
    """The workbook with these bytes of its XML replaced."""
    with zipfile.ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, part.replace(old, new))
    return file.getvalue()


def calculated(data):
    """openpyxl stores no value for a formula, as a spreadsheet would."""
    return edited(data, b"<v />", b"<v>50.5</v>")


def column(j, rows=TABLE):
    return [[row[j]] for row in rows]


@pytest.mark.parametrize(
    "name, said",
    [
        ("toolpak_first_sheet.xlsx", "Only A1:B17 on “Data” has the formula’s columns."),
        ("toolpak_beside.xlsx", "Only A1:B17 on “Data” has the formula’s columns."),
        ("second_table_below.xlsx", "The file has other numbers in A20:B25 on “Data”."),
        ("plain.ods", "Read 16 rows and 2 columns, from A1:B17 on the sheet “Data”."),
    ],
)
def test_the_one_block_with_the_formulas_columns_is_used_and_named(name, said):
    assert numbers(predict(FILES / name, FORMULA, "--at dose=6.5"))[1:] == CLEAN
    assert numbers(predict(FILES / name, FORMULA, "--at dose=6.5 --cells A1:B17"))[1:] == CLEAN
    model = fit_table(FILES / name, FORMULA)
    assert said in [model.table.summary, *model.table.notes, *model.notes]


@pytest.mark.parametrize("suffix", [".xlsx", ".xls"])
@pytest.mark.parametrize(
    "name, formula, at, named, flag, right",
    [
        (
            "filtered_rows",
            FORMULA,
            "dose=6.5",
            "hides rows 5, 8, 11 and 14",
            "--hidden leave-out",
            approx([22.48193, 26.39683], abs=6e-6),
        ),
        (
            "forecast_row",
            "y ~ x",
            "x=15",
            "formula in row 8",
            "--leave-out 8",
            approx([110.6311, 134.4580], abs=6e-5),
        ),
    ],
)
def test_a_filter_and_a_forecast_are_asked_about(name, formula, at, named, flag, right, suffix):
    file = FILES / f"{name}{suffix}"
    refused = predict(file, formula, f"--at {at}")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert named in refused.stderr and f": {flag}\n" in refused.stderr
    assert numbers(predict(file, formula, f"--at {at} {flag}"))[1:] == right


@pytest.mark.parametrize("length", [8, 600, 3000])
def test_an_xls_file_that_is_cut_short_is_refused(length):
    with pytest.raises(LessonError, match="damaged"):
        read_table((FILES / "filtered_rows.xls").read_bytes()[:length])


def test_hidden_rows_and_a_forecast_may_be_kept():
    filtered = FILES / "filtered_rows.xlsx"
    assert fit_table(filtered, FORMULA, {"hidden": "keep"}).n == 16
    assert fit_table(filtered, FORMULA, {"hidden": "leave-out", "rows": {5: "keep"}}).n == 13
    assert (
        fit_table(filtered, FORMULA, {"rows": dict.fromkeys([5, 8, 11, 14], "leave-out")}).n == 12
    )
    assert "rows 8, 11 and 14" in asked(filtered, {"rows": {5: "leave-out"}}).text
    assert fit_table(FILES / "forecast_row.xlsx", "y ~ x", {"rows": {8: "keep"}}).n == 7


WORKED = {
    "a title that touches": {"A1": [["Growth of beans"], *TABLE]},
    "a title apart": {"A1": [["Growth of beans", "spring"]], "A3": TABLE},
    "a note that touches": {"A1": [*TABLE, ["Source: my notebook"]]},
    "a note in two cells": {"A1": [*TABLE, ["Source:", "my notebook"]]},
    "a note that names a summary": {"A1": [*TABLE, ["Mean of two", "readings"]]},
    "a note apart": {"A1": TABLE, "A19": [["Measured by", "the class"]]},
    "far from A1": {"AB40": TABLE},
    "a header apart": {"A1": [["Beans"]], "A3": [HEADER], "A5": CASES},
    "a spacer column": {"A1": column(0), "C1": column(1)},
    "a spacer under a title": {"A1": [["Beans"], *column(0)], "D2": column(1)},
    "a spacer, and one column longer": {"A1": [*column(0), [17]], "C1": column(1)},
    "another table below": {"A1": TABLE, "A19": OTHER},
    "another table above": {"A1": OTHER, "A8": TABLE},
    "another table beside": {"A1": OTHER, "D1": TABLE},
    "a total beside": {"A1": TABLE, "D1": [*OTHER, ["Total", 129.3]]},
    "a longer table beside": {"A1": TABLE, "D1": [OTHER[0], *OTHER[1:] * 5]},
    "working below": {"A1": TABLE, "A19": [["slope", 2.2525], ["intercept", 9.76]]},
    "working beside": {"A1": TABLE, "D1": [["slope", 2.2525], ["intercept", 9.76]]},
    "working above": {"A1": [["x0", 6.5], ["level", 0.95]], "A4": TABLE},
    "a total apart": {"A1": TABLE, "A19": [["Total", 462.5]]},
}


@pytest.mark.parametrize("write", [xlsx, text])
@pytest.mark.parametrize("layout", WORKED)
def test_a_worked_sheet_gives_the_clean_result(layout, write):
    assert interval(write(WORKED[layout])) == CLEAN


CUT = {
    "one empty row": {"A1": TABLE[:8], "A10": TABLE[8:]},
    "a stray word first": {"A1": TABLE[:8], "A10": [[7, "lost"], *TABLE[8:]]},
    "a subheading": {"A1": TABLE[:8], "A10": [["Second week"], *TABLE[8:]]},
    "a subheading apart": {"A1": TABLE[:8], "A10": [["Second week"]], "A12": TABLE[8:]},
    "working between": {"A1": TABLE[:8], "A10": [["mean", 18.8]], "A12": TABLE[8:]},
    "double spacing": {f"A{2 * i + 1}": [row] for i, row in enumerate(TABLE)},
    "a table beside": {"A1": TABLE[:8], "A10": TABLE[8:], "D7": OTHER},
    "a spacer too": {
        "A1": column(0)[:8],
        "C1": column(1)[:8],
        "A10": column(0)[8:],
        "C10": column(1)[8:],
    },
}


@pytest.mark.parametrize("layout", CUT)
def test_a_table_that_an_empty_row_cuts_is_never_fitted_in_part_unasked(layout):
    words = {"columns": {name: {"type": "number"} for name in HEADER}}
    assert interval(text(CUT[layout]), words) == CLEAN
    assert "and goes on below" in " ".join(read_table(text(CUT[layout]), words, FORMULA).notes)
    question = asked(xlsx(CUT[layout]), words)
    assert "The table is empty in row" in question.text
    assert interval(xlsx(CUT[layout]), words | question.answers[0].change) == CLEAN


@pytest.mark.parametrize("write", [xlsx, text])
def test_numbers_below_an_empty_row_may_be_no_cases(write):
    data = write({"A1": TABLE, "A19": [[6.5, 24.4]]})
    goes_on, ends = asked(data).answers
    assert goes_on.flag.endswith("--cells A1:B19") and ends.words == "It ends at row 17"
    assert interval(data, ends.change) == interval(data, {"rows": {19: "leave-out"}}) == CLEAN


def test_a_long_double_spaced_file_is_one_table():
    lines = ["x,y", *(f"{i},{i * i % 97}" for i in range(1, 901))]
    assert fit_table("\r\r\n".join(lines).encode(), "y ~ x").n == 900


@pytest.mark.parametrize(
    "sheets, flags",
    [
        ([{"A1": TABLE, "D1": TABLE[:6]}], ["A1:B17", "D1:E6"]),
        ([{"A1": TABLE, "D1": TABLE}], ["A1:B17", "D1:E17"]),
        ([{"A1": TABLE, "A19": TABLE[:6]}], ["A1:B17", "A19:B24", "A1:B24"]),
        ([{"A1": TABLE}, {"B2": TABLE[:6]}], ["A1:B17", "B2:C7"]),
    ],
)
def test_two_blocks_with_the_formulas_columns_are_asked_about(sheets, flags):
    question = asked(data := xlsx(*sheets))
    assert [answer.change["cells"] for answer in question.answers] == flags
    assert question.answers[0].words == "A1:B17 on “Sheet1”: “dose” and “height”, 16 rows"
    assert interval(data, question.answers[0].change) == CLEAN
    assert interval(data, question.answers[1].change)
    if len(flags) == 3:
        assert fit_table(data, FORMULA, question.answers[2].change).n == 21


def test_a_table_that_touches_wider_working_is_offered():
    working = [[1.5 * i * j for j in range(1, 6)] for i in range(1, 13)]
    data = xlsx({"A1": TABLE, "C6": working})
    (answer,) = asked(data).answers
    assert answer.words == "The table is A1:B17 on “Sheet1”"
    assert interval(data, answer.change) == CLEAN
    copy, whole = asked(xlsx({"A1": TABLE, "C6": working}, {"A1": TABLE[:6]})).answers
    assert (copy.change["sheet"], whole.change) == ("Sheet2", answer.change)


def test_a_dot_does_not_pass_over_the_columns_beyond_a_spacer():
    light = [["light"], *([i * i % 7] for i in range(16))]
    whole = fit_table(xlsx({"A1": TABLE, "D1": light}), "height ~ .")
    assert list(whole.predictors) == ["dose", "light"]
    question = asked(xlsx({"A1": TABLE, "D1": light[:-1]}), formula="height ~ .")
    assert [answer.change["cells"] for answer in question.answers] == ["A1:B17", "A1:D17"]


@pytest.mark.parametrize(
    "formula, cells",
    [
        ("", "A8:B24"),
        ("mass", "A1:B6"),
        ("~ water", "A1:B6"),
        ("log(MASS) ~ poly(water, 2, raw = TRUE)", "A1:B6"),
        ("Q('mass') ~ d$water", "A1:B6"),
        ("mass ~ dose", "A8:B24"),
        ("mass ~ (", "A8:B24"),
    ],
)
def test_the_formula_picks_the_block_and_else_it_is_the_longest(formula, cells):
    data = xlsx(WORKED["another table above"])
    assert read_table(data, formula=formula).decided["cells"] == cells
    assert read_table(data).serves(formula) == (cells == "A8:B24")


def test_a_table_that_was_read_already_is_not_fitted_for_another_block():
    table = read_table(FILES / "second_table_below.xlsx")
    assert [str(block.cells) for block in table.blocks] == ["A1:B17", "A20:B25"]
    assert asked(table, formula="mass ~ water").answers[0].change["cells"] == "A20:B25"


@pytest.mark.parametrize("write", [xlsx, text])
@pytest.mark.parametrize("cells", ["A1:B17", "b17:a1", "$A$1:$B$17", "A:B", "A1:B900"])
def test_any_range_may_be_chosen(cells, write):
    data = write({"A1": TABLE, "C1": [["dose", "height"], [99, 1]]})
    assert interval(data, {"cells": cells}) == CLEAN


@pytest.mark.parametrize(
    "choices, message",
    [
        ({"cells": "A1"}, "not a range of cells"),
        ({"cells": "A0:B5"}, "not a range of cells"),
        ({"cells": "A1:B"}, "not a range of cells"),
        ({"cells": "F1:G9"}, "no table in F1:G9"),
        ({"cells": "A2:B17"}, "The columns are “V1” and “V2”"),
        ({"cells": "A20:B25", "header": 1}, "The header must be"),
        ({"sheet": "Date"}, "Did you mean “Data”"),
        ({"rows": {18: "keep"}}, "Row 18 is not one"),
        ({"hidden": "yes"}, "not a way to read"),
    ],
)
def test_a_choice_that_gives_no_table_is_refused(choices, message):
    with pytest.raises(LessonError, match=message):
        fit_table(FILES / "second_table_below.xlsx", FORMULA, choices)


@pytest.mark.parametrize(
    "name, choices",
    [
        ("toolpak_first_sheet.xlsx", {"sheet": "Data"}),
        ("toolpak_beside.xlsx", {"sheet": "Data", "header": 1, "rows": {19: "leave-out"}}),
        ("second_table_below.xlsx", {"rows": dict.fromkeys(range(20, 26), "leave-out")}),
        ("second_table_below.xlsx", {"columns": {"dose": {"type": "number"}}}),
    ],
)
def test_choices_that_were_made_for_a_whole_sheet_still_apply(name, choices):
    assert interval(FILES / name, choices) == CLEAN
    assert interval(FILES / name, read_table(FILES / name, choices, FORMULA).decided) == CLEAN


@pytest.mark.parametrize("write", [xlsx, text])
def test_a_row_below_the_table_may_be_kept(write):
    data = write({"A1": TABLE, "A19": [["about 17", 48]]})
    assert read_table(data).notes == ["Left out row 19: below the table."]
    assert read_table(data, {"rows": {19: "keep"}}).rows[-1] == 19


def test_a_chosen_header_may_stand_apart_from_a_row_of_units():
    data = text({"A1": [HEADER], "A3": [["mg", "cm"], *CASES]})
    assert interval(data, {"header": 1}) == CLEAN


@pytest.mark.parametrize(
    "foot, rows",
    [
        ([["=AVERAGE(A2:A17)", "=AVERAGE(B2:B17)"]], "row 18"),
        ([[17, "=B17+2"], [18, "=B18+2"], [19, None]], "rows 18 and 19"),
        ([[17, ArrayFormula("B18:B19", "=TREND(B2:B17)")], [18, 52]], "rows 18 and 19"),
    ],
)
def test_formulas_at_the_foot_are_one_question(foot, rows):
    question = asked(data := calculated(xlsx({"A1": [*TABLE, *foot]})))
    assert f"has a formula in {rows}, below plain values" in question.text
    assert interval(data, question.answers[0].change) == CLEAN


def test_other_formulas_are_no_question():
    calculated_column = [["square"], *([f"=A{i}^2"] for i in range(2, 18))]
    side = [["working"], [1], [2], [3], ["=SUM(D2:D4)"]]
    data = calculated(xlsx({"A1": TABLE, "C1": calculated_column, "D1": side}))
    assert interval(data) == CLEAN
    assert not read_table(data).columns["square"].questions


def test_a_hidden_row_belongs_to_its_own_sheet_and_block():
    book = book_of({"A1": OTHER}, {"A1": TABLE, "A19": OTHER})
    book["Sheet1"].row_dimensions[3].hidden = book["Sheet2"].row_dimensions[21].hidden = True
    book.move_sheet("Sheet2", -1)
    assert interval(saved(book)) == CLEAN
    assert "hides row 3" in asked(saved(book), {"sheet": "Sheet1"}, "mass ~ water").text


def ods(rows):
    """plain.ods with these rows after its own."""
    return edited((FILES / "plain.ods").read_bytes(), b"</table:table>", rows + b"</table:table>")


def ods_row(row=b"", cell=b""):
    value = b'<table:table-cell office:value-type="float" office:value="20" %s/>'
    return b"<table:table-row %s>%s%s</table:table-row>" % (row, value % b"", value % cell)


def test_an_ods_file_has_the_same_questions():
    hidden = ods(ods_row(b'table:visibility="filter" table:number-rows-repeated="2"'))
    assert "hides rows 18 and 19" in asked(hidden).text
    assert interval(hidden, changed({}, asked(hidden).answers[0].change)) == CLEAN
    assert "formula in row 18" in asked(ods(ods_row(cell=b'table:formula="of:=1"'))).text


def test_an_ods_file_may_end_in_empty_cells_but_not_fill_memory(monkeypatch):
    many_rows = b'table:number-rows-repeated="1048000"'
    many_columns = b'table:number-columns-repeated="1000"'
    empty = b"<table:table-row %s><table:table-cell %s/></table:table-row>"
    assert interval(ods(empty % (many_rows, many_columns))) == CLEAN
    with pytest.raises(LessonError, match="reaches row 1,048,017 and column 1,001"):
        read_table(ods(ods_row(many_rows, many_columns)))
    with pytest.raises(LessonError, match="damaged"):
        read_table(ods(b"<table:table-row>"))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with pytest.raises(LessonError, match="Unpacked"):
        read_table(ods(ods_row(cell=many_columns + b' office:string-value="%s"' % (b"a" * 200))))


@pytest.mark.parametrize(
    "picture, regions",
    [
        ("#.# ... #..", ["A1:A1", "C1:C1", "A3:A3"]),
        ("..# .#. #..", ["A1:C3"]),
        ("#... #.#. #... ####", ["A1:D4"]),
        ("###.# ....# #...# #.... #.###", ["A1:C1", "E1:E3", "A3:A5", "C5:E5"]),
        ("... ...", []),
    ],
)
def test_current_regions_are_as_in_excel(picture, regions):
    filled = np.array([list(row) for row in picture.split()]) == "#"
    assert [str(region) for region in current_regions(filled)] == regions


@pytest.mark.parametrize(
    "write, below",
    [
        (xlsx, OTHER),
        (text, OTHER),
        (xlsx, [HEADER, *OTHER[1:]]),
        (xlsx, [["Group B"], HEADER, *OTHER[1:]]),
    ],
)
def test_a_second_table_that_touches_the_first_is_asked_about(write, below):
    data = write({"A1": TABLE, "A18": below})
    question = read_table(data).questions[0]
    assert "header of a second table" in question.text
    with pytest.raises(Unanswered, match="header of a second table"):
        fit_table(data, FORMULA)
    first, second, _ = (changed({}, answer.change) for answer in question.answers)
    assert interval(data, first) == CLEAN
    columns = read_table(data, second).columns.values()
    assert [column.values.tolist() for column in columns] == np.transpose(OTHER[1:]).tolist()


def test_one_word_across_a_row_is_no_second_header():
    data = xlsx({"A1": TABLE, "A9": [["lost", "lost"]]})
    assert not any("second table" in question.text for question in read_table(data).questions)


@pytest.mark.parametrize("longest_gap", [1, 4, 700])
def test_a_long_file_with_empty_lines_keeps_each_case_with_its_row(longest_gap):
    rng = np.random.default_rng(longest_gap)
    gaps = rng.integers(0, 2, 1500)
    gaps[rng.integers(1, 1400, 5)] = longest_gap
    rows = 1 + np.cumsum(1 + gaps)
    lines = dict.fromkeys(range(1, rows[-1] + 1), "") | {1: "row,y"}
    lines |= {row: f"{row},{row % 7}" for row in rows}
    lines[rows[900]] = f"{rows[900]},"
    table = read_table("\n".join(lines.values()).encode())
    assert table.rows.tolist() == table.columns["row"].values.tolist() == rows.tolist()
    assert np.flatnonzero(table.columns["y"].values != rows % 7).tolist() == [900]

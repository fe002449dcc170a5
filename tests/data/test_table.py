"""Files as people save them give the clean file's result, or a message that names the cause."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mvlesson.data import fit_table, limits, read_table
from mvlesson.errors import LessonError

CLEAN = "site,größe,y\nSüd,1.5,1200\nNord Ost,-2.25,30.5\nSüd,4,7\nNord Ost,8,NA\nSüd,16,2500.75\n"
EXPECTED = {
    "site": ["Süd", "Nord Ost", "Süd", "Nord Ost", "Süd"],
    "größe": [1.5, -2.25, 4, 8, 16],
    "y": [1200, 30.5, 7, None, 2500.75],
}
HEADER, *LINES = CLEAN.splitlines()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def contents(table):
    return {
        name: [None if np.isnan(v) else c.text(v) if c.kind != "number" else v for v in c.values]
        for name, c in table.columns.items()
    }


def numbered(header, separator):
    lines = [header, *(f'"{i}",{line}' for i, line in enumerate(LINES, 1))]
    return "\n".join(lines).replace(",", separator)


SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("2500", "2.500"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200").replace("2500", "2\xa0500"),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("2500.75", '"2,500.75"'),
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "a trimmed final tab": CLEAN.replace(",", "\t").replace("\tNA", ""),
    "spaces": CLEAN.replace("Nord Ost", '"Nord Ost"').replace(",", "   "),
    "a Markdown table": "\n".join(f"|{x}|" for x in [HEADER, "---,--:,---", *LINES]).replace(
        ",", "|"
    ),
    "a title": "Survey of sites, 2024\n\n" + CLEAN,
    "a padded title": "Survey of sites,,\n,,\n" + CLEAN,
    "export details": "Exported,2024-01-02\nRows,5\nBy,the office\n" + CLEAN,
    "a line for Excel": "sep=;\n" + EUROPEAN,
    "group names": "where,measured,measured\n" + CLEAN,
    "units": CLEAN.replace(",y\n", ",y\n,cm,kg\n"),
    "empty rows": "\n\n" + CLEAN.replace("7\n", "7\n\n,,\n  \n") + ",,\n\n",
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "a total": CLEAN + "Total,27.25,3738.25\n",
    "an average": CLEAN + "Average,5.45,934.56\n",
    "a mean and an SD": CLEAN + "\nMean,5.5,935\nSD,7.0,1184\n",
    "several summaries": CLEAN + "N,5,4\nMin,-2.25,7\nMax,16,2500.75\nStd. Dev.,7,1184\n",
    "a footnote": CLEAN + "\nSource: the office\n",
    "a footnote, padded": CLEAN + "Source: the office,,\n",
    "a total, then a footnote": CLEAN + "Total,27.25,3738.25\n* as first reported,,\n",
    "a total in other words": CLEAN + "All sites,27.25,3738.25\n",
    "a total in German": EUROPEAN + "Summe;27,25;3738,25\n",
    "a mean in other words": CLEAN + "Mean value,5.45,934.6\n",
    "a mean, an SD and a CV": CLEAN + "Mean,5.5,935\nS.D.,7.0,1184\nCV (%),128,127\n",
    "an SD, then a mean": CLEAN + "SD,7.0,1184\nMean,5.5,935\n",
    "an abbreviated mean": CLEAN + "Total,27.25,3738.25\nAvg. per site,5.5,935\n",
    "a mean and quartiles": CLEAN + "Mean,5.5,935\nQ1,1.5,24.6\nQ3,8,1525\n95% CI,6,1200\n",
    "a sum beside a mean": CLEAN + "Overall,5.45,3738.25\n",
    "a footnote in two cells": CLEAN + "\nSource:,the office,\n",
    "a title with commas": "Survey of sites, spring trial, first round\n" + CLEAN,
    "spaces and decimal commas": EUROPEAN.replace("Nord Ost", '"Nord Ost"').replace(";", " "),
    "row names with no heading, between commas": numbered(HEADER, ","),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", "\xa0\n"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "other spellings": CLEAN.replace("Süd,4", "SU\u0308D,4").replace("Nord Ost,8", "nordost,8"),
    "typographic numbers": CLEAN.replace("-", "−").replace("16", "１６").replace(",7", ",7e0"),
    "row names": numbered('"",' + HEADER, ","),
    "row names with no heading": numbered(HEADER, "\t"),
    **{f"missing as {word}": CLEAN.replace("NA", word) for word in ("", "n/a", "#N/A", ".", "Nan")},
}


@pytest.mark.parametrize("form", SAME)
def test_other_forms_give_the_clean_table(form):
    found = contents(read_table(SAME[form].encode()))
    assert ("row name" in found) == form.startswith("row names")
    assert {name: found[name] for name in found if name != "row name"} == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings(encoding):
    assert contents(read_table(EUROPEAN.encode(encoding))) == EXPECTED


def test_the_table_says_how_it_was_read():
    text = "Sites\n\n" + EUROPEAN.replace("Süd;4", "süd;4") + "Total;27,25;3738,25\n"
    table = read_table(text.encode())
    assert (
        table.summary == "Read 5 rows and 3 columns, separated by semicolons, with decimal commas."
    )
    assert "names are in row 3" in table.notes[0] and "table, in row 9" in table.notes[1]
    assert fit_table(table, "y ~ site").notes == [
        "In “site”, read “süd” as “Süd”.",
        "Left out 1 row with a missing value: “y” in row 7.",
        "In “site”, only one row has “Nord Ost”.",
    ]


@pytest.mark.parametrize(
    "text, message",
    [
        ("y,x\n1,2\n\n2,about 3\n4,5\n3,1\n", "“x” holds numbers, except for “about 3” in row 4"),
        ("y,x\n1,oops\n2,3\n4,5\n3,1\n", "“oops” in row 2"),
        ("y,x\n1,2\n2,3\n4,5\n?,1\n", "“\\?” in row 5"),
        ("y,x\n1,<5\n2,<5\n4,<5\n3,7\n3,9\n", "“<5” in row 2"),
        ("y,x\n1,2\n2,inf\n4,5\n", "“inf” in row 3"),
        ("y,x\n1,2\n2,1e999\n4,5\n", "“1e999” in row 3"),
        ("y,x\n1,2\n2,1_0\n4,5\n", "“1_0” in row 3"),
        ("y;x\n1;2,5\n2;3.5\n4;5,5\n", "“3.5” in row 3"),
        ("y\tx\n1\t1,234\n2\t2,500\n4\t9\n", "“1,234”.*decimals or thousands"),
        ('picks,y,x\n"1,2",1,"1,200"\n2,2,"2,350"\n3,4,"4,100"\n', "decimals or thousands"),
        ("picks\ty\tx\n1,2\t1\t1,200\n2\t2\t2,350\n3\t4\t981\n", "decimals or thousands"),
        ("plot;y;x\n1.1;1;1,200\n1.2;2;2,350\n2.1;4;3,981\n", "decimals or thousands"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nd,3,1\ne,5,5\nRazem,15,16\n", "Row 7 equals the sum"),
        ("y,x\n15,16\n1,2\n2,3\n4,5\n3,1\n5,5\n", "Row 2 equals the sum"),
        ("g,y,x\nTotal,7,10\na,1,2\nb,2,3\nc,4,5\n", "Row 2 is labelled “Total”"),
        ("g,y,x\na,1,2\nb,2,3\nEast Total,3,5\nc,4,5\nd,3,1\nWest Total,7,6\n", "Row 4 is"),
        ("g,y,x\na,1,2\nb,2,3\nTotal,3,5\na,4,5\nb,3,1\nTotal,7,6\n", "Row 4 is labelled"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nMean,2.33,3.33\nSkew,0.9,0.9\n", "Row 5 .* the mean"),
        ("y;x\n1;1.234\n2;2.500\n4;900\n", "“1.234”.*decimals or thousands"),
        ("y,x\n1,01/02/2024\n2,03/02/2024\n4,04/05/2024\n", "either the day or the month first"),
        ("y,x\n1,2024-01-02\n2,soon\n4,2024-01-05\n", "holds dates, except for “soon” in row 3"),
        ("y,x\n1,2,5\n2,3,5\n3,4,5\n", "Row 2 has 3 cells, but the header, in row 1, has 2"),
        ("y,x,z\n1,2,5\n2,3\n3,4,5\n", "Row 3 has 2 cells"),
        ('y,x,z\n1,2,a\n2,3,"b\n3,4,c\n4,4,d\n', "Row 3 opens a quotation mark"),
        ("y,x\n1,2\n2,3\n4,5\n3,1\n5,5\n15,16\n", "Row 7 equals the sum"),
        ("g,y,x\nMean,2.3,3.3\nSD,1.5,1.5\na,1,2\nb,2,3\nc,4,5\n", "Row 2 .* the mean"),
        (
            "g,y,x\na,1,2\nb,2,3\nMean,1.5,2.5\nSD,0.7,0.7\nc,4,5\nd,3,1\nMean,3.5,3\nSD,0.7,2.8\n",
            "Row 4 is labelled “Mean”",
        ),
        ("y,x\n1,2\n2,3\n4,5\n3,1\n5,5\n15,16\n3,3.2\n", "Row 7 equals the sum"),
        ("y,x\n1,2\n2,3\n4,5\n3,1\n5,5\n7,7\n3.67,3.83\n", "Row 8 equals the mean"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nClass average,2,3\n", "Row 5 .* the mean"),
        ("g,y,x\nBP,10,20\nEni,20,90\nShell,90,50\nTotal,18,25\n", "Row 5 .* is not the sum"),
        ("y,x\n1,2\n2,\n4,\n3,1\n", "Values are missing in “x”"),
        ("1,2\n2,3\n4,5\n", "no row of column names"),
        ("y,x,x\n1,2,3\n2,3,4\n", "Did you mean “x column"),
        ("y,x\n1,\n2,\n", "No row is complete once “x”"),
        ("y,x\n1,AA\n2,Aa\n3,aa\n", "always “AA”.*read “Aa” as “AA”"),
        ("y,x\n", "no table"),
        (" \n", "empty"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(text, message):
    with pytest.raises(LessonError, match=message):
        fit_table(text.encode(), "y ~ x")


def test_a_stray_word_harms_only_its_own_column_and_factor_accepts_it():
    data = b"y,x,children\n1,1,1\n2,2,1\n4,3,2\n6,4,2\n9,5,3+\n"
    assert fit_table(data, "y ~ x").n == 5
    assert fit_table(data, "y ~ factor(children)").at({"children": "3+"}).fitted == pytest.approx(9)


@pytest.mark.parametrize(
    "text, x",
    [
        ("y,x\n1,1.234\n2,2.500\n", [1.234, 2.5]),
        ('y,x,picks\n1,1.234,"1,2"\n2,2.500,"2,3"\n', [1.234, 2.5]),
        ("y;x\n1;1,234\n2;2,500\n", [1.234, 2.5]),
        ("y;x\n1,5;1.234\n2;2.500\n", [1234, 2500]),
        ('y,x\n1,"$1,200.50"\n2,$3\n', [1200.5, 3]),
        ('y,x\n1,"$245,000"\n2,"$312,000"\n', [245000, 312000]),
        ('y,x\n1,"1,200"\n2,950\n', [1200, 950]),
        ("x,y,z\nBP,3,8\nTotal,4,2\nShell,9,5\nEni,2,4\n", ["BP", "Total", "Shell", "Eni"]),
        (
            "x,y\nPart,1\nPart,1\nTotal,2\nTotal,1\nPart,3\n",
            ["Part"] * 2 + ["Total"] * 2 + ["Part"],
        ),
        ("x,z,y\nPoor,1,2\nGood,5,9\nFair,3,8\nAverage,3,4\n", ["Poor", "Good", "Fair", "Average"]),
        ("x,y\nNone,1\nSome,2\nNone,2\nAll,9\n", ["None", "Some", "None", "All"]),
        ("plant height,x\ncm,g\n1,5\n2,7\n3,8\n", [5, 7, 8]),
        ("y,x\n1,12%\n2,3.5%\n", [12, 3.5]),
        ("x\n1\n2\n", [1, 2]),
        ("x,2019\n1,5\n2,6\n", [1, 2]),
        ("y,x\n1,None\n2,Na\n", ["None", "Na"]),
        ("x,y\nGood,1\nPoor,2\nGood,3\nAverage,9\n", ["Good", "Poor", "Good", "Average"]),
        ("x,y\nAnn,1\nBo,7\nMax,3\nMean,3.7\n", ["Ann", "Bo", "Max"]),
        ("x,y\nNY,1\nOH,7\nSD,3\n", ["NY", "OH", "SD"]),
        ("y,x\n1,31/01/2024\n2,01/02/2024\n", ["2024-01-31", "2024-02-01"]),
        ("y,x\n1,1/31/2024\n2,2/1/2024\n", ["2024-01-31", "2024-02-01"]),
        ("y,x\n1,31 Jan 2024\n2,1 Feb 2024\n", ["2024-01-31", "2024-02-01"]),
    ],
)
def test_what_a_column_is_read_as(text, x):
    assert contents(read_table(text.encode()))["x"] == x


def test_x0_is_not_misread_beside_thousands_points():
    model = fit_table(b"x;y\n1.000;1,5\n2.000;2,5\n900;1,4\n3.000;3,5\n", "y ~ x")
    with pytest.raises(LessonError, match="points that mark thousands"):
        model.at({"x": "2.350"})
    assert model.at({"x": "2350"}).fitted == pytest.approx(2.85)
    model = fit_table(b"x;y\n1;1,5\n2,25;2,75\n3;3,5\n", "y ~ x")
    assert model.at({"x": "2.350"}).fitted == pytest.approx(2.85)


@given(st.lists(st.sampled_from([*',;\t\n\n\n" .-', "1", "2,5", "x", "y", "NA", "Total", "\0"])))
def test_any_text_gets_a_table_or_a_refusal(pieces):
    try:
        table = read_table("".join(pieces).encode())
    except LessonError:
        return
    assert all(len(column.values) == len(table.rows) for column in table.columns.values())


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_workbook_gives_its_first_table_or_the_sheet_asked_for():
    rows = [[None, *row] for row in [EXPECTED, *zip(*EXPECTED.values(), strict=True)]]
    data = workbook(
        notes=[["About"], ["Some words"]], data=[[], ["Title"], *rows], more=[["x"], [1]]
    )
    assert contents(read_table(data)) == EXPECTED
    assert read_table(data).rows.tolist() == [4, 5, 6, 7, 8]
    assert contents(read_table(data, sheet="more")) == {"x": [1]}


@pytest.mark.parametrize("corner", ["A1", "C3"])
def test_a_cell_merged_down_a_column_belongs_to_each_row(corner):
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet, (top, left) = book.active, openpyxl.utils.cell.coordinate_to_tuple(corner)
    rows = [["Trial"], ["g", "y"], ["a", 1], [None, 2], ["b", 3], [None, 4], [None, 5], [None, 6]]
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.cell(top + i, left + j, cell)
    for first, last, width in [(0, 0, 1), (2, 3, 0), (4, 6, 0)]:
        sheet.merge_cells(None, top + first, left, top + last, left + width)
    book.save(file)
    assert contents(read_table(file.getvalue()))["g"] == ["a", "a", "b", "b", "b", None]


def test_a_workbooks_own_types():
    day = datetime.date(2024, 1, 31)
    rows = [["y", "x", "day", "ok"], [1.234, 1, day, True], ["2,5", "#DIV/0!", day, False]]
    table = read_table(workbook(data=[[], *rows, [3, 2, day, True]]))
    assert contents(table)["y"] == [1.234, 2.5, 3]
    assert contents(table)["day"] == ["2024-01-31"] * 3
    assert table.columns["ok"].levels == ("FALSE", "TRUE")
    assert "“#DIV/0!” in row 4" in table.columns["x"].problem


def test_a_small_workbook_that_would_fill_memory_is_refused(monkeypatch):
    with pytest.raises(LessonError, match="reaches row 5,002 and column 16,384"):
        read_table(workbook(data=[["x"], *[[]] * 5000, {"XFD": 1}]))
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    for rows in ([[1]] * 3000, [["word " * 1000]] * 30):
        with pytest.raises(LessonError, match="Unpacked"):
            read_table(workbook(data=[["x"], *rows]))


def test_other_files_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "letter.docx", "w") as archive:
        archive.writestr("word/document.xml", "")
    (tmp_path / "cut.xlsx").write_bytes(workbook(data=[["x"], [1]])[:900])
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    (tmp_path / "wide.csv").write_text("x," * 3000 + "\n" + "1," * 3000)
    for name, message in {
        "letter.docx": "Save the table as .xlsx",
        "cut.xlsx": "damaged",
        "large.csv": "over 50 MB",
        "wide.csv": "more than 2,000 columns",
        "absent.csv": "cannot be opened",
    }.items():
        with pytest.raises(LessonError, match=message):
            read_table(tmp_path / name)

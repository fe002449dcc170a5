"""Files as people save them give the clean file's result, or a message that names the cause."""

import datetime
import gzip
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
    "a mean and an SD": CLEAN + "\nMean,5.5,935\nSD,7.0,1183\n",
    "several summaries": CLEAN + "N,5,4\nMin,-2.25,7\nMax,16,2500.75\nStd. Dev.,7,1183\n",
    "a footnote": CLEAN + "\nSource: the office\n",
    "a footnote, padded": CLEAN + "Source: the office,,\n",
    "a total, then a footnote": CLEAN + "Total,27.25,3738.25\n* as first reported,,\n",
    "a total in other words": CLEAN + "All sites,27.25,3738.25\n",
    "a total in German": EUROPEAN + "Summe;27,25;3738,25\n",
    "a mean in other words": CLEAN + "Mean value,5.45,934.6\n",
    "a mean and an S.D.": CLEAN + "Mean,5.5,935\nS.D.,7.0,1183\n",
    "an SD, then a mean": CLEAN + "SD,7.0,1183\nMean,5.5,935\n",
    "an abbreviated mean": CLEAN + "Total,27.25,3738.25\nAvg. per site,5.5,935\n",
    "a total on top": CLEAN.replace(",y\n", ",y\nTotal,27.25,3738.25\n"),
    "subtotals": CLEAN.replace("7\n", "7\nSubtotal,3.25,1237.5\n") + "Total,27.25,3738.25\n",
    "the header again": CLEAN.replace("7\n", f"7\n{HEADER}\n"),
    "comments": "# from the lab, run 2, day 3\n" + CLEAN.replace("7\n", "7\n#Süd,9,9\n# end\n"),
    "a header in a comment": "# " + CLEAN,
    "a name of two words among spaces": CLEAN.replace(",", "  "),
    "a final Ctrl-Z": CLEAN + "\x1a\r\n",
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
    "a stop and wide letters": CLEAN.replace("Süd,4", "Süd.,4").replace("Ost,8", "Ｏｓｔ,8"),
    "typographic numbers": CLEAN.replace("-", "−").replace("16", "１６").replace(",7", ",7e0"),
    "row names": numbered('"",' + HEADER, ","),
    "row names with no heading": numbered(HEADER, "\t"),
    **{f"missing as {word}": CLEAN.replace("NA", word) for word in ("", "n/a", "#N/A", ".", "Nan")},
}


@pytest.mark.parametrize("form", SAME)
def test_other_forms_give_the_clean_table(form):
    table = read_table(SAME[form].encode())
    found = contents(table)
    assert not table.questions
    assert ("row name" in found) == form.startswith("row names")
    assert {name: found[name] for name in found if name != "row name"} == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_encodings(encoding):
    assert contents(read_table(EUROPEAN.encode(encoding))) == EXPECTED


@pytest.mark.parametrize("word", ["€", "Š", "ÿþ", "µg", "Zoë"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_one_accent_in_a_short_file(word, encoding):
    assert read_table(f"g,y\n{word},1\n".encode(encoding)).columns["g"].levels == (word,)


def test_a_second_code_is_asked_about_after_the_first_and_a_list_is_no_code():
    data = b"x,y\n1,12\n2,-99\n3,15\n4,-98\n5,19\n"
    missing = {"-99": True, "-99, -98": True}
    y = read_table(data, choices={"columns": {"y": {"missing": missing}}}).columns["y"]
    assert ["-98 in row 5" in question.text for question in y.questions] == [True]
    assert y.note == "In “y”, no cell is “-99, -98”: give one missing code at a time."


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        ("y ~ Dose (mg/kg)", "backticks round this name: `Dose"),
        ("fit <- lm(y ~ x, data = d)", "Type only the formula"),
    ],
)
def test_a_formula_as_it_is_often_typed_gets_advice(formula, advice):
    with pytest.raises(LessonError, match=advice):
        fit_table(b"x,Dose (mg/kg),y\n1,2,3\n2,1,5\n4,4,6\n5,9,9\n", formula)


def test_a_long_column_is_read_as_a_short_one_is():
    lines = [f"{'ab'[i % 2]},{i % 7 or 'NA'}" for i in range(56_000)]
    table = read_table("\n".join(["g,y", *lines]).encode())
    assert contents(table) == {"g": ["a", "b"] * 28_000, "y": [None, 1, 2, 3, 4, 5, 6] * 8000}


@pytest.mark.parametrize("row", [300, 301, 450, 600, 601])
@pytest.mark.parametrize(
    "line, why",
    [("#7,7", "a comment"), ("x,y", "the header again"), ("7", "length"), ("7,7,7", "length")],
)
def test_an_odd_row_is_found_anywhere_in_a_long_file(row, line, why):
    lines = ["x,y", *(f"{i},{i % 9}" for i in range(2, 1000))]
    lines[row - 1] = line
    table = read_table("\n".join(lines).encode())
    assert list(table.left_out) == [row] and why in table.left_out[row][0]
    assert contents(table)["x"] == table.rows.tolist() == [i for i in range(2, 1000) if i != row]


def test_a_count_from_zero_is_no_total():
    assert fit_table(read_table(b"x,y\n0,0\n1,3\n2,6\n3,9\n4,13\n5,15\n"), "y ~ x").fit.n == 6


def test_the_table_says_how_it_was_read():
    text = "Sites\n\n" + EUROPEAN.replace("Süd;4", "süd;4") + "Total;27,25;3738,25\n"
    table = read_table(text.encode())
    assert (
        table.summary == "Read 5 rows and 3 columns, separated by semicolons, with decimal commas."
    )
    assert table.notes == [
        "Left out row 1: above the header.",
        "Left out row 9: a summary of other rows.",
    ]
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
        ("g,y,x\na,1,2001\nb,2,2002\nc,4,2003\nTotal,9,1\nA note,,\n", "Row 5: labelled"),
        ("x,y\nBern,7\nRome,9\nKyiv,8\nOslo,<5\n", "“<5” in row 5"),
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
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nd,3,1\ne,5,5\nRazem,15,16\n", "Row 7: equal to the sum"),
        ("y,x\n15,16\n1,2\n2,3\n4,5\n3,1\n5,5\n", "Row 2: equal to the sum"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nMean,2.33,3.33\nSkew,0.9,0.9\n", "Row 6: below a summary"),
        ("g,y,x\na,1,2001\nb,2,2002\nc,4,2003\nTotal,7,2004\nd,1,1\n", "Row 5: labelled “Total”"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nGemiddelde,2.33,3.3\n", "Row 5: equal to the mean"),
        ("x,y\n1,12\n2,-99\n3,15\n4,-98\n5,19\n", "(?s)-99 in row 3.*-98 in row 5"),
        ("x,y\n1,12\n2,-9\n3,15\n4,-8\n5,19\n", "(?s)-9 in row 3.*-8 in row 5"),
        ("x,y\n1,12\n2,999\n3,15\n4,997\n5,19\n", "(?s)997 in row 5.*999 in row 3"),
        ("g,y,x\na,1,2\nb,2,3\nc,4,5\nMax,4,5\n", "Row 5: labelled “Max”"),
        ("y;x\n1;1.234\n2;2.500\n4;900\n", "“1.234”.*decimals or thousands"),
        ("y,x\n1,01/02/2024\n2,03/02/2024\n4,04/05/2024\n", "either the day or the month first"),
        ("y,x\n1,2024-01-02\n2,soon\n4,2024-01-05\n", "holds dates, except for “soon” in row 3"),
        ("y,x\n1,2,5\n2,3,5\n3,4,5\n", "one cell more than the header"),
        ("y,x,z\n1,2,5\n2,3\n3,4,5\n", "Row 3: of another length"),
        ('y,x,z\n1,2,a\n2,3,"b\n3,4,c\n4,4,d\n', "Row 3 opens a quotation mark"),
        ("y,x\n1,2\n2,3\n4,5\n3,1\n5,5\n15,16\n", "Row 7: equal to the sum"),
        ("y,x\n1,2\n2,3\n4,5\n3,1\n5,5\n15,16\n3,3.2\n", "(?s)Row 7: equal to the sum.*Row 8"),
        ("g,y,x\nBP,10,20\nEni,20,90\nShell,90,50\nTotal,18,25\n", "Row 5: labelled “Total”"),
        ("x,y\nAnn,100\nBo,70\nMin,90\nMax,100\n", "Row 5: labelled “Max”"),
        ("y,x\n1,AaBbCc\n2,AaBbCc\n3,aabbcc\n", "“aabbcc” beside “AaBbCc”"),
        ("y,x\n1,59:30\n2,1:02:10\n3,1:10:00\n", "“59:30” in row 2"),
        ("y,x\n1,$5\n2,$7\n3,€6\n", "“€6” in row 4"),
        ("y,x\n1,2\n2,\n4,\n3,1\n", "Values are missing in “x”"),
        ("1,2\n2,3\n4,5\n", "The columns are “V1” and “V2”"),
        ("y,x,x\n1,2,3\n2,3,4\n", "Did you mean “x column"),
        ("y,x\n1,\n2,\n", "No row is complete once “x”"),
        ("y,x\n1,AA\n2,Aa\n3,aa\n", "“Aa” beside “AA”"),
        ("g,y,x\na,5,1\nb,6,2\nc,9,4\nd,11,3\ne,15,5\nTotaal,46,3\n", "Row 7: equal to the sum"),
        ("y,x\n1.2,5.5\n2.3,6.1\n4.4,9.3\n3.1,11.2\n11.1,32.0\n", "Row 6: equal to the sum"),
        (
            "y,x\n1,5\n2,6\n4,9\n7,20\n3,11\n5,15\n6,12\n14,38\n21,58\n",
            "Rows 5, 9 and 10: equal to the sum",
        ),
        ("y,x\n315.2,1\n-99.99,2\n316.5,3\n317.2,4\n", "-99.99 in row 3"),
        ("y,x\n20,1\n-88,2\n25,3\n31,4\n", "-88 in row 3"),
        ("y,x\n1,RRYYSS\n2,rryyss\n3,RRYYSS\n", "“rryyss” beside “RRYYSS”"),
        ("2000,1950\n2400,2100\n3100,2900\n", "The columns are “V1” and “V2”"),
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
        ("y,x\n1,13-Jan-24\n2,1-Feb-24\n", ["2024-01-13", "2024-02-01"]),
        ("y,x\n1,31/12/98\n2,31/12/03\n", ["1998-12-31", "2003-12-31"]),
        ('y,x\n1,"Jan 5, 2024"\n2,"March 7, 2024"\n', ["2024-01-05", "2024-03-07"]),
        (
            "y,x\n1,1/13/2024 12:30 AM\n2,1/14/2024 3:04:05 PM\n",
            ["2024-01-13 00:30:00", "2024-01-14 15:04:05"],
        ),
        ("y,x\n1,2024-01-02T03:00:00+02:00\n2,2024-01-03\n", ["2024-01-02 01:00:00", "2024-01-03"]),
        ("y,x\n1,9:15 AM\n2,1:30 PM\n3,12:00 PM\n", [9.25, 13.5, 12]),
        ("x,2019,2020\nOslo,5,6\nRome,7,9\n", ["Oslo", "Rome"]),
        ("x,y\n#1,5\n#2,7\n#3,8\n", ["#1", "#2", "#3"]),
        ("x,y\n#1,5\n#2,7\n#3,8\nTotal,20\n", ["#1", "#2", "#3"]),
        ("x,z,y\n-1,-1,3\n1,-1,5\n-1,1,7\n1,1,9\n0,0,6\n", [-1, 1, -1, 1, 0]),
        ("x,y\n0,3.1\n1,4.2\n1,4.4\n2,5\n4,7.2\n8,9.9\n", [0, 1, 1, 2, 4, 8]),
        ("x,y\nYes,1\nNo,2\nyes,4\nno,4\n", ["Yes", "No", "Yes", "No"]),
        ("#,x\n1,5\n2,7\n3,8\n", [5, 7, 8]),
        ("y,x\n1,40\n2,99\n3,85\n4,62\n", [40, 99, 85, 62]),
        ("x,y\n1,2\n2,3\n4,5\n3,1\n5,4\n3,3\n", [1, 2, 4, 3, 5, 3]),
    ],
)
def test_what_a_column_is_read_as(text, x):
    table = read_table(text.encode())
    assert (contents(table)["x"], table.questions) == (x, [])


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
    assert contents(read_table(data, {"sheet": "more"})) == {"x": [1]}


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
    assert contents(table)["x"] == [1, None, 2]


def test_a_workbooks_times_errors_and_percentages():
    time, span = datetime.time, datetime.timedelta
    rows = [
        ["clock", "span", "g", "share"],
        [time(9, 15), span(hours=30), "a", 0.25],
        [time(13, 30), span(minutes=90), "#REF!", "30%"],
        [time(0, 45), span(hours=2), "b", 0.5],
    ]
    table = read_table(workbook(data=rows))
    assert not table.questions
    assert contents(table) == {
        "clock": [9.25, 13.5, 0.75],
        "span": [30, 1.5, 2],
        "g": ["a", None, "b"],
        "share": [0.25, 0.3, 0.5],
    }
    model = fit_table(table, "share ~ clock")
    assert model.at({"clock": "1:30 PM"}).case == {"clock": 13.5}


@pytest.mark.parametrize("y", [["=A2*2", "=A3*2", "=A4*2", "=A5*2"], [2, "=A3*2", 5, 9]])
def test_a_formula_with_no_stored_value_is_named(y):
    data = workbook(data=[["x", "y"], *zip([1, 2, 3, 5], y, strict=True)])
    with pytest.raises(LessonError, match="a formula with no stored value.* in rows? .*3"):
        fit_table(data, "y ~ x")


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
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7\n1 0 obj\n2 0 obj\n")
    (tmp_path / "a.json").write_text('[{"x": 1, "y": 2},\n{"x": 2, "y": 3}]')
    (tmp_path / "a.xls").write_text("<html>\n<table>\n")
    (tmp_path / "a.rds").write_bytes(gzip.compress(b"X\n"))
    (tmp_path / "a.bin").write_bytes(bytes(range(256)) + bytes(8))
    (tmp_path / "cut.dta").write_bytes(b"<stata_dta><header><release>118")
    (tmp_path / "cut.sav").write_bytes(b"$FL2@(#) SPSS")
    for name, message in {
        "a.pdf": "This is a PDF",
        "a.json": "This is JSON",
        "a.xls": "This is a web page",
        "a.rds": "This is an R data file",
        "a.bin": "This is not text",
        "cut.dta": "a Stata file, but it cannot be read",
        "cut.sav": "an SPSS file, but it cannot be read",
        "letter.docx": "This is a Word document",
        "cut.xlsx": "damaged",
        "large.csv": "over 50 MB",
        "wide.csv": "more than 2,000 columns",
        "absent.csv": "cannot be opened",
    }.items():
        with pytest.raises(LessonError, match=message):
            read_table(tmp_path / name)

"""Marks go into a copy of a gradebook's export. The layouts are model-written after real ones."""

import csv
import shutil
from io import StringIO

import pytest
from click.testing import CliRunner

from mvlesson.cli import main
from mvlesson.course import ROOT
from mvlesson.errors import LessonError
from mvlesson.homework.gradebook import fill

MOODLE = """\
"First name","Last name","ID number",Institution,"Email address","Quiz: One (Real)",Downloaded
Ann,Ash,007,,ann@example.edu,8.00,1772359652
Zoë,"Bell, Jr",7,,zoe@example.edu,-,1772359652
Cy,Cole,0123,,cy@example.edu,7.00,1772359652
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (881),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,(read only),(read only)
"Ash, Ann",7,007,aash,A,8.00,80.00,80.00
"Bell, Zoë",007,7,zbell,A,,,0.00
"Cole, Cy",55,0123,ccole,A,7.00,70.00,70.00
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Total [Total Pts: 10 Score] |91"
"Ash","Ann","aash","007","2027-01-02 10:00:00","8.00"
"Bell","Zoë","zbell","7","",""
"Cole","Cy","ccole","0123","","7.00"
"""
SCORES = {"007": 13, "7": 0, "123": 5}


def filled(tmp_path, text, scores=SCORES, encoding="utf-8", title="Week 5", **named):
    (file := tmp_path / "export.csv").write_bytes(text.encode(encoding))
    return fill(file, title, scores, 17, **named)


def rows(text, separator=","):
    return list(csv.reader(StringIO(text.removeprefix("\ufeff")), delimiter=separator))


def column(table, heading="Week 5"):
    return [row[table[0].index(heading)] for row in table[1:]]


@pytest.mark.parametrize(
    ("export", "marks", "heading"),
    [
        (MOODLE, ["13", "0", ""], "ID number"),
        (CANVAS, ["", "17", "13", "0", ""], "SIS User ID"),
        (BLACKBOARD, ["13", "0", ""], "Student ID"),
    ],
)
def test_the_copy_gains_one_column_and_lists_who_is_missing(tmp_path, export, marks, heading):
    copy = filled(tmp_path, export)
    table = rows(copy.text)
    assert column(table) == marks
    place = table[0].index("Week 5")
    assert [row[:place] + row[place + 1 :] for row in table] == rows(export)
    unmatched, absent, total = copy.remarks
    assert "123, with 5, is not in the gradebook" in unmatched
    assert (
        absent.startswith("No mark: 0123, C")
        and f"2 marks out of 17, by the ids under “{heading}”" in total
    )


def test_canvas_keeps_its_own_columns_first_and_its_totals_last(tmp_path):
    headings = rows(filled(tmp_path, CANVAS).text)[0]
    assert headings[4:] == ["Section", "Quiz (881)", "Week 5", "Current Score", "Final Score"]


@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [(";", "cp1252", ""), ("\t", "utf-16", ""), (",", "utf-8-sig", "Course:,STAT 302,\r\n\r\n")],
)
def test_an_export_as_a_spreadsheet_saves_it(tmp_path, separator, encoding, above):
    saved = StringIO()
    csv.writer(saved, delimiter=separator).writerows([*rows(MOODLE), []])
    copy = filled(tmp_path, above + saved.getvalue(), {"ZOE@example.edu ": 9}, encoding)
    table = [row for row in rows(copy.text, separator) if len(row) > 3]
    assert column(table) == ["", "9", ""] and table[2][0] == "Zoë"


def test_an_id_in_two_rows_is_filled_in_neither(tmp_path):
    copy = filled(tmp_path, MOODLE.replace("0123", "007"))
    assert column(rows(copy.text)) == ["", "0", ""]
    assert "007, with 13, is in 2 rows" in copy.remarks[0]


def test_the_lecturer_is_asked_where_the_column_is_in_doubt(tmp_path):
    doubtful = "name,seat,id\nAnn,1,2\nBo,2,1\n"
    with pytest.raises(LessonError, match="“seat” and “id” match the ids to different students"):
        filled(tmp_path, doubtful, {"1": 3, "2": 4})
    copy = filled(tmp_path, doubtful, {"1": 3, "2": 4}, id_column="ID")
    assert column(rows(copy.text)) == ["4", "3"]
    with pytest.raises(LessonError, match="No column .* has even half"):
        filled(tmp_path, MOODLE, {"7": 1, "x": 2, "y": 3})
    with pytest.raises(LessonError, match="one column called “login”"):
        filled(tmp_path, MOODLE, id_column="login")


@pytest.mark.parametrize("text", ["", "PK\x03\x04\0\0workbook"])
def test_what_is_not_a_gradebook_is_refused(tmp_path, text):
    with pytest.raises(LessonError, match="Export the gradebook as CSV"):
        filled(tmp_path, text)


def test_the_new_heading_replaces_nothing_and_is_no_formula(tmp_path):
    assert rows(filled(tmp_path, MOODLE, title="Institution").text)[0][-1] == "Institution (new)"
    assert rows(filled(tmp_path, MOODLE, title="=1+1").text)[0][-1] == "Homework =1+1"


def test_the_command_writes_the_copy_beside_the_assignment(tmp_path):
    frozen = ROOT / "tests/homework/frozen"
    file = shutil.copy(frozen / "week5.toml", tmp_path)
    (export := tmp_path / "export.csv").write_text(MOODLE.replace("0123", "0042 zoë"), "utf-8")
    arguments = ["mark", file, str(frozen / "version-1.json"), "--gradebook", str(export)]
    done = CliRunner().invoke(main, arguments)
    assert "No mark: 007, Ann, in row 2." in done.output
    assert column(rows((tmp_path / "week5-gradebook.csv").read_text("utf-8"))) == ["", "", "13"]


def test_an_id_that_has_lost_its_leading_zeros_is_pointed_to_and_not_filled_in(tmp_path):
    copy = filled(tmp_path, MOODLE, SCORES | {"456": 1})
    assert copy.remarks[:2] == [
        "Not filled in: 123, with 5, is not in the gradebook. Row 4 differs only in leading zeros.",
        "Not filled in: 456, with 1, is not in the gradebook.",
    ]

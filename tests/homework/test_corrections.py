"""Corrections that could cost a student marks, or give them fresh tries for nothing."""

from base64 import b64decode

import pytest

from mvlesson.errors import LessonError
from mvlesson.homework import edits, history, marks
from mvlesson.homework.setting import loads
from mvlesson.homework.sitting import Sitting
from mvlesson.homework.work import Entry
from tests.homework.students import Student

LOAVES = """[[question]]
kind = 'line-summary'
story = 'A line is fitted to {{n}} loaves. Predict a new loaf at {{x_at}}.'
givens = { n = 10, xbar = 6, Sxx = 40, s = 2, x_at = 8 }
ask = { h0 = 3 }
"""  # h0 is 1/10 + 4/40
MEAN = """[[question]]
kind = 'matrix-summary'
story = 'There is an intercept alone.'
givens = { n = 4, p = 1 }
ask = { h0 = 2 }
"""
CORRECTED = LOAVES.replace("Sxx = 40", "Sxx = 20")
REWRITTEN = CORRECTED.replace("A line is fitted to", "Someone bakes").replace(
    "Predict a new", "One"
)
REWRITTEN = REWRITTEN.replace("xbar = 6", "xbar = 7")


def text(*questions):
    return "title = 'T'\n" + "".join(questions)


FIRST = loads(text(LOAVES, MEAN))
TRIES = [
    Entry(k, f"{key}-h0", typed)
    for k, (key, typed) in enumerate(zip(FIRST.keys("ann"), ("0.2", "0.25"), strict=True))
]


def score(assignment):
    return Sitting(assignment, "ann", TRIES).score


def test_a_question_that_is_withdrawn_and_put_back_corrected_keeps_its_marks():
    withdrawn = edits.following(FIRST, loads(text(MEAN)))
    back = edits.following(withdrawn, loads(text(CORRECTED, MEAN)))
    assert [score(each) for each in (FIRST, withdrawn, back)] == [5, 2, 5]


def test_the_lecturer_says_whether_a_rewritten_question_is_the_same(tmp_path):
    (file := tmp_path / "t.toml").write_text(text(REWRITTEN, MEAN))
    history.record(file, FIRST)
    with pytest.raises(LessonError, match="Is question 1 a correction of the old question 1"):
        history.edit(file, [])
    with pytest.raises(LessonError, match="does not name questions"):
        history.edit(file, [], was=["1=3"])
    for was, earned in (("1=1", 5), ("1=new", 2)):
        history.record(file, FIRST)
        history.record(file, history.edit(file, [], was=[was]).assignment)
        assert score(history.load(file)) == score(history.edit(file, []).assignment) == earned


@pytest.mark.parametrize("same", ["s = 2.0", "s = 2, level = '95%'"])
def test_the_same_givens_written_otherwise_give_no_fresh_tries(same):
    edited = edits.following(FIRST, loads(text(LOAVES.replace("s = 2", same), MEAN)))
    corrected = edits.following(FIRST, loads(text(CORRECTED, MEAN)))
    assert edited.keys("ann") == FIRST.keys("ann") != corrected.keys("ann")


def test_hand_ins_from_two_browsers_before_and_after_an_edit_are_marked_together(tmp_path):
    corrected = edits.following(FIRST, loads(text(CORRECTED, MEAN)))
    before, after = Student(FIRST), Student(corrected)
    before.check("q1-h0", "0.9")
    before.check("q2-h0", "0.25")
    after.now += 10**6
    after.check("q1-h0", "0.3")
    for name, student in (("before", before), ("after", after)):
        (tmp_path / name).write_bytes(b64decode(student.do("download").download["base64"]))
    [result] = marks.mark(corrected, [tmp_path]).results
    assert result.score == 5 and "leaves untried are marked from" in " ".join(result.notes)

"""While an answer is typed, a page says how it is read and what goes in each box, and no more."""

from dataclasses import replace

import pytest

from mvlesson.homework.assignment import Assignment, Question
from mvlesson.homework.page import HomeworkPage
from mvlesson.markup.exchange import Reply, Request
from mvlesson.practice import check, lessons, solver
from mvlesson.practice.kinds import KINDS, find
from mvlesson.practice.pages.cutting import cut_answer, cut_given
from mvlesson.practice.pages.exam import ExamPage
from mvlesson.practice.pages.practice import PracticePage
from mvlesson.practice.pages.question import QuestionPage
from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab

PLUG_IN, LINE = find("plug-in"), find(KINDS["line"].id_for(1))


def read(name, typed, id="plug-in"):
    request = Request("read", name, f"?problem={id}", {name: typed})
    return PracticePage().respond(request).aside["html"]


def homework():
    givens = [[dict(solver.KINDS["line-data"].example)]]
    assignment = Assignment("T", (Question("line-data", 1, "A line.", givens, {"h0": 1}),))
    return Tab(HomeworkPage(assignment.plan(), "ann"))


def solved():
    tab = Tab(SolverPage(), kind="line-data")
    tab.do("example")
    return tab


@pytest.mark.parametrize(
    ("opened", "box"),
    [
        (lambda: Tab(PracticePage(), "?problem=plug-in"), "h0"),
        (lambda: Tab(ExamPage(), "?seed=1&questions=1&kinds=known"), "q1-h0"),
        (lambda: Tab(QuestionPage(lessons.FAR_DOSE, lessons.FAR_DOSE.part("h0"))), "h0"),
        (solved, "line-data.own.h0"),
        (homework, "q1-h0"),
    ],
)
def test_every_page_gives_a_reading_and_changes_nothing(opened, box):
    tab = opened()
    reply = tab.do("read", box, **{box: "1/8 + 1/4"})
    assert "0.375" in reply.aside["html"] and "ight" not in reply.aside["html"]
    assert replace(reply, aside=None) == Reply()
    assert tab.do("read", "gone", gone="1/2") == Reply(aside={})


def test_symbols_are_not_worked_out_and_a_size_is_not_told():
    assert "h_0 S" in read("mean_cov", "h0 S") and "1.8" not in read("mean_cov", "h0 S")
    short = read("x0", "1\t1/2", KINDS["table"].id_for(1))
    assert "Read as" in short and "5 " not in short.replace("0.5", "")
    assert "Not read yet" in read("h0", "<b>1/") and "<b>" not in read("h0", "<b>1/")


@pytest.mark.parametrize(
    ("typed", "cells"),
    [
        ("[1 -2; 1/3 4.50]", [["1", "-2"], ["1/3", "4.50"]]),
        ("matrix(c(1, 2, 3, 4), nrow = 2)", [["1", "3"], ["2", "4"]]),
        (r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}", [["1", "2"], ["3", "4"]]),
        ("1/5 + 1/10", [["1/5 + 1/10"]]),
        ("0.45 S", None),
        ("2 [1 2; 2 1]", None),
        ("[1 2; 3", None),
    ],
)
def test_an_answer_is_cut_only_into_numbers_that_were_written(typed, cells):
    assert cut_answer(PLUG_IN, PLUG_IN.part("mean_cov"), typed) == cells


def test_an_interval_and_a_given_are_cut():
    part = LINE.part("mean_interval")
    assert cut_answer(LINE, part, "19.6 to 32.80") == [["19.6", "32.80"]]
    assert cut_answer(LINE, part, "26.2 ± 6.59") is None
    assert cut_given("[0.60 -0.1; -0.1 0.02]", False) == [["0.60", "-0.1"], ["-0.1", "0.02"]]
    assert cut_given("1,200 3\n1,350 4", False) is None


def test_a_verdict_names_the_wrong_entries():
    assert check(PLUG_IN, "S", "4\t1\n7\t6").wrong == (2,)
    assert check(PLUG_IN, "S", "4\t1\n1\t6").wrong == ()

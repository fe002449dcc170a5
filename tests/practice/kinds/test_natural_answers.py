"""Answers in the words and units that come naturally."""

import re

import pytest

from mvlesson.practice import check
from mvlesson.practice.kinds import KINDS, find


def first(kind, words):
    problems = (KINDS[kind].problem(seed) for seed in range(200))
    return next(problem for problem in problems if re.search(words, problem.story))


@pytest.mark.parametrize(
    ("kind", "words", "part", "form"),
    [
        ("table", r"regresses porosity", "fitted", "{}%"),
        ("table", r"regresses \w+ score", "fitted", "{} pts"),
        ("line", r"\(minutes\)", "fitted", "{} mins"),
        ("line", r"\(minutes\)", "mean_var", "{} min^2"),
        ("known", r"regresses height \(mm\)", "fitted", "{}mm, {} N"),
        ("known", r"regresses strength", "fitted", "({} MPa, {}%)"),
    ],
)
def test_an_answer_may_have_the_storys_units(kind, words, part, form):
    problem = first(kind, words)
    typed = form.format(*problem.key(part).strip("()").split(", "))
    assert check(problem, part, typed).verdict == "correct"


def test_the_whole_row_may_be_given_for_its_last_entry():
    problem = find("estimable-v1-9042")  # the two columns add up to 12
    verdicts = [check(problem, "last_entry", t).verdict for t in ("(1, 2, 10)", "(1, 2, 9)", "10")]
    assert verdicts == ["correct", "incorrect", "correct"]


@pytest.mark.parametrize(
    ("id", "part", "typed", "verdict", "said"),
    [
        ("average-v1-9042", "mean_cov", "[0 0; 0 0]", "incorrect", "Divided the whole variance"),
        ("average-v1-731", "mean_cov", "0", "incorrect", "Divided the whole variance"),
        ("estimated-v1-9042", "S", "E/8", "incorrect", "Miscounted"),  # n = 10 and p = 3
        ("estimable-v1-9042", "fitted", "30 min", "correct", ""),
        ("table-v1-731", "contrast", "falls by 8.8", "unreadable", "Leave words out"),
        ("table-v1-731", "contrast", "8.8", "incorrect", "sign"),
    ],
)
def test_natural_answers_are_understood(id, part, typed, verdict, said):
    marked = check(find(id), part, typed)
    assert marked.verdict == verdict
    assert said in marked.feedback


def test_a_name_stands_for_the_students_own_wrong_value():
    assert check("plug-in", "mean_cov", "h0 S", {"h0": "0.55"}).verdict == "carried"
    assert "2.2" in check("plug-in", "mean_cov", "h0 S", {"h0": "0.55"}).read_as
    assert check("plug-in", "mean_cov", "h0 S", {"h0": "0.45", "S": "?"}).verdict == "correct"

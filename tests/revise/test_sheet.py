"""What the sheet and the glossary hold, for a course with all the lessons or with some."""

import re

import pytest

from mvlesson.course import LESSONS, PAGES, ROUTES, Course
from mvlesson.course.glossary import GLOSSARY
from mvlesson.mistakes import MISTAKES
from mvlesson.revise import sheet
from mvlesson.revise.advice import CHOICES, COMMON, STEPS
from mvlesson.revise.formulas import TABLES
from tests.lessons.lesson import words

SIGMA = re.compile(r"Σ|\\Sigma")


def sheet_of(slugs):
    return sheet(Course(lessons=tuple(PAGES[slug] for slug in slugs)))


def mistakes_in(html):
    return re.findall(r'data-mistake="([^"]+)"', html)


def test_every_row_needs_lessons_of_the_course():
    rows = [*CHOICES, *STEPS, *(row for table in TABLES for row in table.rows)]
    needs = [set(row.needs) for row in rows] + [{entry.lesson} for entry in GLOSSARY]
    assert all(needs)
    assert set().union(*needs) == {page.slug for page in LESSONS}


def test_the_whole_course_has_each_mistake_once_and_the_common_ones_first():
    listed = mistakes_in(sheet())
    assert sorted(listed) == sorted(MISTAKES)
    assert tuple(listed[: len(COMMON)]) == COMMON


def test_the_first_routes_lessons_give_no_sigma_in_a_formula_mistake_or_definition():
    assert SIGMA.search(sheet())
    assert not SIGMA.search(sheet_of(ROUTES["one"].lessons))


@pytest.mark.parametrize(
    ("lessons", "has", "lacks"),
    [
        (["straight-line"], ["Prediction interval", "own noise"], ["Bonferroni", "Base level"]),
        (["straight-line", "many-questions"], ["Bonferroni"], ["Ridge", "Several outcomes"]),
    ],
    ids=["1", "1 and 8"],
)
def test_a_selection_of_lessons_has_their_rows_and_links_to_no_other(lessons, has, lacks):
    html = sheet_of(lessons)
    assert [each for each in (*has, *lacks) if each in words(html)] == has
    assert set(re.findall(r'href="\.\./([\w-]+)/', html)) == {*lessons, "practice"}


def test_no_two_terms_share_a_name():
    names = [name.lower().removesuffix("s") for e in GLOSSARY for name in (e.name, *e.also)]
    assert len(names) == len(set(names))

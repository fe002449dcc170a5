"""Lesson 3 follows its givens. The changed lesson's numbers are worked by hand."""

import numpy as np
import pytest

from mvlesson.exact.examples import TWO_OUTCOME
from mvlesson.practice import check
from tests.lessons.lesson import Lesson, opened

SLUG = "mean-response"

# The doses have mean 10 and Sxx = 168, so at dose 13.5 h₀ = 1/8 + 12.25/168 = 19/96 = 0.198.
# Then h₀Σ = (13.3, −2.375; −2.375, 6.65), whose standard errors are 3.65 and 2.58.
CHANGES = {
    "(-2, -1, 0, 1, 2)": "(3, 5, 7, 9, 11, 13, 15, 17)",
    "[[10, 20], [2, -1]]": "[[31, 57], [1.5, -0.7]]",
    "[[4, 1], [1, 9]]": "[[67.2, -12], [-12, 33.6]]",
    "[[1, 1]]": "[[1, 13.5]]",
}
OLD = [
    *("five plants", "Five other", "five doses", "dose 1", "0.300", "(12.0, 19.0)", "12 & 19"),
    *("1.2", "2.7", "1.10", "1.64", "is positive", "(1, 2)", "c(1, 1)", "[4, 1]"),
    *(r"4 & 1 \\ 1 & 9", "10 & 20", r"5 & 0 \\ 0 & 10", "-2, -1, 0, 1, 2"),
]
NEW = [
    *("eight plants", "Eight other", "eight doses", "dose 13.5", "0.198", "51.25 & 47.55"),
    *("13.3", "6.65", "-2.375", "3.65", "2.58", "is negative", "(1, 17)", "c(1, 13.5)"),
    *("[67.2, -12]", "31 & 57", r"8 & 80 \\ 80 & 968"),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_the_givens_are_those_of_practices_worked_example():
    names = opened(SLUG).names
    assert {name: names[name] for name in TWO_OUTCOME} == TWO_OUTCOME


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in changed.html + str([s.widget.film for s in changed.scrubbers])


@pytest.mark.thorough
def test_the_sliders_cover_the_new_givens(changed):
    for name, start in (("first_dose", 16.5), ("dose", 13.5)):
        dose = changed.names[name]
        assert 0 <= dose.grid[0] < 3 and dose.at == start and dose.grid[-1] > 17
    sigma12 = changed.names["covariance"]
    assert (sigma12.start, sigma12.value, sigma12.stop) == (-46, -12, 46)  # √2257.92 = 47.5


def test_each_dot_is_its_samples_two_lines_at_x0_and_the_first_is_the_growers():
    names = opened(SLUG).names
    lines, dots = (panel["alts"] for panel in names["sample"].widget.film)
    assert "(12.0, 19.0)" in dots[0]
    for count, read_off, dot in zip(names["sample"].grid.astype(int), lines, dots, strict=True):
        height, days = np.polyfit(range(-2, 3), names["Y"][count - 1], 1).sum(axis=0)  # at dose 1
        assert f"gives {height:.1f}" in read_off and f"gives {days:.1f}" in read_off
        assert f"({height:.1f}, {days:.1f})" in dot


@pytest.mark.thorough
def test_the_typed_question_is_marked_by_the_new_givens(changed):
    problem = changed.names["your_turn"].page.problem  # at dose 17, h₀ = 1/8 + 49/168 = 5/12
    assert check(problem, "mean_cov", "[28 -5; -5 14]").verdict == "correct"
    assert check(problem, "mean_cov", "[2.4 0.6; 0.6 5.4]").verdict == "incorrect"


@pytest.mark.thorough
def test_numpy_agrees_until_a_formula_is_wrong(changed):
    assert opened(SLUG).text.count("✓ numpy agrees") == changed.text.count("✓ numpy agrees") == 1
    assert "numpy and sympy disagree" in Lesson(SLUG, {"s.XtX.inv()": "s.XtX"}).text

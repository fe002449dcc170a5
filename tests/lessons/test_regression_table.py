"""Lesson 2 follows its givens. The changed lesson's numbers are from R and the published table."""

import pytest

from mvlesson.practice import find
from tests.lessons.lesson import Lesson, opened

SLUG = "regression-table"
CHANGES = {
    '"female", sp.Integer(15), "NonH-Black"': '"male", sp.Integer(7), "NonH-Other"',
    '"male", sp.Integer(10), "Oth-Hisp"': '"female", sp.Integer(12), "Mex-Am"',
}
OLD = [
    *("aged 15", "Black girl", "she", "She", "Her", "this one girl", "× 15", "A published working"),
    *("64.58", "64.57", "28.95", "5 ft 4.6 in", "0.00022272", "64.479", "71.381", "age = 15"),
    *("1, 0, 15, 0, 0, 1, 0", "0.1 inches", "boy aged 10"),
    *("210", "64.18 inches, which is outside", "error, about 0.2 inches", "up to 6.3 inches"),
]
NEW = [
    *("An other non-Hispanic boy, aged 7", "the male term stays", "His two intervals", "one boy"),
    *("34.40 + 1.67 + 13.51 + 0.34", "34.39 + 1.67 + 1.93 × 7 + 0.33", "49.90", "49.92"),
    *("4 ft 1.9 in", "0.00070907", "49.7397", "56.7235", "43.118", "43.12 to 56.72", "age = 7"),
    *("1, 1, 7, 0, 0, 0, 1", "0.2 inches", "girl aged 12"),
    *("has 43", "49.21 inches, which is outside", "error, about 0.4 inches", "up to 3.2 inches"),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_the_child_is_that_of_practices_worked_example():
    names, givens = opened(SLUG).names, find("nhanes-height").givens
    used = names["row"] != 0
    assert list(givens["x0"]) == names["row"][used].astype(int).tolist()
    assert list(map(float, givens["B"])) == pytest.approx(names["b"][used], abs=5e-6)


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in changed.html + str([s.widget.film for s in changed.scrubbers])


@pytest.mark.thorough
def test_the_sliders_reach_an_older_child_and_a_wrong_formula_is_caught(changed):
    assert opened(SLUG).text.count("✓ numpy agrees") == changed.text.count("✓ numpy agrees") == 1
    child = {'sp.Integer(15), "NonH-Black"': 'sp.Integer(21), "Mex-Am"'}
    other = Lesson(SLUG, child | {"sqrt(1 + s.h0)": "sqrt(1 - s.h0)"})
    assert other.names["x0"].at == other.names["age"].at == 21
    assert "all four groups" in other.text and "numpy and sympy disagree" in other.text
    assert "data-spilled" not in str([s.widget.film for s in other.scrubbers])

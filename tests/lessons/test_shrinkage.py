"""Lesson 7 follows its givens. The changed lesson's numbers are R's."""

import re

import pytest

from mvlesson.course import PAGES
from tests.lessons.lesson import Lesson, opened

SLUG = "shrinkage"
[COLUMNS] = re.findall(
    r'"wt": "weight",.*?"carburettors",', PAGES[SLUG].notebook.read_text("utf-8"), re.S
)

# From ridge's hat matrix in R, the best of these penalties is 0.048 and saves 1.16%, and at 0.003
# the error is 1.1232 against least squares' 1 + 4/32. The listing's slopes are glmnet's.
CHANGES = {
    COLUMNS: '"qsec": "quarter mile", "hp": "horsepower", "wt": "weight",',
    "(8), sp.Integer(500), sp.Integer(8)": "(6), sp.Integer(300), sp.Integer(4)",
    "[0.01, 10]": "[0.003, 3]",
    'sp.Rational("0.5")': 'sp.Rational("0.7")',
    "sp.Integer(1)": "sp.Float(0.4)",
}
OLD = [
    *("10 facts", "cylinders", "Hold out 8", "7.3", "16.0", "11/32", r"\alpha = 0.5", "8 groups"),
    *("10.5%", r"\lambda = 0.25", "penalty 0.01", "10 of 10", "1.344", "λ = 1", "lam <- 1"),
]
NEW = [
    *("3 facts", "Hold out 6", "4/32", r"\alpha = 0.7", "4 groups", "1.2%", r"\lambda = 0.048"),
    *(
        "penalty 0.003",
        "3 of 3",
        "1.125",
        "exact 1.123",
        "λ = 0.4",
        "lam <- 0.4",
        "-2.399",
        "-3.336",
    ),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in str([s.widget.film for s in changed.scrubbers])


def test_the_right_guess_moves_when_the_best_predictor_comes_last(changed):
    def right(lesson):
        return [text for text, is_right in lesson.options("Hold out").items() if is_right]

    assert right(opened(SLUG)) == ["The error falls, then rises."]
    assert right(changed) == ["The error keeps falling too."]
    assert "climbs" not in changed.text


def test_the_controls_follow_the_givens(changed):
    size, penalty = changed.names["size"], changed.names["penalty"]
    assert (size.grid[-1], penalty.grid[0], penalty.grid[-1]) == (3, 0.003, 3)
    assert changed.names["method"].options["elastic net"] == 0.7
    assert "Average of 300 splits" in str(size.widget.film)

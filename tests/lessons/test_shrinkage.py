"""Lesson 7 follows its givens. The changed lesson's numbers are R's."""

import re

import pytest

from mvlesson.course import PAGES
from tests.lessons.lesson import Lesson, opened

SLUG = "shrinkage"
[COLUMNS] = re.findall(
    r'"wt": "weight",.*?"carburettors",', PAGES[SLUG].notebook.read_text("utf-8"), re.S
)

# From ridge's hat matrix in R, the best of these penalties is 0.048 and saves 1.16%, so that
# the error is 1.112 against least squares' 1 + 4/32. The listing's slopes are glmnet's.
CHANGES = {
    COLUMNS: '"qsec": "quarter mile", "hp": "horsepower", "wt": "weight",',
    "(8), sp.Integer(500), sp.Integer(8)": "(6), sp.Integer(300), sp.Integer(4)",
    "[0.01, 10]": "[0.003, 3]",
    'sp.Rational("0.5")': 'sp.Rational("0.7")',
    "sp.Integer(1)": "sp.Float(0.4)",
}
OLD = [
    *("10 facts", "cylinders", "Hold out 8", "7.3", "16.0", "11/32", r"\alpha = 0.5", "8 groups"),
    *("10.5%", r"\lambda = 0.25", "penalty 1", "3 of 10", "1.344", "λ = 1", "lam <- 1"),
]
NEW = [
    *("3 facts", "Hold out 6", "4/32", r"\alpha = 0.7", "4 groups", "1.2%", r"\lambda = 0.048"),
    *(
        "penalty 0.048",
        "3 of 3",
        "1.125",
        "exact 1.112",
        "λ = 0.4",
        "lam <- 0.4",
        "-2.399",
        "-3.336",
    ),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in str([s.widget.film for s in changed.scrubbers])


@pytest.mark.thorough
def test_the_right_guess_follows_the_predictors(changed):
    """In R, leaving one out gives 10.3, 7.70 and 7.67 for wt, then hp, then qsec."""

    def right(lesson):
        return [text for text, is_right in lesson.options("Hold out").items() if is_right]

    assert right(opened(SLUG)) == ["The error falls, then rises."]
    assert right(changed) == ["The error falls, then levels off."]
    assert "climbs" not in changed.text


def test_the_predictors_enter_in_order_of_their_correlation():
    names = opened(SLUG).names
    entered = [list(names["columns"])[j] for j in names["strongest"]]
    assert " ".join(entered) == "wt cyl disp hp drat vs am carb gear qsec"  # by R's cor


@pytest.mark.thorough
def test_the_controls_follow_the_givens(changed):
    size, penalty = changed.names["size"], changed.names["penalty"]
    assert (size.grid[-1], penalty.grid[0], penalty.grid[-1]) == (3, 0.003, 3)
    assert changed.names["method"].options["elastic net"] == 0.7
    assert "Average of 300 splits" in str(size.widget.film)

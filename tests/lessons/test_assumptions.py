"""Lesson 6 follows its givens. The changed lesson's numbers are worked by hand, or by R."""

import pytest

from mvlesson.exact.examples import TWO_OUTCOME
from tests.lessons.lesson import Lesson, opened

SLUG = "assumptions"

# The doses have mean 10 and Sxx = 158. At dose 17, wᵢ = 1/8 + 7(xᵢ − 10)/158, from −0.185 to 0.435,
# and none is zero. At dose 17 + 14, h₀ = 1/8 + 441/158 = 2.916.
# vᵢ is in proportion to 2.5^(xᵢ/7), so the top one's is 2.12 times their average.
# For the car, R's predict.lm gives h₀ = 0.5893917.
CHANGES = {
    "(-2, -1, 0, 1, 2)": "(3, 5, 8, 9, 11, 12, 15, 17)",
    "[[10, 20], [2, -1]]": "[[31, 57], [1.5, -0.7]]",
    "[[4, 1], [1, 9]]": "[[67.2, -13], [-13, 33.6]]",
    "[[1, 1]]": "[[1, 10.5]]",
    "sp.Integer(4)": "sp.Float(2.5)",
    "[[1, 2, 400]]": "[[1, 4.5, 150]]",
}
OLD = [
    *("five plants", "her five", "dose 2", "dose −2", "dose 0", "dose 6", "60%", "no difference"),
    *("ratio is 4", "stays at 1", "x₀ to 6", "3.8", "weight 2", "400", "1.01", "so light"),
]
NEW = [
    *("eight plants", "her eight", "dose 17", "dose 3", "dose 10", "dose 31", "44%", "-0.1851"),
    *("the least difference", "ratio is 2.5", "v₀ 2.12", "stays at 10.5", "x₀ to 31", "2.916"),
    *("weight 4.5", "size to 150", "c(1, 4.5, 150)", "0.59", "so heavy"),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_the_givens_are_those_of_practices_worked_example():
    names = opened(SLUG).names
    assert {name: names[name] for name in TWO_OUTCOME} == TWO_OUTCOME


def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in str([s.widget.film for s in changed.scrubbers])


def test_the_right_guess_moves(changed):
    def right(lesson):
        return [text for text, is_right in lesson.options("cubic inches").items() if is_right]

    assert (right(opened(SLUG)), right(changed)) == (["About 1."], ["About 0.59."])


def test_the_sliders_cover_the_new_givens(changed):
    dose, water, far, engine = map(changed.names.get, ("dose", "water", "far", "engine"))
    assert (dose.grid[0], dose.at, water.at, far.grid[-1]) == (3, 17, 10.5, 31)
    assert 150 in engine.grid
    assert "water 10.5 is estimable" in changed.text


def test_a_car_that_is_no_extrapolation_is_refused():
    with pytest.raises(AssertionError, match="must be a hidden extrapolation"):
        Lesson(SLUG, {"[[1, 2, 400]]": "[[1, 3, 200]]"})

"""Lesson 6 follows its givens. The changed lesson's numbers are worked by hand, or by R."""

import re

import pytest

from mvlesson.exact.examples import TWO_OUTCOME
from tests.lessons.lesson import Lesson, opened

SLUG = "assumptions"

# The doses have mean 10 and Sxx = 158. At dose 17, wᵢ = 1/8 + 7(xᵢ − 10)/158, from −0.185 to 0.435,
# and none is zero. The farthest dose is 17 + 7. vᵢ = 1 + 1.5(xᵢ − 3)/14 averages 1.75.
# From R: ∑wᵢ²vᵢ = 0.9489715, and for the car h₀ = 0.5893917.
CHANGES = {
    "(-2, -1, 0, 1, 2)": "(3, 5, 8, 9, 11, 12, 15, 17)",
    "[[10, 20], [2, -1]]": "[[31, 57], [1.5, -0.7]]",
    "[[4, 1], [1, 9]]": "[[67.2, -13], [-13, 33.6]]",
    "[[1, 1]]": "[[1, 10.5]]",
    "sp.Integer(9)": "sp.Float(2.5)",
    "copies = 12": "copies = 7",
    "[[1, 2, 400]]": "[[1, 4.5, 150]]",
}
OLD = [
    *("five plants", "60 plants", "dose 2", "dose −2", "dose 4", "weight 0.6", "no difference"),
    *("ratio is 9", "stays at 1", "4.6", "13.6", "mass 2", "400", "1.01", "so light"),
]
NEW = [
    *("eight plants", "56 plants", "dose 17", "dose 3", "dose 24", "weight 0.44", "-0.1851"),
    *("the least difference", "ratio is 2.5", "v₀ 2.50", "stays at 10.5", "1.75", "0.948972"),
    *("mass 4.5", "size 150", "c(1, 4.5, 150)", "0.59", "so heavy"),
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
    assert "data-spilled" not in str([s.widget.film for s in changed.scrubbers])


@pytest.mark.thorough
def test_the_right_guess_moves(changed):
    def right(lesson):
        return [text for text, is_right in lesson.options("cubic inches").items() if is_right]

    assert (right(opened(SLUG)), right(changed)) == (["About 1."], ["About 0.59."])


@pytest.mark.thorough
def test_the_sliders_cover_the_new_givens(changed):
    dose, water, far, engine = map(changed.names.get, ("dose", "water", "far", "engine"))
    assert (dose.grid[0], dose.at, far.at, engine.at) == (3, 17, 24, 150)
    assert 10.5 in water.grid


@pytest.mark.thorough
def test_every_picture_opens_broken(changed):
    for lesson in (opened(SLUG), changed):
        assert len(lesson.scrubbers) == 7
        for scrubber in lesson.scrubbers:
            usual = next(n for n in scrubber.widget.numbers if "cover" in n["name"])
            assert float(re.match(r"[\d.]+", usual["values"][scrubber.position])[0]) < 94.3


@pytest.mark.thorough
def test_a_car_that_is_no_extrapolation_is_refused():
    with pytest.raises(AssertionError, match="must be a hidden extrapolation"):
        Lesson(SLUG, {"[[1, 2, 400]]": "[[1, 3, 200]]"})

"""Lesson 1 follows its givens. The changed lesson's numbers are from R's lm and predict."""

import re

import pytest

from mvlesson.course import PAGES
from mvlesson.course.datasets import dataset
from mvlesson.exact import work
from mvlesson.exact.line import LINE
from tests.lessons.lesson import Lesson, opened

SLUG = "straight-line"
SPEED, DISTANCE = re.findall(
    r"^    \w+ = sp\.Matrix\(\[\n(.*?)\]", PAGES[SLUG].notebook.read_text("utf-8"), re.M | re.S
)
CHANGES = {
    SPEED: "10, 20.5, 30, 41.5, 50, 62.5, 70, 80",
    DISTANCE: "9.41, 8.62, 8.35, 6.48, 6.71, 4.87, 4.93, 3.16",
    '"21"': '"67.5"',
    "faster = 30": "faster = 0",
    "[8, 12, 16, 20, 24]": "[10, 30, 50, 80]",
    "[16, 20, 32, 32, 70]": "[9.41, 8.35, 6.71, 3.16]",
    '"22"': '"64"',
}
OLD = [
    *("50 cars", "21 mph", "65 feet", "6.4", "31.6", "30 feet", "31.5%", "a third", "Perhaps 90%"),
    *(
        "58.6 to 71.4",
        "five cars",
        "51 mph",
        "22 mph",
        "28.5 to 75.5",
        "28.5274",
        "94.9807",
        "71.41",
    ),
    *(
        "8.6 feet up to 12 mph",
        "18.5 feet from 18 mph",
        "do not have constant variance",
        "(24, 70)",
    ),
]
NEW = [
    *("8 cars", "67.5 mph", "4.7 feet", "0.53", "1.21", "0.9 feet", "67.6%", "two thirds"),
    *("4.14 to 5.21", "3.46 to 5.89", "four cars", "64 mph", "3.38 to 6.56", "-0.0902336"),
    *("between 3.38 and 6.56 feet", "3.37753", "7.88414", "5.209", "(80, 3.16)", "up to 20.5 mph"),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_the_givens_are_rs_cars():
    names, cars = opened(SLUG).names, dataset("cars")
    assert list(names["speed"]) == cars["speed"].tolist()
    assert list(names["distance"]) == cars["dist"].tolist()


def test_practice_works_the_example_to_the_same_values():
    names = opened(SLUG).names
    givens = {"x": names["few_speeds"].T, "y": names["few_distances"].T, "x_at": names["few_x0"]}
    practice = work(LINE, givens | {"t": names["worked"]["t"]})
    for name, value in names["worked"].values.items():
        assert practice[name] == value, name


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in changed.html + str([s.widget.film for s in changed.scrubbers])


@pytest.mark.thorough
def test_a_rival_that_comes_near_the_truth_is_not_offered(changed):
    assert len(opened(SLUG).options("How often")) == 4
    assert changed.options("How often") == {
        "Almost never.": False,
        "About two thirds of the time.": True,
        "95% of the time.": False,
    }


@pytest.mark.thorough
def test_the_sliders_cover_the_new_givens(changed):
    def stops(lesson):
        sliders = (lesson.names[name] for name in ("first_speed", "own_x0", "n"))
        return [(slider.grid[0], slider.at, slider.grid[-1]) for slider in sliders]

    assert stops(opened(SLUG)) == [(0, 21, 30), (2, 22, 30), (10, 10_000, 10_000)]
    assert stops(changed) == [(1.5, 67.5, 95.5), (4, 64, 109), (8, 10_000, 10_000)]


@pytest.mark.thorough
def test_negative_data_turn_the_covariance_and_a_wrong_formula_is_caught(changed):
    assert opened(SLUG).text.count("✓ numpy agrees") == changed.text.count("✓ numpy agrees") == 2
    other = Lesson(
        SLUG,
        {
            SPEED: "-9, -5, -4, 1",
            DISTANCE: "-300, 150, -20, 900",
            '"21"': '"-2"',
            "[16, 20, 32, 32, 70]": "[16, -20, 32, 32, 70]",
            "1 / s.n + (": "2 / s.n + (",
        },
    )
    assert other.still_shows("positive here", "negative here", "(12, −20)", "✓ numpy") == [
        "positive here",
        "(12, −20)",
    ]
    assert "numpy and sympy disagree" in other.text

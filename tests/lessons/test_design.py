"""Lesson 9 follows its givens. Every h₀, weight and distance here is from R."""

import numpy as np
import pytest

from mvlesson.errors import LessonError
from mvlesson.lesson import figures, numeric, ui
from tests.lessons.lesson import Lesson, opened

CHANGES = {
    "n = 10": "n = 7",
    "low, high = -2, 2": "low, high = 4, 20",
    "target = 3": "target = 26",
    "[[10, 20], [2, -1]]": "[[31, 57], [1.5, -0.7]]",
    "[[4, 1], [1, 9]]": "[[25, -13], [-13, 33.6]]",
    "[[-2, -1, 1, 2]]": "[[1, 2, 4, 7, 11]]",
    "sp.Integer(3)": "sp.Float(9.5)",
}
OLD = [
    *("ten plants", "from −2 to 2", "is −0.1", "by 1 cm", "h₀ 0.300", "0.5500", "0.2266"),
    *("two at dose −2 and eight at dose 2", "Four plants", "1.15", "2.7", "bias (cm) −8"),
]
NEW = [
    *("seven plants", "from 4 to 20", "is −0.135", "by 1.35 cm", "h₀ 0.573", "1.2682", "0.4484"),
    *("two at dose 4 and five at dose 20", "Five plants", "0.506818", "1.22727", "bias (cm) −20"),
]
GRID, READY = [0, 1, 2], {"Even": [0, 1, 2], "Ends": [0, 2, 2]}


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left():
    changed = Lesson("design", CHANGES)
    assert opened("design").still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in str([s.widget.film for s in changed.scrubbers])


@pytest.mark.parametrize("doses", [[-2] * 9 + [-1.5], [0] * 5 + [0.5] * 5, [-2] + [2] * 9])
def test_a_poor_design_stays_within_the_axes(doses):
    names, doses = opened("design").names, np.array(doses, dtype=float)
    x = names["targets"]
    best = np.array([numeric.best_design(names["allowed"], 10, x0) for x0 in x])
    panels = [
        figures.bundle_of_lines(x, doses, names["height_line"], 2),
        figures.weight_bars(x, doses),
        figures.against_best(x, doses, best, reveal=True),
        figures.regions_round_noise([names["h0"](doses, x0) for x0 in x], names["Sigma"], "ab"),
    ]
    assert "data-spilled" not in str(panels)


@pytest.mark.parametrize(
    ("sent", "used"),
    [
        ([2, 0, 2], [0, 2, 2]),
        ([1, 1, 0], [0, 1, 1]),
        *((bad, [0, 1, 2]) for bad in ([1, 1, 1], [0, 1], [0, 1, 7], [0, 1, [2]], None)),
    ],
)
def test_only_a_design_is_used(sent, used):
    control = ui.Design("Design", GRID, READY)
    control.widget.doses = sent
    assert control.doses.tolist() == used


def test_a_ready_design_with_no_line_is_refused():
    with pytest.raises(LessonError, match="“Flat” needs"):
        ui.Design("Design", GRID, READY | {"Flat": [1, 1, 1]})


def test_the_extra_sigma_belongs_to_the_prediction_error_and_not_to_the_plant():
    assert "The error in predicting a new plant has covariance" in opened("design").text

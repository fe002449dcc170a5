"""Lesson 8 follows its givens. The numbers, old and new, are R's."""

import numpy as np
import pytest

from mvlesson.errors import LessonError
from tests.lessons.lesson import Lesson, opened

SLUG = "many-questions"

CHANGES = {
    '_cars = numeric.dataset("mtcars")': '_cars = numeric.dataset("mtcars")[:12]',
    "[2, 3, 4]": "[2.5, 3, 3.5, 4.2]",
}
OLD = [
    *("32 cars", "85.8%", "2.042", "2.575", "2.536", "2, 3, 4", "up to three means"),
    *("14.12 to 17.69", "14.15 to 17.67", "7.99 to 23.83", "6.66 to 25.16", "14.1204"),
    *("63.7551", "52.4626", "11.2925", r"-10.69 \pm 2.28", r"-10.69 \pm 9.09"),
]
NEW = [
    *("12 cars", "86.7%", "2.228", "2.865", "3.038", "2.5, 3, 3.5, 4.2", "up to two means"),
    *("11.14 to 20.06", "10.87 to 20.33", "7.31 to 23.88", "5.42 to 25.77", "11.1372"),
    *("78.1199", "66.5633", r"-7.43 \pm 5.54", r"-7.43 \pm 8.97"),
]


@pytest.mark.thorough
def test_none_of_the_old_numbers_is_left():
    changed = Lesson(SLUG, CHANGES)
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert changed.options("In what share")["About 87%."]
    assert opened(SLUG).text.count("✓ numpy agrees") == changed.text.count("✓ numpy agrees") == 3
    assert "data-spilled" not in changed.html + str([s.widget.film for s in changed.scrubbers])


def test_the_counted_bands_cover_as_the_lesson_says():
    names = opened(SLUG).names
    lines, t, W = names["lines"], names["t"], names["W"]
    shares = lines.cover_at(4, t), lines.cover_line(t), lines.cover_line(W)
    for share, level in zip(shares, (0.95, 0.8581, 0.95), strict=True):
        assert share.value == pytest.approx(level, abs=3 * share.error)

    far_and_near = 3 + np.tan(np.linspace(-1.57, 1.57, 300))
    ratios = abs(lines.error(far_and_near)) / lines.se(far_and_near)
    assert ratios.max(axis=1) == pytest.approx(lines.worst, rel=1e-3)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "slip",
    [
        {"(_own + many.h) * many.Sigma": "(1 + many.h) * many.Sigma"},
        {"            many.new_independent,\n": ""},
        {"- (_n * _a * _d - _Sxx * _b)": "- (_n * _a * _d + _Sxx * _b)"},
    ],
)
def test_a_wrong_line_is_caught(slip):
    with pytest.raises(LessonError, match="does not follow"):
        Lesson(SLUG, slip)

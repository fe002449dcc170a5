"""Lesson 4 follows its givens. The changed lesson's numbers are worked by hand."""

import html
import json
import re

import numpy as np
import pytest
from scipy import stats

from mvlesson.errors import LessonError
from mvlesson.exact.examples import INTERCEPT_ONLY, TWO_OUTCOME
from mvlesson.figures import layers
from mvlesson.ui import runs
from tests.lessons.counts import assert_settles, column
from tests.lessons.lesson import Lesson, opened, words

SLUG = "new-observation"

# XᵀX = (8, 80; 80, 968), so at dose 10.5 h₀ = 1/8 + 0.25/168 = 85/672 = 0.126488.
# The mean's ellipse then holds 1 − 0.05^(85/757) = 28.6%, and is √(757/85) = 2.98 times narrower.
CHANGES = {
    "(-2, -1, 0, 1, 2)": "(3, 5, 7, 9, 11, 13, 15, 17)",
    "[[10, 20], [2, -1]]": "[[31, 57], [1.5, -0.7]]",
    "[[4, 1], [1, 9]]": "[[67.2, -13], [-13, 33.6]]",
    "[[1, 1]]": "[[1, 10.5]]",
    "sp.ones(4, 1)": "sp.ones(10, 1)",
    "[[4, 2], [2, 16]]": "[[0.7, 0.33], [0.33, 0.6]]",
}
OLD = [
    *("five plants", "dose 1", "49.9%", "2.1 times", "about half"),
    *("0.300", "1.300", "5.2", "11.7", "2.7", r"4 & 1 \\ 1 & 9", "10 & 20"),
    *("Four loaves", "four ones", "0.25", "-2.5", "16", "20 in all", "c(1, 1)", "[4, 1]"),
]
NEW = [
    *("3, 5, 7, 9, 11, 13, 15, 17", "eight plants", "dose 10.5", "28.6%", "3.0 times", "about 71%"),
    *("0.126", "1.126", "75.7", "37.85", "31 & 57"),
    *("Ten loaves", "ten ones", "0.77", "-0.363", "0.66 in all", "c(1, 10.5)", "[67.2, -13]"),
]


@pytest.fixture(scope="module")
def changed():
    return Lesson(SLUG, CHANGES)


def test_the_givens_are_those_of_practices_worked_examples():
    names = opened(SLUG).names
    assert {name: names[name] for name in TWO_OUTCOME} == TWO_OUTCOME
    assert names["X_plain"] == INTERCEPT_ONLY["X"]
    assert names["Sigma_plain"] == INTERCEPT_ONLY["Sigma"]


def test_none_of_the_old_numbers_is_left(changed):
    assert opened(SLUG).still_shows(*OLD) == OLD
    assert changed.still_shows(*OLD) == []
    assert changed.still_shows(*NEW) == NEW
    assert "data-spilled" not in changed.html + str([s.widget.film for s in changed.scrubbers])


def test_the_right_guess_moves(changed):
    def right(lesson):
        return [text for text, is_right in lesson.options("what share").items() if is_right]

    assert (right(opened(SLUG)), right(changed)) == (["About 50%."], ["About 29%."])


def test_the_sliders_cover_the_new_givens(changed):
    dose, sigma12 = changed.names["dose"], changed.names["sigma12"]
    assert (dose.grid[0], dose.at, dose.grid[-1]) == (0, 10.5, 20.5)
    assert (sigma12.start, sigma12.value, sigma12.stop) == (-0.64, 0.33, 0.64)  # √0.42 = 0.648


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"[[1, 1]]": "[[2, 1]]"}, r"is \(1, dose\)"),
        ({"sp.Matrix([[4, 1], [1, 9]])": "[[4, 1], [1, 9]]"}, r"Write sp.Matrix\(\[\[4"),
    ],
)
def test_a_mistyped_given_is_refused(changes, advice):
    with pytest.raises((AssertionError, LessonError), match=advice):
        Lesson(SLUG, changes)


def test_numpy_agrees_until_a_formula_is_wrong(changed):
    assert opened(SLUG).text.count("✓ numpy agrees") == changed.text.count("✓ numpy agrees") == 2
    wrong = Lesson(SLUG, {"(1 + s.h0) * s.Sigma": "(1 - s.h0) * s.Sigma"})
    assert wrong.text.count("numpy and sympy disagree") == 2
    assert "✓ numpy" not in wrong.text


def test_each_worked_example_ends_in_sentences_with_units():
    text = opened(SLUG).text
    # 12 ± 1.96 √1.2 and ± 1.96 √5.2; then 1.96 √1 and 1.96 √5
    assert "mean height at dose 1 is between 9.9 cm and 14.1 cm" in text
    assert "the new plant's height will be between 7.5 cm and 16.5 cm" in text
    assert "all such loaves is within 1.96 mm" in text and "will be within 4.38 mm" in text


def test_the_means_ellipse_covers_half_of_new_plants_and_the_new_cases_95_percent():
    lab = opened(SLUG).names["first_dose"]
    h0 = 1 / 5 + lab.grid**2 / 10
    in_mean = 1 - 0.05 ** (h0 / (1 + h0))
    assert round(in_mean[lab.position], 3) == 0.499
    assert_settles(lab, "in the mean’s ellipse", in_mean)
    assert_settles(lab, "in the new case’s ellipse", [0.95] * len(h0))


def test_plants_that_only_the_means_ellipse_misses_have_a_mark_of_their_own():
    lab = opened(SLUG).names["first_dose"]
    [[fields]] = lab.widget.run["layers"]
    sorts = layers.sorts_in(layers.Layer(**fields), lab.position)
    assert np.bincount(sorts) / len(sorts) == pytest.approx([0.05, 0.451, 0.499], abs=0.025)
    assert len({look["styles"][0] for look in fields["looks"]}) == 3


def at_the_end_of_the_run(name):
    """The counts of the lab with no slider that has this count."""
    for found in re.findall(r'data-run="([^"]*)"', opened(SLUG).html):
        counts = json.loads(html.unescape(found))["run"]["counts"]
        last = {each["name"]: runs.texts(each, 0, each["total"])[0] for each in counts}
        if name in last:
            return {name: float(text.rstrip("%")) for name, text in last.items()}
    raise AssertionError(name)


def test_the_two_errors_are_independent_and_so_their_variances_add():
    last = at_the_end_of_the_run("same sign")
    assert last["same sign"] == pytest.approx(50, abs=3.4)  # three standard errors of 2,000
    variances = [last[name] for name in ("Var(V)", "Var(ε₀)", "Var(ε₀ − V)")]
    assert variances == pytest.approx([1.2, 4, 5.2], rel=0.1)


def test_the_new_plants_own_error_is_usually_the_longer():
    rng = np.random.default_rng(1)
    V, e0 = rng.multivariate_normal([0, 0], [[4, 1], [1, 9]], (2, 100_000))
    truth = 100 * np.mean((e0**2).sum(axis=1) > 0.3 * (V**2).sum(axis=1))
    name = "ε₀ is longer than V"
    assert at_the_end_of_the_run(name)[name] == pytest.approx(truth, abs=3)


def test_the_formula_under_the_ellipses_follows_the_dose():
    lab = opened(SLUG).names["dose"]

    def lines(frame):
        for line in lab.widget.formula:
            values = [each[frame] for each in line["values"]]
            whole = "".join(map("".join, zip(line["pieces"], [*values, ""], strict=True)))
            yield re.findall(r"\d+\.\d+", words(whole.replace("<span>", " ")))

    mean, new = lines(lab.position)
    assert mean == ["0.300", "1.20", "0.30", "0.30", "2.70"]
    assert new == ["1.300", "5.20", "1.30", "1.30", "11.70"]
    assert [numbers[0] for numbers in lines(-1)] == ["1.100", "2.100"]


def test_the_place_to_play_opens_on_the_grower_and_its_answers_are_true():
    lesson = opened(SLUG)
    lab = lesson.names["any_dose"]
    assert column(lab, "ratio")[lab.position] == "2.08"  # √(1.3/0.3)
    larger = ["outside the ellipse of Σ alone" in alt for alt in lab.widget.film[0]["alts"]]
    assert list(lab.grid[larger]) == [-3, 3]
    # 1 − √(0.015/0.3) and 1 − √(1.015/1.3)
    assert "is 78% narrower, but the new case's is only 12% narrower" in lesson.text
    assert "h_0 in this picture is 1.10" in lesson.text


@pytest.mark.thorough
def test_each_control_of_the_place_to_play_does_what_the_formula_says():
    lab = Lesson(
        SLUG,
        {
            "for times in _repeats], X.rows)": "for times in _repeats], 20)",
            "_levels, 95)": "_levels, 80)",
            "_noises, 1)": "_noises, 0.5)",
            "0.8}, _own)": "0.8}, -0.8)",
        },
    ).names["any_dose"]
    h0 = 1 / 20 + lab.grid**2 / 40
    width = 2 * (0.5 * 2) * np.sqrt(stats.chi2.ppf(0.8, 2))
    assert column(lab, "width, mean") == [f"{w:.2f} cm" for w in width * np.sqrt(h0)]
    assert column(lab, "width, new case") == [f"{w:.2f} cm" for w in width * np.sqrt(1 + h0)]
    assert column(lab, "ratio") == [f"{ratio:.2f}" for ratio in np.sqrt(1 + 1 / h0)]
    [panel] = lab.widget.film
    assert all("Two 80% ellipses" in alt and "tilted downwards" in alt for alt in panel["alts"])
    assert "Two 80% ellipses" in panel["background"]
    ticks = opened(SLUG).names["any_dose"].widget.film[0]["background"]
    assert (
        re.findall(r"<use [^>]*>", panel["background"]) == re.findall(r"<use [^>]*>", ticks) != []
    )


def test_the_first_labs_ellipse_fills_over_half_of_the_width_at_the_start():
    lab = opened(SLUG).names["first_dose"]
    frame = lab.widget.film[0]["frames"][lab.position]
    path = re.search(r'data-part="new">\s*<path d="([^"]*)"', frame)[1]
    corners = np.array(re.findall(r"[\d.]+", path), dtype=float).reshape(-1, 2)
    assert np.ptp(corners[:, 0]) > 0.55 * 226


def test_the_prediction_region_fills_most_of_its_axes_at_the_start():
    for name in ("first_dose", "dose", "any_dose"):
        lab = opened(SLUG).names[name]
        frame = lab.widget.film[0]["frames"][lab.position]
        path = re.search(r'data-part="new">\s*<path d="([^"]*)"', frame)[1]
        corners = np.array(re.findall(r"[\d.]+", path), dtype=float).reshape(-1, 2)
        assert np.ptp(corners[:, 1]) > 0.7 * 190, name


@pytest.mark.thorough
def test_an_interval_that_reaches_a_negative_height_says_so():
    far = Lesson(SLUG, {"[[1, 1]]": "[[1, -3]]"})  # 4 ± 1.96 √8.4
    assert "between -1.7 cm and 9.7 cm. A height cannot be negative" in far.text
    assert "cannot be negative" not in opened(SLUG).text

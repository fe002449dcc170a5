"""What lesson 1's labs are there to show. Expected values come from numpy and scipy alone."""

import re

import numpy as np
import pytest
from scipy import stats

from mvlesson.course.datasets import dataset
from mvlesson.pages.settings import SEEDS
from mvlesson.simulations.intervals import growing
from mvlesson.ui import runs
from tests.lessons.lesson import Lesson, opened, words

SLUG = "straight-line"
SPEED, DISTANCE = (np.array(dataset("cars")[name], dtype=float) for name in ("speed", "dist"))
SIGMA = 15.37959  # R's residual standard error


def leverage(x, at):
    return 1 / len(x) + (at - x.mean()) ** 2 / np.sum((x - x.mean()) ** 2)


def margins(x, y, at, level=0.95):
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    s2, h0 = np.sum(residuals**2) / (len(x) - 2), leverage(x, at)
    t = stats.t.ppf((1 + level) / 2, len(x) - 2)
    return t * np.sqrt(h0 * s2), t * np.sqrt((1 + h0) * s2)


def coverage(used, right):
    return 2 * stats.t.cdf(stats.t.ppf(0.975, 48) * np.sqrt(used / right), 48) - 1


def number(text):
    return float(re.match(r"-?[\d.]+", text.replace("−", "-"))[0])


def column(scrubber, name):
    [values] = [each["values"] for each in scrubber.widget.numbers if each["name"] == name]
    return np.array([number(value) for value in values])


@pytest.fixture(scope="module")
def names():
    return opened(SLUG).names


def test_the_formula_has_each_speeds_own_numbers(names):
    scrubber = names["first_speed"]
    expected = np.array([margins(SPEED, DISTANCE, at) for at in scrubber.grid]).T
    for line, margin in zip(scrubber.widget.formula, expected, strict=True):
        variances, shown = (np.array([*map(number, slot)]) for slot in line["values"])
        assert variances == pytest.approx(leverage(SPEED, scrubber.grid) * SIGMA**2, abs=0.006)
        assert shown == pytest.approx(margin, abs=0.05)
    constants = words("".join(scrubber.widget.formula[1]["pieces"]))
    assert "2.01" in constants and "236.5" in constants
    assert scrubber.grid[expected[0].argmin()] == 15.5  # the nearest to x̄ = 15.4


def test_the_dragged_car_is_refitted_at_every_place(names):
    dragged, expected = names["dragged"], []
    x, y = SPEED[::5].copy(), DISTANCE[::5].copy()
    assert dragged.grid[dragged.position].tolist() == [x[-1], y[-1]]
    for x[-1], y[-1] in dragged.grid:
        expected.append([np.polyfit(x, y, 1)[0], *margins(x, y, x.mean())])
    slopes, mean, new = np.transpose(expected)
    assert column(dragged, "slope") == pytest.approx(slopes, rel=0.005)
    assert column(dragged, "least margin, mean") == pytest.approx(mean, abs=0.05)
    assert column(dragged, "least margin, new") == pytest.approx(new, abs=0.05)
    assert len(set(dragged.widget.film[0]["frames"])) == len(dragged.grid)


def test_a_car_turns_the_line_from_an_end_and_only_widens_the_bands_from_the_middle(names):
    dragged = names["dragged"]
    speeds, slopes = dragged.grid[:, 0], column(dragged, "slope")
    turned = {speed: np.ptp(slopes[speeds == speed]) for speed in np.unique(speeds)}
    middle = min(turned, key=turned.get)
    assert abs(middle - SPEED[:45:5].mean()) < 1
    assert turned[middle] < 0.1 * min(turned[speeds.min()], turned[speeds.max()])
    widths = column(dragged, "least margin, new")[speeds == middle]
    assert widths.max() > 1.5 * widths.min()


def test_fitted_means_vary_by_sigma_root_h0(names):
    scrubber = names["bundle_speed"]
    [count], total = scrubber.widget.run["counts"], names["new_lines"].count
    shown = [number(runs.texts(count, k, total)[0]) for k in range(len(scrubber.grid))]
    exact = SIGMA * np.sqrt(leverage(SPEED[::5] + 30, scrubber.grid))
    assert shown == pytest.approx(exact, rel=3.5 / np.sqrt(2 * total), abs=0.05)


def test_each_interval_covers_its_own_target_and_the_mean_s_misses_most_cars():
    [lab] = [piece for piece in opened(SLUG).pieces if "true mean in its interval" in piece]
    h0 = leverage(SPEED, 21)
    limits = {
        "true mean in its interval": 0.95,
        "new car in its interval": 0.95,
        "new car in the mean’s interval": coverage(h0, 1 + h0),
    }
    for name, limit in limits.items():
        share, error = re.search(
            rf"{name}, over the whole run ?([\d.]+)% ± ([\d.]+)%", lab
        ).groups()
        assert float(share) == pytest.approx(100 * limit, abs=3.5 * float(error))


def test_only_one_rule_keeps_its_coverage_for_the_average_of_m(names):
    m, h0, total = names["m"], leverage(SPEED, 21), names["new_fleets"].count
    right = 1 / m.grid + h0
    for count, used in zip(m.widget.run["counts"], (right, (1 + h0) / m.grid, h0), strict=True):
        for k, limit in enumerate(coverage(used, right)):
            share, _, stated = runs.texts(count, k, total)
            assert number(stated) == pytest.approx(100 * limit, abs=0.051)
            error = np.sqrt(limit * (1 - limit) / total)
            assert number(share) == pytest.approx(100 * limit, abs=400 * error)


def test_no_simulated_distance_is_negative(names):
    model, track = names["model"], names["track"]
    assert model.predict([[1, track.min()]]).item() > 7 * SIGMA
    samples = [cases[-1] for cases, _ in names["grown"].values()]
    samples += [growing(model, track, names["n"].grid, seed)[0][-1] for seed in range(SEEDS)]
    assert min(cases[:, 1].min() for cases in samples) > 0
    assert names["heights"][0] > 0  # nor is any band of the place to play


def test_the_place_to_play_bears_out_its_three_answers(names):
    def at(n, noise, x0, level=0.95):
        cases = names["grown"][noise][0][names["sizes"].index(n)]
        return np.array(margins(*cases.T, x0, level))

    mean, new = at(10_000, 1, 51)
    assert mean < 0.5 and new == pytest.approx(1.96 * SIGMA, rel=0.02)
    assert at(50, 1.5, 51) / at(50, 1, 51) == pytest.approx([1.5, 1.5])
    ratios = {
        (n, x0): np.divide(*at(n, 1, x0)) for n in names["sizes"] for x0 in names["track_speeds"]
    }
    n, x0 = max(ratios, key=ratios.get)
    assert n == 10 and x0 in names["track_speeds"][[0, -1]] and ratios[n, x0] < 1


@pytest.mark.thorough
def test_the_place_to_play_follows_all_its_controls():
    moved = {
        "sizes, value=50": "sizes, value=10",
        "levels, value=95": "levels, value=80",
        "noises, value=1,": "noises, value=1.5,",
    }
    names = Lesson(SLUG, moved).names
    scrubber, cases = names["play_speed"], names["grown"][1.5][0][0]
    mean, new = np.transpose([margins(*cases.T, at, 0.8) for at in scrubber.grid])
    assert len(cases) == 10
    assert column(scrubber, "mean’s margin (ft)") == pytest.approx(mean, abs=0.05)
    assert column(scrubber, "new case’s margin (ft)") == pytest.approx(new, abs=0.05)
    low = np.polyval(np.polyfit(*cases.T, 1), scrubber.grid[0]) - new[0]
    assert column(scrubber, "new case (ft)")[0] == pytest.approx(low, abs=0.05)
    assert (
        f"80% interval runs from {low + new[0] - mean[0]:.4g}" in scrubber.widget.film[0]["alts"][0]
    )


def test_the_main_path_has_what_an_exam_asks_for():
    main = " ".join(opened(SLUG).pieces).partition("Your own points, the coverage")[0]
    for phrase in (
        "In an average, these differences cancel",
        "constant variance",
        "standard errors",
        "What 95% means",
        "Worked example",
        "mean stopping distance of all cars at 22 mph is between 28.5 and 75.5 feet",
        "one new car at 22 mph will be between 9.0 and 95.0 feet",
    ):
        assert phrase in main
    assert "Both intervals at x₀" in main and "Your intervals at x₀" not in main

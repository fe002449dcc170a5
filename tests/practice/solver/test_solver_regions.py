"""The inequalities that the solver writes for two outcomes, against numpy and scipy."""

import re

import numpy as np
import pytest
from scipy import stats

from mvlesson.practice.solver import showing, solve
from mvlesson.practice.solver.page import SolverPage
from tests.tab import Tab

X = np.column_stack([np.ones(8), [-2, -2, -1, -1, 1, 1, 2, 2]])
Y = np.array([[7, 24], [5, 20], [10, 22], [6, 20], [13, 17], [11, 21], [15, 21], [13, 15]])
SUMMARIES = {"fitted": "0, -3", "h0": "1", "Sigma": "[1 0; 0 4]"}


def typed(matrix):
    return "\n".join(" ".join(f"{entry:g}" for entry in row) for row in matrix)


def read(terms):
    """The left side as a function of a point, and the right side."""
    text = re.sub(r"\\times 10\^\{(-?\d+)\}", r"e\1", "".join(terms))
    text = re.sub(r"\\allowbreak|\\,|[{} ]", "", text).replace("^", "**")
    left, right = re.sub(r"(?<=[\d)])(?=[(y])", "*", text).split(r"\le")
    return lambda y: eval(left, {"y_1": y[0], "y_2": y[1]}), float(right)


@pytest.mark.parametrize("scale", [(1, 1), (1, -1), (-1, -1), (1e5, 1e-3)])
@pytest.mark.parametrize("known", [False, True])
@pytest.mark.parametrize("points", [{"": [1, 2]}, {"case1": [1, 2], "case2": [1, -0.5]}])
def test_each_inequality_is_the_region(scale, known, points):
    outcomes = Y * scale
    givens = {"X": typed(X), "Y": typed(outcomes), "x0": typed(points.values())}
    B = np.linalg.lstsq(X, outcomes, rcond=None)[0]
    if known:
        noise, radius2 = (
            np.array([[4, -3], [-3, 9]]) * np.outer(scale, scale),
            stats.chi2.ppf(0.9, 2),
        )
        givens["Sigma"] = typed(noise)
    else:
        noise = (outcomes - X @ B).T @ (outcomes - X @ B) / 6
        radius2 = 2 * 6 / 5 * stats.f.ppf(0.9, 2, 5)
    solution = solve("matrix-data", givens | {"m": "4", "level": "90%"})
    for case, x0 in points.items():
        h0 = x0 @ np.linalg.inv(X.T @ X) @ x0
        multipliers = {"mean": h0, "average": 1 / 4 + h0, "prediction": 1 + h0}
        found = showing.inequalities(solution, case)
        assert [target for target, _, _ in found] == list(multipliers)
        for target, title, terms in found:
            left, right = read(terms)
            assert title.startswith("90% region") and right == pytest.approx(radius2, rel=1e-5)
            for gap in np.array([[3, 0], [0, -3], [2, 5], [-4, 1]]) * scale:
                expected = gap @ np.linalg.inv(multipliers[target] * noise) @ gap
                assert left(x0 @ B + gap) == pytest.approx(expected, rel=1e-3)


def test_it_is_written_as_by_hand():
    _, _, terms = showing.inequalities(solve("matrix-summary", SUMMARIES))[0]
    assert re.sub(r"\\,|[{} ]", "", "".join(terms)) == r"y_1^2+0.25(y_2+3)^2\le5.99146"


@pytest.mark.parametrize(
    "givens",
    [
        SUMMARIES | {"Sigma": "[1 2; 2 4]"},
        SUMMARIES | {"Sigma": "", "S": "[1 0; 0 4]"},  # no degrees of freedom, and so no radius
        SUMMARIES | {"fitted": ""},
        SUMMARIES | {"fitted": "3", "Sigma": "4"},
        SUMMARIES | {"fitted": "1, 2, 3", "Sigma": "[1 0 0; 0 1 0; 0 0 1]"},
    ],
)
def test_there_is_none_without_an_ellipse(givens):
    assert showing.inequalities(solve("matrix-summary", givens)) == []


def test_a_mean_that_is_known_exactly_has_none():
    found = showing.inequalities(solve("matrix-summary", SUMMARIES | {"h0": "0"}))
    assert [target for target, _, _ in found] == ["prediction"]


def test_they_are_in_the_solution():
    tab = Tab(SolverPage(), kind="matrix-data")
    tab.do("example")
    assert tab.regions["solution"].count("95% region for") == 2
    tab.do("work", **{"matrix-data.x0": "1, 2; 1, 0; 1, 1"})
    assert tab.regions["solution"].count("95% region for") == 6

"""Coefficients, the analysis of variance and a transformed outcome, on generated questions."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from mvlesson.exact.values import flat
from mvlesson.practice.solver import solve

pytestmark = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")

SEEDS = range(24)


@dataclass
class Question:
    transform: str
    has_intercept: bool
    level: float
    X: np.ndarray
    Y: np.ndarray
    x0: np.ndarray

    def for_r(self, outcome):
        sizes = [int(self.has_intercept), self.level, *self.X.shape]
        numbers = [*sizes, *self.X.flat, *self.Y[:, outcome], *self.x0]
        return " ".join([self.transform, *map(str, numbers)])

    @property
    def shared(self):
        return {
            "y_transform": "" if self.transform == "none" else self.transform,
            "no_intercept": "" if self.has_intercept else "yes",
            "level": str(self.level),
        }


def generated(seed):
    """Each transform meets one predictor and several, with an intercept and without."""
    draw = np.random.default_rng(seed)
    predictors, outcomes = [(1, 1), (3, 1), (2, 2)][seed % 3]
    n = int(draw.integers(predictors + 4, 16))
    has_intercept = seed % 5 != 4
    centre = draw.choice([-30, 5, 40]) if has_intercept else 20
    X = draw.normal(centre, 4, (n, predictors)).round(1)
    trend = (X - centre) @ draw.normal(0, 0.06, (predictors, outcomes))
    Y = np.exp(3 + trend + draw.normal(0, 0.2, (n, outcomes))).round(2)
    x0 = draw.normal(centre, 4, predictors).round(1)
    transform = ["none", "ln", "log10", "sqrt"][seed % 4]
    return Question(transform, has_intercept, float(draw.choice([0.9, 0.95, 0.99])), X, Y, x0)


@pytest.fixture(scope="module")
def by_r():
    """R's results, by seed and outcome."""
    asked = {
        (seed, outcome): question.for_r(outcome)
        for seed, question in enumerate(map(generated, SEEDS))
        for outcome in range(question.Y.shape[1])
    }
    script = Path(__file__).with_name("further.R")
    printed = subprocess.check_output(
        ["Rscript", script], input="\n".join(asked.values()), text=True
    )
    return dict(zip(asked, map(json.loads, printed.splitlines()), strict=True))


def text(rows):
    return "\n".join("  ".join(f"{entry:.15g}" for entry in row) for row in np.atleast_2d(rows))


def agrees(solution, R, coefficients, transform, outcome=0, names=("R2", "SSR", "SSE", "MSR", "F")):
    working = solution.working

    def ours(name):
        if name == "F" and "F_statistic" in working.values:
            name = "F_statistic"
        if "interval" in name:
            return [float(end) for end in working[name][outcome, :]]
        return [float(flat(working[name])[outcome])]

    def close(found, expected):
        assert found == pytest.approx(expected, rel=1e-9)

    for result in ("se", "t", "interval"):
        close([v for name in coefficients for v in ours(f"{name}_{result}")], R[result])
    for name in names:
        close(ours(name), R[name])
    scale = "" if transform == "none" else "_original"
    close(ours(f"fitted{scale}") + ours(f"mean_interval{scale}"), R["mean"])
    close(ours(f"prediction_interval{scale}"), R["new"][1:])


@pytest.mark.parametrize("seed", SEEDS)
def test_data_in_matrices(by_r, seed):
    question = generated(seed)
    data = {"X": text(question.X), "Y": text(question.Y), "x0": text(question.x0)}
    solution = solve("matrix-data", data | question.shared)
    rows = [f"coefficient{i + 1}" for i in range(len(by_r[seed, 0]["se"]))]
    for outcome in range(question.Y.shape[1]):
        agrees(solution, by_r[seed, outcome], rows, question.transform, outcome)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_a_line_from_its_data_and_from_its_table_alone(by_r, seed):
    question, R = generated(seed), by_r[seed, 0]
    names = ["intercept", "slope"] if question.has_intercept else ["slope"]
    shared = question.shared | {"x_at": text(question.x0)}
    data = {"x": text(question.X.T), "y": text(question.Y.T)}
    agrees(solve("line-data", data | shared), R, names, question.transform)

    table = {"s": text(R["s"]), "n": str(len(question.X))}
    for name, estimate, se in zip(names, R["estimate"], R["se"], strict=True):
        table |= {name: text(estimate), f"{name}_se": text(se)}
    if question.X.mean() < 0:
        table["negative_xbar"] = "yes"
    agrees(solve("line-summary", table | shared), R, names, question.transform)


@pytest.mark.parametrize("source", ["XtX", "XtX_inv", "cov_B"])
@pytest.mark.parametrize("seed", SEEDS[1::3])
def test_one_outcome_from_summaries_in_matrices(by_r, seed, source):
    question, R = generated(seed), by_r[seed, 0]
    X, x0 = question.X, question.x0
    if question.has_intercept:
        X, x0 = np.column_stack([np.ones(len(X)), X]), np.r_[1, x0]
    inverse = np.linalg.pinv(X) @ np.linalg.pinv(X).T
    design = {"XtX": X.T @ X, "XtX_inv": inverse, "cov_B": inverse * R["s"][0] ** 2}[source]
    givens = {source: text(design), "B": text(np.transpose([R["estimate"]])), "x0": text(x0)}
    givens |= {"s": text(R["s"]), "n": str(len(X))}
    rows = [f"coefficient{i + 1}" for i in range(X.shape[1])]
    agrees(solve("matrix-summary", givens | question.shared), R, rows, question.transform)

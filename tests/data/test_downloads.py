"""The generated scripts are run, and the CSV is read back."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mvlesson.data import fit_table
from mvlesson.data.fitting import code, results
from mvlesson.data.formulas.expressions import backticked

NAMES = [
    "<b>$y$ *a*",
    "=1+1",
    'x"); file.create("made"); ("',
    "'''+open('made','w').name+'''",
    "a`b\\ {0} %s",
    "größe 身長 👩",
    "if",
    "Y",
    "grosse",
]
CASE = {"wt": 3.1, "hp": 140, "cyl": 6, "am": 1, "w2": 6.2, "t": 1.7e12 + 5e4, "day": "2024-01-09"}
FORMULAS = [
    "mpg ~ 1",
    "mpg + log(hp) ~ wt * factor(cyl)",
    "cbind(mpg, qsec / 2) ~ 0 + wt + I(1 / (hp - wt)) + I(2 * wt^2)",
    "mpg ~ 0 + poly(log(wt), 2) + poly(hp, 2):factor(am)",
    "mpg ~ wt:hp + wt:factor(cyl)",
    "mpg + hp ~ wt + w2",
    "mpg ~ (t + I(t^2)) * factor(am)",
    "mpg ~ wt:hp + hp:factor(cyl) + t:hp + t:hp:factor(cyl)",
    "scale(mpg) ~ I(scale(wt)^2) + scale(hp):factor(am)",
    "mpg ~ 0 + t + I(t^2)",
    "mpg ~ day + cyl:wt + factor(cyl)",
]


@pytest.fixture(scope="module")
def points(mtcars_file):
    cars, order = pd.read_csv(mtcars_file), np.arange(32) * 7 % 32
    cars = cars.assign(w2=2 * cars.wt, t=1.7e12 + order * 3001)
    cars["day"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(order, "D")
    cars.loc[3, "mpg"] = np.nan
    models = [fit_table(cars, formula) for formula in FORMULAS]
    found = [model.at({name: CASE[name] for name in model.predictors}) for model in models]

    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(45, 9)), columns=NAMES)
    frame[NAMES[2]] = NAMES * 5
    y, z, *xs = map(backticked, NAMES)
    model = fit_table(frame, f"{y} + {z} ~ {' + '.join(xs)}")
    return [*found, model.at(dict.fromkeys(NAMES[2:], 0.5) | {NAMES[2]: NAMES[1]})]


def expected(point):
    whole_line = point.model.at_each([point.at]).working_hotelling(0.9)[0]
    intervals = (
        e.T.ravel() for e in (point.mean.interval(0.9), point.new.interval(0.9), whole_line)
    )
    return np.concatenate([[point.h0], point.new.covariance.ravel(), *intervals])


def test_the_numpy_code_reproduces_the_results(points, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for point in points:
        run = {}
        exec(code.numpy_code(point, 0.9, True), run)
        names = ("h0", "prediction_covariance", "mean_interval", "prediction_interval")
        names += ("working_hotelling",)
        found = np.concatenate([np.ravel(run[name], order="F") for name in names])
        assert_allclose(found, expected(point), rtol=1e-8, err_msg=point.model.formula.text)
        assert run["outcomes"] == point.model.outcomes
    assert not list(tmp_path.iterdir())


def test_the_r_code_reproduces_the_results(points, rscript):
    report = (
        'cat("FOUND", sprintf("%.17g", c(h0, prediction_covariance, mean_interval, '
        'prediction_interval, working_hotelling)), "|", '
        'utf8ToInt(paste(outcomes, collapse = "")), "\\n")\n'
        "rm(list = ls())\n"
    )
    output = rscript("".join(code.r_code(point, 0.9, True) + report for point in points))
    lines = [line[5:].split("|") for line in output.splitlines() if line.startswith("FOUND")]
    for point, (numbers, letters) in zip(points, lines, strict=True):
        found = np.array(numbers.split(), float)
        assert_allclose(found, expected(point), rtol=1e-8, err_msg=point.model.formula.text)
        assert "".join(chr(int(c)) for c in letters.split()) == "".join(point.model.outcomes)


@pytest.mark.parametrize("language", ["numpy", "R"])
def test_a_script_prints_both_covariances_and_the_original_scale(mtcars, rscript, capsys, language):
    point = fit_table(mtcars, "log(mpg) + log2(hp) + log10(disp) + sqrt(carb) ~ wt").at({"wt": 1})
    right = rscript("""
        fit <- lm(cbind(log(mpg), log2(hp), log10(disp), sqrt(carb)) ~ wt, mtcars)
        one <- function(f) predict(lm(f, mtcars), list(wt = 1), interval = "p", level = 0.99)
        h0 <- with(mtcars, 1 / 32 + (1 - mean(wt))^2 / (31 * var(wt)))
        cat(h0 * estVar(fit), (1 + h0) * estVar(fit), estVar(fit), exp(one(log(mpg) ~ wt)),
            2^one(log2(hp) ~ wt), 10^one(log10(disp) ~ wt), one(sqrt(carb) ~ wt)[-2]^2, 0)""")
    if language == "R":
        printed = rscript(code.r_code(point, 0.99, False))
    else:
        exec(code.numpy_code(point, 0.99, False), {})
        printed = capsys.readouterr().out
    figures = np.array(re.findall(r"-?\d+\.\d*(?:e-?\d+)?|\b0\b", printed), float)
    for value in map(float, right.split()):
        assert np.isclose(figures, value, rtol=1e-4, atol=0).any(), value
    assert printed.count("median") == 4


def test_the_csv_has_the_results(mtcars):
    text = results.as_csv(fit_table(mtcars, "mpg + hp ~ wt").at({"wt": 4}), 0.95, False)
    rows = {(r["quantity"], r["outcome"], r["with"]): r for r in csv.DictReader(io.StringIO(text))}
    assert float(rows["h0", "", ""]["value"]) == pytest.approx(0.0518943)
    assert float(rows["prediction_interval", "hp", ""]["low"]) == pytest.approx(72.985, abs=5e-4)
    assert rows["coefficient", "mpg", "wt"]["value"].startswith("-5.34447")


def test_no_name_in_the_csv_is_a_spreadsheet_formula(points):
    cells = {
        cell
        for row in csv.reader(io.StringIO(results.as_csv(points[-1], 0.9, False)))
        for cell in row
    }
    assert {"'=1+1", "<b>$y$ *a*"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]

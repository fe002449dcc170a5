"""Generated formulas have R's model, or are refused. Set FORMULAS=5000 for a longer run."""

import os
import random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mvlesson.data import fit_table
from mvlesson.data.fitting import code
from mvlesson.errors import LessonError

COUNT = int(os.environ.get("FORMULAS", "200"))
PLAIN = ["x", "z", "year", "g", "h", "factor(k)"]
OTHERS = ["I(x)", "I(x^2)", "log(z)", "I(x / z)", "I(year^2)", "k", "as.factor(k)", "scale(x)"]
OTHERS += [
    "scale(log(z), scale = FALSE)",
    "poly(z, 2)",
    "poly(x, 2, raw = TRUE)",
    "gappy",
    "0",
    "1",
]
CASE = {"x": 2.5, "z": 4.0, "year": 2003.0, "g": "b", "h": "u", "k": 4, "gappy": 0.5}
ROWS = 240


def side(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(PLAIN if rng.random() < 0.55 else OTHERS)
    left, right = side(rng, depth - 1), side(rng, depth - 1)
    shapes = ["{} + {}"] * 4 + ["({} + {})"] * 3 + ["{}:{}", "{} * {}"] * 2
    shapes += ["{} - {}", "({} - {})", "{} / {}", "{} %in% {}", "({} + {})^2", "-{} + {}"]
    return rng.choice(shapes).format(left, right)


@pytest.fixture(scope="module")
def data():
    rng = np.random.default_rng(3)
    numbers = {
        "y": rng.normal(size=ROWS),
        "x": rng.normal(2, 1, ROWS),
        "z": rng.uniform(1, 9, ROWS),
    }
    numbers |= {"year": rng.uniform(1900, 2100, ROWS), "gappy": rng.normal(size=ROWS)}
    levels = {"g": [*"abc"], "h": [*"uv"], "k": [4, 6]}
    frame = (
        pd.DataFrame(numbers).round(3).assign(**{n: rng.choice(v, ROWS) for n, v in levels.items()})
    )
    frame.loc[[1, 5], "y"] = frame.loc[[7, 8, 9], "gappy"] = np.nan
    return frame


@pytest.fixture(scope="module")
def fits(data):
    rng, found, refused = random.Random(12), {}, 0
    for i in range(COUNT):
        formula = f"y ~ {'. - ' * (i % 25 == 0)}{side(rng, 2 + (i % 3 == 0))}"
        try:
            found[formula] = fit_table(data, formula)
        except LessonError:
            refused += 1
    assert refused < COUNT / 5
    return found


def point_of(model):
    return model.at({name: CASE[name] for name in model.predictors})


def test_a_generated_formula_has_the_model_that_r_gives_it(data, fits, rscript):
    x0 = ", ".join(f"{name} = {value!r}" for name, value in CASE.items())
    lines = rscript(f"""
        d <- read.csv(text = "{data.to_csv(index=False)}")
        for (f in strsplit("{";".join(fits)}", ";")[[1]]) {{
          m <- lm(as.formula(f), d, tol = 1e-11)
          p <- predict(m, data.frame({x0}), interval = "prediction")
          cat(sprintf("%.17g", c(nobs(m), m$df.residual, sigma(m)^2, p, coef(m))), "\\n")
        }}""").splitlines()
    for (formula, model), line in zip(fits.items(), lines, strict=True):
        n, df, S, *right = np.array(line.replace("NA", "nan").split(), float)
        assert (model.n, model.df, len(model.terms)) == (n, df, len(right) - 3), formula
        assert_allclose(model.S, S, rtol=1e-6, err_msg=formula)
        point = point_of(model)
        found = [*point.fitted, *point.new.interval()[0]]
        assert_allclose(found, right[:3], atol=1e-5, err_msg=formula)
        if np.isfinite(right).all():
            assert_allclose(model.coefficients[:, 0], right[3:], rtol=1e-3, err_msg=formula)


def test_the_scripts_of_a_generated_formula_fit_the_same_model(fits, rscript):
    points = [point_of(model) for model in list(fits.values())[::5]]
    report = 'cat("FOUND", sprintf("%.17g", c(df, prediction_interval)), "\\n")\n'
    output = rscript("".join(code.r_code(point, 0.9, False) + report for point in points))
    lines = [line.split()[1:] for line in output.splitlines() if line.startswith("FOUND")]
    for point, line in zip(points, lines, strict=True):
        exec(code.numpy_code(point, 0.9, False), run := {})
        for found in (np.array(line, float), [run["df"], *run["prediction_interval"][0]]):
            page = [point.model.df, *point.new.interval(0.9)[0]]
            assert_allclose(found, page, atol=1e-5, err_msg=point.model.formula.text)

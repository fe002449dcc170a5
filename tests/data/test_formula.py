import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from mvlesson.common.names import tidy
from mvlesson.data import fit_table, read_table
from mvlesson.data.formulas.expressions import backticked
from mvlesson.data.formulas.formula import read_formula
from mvlesson.errors import LessonError

CASE = {"wt": 3.1, "hp": 140, "qsec": 18, "cyl": 6, "am": 1, "year": 1973.5, "make": "b"}
RIGHT_SIDES = """
    1 | wt | 0 + wt | wt - 1 | -1 + wt | wt + 0 | (wt + hp) - hp | wt + hp + wt | wt:hp | wt * hp
    factor(cyl) | 0 + factor(cyl) | 0 + wt + factor(cyl) + factor(am) | as.factor(cyl) * wt
    wt:factor(cyl) | wt + wt:factor(cyl) | factor(cyl) / wt | factor(cyl) * factor(am) | make * wt
    0 + factor(cyl):factor(am) | factor(am) + factor(am):factor(cyl) | wt * hp * factor(am)
    (wt + hp + qsec)^2 | (wt + hp) * factor(am) | wt * hp - wt:hp | log(hp) + sqrt(wt)
    log(hp + 1) + exp(-wt) + log10(qsec) | I(wt / hp) + I(-wt^2) | I(2^-wt) | I((wt - 3)^2) + wt
    I(hp - (wt - qsec)) | poly(wt, 3) | 0 + poly(wt, 2) | poly(log(hp), degree = 2) * factor(am)
    poly(wt, 2, raw = TRUE) | year + I(year^2) | year * make | 0 + make + make:year | year * qsec
    0 + year + I(year^2) | year + year:make | wt + wt:year | cyl:wt + factor(cyl)
    wt + (hp - wt) | factor(am):(1 + wt) | wt:I(wt) | 0 + make:wt + make:factor(am)
    wt + hp + -hp | wt %in% factor(cyl)
    scale(wt) * make | 0 + scale(wt, center = FALSE) + scale(log(hp), scale = F) | hp:wt + wt * qsec
"""
RIGHT_SIDES = [side.strip() for side in re.split(r"[|\n]", RIGHT_SIDES.strip())]


@pytest.fixture(scope="module")
def cars(mtcars_file):
    order = np.arange(32)
    return pd.read_csv(mtcars_file).assign(year=1900 + order * 7 % 97, make=[*"abc" * 11][:32])


@pytest.fixture(scope="module")
def from_r(rscript, cars):
    """For each formula: the fitted value, its prediction interval and the coefficients."""
    sides = ", ".join(f'"mpg ~ {side}"' for side in RIGHT_SIDES)
    x0 = ", ".join(f"{name} = {value!r}" for name, value in CASE.items())
    lines = rscript(f"""
        d <- read.csv(text = "{cars.to_csv(index=False)}")
        for (f in c({sides})) {{
          m <- lm(as.formula(f), d)
          p <- predict(m, data.frame({x0}), interval = "prediction")
          cat(sprintf("%.17g", c(p, coef(m))), "\\n")
        }}""").splitlines()
    return {side: np.array(line.split(), float) for side, line in zip(RIGHT_SIDES, lines)}  # noqa: B905


@pytest.mark.parametrize("side", RIGHT_SIDES)
def test_a_formula_means_what_it_means_in_r(cars, from_r, side):
    model = fit_table(cars, f"mpg ~ {side}")
    point = model.at({name: CASE[name] for name in model.predictors})
    found = [*point.fitted, *point.new.interval()[0], *model.coefficients[:, 0]]
    assert_allclose(found, from_r[side], rtol=1e-8)


@pytest.mark.parametrize(
    "side, df, fitted",
    [
        ("(poly(wt, 2, raw = TRUE) + hp)^2", 26, 15.6047),
        ("poly(wt, 2, raw = TRUE) / factor(am)", 27, 9.27514),
        ("wt:hp + wt:factor(cyl)", 28, 23.2909),
        ("(0 + wt):factor(am)", 30, 36.0902),
        ("(wt + hp - 1)^2", 29, 21.0992),
        ("wt * I(wt)", 29, 15.14685),
    ],
)
def test_rs_figures_where_its_rules_surprise(mtcars, side, df, fitted):
    model, case = fit_table(mtcars, f"mpg ~ {side}"), {"wt": 4, "hp": 150, "am": 1, "cyl": 4}
    assert model.df == df
    assert model.at({n: case[n] for n in model.predictors}).fitted == pytest.approx(fitted, 4e-6)


def test_a_scaled_outcome_and_predictor_have_their_correlation_as_slope(mtcars):
    model = fit_table(mtcars, "scale(mpg) ~ scale(wt)")
    assert (model.outcomes, model.terms[1]) == (["scale(mpg)"], "scale(wt)")
    assert_allclose(model.coefficients[:, 0], [0, mtcars.mpg.corr(mtcars.wt)], atol=1e-12)


def test_a_column_that_is_taken_away_still_costs_its_incomplete_rows_as_in_r():
    model = fit_table(b"y,x,id\n1,1,7\n3,2,\n2,3,9\n5,4,2\n4,5,1\n", "y ~ . - id")
    assert (model.n, list(model.columns)) == (4, ["y", "x"])
    assert "“id” in row 3" in model.notes[0]


@pytest.mark.parametrize(
    "formula",
    [
        "cbind(d$mpg, log(d$hp)) ~ d$wt + factor(d$`cyl`)",
        "cbind(mpg, log(hp)) ~ wt + factor(cyl)",
        "mpg+np.log(hp)~wt+C(cyl)",
        " `mpg` + log(Q('hp')) ~\n 1 + WT + C(`cyl`) ",
    ],
)
def test_spellings_of_one_model(mtcars, formula):
    model = fit_table(mtcars, formula)
    assert model.outcomes == ["mpg", "log(hp)"]
    assert model.terms == ["(Intercept)", "wt", "cyl[6]", "cyl[8]"]


def test_a_dot_is_every_other_column(mtcars):
    assert fit_table(mtcars[["mpg", "wt", "hp", "am"]], "mpg ~ . - am").terms[1:] == ["wt", "hp"]


def test_names_with_dots_spaces_and_accents():
    columns = ["Sepal.Length", "body mass (g)", "größe", "log", "2019"]
    formula = read_formula("Sepal.Length ~ `body mass (g)` + größe + log(log) + `2019`", columns)
    assert formula.columns == columns


@given(st.lists(st.text(min_size=1).map(tidy).filter(bool), min_size=2, max_size=4, unique=True))
def test_any_names_survive_being_written_into_a_formula(names):
    outcome, *predictors = map(backticked, names)
    assert read_formula(f"{outcome} ~ {' + '.join(predictors)}", names).columns == names


@given(st.lists(st.sampled_from([*"~+-*/:^(),.`=01 2", "wt", "mpg", "I(", "poly(", "C(", "raw"])))
def test_any_formula_gets_a_fit_or_a_refusal(mtcars_file, pieces):
    try:
        assert fit_table(mtcars_file, "hp ~ " + "".join(pieces)).n == 32
    except LessonError as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    "formula, message",
    [
        ("mpg ~ wgt", "Did you mean “wt”"),
        ("mgp ~ wt", "Did you mean “mpg”"),
        ("mpg wt", "needs a ~"),
        ("mpg ~", "stops short"),
        ("mpg ~ log(wt", "stops short"),
        ("mpg ~ wt, hp", "starts at “, hp”"),
        ("mpg ~ wt^2", r"Write I\(wt\^2\)"),
        ("mpg ~ 1/wt", r"“1” has no terms.*I\(1 / wt\)"),
        ("mpg ~ -wt * hp", "“-wt” has no terms"),
        ("a$mpg ~ b$wt", "there is one table"),
        ("mpg ~ scale(wt, 3)", r"Write scale\(wt\)"),
        ("mpg ~ scale(0 * wt)", "two different values"),
        ("mpg ~ factor(am):C(am)", "“am” is twice in one term"),
        ("mpg ~ 0", "nothing to fit"),
        ("mpg ~ wt + 2", r"inside I\(\)"),
        ("mpg ~ rear axle", "backticks round this name: `rear axle`"),
        ("mpg ~ 'wt'", "backticks"),
        ("mpg ~ mpg + wt", "twice"),
        ("mpg + hp - wt ~ qsec", r"inside I\(\)"),
        ("model ~ wt", "holds categories.*cannot be an outcome"),
        ("mpg ~ log(model)", "holds categories"),
        ("mpg ~ log(am)", "no finite value in rows 4, 5, 6.*above 0"),
        ("mpg ~ I(wt * 9^9^9)", "no finite value"),
        ("mpg ~ poly(cyl, 3)", "more than 3 different values"),
        ("mpg ~ poly(wt, 1000000)", "from 1 to 20"),
        ("mpg ~ poly(wt, hp, 2)", "one column and a degree"),
        ("mpg ~ poly(wt, 2, raw = hp + 1)", "one column and a degree"),
        ("mpg ~ log(wt, 10)", "one argument"),
        ("mpg ~ C(cyl, Sum)", "one column's name"),
        ("mpg ~ model", "32 complete rows cannot give 32 coefficients"),
        ("mpg ~ " + "(" * 3000 + "wt" + ")" * 3000, "too many brackets"),
        ("mpg ~ I(" + "+".join(["wt"] * 3000) + ")", "too much arithmetic|too many brackets"),
        ("mpg ~ " + "wt + " * 5000, "characters long"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_says_what_to_change(mtcars, formula, message):
    with pytest.raises(LessonError, match=message):
        fit_table(mtcars.rename(columns={"drat": "rear axle"}), formula)


@pytest.mark.parametrize(
    "code",
    [
        "open('made', 'w')",
        "I(open('made', 'w'))",
        "{open('made', 'w')}",
        "`open('made', 'w')`",
        "I(wt.tofile('made'))",
        "np.save('made', wt)",
        "log(__import__('os').mkdir('made'))",
    ],
)
def test_a_formula_is_never_run(mtcars, tmp_path, monkeypatch, code):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LessonError):
        fit_table(mtcars, f"mpg ~ {code}")
    assert not list(tmp_path.iterdir())


def test_the_column_limit_is_met_before_x_is_built():
    i = np.arange(100_000)
    table = read_table(pd.DataFrame({"y": i % 7, "id": i, "a": i % 23, "b": i % 22, "c": i % 501}))
    for side in (
        "factor(id)",
        "C(id):C(a):C(b)",
        "C(a) * C(b)",
        "C(c)",
        "poly(id,20):poly(c,20)*a",
    ):
        with pytest.raises(LessonError, match="more than 500 columns"):
            fit_table(table, f"y ~ {side}")
    names = [f"x{j}" for j in range(40)]
    for side in ("*".join(names), f"({'+'.join(names)})^20"):
        with pytest.raises(LessonError, match="more than 500 columns"):
            read_formula(f"y ~ {side}", ["y", *names])


def test_500_columns_are_allowed():
    frame = pd.DataFrame({"y": np.arange(1000), "g": np.arange(1000) % 500})
    assert fit_table(frame, "y ~ factor(g)").at({"g": 7}).fitted == pytest.approx(257)

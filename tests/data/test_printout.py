import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from mvlesson.data import read_printout
from mvlesson.data.output.printout import BASE
from mvlesson.errors import LessonError


def holds(bounds, value):
    return bounds[0] <= value <= bounds[1]


def test_every_reference_printout_is_read_rightly(reference):
    folder = reference / "printouts"
    cases = next(
        v
        for v in json.loads((folder / "expected.json").read_text()).values()
        if isinstance(v, list)
    )
    assert {case["file"] for case in cases} == {path.name for path in folder.glob("*.txt")}
    for case in cases:
        text = (folder / case["file"]).read_text(encoding="utf-8")
        for pasted in (
            text,
            " ".join(text.split()),
            text.replace("\n", "\n\n"),
            text.replace("\n", "\r\n").replace(" ", "\xa0"),
        ):
            table = read_printout(pasted)
            assert (table.n, table.df) == (case["n"], case["df"])
            printed = zip(
                case["printed_coefficients"].values(),
                case["printed_standard_errors"].values(),
                strict=True,
            )
            assert {(row.estimate, row.se) for row in table.coefficients} == set(printed)
            at = dict(case["at"])
            for factor, base in case["base_levels"].items():
                named = table.program == "Stata"
                assert table.predictors[factor][0] == (base if named else BASE)
                if at[factor] == base and not named:
                    at[factor] = BASE
            found, full = table.at(at), case["from_full_data"]
            assert found.fitted == approx(case["prediction_from_printed"], rel=1e-12)
            assert abs(found.fitted - full["fitted"]) <= found.rounding
            assert holds(found.h0, full["h0"])
            assert holds(found.mean_half_width, np.ptp(full["mean_interval"]) / 2)
            assert holds(found.new_half_width, np.ptp(full["prediction_interval"]) / 2)


def test_the_table_pins_the_girls_interval_and_leaves_the_means_open(reference):
    table = read_printout((reference / "printouts" / "stata_nhanes.txt").read_text())
    found = table.at({"male": "female", "age": 15, "raceeth5cat": "NonH-Black"})
    assert found.new_half_width == approx((6.800, 6.812), abs=5e-4)
    assert found.mean_half_width == approx((0.044, 0.400), abs=5e-4)


CASE = {"wt": 3, "hp": 120, "cyl": "6", "box": "by hand", "rear axle": 3.5}
R_MODELS = [
    "mpg ~ 1",
    "mpg ~ 0 + wt",
    "mpg ~ wt * box + factor(cyl)",
    "log(mpg) ~ log(hp) + wt + I(wt^2) + wt:hp",
    "mpg ~ 0 + box + box:wt",
    "mpg ~ poly(wt, 2, raw = TRUE) + `rear axle`",
    "mpg ~ box * as.factor(cyl) + wt + hp + I(hp^2) + sqrt(wt) + I(wt/hp) + I(1/wt) + log(hp)",
]
NARROW = [36, 44, 54]  # consoles in which R prints the table in two parts
R_OTHERS = {
    "nls(mpg ~ a * wt^b, d, list(a = 40, b = -1))": "not an ordinary linear regression",
    "glm(am ~ wt, binomial, d)": "not an ordinary linear regression",
    "glm(mpg ~ wt, Gamma, d)": "not an ordinary linear regression",
    "lm(mpg ~ wt + offset(hp), d)": "an offset",
    "lm(mpg ~ wt, d)); summary(lm(mpg ~ hp, d)": "more than one table",
    "lm(mpg ~ wt, d, weights = hp)": None,
    "lm(mpg ~ wt + I(2 * wt), d)": None,
}


@pytest.fixture(scope="module")
def from_r(rscript):
    """Each summary as R prints it; after a linear model's, its h₀ and prediction interval."""
    script = """
        d <- transform(mtcars, box = ifelse(am, "by hand", "auto")); d$`rear axle` <- d$drat
        x0 <- data.frame(wt = 3, hp = 120, cyl = 6, box = "by hand"); x0$`rear axle` <- 3.5
        show <- function(m) {
          print(summary(m)); p <- predict(m, x0, se.fit = TRUE, interval = "prediction")
          cat("RIGHT", sprintf("%.15g", c((p$se.fit / p$residual.scale)^2, p$fit)), "NEXT")
        }
    """
    script += "".join(f"show(lm({formula}, data = d))\n" for formula in R_MODELS)
    script += "".join(f'summary({call}); cat("NEXT")\n' for call in R_OTHERS)
    script += "".join(f"options(width = {w}); show(lm(mpg ~ wt * box, d))\n" for w in NARROW)
    return dict(zip([*R_MODELS, *R_OTHERS, *NARROW], rscript(script).split("NEXT"), strict=False))


@pytest.mark.parametrize("formula", R_MODELS)
def test_rs_own_prediction_lies_within_the_bounds(from_r, formula):
    text, right = from_r[formula].split("RIGHT")
    h0, fitted, _, high = map(float, right.split())
    table = read_printout(text)
    found = table.at({name: CASE[name] for name in table.predictors})
    assert table.outcome == formula.split(" ~")[0]
    assert abs(found.fitted - fitted) <= found.rounding < 0.1
    assert holds(found.h0, h0) and holds(found.new_half_width, high - fitted)
    if "box" in formula:
        assert table.predictors["box"] == ("auto" if "0 +" in formula else BASE, "by hand")


@pytest.mark.parametrize("width", NARROW)
def test_a_table_printed_in_two_parts(from_r, width):
    text, right = from_r[width].split("RIGHT")
    assert text.count("(Intercept)") == 2
    found = read_printout(text).at({"wt": 3, "box": "by hand"})
    assert abs(found.fitted - float(right.split()[1])) <= found.rounding < 0.01


@pytest.mark.parametrize("call", [call for call in R_OTHERS if R_OTHERS[call]])
def test_a_table_that_does_not_determine_the_prediction_is_refused(from_r, call):
    with pytest.raises(LessonError, match=R_OTHERS[call]):
        read_printout(from_r[call])


def test_weights_give_no_bounds_and_a_dropped_term_is_named(from_r):
    weighted = read_printout(from_r["lm(mpg ~ wt, d, weights = hp)"])
    assert "weighted" in weighted.no_intervals and weighted.at({"wt": 3}).h0 is None
    singular = read_printout(from_r["lm(mpg ~ wt + I(2 * wt), d)"])
    assert "could not estimate “I(2 * wt)”" in singular.notes[0]
    assert singular.at({"wt": 4}).fitted == approx(15.9072, abs=1e-3)


@pytest.mark.parametrize("start", ["wt ", "(Intercept)", "factor(cyl)8"])
def test_a_table_with_a_row_lost_is_refused(from_r, start):
    lines = from_r["mpg ~ wt * box + factor(cyl)"].split("RIGHT")[0].splitlines()
    with pytest.raises(LessonError, match="rows of the table are missing"):
        read_printout("\n".join(line for line in lines if not line.startswith(start)))


@pytest.mark.parametrize(
    "formula",
    ["mpg ~ wt * box + I(hp ** 2)", "np.log(mpg) ~ np.log(hp) + C(cyl)", "mpg ~ 0 + box + wt"],
)
def test_statsmodels_own_prediction_lies_within_the_bounds(mtcars, formula):
    fitted = smf.ols(formula, mtcars.assign(box=np.where(mtcars.am, "by hand", "auto"))).fit()
    right = fitted.get_prediction(pd.DataFrame([CASE | {"cyl": 6}])).summary_frame().iloc[0]
    table = read_printout(str(fitted.summary()))
    found = table.at({name: CASE[name] for name in table.predictors})
    assert holds(table.s, fitted.scale**0.5) and np.ptp(table.s) < 1e-3
    assert abs(found.fitted - right["mean"]) <= found.rounding
    assert holds(found.mean_half_width, right["mean_ci_upper"] - right["mean"])
    assert holds(found.new_half_width, right["obs_ci_upper"] - right["mean"])


def test_robust_errors_give_no_bounds_and_a_logit_nothing(mtcars):
    robust = read_printout(str(smf.ols("mpg ~ wt", mtcars).fit(cov_type="HC3").summary()))
    assert "robust" in robust.no_intervals and robust.at({"wt": 4}).new_half_width is None
    with pytest.raises(LessonError, match="not an ordinary"):
        read_printout(str(smf.logit("am ~ wt", mtcars).fit(disp=0).summary()))


# Made-up figures in the layout of Stata 17.
STATA = """
      Source |       SS           df       MS      Number of obs   =        57
-------------+----------------------------------   F(6, 50)        =     25.00
       Model |         600         6         100   Prob > F        =    0.0000
    Residual |         200        50           4   R-squared       =    0.7500
-------------+----------------------------------   Adj R-squared   =    0.7200
       Total |         800        56  14.2857143   Root MSE        =    2.0000

------------------------------------------------------------------------------
         mpg | Coefficient  Std. err.      t    P>|t|     [95% conf. interval]
-------------+----------------------------------------------------------------
          wt |         -3         .5    -6.00   0.000     -4.00428    -1.99572
             |
        c.wt#|
        c.wt |        .25       .125     2.00   0.051    -.0010699    .5010699
             |
         cyl |
          6  |         -1         .5    -2.00   0.051     -2.00428    .0042796
          8  |         -2         .5    -4.00   0.000     -3.00428   -.9957204
             |
        1.am |          4          1     4.00   0.000     1.991441    6.008559
             |
     am#c.wt |
          1  |        -.5        .25    -2.00   0.051     -1.00214    .0021398
             |
          w2 |          0  (omitted)
       _cons |         30          2    15.00   0.000     25.98288    34.01712
------------------------------------------------------------------------------
"""


@pytest.mark.parametrize("text", [STATA, " ".join(STATA.split())], ids=["lines", "one line"])
def test_statas_factors_and_interactions(text):
    table = read_printout(text)
    assert table.outcome == "mpg"
    assert table.predictors == {"wt": (), "cyl": (BASE, "6", "8"), "am": (BASE, "1")}
    assert table.at({"wt": 2, "cyl": 8, "am": 1}).fitted == 30 - 6 + 1 - 2 + 4 - 1
    with pytest.raises(LessonError, match="no row for “cyl” equal to “5”"):
        table.at({"wt": 2, "cyl": 5, "am": 1})


def test_any_part_of_a_table_is_read_or_refused():
    for cut in range(0, len(STATA), 7):
        try:
            table = read_printout(STATA[:cut])
        except LessonError:
            continue
        assert len(table.coefficients) == 7

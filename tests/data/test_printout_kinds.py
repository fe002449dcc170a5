"""Output of every kind is read rightly, a box for each row if need be, or is refused.

The texts in output/ are model-written. Those of Minitab, SPSS, SAS, Excel, EViews, stargazer and
Stata follow those programs' layouts and did not come from them. The right values are R's.
"""

import json
import re
from pathlib import Path

import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from mvlesson.course import ASSETS
from mvlesson.data import is_printout, read_printout, read_printouts
from mvlesson.errors import LessonError
from mvlesson.output import read_summaries

TEXTS = {p.stem: p.read_text("utf-8") for p in sorted(Path(__file__).with_name("output").iterdir())}
LINE = ["excel_toolpak", "spss", "spss_german", "minitab", "sas", "stargazer"]
PLANE = ["broom_tidy", "print_lm", "faraway_sumary", "statsmodels_old_heading"]


@pytest.mark.parametrize(
    "name, case, right",
    [
        *((name, {"x": 10}, 27.8935) for name in LINE),
        *((name, {"x": 10, "z": 9}, 28.2588) for name in [*PLANE, "statsmodels_summary2"]),
        ("excel_saved", {"X Variable 1": 10, "X Variable 2": 9}, 28.2588),
        ("nested_slopes", {"x": 10, "g": "a"}, 28.5361),
        ("matrix_predictor", {"Xx": 10, "Xz": 9}, 28.2588),
        ("statsmodels_xor", {"x": 20, "I(x ^ 2)": 20 ^ 2}, 49.2927),
        ("sum_contrasts", {"wt": 3, "gr1": 1, "gr2": 0}, 24.3740),
        ("sum_contrasts", {"wt": 3, "gr1": 0, "gr2": 1}, 20.1184),
        ("sum_contrasts", {"wt": 3, "gr1": -1, "gr2": -1}, 18.3031),
        ("minitab_factors", {"wt": 3, "cyl 6": 1, "cyl 8": 0}, 20.1184),
        ("sas_glm", {"wt": 3, "cyl 4": 0, "cyl 6": 1}, 20.1184),
        ("stata_lags", {"x --.": 10, "x L1.": 8}, 3 + 20 + 2),
    ],
)
def test_the_prediction_is_right_to_the_tables_rounding(name, case, right):
    for text in (TEXTS[name], "\ufeff" + TEXTS[name].replace("\n", "\r\n")):
        table = read_printout(text)
        found = table.at(case)
        assert abs(found.fitted - right) <= min(found.rounding + 5e-5, 0.02)
        assert not table.reading.doubts


@pytest.mark.parametrize(
    "row, name",
    [
        ("z –0.366 0.346 –1.06 0.317", "z"),
        ("dose 1,5 -0.366 0.346 -1.06 0.317", "dose 1,5"),
        ("race___1 -0.366 0.346 -1.06 0.317", "race___1"),
        ("6 -0.366 0.346 -1.06 0.317", "6"),
        ("age 18 to 25 -0.366 0.346 -1.06 0.317 n.s.", "age 18 to 25"),
    ],
)
def test_a_rows_label_is_told_from_its_figures(row, name):
    table = read_printout(f"Estimate SE t p\n(Intercept) 1,008.272 2.103 479.44 0.000\n{row}")
    assert table.at({name: 10}).fitted == approx(1008.272 - 3.66)


def test_other_programs_give_bounds_where_they_print_s_and_n():
    for name in ("excel_toolpak", "sas"):
        least, most = read_printout(TEXTS[name]).at({"x": 10}).new_half_width
        assert least <= 32.7628 - 27.8935 + 1e-4 < most
    assert read_printout(TEXTS["spss"]).at({"x": 10}).h0 is None


def test_minitabs_table_is_read_whatever_the_size_of_its_sums_of_squares():
    assert read_printout(TEXTS["minitab_large_ss"]).at({"dose": 6.5}).fitted == approx(244.0125)


# Each is height ~ dose, with SS and MS left to be filled in. There are 14 degrees of freedom.
ANOVAS = {
    "minitab": "Source DF SS MS F P\nRegression 1 {0} {0} 2402.55 0.000\n"
    "Residual Error 14 {1} {2}\nTotal 15 {3}",
    "lack of fit": "Source DF Adj SS Adj MS F-Value P-Value\nRegression 1 {0} {0} 2402.55 0.000\n"
    "  dose 1 {0} {0} 2402.55 0.000\nError 14 {1} {2}\n  Lack-of-Fit 6 3.0 0.5 0.57 0.745\n"
    "  Pure Error 8 8.0 1.0\nTotal 15 {3}",
    "df second": "Model\tSum of Squares\tdf\tMean Square\tF\tSig.\n"
    "1\tRegression\t{0}\t1\t{0}\t2402.55\t.000\n\tResidual\t{1}\t14\t{2}\n\tTotal\t{3}\t15",
    "r": "Df Sum Sq Mean Sq F value Pr(>F)\ndose 1 {0} {0} 2402.6 0.000\nResiduals 14 {1} {2}",
}


@pytest.mark.parametrize("layout", ANOVAS)
@pytest.mark.parametrize("unit", [1, 10, 1000])
def test_an_analysis_of_variance_gives_s_and_df_and_no_coefficient(layout, unit):
    sums = (f"{SS * unit**2:.4f}" for SS in (1725.077, 10.05225, 10.05225 / 14, 1735.129))
    anova = ANOVAS[layout].format(*sums)
    table = (
        f"Term Coef SE Coef T P\nConstant {9.76 * unit:.4f} {0.44436 * unit:.4f} 21.96 0.000\n"
        f"dose {2.2525 * unit:.4f} {0.045955 * unit:.5f} 49.02 0.000"
    )
    for text in (f"{table}\n\n{anova}", f"{anova}\n\n{table}", f"{table}\n{anova}"):
        read = read_printout(text)
        found = read.at({"dose": 6.5})
        assert (read.n, read.df, found.fitted) == (16, 14, approx(24.40125 * unit))
        assert read.s == approx((0.847359 * unit,) * 2, rel=1e-4)
        assert found.new_half_width[0] < 1.88368 * unit < found.new_half_width[1]


@pytest.mark.parametrize(
    "summary",
    [
        "S R-sq R-sq(adj)\n0.847359  99.42%  99.38%",
        "S\tR-sq\tR-sq(adj)\tPRESS\tR-sq(pred)\n0.847359\t99.42%\t99.38%\t13.2\t99.24%",
    ],
    ids=["spaces", "tabs and more columns"],
)
def test_s_is_read_from_under_its_heading(summary):
    text = re.sub(r"S +R-sq.*\n.*", summary, TEXTS["minitab_bounds"])
    for pasted in (TEXTS["minitab_bounds"], text, text.replace(".", ",")):
        (read,) = read_summaries(pasted)
        least, most = read_printout(pasted).at({"dose": 6.5}).new_half_width
        assert (read.s, read.df) == ("0.847359", 14) and least < 1.88368 < most


def test_an_analysis_of_variance_shows_that_a_row_is_lost():
    with pytest.raises(LessonError, match="rows of the table are missing"):
        read_printout(re.sub(r"(?m)^  8 .*\n", "", TEXTS["minitab_factors"]))


def test_what_is_lacking_for_bounds_is_named_truly():
    assert "lacks the residual degrees of freedom" in read_printout(TEXTS["minitab"]).no_intervals
    assert "lacks the residual standard deviation" in read_printout(TEXTS["spss"]).no_intervals
    weighted = read_printout("Method\nWeights w\n\n" + TEXTS["minitab_bounds"])
    assert weighted.at({"dose": 6.5}).new_half_width is None
    assert read_printout(TEXTS["minitab_bounds"].replace("0.718", "7.18")).df is None


@pytest.mark.parametrize(
    "margin", ["# ", "#", "## ", "#> ", "#' ", "> ", "> ## ", "// ", "% ", "* "]
)
def test_a_mark_before_every_line_changes_nothing(margin):
    for name, text in TEXTS.items():
        if name in ("gam_smooth", "gam_log_link", "stata_nl", "r_commented"):
            continue
        marked = "".join(margin + line for line in text.splitlines(keepends=True))
        assert read_printouts(marked) == read_printouts(text), name


def test_commented_output_is_read_alone_below_its_code_or_on_one_line():
    text = TEXTS["r_commented"]
    for pasted in (
        text,
        f"fit <- lm(height ~ dose, d)\nsummary(fit)\n{text}",
        " ".join(text.split()),
    ):
        table = read_printout(pasted)
        assert (table.at({"dose": 6.5}).fitted, table.df) == (approx(24.40125), 14)


def test_a_mark_that_starts_a_label_is_no_margin():
    rows = "".join(f"{name} 2.00 0.50 4.00 0.001\n" for name in ("% urban", "% poor", "# rooms"))
    table = read_printout(f"Term Coef SE T P\nConstant 3.00 1.00 3.00 0.01\n{rows}")
    assert list(table.predictors) == ["% urban", "% poor", "# rooms"]


@pytest.mark.parametrize("name", ["gam_smooth", "gam_log_link", "stata_nl"])
def test_what_is_not_a_linear_fit_is_refused(name):
    with pytest.raises(LessonError, match="not an ordinary linear regression"):
        read_printout(TEXTS[name])


@pytest.mark.parametrize(
    "heading",
    [
        "Term Coef SE Coef Z-Value P-Value",
        "B S.E. Wald Exp(B)",
        "Parameter Estimate Error Chi-Square Pr > ChiSq",
        "Nonlinear regression model:\nEstimate SE tStat pValue",
    ],
)
def test_other_programs_other_models_are_refused(heading):
    with pytest.raises(LessonError, match="not an ordinary linear regression"):
        read_printout(f"{heading}\nConstant -3.0 1.0 -3.00 0.003\nx 1.2 0.4 3.00 0.003")


def test_rs_output_for_several_responses(rscript):
    printed = rscript("print(lm(cbind(mpg, hp) ~ wt, mtcars))")
    for text, case, right in (
        (TEXTS["two_responses"], {"x": 10, "g": "b"}, {"y": 28.25, "y2": 33.75}),
        (printed, {"wt": 4}, {"mpg": 15.9072, "hp": 182.819}),
    ):
        assert {t.outcome: t.at(case).fitted for t in read_printouts(text)} == approx(right, 2e-4)
    assert read_printout(printed, "hp").outcome == "hp"


def test_a_doubtful_column_is_named_and_can_be_corrected():
    text = "Predictor Beta Coefficient\nConstant 0.00 6.5\nx 0.98 2.14"
    table = read_printout(text)
    assert (
        "Column 1 was taken" in table.reading.doubts[0] and table.reading.doubts[0] in table.notes
    )
    assert table.reading.rows == {"Constant": ["0.00", "6.5"], "x": ["0.98", "2.14"]}
    table = read_printout(text, column=1)
    assert (table.at({"x": 10}).fitted, table.reading.doubts) == (approx(27.9), ())
    with pytest.raises(LessonError, match="has no coefficient"):
        read_printout(text, column=2)


def test_an_unnamed_intercept_is_said_and_can_be_chosen():
    assert "read as having none" in read_printout(TEXTS["eviews"]).reading.doubts[0]
    table = read_printout(TEXTS["eviews"], intercept="C")
    assert (table.at({"X": 10}).fitted, table.reading.doubts) == (approx(27.8935), ())
    assert list(read_printout(TEXTS["minitab"], intercept="").predictors) == ["Constant", "x"]


def test_the_user_may_overrule_what_is_inferred():
    assert read_printout(TEXTS["sum_contrasts"]).reading.can_infer
    assert read_printout(TEXTS["sum_contrasts"], infer=True).predictors["gr"][1:] == ("1", "2")
    assert list(read_printout(TEXTS["two_responses"], infer=False).predictors) == ["x", "gb", "gc"]


def test_two_models_in_one_table_are_refused():
    with pytest.raises(LessonError, match="more than one"):
        read_printout(TEXTS["spss"] + "2\t(Constant)\t8.272\t2.103\t\t3.933\t.003\n")


def test_a_statsmodels_column_is_not_read_as_arithmetic(mtcars):
    X = pd.DataFrame({"wt-hp": mtcars.wt, "km/h": mtcars.hp, "a:b": mtcars.qsec})
    for columns in (X, sm.add_constant(X), sm.add_constant(X[["a:b"]])):
        table = read_printout(str(sm.OLS(mtcars.mpg, columns).fit().summary()))
        assert list(table.predictors) == [name for name in columns if name != "const"]


def test_a_predictor_called_const_beside_the_intercept(mtcars):
    fitted = smf.ols("mpg ~ const", mtcars.assign(const=mtcars.wt)).fit()
    assert read_printout(str(fitted.summary())).at({"const": 4}).fitted == approx(15.9072, abs=1e-3)


@pytest.mark.parametrize("side", ["C(cyl) / wt", "C(cyl):C(am)", "wt + C(cyl, Treatment(8))"])
def test_every_level_of_a_statsmodels_factor(mtcars, side):
    fitted = smf.ols(f"mpg ~ {side}", mtcars).fit()
    table = read_printout(str(fitted.summary()))
    for case in mtcars.drop_duplicates(["cyl", "am"]).to_dict("records"):
        given = {
            name: case[name] if not levels or str(case[name]) in levels else levels[0]
            for name, levels in table.predictors.items()
        }
        assert table.at(given).fitted == approx(fitted.predict(pd.DataFrame([case]))[0], abs=1e-3)


NOT_UNDERSTOOD = [
    "lm(mpg ~ poly(wt, 2), data = d)",
    "lm(mpg ~ ordered(cyl) + log(wt), data = d)",
    "lm(mpg ~ o, data = d)",
    "lm(mpg ~ scale(wt) * g, data = d)",
    "lm(mpg ~ M, data = d)",
    "lm(mpg ~ 0 + M, data = d)",
    "lm(mpg ~ wt:hp + wt:g, data = d)",
    'lm(mpg ~ g, data = d, contrasts = list(g = "contr.SAS"))',
    "lm(mpg ~ cut(wt, 3) + I(hp > 100) + splines::ns(qsec, 2), data = d)",
    '{options(contrasts = c("contr.sum", "contr.poly")); lm(mpg ~ wt * factor(am), data = d)}',
]


def test_what_is_not_fully_understood_has_a_box_for_each_row(rscript):
    script = """
        d <- transform(mtcars, g = ifelse(am, "size 2", "a"), o = ordered(cyl))
        M <- as.matrix(d[c("disp", "hp")])
        show <- function(m) {
          print(summary(m)); cat("PART"); print(m); x <- model.matrix(m)[3, ]
          cat("PART{", paste0('"', names(x), '":', x, collapse = ","), "}PART")
          cat(fitted(m)[3], "NEXT")
        }
    """
    shown = rscript(script + "".join(f"show({call})\n" for call in NOT_UNDERSTOOD)).split("NEXT")
    for call, parts in zip(NOT_UNDERSTOOD, shown[:-1], strict=True):
        summary, printed, row, right = parts.split("PART")
        case = {name: x for name, x in json.loads(row).items() if name != "(Intercept)"}
        # Only the standard errors tell a matrix from a factor.
        for text in [summary] if "M" in call else [summary, printed]:
            found = read_printout(text).at(case)
            assert abs(found.fitted - float(right)) <= found.rounding + 1e-4, call


def test_output_is_told_from_data():
    assert [name for name, text in TEXTS.items() if not is_printout(text)] == []
    tables = [path.read_text("utf-8") for path in (ASSETS / "data").glob("*.csv")]
    tables += [
        "name,height,weight\nConstant,170,65\nMax,180,80\n",
        "plot\testimate\tcost\tdays\na\t12\t4\t3\nb\t15\t7\t9\nc\t11\t2\t8\n",
        "light y\nconstant 5.1\nconstant 4.7\nvarying 3.3\n",
        "slope,intercept\n1.5,2.0\n2.5,1.0\n",
        "",
    ]
    assert not any(map(is_printout, tables))


@given(st.sampled_from(list(TEXTS.values())), st.integers(0, 2000), st.integers(0, 99), st.data())
def test_damaged_output_is_read_or_refused(text, start, length, data):
    start %= len(text)
    text = text[:start] + data.draw(st.text('01.,e-| \t\n"(:', max_size=6)) + text[start + length :]
    assert is_printout(text) in (True, False)
    try:
        table = read_printout(text)
    except LessonError:
        return
    assert len(table.coefficients) == len(table.reading.rows)

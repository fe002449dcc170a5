"""The solver's results against R and statsmodels, from every usual set of givens."""

import json
import random

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from mvlesson.practice.solver import solve

LINE = {"x": "1 2 3 4 5 6", "y": "3 4 8 7 11 12", "x_at": "5"}
TWO_OUTCOMES = {
    "X": "-3 -2 -1 0 0 1 2 3",
    "Y": "5 21; 5 22; 9 23; 8 17; 12 21; 11 19; 15 20; 15 17",
    "x0": "2",
}


def text(value, figures=17):
    rows = np.atleast_2d(value)
    return "\n".join(" ".join(f"{entry:.{figures}g}" for entry in row) for row in rows)


def number(solution, name):
    value = solution.working[name]
    return np.array(value.tolist() if value.is_Matrix else value, dtype=float).squeeze()


def close(solution, name, expected, rel=1e-9):
    assert number(solution, name) == pytest.approx(np.squeeze(expected), rel=rel), name


@pytest.mark.parametrize(
    "case", ["cars_simple", "toluca_simple", "computer_two_outcomes", "mtcars_three_outcomes"]
)
def test_raw_data_give_rs_results(reference, case):
    R = json.loads((reference / "fits" / f"{case}.json").read_text(encoding="utf-8"))
    data = pd.read_csv(reference / "data" / R["data"])

    def design(frame):
        terms = [term.rstrip("]").partition("[") for term in list(R["coefficients"])[1:]]
        columns = [frame[c].astype(str) == level if level else frame[c] for c, _, level in terms]
        return np.column_stack(columns).astype(float)

    for point in R["points"]:
        X, Y, x0 = (
            text(design(data), 12),
            text(data[R["outcomes"]], 12),
            pd.DataFrame([point["at"]]),
        )
        level = {"level": str(R["level"])}
        found = [solve("matrix-data", {"X": X, "Y": Y, "x0": text(design(x0), 12)} | level)]
        close(found[0], "S", R["S"])
        close(found[0], "B", list(R["coefficients"].values()))
        if len(R["outcomes"]) > 1:
            close(found[0], "radius2", point["mean_region_radius2"] / point["h0"])
            close(found[0], "mean_shadows", point["simultaneous_mean"])
            close(found[0], "prediction_shadows", point["simultaneous_prediction"])
        else:
            found.append(solve("line-data", {"x": X, "y": Y, "x_at": text(design(x0))} | level))
        for solution in found:
            for name in ("fitted", "h0", "mean_interval", "prediction_interval"):
                close(solution, name, point[name])


def statistics(seed):
    """Everything that a book might say of one line, and statsmodels' two intervals."""
    draw = np.random.default_rng(seed)
    n, x_at = 12, 13
    x = draw.uniform(1, 15, n).round(1)
    y = (20 - 1.5 * x + draw.normal(0, 3, n)).round(1)
    X = sm.add_constant(x)
    fit = sm.OLS(y, X).fit()
    at = fit.get_prediction([1, x_at])
    both = {"n": n, "df": n - 2, "s": fit.scale**0.5, "fitted": at.predicted_mean}
    both["h0"] = at.var_pred_mean / fit.scale
    line = {"x": x, "y": y, "x_at": x_at, "xbar": x.mean(), "ybar": y.mean()}
    line |= {"sum_x": x.sum(), "sum_y": y.sum(), "sum_x2": x @ x, "sum_y2": y @ y, "sum_xy": x @ y}
    line |= {"Sxx": n * x.var(), "Syy": n * y.var(), "Sxy": (n - 1) * np.cov(x, y)[0, 1]}
    line |= {"sx": x.std(ddof=1), "sy": y.std(ddof=1), "r": np.corrcoef(x, y)[0, 1]}
    line |= {"intercept": fit.params[0], "slope": fit.params[1], "slope_se": fit.bse[1]}
    line |= {"SSE": fit.ssr, "s2": fit.scale, "R2": fit.rsquared, "mean_se": at.se_mean}
    matrices = {"X": X, "Y": y, "x0": [1, x_at], "p": 2, "XtX": X.T @ X, "XtY": X.T @ y}
    matrices |= {"YtY": y @ y, "XtX_inv": fit.normalized_cov_params, "B": fit.params}
    matrices |= {"E": fit.ssr, "S": fit.scale, "cov_B": fit.cov_params()}
    givens = {"line-summary": line | both, "matrix-summary": matrices | both}
    return givens, at.conf_int(), at.conf_int(obs=True)


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("line-summary", "x y x_at"),
        ("line-summary", "n sum_x sum_y sum_x2 sum_y2 sum_xy x_at"),
        ("line-summary", "n xbar ybar Sxx Sxy Syy x_at"),
        ("line-summary", "n xbar ybar sx sy r x_at"),
        ("line-summary", "n xbar ybar Sxx Syy r x_at"),
        ("line-summary", "n xbar Sxx intercept slope s x_at"),
        ("line-summary", "n sum_x sum_x2 intercept slope SSE x_at"),
        ("line-summary", "df xbar sx intercept slope s2 x_at"),
        ("line-summary", "n xbar intercept slope slope_se s x_at"),
        ("line-summary", "n xbar Sxx fitted Syy R2 x_at"),
        ("line-summary", "x intercept slope s x_at"),
        ("line-summary", "fitted mean_se s df"),
        ("line-summary", "fitted h0 s2 n"),
        ("matrix-summary", "X Y x0"),
        ("matrix-summary", "X B s x0"),
        ("matrix-summary", "XtX XtY YtY x0"),
        ("matrix-summary", "XtX_inv XtY E n x0"),
        ("matrix-summary", "XtX_inv B S df x0"),
        ("matrix-summary", "cov_B B S n x0"),
        ("matrix-summary", "fitted h0 E n p"),
    ],
)
def test_each_usual_set_of_givens_gives_statsmodels_intervals(kind, names):
    givens, mean, new = statistics(0)
    solution = solve(kind, {name: text(givens[kind][name], 14) for name in names.split()})
    close(solution, "mean_interval", mean)
    close(solution, "prediction_interval", new)
    assert solution.needs == []


@pytest.mark.parametrize("seed", range(40))
def test_true_givens_rounded_never_contradict_and_what_is_missing_completes_them(seed):
    draw = random.Random(seed)
    kind = draw.choice(["line-summary", "matrix-summary"])
    everything, mean, new = statistics(seed)
    givens = everything[kind]
    typed = {name: text(givens[name], 6) for name in draw.sample(sorted(givens), seed % 14 + 1)}
    for _ in range(5):
        solution = solve(kind, typed)
        if solution.needs:
            ways = [w for w in solution.needs[0].ways if {*w} <= {*givens, "level"}]
            way = draw.choice(ways)
            typed |= {name: "95" if name == "level" else text(givens[name], 6) for name in way}
    assert solution.needs == []
    assert number(solution, "mean_interval") == pytest.approx(mean[0], abs=0.01)
    assert number(solution, "prediction_interval") == pytest.approx(new[0], abs=0.01)


def test_the_average_of_three_is_rs_prediction_with_weight_three():
    solution = solve("line-data", LINE | {"m": "3"})
    close(solution, "prediction_interval", [6.70280237667277, 13.8686261947558])
    close(solution, "average_interval", [7.78974840617987, 12.7816801652487])


def test_a_point_is_tested_against_hotellings_radius():
    solution = solve("matrix-data", TWO_OUTCOMES | {"y0": "15 14"})
    close(solution, "radius2", 13.8867241040399)  # from R, as are the distances
    close(solution, "mean_distance2", 70.7837398373984)
    close(solution, "prediction_distance2", 14.9543112332532)
    assert solution.inside() == {"mean": False, "prediction": False}
    nearer = solve("matrix-data", TWO_OUTCOMES | {"y0": "15 15"})
    assert nearer.inside() == {"mean": False, "prediction": True}


def test_a_known_noise_takes_normal_and_chi_square_quantiles_even_beside_data():
    several = solve("matrix-data", TWO_OUTCOMES | {"Sigma": "4 1; 1 9", "level": "90"})
    close(several, "radius2", 4.60517018598809)  # R's qchisq(0.9, 2)
    close(several, "prediction_cov", (1 + 1 / 8 + 4 / 28) * np.array([[4, 1], [1, 9]]))
    line = solve(
        "line-summary", {"fitted": "0", "h0": "0.25", "sigma": "2", "s": "3", "level": "90"}
    )
    close(line, "mean_interval", [-1.64485362695147, 1.64485362695147])  # qnorm(0.95)
    assert not {"t", "F"} & {*several.working.values, *line.working.values}


@pytest.mark.filterwarnings("ignore:.*rank")
def test_a_singular_design_answers_for_an_estimable_x0():
    X, y = [[1, 1, 0]] * 2 + [[1, 0, 1]] * 3, [1, 2, 3, 4, 6]
    at = sm.OLS(y, X).fit().get_prediction([1, 0, 1])
    typed = {"X": text(X), "Y": text(y), "x0": "1 0 1"}
    for more in ({}, {"B": "0 1.5 4.333"}):
        solution = solve("matrix-data", typed | more)
        close(solution, "prediction_se", at.se_obs)
        close(solution, "prediction_interval", at.conf_int(obs=True), rel=1e-3 if more else 1e-9)


def test_the_largest_question_agrees_with_statsmodels():
    draw = np.random.default_rng(1)
    X, Y = draw.normal(size=(200, 12)).round(2), draw.normal(size=(200, 12)).round(2)
    solution = solve("matrix-data", {"X": text(X, 4), "Y": text(Y, 4), "x0": text(X[0], 4)})
    design = sm.add_constant(X)
    expected = [sm.OLS(y, design).fit().get_prediction(design[0]).conf_int(obs=True) for y in Y.T]
    close(solution, "prediction_interval", expected)

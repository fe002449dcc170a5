"""The TeX symbol for every given and step, and their names when there are several cases."""

import re

SYMBOLS = {
    # Any regression
    "X": "X",
    "Y": "Y",
    "n": "n",
    "p": "p",
    "q": "q",
    "m": "m",
    "x0": "x_0",
    "XtX": r"X^\top X",
    "XtX_inv": r"(X^\top X)^{-1}",
    "XtY": r"X^\top Y",
    "B": r"\hat B",
    "Sigma": r"\Sigma",
    "E": "E",
    "df": r"\nu",
    "S": "S",
    "fitted": r"\hat y_0",
    "h0": "h_0",
    "mean_cov": r"\mathrm{Cov}_\text{mean}",
    "prediction_cov": r"\mathrm{Cov}_\text{new}",
    "average_cov": r"\mathrm{Cov}_\text{average}",
    "mean_multiplier": r"k_\text{mean}",
    "prediction_multiplier": r"k_\text{new}",
    # Regions
    "y0": "y_0",
    "F": "F",
    "chi2": r"\chi^2",
    "radius2": "r^2",
    "mean_distance2": r"d^2_\text{mean}",
    "prediction_distance2": r"d^2_\text{new}",
    # Distances, tables and rank-deficient designs
    "gap": "g",
    "S_inv": "S^{-1}",
    "gap_form": "Q",
    "contrast": r"\text{change}",
    "rank": r"\mathrm{rank}",
    "relation": "c",
    "x0_start": r"x_\text{start}",
    "last_entry": r"x_\text{last}",
    # A combination of cases
    "X0": "X_0",
    "H0": "H_0",
    "cct": r"c\,c^\top",
    # Broken assumptions and shrinkage
    "mean_original": r"\text{mean}",
    "case_weight": "w_i",
    "correlation": "c_i",
    "bias": r"\text{bias}",
    "mean_squared_error": r"\mathrm{MSE}_\text{mean}",
    "squared_error": r"\mathrm{MSE}",
    # Designs
    "x_distance2": "d^2",
    "h0_by_distance": "h_0",
    # A straight line
    "x": "x",
    "y": "y",
    "x_at": "x_0",
    "xbar": r"\bar x",
    "ybar": r"\bar y",
    "Sxx": "S_{xx}",
    "Sxy": "S_{xy}",
    "Syy": "S_{yy}",
    "slope": r"\hat\beta",
    "intercept": r"\hat\alpha",
    "SSE": r"\mathrm{SSE}",
    "s2": "s^2",
    "sigma2": r"\sigma^2",
    "t": "t",
    "mean_var": r"\mathrm{Var}_\text{mean}",
    "prediction_var": r"\mathrm{Var}_\text{new}",
    "average_var": r"\mathrm{Var}_\text{average}",
    "mean_interval": r"\text{interval}_\text{mean}",
    "prediction_interval": r"\text{interval}_\text{new}",
    # Other books' givens, and the solver's results
    "YtY": r"Y^\top Y",
    "G": r"(X^\top X)^{-}",
    "cov_B": r"\mathrm{Cov}(\hat\beta)",
    "Sigma_inv": r"\Sigma^{-1}",
    "level": r"\text{level}",
    "z": "z",
    "s": "s",
    "sigma": r"\sigma",
    "sx": "s_x",
    "sy": "s_y",
    "r": "r",
    "R2": "R^2",
    "SSR": r"\mathrm{SSR}",
    "MSR": r"\mathrm{MSR}",
    "sum_x": r"{\textstyle\sum} x",
    "sum_y": r"{\textstyle\sum} y",
    "sum_x2": r"{\textstyle\sum} x^2",
    "sum_y2": r"{\textstyle\sum} y^2",
    "sum_xy": r"{\textstyle\sum} xy",
    "mean_se": r"\mathrm{SE}_\text{mean}",
    "mean_shadows": r"\text{simultaneous}_\text{mean}",
    "prediction_se": r"\mathrm{SE}_\text{new}",
    "prediction_shadows": r"\text{simultaneous}_\text{new}",
    "average_se": r"\mathrm{SE}_\text{average}",
    "average_shadows": r"\text{simultaneous}_\text{average}",
    "average_interval": r"\text{interval}_\text{average}",
    "average_distance2": r"d^2_\text{average}",
    # Coefficients, the analysis of variance, and a transformed outcome
    "B_se": r"\mathrm{SE}(\hat B)",
    "F_statistic": "F",
    "fitted_original": r"\text{median}_y",
    "mean_interval_original": r"\text{interval}_\text{median}",
    "prediction_interval_original": r"\text{interval}_{\text{new }y}",
    # Several x₀
    "g": "g",
    "F_band": r"F_{p,\nu}",
    "F_new": r"F_{g,\nu}",
    "W": "W",
    "bonferroni": r"t_\text{Bonf}",
    "scheffe": r"k_\text{Sch}",
    "working_hotelling": r"\text{WH}_\text{mean}",
    "bonferroni_mean": r"\text{Bonf}_\text{mean}",
    "bonferroni_prediction": r"\text{Bonf}_\text{new}",
    "scheffe_prediction": r"\text{Sch}_\text{new}",
}

_GREEK = (
    "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi chi psi "
    "omega Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega"
)
_ACCENTS = ("hat", "bar", "tilde")


def symbol(name: str) -> str:
    """A name as TeX. If it is not listed, x_hat is x̂, x0 is x₀, and y_new has a subscript."""
    if name in SYMBOLS:
        return SYMBOLS[name]
    first, *rest = re.findall("[A-Za-z]+|[0-9]+", name) or [""]
    if first in _GREEK.split():
        letter = f"\\{first}"
    elif len(first) == 1:
        letter = first
    else:
        letter = rf"\mathrm{{{first}}}"
    below = []
    for word in rest:
        if word in _ACCENTS:
            letter = rf"\{word}{{{letter}}}"
        elif len(word) == 1 or word.isdigit():
            below.append(word)
        else:
            below.append(rf"\text{{{word}}}")
    if not below:
        return letter
    subscript = ",".join(below)
    return f"{letter}_{subscript}" if len(subscript) == 1 else f"{letter}_{{{subscript}}}"


MOST_POINTS = 8
MOST_COEFFICIENTS = 13
SIMULTANEOUS = (
    "working_hotelling",
    "bonferroni_mean",
    "bonferroni_prediction",
    "scheffe_prediction",
)
# The results that depend on x₀, of which each case has its own.
OF_A_CASE = (
    *("x0", "x_at", "fitted", "h0"),
    *(
        f"{target}_{result}"
        for target in ("mean", "prediction", "average")
        for result in ("var", "cov", "se", "interval", "shadows")
    ),
    *SIMULTANEOUS,
    *("fitted_original", "mean_interval_original", "prediction_interval_original"),
)


def cases(g: int) -> list[str]:
    """The names of g cases: "case1", "case2", and so on."""
    return [f"case{j + 1}" for j in range(g)]


def label(case: str) -> str:
    """A case as a heading has it, such as "Case 2" or "Total"."""
    return case.capitalize().replace("Case", "Case ")


def named_for(case: str, name: str) -> str:
    """That case's own name for a value. What the cases share keeps its name."""
    return f"{case}_{name}" if case and name in OF_A_CASE else name


def _symbols_of_cases() -> dict[str, str]:
    """Each case's own symbols, which have its number at the end of their subscripts."""
    tags = {case: case.removeprefix("case") for case in cases(MOST_POINTS)}
    tags |= {"total": r"\text{total}", "difference": r"\text{diff}"}
    symbols = {}
    for case, tag in tags.items():
        for name in OF_A_CASE:
            letter, subscript = SYMBOLS[name].split("_")
            symbols[named_for(case, name)] = f"{letter}_{{{subscript},{tag}}}"
    return symbols


def _symbols_of_coefficients() -> dict[str, str]:
    """The symbols of each coefficient's results, as in `slope_t` and `coefficient2_se`."""
    estimates = {"slope": SYMBOLS["slope"], "intercept": SYMBOLS["intercept"]}
    for row in range(1, MOST_COEFFICIENTS + 1):
        estimates[f"coefficient{row}"] = rf"\hat B_{{{row}}}"
    results = {"se": r"\mathrm{SE}", "t": "t", "z": "z", "interval": r"\text{interval}"}
    symbols = {}
    for name, estimate in estimates.items():
        for result, function in results.items():
            symbols[f"{name}_{result}"] = f"{function}({estimate})"
    return symbols


SYMBOLS |= _symbols_of_cases() | _symbols_of_coefficients()

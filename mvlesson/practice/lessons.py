"""The lessons' typed questions, in the lessons' order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import trunc
from operator import add, itemgetter
from typing import Any

from mvlesson.exact import REGRESSION, Step, Value, matrix, rational, row, tex
from mvlesson.exact.line import BY_DISTANCE, LINE, SQUARED_ERROR
from mvlesson.exact.operators import trace
from mvlesson.exact.regression import FITTED
from mvlesson.exact.terms import by, called, exp, number, one_by_one, s
from mvlesson.exact.values import nonnegative
from mvlesson.practice.problem import About, Measure, Part, Problem
from mvlesson.practice.recipes import from_givens

_CARS = {"n": 10, "xbar": 15, "Sxx": 100, "s2": 200, "x_at": 20}

TEN_CARS = Problem(
    "ten-cars",
    "Ten cars",
    r"A line is fitted to $n = {n}$ cars, with $\bar x = {xbar}$, $S_{{xx}} = {Sxx}$ and "
    r"$s^2 = {s2}$. A new car will brake from $x_0 = {x_at}$.".format(**_CARS),
    {name: rational(value) for name, value in _CARS.items()},
    LINE,
    (Part("prediction_var", "Estimate the variance of the error in predicting its distance."),),
    about=About((Measure("stopping distance", "ft"),), "car", "cars", "at that speed"),
)


@from_givens
def one_child(
    who: str, x0: list[float], names: Sequence[str], b: list[float], decimals: int
) -> Problem:
    """Returns a question that asks for a child's height, from coefficients shown to `decimals`.

    The lesson shows other roundings of the coefficients, and an answer from any is right too.
    """
    listed = "; ".join(f"{name} {value:.{decimals}f}" for name, value in zip(names, b, strict=True))
    at = row(*x0)
    B = row(*(round(value, decimals) for value in b)).T
    other_roundings = (
        [round(value, 2) for value in b],
        [round(value, 5) for value in b],
        [trunc(100 * value) / 100 for value in b],
        b,
    )
    also = tuple(at * row(*other).T for other in other_roundings)

    # The working is written as a sum of products, without the terms whose entry of x₀ is 0.
    products = []
    for j, x in enumerate(x0):
        if x != 0:
            coefficient = called(rf"\hat\beta_{j}", by(itemgetter(j), s.B))
            entry = called(f"x_{{0{j}}}", by(itemgetter(j), s.x0))
            products.append(coefficient * entry)
    step = replace(FITTED, formula=one_by_one(reduce(add, products)))
    part = Part("fitted", f"Predict the height of {who}.", unit="inches", also=also)
    story = f"The coefficients are: {listed}."
    about = About((Measure("height", "inches"),), "child", "children", "of this sex, age and group")
    givens = {"x0": at, "B": B}
    return Problem("one-child", "One child", story, givens, (step,), (part,), about=about)


@from_givens
def top_dose(X: Value, Sigma: Value) -> Problem:
    """Returns a question that asks for the fitted mean's covariance at the highest dose."""
    X = matrix(X)
    Sigma = matrix(Sigma)
    XtX = X.T * X
    dose = max(X[:, 1])
    story = (
        rf"With $X^\top X = {tex(XtX)}$ and $\Sigma = {tex(Sigma)}$, "
        rf"find $\operatorname{{Cov}}(x_0\hat B)$ at ${{x_0 = (1, {tex(dose)})}}$."
    )
    givens = {"XtX": XtX, "Sigma": Sigma, "x0": row(1, dose)}
    part = Part("mean_cov", "Find the covariance matrix of the fitted mean.")
    about = About((Measure("height", "cm"), Measure("time to flower", "days")), "plant", "plants")
    title = "The grower's top dose"
    return Problem("top-dose", title, story, givens, REGRESSION, (part,), about=about)


_TEN = {"h0": rational(0.1), "Sigma": matrix([[20, -5], [-5, 30]])}
TEN_CASES = Problem(
    "ten-cases",
    "A negative covariance",
    rf"A model has only an intercept, so ten cases give $h_0 = {tex(_TEN['h0'])}$. "
    rf"The errors have $\Sigma = {tex(_TEN['Sigma'])}$.",
    _TEN,
    REGRESSION,
    (Part("prediction_cov", "Find the covariance of the error in predicting a new case."),),
)


@from_givens
def leverage(XtX_inv: Value, x0: Value) -> Problem:
    """Returns a question that asks for h₀, given (XᵀX)⁻¹ and x₀."""
    givens = {"XtX_inv": matrix(XtX_inv), "x0": matrix(x0)}
    story = rf"Take $(X^\top X)^{{-1}} = {tex(givens['XtX_inv'])}$ and $x_0 = {tex(givens['x0'])}$."
    part = Part("h0", r"Find the leverage ${h_0 = x_0(X^\top X)^{-1}x_0^\top}$.")
    return Problem("study-leverage", "The study's leverage", story, givens, REGRESSION, (part,))


_TWELVE = {
    "n": rational(12),
    "p": rational(2),
    "h0": rational(0.25),
    "E": matrix([[80, 20], [20, 40]]),
}
TWELVE_CASES = Problem(
    "twelve-cases",
    "From E to a new case",
    "A study has $n = {n}$, $p = {p}$ and $E = {E}$. At its $x_0$, $h_0 = {h0}$.".format(
        **{name: tex(value) for name, value in _TWELVE.items()}
    ),
    _TWELVE,
    REGRESSION,
    (Part("prediction_cov", "Estimate the covariance of the error in predicting a new case."),),
)

_LOGGED = {"fitted": rational(3.2), "s2": rational(0.36)}
LOGGED_CROP = Problem(
    "logged-crop",
    "The mean of a logged outcome",
    r"A line is fitted to $\ln y$, where $y$ is a crop in grams. The errors are normal, with "
    rf"$s^2 = {tex(_LOGGED['s2'])}$. At some dose, the fitted value is ${tex(_LOGGED['fitted'])}$.",
    _LOGGED,
    (
        Step(
            "mean_original",
            "The mean crop",
            exp(s.fitted + s.s2 / 2),
            nonnegative,
            {"median-for-mean": exp(s.fitted)},
        ),
    ),
    (Part("mean_original", "Estimate the mean crop at that dose, as a decimal.", unit="g"),),
    about=About((Measure("crop", "g"),), "plant", "plants", "at that dose"),
)

_POT = {"h0": rational(0.3), "case_weight": rational(0.4), "correlation": rational(0.25)}
SHARED_POT = Problem(
    "shared-pot",
    "A new case that is not independent",
    f"At some dose, $h_0 = {tex(_POT['h0'])}$. A new plant shares a pot with plant $i$, which has "
    f"$w_i = {tex(_POT['case_weight'])}$ in the fitted mean. Their errors have correlation "
    f"$c_i = {tex(_POT['correlation'])}$, and every other $c$ is zero.",
    _POT,
    (
        Step(
            "prediction_multiplier",
            "Multiplier for the new plant",
            1 + s.h0 - 2 * s.case_weight * s.correlation,
            nonnegative,
            {
                "ignored-dependence": 1 + s.h0,
                "forgot-new-error": s.h0 - 2 * s.case_weight * s.correlation,
            },
        ),
    ),
    (Part("prediction_multiplier", r"What multiplies $\Sigma$ for the error in predicting it?"),),
)

_SHRUNK = {"sigma2": rational(4), "mean_var": rational(0.6), "bias": rational(0.5)}
SHRUNK_FIT = Problem(
    "shrunk-fit",
    "Noise, variance and bias",
    rf"The noise has $\sigma^2 = {tex(_SHRUNK['sigma2'])}$. At some $x_0$, ridge's fitted mean has "
    f"variance ${tex(_SHRUNK['mean_var'])}$ and bias ${tex(_SHRUNK['bias'])}$.",
    _SHRUNK,
    (SQUARED_ERROR,),
    (Part("squared_error", "Find its mean squared error in predicting a new case there."),),
)

_TWO = {"s2": rational(4), "H0": matrix([[0.2, 0.1], [0.1, 0.3]]), "c": row(1, 1)}
TOTAL_OF_TWO = Problem(
    "total-of-two",
    "The total of two new cases",
    rf"A fit has $s^2 = {tex(_TWO['s2'])}$. For two new cases, $X_0(X^\top X)^{{-1}}X_0^\top$ is "
    rf"${{H_0 = {tex(_TWO['H0'])}}}$.",
    _TWO,
    (
        Step("h_c", "Multiplier for the total of the means", number(s.c * s.H0 * s.c.T)),
        Step("cct", "The new cases' own noise", number(s.c * s.c.T)),
        Step(
            "prediction_var",
            "Variance for the total of the new cases",
            (s.cct + s.h_c) * s.s2,
            nonnegative,
            {
                "forgot-new-error": s.h_c * s.s2,
                "noise-counted-once": (1 + s.h_c) * s.s2,
                "added-variances": (s.cct + trace(s.H0)) * s.s2,
            },
            case="total",
        ),
    ),
    (Part("prediction_var", "Estimate the variance of the error in predicting their total."),),
)

_FAR = {"n": rational(10), "xbar": rational(5), "sx": rational(2), "x_at": rational(8)}
FAR_DOSE = Problem(
    "far-dose",
    "h₀ from a distance",
    r"A line is fitted to $n = {n}$ plants. Their doses have mean $\bar x = {xbar}$ and standard "
    r"deviation $s_x = {sx}$. The target is $x_0 = {x_at}$.".format(**_FAR),
    _FAR,
    BY_DISTANCE,
    (Part("h0", "Find $h_0$."),),
)


@from_givens
def lecturers_own(table: dict[str, Any]) -> Problem:
    """Returns a lecturer's question, with the first of its alternatives.

    `table` has the fields of an `own.Question`.
    """
    # This imports the solver, which is slow to load and which the other questions do not need.
    from mvlesson.practice import own

    question = own.Question(**table)
    return own.problem(question, next(question.combinations()))

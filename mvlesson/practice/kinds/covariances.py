"""Problems on h₀ and the covariance matrices that it scales."""

from dataclasses import replace

from mvlesson.exact import REGRESSION, Value, rational, s, tex
from mvlesson.exact.regression import LEVERAGE
from mvlesson.exact.steps import with_slips
from mvlesson.practice.kinds import numbers
from mvlesson.practice.kinds.draw import Draw
from mvlesson.practice.kinds.numbers import Study
from mvlesson.practice.kinds.settings import SETTINGS, Setting
from mvlesson.practice.kinds.stories import shown
from mvlesson.practice.problem import About, Part, Problem
from mvlesson.practice.worked import WORKED

_H0 = Part("h0", "Find $h_0$.", 2)

# With an intercept alone, h₀ = 1/n. Of the usual slips in h₀, only a forgotten inverse can be made.
_INTERCEPT_ONLY = (
    replace(LEVERAGE, formula=1 / s.n, slips={"forgot-inverse": s.n}, least=1 / s.n),
    *REGRESSION,
)
# A student who divides the whole covariance by m finds that it tends to 0 as m grows.
_AVERAGE = with_slips(REGRESSION, mean_cov={"divided-all-by-m": 0 * s.Sigma})


def _where(setting: Setting, design: Study) -> str:
    if design.p == 2:
        return setting.described(design.at[0])
    return f"with $x = {design.at[0]}$ and $z = {design.at[1]}$"


def _place(setting: Setting, design: Study) -> str:
    return f"{setting.cases} {_where(setting, design)}"


def _about(setting: Setting, design: Study) -> About:
    return setting.about(_where(setting, design))


def _columns(design: Study) -> str:
    if design.p == 2:
        return "The columns of $X$ are $1$ and $x$"
    return "The columns of $X$ are $1$, $x$ and $z$"


def _both_covariances(setting: Setting, verb: str) -> tuple[Part, Part]:
    """Returns the parts that ask for h₀Σ and (1 + h₀)Σ. `verb` is "Find" or "Estimate"."""
    new = f"{verb} the covariance matrix of the error in predicting one new {setting.case}."
    return (
        Part("mean_cov", f"{verb} the covariance matrix of the fitted mean.", 2),
        Part("prediction_cov", new, 2),
    )


def leverage(draw: Draw) -> Problem:
    """Returns a problem that asks for h₀, from a design or from (XᵀX)⁻¹."""
    setting = draw.one(SETTINGS)
    if draw.between(0, 1):
        return _leverage_from_design(draw, setting)
    return _leverage_from_inverse(draw, setting)


def _leverage_from_design(draw: Draw, setting: Setting) -> Problem:
    design = numbers.one_predictor(draw, draw.one((4, 5, 5)))
    values = ", ".join(map(str, design.x))
    story = f"{setting.study(design.n)} The values of $x$ are ${values}$. {_columns(design)}."
    parts = (
        Part("XtX", r"Find $X^\top X$."),
        Part("XtX_inv", "Find its inverse."),
        Part("h0", f"Find $h_0$ for {_place(setting, design)}.", 2),
    )
    givens = {"X": design.X, "x0": design.x0}
    about = _about(setting, design)
    return Problem("", "h₀ from a design", story, givens, REGRESSION, parts, about=about)


def _leverage_from_inverse(draw: Draw, setting: Setting) -> Problem:
    if draw.between(0, 1):
        design = numbers.two_predictors(draw)
    else:
        design = numbers.one_predictor(draw, draw.one((8, 10)))
    story = (
        f"{setting.study(design.n, second=design.p == 3)} {_columns(design)}, "
        f"and{shown(XtX_inv=design.XtX_inv)}"
    )
    parts = (
        Part("h0", f"Find $h_0$ for {_place(setting, design)}.", 3),
        Part(
            "prediction_multiplier",
            rf"What multiplies $\Sigma$ when one new {setting.case} is predicted there?",
        ),
    )
    givens = {"XtX_inv": design.XtX_inv, "x0": design.x0}
    steps = (*REGRESSION, *WORKED["multipliers"].steps)
    about = _about(setting, design)
    return Problem("", "h₀ from (XᵀX)⁻¹", story, givens, steps, parts, about=about)


def known(draw: Draw) -> Problem:
    """Returns a problem that asks for both covariances. One in four has an intercept alone."""
    setting = draw.one(SETTINGS)
    Sigma = numbers.covariance(draw, setting)
    if draw.between(1, 4) == 1:
        return _known_with_intercept_alone(draw, setting, Sigma)
    return _known_with_a_predictor(draw, setting, Sigma)


def _known_with_intercept_alone(draw: Draw, setting: Setting, Sigma: Value) -> Problem:
    n = draw.one((4, 5, 8, 10, 20, 25))
    about = setting.about(setting.described(draw.between(2, 8)))
    story = (
        f"For {n} {setting.cases} {about.where}, {setting.who} "
        f"records {setting.both}. The model has an intercept and nothing else, and the errors "
        f"are known to have{shown(Sigma=Sigma)}"
    )
    givens = {"n": rational(n), "Sigma": Sigma}
    parts = (replace(_H0, marks=3), *_both_covariances(setting, "Find"))
    title = "An intercept alone, with Σ known"
    return Problem("", title, story, givens, _INTERCEPT_ONLY, parts, about=about)


def _known_with_a_predictor(draw: Draw, setting: Setting, Sigma: Value) -> Problem:
    design = numbers.one_predictor(draw, draw.one((5, 8, 10)))
    givens = {"B": numbers.coefficients(draw, setting), "XtX_inv": design.XtX_inv, "Sigma": Sigma}
    story = (
        rf"{setting.study(design.n)} {_columns(design)}, and $\Sigma$ is known.{shown(**givens)}"
        f"The questions are about {_place(setting, design)}."
    )
    givens["x0"] = design.x0
    distinct_units = dict.fromkeys(outcome.unit for outcome in setting.outcomes)
    parts = (
        Part("fitted", "Find the fitted mean of both outcomes.", unit=", ".join(distinct_units)),
        _H0,
        *_both_covariances(setting, "Find"),
    )
    title = "Both covariances, with Σ known"
    return Problem("", title, story, givens, REGRESSION, parts, about=_about(setting, design))


def estimated(draw: Draw) -> Problem:
    """Returns a problem that asks for S = E/(n − p), and then for both estimated covariances."""
    setting = draw.one(SETTINGS)
    if draw.between(1, 3) == 1:
        design = numbers.two_predictors(draw)
    else:
        design = numbers.one_predictor(draw, draw.one((5, 8, 10)))
    E = (design.n - design.p) * numbers.covariance(draw, setting)
    story = (
        f"{setting.study(design.n, second=design.p == 3)} {_columns(design)}, and $E$ holds the "
        f"residuals' sums of squares and cross-products.{shown(E=E, XtX_inv=design.XtX_inv)}"
        f"The questions are about {_place(setting, design)}."
    )
    givens = {"n": rational(design.n), "p": rational(design.p), "E": E}
    return Problem(
        "",
        "From E to both covariances",
        story,
        givens | {"XtX_inv": design.XtX_inv, "x0": design.x0},
        REGRESSION,
        (
            Part("S", r"Find $S$, the unbiased estimate of $\Sigma$.", 2),
            _H0,
            *_both_covariances(setting, "Estimate"),
        ),
        about=_about(setting, design),
    )


def average(draw: Draw) -> Problem:
    """Returns a problem on (1/m + h₀)Σ, the covariance for the average of m new cases."""
    setting = draw.one(SETTINGS)
    design = numbers.one_predictor(draw, draw.one((5, 8, 10)))
    m = draw.one([m for m in (2, 4, 5, 10, 20) if m != design.n])
    givens = {"h0": design.h0, "Sigma": numbers.covariance(draw, setting)}
    story = (
        rf"{setting.study(design.n)} For {_place(setting, design)}, $h_0 = {tex(design.h0)}$. "
        f"The errors are known to have{shown(Sigma=givens['Sigma'])}"
    )
    error = "Find the covariance matrix of the error in predicting"
    return Problem(
        "",
        "The average of several new cases",
        story,
        givens | {"m": rational(m)},
        _AVERAGE,
        (
            Part("prediction_cov", f"{error} one new {setting.case} there.", 2),
            Part("average_cov", f"{error} the average of {m} new {setting.cases} there.", 2),
            Part(
                "mean_cov",
                (
                    f"What does that matrix approach as more and more new {setting.cases} are "
                    "averaged?"
                ),
            ),
        ),
        about=_about(setting, design),
    )


def mean(draw: Draw) -> Problem:
    """Returns a problem of the kind `known` that has a predictor, without its last part."""
    problem = known(draw)
    while "B" not in problem.givens:
        problem = known(draw)
    return replace(problem, title="The covariance of the fitted mean", parts=problem.parts[:-1])

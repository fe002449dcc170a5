"""The givens that can be entered, and the kinds of question that show a few of them at a time."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Literal

from mvlesson.errors import LessonError
from mvlesson.exact.transforms import TRANSFORMS

MOST_CASES, MOST_COLUMNS = 200, 12
USUAL_LEVEL = "95%"  # This is the level unless one is given, or a table's t or z is.

Sort = Literal["number", "count", "level", "list", "table", "symmetric", "tick", "choice", "text"]


@dataclass(frozen=True)
class Box:
    """One given. All its wording is plain text."""

    name: str
    symbol: str
    words: str
    sort: Sort = "number"
    like: str = ""  # An example of how to type it.
    options: Mapping[str, str] = field(default_factory=dict)  # A choice's values, with their words.
    press: str = ""  # For a tick, the words on a button that turns it on or off.

    @property
    def offer(self) -> str:
        """The words on a button that lets the student correct an assumption by this box."""
        if self.sort == "tick":
            return self.press or self.symbol
        return f"Give {self.symbol}"

    @property
    def grid(self) -> dict[str, Any] | None:
        """For a matrix, the grid that it starts as. assets/js/boxes/cells.js has the fields."""
        both = {"rows": 2, "columns": 2, "grows": ["rows", "columns"]}
        if self.name in ("X", "Y"):
            return both | {"spare": "rows"}
        if self.sort in ("table", "symmetric"):
            return both | {"square": self.sort == "symmetric"}
        if self.name == "x0":
            return both | {"rows": 1}
        if self.sort == "list" and self.name in ("fitted", "y0"):
            return {"rows": 1, "columns": 2, "grows": ["columns"]}
        return None


def _by_name(*boxes: Box) -> dict[str, Box]:
    return {box.name: box for box in boxes}


_N = Box("n", "n", "number of cases", "count")
_DF = Box("df", "ν", "residual degrees of freedom", "count")
_H0 = Box("h0", "h₀", "leverage, the multiplier for the mean")
_S = Box("s", "s", "residual standard error, √MSE")
_SIGMA = Box("sigma", "σ", "known error standard deviation")
_M = Box("m", "m", "number of new cases to average", "count")
_P = Box("p", "p", "coefficients, with the intercept", "count")
_SYY = Box("Syy", "Syy", "Σ(y − ȳ)², or SST")
_R2 = Box("R2", "R²", "share of Syy explained")
_SSR = Box("SSR", "SSR", "regression sum of squares")
_MSR = Box("MSR", "MSR", "regression mean square")
_Y_TRANSFORM = Box(
    "y_transform",
    "Transform of y",
    "type y as measured",
    "choice",
    options={name: transform.words for name, transform in TRANSFORMS.items()},
)
_OUTPUT = Box(
    "output", "Program output", "paste it, to fill the boxes", "text", "Coefficients:\n…\n…"
)
_ERRORS = (
    Box("mean_se", "SE(fit)", "standard error of the fitted mean"),
    Box("prediction_se", "SE(prediction)", "standard error for a new case"),
)
_QUANTILES = (
    Box("level", "Level", "confidence", "level", USUAL_LEVEL),
    Box("t", "t", "from your table, for one interval alone"),
    Box("z", "z", "normal quantile from your table"),
    Box("bonferroni", "Bonferroni's t", "from your table"),
    Box("F_band", "F(p, ν)", "from your table, for Working–Hotelling"),
    Box("F_new", "F(g, ν)", "from your table, for Scheffé at g points"),
)

# Where givens agree only to rounding, those that come first are taken to be the more exact.
LINE = _by_name(
    _OUTPUT,
    _Y_TRANSFORM,
    Box("x", "x", "the predictor's values, or pairs", "list", "1, 2, 3, …"),
    Box("y", "y", "the outcome's values", "list", "2.5, 3.1, 4, …"),
    Box("swap", "Swap x and y", "in the pairs", "tick"),
    Box("no_intercept", "No intercept", "a line through the origin", "tick"),
    _N,
    _P,
    Box("sum_x", "Σx", "sum of x"),
    Box("sum_y", "Σy", "sum of y"),
    Box("sum_x2", "Σx²", "sum of the squares of x"),
    Box("sum_y2", "Σy²", "sum of the squares of y"),
    Box("sum_xy", "Σxy", "sum of the products"),
    Box("xbar", "x̄", "mean of x"),
    Box("ybar", "ȳ", "mean of y"),
    Box("Sxx", "Sxx", "Σ(x − x̄)²"),
    Box("Sxy", "Sxy", "Σ(x − x̄)(y − ȳ)"),
    _SYY,
    Box("sx", "sx", "standard deviation of x, by n − 1"),
    Box("sy", "sy", "standard deviation of y, by n − 1"),
    Box("r", "r", "correlation"),
    _R2,
    Box("intercept", "Intercept", "a, or b₀"),
    Box("slope", "Slope", "b, or b₁"),
    Box("SSE", "SSE", "residual sum of squares"),
    _SSR,
    _MSR,
    _DF,
    Box("s2", "s²", "mean squared error, MSE"),
    _S,
    Box("sigma2", "σ²", "known error variance"),
    _SIGMA,
    Box("F", "F", "the regression's F statistic, MSR/MSE"),
    Box("slope_se", "SE(slope)", "standard error of the slope"),
    Box("intercept_se", "SE(intercept)", "standard error of the intercept"),
    Box(
        "negative_xbar",
        "Negative x̄",
        "where only SE(intercept) gives x̄",
        "tick",
        press="Change the sign of x̄",
    ),
    Box("x_at", "x₀", "where to predict: one, or several", like="30  or  30; 65"),
    Box("fitted", "ŷ₀", "fitted value at x₀"),
    _H0,
    *_ERRORS,
    _M,
    Box("y0", "y₀", "a value to test"),
    *_QUANTILES,
)

_SQUARE = "[a b; b c]"
MATRICES = _by_name(
    _OUTPUT,
    _Y_TRANSFORM,
    Box("X", "X", "the predictors, a row for each case", "table", "1  2.5\n1  3.1\n…"),
    Box("Y", "Y", "the outcomes, a row for each case", "table", "10  21\n12  19\n…"),
    Box("no_intercept", "No intercept", "never add a 1 to X or x₀", "tick"),
    _N,
    _P,
    Box("XtX", "XᵀX", "cross-products of X", "symmetric", _SQUARE),
    Box("XtY", "XᵀY", "a column for each outcome", "table", "[a b; c d]"),
    Box("YtY", "YᵀY", "cross-products of Y", "symmetric", _SQUARE),
    Box("XtX_inv", "(XᵀX)⁻¹", "the inverse", "symmetric", _SQUARE),
    Box("B", "B̂", "coefficients, a column for each outcome", "table", "[a b; c d]"),
    _SYY,
    _R2,
    _SSR,
    _MSR,
    Box("F", "F", "MSR/MSE; with several outcomes, your table's F"),
    Box("E", "E", "residual cross-products, or SSE", "symmetric", _SQUARE),
    _DF,
    Box("S", "S", "estimated error covariance, or MSE", "symmetric", _SQUARE),
    _S,
    Box("Sigma", "Σ", "known error covariance, or σ²", "symmetric", _SQUARE),
    _SIGMA,
    Box("cov_B", "Cov(β̂)", "of one outcome's coefficients", "symmetric", _SQUARE),
    Box("B_se", "SE(β̂)", "of each of one outcome's coefficients", "list", "2.1, 0.35, …"),
    Box("x0", "x₀", "where to predict, a row for each point", "list", "1, 4  or  1, 4; 1, 6"),
    Box("fitted", "ŷ₀", "fitted values at x₀", "list", "12, 19, …"),
    _H0,
    *_ERRORS,
    _M,
    Box("y0", "y₀", "a point to test", "list", "12, 19, …"),
    *_QUANTILES,
)


@dataclass(frozen=True)
class Kind:
    """`shown` are the boxes that it starts with. Any other of its `boxes` can be added."""

    title: str
    summary: str
    boxes: Mapping[str, Box]
    shown: tuple[str, ...]
    example: Mapping[str, str]


KINDS = {
    "line-data": Kind(
        "A line, from data",
        "x and y",
        LINE,
        ("x", "y", "x_at", "level", "no_intercept"),
        {"x": "1, 3, 4, 4, 5, 7", "y": "3, 8, 7, 11, 10, 15", "x_at": "6", "level": "95%"},
    ),
    "line-summary": Kind(
        "A line, from summaries",
        "n, x̄, Sxx, s, …",
        LINE,
        ("n", "xbar", "Sxx", "intercept", "slope", "s", "x_at", "level"),
        {"n": "10", "xbar": "6", "Sxx": "40", "intercept": "3", "slope": "1.5", "s": "2"}
        | {"x_at": "8", "level": "90%"},
    ),
    "matrix-data": Kind(
        "Matrices, from data",
        "X and Y",
        MATRICES,
        ("X", "Y", "x0", "level", "no_intercept"),
        {
            "X": "1 -2\n1 -2\n1 -1\n1 -1\n1  1\n1  1\n1  2\n1  2",
            "Y": " 7 24\n 5 20\n10 22\n 6 20\n13 17\n11 21\n15 21\n13 15",
            "x0": "1, 2",
            "level": "95%",
        },
    ),
    "matrix-summary": Kind(
        "Matrices, from summaries",
        "(XᵀX)⁻¹, B̂, E, S or Σ, …",
        MATRICES,
        ("XtX_inv", "B", "E", "n", "x0", "level"),
        {
            "XtX_inv": "[0.6 -0.1; -0.1 0.02]",
            "B": "[4 30; 2 -1]",
            "E": "[32 12; 12 72]",
            "n": "10",
            "x0": "1, 8",
            "level": "95%",
        },
    ),
}


class Refusal(LessonError):
    """Givens that cannot be used, and the names of the boxes to look at."""

    def __init__(self, why: str, *names: str) -> None:
        super().__init__(why)
        self.names = names


def spoken(box: Box) -> str:
    """The box's name inside a sentence."""
    if box.name in ("intercept", "slope", "level", "output", "y_transform"):
        return f"the {box.symbol.lower()}"
    return box.symbol


def sentence(text: str) -> str:
    """The text with a capital, unless it starts with a symbol."""
    if text.startswith("the "):
        return "T" + text[1:]
    return text


def nearest(name: object, known: Collection[str]) -> str:
    """A question that offers the known name most like this one, after a space; or nothing."""
    by_spelling = {each.lower(): each for each in known}
    if "x_at" in known:
        by_spelling["x0"] = "x_at"
    elif "x0" in known:
        by_spelling["x_at"] = "x0"
    near = get_close_matches(str(name).lower(), by_spelling, 1)
    if not near:
        return ""
    return f" Did you mean {by_spelling[near[0]]}?"

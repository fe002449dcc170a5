"""Reads what output says around its table: the program, the kind of fit, n, df and s.

The patterns are matched against `flat`, which is the cleaned text on one line.
"""

import math
import re
from typing import NamedTuple

from mvlesson.errors import LessonError
from mvlesson.output.blocks import Block
from mvlesson.output.figures import NUMBER, Bounds, figure_for, may_be_product, printed
from mvlesson.output.rows import Row

_PROGRAMS = {"R": r"\(formula = ", "statsmodels": r"Df Residuals:", "Stata": r"\| Coef.{,40}P>\|t"}
_NOT_LINEAR = (
    r"Call: (?!(\w+::)?(lm|aov|lm_robust)\()\w|\bglm\(|Link [Ff]unction|Dispersion param|eviance: "
    r"|(Random|Fixed)[ -]effects|sigma_u|Pseudo R|Parameters:|[Aa]bsorb(ed var|ing \w+)| /\w+ \|"
    r"|Instrumental.variables|Chi-?Sq|Exp\(B|Odds Ratio|The (NLIN|MIXED)|Iteration History"
    r"|(?i:(logi\w{,9}|probit|poisson|binomial|non-?linear|generalized linear|cox) (regress|fit))"
    r"|(?<!Df )Model: (?![OW]LS).{,500}Df Model:"
)
_Z_COLUMN = r"(?i:error|err\.?|\bSE|SE Coef) [zZ]\b(?! -?[\d.])"
_WEIGHTED = (
    r"Weighted |weights = |Model: WLS|sum of wgt|\[[api]w(eight)? ?=|Survey:|Weights?: "
    r"|\bMethod .{,200}\bWeights "
)
_ROBUST = r"\| (Robust|Bootstrap|Jackknife|Newey)|Covariance Type: (?!nonrobust)|td\. [Ee]rr\. adj"
_OUTCOME = (
    r"formula = ([^~]{1,200}) ~|(?<!\S)(\S+) \| Coef|Analysis: (.{1,200}?) versus"
    r"|Dep\. Variable: (.{1,200}?) R-squared|Dependent Variable: (\S+)"
)
_N = r"(?:Number of obs =|Observations(?::| Used)?) (\d+)|n = (\d+), p ="
_DF = r"(?:error: \S+ on|Df Residuals:|Residual \| \S+) (\d+)"
_SLOPES = r"F-statistic: \S+ on (\d+) and"
_S = (
    r"(?:standard error:|Root MSE(?: =)?|\bS =|Residual SE =) ([^\s,]+)|Error (\S+) Observations"
    r"|\bS R-[Ss]q .{,100}?(?<!\S)([\d.]+) [\d.,]+ ?%"  # under its heading, before R² in per cent
)
_ERROR_ROW = r"(?i)residuals?|(residual )?error"


class ErrorRow(NamedTuple):
    """The residuals' row in an analysis of variance."""

    df: int
    mean_square: Bounds
    slopes: int | None = None  # the degrees of freedom in the regression's own row


def refuse_other_fits(flat: str) -> None:
    """Refuses a fit whose prediction is not the sum of its coefficients times x₀."""
    # Only statsmodels heads a column with z in a least-squares fit, when its errors are robust.
    has_z = "Df Model:" not in flat and re.search(_Z_COLUMN, flat)
    if has_z or re.search(_NOT_LINEAR, flat):
        raise LessonError(
            "This is not an ordinary linear regression, so adding up its coefficients need "
            "not give its prediction. Paste the output of a least-squares fit."
        )
    if re.search(r"\boffset(\(| = )", flat):
        raise LessonError("The fit has an offset, which the table lacks. Use the data instead.")


def why_not_ordinary(flat: str) -> str:
    """Returns a sentence if the standard errors are not those of ordinary least squares."""
    if re.search(_WEIGHTED, flat):
        return "The fit is weighted, so a new case's noise depends on a weight that is not given."
    if re.search(_ROBUST, flat) or re.search(_Z_COLUMN, flat):
        return (
            "The standard errors are robust ones, which do not assume one variance for all cases."
        )
    return ""


def program(flat: str) -> str:
    """Returns "R", "statsmodels", "Stata", or "" for any other."""
    return next((name for name, sign in _PROGRAMS.items() if re.search(sign, flat)), "")


def outcome(flat: str) -> str:
    return _captured(_OUTCOME, flat) or "y"


def observations(flat: str) -> int | None:
    return _count(_N, flat)


def slopes(flat: str) -> int | None:
    """Returns the degrees of freedom of R's F statistic, which count the slopes."""
    return _count(_SLOPES, flat)


def residual_df(flat: str, error: ErrorRow | None) -> int | None:
    stated = _count(_DF, flat)
    if stated is None and error:
        return error.df
    return stated


def residual_sd(
    flat: str, error: ErrorRow | None, n: int | None, df: int | None
) -> tuple[str, Bounds | None]:
    """Returns s as a figure, and the values that it may stand for; or "" and None."""
    if program(flat) == "statsmodels":
        bounds = _s_from_likelihood(flat, n, df)
    elif bounds := printed(figure := _captured(_S, flat)):
        return figure, bounds
    elif error and error.df == df:
        least, most = error.mean_square
        bounds = math.sqrt(least), math.sqrt(most)
    if bounds is None:
        return "", None
    return figure_for(bounds), bounds


def _s_from_likelihood(flat: str, n: int | None, df: int | None) -> Bounds | None:
    """statsmodels prints no s. But log L = −(n/2)(log(2π·RSS/n) + 1), and s² = RSS/df."""
    likelihood = printed(_captured(rf"Log-Likelihood: ({NUMBER})", flat))
    if not (n and df and df > 0 and likelihood):
        return None
    if abs(likelihood[0]) >= 300 * n:
        return None  # the exponential below would overflow
    high, low = (math.sqrt(n / df / math.tau) * math.exp(-L / n - 0.5) for L in likelihood)
    return low, high


def error_row(blocks: list[Block]) -> ErrorRow | None:
    """Returns the residuals' row of the analysis of variance, or None if there is not just one."""
    found = set()
    for block in blocks:
        for row in block.rows:
            if block.is_anova and re.fullmatch(_ERROR_ROW, row.label):
                found.add(_as_error_row(row, block.rows[0]))
    return found.pop() if len(found) == 1 else None


def _as_error_row(row: Row, first_row: Row) -> ErrorRow | None:
    """Programs print df either before or after SS. The order is the one that has SS = df × MS."""
    for place, figure in enumerate(row.figures[:2]):
        others = row.figures[:place] + row.figures[place + 1 :]
        if not re.fullmatch(r"[1-9]\d{0,14}", figure) or len(others) < 2:
            continue
        df, SS, MS = int(figure), printed(others[-2]), printed(others[-1])
        if SS and MS and may_be_product(SS, (df, df), MS) and MS[1] > 0:
            return ErrorRow(df, (max(MS[0], 0), MS[1]), _regression_df(first_row, place))
    return None


def _regression_df(row: Row, place: int) -> int | None:
    if row.label not in ("Regression", "Model") or place >= len(row.figures):
        return None
    return _count(r"^(\d+)$", row.figures[place])


def _captured(pattern: str, text: str) -> str:
    """Returns what the first match captures, in whichever of the pattern's groups, or ""."""
    found = re.search(pattern, text)
    return "".join(found.groups("")) if found else ""


def _count(pattern: str, text: str) -> int | None:
    digits = _captured(pattern, text)[:16]
    return int(digits or 0) or None

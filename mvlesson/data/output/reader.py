"""Reading pasted regression output, from any program."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mvlesson.common.names import find, listed, quoted
from mvlesson.data import limits
from mvlesson.data.formulas import expressions
from mvlesson.data.output.coefficients import INTERCEPT, TITLE, Block, blocks, table_in, tidied
from mvlesson.data.output.printout import (
    BASE,
    NUMBER,
    Bounds,
    Coefficient,
    Printout,
    Reading,
    printed,
)
from mvlesson.data.output.terms import interpreted, may_be_no_factor, right_side
from mvlesson.errors import LessonError

_PROGRAMS = {"R": r"\(formula = ", "statsmodels": r"Df Residuals:", "Stata": r"\| Coef.{,40}P>\|t"}
_SIGNS = (
    r"\(formula = |Regression Results|Number of obs +=|Residual standard error:|P ?> ?\|[tz]\|"
    r"|Pr ?\(?> ?(\||ChiSq)|SE Coef|Unstandardized Coef|SUMMARY OUTPUT|Exp\(B\)"
    r"|Dependent [Vv]ariable:|Nonlinear [Rr]egression"
)
_NOT_LINEAR = (
    r"Call: (?!(\w+::)?(lm|aov|lm_robust)\()\w|\bglm\(|Link [Ff]unction|Dispersion param|eviance: "
    r"|(Random|Fixed)[ -]effects|sigma_u|Pseudo R|Parameters:|[Aa]bsorb(ed var|ing \w+)| /\w+ \|"
    r"|Instrumental.variables|Chi-?Sq|Exp\(B|Odds Ratio|The (NLIN|MIXED)|Iteration History"
    r"|(?i:(logi\w{,9}|probit|poisson|binomial|non-?linear|generalized linear|cox) (regress|fit))"
    r"|(?<!Df )Model: (?![OW]LS).{,500}Df Model:"
)
_Z = r"(?i:error|err\.?|\bSE|SE Coef) [zZ]\b(?! -?[\d.])"
_WEIGHTED = r"Weighted |weights = |Model: WLS|sum of wgt|\[[api]w(eight)? ?=|Survey:|Weights?: "
_ROBUST = r"\| (Robust|Bootstrap|Jackknife|Newey)|Covariance Type: (?!nonrobust)|td\. [Ee]rr\. adj"
_OUTCOME = (
    r"formula = ([^~]{1,200}) ~|(?<!\S)(\S+) \| Coef|Analysis: (.{1,200}?) versus"
    r"|Dep\. Variable: (.{1,200}?) R-squared|Dependent Variable: (\S+)"
)
_N = r"(?:Number of obs =|Observations(?::| Used)?) (\d+)|n = (\d+), p ="
_DF = r"(?:error: \S+ on|Df Residuals:|Residual \| \S+) (\d+)"
_S = r"(?:standard error:|Root MSE(?: =)?|\bS =|Residual SE =) ([^\s,]+)|Error (\S+) Observations"
_BOXES = (
    "Give each row its own value, as the program coded it: 1 or 0 for a category, the product for "
    "an interaction, the transformed value for a transform. The sum is right only for a linear fit."
)
_RELATED = "The prediction holds only for a case whose predictors are related as in the data."


def is_printout(text: str) -> bool:
    """Whether text is meant as regression output, readable or not, and not as a table of data."""
    if re.search(_SIGNS, text[: limits.PRINTOUT_CHARACTERS]):
        return True
    may_be = len(text) <= limits.PRINTOUT_CHARACTERS and re.search(f"{TITLE}|{INTERCEPT}", text)
    for block in blocks(tidied(text) if may_be else ""):
        names = [row.label for row in block.intercepts]
        signs = [block.title, block.is_checked, len(names) == 1]  # Constant may be a person
        if sum(map(bool, signs)) > 1 or (len(names) == 1 and "ntercept" in names[0]):
            return True
    return False


def read_printout(text: str, outcome: str | None = None, **corrections: Any) -> Printout:
    """The table of the named outcome, or of the first."""
    found = {table.outcome: table for table in read_printouts(text, **corrections)}
    return found[next(iter(found)) if outcome is None else find(outcome, found, "outcome")]


def read_printouts(
    text: str, *, column: int | None = None, intercept: str | None = None, infer: bool | None = None
) -> list[Printout]:
    """A table for each outcome. The keywords overrule the fields of its `reading`."""
    if len(text) > limits.PRINTOUT_CHARACTERS:
        raise LessonError(f"That is over {limits.PRINTOUT_CHARACTERS:,} characters: paste less.")
    whole, *responses = re.split(r"Response .{,200}? :(?=\s+Call:)", tidied(text))
    found = []
    for part in responses or [whole]:
        flat = " ".join(part.split())
        if re.search(_NOT_LINEAR if "Df Model:" in flat else f"{_NOT_LINEAR}|{_Z}", flat):
            raise LessonError(
                "This is not an ordinary linear regression, so adding up its coefficients need "
                "not give its prediction. Paste the output of a least-squares fit."
            )
        if re.search(r"\boffset(\(| = )", flat):
            raise LessonError("The fit has an offset, which the table lacks. Use the data instead.")
        block = table_in(part)
        names = block.title.rpartition("\n")[2].split()
        is_printed_fit = "lm(formula" in flat and "Estimate" not in names
        if is_printed_fit and len(names) == len(block.rows[0].figures) > 1:  # a column per outcome
            tables = (_read(flat, block, j, intercept, infer) for j in range(len(names)))
            found += [replace(t, outcome=name) for t, name in zip(tables, names, strict=True)]
        else:
            found.append(_read(flat, block, column, intercept, infer))
    return found


def _boxes(
    block: Block, column: int | None, intercept: str | None
) -> tuple[list[Coefficient], Reading]:
    """Each row with a box of its own, and nothing inferred."""
    (plain, table), intercepts = block.aligned(), block.intercepts
    at, rows, unsure, grid = plain if column is None else column, [], [], {}
    for row, (name, figures) in zip(block.rows, table.items(), strict=True):
        estimate, se = [*figures[at:], "", ""][:2] if at >= 0 else ("", "")
        is_plain = row.places if block.has_t else re.search(r"Estimate\s+Std\. Error", block.title)
        has_se = is_plain and at == plain
        if estimate == "NA" or (block.has_t and row.is_void):
            estimate, se = "", "" if "NA" in figures else BASE
        elif not printed(estimate) or (block.has_t and len(figures) < 3):
            raise LessonError(f"The row {quoted(name)} has no coefficient. Paste the table whole.")
        else:
            grid[name], se = figures, se if has_se else ""
            unsure += [name] * (column is None and not has_se and len(figures) > 1)
        chosen = row in intercepts and name in grid and intercept is None
        intercept = name if chosen else intercept
        rows.append(Coefficient(name, estimate, se, (expressions.column(name),)))
    if not 0 < len(grid) <= limits.DESIGN_COLUMNS:
        raise LessonError(f"A table must have from 1 to {limits.DESIGN_COLUMNS} coefficients.")
    doubts = []
    if unsure:
        doubts.append(
            f"It is not plain which figure is the coefficient of {listed(unsure, 4)}. Column "
            f"{at + 1} was taken, where {quoted(unsure[0])} has {grid[unsure[0]][at]}."
        )
    if intercept is None and not intercepts:
        doubts.append("No row is named as the intercept, so the model was read as having none.")
    intercept = find(intercept, grid, "row") if intercept else ""
    rows = [replace(row, numbers=()) if row.name == intercept else row for row in rows]
    return rows, Reading(grid, at, intercept, tuple(doubts))


def _read(
    flat: str, block: Block, column: int | None, intercept: str | None, infer: bool | None
) -> Printout:
    program = next((name for name, sign in _PROGRAMS.items() if re.search(sign, flat)), "")
    side = right_side(flat)
    if side and not side.intercept and intercept is None:
        intercept = ""
    rows, reading = _boxes(block, column, intercept)
    p, n, df = len(reading.rows), _count(_N, flat), _count(_DF, flat)
    slopes = _count(r"F-statistic: \S+ on (\d+) and", flat)
    rank = slopes + bool(reading.intercept) if slopes else n - df if n and df else p
    is_short = side and (
        side.intercept > len(block.intercepts) or side.intercept + len(side.terms) > len(rows)
    )
    if p < rank or is_short or re.search(r"\d more rows?\b", flat):
        raise LessonError("Some rows of the table are missing. Paste all of it.")
    n, df = n or (df and df + p), df or (n and n - p)
    s = _s_from_likelihood(flat, n, df) if program == "statsmodels" else printed(_after(_S, flat))

    predictors: dict[str, tuple[str, ...]] = {r: () for r in reading.rows if r != reading.intercept}
    with suppress(LessonError):
        meant, levels = interpreted(program, rows, block, side)
        if infer is None:
            infer = not (side and may_be_no_factor(meant, flat, n, s))
        reading = replace(reading, infer=infer, can_infer=levels != predictors)
        rows, predictors = (meant, levels) if infer else (rows, predictors)

    kept = tuple(row for row in rows if row.estimate)
    notes, why = [*reading.doubts, *([] if reading.infer else [_BOXES])], ""
    if omitted := [row.name for row in rows if not (row.estimate or row.se)]:
        notes.append(f"The fit could not estimate {listed(omitted)}. {_RELATED}")
    if re.search(_WEIGHTED, flat):
        why = "The fit is weighted, so a new case's noise depends on a weight that is not given."
    elif re.search(f"{_ROBUST}|{_Z}", flat):
        why = "The standard errors are robust ones, which do not assume one variance for all cases."
    elif not (n and df and df > 0 and s and s[0] > 0):
        why = "The text lacks the residual standard deviation or its degrees of freedom."
    elif not all(printed(row.se) and float(row.se) >= 0 for row in kept):
        why = "Some of the standard errors are missing."
    elif p > rank:
        why = "Some columns of X are redundant, so the standard errors mean little one by one."
        notes.append(f"Some columns of X are redundant. {_RELATED}")
    outcome = _after(_OUTCOME, flat) or "y"
    return Printout(program, outcome, kept, predictors, n, df, s, reading, why, tuple(notes))


def _s_from_likelihood(flat: str, n: int | None, df: int | None) -> Bounds | None:
    """statsmodels prints no s. But log L = −(n/2)(log(2π·RSS/n) + 1), and s² = RSS/df."""
    likelihood = printed(_after(rf"Log-Likelihood: ({NUMBER})", flat))
    if not (n and df and df > 0 and likelihood and abs(likelihood[0]) < 300 * n):
        return None
    high, low = (math.sqrt(n / df / math.tau) * math.exp(-L / n - 0.5) for L in likelihood)
    return low, high


def _after(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return "".join(found.groups("")) if found else ""


def _count(pattern: str, text: str) -> int | None:
    return int(_after(pattern, text)[:16] or 0) or None

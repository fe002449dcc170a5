"""Reading R's summary(lm), Stata's regress and statsmodels' summary() from pasted text."""

import math
import re
from collections.abc import Iterator, Sequence

from mvlesson.data import limits
from mvlesson.data.names import listed, quoted, tidy
from mvlesson.data.printout import BASE, Bounds, Coefficient, Printout, rounding
from mvlesson.data.printout_terms import Row, r_terms, stata_term, statsmodels_term
from mvlesson.errors import LessonError

_NUMBER = r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,3})?"
_FIGURE = rf"(?:<\s?)?(?:{_NUMBER}|NA|NaN|nan|inf|\.)(?!\S)"
_STATA_FIGURES = re.compile(
    rf" ?(0 \((?:base|omitted|empty)\)|(?:{_FIGURE} ){{4,5}}{_FIGURE}|0(?= ?(?:\n|$| \D))|)"
)
_HEADINGS = {
    "R": r"Estimate Std\. Error(?: [tz] value)?(?: Pr\(>\|[tz]\|\))?",
    "statsmodels": r"coef std err [tz] P>\|[tz]\| \[[\d.]+ [\d.]+\]",
    "Stata": r"\| Coef(?:\.|ficient)?(?: Robust)? [Ss]td\. [Ee]rr\. [tz] P>\|[tz]\| "
    r"(?:\[[\d.]+% [Cc]onf\.? [Ii]nterval\]|Beta)",
}
_OTHER_MODEL = re.compile(
    r"\bglm\(|[Dd]eviance:|Random effects|Fixed effects|sigma_u|Pseudo R|Parameters:"
    r"|absorbing indicators|Instrumental.variables|(?<!Df )Model: (?![OW]LS)|\bivreg\("
)
_WEIGHTED = re.compile(r"Weighted Residuals|Model: WLS|sum of wgt|\[[api]w(?:eight)? ?=|Survey:")
_ROBUST = re.compile(
    r"\| (?:Robust|Bootstrap|Jackknife|Newey)|Covariance Type: (?!nonrobust)|[Ss]td\. [Ee]rr\. adj"
)


def is_printout(text: str) -> bool:
    """Whether pasted text is meant as regression output, whole or not, and not as cells."""
    signs = r"lm\(formula|Regression Results|Root MSE|Residual standard error|P>\|[tz]\||Pr\(>"
    return bool(re.search(signs, text[: limits.PRINTOUT_CHARACTERS]))


def read_printout(text: str) -> Printout:
    if len(text) > limits.PRINTOUT_CHARACTERS:
        raise LessonError(
            f"That is over {limits.PRINTOUT_CHARACTERS:,} characters: paste one table."
        )
    text = text.translate(str.maketrans("│─−", "|--"))
    lines = [tidy(re.sub(r"^\s*(##|#>)", "", line)) for line in text.splitlines()]  # knitr's marks
    text = re.sub(r"[-+]{10,}|={10,}", " ", "\n".join(lines))
    text = re.sub(" +", " ", text)
    if not re.search(r"\S\n\S", text):  # pasted with an empty line after every line
        text = text.replace("\n\n", "\n")
    flat = " ".join(text.split())

    headings = [(p, found) for p, h in _HEADINGS.items() for found in re.finditer(h, text)]
    if not headings:
        raise LessonError(
            "There is no table of coefficients here. Paste the whole of R's summary(lm(...)), "
            "Stata's regress or statsmodels' summary(), with its headings."
        )
    if len(headings) > 1:
        raise LessonError("There is more than one table here. Paste one, for one outcome.")
    program, heading = headings[0]
    if _OTHER_MODEL.search(flat) or (" z " in heading[0] and "Model: OLS" not in flat):
        raise LessonError(
            "This is not an ordinary linear regression, so adding up its coefficients need not "
            "give its prediction. Paste the output of lm, regress or OLS."
        )
    if re.search(r"\boffset(\(| = )|\bcontrasts = ", flat):
        raise LessonError(
            "The fit has an offset or its own contrasts, which the table does not show. "
            "Use the data instead."
        )
    read = {"R": _r, "statsmodels": _statsmodels, "Stata": _stata}[program]
    outcome, rows, n, df, s = read(flat, text[: heading.end()], text[heading.end() :])
    return _assembled(program, flat, outcome or "y", rows, n, df, s)


Parts = tuple[str | None, list[Row], int | None, int | None, Bounds | None]


def _r(flat: str, head: str, body: str) -> Parts:
    call = _after(
        r"lm\(formula = (.{1,5000}?)(?:, \w+ = |\) (?:Weighted )?(?:Resid|Coef|ALL))", flat
    )
    outcome, _, right = (call if call and "~" in call else "").partition("~")
    count = 2 if head.endswith("Error") else 3 if head.endswith("value") else 4
    body = re.split(r"---\s|Signif\. codes|Residual standard|\n ?t value|\n ?Pr\(", body)[0]
    body = body.strip().split("\n\n")[0]  # a wide table's stars may follow in a second part
    rows = r_terms(
        [Row(name, figures[0], figures[1]) for name, figures in _rows(body, count)], right
    )
    df = _count(r"Residual standard error: \S+ on (\d+) degrees", flat)
    n = df and df + sum(row.is_estimated for row in rows)
    return outcome.strip(), rows, n, df, _printed(r"Residual standard error: ", flat)


def _statsmodels(flat: str, head: str, body: str) -> Parts:
    body = re.split(r"Omnibus:|Notes:|Warnings:", body)[0]
    rows = [statsmodels_term(Row(name, figures[0], figures[1])) for name, figures in _rows(body, 6)]
    n, df = _count(r"No\. Observations: (\d+)", flat), _count(r"Df Residuals: (\d+)", flat)
    s, likelihood = None, _printed(r"Log-Likelihood: ", flat)
    if n and df and likelihood and abs(likelihood[0]) < 300 * n:
        # log L = −(n/2)(log(2π·RSS/n) + 1), and s² = RSS/df.
        high, low = (math.sqrt(n / df / math.tau) * math.exp(-L / n - 0.5) for L in likelihood)
        s = low, high
    return _after(r"Dep\. Variable: (.{1,200}?) R-squared", flat), rows, n, df, s


def _stata(flat: str, head: str, body: str) -> Parts:
    rows, heading = [], ""
    for label, figures in _stata_lines(body):
        if not figures:
            heading = label  # a factor's name, or the blank line that ends its levels
            continue
        if label in ("_cons", "(Intercept)"):
            heading = ""
        estimate, se = [*figures, "(base)"][:2]
        rows.append(stata_term(Row(label, estimate, se), heading))
        if figures == ["0"] and len(rows) > 1 and rows[-2].factors == rows[-1].factors:
            heading = ""  # a layout without blank lines lists the base level last
    n = _count(r"Number of obs = ([\d,]+)", flat)
    df = _count(r"Residual \| \S+ ([\d,]+) ", flat)
    df = df or (n and n - sum(row.is_estimated for row in rows))
    return (
        "".join(head.rpartition("| Coef")[0].split()[-1:]),
        rows,
        n,
        df,
        _printed("Root MSE = ", flat),
    )


def _stata_lines(body: str) -> Iterator[tuple[str, list[str]]]:
    """Each label with its figures. The bars mark them out, even if the line breaks are lost."""
    label, *cells = body.split("|")
    for cell in cells:
        figures = _STATA_FIGURES.match(cell)
        assert figures  # it can match nothing
        if label.rstrip().endswith("#") and not figures[1]:  # a long name goes on below
            label = label.rstrip() + cell.strip()
            continue
        yield tidy(label), figures[1].split()
        label = cell[figures.end() :]


def _rows(body: str, count: int) -> Iterator[tuple[str, list[str]]]:
    """Each name with its figures, line by line unless the line breaks are lost."""
    row = rf"(\S.{{0,200}}?) ((?:{_FIGURE} ){{{count - 1}}}{_FIGURE})(?: (?:\*+|\.)(?!\S))?"
    lines = [line.strip() for line in body.strip().splitlines() if line.strip()]
    if len(lines) == 1:
        found = list(re.finditer(rf"(?:^| ){row}(?= (?!{_FIGURE})|$)", lines[0]))
    else:
        found = []
        for line in lines:
            if not (whole := re.fullmatch(row, line)):
                raise LessonError(f"The row {quoted(line)} cannot be read. Paste the table whole.")
            found.append(whole)
    return ((whole[1], whole[2].split()) for whole in found)


def _assembled(
    program: str,
    flat: str,
    outcome: str,
    rows: Sequence[Row],
    n: int | None,
    df: int | None,
    s: Bounds | None,
) -> Printout:
    kept = [row for row in rows if row.is_estimated]
    if not kept:
        raise LessonError("The table has headings but no rows. Paste all of it.")
    if len(kept) > limits.DESIGN_COLUMNS:
        raise LessonError(f"The table has more than {limits.DESIGN_COLUMNS} coefficients.")
    if unusable := [row.name for row in kept if not _is_usable(row.estimate)]:
        raise LessonError(f"The coefficient of {listed(unusable)} cannot be read.")
    coefficients = tuple(Coefficient(r.name, r.estimate, r.se, r.numbers, r.levels) for r in kept)
    intercept = any(row.is_intercept for row in coefficients)
    slopes = _count(r"F-statistic: \S+ on (\d+) and", flat)
    expected = n - df if n and df and slopes is None else slopes and slopes + intercept
    has_constant = program != "R" or intercept or re.search(r"[~+] 0\b|- 1\b|~ -1\b", flat)
    if (expected and len(kept) < expected) or (
        not has_constant and re.search(r"lm\(formula = [^,]{1,200}~", flat)
    ):
        raise LessonError("Some rows of the table are missing. Paste all of it.")

    notes, why = [], ""
    if omitted := [row.name for row in rows if not row.is_estimated and row.se != "(base)"]:
        notes.append(
            f"{program} could not estimate {listed(omitted)}. The prediction holds only for a "
            "case whose predictors are related as they are in the data."
        )
    if _WEIGHTED.search(flat):
        why = "The fit is weighted, so a new case's noise depends on a weight that is not given."
    elif _ROBUST.search(flat):
        why = "The standard errors are robust ones, which do not assume one variance for all cases."
    elif not (n and df and df > 0 and s and s[0] > 0):
        why = "The text lacks the residual standard deviation or its degrees of freedom."
    elif not all(_is_usable(row.se) and float(row.se) >= 0 for row in kept):
        why = "Some of the standard errors are missing."
    elif expected and len(kept) > expected:
        why = "Some columns of X are redundant, so the standard errors mean little one by one."
        notes.append("Some columns of X are redundant: the case must keep their relation.")
    elif program == "statsmodels":
        notes.append("statsmodels prints no s. It follows from the log-likelihood, n and df.")
    return Printout(program, outcome, coefficients, _predictors(rows), n, df, s, why, tuple(notes))


def _predictors(rows: Sequence[Row]) -> dict[str, tuple[str, ...]]:
    """A factor has a base level when the table has rows that stand for it."""
    kept = [row for row in rows if row.is_estimated]
    predictors: dict[str, tuple[str, ...]] = {}
    for i, row in enumerate(kept):
        predictors |= {c: predictors.get(c, ()) for number in row.numbers for c in number.columns}
        for factor in (name for name in row.factors if name not in predictors):
            levels = dict.fromkeys(v for r in kept for f, v in r.levels if f == factor)
            named = [v for r in rows if r.se == "(base)" for f, v in r.levels if f == factor]
            has_base = any(
                set(other.numbers) == set(row.numbers)
                and factor not in other.factors
                and set(row.factors) - {factor} <= set(other.factors)
                for j, other in enumerate(kept)
                if j < i or not other.levels
            )
            base = [v for v in named if v not in levels][:1] or [BASE] * has_base
            predictors[factor] = (*base, *levels)
    factors = {factor for row in kept for factor in row.factors}
    if both := factors & {c for row in kept for number in row.numbers for c in number.columns}:
        raise LessonError(f"The table has {listed(both)} both as a number and as categories.")
    return predictors


def _is_usable(figure: str) -> bool:
    return bool(re.fullmatch(_NUMBER, figure)) and not re.search(r"[eE][-+]?[1-9]\d\d", figure)


def _after(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[1] if found else None


def _count(pattern: str, text: str) -> int | None:
    digits = (_after(pattern, text) or "").replace(",", "")
    return int(digits) if 0 < len(digits) < 16 else None


def _printed(label: str, text: str) -> Bounds | None:
    """The least and the greatest value that round to the figure after this label."""
    figure = _after(rf"{label}({_NUMBER})(?!\S)", text)
    if figure is None or not _is_usable(figure):
        return None
    return float(figure) - rounding(figure), float(figure) + rounding(figure)

"""Puts the table of coefficients and the facts around it together, for each outcome."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from mvlesson.common.names import find, listed, quoted
from mvlesson.errors import LessonError
from mvlesson.output import facts
from mvlesson.output.blocks import TITLE, Block, blocks_in, table_among
from mvlesson.output.cleaning import LONGEST, cleaned, on_one_line
from mvlesson.output.figures import Bounds, printed
from mvlesson.output.rows import INTERCEPT, Row

MOST_COEFFICIENTS = 500
ROWS_MISSING = "Some rows of the table are missing. Paste all of it."
# Any one of these phrases shows that a text is regression output.
_SIGNS = (
    r"\(formula = |Regression Results|Number of obs +=|Residual standard error:|P ?> ?\|[tz]\|"
    r"|Pr ?\(?> ?(\||ChiSq)|SE Coef|Unstandardized Coef|SUMMARY OUTPUT|Exp\(B\)"
    r"|Dependent [Vv]ariable:|Nonlinear [Rr]egression"
)


@dataclass(frozen=True)
class Coefficient:
    """One row of the table, with its figures as they were printed."""

    name: str
    estimate: str  # "" for a base level, or for a column that the fit dropped
    se: str = ""  # "" if there is none
    is_base: bool = False  # whether it is a factor's base level
    heading: str = ""  # the factor's name, if the row stands under one
    label: str = ""  # the row's own label, without the heading


@dataclass(frozen=True)
class Reading:
    """How a table was read. `read_summaries` takes another `column` or `intercept`."""

    rows: Mapping[str, Sequence[str]]  # each row's figures, by its name
    column: int  # the place of the coefficient among the figures
    intercept: str  # a row's name, or "" for none
    doubts: tuple[str, ...]  # sentences on what was not plain


@dataclass(frozen=True)
class Summary:
    """What the output says about the fit of one outcome."""

    program: str  # "R", "statsmodels", "Stata", or "" for any other
    outcome: str
    rows: tuple[Coefficient, ...]  # every row, including those that have no estimate
    reading: Reading
    n: int | None = None
    df: int | None = None
    s: str = ""  # the residual standard deviation as a figure, or "" if the text lacks it
    s_bounds: Bounds | None = None  # the values of s that agree with what was printed
    is_redundant: bool = False  # whether there are more coefficients than the rank of X
    not_ordinary: str = ""  # a sentence, if the fit is weighted or its errors are robust
    names_an_intercept: bool = False  # whether any row's name is that of an intercept
    text: str = ""  # the cleaned output on one line

    @property
    def intercept(self) -> Coefficient | None:
        return next((row for row in self.rows if row.name == self.reading.intercept), None)

    @property
    def slopes(self) -> list[Coefficient]:
        return [row for row in self.rows if row.estimate and row.name != self.reading.intercept]

    @property
    def doubts(self) -> tuple[str, ...]:
        return self.reading.doubts

    @property
    def no_intervals(self) -> str:
        """A sentence on why the output does not bound any interval, or "" if it does."""
        if self.not_ordinary:
            return self.not_ordinary
        if self.s_bounds is None or self.s_bounds[0] <= 0:
            return "The text lacks the residual standard deviation."
        if not (self.n and self.df and self.df > 0):
            return "The text lacks the residual degrees of freedom, and the number of cases."
        if not all(printed(row.se) and float(row.se) >= 0 for row in self.rows if row.estimate):
            return "Some of the standard errors are missing."
        if self.is_redundant:
            return "Some columns of X are redundant, so the standard errors mean little one by one."
        return ""


def is_printout(text: str) -> bool:
    """Returns whether text is meant as regression output, readable or not, rather than as data."""
    if re.search(_SIGNS, text[:LONGEST]):
        return True
    if len(text) > LONGEST or not re.search(f"{TITLE}|{INTERCEPT}", text):
        return False
    return any(_is_plainly_a_table(block) for block in blocks_in(cleaned(text)))


def _is_plainly_a_table(block: Block) -> bool:
    """A row called Intercept settles it. Constant may be a person, so it needs a second sign."""
    has_intercept = len(block.intercepts) == 1
    if has_intercept and "ntercept" in block.intercepts[0].label:
        return True
    signs = [bool(block.title), block.is_checked, has_intercept]
    return signs.count(True) >= 2


def read_summaries(
    text: str, *, column: int | None = None, intercept: str | None = None
) -> list[Summary]:
    """Returns a summary for each outcome. The keywords overrule the fields of its `reading`."""
    whole, *responses = re.split(r"Response .{,200}? :(?=\s+Call:)", cleaned(text))
    found = []
    for part in responses or [whole]:
        flat = on_one_line(part)
        facts.refuse_other_fits(flat)
        blocks = blocks_in(part)
        table, error = table_among(blocks), facts.error_row(blocks)
        if outcomes := _outcomes_in_columns(flat, table):
            for place, name in enumerate(outcomes):
                found.append(replace(_summary(flat, table, error, place, intercept), outcome=name))
        else:
            found.append(_summary(flat, table, error, column, intercept))
    return found


def _outcomes_in_columns(flat: str, table: Block) -> list[str]:
    """R's print(fit) has a column for each of several outcomes. Returns their names, or []."""
    headings = table.title.rpartition("\n")[2].split()
    is_printed_fit = "lm(formula" in flat and "Estimate" not in headings
    if is_printed_fit and len(headings) == len(table.rows[0].figures) > 1:
        return headings
    return []


def _summary(
    flat: str, table: Block, error: facts.ErrorRow | None, column: int | None, intercept: str | None
) -> Summary:
    rows, reading = _coefficients(table, column, intercept)
    p = len(reading.rows)
    n, df = facts.observations(flat), facts.residual_df(flat, error)
    slopes = facts.slopes(flat)
    if error and not (slopes or n):
        slopes = error.slopes
    if slopes:
        rank = slopes + 1 if reading.intercept else slopes
    elif n and df:
        rank = n - df
    else:
        rank = p
    if p < rank or re.search(r"\d more rows?\b", flat):
        raise LessonError(ROWS_MISSING)
    if df and not n:
        n = df + p
    elif n and not df:
        df = n - p
    s, s_bounds = facts.residual_sd(flat, error, n, df)
    return Summary(
        facts.program(flat),
        facts.outcome(flat),
        tuple(rows),
        reading,
        n=n,
        df=df,
        s=s,
        s_bounds=s_bounds,
        is_redundant=p > rank,
        not_ordinary=facts.why_not_ordinary(flat),
        names_an_intercept=bool(table.intercepts),
        text=flat,
    )


def _coefficients(
    table: Block, column: int | None, intercept: str | None
) -> tuple[list[Coefficient], Reading]:
    """Returns a coefficient for each of the table's rows, and how they were read."""
    found_column, figures_by_name = table.aligned()
    used_column = found_column if column is None else column
    intercepts = table.intercepts
    coefficients, estimated, unsure = [], {}, []
    for row, (name, figures) in zip(table.rows, figures_by_name.items(), strict=True):
        has_se = used_column == found_column and _se_follows(table, row)
        coefficient = _coefficient(table, row, name, figures, used_column, has_se)
        coefficients.append(coefficient)
        if not coefficient.estimate:
            continue
        estimated[name] = figures
        if column is None and not has_se and len(figures) > 1:
            unsure.append(name)
        if intercept is None and row in intercepts:
            intercept = name
    if not 0 < len(estimated) <= MOST_COEFFICIENTS:
        raise LessonError(f"A table must have from 1 to {MOST_COEFFICIENTS} coefficients.")

    doubts = []
    if unsure:
        doubts.append(
            f"It is not plain which figure is the coefficient of {listed(unsure, 4)}. Column "
            f"{used_column + 1} was taken, where {quoted(unsure[0])} has "
            f"{estimated[unsure[0]][used_column]}."
        )
    if intercept is None and not intercepts:
        doubts.append("No row is named as the intercept, so the model was read as having none.")
    intercept = find(intercept, estimated, "row") if intercept else ""
    return coefficients, Reading(estimated, used_column, intercept, tuple(doubts))


def _se_follows(table: Block, row: Row) -> bool:
    """Returns whether the figure after the row's coefficient is known to be its SE."""
    if table.has_t:
        return bool(row.places)
    return bool(re.search(r"Estimate\s+Std\. Error", table.title))


def _coefficient(
    table: Block, row: Row, name: str, figures: list[str], column: int, has_se: bool
) -> Coefficient:
    by_place = dict(enumerate(figures))
    estimate = by_place.get(column, "")
    named = Coefficient(name, "", heading=row.heading, label=row.label)
    if estimate == "NA" or (table.has_t and row.is_void):
        return replace(named, is_base="NA" not in figures)
    is_cut_short = table.has_t and len(figures) < 3
    if is_cut_short or not printed(estimate):
        raise LessonError(f"The row {quoted(name)} has no coefficient. Paste the table whole.")
    se = by_place.get(column + 1, "") if has_se else ""
    return replace(named, estimate=estimate, se=se)

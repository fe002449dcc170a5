"""The table of coefficients and the analysis of variance, laid out as a program prints them."""

from collections.abc import Mapping
from typing import NamedTuple

from mvlesson.exact import Value
from mvlesson.exact.typeset import decimals
from mvlesson.exact.values import flat
from mvlesson.practice.solver.calculation import is_known
from mvlesson.practice.solver.further import ANOVA, COEFFICIENTS
from mvlesson.practice.solver.showing import from_to, level_of
from mvlesson.practice.solver.solution import Solution

Values = Mapping[str, Value]

_MOST_OUTCOMES = 4  # With more, the results are left to the steps.


class Table(NamedTuple):
    """Its rows are Markdown. A cell that the givens do not determine is empty."""

    caption: str
    heads: list[str]
    rows: list[list[str]]


def tables(solution: Solution, section: str) -> list[Table]:
    """That section's table for each outcome. Only the further results' sections have any."""
    values = solution.working.values
    q = int(values.get("q", 1))
    if section not in (COEFFICIENTS, ANOVA) or q > _MOST_OUTCOMES:
        return []
    found = []
    for j in range(q):
        table = _coefficients(values, j) if section == COEFFICIENTS else _anova(values, j)
        if table.rows:
            found.append(table._replace(caption=f"Outcome {j + 1}") if q > 1 else table)
    return found


def _cell(value: Value | None, j: int = 0) -> str:
    return "" if value is None else f"${decimals(flat(value)[j])}$"


def _coefficients(values: Values, j: int) -> Table:
    quantile = "z" if is_known(values) else "t"
    if "B" in values:
        named = [
            (f"coefficient{i + 1}", rf"$\hat B_{{{i + 1}}}$", values["B"][i, :])
            for i in range(values["B"].rows)
        ]
    else:
        named = [(name, name.capitalize(), values.get(name)) for name in ("intercept", "slope")]
    rows = []
    for name, words, estimate in named:
        if f"{name}_se" not in values:
            continue
        figures = [estimate, values[f"{name}_se"], values.get(f"{name}_{quantile}")]
        interval = values.get(f"{name}_interval")
        ends = "" if interval is None else from_to(*interval[j, :])
        rows.append([words, *(_cell(figure, j) for figure in figures), ends])
    heads = ["Coefficient", "Estimate", "SE", quantile, f"{level_of(values)}interval".capitalize()]
    return Table("", heads, rows)


def _anova(values: Values, j: int) -> Table:
    if "SSR" not in values or "SSE" not in values:
        return Table("", [], [])
    total = values["SSR"] + values["SSE"]
    F = values.get("F" if values.get("q", 1) == 1 else "F_statistic")
    df = values.get("df")
    MSE = None if df is None else values["SSE"] / df
    # The regression's degrees of freedom are known just where its mean square is.
    slopes = all_df = None
    if "MSR" in values and any(flat(values["MSR"])):
        slopes = round(max(flat(values["SSR"])) / max(flat(values["MSR"])))
        all_df = None if df is None else slopes + df
    rows = [
        ["Regression", _cell(slopes), _cell(values["SSR"], j), _cell(values.get("MSR"), j)],
        ["Residual", _cell(df), _cell(values["SSE"], j), _cell(MSE, j), ""],
        ["Total", _cell(all_df), _cell(total, j), "", ""],
    ]
    rows[0].append(_cell(F, j))
    return Table("", ["Source", "df", "Sum of squares", "Mean square", "F"], rows)

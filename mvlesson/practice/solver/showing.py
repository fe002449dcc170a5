"""A solution's givens and main results, as TeX and words for its page."""

from collections.abc import Mapping

from mvlesson.exact import Value, tex
from mvlesson.exact.intervals import TARGETS
from mvlesson.exact.notation import SYMBOLS
from mvlesson.exact.typeset import decimals, plain, pmatrix, with_decimals
from mvlesson.practice.solver import Solution

_MOST_SHOWN = 13  # rows or columns; of more, the middle is left out
_MOST_SUMMARISED = 4  # outcomes; of more, covariances and intervals are left to the steps
_SUBSCRIPTS = "₁₂₃₄"


def givens(read: Mapping[str, Value]) -> list[tuple[str, str]]:
    """Each as a formula, with its size if it is cut short."""
    found = []
    for name, value in read.items():
        if name in SYMBOLS:
            shown, size = (rf"{plain(100 * value)}\%", "") if name == "level" else _abridged(value)
            found.append((rf"\displaystyle {SYMBOLS[name]} = {shown}", size))
    return found


def _abridged(value: Value) -> tuple[str, str]:
    if value.is_Matrix and value.rows == 1 and 4 < len(value) <= _MOST_SHOWN:  # so that it can wrap
        return r",\ \allowbreak ".join(map(tex, value)), ""
    if not value.is_Matrix or max(value.shape) <= _MOST_SHOWN:
        return with_decimals(value), ""
    if value.rows == 1:
        row = [*map(tex, value[:4]), r"\cdots", *map(tex, value[-2:])]
        return pmatrix([row]), f"{len(value)} values"
    rows = [list(map(tex, value[i, :])) for i in (0, 1, 2, value.rows - 1)]
    rows.insert(3, [r"\vdots"] * value.cols)
    return pmatrix(rows), f"{value.rows} by {value.cols}"


def summary(solution: Solution) -> list[tuple[str, str, list[tuple[str, str]]]]:
    """For each target that has results: its name, its title, and rows of words and Markdown."""
    values, inside = solution.working.values, solution.inside()
    level = f"{plain(100 * values['level'])}% " if "level" in values else ""
    q, cards = values.get("q", 1), []
    for target in ("mean", "average", "prediction"):
        if f"{target}_se" not in values:
            continue
        names = {"fitted": "Fitted value", f"{target}_var": "Variance"}
        if q <= _MOST_SUMMARISED:
            names[f"{target}_cov"] = "Covariance" if q > 1 else "Variance"
        names[f"{target}_se"] = "Standard error"
        rows = [(words, f"${_short(values[n])}$") for n, words in names.items() if n in values]
        if f"{target}_interval" in values and q <= _MOST_SUMMARISED:
            for j, (low, high) in enumerate(values[f"{target}_interval"].tolist()):
                words = f"{level}interval".capitalize() + f", y{_SUBSCRIPTS[j]}" * bool(q > 1)
                rows.append((words, f"${decimals(low)}$ to ${decimals(high)}$"))
        if target in inside:
            side, shape = (
                "inside" if inside[target] else "outside",
                "region" if q > 1 else "interval",
            )
            rows.append(("y₀", f"**{side}** the {shape}"))
        title = TARGETS[target].capitalize().replace(" m ", f" {values.get('m')} ")
        cards.append((target, title, rows))
    return cards


def _short(value: Value) -> str:
    """A matrix of fractions is left to the steps."""
    if value.is_Matrix and len(value) > 1 and tex(value) != decimals(value):
        return rf"\approx {decimals(value)}"
    return with_decimals(value)

"""Fills the solver's boxes from a program's regression output."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mvlesson.common.words import joined, shortened
from mvlesson.errors import LessonError
from mvlesson.output import Coefficient, Summary, read_summaries
from mvlesson.practice.solver.boxes import MOST_COLUMNS

# R and numpy both write log for the natural logarithm.
_TRANSFORMS = {"log": "ln", "ln": "ln", "log10": "log10", "sqrt": "sqrt"}
_TRANSFORMED = re.compile(r"(?:np\.)?(\w+)\([\w.$]+\)")


@dataclass
class Printed:
    """The text for each box, with the figures as they were printed, and what to say of them."""

    is_line: bool
    texts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_output(text: str, as_matrices: bool = False) -> Printed:
    """For the boxes of a line if the model has one predictor, unless `as_matrices` is set."""
    summary, *others = read_summaries(text)
    if others:
        raise LessonError(f"This output is for {len(others) + 1} outcomes. Paste one outcome's.")
    if len(summary.slopes) > MOST_COLUMNS:
        raise LessonError(
            f"This output has {len(summary.slopes)} predictors, and the solver takes up to "
            f"{MOST_COLUMNS}."
        )
    printed = Printed(is_line=len(summary.slopes) == 1 and not as_matrices)
    rows = list(summary.slopes)
    if summary.intercept:
        rows.insert(0, summary.intercept)
    else:
        printed.texts["no_intercept"] = "yes"

    if printed.is_line:
        _fill_line(printed, summary)
    else:
        _fill_matrices(printed, summary, rows)
    if summary.no_intervals:
        printed.notes.append(f"{summary.no_intervals} So only the coefficients are filled in.")
    else:
        printed.texts |= {"s": summary.s, "n": str(summary.n)}
    transformed = _TRANSFORMED.fullmatch(summary.outcome)
    if transformed and transformed[1] in _TRANSFORMS:
        printed.texts["y_transform"] = _TRANSFORMS[transformed[1]]
    printed.notes += summary.doubts
    return printed


def _fill_line(printed: Printed, summary: Summary) -> None:
    [slope] = summary.slopes
    for name, row in (("intercept", summary.intercept), ("slope", slope)):
        if row is None:
            continue
        printed.texts[name] = row.estimate
        if not summary.no_intervals:
            printed.texts[f"{name}_se"] = row.se
    printed.notes.append(f"In the output, x is {_named([slope])}, so x₀ is a value of that.")


def _fill_matrices(printed: Printed, summary: Summary, rows: Sequence[Coefficient]) -> None:
    printed.texts["B"] = "\n".join(f"{row.estimate}\t" for row in rows)  # This is a grid's column.
    if not summary.no_intervals:
        printed.texts["B_se"] = "  ".join(row.se for row in rows)
    printed.notes.append(f"The rows of B̂, and so the entries of x₀, are for {_named(rows)}.")


def _named(rows: Sequence[Coefficient]) -> str:
    return joined([f"“{shortened(row.name, 40)}”" for row in rows])

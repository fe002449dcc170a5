"""A prediction written out: as JSON's values, as a table to read, and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from mvlesson.data.fitting.model import Model, Prediction
from mvlesson.data.formulas.expressions import INVERSES
from mvlesson.data.numerals import aligned, rounded
from mvlesson.errors import LessonError
from mvlesson.numeric import Point


class Intervals(NamedTuple):
    """Both intervals for one outcome. Back on a transformed outcome's scale, the mean has none."""

    outcome: str
    fitted: float
    mean: Sequence[float] | None
    new: Sequence[float]

    def texts(self, digits: int = 6) -> tuple[str, str, str]:
        """The fitted value, the mean's interval and the new case's."""
        if self.mean is None:
            low, high = self.new
            fitted, *new = aligned([self.fitted, low, high], high - low, digits)
            return f"{fitted} (median)", "", " to ".join(new)
        low, high = self.mean
        fitted, *ends = aligned([self.fitted, low, high, *self.new], high - low, digits)
        return fitted, " to ".join(ends[:2]), " to ".join(ends[2:])


ASSUMED = (
    "Both intervals assume that the formula has the right shape, and that the errors are "
    "independent and normal with one variance."
)
MEDIAN = (
    "Undoing a logarithm or a root keeps the interval for a new case, but turns the fitted mean "
    "into the median. It gives no interval for the mean on the original scale."
)


def answers(point: Prediction, level: float) -> Iterator[Intervals]:
    for j in range(len(point.fitted)):
        yield from answers_for(point, j, level)


def answers_for(point: Prediction, j: int, level: float) -> Iterator[Intervals]:
    """Outcome j's intervals, then those on its original scale if there is a way back to it."""
    model, mean, new = point.model, point.mean.interval(level)[j], point.new.interval(level)[j]
    yield Intervals(model.outcomes[j], point.fitted[j], mean.tolist(), new.tolist())
    outcome = model.formula.outcomes[j]
    if undo := INVERSES.get(outcome.op):
        with np.errstate(over="ignore"):
            median, *ends = undo(np.array([point.fitted[j], *new]))
        if np.isfinite(ends).all():
            yield Intervals(outcome.args[0].write(str), median, None, ends)


def percent(level: float) -> str:
    return f"{rounded(100 * level, digits=12)}%"


def as_dict(point: Prediction, level: float) -> dict[str, Any]:
    """The values for JSON. The regions' entries are None when the data cannot give a region."""
    model = point.model
    result: dict[str, Any] = {
        "n": model.n,
        "rows_dropped": model.rows_dropped,
        "df": model.df,
        "S": model.S.tolist(),
        "at": {
            name: point.case[name] if model.predictors[name].kind == "number" else text
            for name, text in point.at.items()
        },
        "fitted": point.fitted.tolist(),
        "h0": point.h0,
    }
    has_region = not no_region(point)
    for word, target in (("mean", point.mean), ("prediction", point.new)):
        radius2 = shadows = None
        if has_region:
            region = target.region(level)
            radius2, shadows = target.multiplier * region.radius2, region.shadows.tolist()
        result[f"{word}_interval"] = target.interval(level).tolist()
        result[f"{word}_region_radius2"] = radius2
        result[f"simultaneous_{word}"] = shadows
    return result


def no_region(point: Point) -> str:
    """Why the outcomes have no joint region, or "" if they have one."""
    try:
        point.new.region()
    except LessonError as refusal:
        return str(refusal)
    return ""


def heading(model: Model) -> str:
    return f"{model.formula.text}   (n = {model.n:,}, df = {model.df:,})"


def columns(level: float) -> tuple[str, ...]:
    """The headings for `Intervals.texts`."""
    return "fitted", f"{percent(level)} for the mean", f"{percent(level)} for a new case"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The rows as lines of text, with their columns lined up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_text(point: Prediction, level: float) -> str:
    found = list(answers(point, level))
    where = f"h0 = {rounded(point.h0)}"
    if case := ", ".join(f"{name} = {text}" for name, text in point.at.items()):
        where = f"At {case}: {where}"
    rows = [("", *columns(level))]
    rows += [(answer.outcome, *answer.texts()) for answer in found]
    lines = [heading(point.model), where, "", table(rows)]
    if any(answer.mean is None for answer in found):
        lines += ["", MEDIAN]
    return "\n".join(lines)


def as_csv(point: Prediction, level: float, whole_line: bool) -> str:
    """The results with one row for each quantity, at full precision."""
    headings = ("quantity", "outcome", "with", "value", "low", "high")
    file = io.StringIO()
    # All text is quoted, so that a name stays in one cell where Excel expects semicolons.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    for row in _quantities(point, level, whole_line):
        padding = [""] * (len(headings) - len(row))
        writer.writerow([*map(_cell, row), *padding])
    return file.getvalue()


def _quantities(point: Prediction, level: float, whole_line: bool) -> Iterator[tuple[Any, ...]]:
    """The rows of `as_csv`, without their final empty cells."""
    model, result = point.model, as_dict(point, level)
    yield "formula", "", "", model.formula.text
    yield "level", "", "", level
    for name, value in result["at"].items():
        yield "x0", "", name, value
    for key in ("n", "rows_dropped", "df", "h0"):
        yield key, "", "", result[key]

    for name, fitted, mean, new in answers(point, level):
        if mean is None:
            yield "median", name, "", fitted
        else:
            yield "fitted", name, "", fitted
            yield "mean_interval", name, "", "", *mean
        yield "prediction_interval", name, "", "", *new
    if whole_line:
        result["working_hotelling"] = point.mean.within(model.whole_line_multiplier(level)).tolist()
    for key in ("working_hotelling", "simultaneous_mean", "simultaneous_prediction"):
        if result.get(key):
            for name, (low, high) in zip(model.outcomes, result[key], strict=True):
                yield key, name, "", "", low, high

    for key, labels, matrix in (
        ("coefficient", model.terms, model.coefficients),
        ("S", model.outcomes, model.S),
        ("mean_covariance", model.outcomes, point.mean.covariance),
        ("prediction_covariance", model.outcomes, point.new.covariance),
    ):
        for (j, i), value in np.ndenumerate(matrix.T):
            yield key, model.outcomes[j], labels[i], value
    for note in [*model.notes, point.extrapolation]:
        if note:
            yield "note", "", "", note


def _cell(entry: str | float) -> str | float:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if isinstance(entry, str):
        return re.sub(r"(^|;\s*)(?=[=+\-@])", r"\1'", entry)
    return entry if isinstance(entry, int) else float(entry)

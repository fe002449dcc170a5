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
        mean = self.mean or self.new
        fitted, *ends = aligned([self.fitted, *mean, *self.new], mean[1] - mean[0], digits)
        if self.mean is None:
            return f"{fitted} (median)", "", " to ".join(ends[2:])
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
    """Outcome j; then the same on its original scale, if its transformation can be undone."""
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
    """The regions' entries are None when the data cannot give a region."""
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
    regions = not no_region(point)
    for word, target in (("mean", point.mean), ("prediction", point.new)):
        result[f"{word}_interval"] = target.interval(level).tolist()
        region = target.region(level) if regions else None
        result[f"{word}_region_radius2"] = region and target.multiplier * region.radius2
        result[f"simultaneous_{word}"] = region and region.shadows.tolist()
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
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_text(point: Prediction, level: float) -> str:
    found = list(answers(point, level))
    case = ", ".join(f"{name} = {text}" for name, text in point.at.items())
    lines = [
        heading(point.model),
        f"{f'At {case}: ' if case else ''}h0 = {rounded(point.h0)}",
        "",
        table([("", *columns(level)), *((answer.outcome, *answer.texts()) for answer in found)]),
    ]
    if any(answer.mean is None for answer in found):
        lines += ["", MEDIAN]
    return "\n".join(lines)


def as_csv(point: Prediction, level: float, whole_line: bool) -> str:
    """One row per quantity, at full precision."""
    model, result = point.model, as_dict(point, level)
    rows: list[tuple[Any, ...]] = [("quantity", "outcome", "with", "value", "low", "high")]
    rows += [("formula", "", "", model.formula.text), ("level", "", "", level)]
    rows += [("x0", "", name, value) for name, value in result["at"].items()]
    rows += [(key, "", "", result[key]) for key in ("n", "rows_dropped", "df", "h0")]
    for name, fitted, mean, new in answers(point, level):
        rows.append(("median" if mean is None else "fitted", name, "", fitted))
        rows += [] if mean is None else [("mean_interval", name, "", "", *mean)]
        rows.append(("prediction_interval", name, "", "", *new))
    if whole_line:
        result["working_hotelling"] = point.mean.within(model.whole_line_multiplier(level)).tolist()
    for key in ("working_hotelling", "simultaneous_mean", "simultaneous_prediction"):
        rows += [
            (key, n, "", "", *e)
            for n, e in zip(model.outcomes, result.get(key) or (), strict=False)
        ]
    for key, labels, matrix in (
        ("coefficient", model.terms, model.coefficients),
        ("S", model.outcomes, model.S),
        ("mean_covariance", model.outcomes, point.mean.covariance),
        ("prediction_covariance", model.outcomes, point.new.covariance),
    ):
        rows += [(key, model.outcomes[j], labels[i], v) for (j, i), v in np.ndenumerate(matrix.T)]
    rows += [("note", "", "", note) for note in [*model.notes, point.extrapolation] if note]

    file = io.StringIO()
    # Quoted throughout, so that a name stays in one cell where Excel expects semicolons.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(entry) for entry in (*row, "", "")[:6]] for row in rows)
    return file.getvalue()


def _cell(entry: str | float) -> str | float:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if isinstance(entry, str):
        return re.sub(r"(^|;\s*)(?=[=+\-@])", r"\1'", entry)
    return entry if isinstance(entry, int) else float(entry)

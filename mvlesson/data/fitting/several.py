"""Several cases written out: as JSON's values, and as tables to read."""

from typing import Any

import numpy as np

from mvlesson.data.fitting import results
from mvlesson.data.fitting.model import Prediction
from mvlesson.data.numerals import aligned, rounded
from mvlesson.numeric import Cases
from mvlesson.numeric.arrays import Array

FAMILIES = {
    "working_hotelling": "means, Working–Hotelling",
    "bonferroni_mean": "means, Bonferroni",
    "bonferroni_prediction": "new cases, Bonferroni",
}
TRANSFORMED = "A total is of the outcome as the formula has it: it is not on the original scale."


def _families(cases: Cases[Prediction], level: float) -> dict[str, Array]:
    """Each family's intervals, by case and then by outcome."""
    return {name: getattr(cases, name)(level) for name in FAMILIES}


def as_dict(cases: Cases[Prediction], level: float) -> dict[str, Any]:
    families, points = _families(cases, level), []
    for i, point in enumerate(cases.points):
        together = {name: intervals[i].tolist() for name, intervals in families.items()}
        points.append(results.as_dict(point, level) | together)
    mean, new = cases.total
    total = {
        "fitted": mean.centre.tolist(),
        "mean_interval": mean.interval(level).tolist(),
        "prediction_interval": new.interval(level).tolist(),
    }
    return {"points": points, "total": total}


def as_text(cases: Cases[Prediction], level: float) -> str:
    model, g = cases.points[0].model, len(cases.points)
    where = [("case", *model.predictors, "h0")]
    where += [(str(i), *p.at.values(), rounded(p.h0)) for i, p in enumerate(cases.points, 1)]
    together = (
        f"Under “together”, each column is one family: its {g} intervals all cover, with at least "
        f"{results.percent(level)} confidence."
    )
    notes = [together]
    if len(model.outcomes) > 1:
        notes.append("A family has one outcome. The level is not for all the outcomes at once.")
    if any(answer.mean is None for answer in results.answers(cases.points[0], level)):
        notes.append(results.MEDIAN)
    if any(outcome.op != "column" for outcome in model.formula.outcomes):
        notes.append(TRANSFORMED)
    parts = [results.heading(model), results.table(where)]
    for j, name in enumerate(model.outcomes):
        parts.append(f"{name}, each interval alone\n{_alone(cases, j, level)}")
        parts.append(f"{name}, the {g} cases together\n{_together(cases, j, level)}")
    return "\n\n".join([*parts, "\n".join(notes)])


def _alone(cases: Cases[Prediction], j: int, level: float) -> str:
    """The table of outcome j's intervals, one case at a time, and those for their total."""
    rows, on_original_scale = [("case", *results.columns(level))], []
    for i, point in enumerate(cases.points, 1):
        answer, *undone = results.answers_for(point, j, level)
        rows.append((str(i), *answer.texts()))
        on_original_scale += [(f"{i}, as {each.outcome}", *each.texts()) for each in undone]
    mean, new = cases.total
    mean_ends, new_ends = mean.interval(level)[j].tolist(), new.interval(level)[j].tolist()
    total = results.Intervals("total", mean.centre[j], mean_ends, new_ends)
    return results.table([*rows, ("total", *total.texts()), *on_original_scale])


def _together(cases: Cases[Prediction], j: int, level: float) -> str:
    """The table of outcome j's families of intervals, with a column for each family."""
    rows, families = [("case", *FAMILIES.values())], _families(cases, level).values()
    for i in range(len(cases.points)):
        intervals = np.array([family[i, j] for family in families])
        narrowest = np.ptp(intervals, axis=1).min()
        ends = aligned(intervals.ravel().tolist(), narrowest, 6)
        texts = [f"{low} to {high}" for low, high in zip(ends[::2], ends[1::2], strict=True)]
        rows.append((str(i + 1), *texts))
    return results.table(rows)

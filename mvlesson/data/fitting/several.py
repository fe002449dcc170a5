"""Several cases written out: as JSON's values, and as tables to read."""

from collections.abc import Iterator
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
    return {name: getattr(cases, name)(level) for name in FAMILIES}


def as_dict(cases: Cases[Prediction], level: float) -> dict[str, Any]:
    families, (mean, new) = _families(cases, level), cases.total
    return {
        "points": [
            results.as_dict(point, level)
            | {key: ends[i].tolist() for key, ends in families.items()}
            for i, point in enumerate(cases.points)
        ],
        "total": {
            "fitted": mean.centre.tolist(),
            "mean_interval": mean.interval(level).tolist(),
            "prediction_interval": new.interval(level).tolist(),
        },
    }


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
    blocks = [results.heading(model), results.table(where), *_tables(cases, level)]
    return "\n\n".join([*blocks, "\n".join(notes)])


def _tables(cases: Cases[Prediction], level: float) -> Iterator[str]:
    """For each outcome: its intervals one at a time, with their total; and its families."""
    families = np.stack(list(_families(cases, level).values()), axis=2)
    (mean, new), outcomes = cases.total, cases.points[0].model.outcomes
    for j, name in enumerate(outcomes):
        alone, original = [("case", *results.columns(level))], []
        for i, point in enumerate(cases.points, 1):
            answer, *undone = results.answers_for(point, j, level)
            alone.append((str(i), *answer.texts()))
            original += [(f"{i}, as {each.outcome}", *each.texts()) for each in undone]
        ends = (target.interval(level)[j].tolist() for target in (mean, new))
        alone.append(("total", *results.Intervals(name, mean.centre[j], *ends).texts()))
        yield f"{name}, each interval alone\n{results.table([*alone, *original])}"

        together = [("case", *FAMILIES.values())]
        for i, intervals in enumerate(families[:, j], 1):
            texts = aligned(intervals.ravel().tolist(), np.ptp(intervals, axis=1).min(), 6)
            together.append((str(i), *map("{} to {}".format, texts[::2], texts[1::2])))
        yield f"{name}, the {len(cases.points)} cases together\n{results.table(together)}"

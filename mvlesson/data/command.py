"""What `mvlesson predict` does."""

import json
import re
from collections.abc import Collection, Sequence

from mvlesson.data import results
from mvlesson.data.model import fit_table
from mvlesson.data.names import match, one_value_each, quoted
from mvlesson.data.table import read_table
from mvlesson.errors import LessonError
from mvlesson.numeric import quantiles


def predict(
    file: str, formula: str, at: Sequence[str], level: float, as_json: bool, sheet: str | None
) -> tuple[str, list[str]]:
    """The result, and the notes that go beside it."""
    quantiles.checked(level)
    table = read_table(file, sheet)
    try:
        model = fit_table(table, formula)
    except LessonError as refusal:  # the cause may lie in how the file was read
        raise LessonError("\n".join([str(refusal), table.summary, *table.notes])) from None
    pairs = [_split(text, model.predictors) for text in at]
    if any(_runs_on(value, model.predictors) for _, value in pairs):
        raise LessonError("Give each predictor its own --at, as in --at wt=4 --at hp=110.")
    point = model.at(one_value_each(pairs, model.predictors))
    notes = [*table.notes, *model.notes, point.extrapolation]
    if as_json:
        result = json.dumps(results.as_dict(point, level), allow_nan=False)
        return result, [note for note in [*notes, results.no_region(point)] if note]
    return results.as_text(point, level), [note for note in [table.summary, *notes] if note]


def _split(text: str, names: Collection[str]) -> tuple[str, str]:
    """NAME=VALUE, where the name or the value may have an equals sign of its own."""
    pairs = [(text[:i], text[i + 1 :]) for i, sign in enumerate(text) if sign == "="]
    if not pairs:
        raise LessonError(f"--at takes NAME=VALUE, as in --at wt=4, not {quoted(text)}.")
    pairs += [(name.strip()[1:-1], value) for name, value in pairs if name.strip()[:1] == "`"]
    return next((pair for pair in pairs if match(pair[0], names)), pairs[0])


def _runs_on(value: str, names: Collection[str]) -> bool:
    return any(match(name, names) for name in re.findall(r"[,; ]([^,;=]+)=", value))

"""What `mvlesson predict` does."""

import json
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from mvlesson.common.names import find, match, quoted
from mvlesson.common.words import counted, joined
from mvlesson.data.files.choices import COLUMN_CHOICES, Choices, Unanswered, changed
from mvlesson.data.files.formats import contents, read_text
from mvlesson.data.files.reader import read_table
from mvlesson.data.fitting import results, several
from mvlesson.data.fitting.fit import fit_table
from mvlesson.data.fitting.model import Model
from mvlesson.errors import LessonError
from mvlesson.output import is_printout


def predict(
    file: str, formula: str, at: Sequence[str], typed_level: str, as_json: bool, choices: Choices
) -> tuple[str, list[str]]:
    """The result, and the notes that go beside it."""
    level = _level(typed_level)
    model = _fitted(contents(file), formula, choices)
    given = _cases(at, model.predictors)
    notes = [*model.table.notes, *model.notes]
    if len(given) == 1:
        point = model.at(given[0])
        notes.append(point.extrapolation)
        result = results.as_dict(point, level) if as_json else results.as_text(point, level)
    else:
        cases = model.at_each(given)
        point = cases.points[0]
        for i, each in enumerate(cases.points, 1):
            if each.extrapolation:
                notes.append(f"Case {i}: {each.extrapolation}")
        result = several.as_dict(cases, level) if as_json else several.as_text(cases, level)
    if isinstance(result, str):
        notes.insert(0, model.table.summary)
    else:
        notes.append(results.no_region(point))
        result = json.dumps(result, allow_nan=False)
    return result, [note for note in notes if note]


def _fitted(data: bytes, formula: str, choices: Choices) -> Model:
    """The model. A refusal also says how the file was read, since its cause may lie there."""
    account = []
    try:
        table = read_table(data, choices, formula)
        account = [table.summary, *table.notes]
        return fit_table(table, formula)
    except LessonError as refusal:
        if is_printout(read_text(data)):
            raise LessonError("This is regression output. The page /your-data/ reads it.") from None
        cause = refusal.with_flags() if isinstance(refusal, Unanswered) else str(refusal)
        raise LessonError("\n".join([cause, *account])) from None


def _cases(at: Sequence[str], names: Collection[str]) -> list[dict[str, str]]:
    """Each predictor's first value is the first case's, its second the second's, and so on."""
    pairs = [_split(text, names) for text in at]
    if any(_has_another_name(value, names) for _, value in pairs):
        raise LessonError("Give each predictor its own --at, as in --at wt=4 --at hp=110.")
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(find(name, names, "predictor"), []).append(value)
    if len(set(map(len, values.values()))) > 1:
        counts = [f"{counted(len(values[name]), 'value')} for {quoted(name)}" for name in values]
        raise LessonError(
            f"--at gives {joined(counts)}. Each case needs its own --at for every predictor, even "
            "where the value stays the same."
        )
    cases = [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]
    return cases or [{}]


def choices_of(flags: Mapping[str, Any]) -> Choices:
    """The choices that the command's flags stand for. `Answer.flag` goes the other way."""
    choices = {key: flags[key] for key in ("sheet", "cells", "hidden", "separator") if flags[key]}
    if header := flags["header"]:
        choices["header"] = 0 if header == "none" else _whole(header)
    for flag, way in (("keep", "keep"), ("leave_out", "leave-out")):
        for row in " ".join(flags[flag]).replace(",", " ").split():
            choices.setdefault("rows", {})[row] = way
    for flag in (*COLUMN_CHOICES, "not_missing"):
        for text in flags[flag]:
            column, _, value = text.rpartition("=")
            change = _change(flag, value)
            choices = changed(choices, {"columns": {column: change}} if column else change)
    return choices


def _change(flag: str, value: str) -> Choices:
    if flag in ("missing", "not_missing"):
        return {"missing": {value: flag == "missing"}}
    if flag == "century":
        return {flag: _whole(value)}
    return {flag: value}


def _level(typed: str) -> float:
    """The level, read as on the pages. A plain number between 0 and 1 is taken as it is."""
    with suppress(ValueError):
        if 0 < float(typed) < 1:
            return float(typed)
    # These need sympy, which takes longer to load than all the rest of a small fit.
    from mvlesson.reading import Unreadable
    from mvlesson.reading.level import read_level

    try:
        return float(read_level(typed))
    except Unreadable as refusal:
        raise LessonError(f"--level takes a number, as in 95%, 95 or 0.95. {refusal}") from None


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", text):
        raise LessonError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _split(text: str, names: Collection[str]) -> tuple[str, str]:
    """The two sides of NAME=VALUE. Either may hold an equals sign, and the name backticks."""
    pairs = [(text[:i], text[i + 1 :]) for i, sign in enumerate(text) if sign == "="]
    if not pairs:
        raise LessonError(f"--at takes NAME=VALUE, as in --at wt=4, not {quoted(text)}.")
    pairs += [(name.strip()[1:-1], value) for name, value in pairs if name.strip().startswith("`")]
    for name, value in pairs:
        if match(name, names):
            return name, value
    return pairs[0]


def _has_another_name(value: str, names: Collection[str]) -> bool:
    """Whether the value runs on to another predictor, as in wt=4, hp=110."""
    return any(match(name, names) for name in re.findall(r"[,; ]([^,;=]+)=", value))

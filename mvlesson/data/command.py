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
from mvlesson.data.fitting.model import fit_table
from mvlesson.errors import LessonError
from mvlesson.output import is_printout
from mvlesson.reading.level import read_level
from mvlesson.reading.text import Unreadable


def predict(
    file: str, formula: str, at: Sequence[str], typed_level: str, as_json: bool, choices: Choices
) -> tuple[str, list[str]]:
    """The result, and the notes that go beside it."""
    level = _level(typed_level)
    data, account = contents(file), []
    try:
        table = read_table(data, choices, formula)
        account = [table.summary, *table.notes]
        model = fit_table(table, formula)
    except LessonError as refusal:  # the cause may lie in how the file was read
        if is_printout(read_text(data)):
            raise LessonError("This is regression output. The page /your-data/ reads it.") from None
        cause = Unanswered(refusal.questions, True) if isinstance(refusal, Unanswered) else refusal
        raise LessonError("\n".join([str(cause), *account])) from None
    pairs = [_split(text, model.predictors) for text in at]
    if any(_runs_on(value, model.predictors) for _, value in pairs):
        raise LessonError("Give each predictor its own --at, as in --at wt=4 --at hp=110.")
    first, *others = _cases(pairs, model.predictors)
    notes = [*table.notes, *model.notes]
    if others:
        cases = model.at_each([first, *others])
        point, numbered = cases.points[0], enumerate(cases.points, 1)
        notes += [f"Case {i}: {each.extrapolation}" for i, each in numbered if each.extrapolation]
        result = (several.as_dict if as_json else several.as_text)(cases, level)
    else:
        point = model.at(first)
        notes.append(point.extrapolation)
        result = (results.as_dict if as_json else results.as_text)(point, level)
    if isinstance(result, str):
        return result, [note for note in [table.summary, *notes] if note]
    notes.append(results.no_region(point))
    return json.dumps(result, allow_nan=False), [note for note in notes if note]


def _cases(pairs: Sequence[tuple[str, str]], names: Collection[str]) -> list[dict[str, str]]:
    """Each predictor's first value is the first case's, its second the second's, and so on."""
    values: dict[str, list[str]] = {}
    for name, value in pairs:
        values.setdefault(find(name, names, "predictor"), []).append(value)
    if len(set(map(len, values.values()))) > 1:
        counts = [f"{counted(len(each), 'value')} for {quoted(n)}" for n, each in values.items()]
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
    for way in ("keep", "leave_out"):
        for row in ",".join(flags[way]).replace(",", " ").split():
            choices = changed(choices, {"rows": {row: way.replace("_", "-")}})
    for key in (*COLUMN_CHOICES, "not_missing"):
        for text in flags[key]:
            column, _, value = text.rpartition("=")
            change: Choices = {key: _whole(value) if key == "century" else value}
            if key.endswith("missing"):
                change = {"missing": {value: key == "missing"}}
            choices = changed(choices, {"columns": {column: change}} if column else change)
    return choices


def _level(typed: str) -> float:
    """As on the pages, except that a plain number between 0 and 1 is never taken for a slip."""
    with suppress(ValueError):
        if 0 < float(typed) < 1:
            return float(typed)
    try:
        return float(read_level(typed))
    except Unreadable as refusal:
        raise LessonError(f"--level takes a number, as in 95%, 95 or 0.95. {refusal}") from None


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", text):
        raise LessonError(f"{quoted(text)} is not a whole number.")
    return int(text)


def _split(text: str, names: Collection[str]) -> tuple[str, str]:
    """NAME=VALUE, where the name or the value may have an equals sign of its own."""
    pairs = [(text[:i], text[i + 1 :]) for i, sign in enumerate(text) if sign == "="]
    if not pairs:
        raise LessonError(f"--at takes NAME=VALUE, as in --at wt=4, not {quoted(text)}.")
    pairs += [(name.strip()[1:-1], value) for name, value in pairs if name.strip()[:1] == "`"]
    return next((pair for pair in pairs if match(pair[0], names)), pairs[0])


def _runs_on(value: str, names: Collection[str]) -> bool:
    return any(match(name, names) for name in re.findall(r"[,; ]([^,;=]+)=", value))

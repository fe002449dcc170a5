"""A question's givens: single ones, alternatives, sets that go together, and a file's columns."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from pathlib import Path
from textwrap import dedent
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.practice.own import Alternatives
from mvlesson.practice.solver.boxes import Box
from mvlesson.questions import faults as check
from mvlesson.questions.faults import Faults

MOST_ROWS = 200
_COLUMNS = ("x", "y", "X", "Y")  # A file can supply only these givens.


def listed(
    table: dict[str, Any],
    boxes: Mapping[str, Box],
    faults: Faults,
    place: str,
    advice: dict[str, str],
) -> list[Alternatives]:
    """The groups of alternatives, sorted by name so that the file's order does not matter."""
    groups: list[Alternatives] = []
    singly = table.get("givens", {})
    if not isinstance(singly, dict):
        faults.append(f"{place}, givens: Put them under [question.givens], as in n = 10.")
        return []
    faults.unknown(singly, boxes, place, "givens.", advice)
    for name in sorted(singly.keys() & boxes.keys()):
        with faults.at(place, f"givens.{name}"):
            groups.append([{name: text} for text in _alternatives(singly[name], boxes[name])])
    if "together" in table:
        with faults.at(place, "together"):
            sets = check.tables(table["together"], "Start each set with [[question.together]].")
            if any(not each or each.keys() != sets[0].keys() for each in sets):
                raise LessonError("Every set must have the same givens.")
            if twice := sorted(sets[0].keys() & singly.keys()):
                raise LessonError(f"[question.givens] has {joined(twice)} too.")
            faults.unknown(sets[0], boxes, place, "together.", advice)
            groups.append(_together(sets, boxes, faults, place))
    return groups


def _together(
    sets: list[dict[str, Any]], boxes: Mapping[str, Box], faults: Faults, place: str
) -> Alternatives:
    """The text of each given, in each set."""
    group: Alternatives = [{} for _ in sets]
    for name in sorted(sets[0].keys() & boxes.keys()):
        with faults.at(place, f"together.{name}"):
            for texts, each in zip(group, sets, strict=True):
                texts[name] = _given(each[name], boxes[name])
    return group


def _alternatives(value: Any, box: Box) -> list[str]:
    if not isinstance(value, list):
        return [_given(value, box)]
    if not value:
        raise LessonError("The list of alternatives is empty.")
    if box.sort in ("list", "table", "symmetric") and not all(isinstance(v, str) for v in value):
        raise LessonError(
            "A TOML list holds alternatives. Put a row or a matrix in quotes, as in '1, 4' or "
            "'[1 2; 3 4]', and alternatives as in ['1, 4', '1, 6']."
        )
    return [_given(each, box) for each in value]


def _given(value: Any, box: Box) -> str:
    """One value as the text that would be typed in its box."""
    if box.sort == "tick":
        return "yes" if check.tick(value) else ""
    if box.sort == "choice":
        return check.line(value)
    if box.sort == "text":  # Its lines keep their places, so that its columns stay aligned.
        return dedent(check.text(value)).strip("\n").rstrip()
    is_number_or_text = isinstance(value, int | Decimal | str) and not isinstance(value, bool)
    if not is_number_or_text or not str(value).strip():
        raise LessonError("It must be a number, or text in quotes such as '1/3' or '[1 2; 3 4]'.")
    return "\n".join(line.strip() for line in str(value).strip().splitlines())


def from_file(
    table: Any, boxes: Collection[str], folder: Path, faults: Faults, place: str
) -> tuple[dict[str, str], list[list[str]]]:
    """The text of each given, and the table that the student is shown: only the columns named."""
    allowed = [name for name in _COLUMNS if name in boxes]
    if not isinstance(table, dict) or not table.keys() & set(allowed):
        how = "as in data = { file = 'loaves.csv', x = 'hours', y = 'height' }"
        kinds = "" if allowed else " Its kind must be line-data or matrix-data."
        faults.append(f"{place}, data: Name a file and its columns, {how}.{kinds}")
        return {}, []
    faults.unknown(table, ["file", *allowed], place, "data.")
    # Only here, on the lecturer's computer, is pandas needed.
    from mvlesson.questions.columns import DataFile

    file, givens = None, {}
    shown: dict[str, list[str]] = {}
    with faults.at(place, "data.file"):
        file = DataFile(folder / check.text(table.get("file")), MOST_ROWS)
    if file is None:
        return {}, []
    for name in allowed:
        if name not in table:
            continue
        is_matrix = name in ("X", "Y")
        headings = table[name]
        if not (is_matrix and isinstance(headings, list) and headings):
            headings = [headings]
        with faults.at(place, f"data.{name}"):
            columns = dict(file.column(check.text(heading)) for heading in headings)
            rows = [" ".join(row) for row in zip(*columns.values(), strict=True)]
            givens[name] = "\n".join(rows) if is_matrix else " ".join(rows)
            shown |= columns
    cases = [list(row) for row in zip(*shown.values(), strict=True)]
    return givens, [list(shown), *cases]


def named_in(formulas: Collection[str]) -> set[str]:
    """Every word in these formulas that could be the name of a given."""
    return {word for formula in formulas for word in re.findall(r"[A-Za-z]\w*", formula, re.ASCII)}

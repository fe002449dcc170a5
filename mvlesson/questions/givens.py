"""A question's givens: single ones, alternatives, sets that go together, and a file's columns."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.practice.own import Alternatives
from mvlesson.practice.solver.boxes import Box
from mvlesson.questions import faults as check
from mvlesson.questions.faults import Faults

MOST_ROWS = 200
_COLUMNS = ("x", "y", "X", "Y")  # the givens that a file can supply


def listed(
    table: dict[str, Any],
    boxes: Mapping[str, Box],
    faults: Faults,
    place: str,
    advice: dict[str, str],
) -> list[Alternatives]:
    """In the order of their names, so that the order of the file's lines does not matter."""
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
            if any(each.keys() != sets[0].keys() or not each for each in sets):
                raise LessonError("Every set must have the same givens.")
            if twice := sorted(sets[0].keys() & singly.keys()):
                raise LessonError(f"[question.givens] has {joined(twice)} too.")
            faults.unknown(sets[0], boxes, place, "together.", advice)
            groups.append([{} for _ in sets])
            for name in sorted(sets[0].keys() & boxes.keys()):
                with faults.at(place, f"together.{name}"):
                    for texts, each in zip(groups[-1], sets, strict=True):
                        texts[name] = _given(each[name], boxes[name])
    return groups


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
    if box.sort == "tick":
        return "yes" * check.tick(value)
    if (
        isinstance(value, bool)
        or not isinstance(value, int | Decimal | str)
        or not str(value).strip()
    ):
        raise LessonError("It must be a number, or text in quotes such as '1/3' or '[1 2; 3 4]'.")
    return "\n".join(line.strip() for line in str(value).strip().splitlines())


def from_file(
    table: Any, boxes: Collection[str], folder: Path, faults: Faults, place: str
) -> tuple[dict[str, str], list[list[str]]]:
    """The text of each given, and the table that the student is shown: only the columns named."""
    allowed = [name for name in _COLUMNS if name in boxes]
    if not isinstance(table, dict) or not table.keys() & set(allowed):
        how = "as in data = { file = 'loaves.csv', x = 'hours', y = 'height' }"
        kinds = " Its kind must be line-data or matrix-data." * (not allowed)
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
    for name in (name for name in allowed if name in table):
        with faults.at(place, f"data.{name}"):
            is_several = isinstance(table[name], list) and table[name] and name.isupper()
            headings = table[name] if is_several else [table[name]]
            columns = dict(file.column(check.text(heading)) for heading in headings)
            rows = zip(*columns.values(), strict=True)
            givens[name] = ("\n" if name.isupper() else " ").join(" ".join(row) for row in rows)
            shown |= columns
    return givens, [list(shown), *map(list, zip(*shown.values(), strict=True))]


def named_in(formulas: Collection[str]) -> set[str]:
    """A given of the lecturer's own must be in a formula, so that a mistyped one is noticed."""
    return {word for formula in formulas for word in re.findall(r"[A-Za-z]\w*", formula, re.ASCII)}

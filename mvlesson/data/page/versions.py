"""Carries the visitor's work over to a new version of a file, such as a paste with a typo mended.

The server may no longer have the old version. So each source's notes hold short digests: of its
first lines, to tell a new version from another file with the same name, and of each corrected row,
to find that row again.
"""

import copy
import io
import re
from collections.abc import Iterable, Iterator
from hashlib import blake2s
from itertools import islice
from typing import Any

from mvlesson.common.names import quoted
from mvlesson.data import read_table
from mvlesson.data.files import formats
from mvlesson.data.page.work import EXAMPLES, Work
from mvlesson.errors import LessonError

_SAMPLED_LINES = 24
_INHERITED = ("sheet", "choices", "headers", "corrections", "grid", "column", "rows")


def remember(work: Work, data: bytes) -> None:
    """Notes what a later version will be compared with."""
    own = work.own
    own["name"] = work.name
    if not own["text"]:
        return
    if "sample" not in own:
        own["sample"] = _sample(data, _SAMPLED_LINES)
    corrected = work.corrections.choices.get("rows", {})
    known = own.get("lines", {})
    if unknown := {int(row) for row in corrected if row not in known}:
        for number, line in enumerate(islice(_rows(data), max(unknown)), start=1):
            if number in unknown:
                known[str(number)] = _digest(line)
    own["lines"] = {row: known.get(row, "") for row in corrected}


def inherit(work: Work, data: bytes) -> None:
    """Starts a new source with the work on its last version, if it has one."""
    if work.id in EXAMPLES:
        return
    namesakes = [id for id in work.others() if id not in EXAMPLES and work.name_of(id) == work.name]
    for id in namesakes:
        earlier = work.sources[id]
        if _is_version(earlier, data):
            work.take_boxes_of(id)
            _copy_corrections(earlier, work.own, data)
            work.own["seeks_formula"] = not work.typed.get("formula")
            if _is_corrected(earlier) and not work.own["lapsed"]:  # Those are asked about.
                work.own["remark"] = "Your corrections to the last version are carried over."
            return
    work.own["seeks_formula"] = True
    if namesakes and _is_corrected(work.sources[namesakes[0]]):
        work.own["remark"] = (
            f"This differs too much from the last {quoted(work.name)} to take over your "
            "corrections to that."
        )


def _is_corrected(own: dict[str, Any]) -> bool:
    for choices in own.get("choices", {}).values():
        if any(value != {} for key, value in choices.items() if key != "sheet"):
            return True
    is_grid_checked = own.get("grid", {}).get("is_checked")
    return bool(own.get("corrections") or own.get("lapsed") or is_grid_checked)


def _is_version(earlier: dict[str, Any], data: bytes) -> bool:
    """A text is a version of another if it has at least half of that one's first lines.

    Any other file must have half of the other's columns, and each sheet that was corrected.
    """
    is_text = formats.kind_of(data) == "text"
    if earlier.get("text") != is_text:
        return False
    if is_text:
        return _has_half(earlier.get("sample", []), _sample(data, 4 * _SAMPLED_LINES))
    try:
        table = read_table(data)
    except LessonError:
        return False
    names = [*table.columns, *(name for block in table.blocks for name in block.names)]
    has_the_sheets = set(earlier.get("choices", {})) <= {"", *table.sheets}
    return has_the_sheets and _has_half(earlier.get("names", []), names)


def _has_half(wanted: list[str], found: list[str]) -> bool:
    shared = set(wanted) & set(found)
    return bool(shared) and len(shared) >= len(set(wanted)) / 2


def _copy_corrections(earlier: dict[str, Any], own: dict[str, Any], data: bytes) -> None:
    """A correction to a row follows that row's text. If the row cannot be found, it lapses."""
    own |= copy.deepcopy({key: earlier[key] for key in _INHERITED if key in earlier})
    if earlier.get("is_kind_chosen"):
        own |= {"kind": earlier["kind"], "is_kind_chosen": True}

    corrections = list(earlier.get("lapsed", []))
    for sheet, choices in own.get("choices", {}).items():
        for row, way in choices.pop("rows", {}).items():
            line = earlier.get("lines", {}).get(row, "")
            corrections.append({"sheet": sheet, "row": row, "way": way, "line": line})
    places = _places(data, {each["line"] for each in corrections} - {""})
    own["lapsed"] = []
    for each in corrections:
        rows = places.get(each["line"], [])
        if each["row"] in rows:
            rows = [each["row"]]
        if len(rows) == 1:
            own["choices"][each["sheet"]].setdefault("rows", {})[rows[0]] = each["way"]
        else:
            own["lapsed"].append(each)


def _places(data: bytes, digests: set[str]) -> dict[str, list[str]]:
    """Returns the numbers of the rows that have each digest."""
    places: dict[str, list[str]] = {}
    if digests:
        for number, line in enumerate(_rows(data), start=1):
            if (digest := _digest(line)) in digests:
                places.setdefault(digest, []).append(str(number))
    return places


def _rows(data: bytes) -> Iterator[bytes]:
    """Yields lines for as long as each is one row. A line with an open quotation may not be."""
    for line in io.BytesIO(data):
        if line.count(b'"') % 2:
            return
        yield line


def _sample(data: bytes, count: int) -> list[str]:
    """Returns digests of the first lines with figures. Unrelated files share lines of words."""
    first_lines: Iterable[bytes] = data[: 2**20].splitlines()
    with_figures = (line for line in first_lines if re.search(rb"\d", line))
    return [_digest(line) for line in islice(with_figures, count)]


def _digest(line: bytes) -> str:
    return blake2s(line.strip(b"\r\n\0 "), digest_size=6).hexdigest()

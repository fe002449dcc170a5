"""The formula under a picture: its numbers follow the slider, and its terms light their parts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import escape

from mvlesson.common.words import minus
from mvlesson.figures.stage import Panel

_TOKEN = re.compile(r"(\[[\w-]+\||\]|√\{|\}|<\w+>)")
_TERM = re.compile(r"\[(?P<part>[\w-]+)\|")
_SLOT = re.compile(r"<(?P<name>\w+)>")
_CLOSING = {"]": "</button>", "}": "</span></span>"}
# A line may break only after a colon, or before = or ±. These are all its other spaces.
_HELD_SPACE = re.compile(r"(?<!:) (?![=±] )")
_COLOURS = {"mean": "mv-mean", "new": "mv-new", "noise": "mv-new"}


@dataclass(frozen=True)
class Line:
    """HTML in pieces. In frame i, `values[k][i]` goes between piece k and the next."""

    pieces: list[str]
    values: list[list[str]]
    parts: list[str]


def formula(*lines: str, **values: Any) -> list[Line]:
    """Lines of plain text, for `Scrubber.show` or `picture`.

    `[part|text]` is a term that lights what a pen drew as that part, and `√{…}` is a root.
    `<name>` is a value: one text, or for each frame a text or a matrix.
    """
    return [_line(text, values) for text in lines]


def _line(text: str, values: Mapping[str, Any]) -> Line:
    line = Line(pieces=[""], values=[], parts=[])
    awaited: list[str] = []  # the brackets that will close what is open, the innermost last
    for token in _TOKEN.split(_HELD_SPACE.sub("\xa0", text)):
        if awaited and token == awaited[-1]:
            line.pieces[-1] += _CLOSING[awaited.pop()]
        elif token == "√{":
            awaited.append("}")
            line.pieces[-1] += '<span class="mv-radical">√<span class="mv-root">'
        elif term := _TERM.fullmatch(token):
            if "]" in awaited:
                raise ValueError(f"A term cannot hold another term: {text}")
            awaited.append("]")
            line.parts.append(term["part"])
            line.pieces[-1] += _button(term["part"])
        elif slot := _SLOT.fullmatch(token):
            if slot["name"] not in values:
                raise ValueError(f"The formula has no value for {token}.")
            _add_value(line, values[slot["name"]])
        else:
            line.pieces[-1] += str(escape(token))
    if awaited:
        raise ValueError(f"A {awaited[-1]} is missing: {text}")
    return line


def _button(part: str) -> str:
    """Returns the opening tag of a term that lights this part."""
    classes = f"mv-lights {_COLOURS.get(part, '')}".strip()
    return f'<button type="button" class="{classes}" data-part="{part}" aria-pressed="false">'


def _add_value(line: Line, value: Any) -> None:
    """One text is the same in every frame. Anything else has an entry for each frame."""
    if isinstance(value, str):
        line.pieces[-1] += _written(value)
    else:
        line.values.append([_written(each) for each in value])
        line.pieces[-1] += '<span class="mv-slot">'
        line.pieces.append("</span>")


def _written(value: Any) -> str:
    """Returns a text or a matrix as HTML."""
    if np.ndim(value) < 2:
        return str(escape(value))
    rows = [[minus(f"{entry:z.2f}") for entry in row] for row in np.asarray(value, dtype=float)]
    spoken = "; ".join(", ".join(row) for row in rows)
    cells = "".join(f"<span>{cell}</span>" for row in rows for cell in row)
    return (
        f'<span class="mv-entries" role="img" aria-label="the matrix with rows {spoken}" '
        f'style="--columns: {len(rows[0])}">{cells}</span>'
    )


def fitted_to(panels: Sequence[Panel], lines: Sequence[Line]) -> list[dict[str, Any]]:
    """Returns the lines as scrubber.js reads them, after checking them against these pictures."""
    drawn = "".join(svg for panel in panels for svg in (panel.background, *panel.frames))
    named = set(" ".join(re.findall(r'data-part="([^"]*)"', drawn)).split())
    for line in lines:
        if missing := set(line.parts) - named:
            raise ValueError(f"No picture has the part {min(missing)!r}.")
        if any(len(each) != len(panels[0].frames) for each in line.values):
            raise ValueError("A formula needs one value for each frame.")
    return [{"pieces": line.pieces, "values": line.values} for line in lines]

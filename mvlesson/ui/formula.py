"""The formula under a picture: its numbers follow the slider, and its terms light their parts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from mvlesson.common.words import minus
from mvlesson.figures.stage import Panel

_TOKEN = re.compile(r"(\[[\w-]+\||\]|√\{|\}|<\w+>)")
_HELD_SPACE = re.compile(r"(?<!:) (?![=±] )")  # a line breaks only at its other spaces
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
    pieces, changing, parts = [""], [], []
    awaited: list[str] = []  # the brackets that will close what is open
    for k, token in enumerate(_TOKEN.split(_HELD_SPACE.sub("\xa0", text))):
        if k % 2 == 0 or (token in "]}" and awaited[-1:] != [token]):
            pieces[-1] += str(escape(token))
        elif token in "]}":
            pieces[-1] += "</button>" if awaited.pop() == "]" else "</span></span>"
        elif token == "√{":
            awaited.append("}")
            pieces[-1] += '<span class="mv-radical">√<span class="mv-root">'
        elif token.startswith("["):
            if "]" in awaited:
                raise ValueError(f"A term cannot hold another term: {text}")
            awaited.append("]")
            parts.append(part := token[1:-1])
            classes = f"mv-lights {_COLOURS.get(part, '')}".strip()
            pieces[-1] += (
                f'<button type="button" class="{classes}" data-part="{part}" aria-pressed="false">'
            )
        elif token[1:-1] not in values:
            raise ValueError(f"The formula has no value for {token}.")
        elif isinstance(value := values[token[1:-1]], str):
            pieces[-1] += _written(value)
        else:
            changing.append([_written(each) for each in value])
            pieces[-1] += '<span class="mv-slot">'
            pieces.append("</span>")
    if awaited:
        raise ValueError(f"A {awaited[-1]} is missing: {text}")
    return Line(pieces, changing, parts)


def _written(value: Any) -> str:
    if np.ndim(value) < 2:
        return str(escape(value))
    rows = [[minus(f"{entry:z.2f}") for entry in row] for row in np.asarray(value, dtype=float)]
    cells = Markup().join(Markup("<span>{}</span>").format(cell) for row in rows for cell in row)
    matrix = Markup(
        '<span class="mv-entries" role="img" aria-label="the matrix with rows {}" '
        'style="--columns: {}">{}</span>'
    )
    return str(matrix.format("; ".join(map(", ".join, rows)), len(rows[0]), cells))


def fitted_to(panels: Sequence[Panel], lines: Sequence[Line]) -> list[dict[str, Any]]:
    """The lines as scrubber.js reads them, if these pictures have their parts and frames."""
    drawn = "".join(svg for panel in panels for svg in (panel.background, *panel.frames))
    named = set(" ".join(re.findall(r'data-part="([^"]*)"', drawn)).split())
    for line in lines:
        if missing := set(line.parts) - named:
            raise ValueError(f"No picture has the part {min(missing)!r}.")
        if any(len(each) != len(panels[0].frames) for each in line.values):
            raise ValueError("A formula needs one value for each frame.")
    return [{"pieces": line.pieces, "values": line.values} for line in lines]

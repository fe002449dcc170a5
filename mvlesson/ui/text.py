r"""Prose. In mathematics, \mean{…} and \new{…} take the pictures' two colours."""

import os
import re
from functools import lru_cache
from html import escape
from inspect import cleandoc
from typing import Any, Literal

import marimo as mo
import numpy as np
import sympy as sp

from mvlesson import exact
from mvlesson.figures.style import COLOURS
from mvlesson.numeric import typeset

STATIC = "MVLESSON_STATIC"  # set while the static site is written


def live() -> bool:
    """False on the static site, where no Python answers the controls."""
    return not os.environ.get(STATIC)


def md(text: str, **values: Any) -> mo.Html:
    """The course's own Markdown, rendered once for all visitors.

    `<name>` stands for a value. Text goes in as it is; a number or matrix goes in as TeX.
    """
    return mo.Html(_remembered(_filled(text, values)))


def private_md(text: str, **values: Any) -> mo.Html:
    """As `md`, for text that depends on what a visitor entered, and so must not be kept."""
    return mo.Html(_rendered(_filled(text, values)))


def section(title: str, anchor: str, text: str = "", **values: Any) -> mo.Html:
    """A heading that links can point to, and its first paragraphs."""
    return mo.Html(f'<h2 class="mv-section" id="{anchor}">{title}</h2>{md(text, **values).text}')


def box(
    kind: Literal["theorem", "takeaway", "caution"],
    title: str,
    text: str,
    anchor: str = "",
    **values: Any,
) -> mo.Html:
    return mo.Html(
        f'<div class="mv-box mv-{kind}"{anchored(anchor)}><div class="mv-label">{title}</div>'
        f"{md(text, **values).text}</div>"
    )


def reveal(prompt: str, *content: mo.Html) -> mo.Html:
    """Hidden until asked for. Needs no Python."""
    inside = "".join(part.text for part in content)
    return mo.Html(
        f'<details class="mv-reveal"><summary>{escape(prompt)}</summary>{inside}</details>'
    )


def anchored(anchor: str) -> str:
    return anchor and f' id="{anchor}"'


def _filled(text: str, values: dict[str, Any]) -> str:
    def slot(match: re.Match[str]) -> str:
        value = values.get(match[1], match[0])
        if isinstance(value, sp.Basic):
            return exact.tex(value)
        return typeset.tex(value, 4) if isinstance(value, float | np.ndarray) else str(value)

    return re.sub(r"<(\w+)>", slot, cleandoc(text)) if values else text


def _rendered(text: str) -> str:
    coloured = re.sub(r"\\(mean|new)\{", lambda m: rf"\textcolor{{{COLOURS[m[1]]}}}{{", text)
    return f'<div class="mv-text">{mo.md(coloured).text}</div>' if text.strip() else ""


_remembered = lru_cache(maxsize=4096)(_rendered)

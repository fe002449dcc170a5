"""Prose. `markup/prose.py` says what its Markdown may hold."""

import os
import re
import zlib
from functools import lru_cache
from inspect import cleandoc
from typing import Any, Literal

import marimo as mo
import numpy as np
import sympy as sp
from markupsafe import Markup

from mvlesson import exact
from mvlesson.exact.steps import exactly
from mvlesson.markup import markdown, render
from mvlesson.numeric import typeset
from mvlesson.ui.current import current

STATIC = "MVLESSON_STATIC"  # set while a light page is drawn


def live() -> bool:
    """False on a light page, where no Python answers the controls."""
    return not os.environ.get(STATIC)


def output(html: Markup) -> mo.Html:
    """A cell's output. Its `text` is a plain string, as marimo expects."""
    return mo.Html(current().unlinked(str(html)))


def id_of(text: str) -> str:
    """Returns an id that is the same for every visitor, until the text changes."""
    return f"{zlib.crc32(text.encode()):x}"


def md(text: str, **values: Any) -> mo.Html:
    """The course's own Markdown: it may hold HTML.

    `<name>` stands for a value. Text goes in as it is; a number or matrix goes in as TeX.
    """
    return output(_remembered(filled(text, values), html=True))


def section(title: str, anchor: str, text: str = "", **values: Any) -> mo.Html:
    """A heading that links can point to, and its first paragraphs."""
    return output(render("section.html", title=title, anchor=anchor, text=filled(text, values)))


def headed(title: str, anchor: str, shown: mo.Html) -> mo.Html:
    """A heading and an output, such as a guess, on one slide."""
    return mo.Html(section(title, anchor).text + shown.text)


def box(
    kind: Literal["theorem", "takeaway", "caution"],
    title: str,
    text: str,
    anchor: str = "",
    **values: Any,
) -> mo.Html:
    text = filled(text, values)
    return output(render("box.html", kind=kind, title=title, anchor=anchor, text=text))


def reveal(prompt: str, *content: mo.Html) -> mo.Html:
    """A fold, which hides its content until it is pressed. It needs no Python."""
    parts = [Markup(part.text) for part in content]
    return output(render("reveal.html", prompt=prompt, content=parts))


def going_further(summary: str) -> mo.Html:
    """Folds every later cell but the footer. `summary` is one line on what they hold."""
    return output(render("further.html", summary=summary))


def filled(text: str, values: dict[str, Any]) -> str:
    """Markdown with a value in place of each `<name>`."""

    def slot(match: re.Match[str]) -> str:
        value = values.get(match[1], match[0])
        if isinstance(value, sp.Basic | sp.MatrixBase):
            return exact.tex(exactly(value))
        if isinstance(value, float | np.ndarray):
            return typeset.tex(value, 4)
        return str(value)

    if not values:
        return text
    return re.sub(r"<(\w+)>", slot, cleandoc(text))


_remembered = lru_cache(maxsize=4096)(markdown)

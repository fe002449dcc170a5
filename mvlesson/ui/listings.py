"""Code, one press away. A lesson's R listing prints the same numbers as the numpy one before it."""

import inspect
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import marimo as mo
import numpy as np
from markupsafe import Markup

from mvlesson.common import listings
from mvlesson.common.remembering import shared
from mvlesson.markup import markdown, render
from mvlesson.ui.text import id_of, live


class Listing(mo.Html):
    """A program in a fold. It keeps its source and output, so that tests can run it and compare."""

    def __init__(self, title: str, language: str, source: str, printed: str = "") -> None:
        self.title, self.language, self.source, self.printed = title, language, source, printed
        self.code = _highlighted(language, source)
        runs = language == "python" and not live()  # A student's edit runs only in their browser.
        self.runnable = id_of(source) if runs else ""
        super().__init__(str(render("listings.html", listings=[self])))


class Listings(mo.Html):
    """One calculation in several languages, as tabs. All are closed at first."""

    def __init__(self, *listings: Listing) -> None:
        self.listings = listings
        super().__init__(str(render("listings.html", listings=listings)))


def numpy_listing(source: str, title: str = "In numpy", **givens: Any) -> Listing:
    """A whole program, with a number or a nested list for each `<name>`, and what it prints."""
    program = _filled(source, givens, "[{}]", "[{}]")
    return Listing(title, "python", program, shared(listings.printed, program))


def r_listing(source: str, title: str = "In R", **givens: Any) -> Listing:
    """A whole program, with a number, `c(…)` or `rbind(…)` for each `<name>`."""
    return Listing(title, "r", _filled(source, givens, "c({})", "rbind({})"))


def source_fold(prompt: str, source: str, badge: str = "") -> Markup:
    """A fold with the code of a cell, and a `badge` that says what that code has verified."""
    if not source and not badge:
        return Markup()
    code = _cell(source) if source else ""
    return render("source.html", prompt=prompt, code=code, badge=badge)


def _highlighted(language: str, source: str) -> Markup:
    return markdown(f"``````{language}\n{source}\n``````")


@lru_cache(maxsize=256)  # a cell's code is the same wherever its slider is
def _cell(source: str) -> Markup:
    return _highlighted("python", source)


def _filled(source: str, givens: Mapping[str, Any], vector: str, matrix: str) -> str:
    """Writes each given into the source, in the language's own form of a `vector` or `matrix`.

    Only numbers go in. A matrix of one row or one column goes in as a vector.
    """

    def literal(array: np.ndarray) -> str:
        if array.ndim == 0:
            return repr(array.item() + 0.0).removesuffix(".0")
        form = vector if array.ndim == 1 else matrix
        return form.format(", ".join(map(literal, array)))

    def slot(match: re.Match[str]) -> str:
        return literal(np.array(givens[match[1]], dtype=float).squeeze())

    return re.sub(r"<(\w+)>", slot, inspect.cleandoc(source))

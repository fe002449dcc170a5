"""A parsed answer as TeX, to show how it was read. No typed text passes through but digits."""

import re
from collections.abc import Sequence
from typing import Any

from lark import Token

from mvlesson.exact.notation import symbol
from mvlesson.exact.typeset import pmatrix
from mvlesson.reading.grammar import signed_factors
from mvlesson.reading.layouts import LAYOUTS, Labelled, arrange, matrix_of, unlabelled
from mvlesson.reading.tables import Table
from mvlesson.reading.text import Unreadable

Shown = Any  # TeX, or a Table of it

_TIMES = {"*": r" \times ", "@": " @ ", "⊗": r" \otimes ", "": " "}

# The start of a factor that needs a times sign before it: a digit, a fraction, or one of those in
# brackets, which would otherwise look like a note.
_NUMERIC = re.compile(r"\d|\\frac|(?:\(|\{\\left\()-?(?:[\d.]+(?:\\%)?\)|\\frac)")


class _Bracketed(str):
    """TeX in brackets, which remembers what is inside them."""

    inside: str


def tex(shown: Shown) -> str:
    if isinstance(shown, str):
        return shown
    return pmatrix(map(bare, row) for row in shown.rows)


def bare(shown: Shown) -> str:
    """Its TeX without the outer brackets, for places where the layout does the grouping."""
    return shown.inside if isinstance(shown, _Bracketed) else tex(shown)


def _bracketed(inside: str) -> str:
    is_tall = any(command in inside for command in (r"\frac", r"\begin", r"\sqrt"))
    bracketed = _Bracketed(rf"{{\left({inside}\right)}}" if is_tall else f"({inside})")
    bracketed.inside = inside
    return bracketed


def _base(shown: Shown) -> str:
    """Its TeX, with brackets if it needs them to take a superscript."""
    text = tex(shown)
    has_brackets = isinstance(shown, _Bracketed | Table)
    if not has_brackets and ("^" in text or "frac" in text):
        return _bracketed(text)
    return text


class Echo:
    """The TeX of each rule of the grammar, from its parts' TeX. `grammar.fold` calls these."""

    def number(self, token: Token) -> str:
        if " " in token:  # It is a whole number and a fraction, as in 1 1/4.
            whole, top, bottom = re.split("[ /]", token)
            return _bracketed(rf"{whole} + \frac{{{top}}}{{{bottom}}}")
        digits, _, exponent = token.lower().partition("e")
        if digits.startswith("."):
            digits = "0" + digits
        digits = digits.rstrip(".")
        if exponent:
            return _bracketed(rf"{digits} \times 10^{{{int(exponent)}}}")
        return digits

    def name(self, token: Token) -> str:
        return _bracketed(symbol(token)) if token in ("XtX", "XtY") else symbol(token)

    def listed(self, rule: str, items: Sequence[Shown]) -> Shown:
        try:
            return arrange(rule, items)
        except Unreadable:  # Some rows are given by name, so their lengths cannot be seen.
            return arrange(rule, [tex(item) for item in items])

    def cell(self, place: Token, value: Shown) -> Shown:
        return value

    def group(self, bracket: Token, inside: Shown) -> Shown:
        if isinstance(inside, _Bracketed | Table) or (inside.isalnum() and bracket == "{"):
            return inside
        return _bracketed(inside)

    def keyword(self, label: Token, value: Shown) -> Labelled:
        return Labelled(label.rstrip("= "), value)

    def around(self, centre: Shown, half: Shown) -> str:
        return rf"{tex(centre)} \pm {tex(half)}"

    def sign(self, sign: Token, value: Shown) -> str:
        return sign + tex(value)

    def percent(self, value: Shown) -> str:
        return tex(value) + r"\%"

    def transposed(self, value: Shown) -> str:
        return rf"{_base(value)}^{{\top}}"

    def fraction(self, top: Shown, bottom: Shown) -> str:
        return rf"\frac{{{bare(top)}}}{{{bare(bottom)}}}"

    def root(self, value: Shown) -> str:
        return rf"\sqrt{{{bare(value)}}}"

    def inverse(self, value: Shown) -> str:
        return self.raised(value, "-1")

    def raised(self, base: Shown, exponent: Shown) -> str:
        return f"{_base(base)}^{{{bare(exponent)}}}"

    def sum(self, *items: Shown) -> str:
        return " ".join(map(tex, items))

    def product(self, first: Shown, *rest: Shown) -> Shown:
        """A division is shown as a fraction of the two factors beside it, so its reach is seen."""
        factors, signs = [first], [""]
        for sign, factor in signed_factors(rest):
            if sign == "/":
                factors[-1] = self.fraction(factors[-1], factor)
                continue
            if tex(factor).startswith(("-", "+")):
                factor = _bracketed(tex(factor))
            if not sign and _NUMERIC.match(tex(factor)):
                sign = "*"
            factors.append(factor)
            signs.append(_TIMES[sign])
        if len(factors) == 1:
            return factors[0]
        return "".join(sign + tex(factor) for sign, factor in zip(signs, factors, strict=True))

    def call(self, word: Token, bracket: Token, *arguments: Any) -> Shown:
        if word in LAYOUTS:
            try:
                table = matrix_of(word, arguments)
                return _bracketed(table.rows[0][0]) if table.size == 1 else table
            except Unreadable:  # The entries are given by name, so the call itself is shown.
                pass
        if word == "solve" and len(arguments) == 1 and not isinstance(arguments[0], Labelled):
            return self.inverse(arguments[0])
        listed = ", ".join(bare(unlabelled(argument)) for argument in arguments)
        return rf"\operatorname{{{word}}}{_bracketed(listed)}"

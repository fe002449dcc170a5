"""Arithmetic on columns, such as log(hp) or I(wt^2): a small tree that is never run as code."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from mvlesson.common.names import quoted
from mvlesson.data import limits
from mvlesson.data.numerals import plain
from mvlesson.errors import LessonError

FUNCTIONS = {"log": np.log, "log2": np.log2, "log10": np.log10, "sqrt": np.sqrt, "exp": np.exp}
INVERSES: dict[str, Callable[[Any], Any]] = {
    "log": np.exp,
    "log2": np.exp2,
    "log10": lambda y: np.power(10.0, y),
    "sqrt": lambda y: np.square(np.maximum(y, 0)),
}
_OPERATIONS: dict[str, Callable[..., Any]] = FUNCTIONS | {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
    "scale": lambda x, centre, spread: (x - centre) / spread,
}
# An operator with a higher number binds more tightly. A name or a call binds most tightly of all.
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}
_TIGHTEST = 5
Language = Literal["label", "R", "numpy"]
NAME = r"(?:[^\W\d]|\.(?=[^\W\d]|\.))[\w.]*"


@dataclass(frozen=True)
class Expr:
    """One node of the tree.

    `op` is an operator, a function, "column", "number", "factor", "poly", "raw" for a raw
    polynomial, or "basis" for one column of an orthogonal polynomial.
    """

    op: str
    args: tuple["Expr", ...] = ()
    value: Any = None  # a column's name; a number; a polynomial's degree; scale()'s two flags

    def walk(self) -> Iterator["Expr"]:
        yield self
        for argument in self.args:
            yield from argument.walk()

    @property
    def columns(self) -> list[str]:
        names = (node.value for node in self.walk() if node.op in ("column", "factor"))
        return list(dict.fromkeys(names))

    def evaluate(self, data: Mapping[str, Any]) -> Any:
        """Returns the values, with NaN or infinity where the arithmetic has no answer."""
        if self.op == "column":
            return data[self.value]
        if self.op == "number":
            return np.float64(self.value)
        with np.errstate(all="ignore"):
            return _OPERATIONS[self.op](*(argument.evaluate(data) for argument in self.args))

    def measured(self, data: Mapping[str, Any]) -> "Expr":
        """Returns the tree with each scale(x) as scale(x, centre, spread).

        As in R, these come from every row that has x, even one that the fit leaves out.
        """
        args = tuple(argument.measured(data) for argument in self.args)
        if self.op == "scale":
            x = args[0].evaluate(data)
            x = x[np.isfinite(x)]
            centred, scaled = self.value
            if len(x) < 2 or not np.ptp(x):
                raise LessonError(f"{quoted(self)} needs at least two different values.")
            centre = x.mean() if centred else 0
            spread = np.linalg.norm(x - centre) / np.sqrt(len(x) - 1) if scaled else 1
            args += (number(centre), number(spread))
        return replace(self, args=args)

    def powers(self) -> dict["Expr", int]:
        """Returns each base's whole exponent: x^2 * log(z) is {x: 2, log(z): 1}."""
        if self.op == "*":
            left, right = (argument.powers() for argument in self.args)
            return {base: left.get(base, 0) + right.get(base, 0) for base in left | right}
        if self.op == "^" and self.args[1].op == "number":
            k, powers = self.args[1].value, self.args[0].powers()
            if k >= 1 and k % 1 == 0 and k * max(powers.values()) <= limits.DEGREE:
                return {base: power * int(k) for base, power in powers.items()}
        return {self: 1}

    def write(self, column: Callable[[str], str], language: Language = "label") -> str:
        """Returns the arithmetic as a label or as code. `column` spells each column's name."""
        parts = [argument.write(column, language) for argument in self.args]
        match self.op:
            case "column":
                return column(self.value)
            case "number":
                return plain(self.value) if self.value >= 0 else f"({plain(self.value)})"
            case "factor":
                return f"factor({column(self.value)})"
            case "poly":
                return f"poly({parts[0]}, {self.value})"
            case "raw":
                return f"poly({parts[0]}, {self.value}, raw = TRUE)"
            case "scale":
                return self._write_scale(parts, language)
            case function if function in FUNCTIONS:
                module = "np." if language == "numpy" else ""
                return f"{module}{function}({parts[0]})"
        return self._write_operator(parts, language)

    def _write_scale(self, parts: list[str], language: Language) -> str:
        if language != "label":
            x, centre, spread = parts
            return f"(({x} - {centre}) / {spread})"
        arguments = [parts[0]]
        for flag, is_on in zip(("center", "scale"), self.value, strict=True):
            if not is_on:
                arguments.append(f"{flag} = FALSE")
        return f"scale({', '.join(arguments)})"

    def _write_operator(self, parts: list[str], language: Language) -> str:
        operands = []
        for i, (argument, part) in enumerate(zip(self.args, parts, strict=True)):
            inner, outer = _BINDING.get(argument.op, _TIGHTEST), _BINDING[self.op]
            reads_from_left = i == 0 and self.op in ("+", "-", "*", "/")  # as a - b - c does
            needs_brackets = inner < outer or (inner == outer and not reads_from_left)
            operands.append(f"({part})" if needs_brackets else part)
        if self.op == "negative":
            return f"-{operands[0]}"
        if self.op == "^":
            sign = " ** " if language == "numpy" else "^"
            return sign.join(operands)
        return f" {self.op} ".join(operands)

    def in_formula(self, column: Callable[[str], str], language: Language = "label") -> str:
        """Returns what `write` does, but with arithmetic inside I(), as a formula needs it."""
        text = self.write(column, language)
        is_arithmetic = self.op in _BINDING or (self.op == "scale" and language != "label")
        return f"I({text})" if is_arithmetic else text

    def __str__(self) -> str:
        return self.in_formula(str)


def column(name: str) -> Expr:
    return Expr("column", value=name)


def number(value: float) -> Expr:
    return Expr("number", value=float(value))


def power(base: Expr, k: int) -> Expr:
    return base if k == 1 else Expr("^", (base, number(k)))


def backticked(name: str) -> str:
    """Returns a column's name as a formula must spell it."""
    if re.fullmatch(NAME, name):
        return name
    escaped = re.sub(r"([`\\])", r"\\\1", name)
    return f"`{escaped}`"

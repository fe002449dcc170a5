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
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}
Language = Literal["label", "R", "numpy"]
NAME = r"(?:[^\W\d]|\.(?=[^\W\d]|\.))[\w.]*"


@dataclass(frozen=True)
class Expr:
    """`op` is an operator, a function, "column", "number", "factor", "poly" or "raw"."""

    op: str
    args: tuple["Expr", ...] = ()
    value: Any = None  # a column's name; a number; a polynomial's degree; scale()'s two flags

    def walk(self) -> Iterator["Expr"]:
        yield self
        for argument in self.args:
            yield from argument.walk()

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(e.value for e in self.walk() if e.op in ("column", "factor")))

    def evaluate(self, data: Mapping[str, Any]) -> Any:
        """NaN or infinity where the arithmetic has no answer."""
        if self.op == "column":
            return data[self.value]
        if self.op == "number":
            return np.float64(self.value)
        with np.errstate(all="ignore"):
            return _OPERATIONS[self.op](*(argument.evaluate(data) for argument in self.args))

    def measured(self, data: Mapping[str, Any]) -> "Expr":
        """With scale(x) as scale(x, centre, spread), from every row that has x, as in R."""
        args = tuple(argument.measured(data) for argument in self.args)
        if self.op == "scale":
            x = args[0].evaluate(data)
            x, (centred, scaled) = x[np.isfinite(x)], self.value
            if len(x) < 2 or not np.ptp(x):
                raise LessonError(f"{quoted(self)} needs at least two different values.")
            centre = x.mean() if centred else 0
            spread = np.linalg.norm(x - centre) / np.sqrt(len(x) - 1) if scaled else 1
            args += (number(centre), number(spread))
        return replace(self, args=args)

    def powers(self) -> dict["Expr", int]:
        """As a product of whole powers: x^2 * log(z) is {x: 2, log(z): 1}."""
        if self.op == "*":
            left, right = (argument.powers() for argument in self.args)
            return {base: left.get(base, 0) + right.get(base, 0) for base in left | right}
        if self.op == "^" and self.args[1].op == "number":
            k, powers = self.args[1].value, self.args[0].powers()
            if k >= 1 and k % 1 == 0 and k * max(powers.values()) <= limits.DEGREE:
                return {base: power * int(k) for base, power in powers.items()}
        return {self: 1}

    def write(self, column: Callable[[str], str], language: Language = "label") -> str:
        """To read or to run, with `column` spelling the names."""
        parts = [argument.write(column, language) for argument in self.args]
        python = language == "numpy"
        if self.op == "column":
            return column(self.value)
        if self.op == "number":
            return plain(self.value) if self.value >= 0 else f"({plain(self.value)})"
        if self.op == "factor":
            return f"factor({column(self.value)})"
        if self.op in ("poly", "raw"):
            return f"poly({parts[0]}, {self.value}{', raw = TRUE' * (self.op == 'raw')})"
        if self.op == "scale" and language != "label":
            return "(({} - {}) / {})".format(*parts)
        if self.op == "scale":
            flags = zip(("center", "scale"), self.value, strict=True)
            return f"scale({parts[0]}{''.join(f', {k} = FALSE' for k, on in flags if not on)})"
        if self.op in FUNCTIONS:
            return f"{'np.' * python}{self.op}({parts[0]})"
        for i, argument in enumerate(self.args):
            on_the_open_side = i == 0 and self.op in "+-*/"  # a - b - c needs no brackets
            if _BINDING.get(argument.op, 9) + on_the_open_side <= _BINDING[self.op]:
                parts[i] = f"({parts[i]})"
        if self.op == "negative":
            return f"-{parts[0]}"
        return (
            (" ** " if python else "^").join(parts)
            if self.op == "^"
            else f" {self.op} ".join(parts)
        )

    def in_formula(self, column: Callable[[str], str], language: Language = "label") -> str:
        is_arithmetic = self.op in _BINDING or (self.op == "scale" and language != "label")
        return ("I({})" if is_arithmetic else "{}").format(self.write(column, language))

    def __str__(self) -> str:
        return self.in_formula(str)


def column(name: str) -> Expr:
    return Expr("column", value=name)


def number(value: float) -> Expr:
    return Expr("number", value=float(value))


def power(base: Expr, k: int) -> Expr:
    return base if k == 1 else Expr("^", (base, number(k)))


def backticked(name: str) -> str:
    """A column's name as a formula must spell it."""
    return name if re.fullmatch(NAME, name) else "`" + re.sub(r"([`\\])", r"\\\1", name) + "`"

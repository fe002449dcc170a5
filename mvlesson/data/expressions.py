"""Arithmetic on columns, such as log(hp) or I(wt^2): a small tree that is never run as code."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from mvlesson.data import limits
from mvlesson.data.numerals import plain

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
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "negative": 3, "^": 4}
NAME = r"(?:[^\W\d]|\.(?=[^\W\d]|\.))[\w.]*"


@dataclass(frozen=True)
class Expr:
    """`op` is an operator, a function, "column", "number", "factor" or "poly"."""

    op: str
    args: tuple["Expr", ...] = ()
    value: Any = None  # a column's name; a number; a polynomial's degree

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

    def write(self, column: Callable[[str], str], python: bool = False) -> str:
        """In R's notation or numpy's, with `column` spelling the names."""
        parts = [argument.write(column, python) for argument in self.args]
        if self.op == "column":
            return column(self.value)
        if self.op == "number":
            return plain(self.value) if self.value >= 0 else f"({plain(self.value)})"
        if self.op == "factor":
            return f"factor({column(self.value)})"
        if self.op == "poly":
            return f"poly({parts[0]}, {self.value})"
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

    def in_formula(self, column: Callable[[str], str]) -> str:
        return f"I({self.write(column)})" if self.op in _BINDING else self.write(column)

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

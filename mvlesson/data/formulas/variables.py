"""A formula's grammar, and its variables, such as log(hp). Text is parsed, never executed."""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from mvlesson.common.names import find, match, quoted, tidy
from mvlesson.common.words import shortened
from mvlesson.data import limits
from mvlesson.data.formulas.expressions import FUNCTIONS, NAME, Expr, backticked, column, number
from mvlesson.errors import LessonError

# One grammar serves both readings of an operator: between terms, and as arithmetic inside I().
_GRAMMAR = rf"""
formula: sum "~" sum
draft: [sum] "~" [sum]
?sum: product (PLUS product)*
?product: within (TIMES within)*
?within: interaction ("%in%" interaction)*
?interaction: signed (":" signed)*
?signed: power | PLUS signed
?power: atom (_POWER signed)?
?atom: NUMBER -> number | (NAME "$")? (NAME | BACKTICKED) -> name | "." -> rest | STRING -> string
     | NAME "(" argument ("," argument)* ")" -> call | "(" sum ")" -> brackets
?argument: sum | NAME "=" sum -> keyword
PLUS: "+" | "-"
TIMES: "*" | "/"
_POWER.2: "^" | "**"
NAME: /{NAME}/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?/
BACKTICKED: /`([^`\\]|\\.)+`/
STRING: /"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/
%ignore " "
"""
_FACTORS = ("factor", "as.factor", "C")
_OFFERED = "log, log2, log10, sqrt, exp, I, scale, poly, factor and C"
_FLAGS = {"TRUE": True, "T": True, "FALSE": False, "F": False}
_MOST_NODES = 200  # in one variable's tree

Node = Any  # a lark Tree, whose children are trees or tokens as the grammar says


def parse(text: str, start: str) -> Node:
    """Returns the tree of a "formula", a "draft" that may lack a side, or one side's "sum"."""
    if len(text) > limits.FORMULA_CHARACTERS:
        raise LessonError(f"The formula is over {limits.FORMULA_CHARACTERS:,} characters long.")
    return _parser().parse(text, start)


def read_variable(text: str) -> Expr:
    """Reads one variable, such as log(hp), whatever its columns are called."""
    with refusing_nonsense(text, ()):
        return Reader((), strict=False).variable(parse(tidy(text), "sum"))


@cache
def _parser() -> Lark:
    return Lark(
        _GRAMMAR, parser="lalr", start=["formula", "draft", "sum"], propagate_positions=True
    )


@contextmanager
def refusing_nonsense(text: str, columns: Collection[str]) -> Iterator[None]:
    """Turns the parser's errors into a refusal that says what to change."""
    try:
        yield
    except RecursionError:
        raise LessonError("The formula has too many brackets inside brackets.") from None
    except UnexpectedInput as error:
        raise LessonError(f"The formula cannot be read. {_advice(text, columns, error)}") from None


def _advice(text: str, columns: Collection[str], error: UnexpectedInput) -> str:
    outside_backticks = re.sub(r"`[^`]*`", "", text).casefold()
    need_backticks = [name for name in columns if backticked(name) != name]
    lack_backticks = [name for name in need_backticks if name.casefold() in outside_backticks]
    if "~" not in text:
        return "It needs a ~ between the outcomes and the predictors, as in mpg + hp ~ wt."
    if re.search(r"\blm *\(", outside_backticks):
        return "Type only the formula, as in mpg ~ wt, without the lm( ) round it."
    if lack_backticks:
        return f"Put backticks round this name: {backticked(max(lack_backticks, key=len))}."
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return "It stops short: look for a missing name or an unclosed bracket."
    rest = quoted(shortened(text[error.pos_in_stream :], 20))
    return f"The trouble starts at {rest}. Join names with +, as in mpg + hp ~ wt."


def _unquoted(token: Token) -> str:
    if token.type == "NAME":
        return str(token)
    return re.sub(r"""\\([`"'\\])""", r"\1", token[1:-1])


@dataclass
class Reader:
    """Reads a tree as a variable."""

    columns: Collection[str]
    strict: bool = True  # whether a name must be one of the columns
    frames: set[str] = field(default_factory=set)  # each name that has stood before a $, as in d$x

    def variable(self, tree: Node) -> Expr:
        """Returns a predictor, which may be a factor or a polynomial as well as arithmetic."""
        if tree.data != "call":
            return self.varying(tree)
        function, *arguments = tree.children
        if function in _FACTORS:
            inner = self.arithmetic(arguments[0])
            if len(arguments) > 1 or inner.op != "column":
                raise LessonError(f"{function}() takes one column's name, as in {function}(cyl).")
            return Expr("factor", value=inner.value)
        if function != "poly":
            return self.varying(tree)
        placed, named = _arguments(arguments)
        if "degree" in named:
            placed.append(named.pop("degree"))
        raw = _flag(named.pop("raw")) if "raw" in named else False
        if named or len(placed) != 2 or raw is None:
            raise LessonError("poly() takes one column and a degree, as in poly(wt, 2).")
        return Expr("raw" if raw else "poly", (self.varying(placed[0]),), degree(placed[1]))

    def varying(self, tree: Node) -> Expr:
        """Returns arithmetic that uses at least one column."""
        expression = self.arithmetic(tree)
        if not expression.columns:
            hint = "Put arithmetic inside I(), as in I(wt / 2)."
            if name := match(str(expression), self.columns):
                hint = f"Put backticks round the column's name: {backticked(name)}."
            raise LessonError(f"{quoted(expression)} cannot stand alone in a formula. {hint}")
        if len(list(expression.walk())) > _MOST_NODES:
            raise LessonError("One term of the formula has too much arithmetic in it.")
        return expression

    def arithmetic(self, tree: Node) -> Expr:
        first, *others = tree.children or [None]
        match tree.data:
            case "name":
                self.frames.update(tree.children[:-1])
                if len(self.frames) > 1:
                    raise LessonError("Every name before a $ must be the same: there is one table.")
                return self._column(tree.children[-1])
            case "number" if math.isfinite(float(first)):
                return number(float(first))
            case "brackets":
                return self.arithmetic(first)
            case "signed":
                inner = self.arithmetic(others[0])
                return Expr("negative", (inner,)) if first == "-" else inner
            case "power":
                return Expr("^", (self.arithmetic(first), self.arithmetic(others[0])))
            case "sum" | "product":
                result = self.arithmetic(first)
                for sign, operand in zip(others[::2], others[1::2], strict=True):
                    result = Expr(str(sign), (result, self.arithmetic(operand)))
                return result
            case "call":
                return self._call(re.sub(r"^(np|numpy)\.", "", first), others)
            case "string":
                raise LessonError(f"Put backticks round a name, as in `{_unquoted(first)}`.")
        raise LessonError("Arithmetic in a formula takes columns, numbers and + - * / ^ only.")

    def _call(self, function: str, arguments: list[Node]) -> Expr:
        if function in (*_FACTORS, "poly"):
            raise LessonError(f"{function}() must be a predictor of its own, right of the ~.")
        if function == "scale":
            placed, named = _arguments(arguments)
            flags = tuple(_flag(named.pop(k)) if k in named else True for k in ("center", "scale"))
            if named or len(placed) != 1 or None in flags:
                raise LessonError("Write scale(wt), or scale(wt, scale = FALSE) only to centre.")
            return Expr("scale", (self.varying(placed[0]),), flags)
        if function not in (*FUNCTIONS, "I", "Q"):
            for name in self.columns:
                if re.match(rf"(?i){re.escape(function)} *\(", name):  # as in Dose (mg)
                    raise LessonError(f"Put backticks round this name: {backticked(name)}.")
            raise LessonError(f"{quoted(function)} is not a function here. There are {_OFFERED}.")
        if len(arguments) > 1:
            raise LessonError(f"{function}() takes one argument. There are {_OFFERED}.")
        if function == "Q" and arguments[0].data == "string":
            return self._column(arguments[0].children[0])
        inner = self.arithmetic(arguments[0])
        return Expr(function, (inner,)) if function in FUNCTIONS else inner

    def _column(self, token: Token) -> Expr:
        name = _unquoted(token)
        if self.strict:
            return column(find(name, self.columns))
        return column(match(name, self.columns) or name)


def degree(tree: Node) -> int:
    """Returns the whole number that follows a ^, or that is a polynomial's degree."""
    value = float(tree.children[0]) if tree.data == "number" else 0
    if not (1 <= value <= limits.DEGREE and value % 1 == 0):
        raise LessonError(f"A degree must be a whole number from 1 to {limits.DEGREE}.")
    return int(value)


def _arguments(arguments: list[Node]) -> tuple[list[Node], dict[str, Node]]:
    """Returns the arguments that are given by their place, and those that are given by name."""
    placed, named = [], {}
    for argument in arguments:
        if argument.data == "keyword":
            name, value = argument.children
            named[str(name)] = value
        else:
            placed.append(argument)
    return placed, named


def _flag(tree: Node) -> bool | None:
    """Returns the value of TRUE or FALSE, or None for anything else."""
    return _FLAGS.get(tree.children[0].upper()) if tree.data == "name" else None

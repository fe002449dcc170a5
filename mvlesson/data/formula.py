"""Model formulas as R and statsmodels write them. A formula is parsed, never executed."""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput

from mvlesson.data import limits
from mvlesson.data.expressions import FUNCTIONS, NAME, Expr, backticked, column, number, power
from mvlesson.data.names import find, match, quoted, tidy
from mvlesson.errors import LessonError
from mvlesson.words import shortened

# One grammar serves both readings of an operator: between terms, and as arithmetic inside I().
_GRAMMAR = rf"""
formula: sum "~" sum
?sum: product (PLUS product)*
?product: interaction (TIMES interaction)*
?interaction: signed (":" signed)*
?signed: power | PLUS signed
?power: atom (_POWER signed)?
?atom: NUMBER -> number | NAME -> name | BACKTICKED -> name | STRING -> string | "." -> rest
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
_OFFERED = "log, log2, log10, sqrt, exp, I, poly, factor and C"

Node = Any  # a lark Tree, whose children are trees or tokens as the grammar says
Term = tuple[Expr, ...]  # the variables that are multiplied; none for the intercept


@dataclass(frozen=True)
class Formula:
    text: str
    outcomes: tuple[Expr, ...]
    terms: tuple[Term, ...]  # the intercept, then main effects, then interactions

    @property
    def predictors(self) -> list[str]:
        return _columns(variable for term in self.terms for variable in term)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(_columns(self.outcomes) + self.predictors))


def read_formula(text: str, columns: Collection[str]) -> Formula:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise LessonError(f"The formula is over {limits.FORMULA_CHARACTERS:,} characters long.")
    text = tidy(text)
    with _refusing_nonsense(text, columns):
        left, right = _parser().parse(text, "formula").children
        reader = _Reader(columns)
        outcomes = reader.outcomes(left)
        reader.rest = [name for name in columns if name not in _columns(outcomes)]
        terms = sorted(reader.terms(right, [()]), key=len)
    if not terms:
        raise LessonError("The formula has nothing to fit. For an intercept alone, write y ~ 1.")
    if len(outcomes) > limits.OUTCOMES:
        raise LessonError(f"The formula has more than {limits.OUTCOMES} outcomes.")
    for i, outcome in enumerate(outcomes):
        if outcome in outcomes[:i] or any(outcome in term for term in terms):
            raise LessonError(
                f"The outcome {quoted(outcome)} is in the formula twice. It can be neither its "
                "own predictor nor a second outcome."
            )
    return Formula(text, tuple(outcomes), tuple(terms))


def read_variable(text: str) -> Expr:
    """One variable, such as log(hp), whatever its columns are called."""
    with _refusing_nonsense(text, ()):
        return _Reader(None).variable(_parser().parse(tidy(text), "sum"))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", start=["formula", "sum"])


@contextmanager
def _refusing_nonsense(text: str, columns: Collection[str]) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise LessonError("The formula has too many brackets inside brackets.") from None
    except UnexpectedInput as error:
        bare = re.sub(r"`[^`]*`", "", text).casefold()
        awkward = [c for c in columns if backticked(c) != c and c.casefold() in bare]
        if text.count("~") == 0:
            advice = "It needs a ~ between the outcomes and the predictors, as in mpg + hp ~ wt."
        elif awkward:
            advice = f"Put backticks round this name: {backticked(max(awkward, key=len))}."
        elif getattr(getattr(error, "token", None), "type", "") == "$END":
            advice = "It stops short: look for a missing name or an unclosed bracket."
        else:
            advice = (
                f"The trouble starts at {quoted(shortened(text[error.pos_in_stream :], 20))}. "
                "Join names with +, as in mpg + hp ~ wt."
            )
        raise LessonError(f"The formula cannot be read. {advice}") from None


def _columns(variables: Iterable[Expr]) -> list[str]:
    return list(dict.fromkeys(name for variable in variables for name in variable.columns))


def _unquoted(token: Token) -> str:
    return str(token) if token.type == "NAME" else re.sub(r"""\\([`"'\\])""", r"\1", token[1:-1])


def too_wide(found: str) -> LessonError:
    return LessonError(
        f"The model has more than {limits.DESIGN_COLUMNS} columns in X{found}. Use fewer terms "
        "or fewer categories."
    )


def _distinct(terms: Iterable[Term]) -> list[Term]:
    seen: dict[frozenset[Expr], Term] = {}
    for term in terms:
        seen.setdefault(frozenset(term), term)
        if len(seen) > limits.DESIGN_COLUMNS:
            raise too_wide("")
    return list(seen.values())


def _crossed(left: list[Term], right: list[Term]) -> list[Term]:
    return _distinct(tuple(dict.fromkeys(a + b)) for a in left for b in right)


class _Reader:
    def __init__(self, columns: Collection[str] | None) -> None:
        self.columns = columns
        self.rest: list[str] = []  # what "." stands for

    def outcomes(self, tree: Node) -> list[Expr]:
        parts: list[Node] = [tree]
        if tree.data == "call" and tree.children[0] == "cbind":
            parts = tree.children[1:]
        elif tree.data == "sum" and "+" in tree.children[1::2]:
            if "-" in tree.children[1::2]:
                raise LessonError("Left of ~, + lists outcomes. Put arithmetic inside I().")
            parts = tree.children[::2]
        return [self.varying(part) for part in parts]

    def terms(self, tree: Node, start: Iterable[Term] = ()) -> list[Term]:
        """The terms in `start`, with the tree's added or taken away."""
        terms = list(start)
        if tree.data == "brackets":
            return self.terms(tree.children[0], terms)
        parts: list[Node] = ["+", *tree.children] if tree.data == "sum" else ["+", tree]
        named: list[Term]
        for sign, part in zip(parts[::2], parts[1::2], strict=True):
            adding = sign == "+"
            while part.data == "signed":
                adding, part = adding == (part.children[0] == "+"), part.children[1]
            if part.data == "number" and float(part.children[0]) in (0, 1):
                adding, named = adding == bool(float(part.children[0])), [()]
            elif part.data == "brackets" and adding:
                terms, named = self.terms(part, terms), []
            else:
                named = self._expanded(part)
            gone = {frozenset(term) for term in named if not adding}
            terms = _distinct(term for term in terms + named if frozenset(term) not in gone)
        return terms

    def _expanded(self, tree: Node) -> list[Term]:
        if tree.data == "brackets":
            return self.terms(tree)
        if tree.data == "rest":
            return _distinct((column(name),) for name in self.rest)
        if tree.data == "power":
            base, order = self.terms(tree.children[0]), self._degree(tree.children[1])
            if len(base) == 1:
                written = f"{':'.join(map(str, base[0]))}^{order}"
                raise LessonError(f"In a formula {written} is not a power. Write I({written}).")
            terms = base
            for _ in range(order - 1):
                terms = _distinct(terms + _crossed(terms, base))
            return terms
        if tree.data in ("product", "interaction"):
            operands = [self.terms(child) for child in tree.children if isinstance(child, Tree)]
            signs = tree.children[1::2] if tree.data == "product" else ":" * (len(operands) - 1)
            terms = operands[0]
            for sign, right in zip(signs, operands[1:], strict=True):
                left = [tuple(v for term in terms for v in term)] if sign == "/" else terms
                kept = {":": [], "/": terms, "*": terms + right}[sign]
                terms = _distinct(kept + _crossed(left, right))
            return terms
        variable = self.variable(tree)
        if variable.op == "raw":
            return [(power(variable.args[0], k + 1),) for k in range(variable.value)]
        return [(variable,)]

    def variable(self, tree: Node) -> Expr:
        function, *arguments = tree.children if tree.data == "call" else [tree]
        if function in _FACTORS:
            inner = self.arithmetic(arguments[0])
            if len(arguments) > 1 or inner.op != "column":
                raise LessonError(f"{function}() takes one column's name, as in {function}(cyl).")
            return Expr("factor", value=inner.value)
        if function != "poly":
            return self.varying(tree)
        named = {str(a.children[0]): a.children[1] for a in arguments if a.data == "keyword"}
        placed = [argument for argument in arguments if argument.data != "keyword"]
        placed += [named.pop("degree")] if "degree" in named else []
        raw = str(named.pop("raw").children[0]) if "raw" in named else "FALSE"
        if named or len(placed) != 2 or raw.upper() not in ("TRUE", "T", "FALSE", "F"):
            raise LessonError("poly() takes one column and a degree, as in poly(wt, 2).")
        kind = "raw" if raw.startswith(("T", "t")) else "poly"
        return Expr(kind, (self.varying(placed[0]),), self._degree(placed[1]))

    def varying(self, tree: Node) -> Expr:
        expression = self.arithmetic(tree)
        if not expression.columns:
            hint = "Put arithmetic inside I(), as in I(wt / 2)."
            if name := match(str(expression), self.columns or ()):
                hint = f"Put backticks round the column's name: {backticked(name)}."
            raise LessonError(f"{quoted(expression)} cannot stand alone in a formula. {hint}")
        if sum(1 for _ in expression.walk()) > 200:
            raise LessonError("One term of the formula has too much arithmetic in it.")
        return expression

    def arithmetic(self, tree: Node) -> Expr:
        first, *others = tree.children or [None]
        match tree.data:
            case "name":
                return self._column(first)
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
        if function not in (*FUNCTIONS, "I", "Q"):
            raise LessonError(f"{quoted(function)} is not a function here. There are {_OFFERED}.")
        if len(arguments) > 1:
            raise LessonError(f"{function}() takes one argument. There are {_OFFERED}.")
        if function == "Q" and arguments[0].data == "string":
            return self._column(arguments[0].children[0])
        inner = self.arithmetic(arguments[0])
        return Expr(function, (inner,)) if function in FUNCTIONS else inner

    def _column(self, token: Token) -> Expr:
        name = _unquoted(token)
        return column(name if self.columns is None else find(name, self.columns))

    def _degree(self, tree: Node) -> int:
        value = float(tree.children[0]) if tree.data == "number" else 0
        if not (1 <= value <= limits.DEGREE and value % 1 == 0):
            raise LessonError(f"A degree must be a whole number from 1 to {limits.DEGREE}.")
        return int(value)

"""A lecturer's formula, read by the course's grammar, as a term that can be shown and reworked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lark import Token

from mvlesson import reading
from mvlesson.common.words import joined
from mvlesson.errors import LessonError
from mvlesson.exact import Step, Value
from mvlesson.exact.intervals import TO, around, ends
from mvlesson.exact.terms import (
    ATOM,
    MINUS,
    PLUS,
    POWER,
    SUM,
    Applied,
    Name,
    Operation,
    Term,
    exp,
    ln,
    number,
    sqrt,
    term,
)
from mvlesson.exact.values import Matrix, NoValue, all_positive, flat, is_finite, rational
from mvlesson.reading.arithmetic import Arithmetic, amount, exact
from mvlesson.reading.grammar import fold
from mvlesson.reading.names import known

FUNCTIONS = {"ln": ln, "exp": exp}
_WORDS = ("sqrt", "inv", "to", *FUNCTIONS)  # A formula's other words must be names.
_WORD = re.compile(r"(?<![\w.])[A-Za-z][A-Za-z0-9_]*|(?<=\d)(?![eE][-+]?\d)[A-Za-z][A-Za-z0-9_]*")
_STRAY = re.compile(r"[^A-Za-z0-9_\s.,+\-*/^()\[\]'%±−×·÷√²³′ᵀ]")
_TWO_NUMBERS = re.compile(r"\d\s+\.?\d")


def _power(base: Value, exponent: Value) -> Value:
    """The power, by the reader's arithmetic, which refuses one that is too large to work out."""
    try:
        return exact(Arithmetic({}).raised(amount(base), amount(exponent)))
    except reading.Unreadable as why:
        raise NoValue(str(why)) from None


def _added(a: Value, b: Value) -> Value:
    """The sum. Roots and logarithms have 30 figures, so if nearly all of those cancel it is 0."""
    total = a + b
    if not total.is_Matrix and abs(total) * 10**25 < abs(a):
        return rational(0)
    return total


_PLUS = replace(PLUS, compute=_added)
_MINUS = replace(MINUS, compute=lambda a, b: _added(a, -b))
_RAISED = Operation("#1^{#2}", _power, (ATOM,), POWER)
_FROM_TO = Operation(f"#1{TO}#2", lambda low, high: Matrix([[low, high]]), (), SUM)
_IN_ORDER = Operation("#1", lambda both: Matrix([sorted(flat(both))]), (), None)


def step(name: str, text: str, values: Mapping[str, Value], intervals: Sequence[str]) -> Step:
    """The step for a result.

    It is an interval if it has ± or "to", or is a function of one of `intervals`.
    """
    formula = _term(text, values)
    inner = _inner_terms(formula)
    builds_one = any(each.operation in (around, _FROM_TO) for each in inner)
    has_two_ends = getattr(formula.value(values), "shape", None) == (1, 2)
    # Its kind is never one of the solver's, whose results have rules of their own.
    made = Step(name, "", formula, kind="own", terms=tuple(inner[1:]))
    uses_one = not set(intervals).isdisjoint(formula.names)
    if not has_two_ends or not (builds_one or uses_one):
        return made
    if inner and inner[0].operation is exp:
        made = replace(made, possible=all_positive)
    return replace(made, formula=_IN_ORDER(formula), written=ends, is_interval=True)


def slip(text: str, of: Step, values: Mapping[str, Value]) -> Term:
    """What a mistake gives in place of that step. Its shape is made that of the right value."""
    formula, right = _term(text, values), values[of.name]
    wrong = formula.value(values)
    if len(flat(wrong)) != len(flat(right)):
        raise LessonError(
            f"It gives {len(flat(wrong))} numbers, and the answer has {len(flat(right))}."
        )
    if of.is_interval and right.rows == 1:
        return _IN_ORDER(formula)
    if right.is_Matrix:
        return Operation("#1", lambda value: Matrix(*right.shape, flat(value)), (), None)(formula)
    return formula


def _term(text: str, values: Mapping[str, Value]) -> Term:
    """The formula as a term. It is read more strictly than an answer, since it makes the key."""
    masked, names = _masked(text.replace("+-", "±"), values)
    if "=" in text:
        raise LessonError("Give only what follows the equals sign.")
    if stray := _STRAY.search(text):
        raise LessonError(f"A formula cannot use “{stray[0]}”.")
    if _TWO_NUMBERS.search(masked):
        raise LessonError("Put a sign, such as *, between two numbers.")
    try:
        expression = reading.formula(masked, names.keys())
        has_to = "to" in _WORD.findall(masked)
        formula: Term = fold(expression.tree, _Terms(values, names, has_to))
        if not is_finite(formula.value(values)):
            raise NoValue("It divides by zero.")
    except LessonError:
        raise
    except (TypeError, ValueError, AttributeError):
        raise LessonError("The sizes of its numbers and matrices do not fit together.") from None
    return formula


def _masked(text: str, values: Mapping[str, Value]) -> tuple[str, dict[str, str]]:
    """The text with a stand-in for each name, and the name that each stand-in has.

    Otherwise the reader would take x for a times sign, ^t for a transpose, and (a) for a label.
    """
    names: dict[str, str] = {}

    def mask(word: re.Match[str]) -> str:
        if word[0] in _WORDS or (word[0] == "T" and "T" not in values):
            return word[0]
        stand_in = f"q{len(names)}q"
        names[stand_in] = _name(word[0], values)
        return stand_in

    return _WORD.sub(mask, text), names


def _name(word: str, values: Mapping[str, Value]) -> str:
    """The name that a word is, or spells in a usual way, as x0 does x_at. `sn` is not s × n."""
    if word in values:
        return word
    if word == "log":
        raise LessonError("It has no “log”. Write ln(a), or ln(a)/ln(10) for base 10.")
    meant = known(word, values.keys())
    if meant is None or meant.lower() == word.lower():
        raise LessonError(f"It has no “{word}”. The names here are {joined(sorted(values))}.")
    return meant


def _inner_terms(formula: Term) -> list[Applied]:
    """Every operation in the formula, with the outermost first."""
    if not isinstance(formula, Applied):
        return []
    return [formula, *(inner for each in formula.arguments for inner in _inner_terms(each))]


class _Terms:
    """What each rule of the grammar builds. A 1 by 1 matrix becomes a number at once."""

    def __init__(self, values: Mapping[str, Value], names: Mapping[str, str], has_to: bool) -> None:
        self.values, self.names, self.has_to = values, names, has_to

    def _tidy(self, formula: Term) -> Term:
        value = formula.value(self.values)
        return number(formula) if value.is_Matrix and len(value) == 1 else formula

    def number(self, token: Token) -> Term:
        return term(exact(Arithmetic({}).number(token)))

    def name(self, token: Token) -> Term:
        return self._tidy(Name(self.names[token]))

    def listed(self, rule: str, items: Sequence[Term]) -> Term:
        if rule != "cells" or len(items) != 2 or not self.has_to:
            raise LessonError(
                "A formula is one expression. For an interval, write a ± b or a to b."
            )
        return _FROM_TO(*items)

    def group(self, bracket: Token, inside: Term) -> Term:
        return inside

    def around(self, centre: Term, half: Term) -> Term:
        return around(centre, half)

    def sign(self, sign: Token, value: Term) -> Term:
        return -value if sign == "-" else value

    def percent(self, value: Term) -> Term:
        return value / 100

    def transposed(self, value: Term) -> Term:
        return value.T if value.value(self.values).is_Matrix else value

    def fraction(self, top: Term, bottom: Term) -> Term:
        return top / bottom

    def root(self, value: Term) -> Term:
        return sqrt(value)

    def inverse(self, value: Term) -> Term:
        return self.raised(value, term(-1))

    def raised(self, base: Term, exponent: Term) -> Term:
        return _RAISED(base, exponent)

    def sum(self, total: Term, *rest: Any) -> Term:
        """`rest` has a sign and then a term, for each term after the first."""
        for sign, other in zip(rest[::2], rest[1::2], strict=True):
            total = _PLUS(total, other) if sign == "+" else _MINUS(total, other)
        return total

    def product(self, result: Term, *rest: Any) -> Term:
        """`rest` has the further factors, each after its sign if one was written."""
        sign = previous_sign = ""
        for item in rest:
            if isinstance(item, Token):
                sign = str(item)
                continue
            if previous_sign == "/" and not sign:
                raise LessonError("a/b c has two meanings. Write a/(b c), or a/b * c.")
            if sign == "/" and item.value(self.values).is_Matrix:
                raise LessonError("Nothing can be divided by a matrix or an interval.")
            result = self._tidy(result / item if sign == "/" else result * item)
            sign, previous_sign = "", sign
        return result

    def call(self, word: Token, bracket: Token, *arguments: Term) -> Term:
        if word not in FUNCTIONS or len(arguments) != 1:
            raise LessonError(f"The functions here are {joined(['sqrt', 'inv', *FUNCTIONS])}.")
        return FUNCTIONS[word](*arguments)

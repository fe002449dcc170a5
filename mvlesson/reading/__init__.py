"""Reads typed mathematics: all of it, or none. Nothing that is typed is ever executed.

`parsing` takes the text through these stages. What none of them accounts for is unreadable.

1. `spelling` turns Unicode and LaTeX into plain typing.
2. `printouts` takes the numbers out of a program's table.
3. `sentences` cuts what is left into labels and values.
4. `lexemes` and `tokens` cut each value into tokens, and `grammar` makes a tree of them.
5. `arithmetic` works the tree out in fractions, and `echo` writes it as TeX.

Where commas and spaces can be taken in more than one way, the first way that gives the wanted shape
is used. Whether that makes the answer right plays no part.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from mvlesson.errors import LessonError
from mvlesson.exact import Value
from mvlesson.reading import parsing, printouts
from mvlesson.reading.arithmetic import Amount, Arithmetic, exact, is_close, shape_of
from mvlesson.reading.expression import Expression
from mvlesson.reading.lexemes import Style
from mvlesson.reading.sentences import Sentence, Statement
from mvlesson.reading.text import LONGEST, Ambiguous, Mismatch, PastLimit, Unreadable
from mvlesson.reading.wanted import NUMBER, Shape, Wanted

__all__ = [
    "LONGEST",
    "NUMBER",
    "Ambiguous",
    "Expression",
    "Unreadable",
    "Wanted",
    "formula",
    "interpret",
    "one_number",
    "read",
    "read_given",
    "read_number",
]

_ROUNDING = Fraction(5, 100)  # the most by which the sides of a given's equation may differ
_NOT_SYMBOLS = re.compile(r"sqrt|frac|ln|exp|(?<=\d)[eE]")  # the letters that a number may have


class Given(NamedTuple):
    value: Value  # a sympy number or matrix
    numerals: list[str]  # as they were typed, but with a point for the decimal mark


def read(typed: str, shape: Shape = (None, None), limit: int = LONGEST) -> Value:
    """A sympy number or matrix, or else a LessonError that says where reading stopped.

    Give what is known of the shape: `NUMBER`, `(1, None)` for a list, `(2, 2)`. It settles what
    commas and spaces mean, and turns a vector the way that it is wanted; the caller must still
    check the result's shape. A 1 by 1 matrix is a number. For data, pass `limit=LONGEST_DATA`.
    """
    return read_given(typed, Wanted(shape), limit).value


def read_number(typed: str) -> Value:
    """Every page reads a number by this, so that 3/2 and 1,200 mean the same on each."""
    return one_number(read(typed, NUMBER))


def one_number(value: Value) -> Value:
    """The value, if it is a number. A matrix raises a LessonError."""
    if value.is_Matrix:
        raise LessonError(f"This must be one number, and there are {len(value)} here.")
    return value


def read_given(typed: str, wanted: Wanted, limit: int = LONGEST) -> Given:
    """A given, read as an answer is but with no symbols. Any working must agree with its value."""
    wanted = replace(wanted, is_given=True)
    table = printouts.plain_table(typed, wanted) if len(typed) <= limit else None
    if table is not None:
        value, numerals = table.each(Fraction), table.flat
    else:
        try:
            said = parsing.cut_up(typed, (), wanted, limit)
            expression, value = _first_that_fits(said, {}, wanted)
            _refuse_other_values(said, value, wanted)
        except Unreadable as error:
            error.locate(typed)
            raise
        numerals = expression.numerals
    if wanted.fits_turned(shape_of(value)):
        value = value.T
    return Given(exact(value), numerals)


def _refuse_other_values(said: Sentence, value: Amount, wanted: Wanted) -> None:
    """Refuse a given whose working has another value, as in 3 = 5.

    In an answer only the last line counts, but no number that is typed for a given may be lost.
    """
    for side in said.working:
        if re.search(r"[A-Za-z]", _NOT_SYMBOLS.sub("", side.chars)):
            continue  # It is in symbols, as in Sxy/Sxx, so it has no value to compare.
        _, other = _first_that_fits(Sentence([Statement(None, [side])]), {}, wanted)
        if not is_close(other, value, _ROUNDING):
            why = (
                "This is not the value that follows it. For several, put a semicolon between them."
            )
            raise Unreadable(why, side.start)


def interpret(
    typed: str, names: Mapping[str, Amount], wanted: Wanted, in_numbers: bool = False
) -> tuple[Expression, Amount]:
    """An answer as it was parsed, and its value.

    It may use these names. With `in_numbers`, one that does is refused.
    """
    said = parsing.cut_up(typed, names, wanted, LONGEST)
    return _first_that_fits(said, names, wanted, in_numbers)


def _first_that_fits(
    said: Sentence, names: Mapping[str, Amount], wanted: Wanted, in_numbers: bool = False
) -> tuple[Expression, Amount]:
    """The first reading that has the wanted shape; failing that, the usual reading."""
    arithmetic = Arithmetic(names)
    misfits: list[tuple[Expression, Amount] | Unreadable] = []  # The usual style's comes first.
    styles = parsing.styles(said.entries[0].sides[-1], wanted)
    for style, expression in parsing.parsings(said, names, wanted, styles):
        if style == Style.LINES_JOIN and not isinstance(misfits[0], Unreadable):
            continue  # The lines are of equal length, so they were meant as rows.
        outcome = _worked_out(expression, arithmetic, in_numbers)
        if isinstance(outcome, PastLimit):
            raise outcome
        # Only a wanted number of entries, above one, could show what the comma in 1,200 means.
        if isinstance(outcome, Ambiguous) and (wanted.shape == NUMBER or not wanted.is_exact):
            raise outcome
        if not isinstance(outcome, Unreadable):
            _, value = outcome
            if wanted.takes(shape_of(value)):
                return outcome
        misfits.append(outcome)

    for outcome in misfits:
        if isinstance(outcome, Ambiguous):
            raise outcome
    if isinstance(misfits[0], Unreadable):
        raise misfits[0]
    usual, value = misfits[0]
    if usual.if_misshapen:
        raise usual.if_misshapen
    return usual, value


def _worked_out(
    expression: Expression | Unreadable, arithmetic: Arithmetic, in_numbers: bool
) -> tuple[Expression, Amount] | Unreadable:
    """The expression and its value, or else why it has none."""
    if isinstance(expression, Unreadable):
        return expression
    if in_numbers and expression.names & (arithmetic.names.keys() - {"I"}):
        # Nothing is worked out first, or a message such as "divides by zero" would tell a value.
        return Unreadable("Put in the numbers: here an answer may not use the question's symbols.")
    try:
        return expression, expression.value(arithmetic)
    except Mismatch as error:
        error.tex = expression.tex
        return expression.if_misshapen or error
    except Unreadable as error:
        return error


def formula(typed: str, names: Collection[str], asked: str = "") -> Expression:
    """A formula in these names, where a space is a product. It defines the symbol `asked`."""
    wanted = Wanted(asked=[asked] if asked else [])
    said = parsing.cut_up(typed, names, wanted, LONGEST)
    [(_, expression)] = parsing.parsings(said, names, wanted, [Style.SPACES_JOIN])
    if isinstance(expression, Unreadable):
        raise expression
    if len(said.entries) > 1 and expression.if_misshapen:
        raise expression.if_misshapen
    return expression

"""The operations on terms that are called by name."""

from collections.abc import Callable

import sympy as sp

from mvlesson.exact.terms.kinds import ATOM, POWER, PRODUCT, Operation, Term
from mvlesson.exact.values import (
    NoValue,
    Value,
    as_matrix,
    exponential,
    flat,
    logarithm,
    only_entry,
    root,
)

Function = Callable[[Value], Value]


def _of_each_entry(of_number: Function, of_symbols: Function) -> Function:
    """A function of a number, or of each entry of a matrix.

    A calculation's entries are numbers and a derivation's are symbols, so there are two versions.
    """

    def of_entry(entry: Value) -> Value:
        return of_number(entry) if entry.is_number else of_symbols(entry)

    def of_value(value: Value) -> Value:
        return value.applyfunc(of_entry) if value.is_Matrix else of_entry(value)

    return of_value


sqrt = Operation(r"\sqrt{#1}", _of_each_entry(root, sp.sqrt), holds=POWER)
ln = Operation(r"\ln #1", _of_each_entry(logarithm, sp.log), (ATOM,), PRODUCT)
exp = Operation(r"\exp\left(#1\right)", _of_each_entry(exponential, sp.exp), holds=POWER)
diag = Operation(r"\operatorname{diag} #1", lambda square: square.diagonal(), (ATOM,), PRODUCT)

# These turn a 1 by 1 matrix into a number, or the reverse. They change nothing that is written.
number = Operation("#1", only_entry, holds=None)
first_entry = Operation("#1", lambda value: flat(value)[0], holds=None)
one_by_one = Operation("#1", as_matrix, holds=None)


def provided(inner: Term, test: Callable[[Value], bool], otherwise: str) -> Term:
    """The same term, which raises NoValue(otherwise) if its value fails the test."""

    def tested(value: Value) -> Value:
        if not test(value):
            raise NoValue(otherwise)
        return value

    return Operation("#1", tested, holds=None)(inner)


def by(function: Callable[..., Value], *arguments: Term) -> Term:
    """A term whose value is `function` of the arguments' values.

    It has no TeX. So use it for what is never shown, such as a slip, or name it with `called`.
    """
    return Operation("", function)(*arguments)

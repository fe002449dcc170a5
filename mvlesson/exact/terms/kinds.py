"""The kinds of term, and the Python operators that join them into formulas."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import sympy as sp

from mvlesson.exact.elimination import inverted, multiplied
from mvlesson.exact.notation import symbol as symbol_of
from mvlesson.exact.typeset import bracketed, product_sign, tex
from mvlesson.exact.values import Value, flat, rational

Values = Mapping[str, Value]

# How tightly a term holds together, from the loosest. A term gets brackets where its place needs
# a tighter one: a sum does as a factor, and a product does as the base of a power.
SUM, PRODUCT, POWER, ATOM = range(4)


@dataclass(frozen=True, eq=False)
class Operation:
    """A way to make a term from others. Call it on terms, as in `sqrt(s.h0)`."""

    form: str  # TeX, with #1, #2, … for the arguments
    compute: Callable[..., Value]  # gives its value from the arguments' values
    # How tightly each argument must hold together to need no brackets. One not listed never does.
    places: tuple[int, ...] = ()
    # How tightly the result holds together. None means as tightly as its first argument.
    holds: int | None = ATOM

    def __call__(self, *arguments: "Term | int") -> "Term":
        return Applied(self, tuple(map(term, arguments)))


class Term:
    """What every kind of term can do."""

    names: tuple[str, ...] = ()  # of the values that it is worked from

    def value(self, values: Values) -> Value:
        raise NotImplementedError

    def written(self, values: Values | None) -> tuple[str, int]:
        """Its TeX, and how tightly that holds together. With `values`, numbers replace names."""
        raise NotImplementedError

    def where(self, **terms: "Term") -> "Term":
        """A copy with other terms in place of some names, as in `where(Sigma=s.S)`."""
        return self

    def tex(self, values: Values | None = None) -> str:
        return self.written(values)[0]

    def __add__(self, other: "Term | int") -> "Term":
        return PLUS(self, other)

    def __radd__(self, other: int) -> "Term":
        return PLUS(other, self)

    def __sub__(self, other: "Term | int") -> "Term":
        return MINUS(self, other)

    def __rsub__(self, other: int) -> "Term":
        return MINUS(other, self)

    def __mul__(self, other: "Term | int") -> "Term":
        return TIMES(self, other)

    def __rmul__(self, other: int) -> "Term":
        return TIMES(other, self)

    def __truediv__(self, other: "Term | int") -> "Term":
        return OVER(self, other)

    def __rtruediv__(self, other: int) -> "Term":
        return OVER(other, self)

    def __pow__(self, other: "Term | int") -> "Term":
        return RAISED(self, other)

    def __neg__(self) -> "Term":
        return NEGATIVE(self)

    def __getitem__(self, at: "Term | tuple[Term, Term]") -> "Term":
        """A case's entry or row, as in `w[i]`, `U[i]` and `M[i, j]`."""
        return ENTRY(self, *at) if isinstance(at, tuple) else OF_CASE(self, at)

    # Without this, Python would iterate over a term by trying term[0], term[1], … for ever.
    __iter__ = None

    @property
    def T(self) -> "Term":
        return TRANSPOSED(self)

    def inv(self) -> "Term":
        return INVERTED(self)


@dataclass(frozen=True, eq=False)
class Constant(Term):
    """A number; or a symbol that stands for any sympy value, as in a derivation."""

    symbol: str
    meaning: Value
    holds: int = ATOM

    def value(self, values: Values) -> Value:
        return self.meaning

    def written(self, values: Values | None) -> tuple[str, int]:
        return self.symbol, self.holds


@dataclass(frozen=True, eq=False)
class Name(Term):
    """A given, or the result of an earlier step."""

    name: str
    symbol: str = ""  # its TeX, if that is not the one in notation.py

    @property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        return (self.name,)

    def value(self, values: Values) -> Value:
        return values[self.name]

    def written(self, values: Values | None) -> tuple[str, int]:
        if values is not None:
            return _written(values[self.name])
        symbol = self.symbol or symbol_of(self.name)
        if self.name in ("XtX", "XtY", "YtY"):
            return symbol, PRODUCT
        return symbol, POWER if "^" in symbol else ATOM

    def where(self, **terms: Term) -> Term:
        return terms.get(self.name, self)


@dataclass(frozen=True, eq=False)
class Applied(Term):
    """An operation on other terms."""

    operation: Operation
    arguments: tuple[Term, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys(name for each in self.arguments for name in each.names))

    def value(self, values: Values) -> Value:
        return self.operation.compute(*(each.value(values) for each in self.arguments))

    def written(self, values: Values | None) -> tuple[str, int]:
        operation = self.operation
        written = [each.written(values) for each in self.arguments]
        texts = []
        for k, (text, tightness) in enumerate(written):
            needs_brackets = k < len(operation.places) and tightness < operation.places[k]
            texts.append(bracketed(text) if needs_brackets else text)
        form = operation.form
        if operation is TIMES:
            form = f"#1{product_sign(texts[0], texts[1], numbers=values is not None)}#2"
        text = re.sub(r"#(\d+)", lambda slot: texts[int(slot[1]) - 1], form)
        if operation.holds is None:
            _, first_tightness = written[0]
            return text, first_tightness
        return text, operation.holds

    def where(self, **terms: Term) -> Term:
        return replace(self, arguments=tuple(each.where(**terms) for each in self.arguments))


@dataclass(frozen=True, eq=False)
class _Wrapper(Term):
    """A term that is made from one other, and has the same names."""

    inner: Term

    @property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.inner.names

    def where(self, **terms: Term) -> Term:
        return replace(self, inner=self.inner.where(**terms))


@dataclass(frozen=True, eq=False)
class Called(_Wrapper):
    """A term that is written as one symbol. `called` makes one."""

    symbol: str

    def value(self, values: Values) -> Value:
        return self.inner.value(values)

    def written(self, values: Values | None) -> tuple[str, int]:
        return (self.symbol, ATOM) if values is None else _written(self.value(values))


class Total(_Wrapper):
    """The sum over the cases. Each name whose value is a row stands for that case's entry."""

    def value(self, values: Values) -> Value:
        rows = {name: flat(values[name]) for name in self.names if values[name].is_Matrix}
        cases = (dict(zip(rows, case, strict=True)) for case in zip(*rows.values(), strict=True))
        return sp.Add(*(self.inner.value({**values, **case}) for case in cases))

    def written(self, values: Values | None) -> tuple[str, int]:
        return Operation(r"\sum #1", sum, (PRODUCT,), PRODUCT)(self.inner).written(None)


class _Names:
    """Makes names: `s.h0` is `Name("h0")`."""

    def __getattr__(self, name: str) -> Name:
        if name.startswith("_"):
            raise AttributeError(name)
        return Name(name)


s = _Names()


def term(given: Term | float) -> Term:
    """A number as a term. A term stays as it is."""
    if isinstance(given, Term):
        return given
    number = rational(given)
    return Constant(tex(number), number, SUM if number < 0 else ATOM)


def _written(value: Value) -> tuple[str, int]:
    """A value's TeX, to stand inside a formula, and how tightly that holds together."""
    text = tex(value)
    if text.startswith(r"\begin"):
        return text, ATOM
    if text.startswith("-") or r"\times" in text:
        return bracketed(text), ATOM
    return text, POWER if "frac" in text else ATOM


def _of_case(whole: Value, case: Value) -> Value:
    """One case's entry of a sequence, a row or a column; or its row of a matrix."""
    if not getattr(whole, "is_Matrix", False):
        return whole[case]
    if whole.rows == 1:
        return whole[0, case]
    if whole.cols == 1:
        return whole[case, 0]
    return whole[case, :]


PLUS = Operation("#1 + #2", operator.add, (SUM, PRODUCT), SUM)
MINUS = Operation("#1 - #2", operator.sub, (SUM, PRODUCT), SUM)
NEGATIVE = Operation("-#1", operator.neg, (PRODUCT,), SUM)
TIMES = Operation("#1 #2", multiplied, (PRODUCT, PRODUCT), PRODUCT)
OVER = Operation(r"\frac{#1}{#2}", operator.truediv, (), POWER)
RAISED = Operation("#1^{#2}", operator.pow, (ATOM,), POWER)
TRANSPOSED = Operation(r"#1^\top", lambda matrix: matrix.T, (ATOM,), POWER)
INVERTED = Operation("#1^{-1}", inverted, (ATOM,), POWER)
OF_CASE = Operation("#1_{#2}", _of_case, (ATOM,))
ENTRY = Operation("#1_{#2#3}", lambda whole, row, column: whole[row, column], (ATOM,))


def called(symbol: str, inner: Term) -> Term:
    """The same term, written as one symbol, or as its value once numbers are put in."""
    return Called(inner, symbol)

"""What a derivation adds to terms: symbols with a scope, indices, sums, brackets and colours."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.terms import PRODUCT, Applied, Constant, Name, Operation, Term, Values
from mvlesson.exact.values import Matrix, Value

i, j = Name("i"), Name("j")


@dataclass(frozen=True, eq=False)
class Scope:
    """What a family of symbols stands for, and so how much a derivation in them proves."""

    words: str  # as in "for every n, p and q"
    # Given a function of the case i, this returns its sum over all the cases.
    add: Callable[[Callable[[Value], Value]], Value] | None = None
    cases: Sequence[int] = ()  # every i, if n is a number and not a symbol

    def symbol(self, tex: str, meaning: Value) -> "Symbol":
        return Symbol(tex, meaning, scope=self)


@dataclass(frozen=True, eq=False)
class Symbol(Constant):
    scope: Scope | None = None


def parts(whole: Term) -> Iterator[Term]:
    """The term itself, and every term inside it or behind one of its symbols."""
    yield whole
    if isinstance(whole, Applied):
        for argument in whole.arguments:
            yield from parts(argument)
    elif inner := getattr(whole, "inner", None):
        yield from parts(inner)


def scope_of(*terms: Term) -> Scope | None:
    """The one scope that these terms' symbols have, or None if they have none."""
    symbols = (part for each in terms for part in parts(each) if isinstance(part, Symbol))
    scopes = {symbol.scope for symbol in symbols if symbol.scope}
    if len(scopes) > 1:
        raise LessonError("A derivation takes all its symbols from one family.")
    return scopes.pop() if scopes else None


@dataclass(frozen=True, eq=False)
class Summed(Term):
    """A sum over the cases. `Sum` makes one."""

    inner: Term
    indices: tuple[Name, ...]  # With none, the sum is over i, and no index is written.

    @property
    def names(self) -> tuple[str, ...]:  # type: ignore[override]
        bound = [index.name for index in self.indices or (i,)]
        return tuple(name for name in self.inner.names if name not in bound)

    def value(self, values: Values) -> Value:
        index, *others = self.indices or (i,)
        inner = Summed(self.inner, tuple(others)) if others else self.inner
        scope = scope_of(inner)
        if scope is None or scope.add is None:
            raise LessonError("Nothing in this sum belongs to a case.")
        return scope.add(lambda case: inner.value({**values, index.name: case}))

    def written(self, values: Values | None) -> tuple[str, int]:
        signs = "".join(rf"\sum_{index.name}" for index in self.indices) or r"\sum"
        form = rf"{{\textstyle{signs}}} #1"
        return Operation(form, sum, (PRODUCT,), PRODUCT)(self.inner).written(None)


def Sum(inner: Term, *indices: Name) -> Term:
    """The sum over the cases, as in `Sum(w[i] * w[j], i, j)`."""
    return Summed(inner, indices)


def written_out(*rows: Sequence[Term | int]) -> Term:
    """A small matrix, entry by entry."""
    if len({len(row) for row in rows}) != 1:
        raise LessonError("A matrix needs one or more rows, all of the same length.")
    entries = [entry for row in rows for entry in row]
    return _grid(len(rows), len(rows[0]))(*entries)


@cache
def _grid(rows: int, columns: int) -> Operation:
    """The operation that lays its arguments out as a matrix of this size, row by row."""
    slots = (" & ".join(f"#{r * columns + c + 1}" for c in range(columns)) for r in range(rows))
    form = r"\begin{pmatrix} " + r" \\ ".join(slots) + r" \end{pmatrix}"
    return Operation(form, lambda *entries: Matrix(rows, columns, entries))


def _same(value: Value) -> Value:
    return value


trace = Operation(r"\operatorname{trace}(#1)", sp.trace)
brackets = Operation(r"\bigl(#1\bigr)", _same)
square_brackets = Operation("[#1]", _same)
blue = Operation(r"\mean{#1}", _same, (), None)
orange = Operation(r"\new{#1}", _same, (), None)

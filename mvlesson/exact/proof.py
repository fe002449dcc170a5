"""Derivations in which sympy checks every line against the one before."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.values import Value


@dataclass(frozen=True, eq=False)
class Fact:
    """A substitution that a line may use. An assumption has a name; a definition has none."""

    substitution: Mapping[Value, Value] = field(default_factory=dict)
    assumption: str = ""

    def __and__(self, other: "Fact") -> "Fact":
        names = "; ".join(filter(None, [self.assumption, other.assumption]))
        return Fact({**self.substitution, **other.substitution}, names)


@dataclass(frozen=True, eq=False)
class Line:
    tex: str
    value: Value
    reason: str = ""  # Markdown
    uses: Fact = Fact()


@dataclass(frozen=True, eq=False)
class Derivation:
    """A chain of equal expressions. One with a wrong line cannot be built."""

    scope: str  # what was proved, as in "for every n, p and q"
    lines: tuple[Line, ...]

    def __post_init__(self) -> None:
        for number, (before, line) in enumerate(pairwise(self.lines), start=2):
            if not _vanishes((line.value - before.value).xreplace(line.uses.substitution)):
                raise LessonError(f"Line {number}, {line.tex}, does not follow from the last.")


def _vanishes(gap: Value) -> bool:
    if isinstance(gap, sp.MatrixBase):
        return all(map(_vanishes, gap))
    if isinstance(gap, sp.MatrixExpr):
        expanded = gap.doit().replace(_is_squared_sum, _multiply_out).expand()
        return bool(expanded.doit().is_ZeroMatrix)
    return bool(sp.expand(gap) == 0 or sp.simplify(gap.doit()) == 0)


def _is_squared_sum(term: Value) -> bool:
    """sympy's `expand` leaves these alone when they are matrices."""
    return isinstance(term, sp.MatPow) and term.base.is_MatAdd and term.exp == 2


def _multiply_out(square: Value) -> Value:
    terms = [sp.MatMul.make_args(term) for term in square.base.args]
    return sp.MatAdd(*(sp.MatMul(*a, *b).doit() for a in terms for b in terms))

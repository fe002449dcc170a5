"""Derivations. Each line is one term: the reader sees its TeX, and sympy checks its value.

derive(
    Cov(m.e0 - m.V),
    line(Cov(m.e0) + Cov(m.V), "The cross terms vanish.", m.new_independent),
)
"""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import permutations

import sympy as sp

from mvlesson.errors import LessonError
from mvlesson.exact.operators import scope_of
from mvlesson.exact.terms import Term, term
from mvlesson.exact.values import Value, flat, is_finite


@dataclass(frozen=True, eq=False)
class Fact:
    """Substitutions that a line may use, in order. It has a name only if it is an assumption."""

    equations: tuple[tuple[Term, Term], ...]
    assumption: str = ""


def fact(left: Term, right: Term | int, assumption: str = "") -> Fact:
    """The fact that left = right, for every i and every other j. `left` is a symbol or a moment."""
    return Fact(((left, term(right)),), assumption)


def together(*facts: Fact, assumption: str = "") -> Fact:
    """Several facts as one. With no `assumption`, it recalls what has been shown already."""
    return Fact(tuple(equation for each in facts for equation in each.equations), assumption)


@dataclass(frozen=True, eq=False)
class Line:
    sides: tuple[Term, ...]  # more than one in a chain such as a = b
    reason: str = ""  # Markdown
    facts: tuple[Fact, ...] = ()

    @property
    def tex(self) -> str:
        return " = ".join(side.tex() for side in self.sides)

    @property
    def assumption(self) -> str:
        return "; ".join(each.assumption for each in self.facts if each.assumption)


def line(shown: Term | int | list[Term], reason: str = "", *facts: Fact) -> Line:
    """A term, or a list of equal terms; why it equals the line before; and the facts it uses."""
    if not isinstance(reason, str) or not all(isinstance(each, Fact) for each in facts):
        raise LessonError("A line is a formula, then its reason in quotes, then any facts.")
    sides = shown if isinstance(shown, list) else [shown]
    return Line(tuple(map(term, sides)), reason, facts)


@dataclass(frozen=True, eq=False)
class Derivation:
    """A chain of equal terms. One with a wrong line cannot be built."""

    lines: tuple[Line, ...]

    def __post_init__(self) -> None:
        before = self.first
        for number, each in enumerate(self.lines, start=1):
            _verify(f"Line {number}", before, each)
            before = each.sides[-1]

    @property
    def first(self) -> Term:
        return self.lines[0].sides[0]

    @property
    def last(self) -> Term:
        return self.lines[-1].sides[-1]

    @property
    def scope(self) -> str:
        """How much it proves, in words such as "for every n, p and q"."""
        found = scope_of(*(side for each in self.lines for side in each.sides))
        return found.words if found else "for all values of its symbols"

    def theorem(self, result: Term | None = None) -> str:
        """TeX for "first = last". A `result` is the last written another way, and is checked."""
        result = result or self.last
        _verify("The theorem", self.last, line(result))
        return line([self.first, result]).tex


def derive(*lines: Line | Term | list[Term]) -> Derivation:
    """A derivation of these lines. A bare term is a line that needs no reason."""
    return Derivation(tuple(each if isinstance(each, Line) else line(each) for each in lines))


def _verify(name: str, before: Term, after: Line) -> None:
    """Raise a LessonError, with the line's name, unless each of its sides equals the one before."""
    equations = together(*after.facts).equations
    which = f" It is the line whose reason is “{after.reason}”" if after.reason else ""
    for place, side in enumerate(after.sides, start=1):
        where = f"{name}, in its formula {place}," if len(after.sides) > 1 else name
        try:
            holds = _holds(_Claim(_content((before, side, equations)), before, side, equations))
        except (LessonError, TypeError, ValueError, AttributeError, IndexError) as error:
            raise LessonError(f"{where} cannot be worked out. {error}{which}") from error
        if not holds:
            raise LessonError(
                f"{where} does not follow: sympy cannot get it from the formula before. Check it, "
                f"and that it names each assumption that it needs.{which}"
            )
        before = side


@dataclass(frozen=True)
class _Claim:
    """That left = right by these equations. Claims with the same content share one verdict."""

    content: Hashable
    left: Term = field(compare=False)
    right: Term = field(compare=False)
    equations: tuple[tuple[Term, Term], ...] = field(compare=False)


def _content(part: Value) -> Hashable:
    """A key that is equal for terms that are built alike. Terms themselves compare by identity."""
    if isinstance(part, Term):
        names = [each.name for each in fields(part)]  # type: ignore[arg-type]
        return type(part), *(_content(getattr(part, name)) for name in names)
    if isinstance(part, tuple):
        return tuple(map(_content, part))
    return sp.ImmutableMatrix(part) if isinstance(part, sp.Matrix) else part


@lru_cache(maxsize=1024)
def _holds(claim: _Claim) -> bool:
    # This refuses symbols from more than one family.
    scope_of(claim.left, claim.right, *(side for pair in claim.equations for side in pair))
    if loose := claim.left.names + claim.right.names:
        raise LessonError(f"{loose[0]} is neither a derivation's symbol nor summed over.")
    left, right = claim.left.value({}), claim.right.value({})
    for equation in claim.equations:
        substitution = _substitution(*equation)
        left, right = left.xreplace(substitution), right.xreplace(substitution)
    left, right = _plain(left), _plain(right)
    if left.is_Matrix != right.is_Matrix:  # 0 is also written for a matrix of zeros.
        return _vanishes(left) and _vanishes(right)
    return _vanishes(left - right)


@lru_cache(maxsize=256)
def _substitution(left: Term, right: Term) -> dict[Value, Value]:
    """The symbols that one equation replaces, for all its cases, and what replaces each."""
    scope, found = scope_of(left), {}
    for cases in permutations(scope.cases if scope else (), len(left.names)):
        at = dict(zip(left.names, cases, strict=True))
        old, new = left.value(at), right.value(at)
        if not isinstance(old, sp.MatrixBase):
            found[old] = new
        else:
            if new == 0:  # It stands for a matrix of zeros.
                new = 0 * old
            found |= zip(old, flat(new), strict=True)
    return found


def _plain(value: Value) -> Value:
    """The value, multiplied out if its entries are known. A 1 by 1 matrix is its number."""
    if isinstance(value, sp.MatMul | sp.MatAdd | sp.MatPow) and not value.has(sp.MatrixSymbol):
        value = sp.ImmutableMatrix(value.doit())
    return value[0] if isinstance(value, sp.MatrixBase) and value.shape == (1, 1) else value


def _vanishes(gap: Value) -> bool:
    """Whether a number or a matrix is 0 for all values of its symbols."""
    if isinstance(gap, sp.MatrixBase):
        return all(map(_vanishes, gap))
    if isinstance(gap, sp.MatrixExpr):
        expanded = gap.doit().replace(_is_squared_sum, _multiply_out).expand()
        return bool(expanded.doit().is_ZeroMatrix)
    return is_finite(gap) and bool(sp.expand(gap.as_numer_denom()[0]) == 0)


def _is_squared_sum(part: Value) -> bool:
    """Whether it is (A + B)² for matrices, which sympy's `expand` leaves alone."""
    return isinstance(part, sp.MatPow) and part.base.is_MatAdd and part.exp == 2


def _multiply_out(square: Value) -> Value:
    products = [sp.MatMul.make_args(each) for each in square.base.args]
    return sp.MatAdd(*(sp.MatMul(*a, *b).doit() for a in products for b in products))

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
        return bool(gap.doit().expand().doit().is_ZeroMatrix)
    return bool(sp.expand(gap) == 0 or sp.simplify(gap.doit()) == 0)

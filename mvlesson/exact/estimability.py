"""A design whose last column follows from the others, and the one x₀ that keeps that relation.

`x0_start` is x₀ without its last entry, and `B` is any one least-squares solution.
"""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.elimination import inverse, rank
from mvlesson.exact.regression import DEGREES_OF_FREEDOM, FITTED
from mvlesson.exact.steps import Step
from mvlesson.exact.terms import by, called, number, s
from mvlesson.exact.values import Matrix, Value, is_count


def relation(X: Value) -> Value:
    """The column c for which X's last column is its other columns times c."""
    others = X[:, :-1]
    return inverse(others.T * others) * others.T * X[:, -1]


_JOINED = by(lambda start, last: Matrix([[*start, last]]), s.x0_start, s.last_entry)

ESTIMABILITY = (
    Step(
        "rank",
        "Rank: the last column follows from the others, which are independent",
        called(r"\text{independent columns}", by(rank, s.X)),
        is_count,
        {"counted-redundant-column": by(lambda X: sp.Integer(X.cols), s.X)},
    ),
    replace(DEGREES_OF_FREEDOM, formula=s.n - s.rank),
    Step(
        "relation",
        "What the other columns are multiplied by, to add up to the last",
        called(r"\text{read from the rows of } X", by(relation, s.X)),
    ),
    Step("last_entry", "The entry that keeps the relation", number(s.x0_start * s.relation)),
    Step("x0", "The estimable row", called(r"(x_\text{start},\ x_\text{last})", _JOINED)),
    FITTED,
)

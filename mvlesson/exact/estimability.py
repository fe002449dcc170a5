"""A design whose last column follows from the others, and the one x₀ that keeps that relation.

`x0_start` is x₀ without its last entry, and `B` is any one least-squares solution.
"""

from dataclasses import replace

import sympy as sp

from mvlesson.exact.elimination import inverse, rank
from mvlesson.exact.regression import DEGREES_OF_FREEDOM, FITTED
from mvlesson.exact.steps import Step
from mvlesson.exact.values import Matrix, Value, is_count


def relation(X: Value) -> Value:
    """The column c for which X's last column is its other columns times c."""
    others = X[:, :-1]
    return inverse(others.T * others) * others.T * X[:, -1]


ESTIMABILITY = (
    Step(
        "rank",
        "Rank: the last column follows from the others, which are independent",
        r"\text{columns} - 1",
        rank,
        is_count,
        {"counted-redundant-column": lambda X: sp.Integer(X.cols)},
    ),
    replace(DEGREES_OF_FREEDOM, template="<n> - <rank>", compute=lambda n, rank: n - rank),
    Step(
        "relation",
        "What the other columns are multiplied by, to add up to the last",
        r"\text{read from the rows of } X",
        relation,
    ),
    Step(
        "last_entry",
        "The entry that keeps the relation",
        "<x0_start> * <relation>",
        lambda x0_start, relation: (x0_start * relation)[0],
    ),
    Step(
        "x0",
        "The estimable row",
        r"(x_\text{start},\ x_\text{last})",
        lambda x0_start, last_entry: Matrix([[*x0_start, last_entry]]),
    ),
    FITTED,
)

"""A term is a formula that is written once, and gives both its TeX and its value.

    spread = (1 + s.h0) * s.Sigma
    spread.tex()              # in symbols, in the order written: sympy's printer would reorder them
    spread.tex(values)        # with numbers in place of its names
    spread.value(values)

`kinds` has the kinds of term, and Python's operators on them. `operations` has the operations that
are called by name, such as `sqrt`.
"""

from mvlesson.exact.terms.kinds import (
    ATOM,
    INVERTED,
    MINUS,
    PLUS,
    POWER,
    PRODUCT,
    SUM,
    TIMES,
    Applied,
    Constant,
    Name,
    Operation,
    Term,
    Total,
    Values,
    called,
    s,
    term,
)
from mvlesson.exact.terms.operations import (
    by,
    diag,
    exp,
    first_entry,
    ln,
    number,
    one_by_one,
    provided,
    sqrt,
)

__all__ = [
    "ATOM",
    "INVERTED",
    "MINUS",
    "PLUS",
    "POWER",
    "PRODUCT",
    "SUM",
    "TIMES",
    "Applied",
    "Constant",
    "Name",
    "Operation",
    "Term",
    "Total",
    "Values",
    "by",
    "called",
    "diag",
    "exp",
    "first_entry",
    "ln",
    "number",
    "one_by_one",
    "provided",
    "s",
    "sqrt",
    "term",
]

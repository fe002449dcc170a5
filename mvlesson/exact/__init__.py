"""The exact engine: calculations in rationals, and derivations that sympy verifies."""

from mvlesson.exact.regression import REGRESSION
from mvlesson.exact.steps import Step, Working, work
from mvlesson.exact.terms import number, s
from mvlesson.exact.typeset import signed_sum, tex
from mvlesson.exact.values import Value, matrix, rational, row

__all__ = [
    "REGRESSION",
    "Step",
    "Value",
    "Working",
    "matrix",
    "number",
    "rational",
    "row",
    "s",
    "signed_sum",
    "tex",
    "work",
]

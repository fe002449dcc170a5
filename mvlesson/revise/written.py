"""What a textbook's formulas are built from.

Each symbol of a book's is a term in ours. So each of its formulas has a value, and the tests
compare that with the value of our own step.
"""

import operator
from dataclasses import dataclass

from mvlesson.common import quantiles
from mvlesson.exact import Value, rational
from mvlesson.exact.terms import ATOM, POWER, PRODUCT, Name, Operation, Term


@dataclass(frozen=True)
class Written:
    """A formula for the step of that name, and the symbol for its result, if it has one."""

    step: str
    formula: Term
    symbol: str = ""

    @property
    def tex(self) -> str:
        formula = self.formula.tex().replace(r"\sum", r"{\textstyle\sum}")
        return f"{self.symbol} = {formula}" if self.symbol else formula


def defines(result: Name, formula: Term) -> Written:
    return Written(result.name, formula, result.tex())


def t_below(area: Value, df: Value) -> Value:
    return rational(quantiles.two_sided_t(float(2 * area - 1), int(df)))


def f_below(area: Value, numerator: Value, denominator: Value) -> Value:
    return rational(quantiles.f_quantile(float(area), int(numerator), int(denominator)))


alpha = Name("alpha", r"\alpha")
over = Operation("#1/#2", operator.truediv, (PRODUCT, ATOM), PRODUCT)
prime = Operation("#1'", lambda matrix: matrix.T, (ATOM,), POWER)

"""What a textbook's formulas are built from.

Each of a book's symbols is defined by the course's symbols. So each of its formulas has a value,
and the tests compare that with the value of the course's own step.
"""

import operator
from dataclasses import dataclass

from mvlesson.common import quantiles
from mvlesson.exact import Value, rational
from mvlesson.exact.terms import ATOM, POWER, PRODUCT, Name, Operation, Term


@dataclass(frozen=True)
class Written:
    """A way to write the step named `step`. `symbol` is the TeX for its result, if it has any."""

    step: str
    formula: Term
    symbol: str = ""

    @property
    def tex(self) -> str:
        formula = self.formula.tex().replace(r"\sum", r"{\textstyle\sum}")
        return f"{self.symbol} = {formula}" if self.symbol else formula


def defines(result: Name, formula: Term) -> Written:
    """Returns the equation `result = formula`."""
    return Written(result.name, formula, result.tex())


def t_below(area: Value, df: Value) -> Value:
    """Returns the value of t that has this area below it."""
    return rational(quantiles.two_sided_t(float(2 * area - 1), int(df)))


def f_below(area: Value, numerator: Value, denominator: Value) -> Value:
    """Returns the value of F, on these degrees of freedom, that has this area below it."""
    return rational(quantiles.f_quantile(float(area), int(numerator), int(denominator)))


alpha = Name("alpha", r"\alpha")
over = Operation("#1/#2", operator.truediv, (PRODUCT, ATOM), PRODUCT)
prime = Operation("#1'", lambda matrix: matrix.T, (ATOM,), POWER)

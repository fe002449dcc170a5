"""Centring years and timestamps before they are multiplied, so that no digits are lost.

In floating point the square of a timestamp has already lost what tells it from a straight line.
(t − c)² has not, and gives the same fit as t² whenever t and 1 are in the model too.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from mvlesson.data.formulas.expressions import Expr, number, power
from mvlesson.numeric.arrays import Array

# An effect is a set of factors, and stands for the products of their levels other than the base.
# A factor with all its levels brings both the effect with it and the effect without.
Effects = frozenset[frozenset[str]]
Spans = Mapping[frozenset, Effects]  # the effects that multiply each monomial in the model


@dataclass(frozen=True)
class Power:
    """Stands for base^exponent, as base^(exponent − depth) × (base − centre)^depth."""

    base: Expr
    exponent: int
    depth: int
    centre: float

    @property
    def expr(self) -> Expr:
        if self.depth == 0:
            return power(self.base, self.exponent)
        sign = "-" if self.centre > 0 else "+"
        near_zero = power(Expr(sign, (self.base, number(abs(self.centre)))), self.depth)
        if self.depth == self.exponent:
            return near_zero
        return Expr("*", (power(self.base, self.exponent - self.depth), near_zero))


def centred(
    terms: Sequence[tuple[Mapping[Expr, int], Effects]],
    spans: Spans,
    numbers: Mapping[str, Array],
) -> list[tuple[Power, ...]]:
    """Returns each term's powers, centred as deeply as leaves the model the same."""
    degree = max(_degree(powers, effects) for powers, effects in terms)
    sample = {name: values[:: len(values) // 1000 + 1] for name, values in numbers.items()}
    bases = {base for powers, _ in terms for base in powers}
    centres = {base: _centre(base, degree, sample) for base in bases}
    result = []
    for powers, effects in terms:
        depths = dict.fromkeys(powers, 0)
        for base, exponent in powers.items():
            while centres[base] and depths[base] < exponent:
                deeper = depths | {base: depths[base] + 1}
                if not _spanned(powers, deeper, effects, spans):
                    break
                depths = deeper
        placed = (Power(base, k, depths[base], centres[base]) for base, k in powers.items())
        result.append(tuple(placed))
    return result


def _degree(powers: Mapping[Expr, int], effects: Effects) -> int:
    """Returns how many things a term multiplies. Its factors together count as one."""
    degree = sum(powers.values())
    return degree + 1 if any(effects) else degree


def _centre(base: Expr, degree: int, sample: Mapping[str, Array]) -> float:
    """Returns the data's median, or 0 if not subtracting it would cost under two digits.

    A product of `degree` numbers near m, with spread d, loses about degree × log₁₀(m/d) digits.
    """
    if base.op == "basis" or not base.columns:
        return 0.0
    x = np.sort(base.evaluate(sample))
    low, middle, high = (float(x[len(x) * tenth // 10]) for tenth in (1, 5, 9))
    spread = (high - low) / 2
    if spread == 0:
        spread = float(x[-1]) - float(x[0])
    return middle if 0 < spread < abs(middle) / 100 ** (1 / degree) else 0.0


def _spanned(
    powers: Mapping[Expr, int], depths: Mapping[Expr, int], effects: Effects, spans: Spans
) -> bool:
    """Returns whether the model has all the lower terms that this centring would bring in."""
    exponent_ranges = [range(k - depths[base], k + 1) for base, k in powers.items()]
    for exponents in product(*exponent_ranges):
        monomial = frozenset((base, k) for base, k in zip(powers, exponents, strict=True) if k)
        if not effects <= spans.get(monomial, Effects()):
            return False
    return True

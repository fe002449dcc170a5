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
    """Each term's powers, centred as deeply as leaves the model the same."""
    degree = max(sum(powers.values()) + any(effects) for powers, effects in terms)
    sample = {name: values[:: len(values) // 1000 + 1] for name, values in numbers.items()}
    bases = {base for powers, _ in terms for base in powers}
    centres = {base: _centre(base, degree, sample) for base in bases}
    result = []
    for powers, effects in terms:
        depths = dict.fromkeys(powers, 0)
        for base in filter(centres.get, powers):
            while depths[base] < powers[base] and _spanned(
                powers, depths | {base: depths[base] + 1}, effects, spans
            ):
                depths[base] += 1
        result.append(tuple(Power(b, k, depths[b], centres[b]) for b, k in powers.items()))
    return result


def _centre(base: Expr, degree: int, sample: Mapping[str, Array]) -> float:
    """A value from the middle of the data, if leaving it in would cost over two digits; or 0."""
    if base.op == "basis" or not base.columns:
        return 0.0
    x = np.sort(base.evaluate(sample))
    low, middle, high = (float(x[len(x) * tenth // 10]) for tenth in (1, 5, 9))
    spread = (high - low) / 2 or float(x[-1]) - float(x[0])
    return middle if 0 < spread < abs(middle) / 100 ** (1 / degree) else 0.0


def _spanned(
    powers: Mapping[Expr, int], depths: Mapping[Expr, int], effects: Effects, spans: Spans
) -> bool:
    """Whether the model has all the lower terms that this centring would bring in."""
    for exponents in product(*(range(k - depths[base], k + 1) for base, k in powers.items())):
        monomial = frozenset((b, k) for b, k in zip(powers, exponents, strict=True) if k)
        if not effects <= spans.get(monomial, Effects()):
            return False
    return True

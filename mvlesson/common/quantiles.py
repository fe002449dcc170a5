"""Quantiles. `df=None` means that Σ is known; a number means that S estimates it.

All come from the F distribution: t² is F(1, ν), and χ² is q · F(q, ∞). They use mpmath and not
scipy, so that marking can run where there is only pure Python.
"""

import math
import threading
from functools import lru_cache
from typing import Any

from mpmath import MPContext

from mvlesson.errors import LessonError

_ENDLESS = 10**22  # degrees of freedom that no float can tell from ∞

# A context of our own, under a lock, because mpmath changes a context's precision as it works.
_mp, _lock = MPContext(), threading.Lock()
# Of these bits, log Γ(_ENDLESS) can use up 80 and a probability next to 1 another 53. That leaves a
# float's 53.
_mp.prec = 200


def checked(level: float) -> float:
    """The level, if it lies between 0 and 1. Otherwise it raises a LessonError."""
    if not 0 < level < 1:
        raise LessonError(f"The level must lie between 0 and 1, as in 0.95 for 95%, not {level}.")
    return level


def two_sided_t(level: float, df: int | None) -> float:
    """The multiplier for a two-sided interval: t on df degrees of freedom, or normal."""
    return math.sqrt(f_quantile(level, 1, _ENDLESS if df is None else df))


def f_quantile(level: float, numerator: int, denominator: int) -> float:
    """The value below which F, on these degrees of freedom, has this probability."""
    return _quantile(float(checked(level)), numerator, denominator)


def radius2(level: float, q: int, df: int | None) -> float:
    """A region's squared radius: chi-square, or Hotelling's qν/(ν − q + 1) · F(q, ν − q + 1)."""
    if df is None:
        return q * f_quantile(level, q, _ENDLESS)
    if df < q:
        raise LessonError(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and there "
            f"are {df}. Use more cases, fewer predictors or fewer outcomes."
        )
    return q * df / (df - q + 1) * f_quantile(level, q, df - q + 1)


def bonferroni(level: float, g: int, df: int | None) -> float:
    """The t that gives each of g intervals an equal share of the chance of a miss."""
    return two_sided_t(1 - (1 - checked(level)) / g, df)


def scheffe(level: float, d: int, df: int | None) -> float:
    """√(d · F(d, ν)), which covers every combination of d quantities.

    For g new cases d is g. For the means it is p, and this is Working and Hotelling's W.
    """
    if df is None:
        return math.sqrt(radius2(level, d, None))
    return math.sqrt(d * f_quantile(level, d, df))


def scheffe_level(multiplier: float, d: int, df: int) -> float:
    """The level that a multiplier gives: the inverse of `scheffe`.

    Hotelling's radius, on ν + d − 1 degrees of freedom, is a multiple of the same F(d, ν).
    """
    return level_of(multiplier**2 * (df + d - 1) / df, d, df + d - 1)


@lru_cache(maxsize=1024)
def level_of(radius2: float, q: int, df: int | None) -> float:
    """The coverage that a squared radius gives: the inverse of `radius2`."""
    nu = _ENDLESS if df is None else min(df, _ENDLESS)
    if not 0 < radius2 < math.inf:
        return 1.0 if radius2 > 0 else 0.0
    with _lock:
        a, b = _halves(q, nu - q + 1)
        P, _ = _beta(a, b, _mp.mpf(float(radius2)) / float(nu))
        return float(P)


@lru_cache(maxsize=1024)
def _quantile(level: float, numerator: int, denominator: int) -> float:
    """F's quantile, by Newton's method on log P against log F.

    That curve is concave, so the method converges from any start.
    """
    with _lock:
        a, b = _halves(numerator, denominator)
        odds, step = a / b, 1
        while abs(step) > 1e-10:  # The error left is about the square of the last step.
            P, slope = _beta(a, b, odds)
            step = _mp.log(level / P) * P / slope
            odds *= _mp.exp(step)
        return float(odds * b / a)


def _halves(numerator: int, denominator: int) -> tuple[Any, Any]:
    """Half of each number of degrees of freedom. These are a and b of F's beta distribution."""
    if not (numerator > 0 and denominator > 0):
        raise LessonError("A quantile needs at least one degree of freedom.")
    return _mp.mpf(float(numerator)) / 2, _mp.mpf(float(min(denominator, _ENDLESS))) / 2


def _beta(a: Any, b: Any, odds: Any) -> tuple[Any, Any]:
    """The incomplete beta function Iₓ(a, b) at x/(1 − x) = odds, and its slope against log odds.

    This is the series of DLMF 8.17.8, from the end where it is short. Its terms are all positive;
    those of mpmath's `betainc` cancel, and take long when b is large.
    """
    x, y = odds / (1 + odds), 1 / (1 + odds)
    slope = x**a * y**b / _mp.beta(a, b)
    far_out = slope < 1e-30
    if far_out and odds > a / b:
        return 1, slope
    if far_out or x < y:
        return slope / a * _mp.hyp2f1(a + b, 1, a + 1, x, maxterms=10**6), slope
    return 1 - slope / b * _mp.hyp2f1(a + b, 1, b + 1, y, maxterms=10**6), slope

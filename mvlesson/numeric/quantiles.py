"""Quantiles. `df=None` means that Σ is known; a number means that S estimates it."""

from scipy import special

from mvlesson.errors import LessonError


def checked(level: float) -> float:
    if not 0 < level < 1:
        raise LessonError(f"The level must lie between 0 and 1, as in 0.95 for 95%, not {level}.")
    return level


def t_quantile(level: float, df: int | None) -> float:
    """The multiplier for a two-sided interval: t on df degrees of freedom, or normal."""
    tail = (1 - checked(level)) / 2
    return -float(special.ndtri(tail) if df is None else special.stdtrit(df, tail))


def f_quantile(level: float, numerator: int, denominator: int) -> float:
    return float(special.fdtri(numerator, denominator, checked(level)))


def radius2(level: float, q: int, df: int | None) -> float:
    """A region's squared radius: chi-square, or Hotelling's qν/(ν − q + 1) · F(q, ν − q + 1)."""
    if df is None:
        return float(special.chdtri(q, 1 - checked(level)))
    if df < q:
        raise LessonError(
            f"A region for {q} outcomes needs at least {q} residual degrees of freedom, and there "
            f"are {df}. Use more cases, fewer predictors or fewer outcomes."
        )
    return q * df / (df - q + 1) * f_quantile(level, q, df - q + 1)


def level_of(radius2: float, q: int, df: int | None) -> float:
    """The coverage that a squared radius gives: the inverse of `radius2`."""
    if df is None:
        return float(special.chdtr(q, radius2))
    return float(special.fdtr(q, df - q + 1, radius2 * (df - q + 1) / (q * df)))

"""What a listing may import besides numpy and sympy. It runs in a browser, which has no scipy.

The quantiles have R's names and meanings, and so those of scipy's `ppf`.
"""

import math

from mvlesson.common.quantiles import checked, f_quantile, radius2, two_sided_t
from mvlesson.course.datasets import dataset

__all__ = ["dataset", "qchisq", "qf", "qt"]


def qt(p: float, df: int) -> float:
    """The value that Student's t is below with probability p: 0.975 for a 95% interval."""
    central = 2 * checked(p) - 1
    return central and math.copysign(two_sided_t(abs(central), df), central)


def qf(p: float, df1: int, df2: int) -> float:
    return f_quantile(p, df1, df2)


def qchisq(p: float, df: int) -> float:
    return radius2(p, df, None)

"""The quantiles against scipy's, and against closed forms where scipy's lose digits."""

import math
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal, localcontext
from itertools import product

import mpmath
import pytest
from scipy import special

from mvlesson.common.quantiles import f_quantile, level_of, radius2, two_sided_t
from mvlesson.errors import LessonError

LEVELS = (1e-9, 0.01, 0.5, 0.9, 0.95, 0.999, 0.999999)
DFS = (1, 2, 3, 10, 31, 500, 4135, 10**6)
QS = (1, 2, 3, 10, 57, 500)


def close(expected):
    return pytest.approx(expected, rel=1e-10, abs=0)


@pytest.mark.parametrize("level", LEVELS)
def test_quantiles_agree_with_scipy(level):
    for q, df in product(QS, DFS):
        assert f_quantile(level, q, df) == close(special.fdtri(q, df, level)), (q, df)
    for q in QS:
        assert radius2(level, q, None) == close(2 * special.gammaincinv(q / 2, level)), q
    assert two_sided_t(level, None) == close(math.sqrt(2) * special.erfinv(level))
    assert two_sided_t(level, 1) == close(math.tan(math.pi * level / 2))


@pytest.mark.parametrize("level", LEVELS[1:])
def test_t_agrees_with_scipy(level):
    for df in (*DFS, 10**9):
        assert two_sided_t(level, df) == close(-special.stdtrit(df, (1 - level) / 2)), df


@pytest.mark.parametrize("level", LEVELS)
def test_f_on_very_many_degrees_of_freedom(level):
    """scipy can be out by 1e-9 here. For even q the upper tail is a finite sum."""
    for q, df in product((2, 10, 500), (10**7, 10**9)):
        with localcontext(prec=60):
            x = 1 - df / (df + q * Decimal(f_quantile(level, q, df)))
            terms = (math.comb(df // 2 + k - 1, k) * x**k for k in range(q // 2))
            tail = (1 - x) ** (df // 2) * sum(terms)
            assert (float(1 - tail), float(tail)) == (close(level), close(1 - level)), (q, df)


def test_levels_agree_with_scipy():
    for q, r2 in product(QS, (0, 1e-3, 0.7, 6, 80, 600, 1e5, 1e300, math.inf)):
        assert level_of(r2, q, None) == close(special.chdtr(q, r2)), (q, r2)
        for df in (q, q + 7, 4135):
            F = r2 * (df - q + 1) / (q * df)
            assert level_of(r2, q, df) == close(special.fdtr(q, df - q + 1, F)), (q, r2, df)


def test_endless_degrees_of_freedom_give_the_normal():
    assert two_sided_t(0.95, 10**80) == close(special.ndtri(0.975))
    assert level_of(4, 1, 10**80) == close(math.erf(math.sqrt(2)))


@pytest.mark.parametrize(("level", "df"), [(0, 5), (1, 5), (math.nan, 5), (0.95, 0)])
def test_what_has_no_quantile_is_refused(level, df):
    with pytest.raises(LessonError):
        two_sided_t(level, df)


def test_threads_and_mpmaths_own_precision_change_nothing():
    dfs = range(40, 100)
    with mpmath.workprec(10), ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda df: two_sided_t(0.87, df), dfs))
        assert mpmath.mp.prec == 10
    assert found == close(list(special.stdtrit(dfs, 0.935)))

from collections import OrderedDict

import numpy as np
import pytest
import sympy as sp

from mvlesson.common import remembering
from mvlesson.common.remembering import kept, shared


@pytest.fixture
def two_places(monkeypatch):
    monkeypatch.setattr(remembering, "RECENT", 2)
    monkeypatch.setattr(remembering, "_results", OrderedDict())


def test_equal_contents_share_one_result_and_others_do_not():
    first = shared(np.cumsum, np.array([1.0, 2.0]))
    assert shared(np.cumsum, np.array([1.0, 2.0])) is first
    assert shared(np.cumsum, np.array([1.0, 3.0])).tolist() == [1, 4]


def test_the_least_recently_used_goes_first(two_places):
    one, two = shared(np.ones, 1), shared(np.ones, 2)
    shared(np.ones, 1)
    shared(np.ones, 3)
    assert shared(np.ones, 1) is one
    assert shared(np.ones, 2) is not two


def test_a_kept_function_takes_sympys_values():
    total = kept(np.cumsum)
    assert total(sp.Matrix([1, sp.Rational(1, 2)])) is total(np.array([1, 0.5]))


def test_a_function_that_is_edited_in_a_notebook_is_never_stale():
    for k in (2, 3):
        cell = {"__name__": "__main__"}
        exec(f"def times(x): return {k} * x", cell)
        assert kept(cell["times"])(5) == 5 * k
        assert kept(np.fromfunction)(cell["times"], (2,)).tolist() == [0, k]

import threading
import weakref
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import sympy as sp

from mvlesson import shared as remembering
from mvlesson.shared import for_good, keep_private, kept, shared


@pytest.fixture
def two_places(monkeypatch):
    monkeypatch.setattr(remembering, "RECENT", 2)
    monkeypatch.setattr(remembering, "_recent", OrderedDict())
    monkeypatch.setattr(remembering, "_lasting", {})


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


def test_only_what_is_asked_for_good_outlasts_any_number_of_others(two_places):
    asked_before = shared(np.ones, 1)
    with for_good(), ThreadPoolExecutor(1) as visitor:
        lasting = [shared(np.ones, n) for n in range(1, 6)]
        others = [weakref.ref(visitor.submit(shared, np.zeros, 0).result())]
    assert shared(np.ones, 3) is lasting[2]
    others += [weakref.ref(shared(np.zeros, n)) for n in range(1, 100)]
    assert sum(other() is not None for other in others) == 2
    assert lasting[0] is asked_before
    assert all(shared(np.ones, len(result)) is result for result in lasting)


def test_a_slow_result_holds_up_only_those_who_want_it(two_places):
    started, finish, calls = threading.Event(), threading.Event(), []

    def slow():
        calls.append(started.set())
        return [finish.wait(30)]

    slow.__module__, slow.__qualname__ = "numpy", "slow"  # as a library's function
    with ThreadPoolExecutor(2) as visitors:
        first, second = visitors.submit(shared, slow), visitors.submit(shared, slow)
        started.wait()
        assert shared(sum, [1, 2]) == 3
        finish.set()
        assert first.result() is second.result()
    assert (first.result(), len(calls)) == ([True], 1)


def test_a_kept_function_takes_sympys_values():
    total = kept(np.cumsum)
    assert total(sp.Matrix([1, sp.Rational(1, 2)])) is total(np.array([1, 0.5]))


def test_a_function_that_is_edited_in_a_notebook_is_never_stale():
    for k in (2, 3):
        cell = {"__name__": "__main__"}
        exec(f"def times(x): return {k} * x", cell)
        assert kept(cell["times"])(5) == 5 * k
        assert kept(np.fromfunction)(cell["times"], (2,)).tolist() == [0, k]


def test_a_private_visitor_reads_what_is_kept_for_good_and_adds_nothing(two_places):
    with for_good():
        start = shared(np.ones, 1)

    def visit():
        keep_private()
        assert shared(np.ones, 1) is start
        assert shared(np.ones, 2) is shared(np.ones, 2)
        return weakref.ref(shared(np.ones, 2))

    with ThreadPoolExecutor(1) as visitor:
        own = visitor.submit(visit).result()
    assert own() is None
    assert (len(remembering._lasting), len(remembering._recent)) == (1, 0)

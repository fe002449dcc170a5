import threading
import weakref
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mvlesson import shared as remembering
from mvlesson.shared import for_good, shared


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
        kept = [shared(np.ones, n) for n in range(1, 6)]
        others = [weakref.ref(visitor.submit(shared, np.zeros, 0).result())]
    assert shared(np.ones, 3) is kept[2]
    others += [weakref.ref(shared(np.zeros, n)) for n in range(1, 100)]
    assert sum(other() is not None for other in others) == 2
    assert kept[0] is asked_before
    assert all(shared(np.ones, len(result)) is result for result in kept)


def test_a_slow_result_holds_up_only_those_who_want_it(two_places, monkeypatch):
    started, finish, calls = threading.Event(), threading.Event(), []

    def slow():
        calls.append(started.set())
        return [finish.wait(30)]

    slow.__module__, slow.__qualname__ = "numpy", "slow"  # a name by which pickle can find it
    monkeypatch.setattr(np, "slow", slow, raising=False)
    with ThreadPoolExecutor(2) as visitors:
        first, second = visitors.submit(shared, slow), visitors.submit(shared, slow)
        started.wait()
        assert shared(sum, [1, 2]) == 3
        finish.set()
        assert first.result() is second.result()
    assert (first.result(), len(calls)) == ([True], 1)

import numpy as np

from mvlesson import shared as remembering
from mvlesson.shared import shared


def test_equal_contents_share_one_result_and_others_do_not():
    first = shared(np.cumsum, np.array([1.0, 2.0]))
    assert shared(np.cumsum, np.array([1.0, 2.0])) is first
    assert shared(np.cumsum, np.array([1.0, 3.0])).tolist() == [1, 4]


def test_the_least_recently_used_goes_first(monkeypatch):
    monkeypatch.setattr(remembering, "KEPT", 2)
    monkeypatch.setattr(remembering, "_results", type(remembering._results)())
    one, two = shared(np.ones, 1), shared(np.ones, 2)
    shared(np.ones, 1)
    shared(np.ones, 3)
    assert shared(np.ones, 1) is one
    assert shared(np.ones, 2) is not two

"""Work that is the same for every visitor is done once."""

import hashlib
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

KEPT = 96  # results; the least recently used goes first

_results: OrderedDict[bytes, Any] = OrderedDict()
_index, _working = threading.Lock(), threading.RLock()


def shared(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, remembered by the arguments' contents.

    For the library's pure functions on the course's own data, never for what a visitor enters.
    """
    key = hashlib.blake2b(pickle.dumps((function, args, kwargs))).digest()
    if found := _recall(key):
        return found[0]
    with _working:  # a class that arrives together waits for the first visitor's result
        if found := _recall(key):
            return found[0]
        result = function(*args, **kwargs)
        with _index:
            _results[key] = result
            if len(_results) > KEPT:
                _results.popitem(last=False)
        return result


def _recall(key: bytes) -> list[Any]:
    with _index:
        if key not in _results:
            return []
        _results.move_to_end(key)
        return [_results[key]]

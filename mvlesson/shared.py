"""Work that is the same for every visitor is done once."""

import hashlib
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

RECENT = 96  # results, beside those that are kept for good; the least recently used goes first


class _Result:
    """Visitors who ask for one result wait for the first of them. Nobody else does."""

    def __init__(self) -> None:
        self._working = threading.Lock()
        self._found: list[Any] = []

    def get(self, work: Callable[[], T]) -> T:
        with self._working:
            if not self._found:
                self._found.append(work())
            return self._found[0]


_lasting: dict[bytes, _Result] = {}
_recent: OrderedDict[bytes, _Result] = OrderedDict()
_index = threading.Lock()
_for_good = ContextVar("for_good", default=False)


def shared(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, remembered by the arguments' contents.

    For the library's pure functions on the course's own data, never for what a visitor enters.
    """
    key = hashlib.blake2b(pickle.dumps((function, args, kwargs))).digest()
    with _index:
        result = _lasting.get(key) or _recent.pop(key, None) or _Result()
        (_lasting if _for_good.get() or key in _lasting else _recent)[key] = result
        if len(_recent) > RECENT:
            _recent.popitem(last=False)
    return result.get(lambda: function(*args, **kwargs))


@contextmanager
def for_good() -> Iterator[None]:
    """Whatever this thread asks of `shared` meanwhile is never forgotten."""
    token = _for_good.set(True)
    try:
        yield
    finally:
        _for_good.reset(token)

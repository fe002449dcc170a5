"""Work that is the same for every visitor is done once."""

import hashlib
import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import numpy as np
import sympy as sp

P = ParamSpec("P")
T = TypeVar("T")

RECENT = 96  # results, beside those that are kept for good; the least recently used goes first
PRIVATE = 12  # results that one visitor may have to themselves
LIBRARIES = {"mvlesson", "numpy", "sympy", "builtins", "collections", "copyreg", "functools"}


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


class _Visitor(threading.local):
    """Each visitor is a thread, so `own` goes when they do."""

    own: OrderedDict[bytes, _Result] | None = None


class _MayChange(Exception):
    """Code that was written in a notebook can be edited, and keeps its name."""


class _Contents(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, FunctionType | type):
            return NotImplemented
        if str(thing.__module__).split(".")[0] not in LIBRARIES or "<" in thing.__qualname__:
            raise _MayChange
        name = f"{thing.__module__}.{thing.__qualname__}"
        return NotImplemented if isinstance(thing, type) else (str, (name,))


_lasting: dict[bytes, _Result] = {}
_recent: OrderedDict[bytes, _Result] = OrderedDict()
_index = threading.Lock()
_for_good = ContextVar("for_good", default=False)
_visitor = _Visitor()


def shared(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, remembered by the arguments' contents.

    For the library's pure functions. A call that involves a notebook's own code is not remembered.
    """
    contents = io.BytesIO()
    try:
        _Contents(contents).dump((function, args, kwargs))
    except _MayChange:
        return function(*args, **kwargs)
    return _place(hashlib.blake2b(contents.getbuffer()).digest()).get(
        lambda: function(*args, **kwargs)
    )


def _place(key: bytes) -> _Result:
    recent, most = (_recent, RECENT) if _visitor.own is None else (_visitor.own, PRIVATE)
    with _index:
        if key in _lasting:
            return _lasting[key]
        result = recent.pop(key, None) or _Result()
        (_lasting if _for_good.get() and not is_private() else recent)[key] = result
        if len(recent) > most:
            recent.popitem(last=False)
        return result


def kept(function: Callable[..., T]) -> Callable[..., T]:
    """A scene or simulation as a lesson calls it: `shared`, and taking sympy's values too."""

    @wraps(function)
    def remembering(*args: Any, **kwargs: Any) -> T:
        named = {name: floats(value) for name, value in kwargs.items()}
        return shared(function, *map(floats, args), **named)

    return remembering


def floats(value: Any) -> Any:
    """A sympy number or matrix as numpy's, and a column as a vector. All else stays as it is."""
    if isinstance(value, sp.MatrixBase):
        array = np.array(value.tolist(), dtype=float)
        return array[:, 0] if value.cols == 1 else array
    if isinstance(value, sp.Expr):
        return int(value) if value.is_Integer else float(value)
    return list(map(floats, value)) if type(value) is list else value


def keep_private() -> None:
    """This visitor has entered something. Nothing that is worked out for them is shared again."""
    if _visitor.own is None:
        _visitor.own = OrderedDict()


def is_private() -> bool:
    return _visitor.own is not None


@contextmanager
def for_good() -> Iterator[None]:
    """Whatever this thread asks of `shared` meanwhile is never forgotten."""
    token = _for_good.set(True)
    try:
        yield
    finally:
        _for_good.reset(token)

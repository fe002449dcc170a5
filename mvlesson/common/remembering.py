"""A lesson's scenes and simulations are remembered, so that a cell that runs again is quick."""

import hashlib
import io
import pickle
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar

import numpy as np
import sympy as sp

P = ParamSpec("P")
T = TypeVar("T")

RECENT = 256  # results; the least recently used goes first
LIBRARIES = {"mvlesson", "numpy", "sympy", "builtins", "collections", "copyreg", "functools"}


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


_results: OrderedDict[bytes, Any] = OrderedDict()
_index = threading.Lock()  # each open notebook is a thread


def shared(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, remembered by the arguments' contents.

    For the library's pure functions. A call that involves a notebook's own code is not remembered.
    """
    contents = io.BytesIO()
    try:
        _Contents(contents).dump((function, args, kwargs))
    except _MayChange:
        return function(*args, **kwargs)
    key = hashlib.blake2b(contents.getbuffer()).digest()
    with _index:
        if key in _results:
            _results.move_to_end(key)
            return _results[key]
    result = function(*args, **kwargs)
    with _index:
        _results[key] = result
        if len(_results) > RECENT:
            _results.popitem(last=False)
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
    """Does nothing: no visitor's entries reach a kernel. Lessons may still call it."""

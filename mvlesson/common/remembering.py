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

RECENT = 256  # So many results are kept. The least recently used goes first.
LIBRARIES = {"mvlesson", "numpy", "sympy", "builtins", "collections", "copyreg", "functools"}


class _MayChange(Exception):
    """A call involves a notebook's own code, which can be edited without a change of name."""


class _Contents(pickle.Pickler):
    """Writes a call as bytes, only to make a key of it. Nothing is ever unpickled."""

    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, FunctionType | type):
            return NotImplemented
        package = str(thing.__module__).split(".")[0]
        is_lambda_or_local = "<" in thing.__qualname__
        if package not in LIBRARIES or is_lambda_or_local:
            raise _MayChange
        if isinstance(thing, type):
            return NotImplemented  # pickle then writes it in its usual way.
        # A library's function is written as its name. pickle would refuse one that was wrapped.
        return str, (f"{thing.__module__}.{thing.__qualname__}",)


_results: OrderedDict[bytes, Any] = OrderedDict()
_index = threading.Lock()  # It guards `_results`, as each open notebook is a thread.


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
    """The function, with its results remembered by `shared`. It also takes sympy's values."""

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

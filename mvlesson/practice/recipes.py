"""Records how a lesson's problem was made, so that the browser's Python can make it again."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

from mvlesson.practice.problem import Problem

# Each problem's recipe is its function's name, its positional arguments and its named ones.
MADE: WeakKeyDictionary[Problem, list[Any]] = WeakKeyDictionary()


def from_givens(make: Callable[..., Problem]) -> Callable[..., Problem]:
    """Returns a function that calls `make`, and records the call in `MADE`.

    The arguments pass through JSON, here just as in a browser. So `make` always gets a matrix as
    lists, and one of sympy's numbers as text.
    """

    @wraps(make)
    def recorded(*args: Any, **named: Any) -> Problem:
        args, named = json.loads(json.dumps([args, named], default=_plain))
        problem = make(*args, **named)
        MADE[problem] = [make.__name__, args, named]
        return problem

    return recorded


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)

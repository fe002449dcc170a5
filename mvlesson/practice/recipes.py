"""A lesson's problem as JSON, from which the browser's Python makes it again."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakKeyDictionary

from mvlesson.practice.problem import Problem

MADE: WeakKeyDictionary[Problem, list[Any]] = WeakKeyDictionary()


def from_givens(make: Callable[..., Problem]) -> Callable[..., Problem]:
    """`make` gets matrices as lists and sympy's numbers as text, here as in a browser."""

    @wraps(make)
    def recorded(*args: Any, **named: Any) -> Problem:
        args, named = json.loads(json.dumps([args, named], default=_plain))
        problem = make(*args, **named)
        MADE[problem] = [make.__name__, args, named]
        return problem

    return recorded


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)

"""What the browser's worker calls. There this module is simply `entry`."""

import json
from functools import cache
from importlib import import_module
from typing import Any

from mvlesson.markup.exchange import answer


def call(message: str) -> str:
    """Takes `["module:function", arguments]` as JSON, and returns the call's result as JSON."""
    name, arguments = json.loads(message)
    return json.dumps(_named(name)(*arguments))


def respond(
    factory: str, arguments: list[Any], request: dict[str, Any], course: str = ""
) -> dict[str, Any]:
    """Returns the reply of the page that `factory(*arguments)` makes."""
    made_from = json.dumps(arguments)
    return answer(lambda asked: _page(factory, made_from).respond(asked), request, course)


@cache
def _page(factory: str, arguments: str) -> Any:
    return _named(factory)(*json.loads(arguments))


def _named(name: str) -> Any:
    module, _, function = name.partition(":")
    return getattr(import_module(module), function)

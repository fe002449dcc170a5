"""The components that show the code of the cell that calls them."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import marimo as mo

from mvlesson.insides import cell_source
from mvlesson.ui import check, mathematics
from mvlesson.ui.listings import with_source

P = ParamSpec("P")


def showing(prompt: str, component: Callable[P, mo.Html]) -> Callable[P, mo.Html]:
    @wraps(component)
    def with_fold(*args: P.args, **kwargs: P.kwargs) -> mo.Html:
        shown, source = component(*args, **kwargs), cell_source()
        return with_source(shown, prompt, source) if source else shown

    return with_fold


derivation = showing("Show the sympy", mathematics.derivation)
working = showing("Show the sympy", mathematics.working)
numpy_check = showing("Show the numpy", check.numpy_check)

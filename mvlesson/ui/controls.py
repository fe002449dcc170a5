"""Buttons for simulations."""

from typing import cast

import marimo as mo

from mvlesson.markup import render
from mvlesson.ui.text import live, output

MOST_DRAWS = 20_000


def _counter(label: str) -> mo.ui.button:
    return mo.ui.button(value=0, on_click=lambda presses: presses + 1, label=label)


def draw_again() -> mo.ui.button:
    """Its value counts the presses, and so serves as a seed."""
    return _counter("Draw again")


class Draws(mo.ui.batch):
    """Add 1, 25 or 1,000 repeats at a press, or draw them all again from the next seed."""

    def __init__(self, what: str, start: int = 1) -> None:
        self._start = start if live() else 1000  # with no buttons, show the finished picture
        super().__init__(
            output(render("draws.html", what=what)),
            {
                "a": _counter("+1"),
                "b": _counter("+25"),
                "c": _counter("+1,000"),
                "again": draw_again(),
            },
        )

    @property
    def count(self) -> int:
        added = self._presses("a") + 25 * self._presses("b") + 1000 * self._presses("c")
        return min(self._start + added, MOST_DRAWS)

    @property
    def seed(self) -> int:
        return self._presses("again")

    def _presses(self, button: str) -> int:
        return cast(int, self.value[button])

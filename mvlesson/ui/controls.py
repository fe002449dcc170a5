"""Buttons for simulations."""

import anywidget
import marimo as mo
import traitlets

from mvlesson.ui.head import script
from mvlesson.ui.text import live

STEPS, MOST_DRAWS = (1, 25, 1000), 20_000


def draw_again() -> mo.ui.button:
    """Its value counts the presses, and so serves as a seed."""
    return mo.ui.button(value=0, on_click=lambda presses: presses + 1, label="Draw again")


class _Buttons(anywidget.AnyWidget):
    _esm = script("js/element.js", "js/draws.js")
    setup = traitlets.Dict().tag(sync=True)
    count = traitlets.Int().tag(sync=True)
    seed = traitlets.Int().tag(sync=True)


class Draws(mo.ui.anywidget):
    """Add 1, 25 or 1,000 repeats at a press, or draw them all again from the next seed."""

    def __init__(self, what: str, start: int = 1) -> None:
        start = start if live() else 1000  # with no buttons, show the finished picture
        setup = {"what": what, "start": start, "steps": STEPS, "most": MOST_DRAWS}
        super().__init__(_Buttons(setup=setup, count=start))

    @property
    def count(self) -> int:
        return min(max(self.value["count"], 1), MOST_DRAWS)

    @property
    def seed(self) -> int:
        return abs(self.value["seed"])

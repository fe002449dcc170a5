"""Buttons for simulations."""

import anywidget
import marimo as mo
import traitlets

from mvlesson.markup.modules import bundle

STEPS, MOST_DRAWS = (1, 25, 1000), 20_000


class DrawAgain(mo.ui.button):
    """Its value counts the presses, and so serves as a seed."""

    def __init__(self) -> None:
        super().__init__(value=0, on_click=lambda presses: presses + 1, label="Draw again")


class _Buttons(anywidget.AnyWidget):
    _esm = bundle("js/widgets/draws.js")
    setup = traitlets.Dict().tag(sync=True)
    count = traitlets.Int().tag(sync=True)
    seed = traitlets.Int().tag(sync=True)


class Draws(mo.ui.anywidget):
    """Add 1, 25 or 1,000 repeats at a press, or draw them all again from the next seed."""

    def __init__(self, what: str, start: int = 1) -> None:
        setup = {"what": what, "start": start, "steps": STEPS, "most": MOST_DRAWS}
        super().__init__(_Buttons(setup=setup, count=start))

    @property
    def count(self) -> int:
        return min(max(self.value["count"], 1), MOST_DRAWS)

    @property
    def seed(self) -> int:
        return abs(self.value["seed"])

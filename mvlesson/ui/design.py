"""A design whose plants the student drags along an axis of doses."""

import json
from collections.abc import Mapping
from typing import Any

import anywidget
import marimo as mo
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.figures.blanks import Designs
from mvlesson.figures.stage import Panel
from mvlesson.markup import render
from mvlesson.markup.modules import bundle
from mvlesson.numeric.arrays import Array
from mvlesson.ui.scrubber import PARTS, Scrubber
from mvlesson.ui.wording import in_figures


class _Widget(anywidget.AnyWidget):
    _esm = bundle("js/widgets/design.js")
    setup = traitlets.Dict().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    doses = traitlets.Any().tag(sync=True)
    drawn = traitlets.Unicode().tag(sync=True)  # JSON, as assets/js/blanks.js reads it


class Design(mo.ui.anywidget):
    """A plant can have any dose of `grid`. `ready` names some designs, and the first is the start.

    The browser keeps the design under `label`, so that must differ from the page's other ones.
    Pictures that are given to `show` follow the plants everywhere. A cell that reads `doses`
    follows them in a live notebook, but a light page runs it only for the designs of `ready`.
    """

    def __init__(self, label: str, grid: ArrayLike, ready: Mapping[str, ArrayLike]) -> None:
        self._grid = np.array(grid, dtype=float).tolist()
        designs = {name: np.array(doses, dtype=float).tolist() for name, doses in ready.items()}
        self._designs = list(designs.values())
        for name, doses in designs.items():
            if not self._is_design(doses):
                raise LessonError(
                    f"The design “{name}” needs as many plants as the first, all at doses of the "
                    "grid, and at two or more different ones."
                )
        ticks = list(map(in_figures, self._grid))
        setup = {"label": label, "grid": self._grid, "ticks": ticks, "ready": [*designs.items()]}
        start = self._designs[0]
        html = render(
            "design.html", label=label, grid=self._grid, ticks=ticks, start=start, names=designs
        )
        super().__init__(_Widget(setup=setup, html=str(html), doses=start))

    def every(self, powers: int = 2) -> Designs:
        """Returns all the designs, for pictures that depend on ∑x, ∑x², … up to this power."""
        return Designs(self._grid, len(self._designs[0]), powers)

    def show(self, scrubber: Scrubber, designs: Designs, *panels: Panel, **options: Any) -> None:
        """Works as the scrubber's `show` does, for pictures and numbers made from `designs`.

        Call it in the cell that makes the plants and their lab. Samples serve every design alike,
        so another cell may give new ones to the scrubber's `show_samples`.
        """
        scrubber.show(*panels, **options)
        parts = {part: getattr(scrubber.widget, part) for part in PARTS if part != "run"}
        for part, value in designs.filled(parts, self._designs[0]).items():
            setattr(scrubber.widget, part, value)
        drawn = designs.table() | {"parts": parts}
        self.widget.drawn = json.dumps(drawn, ensure_ascii=False, separators=(",", ":"))

    def _is_design(self, doses: Any) -> bool:
        return (
            isinstance(doses, list)
            and len(doses) == len(self._designs[0])
            and all(dose in self._grid for dose in doses)
            and len(set(doses)) > 1
        )

    @property
    def doses(self) -> Array:
        """Each plant's dose, from the least to the greatest."""
        sent = self.value["doses"]
        doses = sorted(sent if self._is_design(sent) else self._designs[0])
        return np.array(doses, dtype=float)

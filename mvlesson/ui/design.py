"""A design whose plants the student drags along an axis of doses."""

from collections.abc import Mapping
from typing import Any

import anywidget
import marimo as mo
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from mvlesson.errors import LessonError
from mvlesson.markup.modules import bundle
from mvlesson.numeric.arrays import Array
from mvlesson.ui.wording import in_figures


class _Widget(anywidget.AnyWidget):
    _esm = bundle("js/widgets/design.js")
    setup = traitlets.Dict().tag(sync=True)
    doses = traitlets.Any().tag(sync=True)


class Design(mo.ui.anywidget):
    """A plant can have any dose of `grid`. `ready` names some designs, and the first is the start.

    The browser keeps the design under `label`, so that must differ from the page's other ones.
    """

    live_only = "drag each plant"  # a light page has a menu of `ready`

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
        self.label, self.ready = label, {name: {"doses": x} for name, x in designs.items()}
        names = list(map(in_figures, self._grid))
        setup = {"label": label, "grid": self._grid, "names": names, "ready": [*designs.items()]}
        super().__init__(_Widget(setup=setup, doses=self._designs[0]))

    def _is_design(self, doses: Any) -> bool:
        return (
            isinstance(doses, list)
            and len(doses) == len(self._designs[0])
            and all(dose in self._grid for dose in doses)
            and len(set(doses)) > 1
        )

    @property
    def doses(self) -> Array:
        """In order."""
        sent = self.value["doses"]
        doses = sorted(sent if self._is_design(sent) else self._designs[0])
        return np.array(doses, dtype=float)

"""Runs a notebook's cells with no kernel, and learns which controls each one follows."""

from typing import Any, cast
from unittest.mock import patch

import marimo as mo
from marimo._ast.app import InternalApp
from marimo._plugins.ui._core.ui_element import UIElement

from mvlesson.ui.scrubber import PARTS, Scrubber

Drawn = dict[tuple[str, str], Any]  # by (cell, "html"), or by (scrubber's name, one of its PARTS)


class Cells:
    """Every cell, run once. Controls go by their names in the notebook.

    As in marimo, a cell follows each control that it names, and all that its parents follow.
    But it follows a scrubber only if it reads the position: `show` is the same wherever that is.
    """

    def __init__(self, app: InternalApp) -> None:
        self._graph = cast(Any, app.graph)
        self.order: list[str] = [*app.execution_order]
        self.names: dict[str, Any] = {"__name__": "__main__", "__file__": app.filename}
        self._stopped: set[str] = set()
        self.follows: dict[str, set[str]] = {}
        self.drawn: dict[str, Drawn] = {}
        position, read = vars(Scrubber)["position"].fget, []

        def noted(scrubber: Scrubber) -> int:
            read.append(scrubber)
            return position(scrubber)

        with patch.object(Scrubber, "position", property(noted)):
            for cell in self.order:
                read.clear()
                self.run(cell)
                own = {
                    name
                    for name, control in self.controls().items()
                    if any(control is scrubber for scrubber in read)
                    or (name in self._graph.cells[cell].refs and not isinstance(control, Scrubber))
                }
                self.follows[cell] = own.union(
                    *(self.follows[c] for c in self._graph.parents[cell])
                )

    def controls(self) -> dict[str, Any]:
        return {name: value for name, value in self.names.items() if isinstance(value, UIElement)}

    def maker(self, name: str) -> str:
        return next(iter(self._graph.get_defining_cells(name)))

    def needed_by(self, cell: str) -> list[str]:
        """That cell and those before it that it needs, in order."""
        needed = self._graph.ancestors(cell) | {cell}
        return [each for each in self.order if each in needed]

    def run(self, cell: str) -> None:
        """Leaves in `drawn` its output, and the frames that it gave to any scrubber."""
        code, self.drawn[cell] = self._graph.cells[cell], {}
        show, shown = Scrubber.show, []

        def noted(scrubber: Scrubber, *args: Any, **options: Any) -> None:
            shown.append(scrubber)
            show(scrubber, *args, **options)

        output = None
        self._stopped.add(cell)
        if not self._stopped & self._graph.parents[cell]:
            try:
                with patch.object(Scrubber, "show", noted):
                    exec(code.body or "", self.names)  # a lone string or comment has neither
                    output = eval(code.last_expr or "None", self.names)
                self._stopped.remove(cell)
            except mo.MarimoStopError as stop:
                output = stop.output
        self.drawn[cell][cell, "html"] = "" if output is None else mo.as_html(output).text
        for name, control in self.controls().items():
            if any(control is scrubber for scrubber in shown):
                self.drawn[cell] |= {(name, part): getattr(control.widget, part) for part in PARTS}

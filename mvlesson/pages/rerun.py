"""Runs a notebook, learns which controls each cell follows, and runs cells again."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import marimo as mo

from mvlesson.insides.cells import Notebook, UIElement, running_cell
from mvlesson.pages.plain import as_html
from mvlesson.ui.scrubber import PARTS, Scrubber

Drawn = dict[tuple[str, str], Any]  # by (cell, "html"), or by (scrubber's name, one of its PARTS)


class Result(NamedTuple):
    """All that one run of a cell has left."""

    names: dict[str, Any]
    drawn: Drawn
    stopped: bool


class Cells:
    """Every cell, run once. Controls go by their names in the notebook.

    As in marimo, a cell follows each control that it names, and all that its parents follow.
    But it follows a scrubber only if it reads the position: `show` is the same wherever that is.
    """

    def __init__(self, app: mo.App) -> None:
        self.notebook = notebook = Notebook(app)
        self.order = notebook.order
        self._read: dict[str, list[Scrubber]] = defaultdict(list)
        self._shown: dict[str, list[Scrubber]] = defaultdict(list)
        with self._watching():
            self.outputs, self._stopped = notebook.run()
        self.controls: dict[str, Any] = {}
        for name, value in notebook.names.items():
            if isinstance(value, UIElement) and notebook.maker(name):
                self.controls[name] = value
        self.drawn = {cell: self._drawn(cell, self.outputs.get(cell)) for cell in self.order}

    def follows(self) -> dict[str, set[str]]:
        """Returns the controls that each cell follows, as far as the runs until now have shown."""
        found: dict[str, set[str]] = {}
        for cell in self.order:
            named = self.notebook.reads(cell) & self.controls.keys()
            own = {name for name in named if not isinstance(self.controls[name], Scrubber)}
            own |= self._names(self._read[cell])
            found[cell] = own.union(*(found[parent] for parent in self.notebook.parents(cell)))
        return found

    def needed_by(self, cell: str) -> list[str]:
        """Returns the cells that this one needs, in order, and then the cell itself."""
        needed = self.notebook.ancestors(cell) | {cell}
        return [each for each in self.order if each in needed]

    def run(self, cell: str) -> None:
        """Runs a cell again. `drawn` gets its output, and the frames that it gave any scrubber."""
        output = None
        self._shown[cell].clear()
        self._stopped.add(cell)
        if not self._stopped & self.notebook.parents(cell):
            try:
                with self._watching():
                    output = self.notebook.rerun(cell)
                self._stopped.remove(cell)
            except mo.MarimoStopError as stop:
                output = stop.output
        self.drawn[cell] = self._drawn(cell, output)

    def result(self, cell: str) -> Result:
        names = self.notebook.names
        own = {name: names[name] for name in self.notebook.defines(cell) if name in names}
        return Result(own, self.drawn[cell], cell in self._stopped)

    def restore(self, cell: str, result: Result) -> None:
        self.notebook.names.update(result.names)
        self.drawn[cell] = result.drawn
        self._stopped.discard(cell)
        if result.stopped:
            self._stopped.add(cell)

    def _drawn(self, cell: str, output: Any) -> Drawn:
        drawn: Drawn = {(cell, "html"): as_html(output)}
        for name in sorted(self._names(self._shown[cell])):
            drawn |= {(name, part): getattr(self.controls[name].widget, part) for part in PARTS}
        return drawn

    def _names(self, used: list[Scrubber]) -> set[str]:
        ids = set(map(id, used))
        return {name for name, control in self.controls.items() if id(control) in ids}

    @contextmanager
    def _watching(self) -> Iterator[None]:
        """Notes which cells read a scrubber's position, and which give it frames."""
        position = vars(Scrubber)["position"].fget

        def reading(scrubber: Scrubber) -> int:
            cell, _ = running_cell()
            if not any(each is scrubber for each in self._read[cell]):
                self._read[cell].append(scrubber)
            return position(scrubber)

        def showing(show: Callable[..., None]) -> Callable[..., None]:
            def noted(scrubber: Scrubber, *args: Any, **options: Any) -> None:
                cell, _ = running_cell()
                self._shown[cell].append(scrubber)
                show(scrubber, *args, **options)

            return noted

        with patch.multiple(
            Scrubber,
            position=property(reading),
            show=showing(Scrubber.show),
            show_samples=showing(Scrubber.show_samples),
        ):
            yield

"""marimo's own ways to read a notebook, run its cells and set its controls."""

from typing import Any, NamedTuple, cast

import marimo as mo
from marimo._ast.app import InternalApp
from marimo._ast.codegen import generate_filecontents_from_ir
from marimo._ast.compiler import compile_cell
from marimo._ast.load import source_cells
from marimo._ast.parse import MarimoFileError, parse_notebook
from marimo._plugins.ui._core.ui_element import UIElement
from marimo._runtime.app.script_runner import AppScriptRunner
from marimo._runtime.context import safe_get_context
from marimo._schemas.serialization import (
    AppInstantiation,
    CellDef,
    NotebookSerialization,
    SetupCell,
    UnparsableCell,
)

__all__ = [
    "AppInstantiation",
    "CellDef",
    "MarimoFileError",
    "NotebookSerialization",
    "SetupCell",
    "UIElement",
    "UnparsableCell",
    "compile_cell",
    "generate_filecontents_from_ir",
    "parse_notebook",
    "source_cells",
]

_again: list[tuple[str, str]] = []  # the id and the code of a cell that `Notebook.rerun` is running


def running_cell() -> tuple[str, str]:
    """Returns the id and the code of the cell that is running. Elsewhere both are empty."""
    if _again:
        return _again[-1]
    context = safe_get_context()
    if context is None or context.cell_id is None:
        return "", ""
    cell = context.graph.cells.get(context.cell_id)  # the editor's scratchpad is not in the graph
    return context.cell_id, cell.code if cell else ""


def cell_source() -> str:
    return running_cell()[1]


class Notebook:
    """A notebook's cells, by their ids, with no kernel."""

    def __init__(self, app: mo.App) -> None:
        self._app, self._inner = app, InternalApp(app)
        self._graph = graph = cast(Any, self._inner.graph)
        self.order: list[str] = [c for c in self._inner.execution_order if not graph.is_disabled(c)]
        self.on_page: list[str] = [*self._inner.cell_manager.valid_cell_ids()]
        self.names: dict[str, Any] = {}

    def run(self) -> tuple[dict[str, Any], set[str]]:
        """This is `app.run()`, but it keeps the globals, and says which cell gave each output.

        It also gives the cells that `mo.stop` ended or left out.
        """
        setup = dict(self._app._setup._glbls) if self._app._setup else {}
        runner = AppScriptRunner(self._inner, self._inner.filename, setup)
        outputs, self.names = runner.run()
        cancelled = runner._scheduler.cancelled_cells  # it yields those that stopped the others
        stopped: set[str] = {*cancelled, *(cell for cell in self.order if cell in cancelled)}
        return cast(dict[str, Any], outputs), stopped

    def rerun(self, cell: str) -> Any:
        """Runs one cell again, and returns its output."""
        code = self._graph.cells[cell]
        _again.append((cell, code.code))
        try:
            exec(code.body or "", self.names)  # a lone string or comment has neither
            return eval(code.last_expr or "None", self.names)
        finally:
            _again.pop()

    def reads(self, cell: str) -> set[str]:
        return self._graph.cells[cell].refs

    def defines(self, cell: str) -> set[str]:
        return self._graph.cells[cell].defs

    def parents(self, cell: str) -> set[str]:
        return self._graph.parents[cell]

    def ancestors(self, cell: str) -> set[str]:
        return self._graph.ancestors(cell)

    def maker(self, name: str) -> str:
        """Returns the cell that defines a name, or "" for a private name such as `_slider`."""
        return next(iter(self._graph.definitions.get(name, ())), "")


class Made(NamedTuple):
    """What a control was made with, as marimo's front end is told it."""

    label: str  # HTML
    start: Any
    options: dict[str, Any]


def made_with(control: UIElement) -> Made:
    return Made(control._args.label or "", control._args.initial_value, control._args.args)


def calls_back(control: UIElement) -> bool:
    """Whether it was made with `on_change`."""
    return control._args.on_change is not None


def control_id(control: UIElement) -> str:
    """The `object-id` in its HTML."""
    return control._id


def send(control: UIElement, value: Any) -> None:
    """As if a browser had sent that value."""
    control._update(value)

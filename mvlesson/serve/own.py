"""Has marimo serve a lecturer's own notebooks as pages, and keep their faults from visitors."""

import os
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from marimo._ast import load
from marimo._messaging import errors
from marimo._messaging.cell_output import CellChannel
from marimo._messaging.notification_utils import CellNotificationUtils as Cells
from marimo._runtime import kernel_lifecycle
from marimo._runtime.context import get_context
from marimo._runtime.runner import cell_runner

from mvlesson.course import Page, environment, own_pages
from mvlesson.errors import LessonError
from mvlesson.serve import notebook
from mvlesson.serve.failures import Version
from mvlesson.serve.workarounds import replace
from mvlesson.ui.navigation import unavailable


def adopt(own: Sequence[Page]) -> None:
    """Makes these pages part of the course that this process serves."""
    os.environ.update(environment(own))
    # A process has one working folder. Of several, none is used: two may each hold a data.csv.
    folders = {page.notebook.parent for page in own}
    os.chdir(folders.pop() if len(folders) == 1 else tempfile.mkdtemp())
    read_as_pages()
    replace(
        kernel_lifecycle, "create_default_hooks", _reporting(kernel_lifecycle.create_default_hooks)
    )
    replace(Cells, "broadcast_error", staticmethod(_as_notice(Cells.broadcast_error)))
    replace(cell_runner, "write_traceback", _unless_reported(cell_runner.write_traceback))


@cache
def read_as_pages() -> None:
    """marimo reads a notebook's file for each visit, so a saved edit shows on a reload."""
    from marimo._server import session_manager

    read = load.read_notebook

    def read_or_adapt(filename: str | Path | None) -> Any:
        if not (page := _page(filename)):
            return read(filename)
        try:
            return Version(page).served
        except LessonError as fault:
            report(page, fault)
            return notebook.as_page(None, page)

    # To number a cell's lines, marimo reads the file again. A byte order mark would stop it.
    replace(load, "_maybe_contents", lambda file: file and notebook.source(Path(file)))
    for module in (load, session_manager):
        replace(module, "read_notebook", read_or_adapt)


def try_out(page: Page) -> None:
    try:
        Version(page).try_out()
    except LessonError as fault:
        report(page, fault)


def report(page: Page, fault: LessonError) -> None:
    """On the terminal, once for each saving of the file, however many visit."""
    _say(str(fault), page.notebook.exists() and page.notebook.stat().st_mtime)


@lru_cache(maxsize=256)
def _say(fault: str, saved: float) -> None:
    advice = "Visitors see only a notice. Correct it, save, and reload the page."
    print(f"\n{fault}\n{advice}", file=sys.__stderr__, flush=True)


def _page(filename: str | Path | None) -> Page | None:
    return next((page for page in own_pages() if page.file == str(filename)), None)


def _reporting(create_hooks: Callable[[], Any]) -> Callable[[], Any]:
    def after_cell(cell: Any, context: Any, result: Any) -> None:
        # mo.stop raises too, but not an Exception.
        if isinstance(result.exception, Exception) and (page := _page(get_context().filename)):
            try:
                raise Version(page).blame(result.exception)
            except LessonError as fault:
                report(page, fault)

    def with_report() -> Any:
        hooks = create_hooks()
        hooks.add_post_execution(after_cell)
        return hooks

    return with_report


def _unless_reported(write: Callable[..., None]) -> Callable[..., None]:
    """A traceback for each visitor would bury the report."""
    return lambda *args, **more: None if _page(get_context().filename) else write(*args, **more)


def _as_notice(broadcast: Callable[..., None]) -> Callable[..., None]:
    """A cell that fails shows the notice, and those that need it show nothing."""

    def notice_or_error(data: Any, clear_console: bool, cell_id: Any, **more: Any) -> None:
        if not (_page(get_context().filename) and any(map(errors.is_unexpected_error, data))):
            return broadcast(data, clear_console, cell_id, **more)
        html = "" if getattr(data[0], "raising_cell", None) else unavailable().text
        Cells.broadcast_output(CellChannel.OUTPUT, "text/html", html, cell_id, status=None)

    return notice_or_error

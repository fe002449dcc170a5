"""Changes to marimo 0.26's insides, so that one laptop can serve a class.

tests/serve/test_workarounds.py shows the need for each, and so which can go after an upgrade.
"""

import ast
import copy
import dataclasses
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
from ipywidgets.widgets import widget
from marimo._ast import compiler, parse, transformers
from marimo._config import manager, schema_utils
from marimo._entrypoints import registry
from marimo._runtime import commands, kernel_lifecycle, runtime

from mvlesson.serve.turns import TURNS

SETTINGS = {"display": {"theme": "system"}}
_PARSING = threading.RLock()


@cache
def install() -> None:
    replace(manager, "get_default_config_manager", course_settings)

    # Most of an empty notebook's cost is marimo looking up its settings' types again and again.
    fields = cache(msgspec.structs.fields)
    replace(schema_utils, "fields", lambda s: fields(s if isinstance(s, type) else type(s)))

    # Each visit would search every installed package for plugins.
    replace(registry, "get_entry_points", cache(registry.get_entry_points))

    # Each visitor would have the notebook parsed and compiled twice.
    replace(parse, "parse_notebook", lru_cache(maxsize=64)(parse.parse_notebook))
    compile_once = _compiled_once(compiler.compile_cell)
    replace(compiler, "compile_cell", compile_once)
    replace(runtime, "compile_cell", compile_once)

    # Widgets, with their pictures, would outlive their visitor.
    replace(widget, "_instances", weakref.WeakValueDictionary(widget._instances))
    replace(kernel_lifecycle, "teardown_kernel", _closing_widgets(kernel_lifecycle.teardown_kernel))

    # Plain Markdown cells would arrive before the title, and the slides would open at the first.
    replace(runtime.Kernel, "_handle_markdown_cells_on_instantiate", lambda kernel, cells: None)

    # Each page would tell its visitors where its notebook is kept.
    from marimo._server.api.endpoints import assets

    replace(assets, "notebook_page_template", _without_paths(assets.notebook_page_template))
    replace(assets, "_inject_service_worker", lambda html, file: html)  # for files we do not serve

    # Every visitor's cells would run at once.
    replace(kernel_lifecycle, "listen_messages", _in_turn(kernel_lifecycle.listen_messages))

    # Two threads that parse at once may get a SystemError: CPython's issue 106905.
    if sys.version_info < (3, 11, 8):
        for module in (ast, compiler, transformers):
            vars(module)["compile"] = _compile_alone


def replace(module: object, name: str, value: object) -> None:
    getattr(module, name)  # fail at once if an upgrade has moved it
    setattr(module, name, value)


def _compile_alone(*args: Any, **options: Any) -> Any:
    with _PARSING:
        return compile(*args, **options)


class _CourseSettings(manager.UserConfigStore):
    """The lecturer's own marimo settings neither change the course nor reach its visitors."""

    def __init__(self) -> None:
        super().__init__(create_if_missing=False)

    def read(self) -> Any:
        return copy.deepcopy(SETTINGS)


def course_settings(*, current_path: str | None) -> manager.MarimoConfigManager:
    return manager.MarimoConfigManager(_CourseSettings(), manager.SecurityConfigReader())


def _compiled_once(compile_cell: Callable[..., Any]) -> Callable[..., Any]:
    compiled: dict[str, Any] = {}

    def compile_or_copy(*args: Any, **options: Any) -> Any:
        file = Path(options.get("filename") or "")  # an edit can move the code's lines there
        key = repr((args, options, file.is_file() and file.stat().st_mtime))
        if key not in compiled:
            compiled[key] = compile_cell(*args, **options)
        cell = compiled[key]
        # The code is shared. The fields that a run changes, which have factories, are not.
        changing = [f.name for f in dataclasses.fields(cell) if callable(f.default_factory)]
        return dataclasses.replace(cell, **{n: copy.deepcopy(getattr(cell, n)) for n in changing})

    return compile_or_copy


def _without_paths(template: Callable[..., str]) -> Callable[..., str]:
    def page(**parts: Any) -> str:
        return template(**parts | {"filename": "page.py", "filepath": None, "lsp_workspace": None})

    return page


def _closing_widgets(teardown: Callable[..., None]) -> Callable[..., None]:
    def close_then_teardown(kernel: Any, context: Any) -> None:
        cells = context.cell_lifecycle_registry
        for cell_id in list(cells.registry):
            cells.dispose(cell_id, deletion=True)
        teardown(kernel, context)

    return close_then_teardown


def _in_turn(listen: Callable[..., Any]) -> Callable[..., Any]:
    async def listen_in_turn(kernel: Any, requests: Any, updates: Any, read: Any) -> None:
        """A turn covers all that the visitor has sent by then, and ends at the next read."""
        local = False
        with ExitStack() as turn:

            async def read_then_wait(queue: Any) -> Any:
                nonlocal local
                turn.close()
                request = await read(queue)
                if isinstance(request, commands.CreateNotebookCommand) and request.request:
                    local = request.request.meta.get("local") is True  # from guards.visitors_only
                turn.enter_context(TURNS.take(local=local))
                return request

            await listen(kernel, requests, updates, read_then_wait)

    return listen_in_turn

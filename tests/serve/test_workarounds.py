"""Each test shows a fault in marimo as it comes. When one fails, its workaround can go."""

import subprocess
import sys

import pytest

PROBES = {
    "settings' types are looked up again": """
from marimo._config import config, schema_utils
found = schema_utils.fields(config.DEFAULT_CONFIG) is not schema_utils.fields(config.DEFAULT_CONFIG)
""",
    "plugins are searched for again": """
from marimo._entrypoints import registry
a, b = (registry.get_entry_points("marimo.cell.executor") for _ in range(2))
found = a is not b
""",
    "notebooks are parsed again": """
from marimo._ast import parse
source = "import marimo" + chr(10) + "app = marimo.App()"
found = parse.parse_notebook(source) is not parse.parse_notebook(source)
""",
    "cells are compiled again": """
from marimo._runtime import runtime
a, b = (runtime.compile_cell("x = 1", cell_id="a") for _ in range(2))
assert a._status is not b._status and a._output is not b._output
found = a.body is not b.body
""",
    "widgets are kept for ever": """
import gc, weakref, ipywidgets
widget = ipywidgets.Layout()
widget.comm.close()
widget = weakref.ref(widget)
gc.collect()
found = widget() is not None
""",
    "a visitor's widgets are left open": """
from unittest.mock import MagicMock
from marimo._runtime import kernel_lifecycle
context = MagicMock()
context.cell_lifecycle_registry.registry = {"a": set()}
kernel_lifecycle.teardown_kernel(MagicMock(), context)
found = not context.cell_lifecycle_registry.dispose.called
""",
    "visitors do not take turns": """
import asyncio, queue
from unittest.mock import patch
from marimo._runtime import commands, kernel_lifecycle
async def stop(requests):
    return commands.StopKernelCommand()
with patch("mvlesson.serve.turns.TURNS.take") as take:
    asyncio.run(kernel_lifecycle.listen_messages(None, queue.Queue(), queue.Queue(), stop))
found = not take.return_value.__exit__.called
""",
    "Markdown cells are shown out of turn": """
kernel = MagicMock()
runtime.Kernel._handle_markdown_cells_on_instantiate(kernel, {})
found = kernel._startup_markdown.called
""",
    "a page gives its notebook's path": """
from marimo._server.api.endpoints import assets
found = "lecturer" in assets._inject_service_worker("<body></body>", "/lecturer/page.py")
""",
    "a parse is spoilt by another thread's": """
import ast, gc, threading
def parse_meanwhile(phase, info):
    gc.callbacks.remove(parse_meanwhile)
    (other := threading.Thread(target=ast.parse, args=["1"])).start()
    other.join(5)  # which can end in time only if nothing holds it back
source = "x = [[1]]" + 5000 * ", [[1]]"
gc.collect()
gc.callbacks.append(parse_meanwhile)
try:
    found = not ast.parse(source)
except SystemError:
    found = True
""",
    "the user's settings are read": """
from marimo._config import manager
settings = manager.get_default_config_manager(current_path=None).get_config()
found = "the-lecturers-own" in str(settings)
""",
}


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    """For each fault, whether it is there before the workarounds, and after."""
    folder = tmp_path_factory.mktemp("lecturer")
    (folder / ".marimo.toml").write_text('[display]\nlocale = "the-lecturers-own"\n')
    probes = "".join(f"{probe}print(found)\n" for probe in PROBES.values())
    script = f"{probes}from mvlesson.serve import workarounds\nworkarounds.install()\n{probes}"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).split()
    return {name: said[k :: len(PROBES)] for k, name in enumerate(PROBES)}


@pytest.mark.parametrize("fault", PROBES)
def test_the_fault_is_there_and_is_cured(findings, fault):
    mended_in_python = "thread" in fault and sys.version_info >= (3, 11, 8)
    assert findings[fault] == [str(not mended_in_python), "False"]

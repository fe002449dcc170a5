"""Two notebooks to measure against, each served by `marimo run`."""

import sys
from contextlib import contextmanager
from pathlib import Path

from tests import harness

EMPTY = Path(__file__).with_name("empty_notebook.py")
PLAIN = Path(__file__).with_name("plain_notebook.py")


@contextmanager
def serving(notebook):
    """Yields its address."""
    port = str(harness.free_port())
    command = [sys.executable, "-u", "-m", "marimo", "run", notebook, "--headless", "-p", port]
    with harness.running(command):
        yield f"http://127.0.0.1:{port}/"

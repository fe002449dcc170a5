"""Serves the course with two peers beside it, at /plain/ and /empty/."""

import os
import sys
from pathlib import Path

COMMAND = (sys.executable, "-m", "tests.benchmarks.peers")
EMPTY = Path(__file__).with_name("empty_notebook.py")
PLAIN = Path(__file__).with_name("plain_notebook.py")

if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the mvlesson command does
    from mvlesson import serve

    notebooks = serve.NOTEBOOKS | {"/plain/": PLAIN, "/empty/": EMPTY}
    serve.serve("127.0.0.1", 0, browser=False, notebooks=notebooks)

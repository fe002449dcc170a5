"""Serves the course with two peers beside it, at /plain/ and /empty/."""

import os
import sys
from pathlib import Path

EMPTY = Path(__file__).with_name("empty_notebook.py")
PLAIN = Path(__file__).with_name("plain_notebook.py")


def command(*warm):
    """Only the pages at these addresses are drawn ahead."""
    return (sys.executable, "-m", "tests.benchmarks.peers", *warm)


if __name__ == "__main__":
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the mvlesson command does
    from mvlesson import serve

    notebooks, warm_up = serve.NOTEBOOKS | {"/plain/": PLAIN, "/empty/": EMPTY}, serve.warm_up
    serve.warm_up = lambda _: warm_up(notebooks[address] for address in sys.argv[1:])
    serve.serve("127.0.0.1", 0, browser=False, notebooks=notebooks)

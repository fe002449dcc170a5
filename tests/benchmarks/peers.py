"""Serves the course with two peers beside it: /plain/ and /empty/."""

from pathlib import Path

from mvlesson import serve

HERE = Path(__file__).parent

if __name__ == "__main__":
    peers = {"/plain/": HERE / "plain_notebook.py", "/empty/": HERE / "empty_notebook.py"}
    serve.serve("127.0.0.1", 0, browser=False, notebooks=serve.NOTEBOOKS | peers)

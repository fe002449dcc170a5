"""Starlette's own static files, from the folder that is named: the peer of classroom.py."""

import sys

import uvicorn
from starlette.staticfiles import StaticFiles

from mvlesson.serve.network import allow_open_files, listen

if __name__ == "__main__":
    allow_open_files()
    listener = listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    app = StaticFiles(directory=sys.argv[1], html=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

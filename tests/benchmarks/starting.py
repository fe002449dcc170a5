"""The waits before anything happens: the install, the command's start, and the first slide.

    python -m tests.benchmarks.starting

The install needs a network, or pip's cache. Everything else runs in the folder that it makes, so
each wait is that of someone who has just cloned the course.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests import harness

ROOT = Path(__file__).parents[2]
PREDICT = ["predict", "assets/data/mtcars.csv", "mpg ~ wt", "--at", "wt=4"]
STATSMODELS = """import pandas as pd, statsmodels.formula.api as smf
fit = smf.ols("mpg ~ wt", pd.read_csv("assets/data/mtcars.csv")).fit()
print(fit.get_prediction({"wt": 4}).summary_frame())"""


def timed(folder, *command):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def usual(folder, *command):
    return median(timed(folder, *command) for _ in range(3))


def clone(folder):
    subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
    return folder


def plain_install(folder):
    """Returns the time that venv and pip take when they are run by hand."""
    made = timed(folder, sys.executable, "-m", "venv", ".venv")
    return made + timed(folder, folder / ".venv/bin/python", "-m", "pip", "install", "-e", ".")


def until_shown(browser, folder, command, port, path, selector):
    """Returns the time from typing a server's command until a page shows a picture or a slide."""
    start = time.perf_counter()
    settings = os.environ | {"MVLESSON_CACHE": str(folder / "cache")}
    with harness.running(command, cwd=folder, env=settings), browser.new_context() as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}{path}", wait_until="commit")
        page.locator(selector).first.wait_for(state="attached", timeout=harness.LOADING)
        return time.perf_counter() - start


def waits(scratch, browser):
    """Gives each wait's name, our time and the peer's, and what the peer is."""
    course = clone(scratch / "course")
    python, run = course / ".venv/bin/python", [sys.executable, "run.py"]
    by_hand = plain_install(clone(scratch / "plain"))
    shutil.rmtree(scratch / "plain")
    yield "the first run's install", timed(course, *run, "--help"), by_hand, "venv and pip"

    ours, theirs = usual(course, *run, "--help"), usual(course, python, "-m", "marimo", "--help")
    yield "--help", ours, theirs, "marimo --help"
    ours, theirs = usual(course, *run, *PREDICT), usual(course, sys.executable, "-c", STATSMODELS)
    yield "predict, on 32 rows", ours, theirs, "a script with statsmodels"

    port = str(harness.free_port())
    marimo = [python, "-u", "-m", "marimo", "run", "notebooks/straight_line.py", "--headless"]
    theirs = until_shown(browser, course, [*marimo, "-p", port], port, "/", ".mv-frame")
    for name in ("the first slide, with nothing drawn", "the first slide, on a later day"):
        port = str(harness.free_port())
        serve = [python, "-m", "mvlesson", "--no-browser", "--port", port]
        slides = "/straight-line/?view-as=slides"
        ours = until_shown(browser, course, serve, port, slides, ".mv-shown")
        yield name, ours, theirs, "the first picture under marimo run"


def main():
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        harness.chromium(harness.NO_GPU) as browser,
    ):
        for name, ours, theirs, peer in waits(Path(scratch), browser):
            print(f"{name}: {ours:.2f} s, against {theirs:.2f} s for {peer} ({ours / theirs:.2f})")


if __name__ == "__main__":
    main()

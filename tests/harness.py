"""A running course and a Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import wraps

import psutil
from playwright.sync_api import sync_playwright

COURSE = (sys.executable, "-m", "mvlesson", "--no-browser", "--port", "0")
# The same command, but it draws only the light pages that are asked for.
_LAZY = """from mvlesson import cli, serve
serve.AHEAD = ()
cli.main()"""
LAZY_COURSE = (sys.executable, "-c", _LAZY, "--no-browser", "--port", "0")
NO_GPU = "--disable-gpu"  # or Chromium imitates one, which is slow
NO_BROWSER = "no Chromium on PATH, and MVLESSON_CHROMIUM does not name one"
LOADING = 240_000  # milliseconds

# Every formula, control and picture has arrived, and no cell or form is waiting for Python.
# marimo leaves a placeholder for a widget that is far down the page, until the browser is idle.
_DRAWN = """() => {
    const waiting = `.marimo-output-loading, .marimo-lazy-placeholder, .mv-waiting,
        .mv-form[aria-busy=true], .mv-panels svg[aria-hidden]`;
    const drawn = root => !root.querySelector(waiting)
        && [...root.querySelectorAll('marimo-tex, marimo-anywidget')].every(
            ({shadowRoot: inside}) => inside?.querySelector('.katex, [class^=mv-]') && drawn(inside)
        );
    return drawn(document);
}"""


def chromium_path():
    names = [os.environ.get("MVLESSON_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium(*args):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=args)
        yield browser
        browser.close()


@contextmanager
def running(command=COURSE, **options):
    """Starts a server, and yields its process and the address that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            address = next(
                found for line in process.stdout if (found := re.search(r"http://[\w.:]+", line))
            )
            yield process, address[0]
        finally:
            process.kill()


@contextmanager
def files(folder, port=0):
    """Serves a folder as a plain file server does, and yields its address."""
    host = [sys.executable, "-u", "-m", "http.server", str(port), "-b", "127.0.0.1", "-d", folder]
    with running(host, stderr=subprocess.DEVNULL) as (_, address):
        yield address


def own_loop(test):
    """For a test that starts an event loop. The browser tests leave one running in this thread."""

    @wraps(test)
    def in_a_thread(**fixtures):
        ThreadPoolExecutor(1).submit(test, **fixtures).result()

    return in_a_thread


def hear_ctrl_c():
    """For `preexec_fn`: tests that run in the background would pass on their own deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def as_on_macos():
    """For `preexec_fn`: a soft limit of 256 open files."""
    import resource

    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def drawn(page):
    """Waits for all of a page, so that no test depends on how much of it had arrived.

    A page must also be whole before it is left, or marimo logs errors.
    """
    page.locator(".mv-onward").wait_for(state="attached", timeout=LOADING)  # its last cell
    if page.locator(".mv-plain-page").count():
        page.locator("html[data-mounted]").wait_for(state="attached", timeout=LOADING)
        page.evaluate("window.mvlesson.prepare()")
    page.wait_for_function(_DRAWN, timeout=LOADING)


def reload(page):
    page.reload()
    drawn(page)


def load(page, address, *, covered=False):
    """Unless it is to stay `covered`, every guess is skipped, and "Going further" is opened."""
    page.goto(address, wait_until="commit")
    page.locator(".mv-onward").wait_for(
        timeout=LOADING
    )  # in view here, as it need not be on slides
    drawn(page)
    if not covered:
        page.locator(
            ".mv-cover:not([hidden]) .mv-skip, .mv-further > details:not([open]) > summary"
        ).evaluate_all("all => all.forEach(button => button.click())")


def wait_until_idle(process):
    """Until a new server has drawn all its pages."""
    watched = psutil.Process(process.pid)
    for _ in range(300):
        if watched.cpu_percent(interval=4) < 2 and len(watched.children()) <= 1:  # it answers forms
            return
    raise TimeoutError("The server is still busy.")

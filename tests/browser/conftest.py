from functools import partial
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import expect

from tests import harness

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not harness.chromium_path():
        pytest.skip(harness.NO_BROWSER)
    with harness.chromium(harness.NO_GPU) as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with harness.running(harness.LAZY_COURSE) as (_, address):
        yield address


@pytest.fixture
def visit(browser, server):
    """`visit("/solver/")` is a new visitor's loaded page. Any error or outside request fails."""
    contexts, faults = [], []

    def open_page(
        path, *, base=server, wait=True, covered=False, width=1280, height=720, **options
    ):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(30_000)
        page = context.new_page()
        ours = (base, "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: m.type == "error" and faults.append(m.text))
        if wait:
            harness.load(page, base + path, covered=covered)
        else:
            page.goto(base + path)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture(scope="session")
def room_server(browser):
    with harness.running([*harness.LAZY_COURSE, "--rehearse"]) as (_, address):
        yield address


@pytest.fixture
def visitor(visit, room_server):
    """Like `visit`, but to a room and with no key, so every page is a light one."""
    return partial(visit, base=room_server)


@pytest.fixture
def context(browser):
    """For a test that cuts the connection, which `visit` would count as an error."""
    with browser.new_context() as context:
        context.set_default_timeout(30_000)
        yield context


@pytest.fixture(scope="session")
def frame_server(browser):
    lesson = Path(__file__).with_name("frame_lesson.py")
    with harness.running([*harness.LAZY_COURSE, "--with", lesson]) as (_, address):
        yield address


@pytest.fixture
def frame(visit, frame_server):
    """`frame("#more")` visits frame_lesson.py, which stays the same when the lessons change."""

    def open_page(end="", *, covered=True, **options):
        return visit("/frame-lesson/" + end, base=frame_server, covered=covered, **options)

    return open_page


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory, worker_id):
    """The whole site, under a path with a space. It is slow to write, so the workers share one."""
    import mvlesson.site

    base = tmp_path_factory.getbasetemp()
    host = (base if worker_id == "master" else base.parent) / "host"
    with FileLock(f"{host}.lock"):
        if not host.exists():
            assert mvlesson.site.write_site(host / "stats" / "week 5") == []
    return host / "stats" / "week 5"


@pytest.fixture(scope="session")
def site(site_folder):
    with harness.files(site_folder.parents[1]) as address:
        yield address + "/stats/week%205"

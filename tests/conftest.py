import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the course runs, and before numpy loads

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

NO_REFERENCE = "MVLESSON_REFERENCE does not name the folder of reference results"


@pytest.fixture(scope="session")
def reference():
    """The folder of results from R and NIST, which may not be copied into the project."""
    if not os.environ.get("MVLESSON_REFERENCE"):
        pytest.skip(NO_REFERENCE)
    return Path(os.environ["MVLESSON_REFERENCE"])


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that lacks a tool")
    parser.addoption("--thorough", action="store_true", help="the slow tests too, and more seeds")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--thorough"):
        slow = {item for item in items if item.get_closest_marker("thorough")}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # Anyone can install the tools, but not everyone can have the reference results.
    strict = item.config.getoption("--no-skips")
    if strict and report.skipped and NO_REFERENCE not in report.longrepr[2]:
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr[2]}"
    return report

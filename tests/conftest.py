import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of results from R and NIST, which may not be copied into the project."""
    if not os.environ.get("MVLESSON_REFERENCE"):
        pytest.skip("MVLESSON_REFERENCE does not name the folder of reference results")
    return Path(os.environ["MVLESSON_REFERENCE"])

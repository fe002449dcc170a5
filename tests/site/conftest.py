import shutil

import pytest

from mvlesson.site import cache


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """A cache that a test may damage. It has copies of the downloads, and nothing built."""
    if not shutil.which("npm"):
        pytest.skip("no npm on PATH")
    with cache.opened() as shared:
        shutil.copytree(shared.downloads, tmp_path / "cache" / "downloads")
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "cache"))
    return cache.Cache(tmp_path / "cache")

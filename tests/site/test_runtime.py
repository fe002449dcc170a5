"""The cache of the browser's Python."""

import shutil

import pytest

from mvlesson.errors import LessonError
from mvlesson.site import fetch, runtime
from mvlesson.ui import navigation, text


def names(folder):
    return {path.name for path in (folder / "python").iterdir()}


def test_without_node_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv(runtime.CACHE, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LessonError, match="no node here. Install Node"):
        runtime.write_python(tmp_path / "site")
    assert not (tmp_path / "site").exists() and not list(tmp_path.glob("cache/pyodide*"))


@pytest.mark.skipif(not shutil.which("npm"), reason="no npm on PATH")
def test_without_a_network_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv(runtime.CACHE, str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(LessonError, match="needs a network"):
        runtime.write_python(tmp_path / "site")
    assert not list(tmp_path.glob("cache/pyodide*"))


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("npm"), reason="no npm on PATH")
def test_only_what_has_changed_is_built_again(tmp_path, monkeypatch):
    runtime.write_python(tmp_path / "first")
    monkeypatch.setattr(fetch, "fetch", None)
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        runtime.write_python(tmp_path / "same")
    assert names(tmp_path / "same") == names(tmp_path / "first")

    edited = runtime._course() | {"mvlesson/added.py": b"ANSWER = 42"}
    monkeypatch.setattr(runtime, "_course", lambda: edited)
    runtime.write_python(tmp_path / "edited")
    changed = names(tmp_path / "edited") ^ names(tmp_path / "first")
    assert [name.partition("-")[0] for name in changed] == ["course", "course"]


@pytest.mark.parametrize("python", ["", "1"])
def test_a_site_links_only_to_the_tools_that_it_has(monkeypatch, python):
    monkeypatch.setenv(text.STATIC, "1")
    monkeypatch.setenv(text.WITH_PYTHON, python)
    links = navigation.course_map().text + navigation.header("").text
    assert ("/solver/" in links, "/your-data/" in links) == (bool(python), False)

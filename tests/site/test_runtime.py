"""The cache of the browser's Python."""

import os
import shutil
import tempfile
from uuid import uuid4

import pytest

from mvlesson.errors import LessonError
from mvlesson.site import cache, fetch, runtime


def names(folder):
    return {path.name for path in (folder / "python").iterdir()}


def contents(folder):
    return {path.name: path.read_bytes() for path in (folder / "python").iterdir()}


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def flip(file):
    *start, last = file.read_bytes()
    file.write_bytes(bytes([*start, last ^ 1]))


@pytest.fixture
def builds(own_cache, monkeypatch):
    """The builds so far. A quick one stands in for the tracing."""
    done = []

    def build(*_):
        done.append("build")
        return {name: {"file": name.encode() * 99} for name in ("library", "course")}

    monkeypatch.setattr(runtime, "_build", build)
    return done


@pytest.fixture
def mirror(own_cache, tmp_path, monkeypatch):
    """A folder of wheels, which is all that pip can fetch from."""
    folder = shutil.copytree(own_cache.downloads, tmp_path / "mirror")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


@pytest.mark.parametrize("entry", ["library", "record"])
@pytest.mark.parametrize("damage", [cut, flip, os.unlink, lambda file: file.write_bytes(b"")])
def test_a_damaged_entry_is_made_again(own_cache, builds, tmp_path, entry, damage):
    runtime.write_python(tmp_path / "first")
    damage(*own_cache.built.glob(f"{entry}-*"))
    for name in ("second", "third"):
        runtime.write_python(tmp_path / name)
        assert contents(tmp_path / name) == contents(tmp_path / "first")
    assert len(builds) == 2


def test_only_entries_that_are_long_unused_are_dropped(own_cache, builds, tmp_path):
    runtime.write_python(tmp_path / "site")
    used = set(own_cache.built.iterdir())
    own_cache.put("course-earlier", b"")
    for file in own_cache.built.iterdir():
        os.utime(file, (0, 0))
    runtime.write_python(tmp_path / "site")
    assert set(own_cache.built.iterdir()) == used and len(builds) == 1


def test_a_damaged_download_is_fetched_again(own_cache, mirror):
    cut(wheel := own_cache.downloads / fetch.WHEELS[0].file)
    fetch.download(own_cache.downloads)
    assert wheel.read_bytes() == (mirror / wheel.name).read_bytes()


def test_a_wheel_that_is_not_the_pinned_one_is_refused(own_cache, mirror, tmp_path):
    (wheel := own_cache.downloads / fetch.WHEELS[0].file).unlink()
    with (mirror / wheel.name).open("ab") as file:
        file.write(b"more")  # It is still a sound zip, which pip accepts.
    with pytest.raises(LessonError, match=f"{wheel.name} does not have its pinned hash"):
        runtime.write_python(tmp_path / "site")
    assert not wheel.exists() and not (tmp_path / "site").exists()


def test_a_pyodide_that_is_not_the_pinned_one_is_refused(own_cache, monkeypatch):
    flip(package := own_cache.downloads / fetch.PYODIDE.file)
    monkeypatch.setattr(fetch, "run", lambda command, _: shutil.copy(package, command[-2]))
    with pytest.raises(LessonError, match=f"{package.name} does not have its pinned hash"):
        fetch.download(own_cache.downloads)


def test_without_node_it_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LessonError, match="no node here. Install Node"):
        runtime.write_python(tmp_path / "site")
    assert not (tmp_path / "site").exists() and not list(tmp_path.glob("cache/*/*"))


@pytest.mark.skipif(not shutil.which("npm"), reason="no npm on PATH")
def test_without_a_network_it_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(LessonError, match="needs a network"):
        runtime.write_python(tmp_path / "site")
    assert not list(tmp_path.glob("cache/*/*"))


@pytest.mark.thorough
@pytest.mark.skipif(not shutil.which("npm"), reason="no npm on PATH")
def test_only_what_has_changed_is_built_again(tmp_path, monkeypatch):
    runtime.write_python(tmp_path / "first")
    with monkeypatch.context() as bare:
        bare.setenv("PATH", str(tmp_path))
        runtime.write_python(tmp_path / "same")
    assert names(tmp_path / "same") == names(tmp_path / "first")

    edited = runtime._course() | {"mvlesson/added.py": f"NEW = {uuid4().int}".encode()}
    monkeypatch.setattr(runtime, "_course", lambda: edited)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "Smith (Maths) [2]"))
    (tmp_path / "Smith (Maths) [2]").mkdir()  # Pyodide cannot find itself under such a name
    runtime.write_python(tmp_path / "edited")
    changed = names(tmp_path / "edited") ^ names(tmp_path / "first")
    assert [name.partition("-")[0] for name in changed] == ["course", "course"]

"""What a written folder holds, and what writing it again may take away."""

import json
import re
import shutil
import subprocess
import tomllib
from dataclasses import replace
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from mvlesson import site
from mvlesson.cli import main
from mvlesson.course import ASSETS, LESSONS, ROOT, WHOLE
from mvlesson.errors import LessonError
from mvlesson.site import cache, fetch, licences, runtime, shell
from mvlesson.site.folder import drafting, files_of
from mvlesson.site.offline import add_worker


def contents(folder):
    return {name: (folder / name).read_bytes() for name in files_of(folder)}


@pytest.fixture
def whole(tmp_path, monkeypatch):
    """A site that has its Python and practice. Its pages are empty, so it is quick to write."""

    (blank := tmp_path / "blank" / "drawn").mkdir(parents=True)
    for name in ("index.html", "remarks.txt"):
        (blank.parent / name).touch()
    monkeypatch.setattr(site.pages, "drawn", lambda page, course: blank.parent)
    monkeypatch.setattr(site, "write_python", lambda draft, course: None)
    site.write_site(tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.thorough
def test_practice_is_not_removed_for_want_of_node_unless_that_is_allowed(whole, monkeypatch):
    monkeypatch.setattr(site, "write_python", runtime.write_python)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(cache.CACHE, str(whole.parent / "cache"))
    before = contents(whole)
    refused = CliRunner().invoke(main, ["site", str(whole)])
    assert refused.exit_code == 1 and contents(whole) == before
    for words in ("the page /practice", "Install Node", "--allow-removal"):
        assert words in refused.stderr

    for flags in (["--allow-removal"], []):  # The second time there is nothing to lose.
        done = CliRunner().invoke(main, ["site", str(whole), *flags])
        assert done.exit_code == 0 and "lessons only" in done.stderr
        assert not (whole / "practice").exists()


@pytest.mark.parametrize("slug", ["week-5", LESSONS[0].slug, ""])
def test_a_lecturers_own_page_is_not_dropped_by_forgetting_it(whole, slug):
    own = WHOLE.including([replace(LESSONS[0], slug=slug, number=1 if slug else None, file="a.py")])
    site.write_site(whole, own)
    site.write_site(whole, own)
    with pytest.raises(LessonError, match=f"your own notebook at /{slug}: name it with --with"):
        site.write_site(whole)
    site.write_site(whole, allow_removal=True)
    site.write_site(whole)


def test_a_site_has_the_licences_of_its_style_and_is_not_for_jekyll(whole):
    text = (whole / licences.FILE).read_text(encoding="utf-8")
    for words in ("\nmarimo ", "Khan Academy", "KaTeX_Main", "PT Sans", "Lora", "Fira Mono"):
        assert words in text
    assert "CPython" not in text
    assert (whole / ".nojekyll").exists()


def test_only_a_changed_page_is_drawn_and_the_progress_is_shown(whole, tmp_path, monkeypatch):
    blank, changed, asked = tmp_path / "blank", LESSONS[2], []
    monkeypatch.setattr(
        site.pages, "drawn", lambda page, course: None if page == changed else blank
    )
    monkeypatch.setattr(site.pages, "draw", lambda page, course: asked.append(page) or blank)
    done = CliRunner().invoke(main, ["site", str(whole)])
    assert asked == [changed] and f"1 of 1: {changed.title}" in done.stdout


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """A page with its Python and style, written as homework's is."""
    if not shutil.which("npm"):
        pytest.skip("no npm on PATH")
    folder = tmp_path_factory.mktemp("plain")
    with drafting(folder, ".mark", "this test") as draft:
        runtime.write_python(draft)
        shell.write_style(draft)
        shell.write_page(draft, "Title", "", "js/forms/tool.js")
        add_worker(draft)
    return folder


def test_the_licences_cover_all_that_is_held(plain):
    text = (plain / licences.FILE).read_text(encoding="utf-8")
    expected = [
        (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "Mozilla Public License Version 2.0",
        f"github.com/pyodide/pyodide/tree/{fetch.PYODIDE.version}",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Khan Academy and other contributors",
        "SIL OPEN FONT LICENSE Version 1.1",
        *(file.name for file in ASSETS.glob("data/*.csv")),
    ]
    assert [words for words in expected if words not in text] == []
    assert text.count("The mvlesson maintainers") == 1
    style = (plain / "assets" / "page.css").read_text(encoding="utf-8")
    families = set(re.findall(r'@font-face\{[^}]*?font-family:"?([A-Za-z ]+)', style))
    assert len(families) == 4 and all(family in text for family in families)
    with cache.opened() as kept:
        for pin in fetch.WHEELS:
            with ZipFile(kept.downloads / pin.file) as wheel:
                name = min((n for n in wheel.namelist() if "info/" in n and "LICEN" in n), key=len)
                assert "\n".join(wheel.read(name).decode().strip().splitlines()) in text


def test_recorded_sizes_hold_after_gits_conversion_of_line_ends(plain, tmp_path):
    folder = shutil.copytree(plain, tmp_path / "site")
    git = ["git", "-C", folder, "-c", "core.autocrlf=true", "-c", "core.safecrlf=false"]
    for command in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=../windows/"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    python = tmp_path / "windows" / "python"
    assert b"\r\n" in (client := (python / "python.js").read_bytes())
    files = json.loads(re.match(rb"const \S+ = (.*);", client)[1])["ARCHIVES"].values()
    sizes = {file.name: file.stat().st_size for file in python.glob("*.bin")}
    assert sizes == {each["file"]: each["size"] for each in files} and len(sizes) == 4


def test_pip_is_a_dependency_since_uvs_environments_lack_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert any(name.startswith("pip>=") for name in project["dependencies"])

"""A page is drawn again when, and only when, something that decides it has changed."""

import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from mvlesson import pages
from mvlesson.course import HOME, PAGES, WHOLE, Page
from mvlesson.errors import LessonError
from mvlesson.pages import cache
from tests.own import line_of, write


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "cache"))


def lesson(folder, *cells):
    page = Page("week-5", "Week 5", "", 10, str(write(folder / "mine" / "week_5.py", *cells)))
    return page, WHOLE.including([page])


def text(folder):
    return (folder / "index.html").read_text(encoding="utf-8")


def test_a_new_file_beside_a_notebook_that_never_reads_it_changes_nothing(tmp_path):
    mine = lesson(tmp_path, "import importlib.metadata\nlen(importlib.metadata.entry_points())")
    first = pages.draw(*mine)
    (mine[0].notebook.parent / "week5-marks.csv").write_text("id,mark")
    assert pages.drawn(*mine) == first


def test_a_page_follows_its_notebook_its_data_and_its_modules(tmp_path):
    mine = lesson(
        tmp_path,
        "import glob, words\nfrom pathlib import Path",
        "Path('..', 'runs').open('a').write('*')",
        "data = [Path(each).read_text() for each in sorted(glob.glob('*.csv'))]",
        "mo.md(words.HELLO + ''.join(data))",
    )
    folder = mine[0].notebook.parent
    (folder / "words.py").write_text("HELLO = 'Hello'")
    (folder / "a.csv").write_text("17")
    assert pages.drawn(*mine) is None
    with ThreadPoolExecutor() as pool:
        [first] = set(pool.map(lambda _: pages.draw(*mine), range(3)))
    assert "Hello17" in text(first) and str(tmp_path) not in text(first)
    assert (tmp_path / "runs").read_text() == "*"

    changes = {
        "a.csv": "18",
        "b.csv": "5",
        "words.py": "HELLO = 'Howdy'",
        "week_5.py": mine[0].notebook.read_text() + "\n# edited",
    }
    for name, changed in changes.items():
        before = (file := folder / name).exists() and file.read_text()
        file.write_text(changed)
        assert pages.drawn(*mine) is None, name
        file.write_text(before) if before else file.unlink()
        assert pages.drawn(*mine) == first, name

    (folder / "a.csv").write_text("18")
    assert "Hello18" in text(pages.draw(*mine)) and "Hello17" in text(first)
    shutil.rmtree(pages.draw(*mine))
    assert pages.drawn(*mine) is None


@pytest.mark.thorough
def test_a_page_follows_a_database(tmp_path):
    query = "sqlite3.connect(mo.notebook_dir() / ('d' + '.db')).execute('select count(*) from t')"
    mine = lesson(tmp_path, "import sqlite3", f"mo.md('Rows: %d' % {query}.fetchone())")
    with closing(sqlite3.connect(tmp_path / "mine" / "d.db", isolation_level=None)) as database:
        database.execute("create table t (x)")
        assert "Rows: 0" in text(pages.draw(*mine))
        database.execute("insert into t values (1)")
        assert "Rows: 1" in text(pages.draw(*mine))


def test_a_copy_leaves_the_other_pages_drawn_but_a_further_lesson_is_in_their_links(tmp_path):
    further, _ = lesson(tmp_path, "1")
    copy = replace(PAGES["design"], file=further.file)
    with_copy, with_further = WHOLE.including([copy]), WHOLE.including([further])
    assert cache.key(HOME, with_copy) == cache.key(HOME, WHOLE) != cache.key(HOME, with_further)


def test_a_notebook_that_fails_is_not_kept_and_its_line_is_named(tmp_path):
    slider = "k = mo.ui.slider(0, 2, value=1)\nk"
    page, course = lesson(tmp_path, slider, "mo.md(str(1 / k.value))")
    with pytest.raises(LessonError, match=f"line {line_of(page.notebook, '1 / k')}:(.|\n)*Zero"):
        pages.draw(page, course)
    assert pages.drawn(page, course) is None
    assert not [entry for entry in cache.home().iterdir() if entry.is_dir()]


def test_what_is_long_unused_is_removed(tmp_path):
    (old := cache.home() / "old").mkdir()
    (recent := cache.home() / "recent").mkdir()
    os.utime(old, (0, time.time() - 15 * 24 * 3600))
    pages.draw(*lesson(tmp_path, "1"))
    assert recent.exists() and not old.exists()


def test_a_cache_that_cannot_be_written_is_replaced_by_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(cache.CACHE, str(tmp_path / "file" / "cache"))
    assert cache.home().is_dir() and not cache.home().is_relative_to(tmp_path)

"""A lecturer's own notebooks, served and published with `--with`."""

import re
from urllib.request import urlopen

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mvlesson import site
from mvlesson.cli import main
from mvlesson.course import LESSONS
from mvlesson.lecturer import edit
from tests import harness
from tests.own import line_of, write

pytestmark = pytest.mark.thorough

FURTHER = (
    'mo.md("Read " + open("doses.csv").read())',
    'mo.md("Found " + (mo.notebook_dir() / "doses.csv").read_text())',
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lecturer")
    copy = edit.own_copy(edit.find_page("4"), folder)
    added = '@app.cell\ndef _():\n    "Our own words"\n\n\nif __name__'
    copy.write_text(copy.read_text("utf-8").replace("if __name__", added), encoding="utf-8")
    copy.with_suffix(".css").write_text("h1 { display: none !important; }")
    (folder / "doses.csv").write_text("1,2,4")
    further = write(folder / "week_5.py", *FURTHER, options='app_title="Our trial"')
    further.write_text(further.read_text(), encoding="utf-8-sig", newline="\r\n")  # as on Windows
    write(folder / "my_straight_line.py", "1")
    return folder


@pytest.fixture(scope="module")
def server(browser, folder):
    """In place of the usual one. It is started away from the notebooks."""
    command = [*harness.LAZY_COURSE, *(f"--with={file}" for file in folder.glob("*.py"))]
    with harness.running(command, stderr=(folder / "terminal").open("w")) as (_, address):
        yield address


def test_a_copy_is_presented_in_its_lessons_place(visit):
    page = visit("/new-observation/")
    expect(page.get_by_text("Our own words")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("A new observation")
    expect(page.locator(".mv-onward")).to_have_count(1)
    lab = page.locator(".mv-lab").first
    x0 = lab.get_by_role("slider", name="x₀")
    start = x0.input_value()
    x0.press("Home")
    expect(x0).not_to_have_value(start)
    lab.get_by_role("button", name="Reset").click()
    expect(x0).to_have_value(start)

    slides = visit("/new-observation/?view-as=slides", wait=False)
    harness.drawn(slides)
    expect(slides.locator(".mv-slide", has_text="Our own words")).to_have_count(1)
    expect(slides.get_by_role("heading", level=1)).to_have_text("A new observation")


def follow_to_the_further_lesson(page):
    page.locator("[aria-labelledby=course]").get_by_role("link", name="Our trial").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Our trial")
    assert page.url.endswith("/week-5/")
    harness.drawn(page)
    for text in ("Read 1,2,4", "Found 1,2,4"):
        expect(page.get_by_text(text)).to_be_visible()
    page.get_by_role("link", name="← Back").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(LESSONS[-1].title)
    harness.drawn(page)
    expect(page.get_by_role("link", name="Next →")).to_contain_text("Our trial")
    page.get_by_text("Lessons", exact=True).click()
    expect(
        page.get_by_role("link", name=f"{len(LESSONS) + 1} Our trial", exact=True)
    ).to_be_visible()


def test_another_notebook_is_a_further_lesson(visit):
    follow_to_the_further_lesson(visit("/"))


def test_the_lecturer_learns_why_a_saved_edit_fails(visit, folder):
    setup, cells, why = "import marimo as mo", ["secret secret  # here"], "SyntaxError"
    file = write(folder / "my_straight_line.py", *cells, setup=setup)
    page = visit("/straight-line/", wait=False)
    fault = rf"cell \d, line {line_of(file, '# here')}:\n.*\n{why}"
    expect(page.locator("pre")).to_have_text(re.compile(fault), timeout=harness.LOADING)
    assert len(re.findall(fault, (folder / "terminal").read_text("utf-8"))) == 1

    write(file, *cells, setup=f"# one line more\n{setup}")
    moved = f"line {line_of(file, '# here')}:"
    expect(page.locator("pre")).to_contain_text(moved, timeout=harness.LOADING)

    write(file, "mo.md('Corrected')")
    expect(page.locator("#App").get_by_text("Corrected")).to_be_visible(timeout=harness.LOADING)
    harness.drawn(page)


def test_the_site_has_the_same_pages(visit, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "LESSONS", LESSONS[-1:])  # test_site.py writes them all
    own = [f"--with={folder / name}" for name in ("my_new_observation.py", "week_5.py")]
    done = CliRunner().invoke(main, ["site", str(tmp_path / "site"), *own])
    assert done.exit_code == 0, done.output
    assert not (folder / "__marimo__").exists()
    with harness.files(tmp_path) as base:
        follow_to_the_further_lesson(visit("/site/", base=base))
        page = visit("/site/new-observation/", base=base)
        expect(page.get_by_text("Our own words")).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        assert folder.name not in urlopen(page.url).read().decode()

"""The course of examples/, from an installed wheel: served, presented, published and set."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from mvlesson.course import ROOT, TOOLS
from tests import harness
from tests.browser.boxes import single
from tests.browser.test_slides import present
from tests.examples import NOISE, by_hand

pytestmark = pytest.mark.thorough

LESSON = "/inverse-prediction/"
PAGES = {"straight-line", "inverse-prediction", *(page.slug for page in TOOLS)}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture(scope="module")
def lecturer(tmp_path_factory):
    """How to run a command in a copy of examples/, with only the wheel's mvlesson to import."""
    top = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", top]
    subprocess.run(build, cwd=ROOT, check=True)
    install = ["install", "--no-deps", "--no-index", "--no-compile", "--target", top / "installed"]
    subprocess.run([sys.executable, "-m", "pip", *install, *top.glob("*.whl")], check=True)
    shutil.copytree(ROOT / "examples", top / "mine")
    options = {"cwd": top / "mine", "env": os.environ | {"PYTHONPATH": str(top / "installed")}}
    where = [sys.executable, "-P", "-c", "import mvlesson; print(mvlesson.__file__)"]
    assert subprocess.check_output(where, text=True, **options).startswith(str(top))
    return options


@pytest.fixture(scope="module")
def server(browser, lecturer):
    command = [*harness.LAZY_COURSE, "--rehearse", "--course", "course.toml"]
    with harness.running(command, **lecturer) as (_, address):
        yield address


def slip(page, within):
    """Leaves out the new reading's noise, in the example's interval."""
    story = page.locator(".mv-typed-question, .mv-story").first
    expect(story).to_contain_text("gives the reading", timeout=harness.LOADING)
    single(within).fill(by_hand(story.text_content())[1])
    within.get_by_role("button", name="Check").click()
    expect(within).to_contain_text(NOISE, timeout=harness.LOADING)


def learn(page):
    """From the lesson to its practice, the sheet and the map."""
    expect(page.locator(".mv-title")).to_contain_text("Lesson 10 · about 10 minutes")
    slip(page, page.locator(".mv-typed-question"))
    page.get_by_role("link", name="Start the practice").click()
    expect(page.locator("#title")).to_have_text("Inverse prediction", timeout=harness.LOADING)
    slip(page, page.locator('.mv-part[data-about="x_interval"]'))
    expect(page.locator("#mistakes li")).to_have_text(re.compile(f"{NOISE}\\s+twice"))
    page.get_by_role("link", name="Revise", exact=True).click()
    expect(page.locator(".mv-own-mistakes")).to_contain_text(NOISE, timeout=harness.LOADING)
    page.get_by_role("link", name="STAT 302", exact=True).click()
    expect(page.locator(".mv-map a")).to_have_count(2, timeout=harness.LOADING)
    expect(page.locator(".mv-map a").last).to_have_attribute("data-state", re.compile("."))


def downloaded(page, button, file):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(file)
    return file


def test_a_course_is_served_presented_published_and_set_as_homework(visit, lecturer, server):
    folder = lecturer["cwd"]

    def run(*words):
        subprocess.run([sys.executable, "-m", "mvlesson", *words], check=True, **lecturer)

    page = visit(LESSON, **CLIPBOARD)  # as a visitor to the room, whose answers go by POST
    data, table = page.locator(".mv-data"), (folder / "dye.csv").read_text("utf-8")
    data.get_by_role("button", name="Copy").click()
    assert (
        page.evaluate("navigator.clipboard.readText()").split() == table.replace(",", "\t").split()
    )
    file = downloaded(page, data.get_by_role("link", name="Download"), folder / "saved.csv")
    assert file.read_text("utf-8-sig").splitlines() == table.splitlines()
    learn(page)
    left_out = page.request.get(f"{server}/assumptions/")
    assert left_out.status == 404 and "Your course leaves this page out" in left_out.text()

    slide = present(visit, LESSON, "#error").locator(".mv-shown")
    expect(slide).to_contain_text("The error in the estimate")

    run("site", "public", "--course", "course.toml")
    site = folder / "public"
    assert {file.parent.name for file in site.glob("*/index.html")} == PAGES
    written = [
        file.read_text("utf-8") for end in ("html", "json") for file in site.rglob(f"*.{end}")
    ]
    assert set(re.findall(r'href=\\*"\.\.?/([\w-]+)/', "".join(written))) == {*PAGES, "assets"}
    assert not [file for file in site.rglob("*.*") if str(folder).encode() in file.read_bytes()]
    with harness.files(site) as base:
        page, fetched = visit(LESSON, base=base), []
        page.context.on("request", lambda request: fetched.append(request.url))
        learn(page)
        archives = set(re.findall(r"/(\w+)-\w+\.bin", " ".join(fetched)))
        assert "library" in archives and "rest" not in archives
        page.close()

    week = folder / "week6.toml"
    week.write_text("variants = 4\n" + week.read_text("utf-8"), "utf-8")
    run("homework", "week6.toml", "week6")
    with harness.files(folder / "week6") as base:
        page = visit("/", base=base, wait=False)
        page.get_by_label("student id").fill("ann")
        page.keyboard.press("Enter")
        slip(page, page.locator('.mv-part[data-about="q1-x_interval"]'))
        downloaded(page, page.locator("#hand-in"), folder / "ann.json")
        page.close()
    run("mark", "week6.toml", "ann.json")
    with harness.files(folder) as base:
        report = visit("/week6-report.html", base=base, wait=False)
        expect(report.locator("#mistakes")).to_contain_text(f"100% {NOISE}", ignore_case=True)

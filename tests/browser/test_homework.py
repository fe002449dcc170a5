"""Homework from end to end: the command, the pages in a browser, and the marks."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mvlesson.cli import main
from mvlesson.course import ROOT
from mvlesson.homework.setting import load
from tests import harness
from tests.browser import learning_system
from tests.browser.boxes import cells, entry, fill, holds
from tests.homework.students import by_hand

STARTING = 180_000  # milliseconds, for Python in the browser
RAW, STATUS = "cmi.core.score.raw", "cmi.core.lesson_status"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    """The example, written out with few variants."""
    file = tmp_path_factory.mktemp("homework") / "week.toml"
    example = (ROOT / "examples" / "week5.toml").read_text("utf-8")
    file.write_text(f"variants = 20\n{example}".replace('"Week 5"', '"Q&A <5>"'), "utf-8")
    done = run("homework", file, file.with_suffix(""))
    assert done.exit_code == 0, (done.output, done.exception)
    return file


@pytest.fixture
def device(browser):
    """`device()` is a tab of a new browser. Any error or outside request fails."""
    contexts, faults = [], []

    def new(**options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(STARTING)
        ours = ("http://127.0.0.1:", "blob:", "data:")
        context.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: m.type == "error" and faults.append(m.text))
        return context.new_page()

    yield new
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture
def system(week):
    if not learning_system.RUN_TIME.exists():
        pytest.skip("run: npm install --no-save scorm-again")
    with learning_system.running(week.with_suffix(".zip")) as system:
        yield system


def launch(page, system, query):
    page.goto(f"{system.address}/player.html?{query}")
    sco = page.frame_locator("iframe").frame_locator("iframe")
    sco.locator("#check-q1-S").wait_for()
    return sco


def check(page, box, typed, said):
    fill(page, box, typed)
    page.locator(f"#check-{box}").click()
    expect(page.locator(f".mv-part:has(#box-{box})")).to_contain_text(said)


def downloaded(page, button, folder):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(file := folder / download.value.suggested_filename)
    return file


def marks(week, *files):
    table = re.search("Wrote (.*csv)", run("mark", week, *files).output)[1]
    with Path(table).open(encoding="utf-8-sig", newline="") as opened:
        return {row["id"]: (row["mark"], row["notes"]) for row in csv.DictReader(opened)}


def test_the_package_is_whole_small_and_holds_no_key(week):
    package, key = week.with_suffix(".zip"), week.with_name("week-key.md").read_text("utf-8")
    assert package.stat().st_size <= 16_000_000
    assert key.count("key to variant") == 20 and run("key", week, "ann").output in key
    with ZipFile(package) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
        assert listed == set(archive.namelist()) - {"imsmanifest.xml"}
        given = b"".join(map(archive.read, listed))
    item, resource = manifest.find(".//{*}item"), manifest.find(".//{*}resource")
    assert item.get("identifierref") == resource.get("identifier")
    assert item.findtext("{*}title") == "Q&A <5>" and resource.get("href") in listed
    answers = re.findall(r"(?m)^    (?:\w+_cov|\w+_interval) = (.*)", key)
    assert len(answers) == 60 and not [each for each in answers if each.encode() in given]


def test_the_pages_are_kept_for_no_network_and_the_package_is_not(week):
    folder = week.with_suffix("")
    assert 'register("./offline.js")' in (folder / "index.html").read_text("utf-8")
    assert '"python/python.js"' in (folder / "offline.js").read_text("utf-8")
    with ZipFile(week.with_suffix(".zip")) as archive:
        assert b"serviceWorker" not in archive.read("index.html")


def test_the_lecturers_own_files_are_never_overwritten(week, tmp_path):
    (tmp_path / "notes.zip").write_text("mine")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / ".mvlesson-site").write_text("index.html")
    for folder, said in (("notes", "notes.zip was not written"), ("site", "site was not written")):
        assert said in run("homework", week, tmp_path / folder).output
    assert "does not hold" in run("homework", week, week.parent).output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.zip", "site"]


@pytest.mark.thorough
def test_two_learners_in_a_frame_and_one_resumes_elsewhere(week, system, device):
    ann, bob = by_hand(load(week), "ann", "divided-by-n"), by_hand(load(week), "bob")
    sco = launch(page := device(), system, "id=ann")
    story = sco.locator(".mv-story").first.inner_text()
    check(sco, "q1-S", ann["q1-S"], "Divided by n")
    check(sco, "q1-mean_cov", ann["q1-mean_cov"], "given your earlier answer")
    page.evaluate("calls.length = 0")
    sco.locator("#box-q1-h0").fill("half ty")
    page.wait_for_function("calls.includes('Commit')")
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("calls.at(-1) === 'Finish'")
    record = system.records["ann"]
    assert (record[RAW], record[STATUS], record["cmi.core.exit"]) == (
        "11.76",
        "incomplete",
        "suspend",
    )
    assert record["cmi.interactions.0.student_response"] == ann["q1-S"]
    assert [record[f"cmi.interactions.{n}.result"] for n in range(3)] == [
        "wrong",
        "neutral",
        "correct",
    ]
    assert page.evaluate("faults") == []

    sco = launch(page, system, "id=bob")  # at the same computer
    assert sco.locator(".mv-story").first.inner_text() != story
    expect(sco.locator("#box-q1-S")).to_have_value("")
    check(sco, "q1-S", bob["q1-S"], "2 of 2 marks")
    page.close()

    sco = launch(page := device(viewport={"width": 390, "height": 700}), system, "id=ann")
    expect(sco.locator("#box-q1-h0")).to_have_value("half ty")
    expect(sco.locator("#help-q1-S")).to_contain_text("1 try left")
    sco.locator("#box-q1-h0").fill(ann["q1-h0"])
    sco.locator("#hand-in").click()
    expect(sco.locator("#closing")).to_contain_text("press again")
    sco.locator("#hand-in").click()
    expect(sco.locator("#closing")).to_contain_text("Finished, with 4 of 17")
    assert page.evaluate("faults") == []
    assert (record[RAW], record[STATUS], system.records["bob"][RAW]) == (
        "23.53",
        "completed",
        "11.76",
    )

    sco = launch(page, system, "id=bob&mode=review")
    check(sco, "q1-h0", bob["q1-h0"], "This does not count")
    assert {*page.evaluate("calls")} == {"Initialize", "GetValue"}


@pytest.mark.thorough
def test_a_refused_save_is_told_and_made_good(week, system, device, tmp_path):
    right = by_hand(load(week), "cy")
    sco = launch(page := device(), system, "id=cy")
    system.refusing = True
    check(sco, "q1-h0", right["q1-h0"], "2 of 2 marks")
    expect(sco.locator("#refused")).to_be_in_viewport()
    file = downloaded(page, sco.locator("#refused").get_by_text("Download"), tmp_path)
    assert marks(week, file) == {"cy": ("2", "")} and not system.records["cy"]
    system.refusing = False
    sco.locator("#refused [data-do=keep]").dispatch_event("click")  # a draft may have retried it
    expect(sco.locator("#refused")).to_be_hidden()
    record = system.records["cy"]
    assert (record[RAW], record["cmi.core.score.max"]) == ("11.76", "100")
    assert (record["cmi.interactions.1.id"], record["cmi.core.exit"]) == ("q1-h0", "suspend")
    assert page.evaluate("faults") == []


def test_a_grid_on_a_phone_is_read_before_it_costs_a_try(week, device):
    page = device(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    with harness.files(week.with_suffix("")) as address:
        page.goto(address)
        page.get_by_label("student id").fill("ann")
        page.keyboard.press("Enter")
        answer = entry(page, "q1-S")
        cells(answer).first.tap()
        page.keyboard.type("1/8+1/4\n2\n2\n900")
        expect(answer.locator(".mv-reading")).to_contain_text("0.375")
        expect(page.locator("#help-q1-S")).to_be_empty()
        page.reload()
        cells(answer).last.tap()
        holds(answer, "1/8+1/4", "2", "2", "900")
        answer.get_by_role("button", name="Next").tap()
        expect(page.locator("#help-q1-S")).to_contain_text("left", timeout=STARTING)
        expect(cells(answer).last).to_have_attribute("aria-invalid", "true")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_on_a_web_host_from_an_id_to_marks(week, device, tmp_path):
    def start(id):
        page.get_by_label("student id").fill(id)
        page.keyboard.press("Enter")
        page.locator("#check-q1-S").wait_for()

    right, page = by_hand(load(week), "007 zoë"), device()
    with harness.files(week.with_suffix("")) as address:
        page.goto(f"{address}/index.html?from=mail")
        start(" 007  Zoë ")
        expect(page.locator("#student")).to_have_text("007 Zoë")
        check(page, "q1-S", right["q1-S"], "2 of 2 marks")
        page.locator("#box-q1-h0").fill(right["q1-h0"])
        page.reload()
        expect(page.locator("#box-q1-h0")).to_have_value(right["q1-h0"], timeout=STARTING)

        page.get_by_text("Change id").click()
        expect(page.locator("#left")).to_contain_text("007 Zoë")
        start("008")
        expect(page.locator("#box-q1-S")).to_have_value("")
        page.get_by_text("Change id").click()
        start("007zoË")
        file = downloaded(page, page.locator("#hand-in"), tmp_path)
        expect(page.locator("#score")).to_have_text("4 of 17 marks")
        assert marks(week, file) == {"007zoË": ("4", "")}

        other = page.context.new_page()  # the next person at this computer
        other.goto(address)
        expect(other.get_by_label("student id")).to_have_value("")

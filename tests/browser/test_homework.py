"""Homework from end to end: the command, the pages in a browser, and the marks."""

import csv
import json
import re
import shutil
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
from tests.homework.students import RAW, STATUS, by_hand
from tests.homework.week5 import BAKERY, ESTIMATED, FROZEN, TARGET, ZOE, week5

STARTING = 180_000  # milliseconds, for Python in the browser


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

    def note(message):
        is_cut_off = "net::ERR_" in message.text  # which some tests do on purpose
        if message.type == "error" and not is_cut_off:
            faults.append(message.text)

    def new(**options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(STARTING)
        ours = ("http://127.0.0.1:", "blob:", "data:")
        context.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note)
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


def launch(page, system, query, box="q1-S"):
    page.goto(f"{system.address}/player.html?{query}")
    sco = page.frame_locator("iframe").frame_locator("iframe")
    sco.locator(f"#check-{box}").wait_for()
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
    sco.locator("#box-q1-h0").fill("half ty")
    page.wait_for_timeout(3000)
    leave(page)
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
    until(page, lambda: system.records["bob"].get(RAW) == "11.76")
    page.close()

    sco = launch(page := device(viewport={"width": 390, "height": 700}), system, "id=ann")
    expect(sco.locator("#box-q1-h0")).to_have_value("half ty")
    expect(sco.locator("#help-q1-S")).to_contain_text("1 try left")
    sco.locator("#box-q1-h0").fill(ann["q1-h0"])
    finish(sco)
    expect(sco.get_by_text("Finished, with 4 of 17")).to_be_visible()
    assert page.evaluate("faults") == []
    assert (record[RAW], record[STATUS], system.records["bob"][RAW]) == (
        "23.53",
        "completed",
        "11.76",
    )

    sco = launch(page, system, "id=bob&mode=review")
    check(sco, "q1-h0", bob["q1-h0"], "This does not count")
    assert {*page.evaluate("calls")} == {"Initialize", "GetValue"}


def finish(sco):
    sco.locator("#hand-in").click()
    expect(sco.get_by_text("press again")).to_be_visible()
    sco.locator("#hand-in").click()


def leave(page):
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("calls.at(-1) === 'Finish'")


def until(page, holds):
    """Waits for the learning system's server."""
    for _ in range(300):
        if holds():
            return
        page.wait_for_timeout(100)
    raise AssertionError("It never came to hold.")


@pytest.mark.thorough
@pytest.mark.parametrize("trouble", ["offline", "down", "saves are refused", "logged out"])
def test_finished_is_said_only_once_the_host_has_the_work(week, system, device, tmp_path, trouble):
    right, record = by_hand(load(week), "cy"), system.records["cy"]
    sco = launch(page := device(), system, "id=cy")
    check(sco, "q1-S", right["q1-S"], "2 of 2 marks")
    until(page, lambda: record.get(RAW) == "11.76")
    page.wait_for_timeout(1000)  # for the host's answer after that commit
    page.context.set_offline(trouble == "offline")
    system.trouble = "down" if trouble == "offline" else trouble
    check(sco, "q1-h0", right["q1-h0"], "2 of 2 marks")
    expect(sco.locator("#unsent")).to_be_in_viewport()
    finish(sco)
    expect(sco.get_by_text("Not handed in yet")).to_be_visible()
    expect(sco.locator("#unsent-what")).to_have_text("your answer to 1(b), and your final score")
    expect(sco.get_by_text("Finished, with")).to_be_hidden()
    file = downloaded(page, sco.locator("#unsent").get_by_text("Download"), tmp_path)
    assert marks(week, file) == {"cy": ("4", "")} and record[RAW] == "11.76"

    system.trouble = ""
    if trouble == "offline":
        page.context.set_offline(False)
    elif trouble != "down":  # A host that was down is tried again with no press.
        sco.locator("#unsent [data-do=resend]").dispatch_event("click")
    patience = 30_000 if trouble == "down" else 8000
    expect(sco.get_by_text("Finished, with 4 of 17")).to_be_visible(timeout=patience)
    expect(sco.locator("#unsent")).to_be_hidden()
    assert [record[name] for name in (RAW, STATUS, "cmi.core.score.max", "cmi.core.exit")] == [
        "23.53",
        "completed",
        "100",
        "suspend",
    ]
    assert record["cmi.interactions.1.student_response"] == right["q1-h0"]
    assert page.evaluate("faults") == []


@pytest.mark.thorough
def test_handing_in_makes_good_a_loss_that_nothing_showed(week, system, device):
    right, record = by_hand(load(week), "di"), system.records["di"]
    sco = launch(page := device(), system, "id=di")
    system.trouble = "saves are lost"
    check(sco, "q1-S", right["q1-S"], "2 of 2 marks")
    page.wait_for_timeout(3000)
    assert RAW not in record and sco.locator("#unsent").is_hidden()
    system.trouble = ""
    finish(sco)
    expect(sco.get_by_text("Finished, with 2 of 17")).to_be_visible()
    assert (record[RAW], record["cmi.interactions.0.result"]) == ("11.76", "correct")


@pytest.mark.thorough
def test_a_preview_spends_nothing_and_a_deleted_attempt_waits(week, system, device):
    right, page = by_hand(load(week), "eve"), device()
    sco = launch(page, system, "id=eve&mode=browse")
    check(sco, "q1-h0", "77", "1 try left")
    leave(page)
    until(page, lambda: system.records["eve"])
    assert system.records["eve"] == {STATUS: "browsed"}

    sco = launch(page, system, "id=eve")
    expect(sco.locator("#box-q1-h0")).to_have_value("")
    check(sco, "q1-h0", right["q1-h0"], "2 of 2 marks")
    finish(sco)
    expect(sco.get_by_text("Finished, with 2 of 17")).to_be_visible()
    sco = launch(page, system, "id=eve&mode=browse")
    expect(sco.locator("#score")).to_have_text("0 of 17 marks")
    expect(sco.locator("#box-q1-h0")).to_have_value("")
    leave(page)
    assert (system.records["eve"][RAW], system.records["eve"][STATUS]) == ("11.76", "completed")

    del system.records["eve"]
    page.goto(f"{system.address}/player.html?id=eve")
    sco.locator("#choice").wait_for()
    leave(page)
    until(page, lambda: system.records["eve"])
    assert system.records["eve"][STATUS] == "incomplete" and RAW not in system.records["eve"]
    page.reload()
    page.once("dialog", lambda dialog: dialog.accept())
    sco.locator("#afresh").click()
    check(sco, "q1-h0", "77", "1 try left")
    until(page, lambda: system.records["eve"].get(RAW) == "0")
    assert page.evaluate("faults") == []


@pytest.mark.thorough
def test_work_from_the_first_release_outlives_edits(system, device, tmp_path):
    """The folder, the browser's storage and SCORM's state start as that release left them."""
    file, folder, page = tmp_path / "week5.toml", tmp_path / "week5", device()
    folder.mkdir()
    (folder / ".mvlesson-homework").write_text("index.html")
    shutil.copy(FROZEN / "version-1-page.html", folder / "index.html")
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))

    def publish(*questions):
        file.write_text(week5(*questions), "utf-8")
        done = run("homework", file, folder)
        assert done.exit_code == 0, (done.output, done.exception)
        return done.output

    assert "Question 1: It was question 3." in publish(BAKERY, ESTIMATED, TARGET)
    with harness.files(folder) as address:
        page.goto(address)
        stored = json.loads((FROZEN / "version-1-browser.json").read_text())
        page.evaluate("stored => Object.assign(localStorage, stored) && 0", stored)
        page.get_by_label("student id").fill(ZOE)
        page.keyboard.press("Enter")
        expect(page.locator("#score")).to_have_text("10 of 17 marks", timeout=STARTING)
        expect(page.locator("#box-q1-prediction_interval")).to_have_value("15 ± 2.3")
        fill(page, "q1-prediction_interval", "never checked")

        system.upload(folder.with_suffix(".zip"))
        system.records[ZOE] = json.loads((FROZEN / "version-1-scorm.json").read_text())["begun"]
        sco = launch(learner := device(), system, f"id={ZOE}", "q2-S")
        expect(sco.locator("#score")).to_have_text("10 of 17 marks")
        until(learner, lambda: system.records[ZOE]["cmi.suspend_data"].startswith("mv2"))
        system.trouble = "down"
        check(sco, "q1-prediction_interval", "15 ± 2.306*2.739", "3 of 3 marks")
        learner.goto("about:blank")

        said = publish(TARGET, ESTIMATED, BAKERY.replace("Sxx = 40", "Sxx = 20"))
        assert "Question 3: It was question 1. Its givens have changed." in said
        page.reload()
        expect(page.locator("#edits")).to_contain_text("Question 3 has new", timeout=STARTING)
        expect(page.locator("#box-q3-h0")).to_have_value("")
        expect(page.locator("#box-q2-h0")).to_have_value("21/40")
        check(page, "q3-prediction_interval", "1 to 2", "1 try left")
        saved = downloaded(page, page.locator("#hand-in"), tmp_path)
        assert marks(file, saved)[ZOE][0] == "10" and "never checked" in saved.read_text()

    system.trouble = ""
    system.upload(folder.with_suffix(".zip"))
    launch(learner, system, f"id={ZOE}", "q2-S")
    until(learner, lambda: system.records[ZOE][RAW] == "76.47")  # 13 of 17, with the unsent answer
    assert not [url for url in fetched if "/rest-" in url]


@pytest.mark.thorough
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
        answer.get_by_role("button", name="Send").tap()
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
        page.locator("#hand-in").dblclick()
        expect(page.locator("#hand-in-list").get_by_text("1(b)")).to_be_visible()
        copy = downloaded(page, page.locator("#save-copy"), tmp_path).rename(tmp_path / "copy")
        expect(page.locator("#score")).to_have_text("2 of 17 marks")
        page.locator("#hand-in").click()
        page.locator("#hand-in-list").wait_for()
        file = downloaded(page, page.locator("#hand-in"), tmp_path)
        expect(page.locator("#score")).to_have_text("4 of 17 marks")
        assert marks(week, file) == {"007zoË": ("4", "")}

        other = page.context.new_page()  # the next person at this computer
        other.goto(address)
        expect(other.get_by_label("student id")).to_have_value("")
        other.close()

        page.evaluate("localStorage.clear(), sessionStorage.clear()")  # as Safari does
        page.reload()
        start("007 zoë")
        with page.expect_file_chooser() as chooser:
            page.locator("#open-copy").click()
        chooser.value.set_files(copy)
        expect(page.locator("#score")).to_have_text("2 of 17 marks")
        expect(page.locator("#box-q1-h0")).to_have_value(right["q1-h0"])

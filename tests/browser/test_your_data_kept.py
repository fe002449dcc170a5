"""Nothing on /your-data/ is lost, and nothing is swapped for an example."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests import harness
from tests.browser.proxy import Relay
from tests.browser.test_nothing_lost import notice, opened
from tests.browser.test_your_data import upload

pytestmark = pytest.mark.thorough

CLEAN = (Path(__file__).parents[1] / "data" / "files" / "clean.csv").read_bytes()
STORED = "() => new Promise(done => { indexedDB.open('mvlesson-files').onsuccess = ({target}) => target.result.transaction('files').objectStore('files').count().onsuccess = e => done(e.target.result) })"  # noqa: E501


def drop(page, *sizes):
    page.evaluate(
        """sizes => {
            const dataTransfer = new DataTransfer();
            for (const size of sizes) dataTransfer.items.add(new File([new Uint8Array(size)], "a.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",  # noqa: E501
        sizes,
    )


def prepare(page):
    """The slider is moved to x = 10, from a stop that is not where it starts."""
    expect(page.locator(".mv-read")).not_to_contain_text("mpg")
    page.get_by_role("textbox", name="Formula").fill("y ~ x")
    page.keyboard.press("Enter")
    page.get_by_label("Go to").fill("9")
    page.keyboard.press("Enter")
    expect(page.locator("#answers")).to_contain_text("x = 9,")
    page.get_by_role("slider", name="x₀").press("ArrowRight")
    is_as_prepared(page)


def is_as_prepared(page):
    expect(page.locator(".mv-answers")).to_contain_text("23.0242 to 32.7628", timeout=60_000)
    expect(page.get_by_role("textbox", name="Formula")).to_have_value("y ~ x")
    expect(page.get_by_role("slider", name="x₀")).to_have_attribute("aria-valuetext", "10")
    page.locator(".mv-form[aria-busy=false]").wait_for()


def test_a_wrong_file_a_misspelt_heading_too_much_and_too_many(visit):
    page = visit("/your-data/")
    upload(page, CLEAN)
    prepare(page)
    for wrong, why in ((b"%PDF-1.4", "This is a PDF"), (b"\x89PNG", "This is a picture")):
        upload(page, wrong, "wrong.csv")
        expect(page.get_by_text(why)).to_be_visible()
        expect(page.locator(".mv-answers")).to_have_count(0)
    page.get_by_role("button", name="Back to mine.csv").click()
    is_as_prepared(page)
    assert page.evaluate(STORED) == 1
    upload(page, b"%PDF-1.4", "wrong.csv")
    expect(page.get_by_text("The file has not been kept")).to_be_visible()
    harness.reload(page)
    is_as_prepared(page)
    upload(page, b"xx" + CLEAN[1:], "misspelt.csv")
    expect(page.get_by_text("“y ~ x”, is not used here")).to_be_visible()
    upload(page, CLEAN + b"\n", "corrected.csv")
    is_as_prepared(page)
    for sizes, why in (([51 * 2**20], "over 50 MB"), ([5, 5], "one file at a time")):
        drop(page, *sizes)
        expect(page.get_by_text(why)).to_be_visible()
        is_as_prepared(page)


def test_a_paste_outlives_a_reload_a_link_and_its_tab_until_it_is_forgotten(context, server):
    page = opened(context, server + "/your-data/")
    page.get_by_label("Or paste").fill(CLEAN.decode())
    prepare(page)
    page.get_by_label("Or paste").press("Control+Home")
    page.keyboard.type("q")
    expect(page.get_by_text("There is no column called")).to_be_visible()
    page.keyboard.press("Backspace")
    is_as_prepared(page)
    expect(page.get_by_role("group", name="Yours").get_by_role("button")).to_have_count(1)

    harness.reload(page)
    is_as_prepared(page)
    expect(page.get_by_label("Or paste")).to_have_value(CLEAN.decode())
    page.get_by_role("link", name="its own noise").click()
    page.wait_for_url("**/new-observation/")
    harness.drawn(page)
    page.go_back()
    is_as_prepared(page)
    page.close()
    page = opened(context, server + "/your-data/")
    is_as_prepared(page)

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget my data").click()
    expect(page.locator(".mv-answers")).to_contain_text("mpg")
    assert page.evaluate(STORED) == 0
    assert "y ~ x" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    expect(page.get_by_label("Or paste")).to_have_value("")


def test_corrections_outlast_a_mended_typo_and_the_same_file_chosen_again(visit):
    page = visit("/your-data/")
    yours = page.get_by_role("group", name="Yours").get_by_role("button")
    box = page.get_by_label("Or paste")
    box.fill("x\ty\n1\t3\n2\t5\n3\t70\n4\t9\n5\t1")
    expect(page.get_by_text("Read 5 rows")).to_be_visible()
    page.get_by_label("Use row 4").uncheck()
    expect(page.get_by_text("Read 4 rows")).to_be_visible()
    box.press("Control+End")
    page.keyboard.type("1")
    expect(page.locator(".mv-read td").last).to_have_text("11")
    expect(page.get_by_label("Use row 4")).not_to_be_checked()
    expect(yours).to_have_count(1)

    upload(page, CLEAN)
    expect(page.get_by_text("Read 12 rows")).to_be_visible()
    page.get_by_label("Use row 3").uncheck()
    expect(page.get_by_text("Read 11 rows")).to_be_visible()
    upload(page, CLEAN, "mine (1).csv")
    expect(yours).to_have_text(["mine (1).csv", "Pasted"])
    expect(page.get_by_text("Read 11 rows")).to_be_visible()


def test_a_refused_file_is_stored_once_a_correction_makes_it_readable(visit):
    page = visit("/your-data/")
    upload(page, b'x y;"z\n1 2;3\n4 5;6\n7 9;1\n')
    expect(page.get_by_text("The file has not been kept")).to_be_visible()
    page.get_by_label("Separator").select_option(label="spaces")
    expect(page.get_by_text("Read 3 rows")).to_be_visible()
    page.get_by_label("Use row 2").uncheck()
    expect(page.get_by_text("Read 2 rows")).to_be_visible()
    harness.reload(page)
    expect(page.get_by_text("Read 2 rows")).to_be_visible()


def test_the_oldest_of_too_many_files_is_not_dropped_unsaid(visit):
    page = visit("/your-data/")
    for i in range(21):
        upload(page, f"x,y\n1,2\n3,{i}\n".encode(), f"{i}.csv")
        expect(page.get_by_role("button", name=f"{i}.csv", exact=True)).to_be_visible()
    expect(page.get_by_text("“0.csv”, has been removed")).to_be_visible()
    assert page.evaluate(STORED) == 20


def test_a_file_outlives_a_cut_and_the_server(context):
    command = (*harness.LAZY_COURSE, "--port", str(harness.free_port()))
    with harness.running(command) as (_, address):
        relay = Relay(address)
        page = opened(context, relay.address + "/your-data/")
        upload(page, CLEAN)
        prepare(page)
        sent = []
        page.on("request", lambda request: sent.append(request.post_data or ""))
        relay.sleep()
        page.get_by_role("slider", name="x₀").press("ArrowLeft")
        expect(notice(page)).to_be_visible()
        expect(page.locator("#answers > .mv-result")).to_have_css("opacity", "0.4")
        relay.wake()
        expect(page.locator("#answers")).to_contain_text("x = 9,")
        expect(page.locator("#answers > .mv-result")).to_have_css("opacity", "1")
        assert sent and not any("base64" in body for body in sent)  # Python had the file
        relay.sleep()
    page.get_by_role("slider", name="x₀").press("ArrowRight")
    with harness.running(command):
        relay.wake()
        is_as_prepared(page)

"""After one visit the site needs no network, and a republished one takes its place."""

import shutil

import pytest
from playwright.sync_api import expect

from mvlesson.site import offline
from tests import harness

pytestmark = pytest.mark.thorough

# Playwright would take a promise for true, so this answers from the try before.
ALL_KEPT = """() => {
    const names = performance.getEntriesByType("resource").map(each => each.name);
    Promise.all([location.href.split("?")[0], ...names].filter(name => name.startsWith("http"))
        .map(name => caches.match(name))).then(found => (window.allKept = found.every(Boolean)));
    return window.allKept;
}"""


def answer(page, text, verdict):
    page.locator("[name=h0]").fill(text)
    page.locator("[name=h0]").press("Enter")
    expect(page.locator("#said-h0")).to_contain_text(verdict, timeout=120_000)


def test_what_was_opened_works_with_no_server_and_follows_a_new_site(
    browser, site_folder, tmp_path
):
    folder, port = shutil.copytree(site_folder, tmp_path / "site"), harness.free_port()
    with browser.new_context() as context:
        page = context.new_page()
        with harness.files(folder, port) as base:
            harness.load(page, base + "/new-observation/")
            page.wait_for_function(ALL_KEPT, polling=200)
            page.goto(base + "/practice/?problem=plug-in")
            answer(page, "0.55", "0.55")
            page.wait_for_function(ALL_KEPT, polling=200)
        context.new_cdp_session(page).send("Network.clearBrowserCache")

        harness.load(page, base + "/new-observation/")
        page.get_by_label("Dose x₀ in the worked example").press("End")
        expect(page.locator(".mv-working", has_text="x₀ = (1, 3)")).to_be_visible()
        page.goto(base + "/practice/?problem=plug-in")
        answer(page, "0.45", "✓ Right")
        page.goto(base + "/design/")  # which was never opened
        expect(page.get_by_role("heading")).to_have_text("No connection")
        page.get_by_role("link", name="Go back").click()
        expect(page.locator("[name=h0]")).to_have_value("0.45")

        for name in ("new-observation/index.html", "practice/index.html", offline.WORKER):
            text = (folder / name).read_text(encoding="utf-8")
            new = text.replace("<title>", "<title>New: ", 1).replace("// ", "// new ", 1)
            (folder / name).write_text(new, encoding="utf-8")
        with harness.files(folder, port):
            page.reload()
            assert page.title().startswith("New: ")
            page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
            renewed = """at => (caches.match(at).then(kept => kept.text())
                .then(text => (window.renewed = text.includes("<title>New: "))), window.renewed)"""
            page.wait_for_function(renewed, arg=base + "/new-observation/", polling=200)
        assert "<title>New: " in page.goto(base + "/new-observation/").text()


def test_any_change_to_a_file_changes_the_worker(tmp_path):
    workers = []
    for k, words in enumerate(["old", "old", "new"]):
        (folder := tmp_path / str(k)).mkdir()
        (folder / "index.html").write_text(f"<title></title>{words}")
        offline.add_worker(folder)
        workers.append((folder / offline.WORKER).read_text(encoding="utf-8"))
    assert workers[0] == workers[1] != workers[2]

import sys
from urllib.request import urlopen

from playwright.sync_api import expect

from mvlesson.course import HOME, LESSONS
from mvlesson.site import write_site
from tests import harness


def test_the_static_site_works_under_a_prefix(visit, tmp_path):
    write_site(tmp_path / "stats" / "week 5")
    host = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", tmp_path]
    with harness.running(host, stderr=(tmp_path / "log").open("w")) as (_, base):
        links = set()
        for lesson in (HOME, *LESSONS):
            page = visit("/stats/week%205" + lesson.address, base=base, width=390)
            scrubber = page.locator(".mv-scrubber").first
            expect(scrubber.get_by_role("img").first).to_be_visible()
            assert page.evaluate("App.scrollWidth") <= 390
            before = scrubber.inner_html()
            slider = scrubber.get_by_role("slider")
            slider.press("End" if slider.input_value() == "0" else "Home")
            assert scrubber.inner_html() != before
            # Nothing that needs Python is on show.
            expect(page.locator("marimo-ui-element > :not(marimo-anywidget)")).to_have_count(0)
            links |= set(page.locator("a:visible").evaluate_all("all => all.map(a => a.href)"))
            if lesson.slug == "new-observation":
                page.get_by_role("radio").first.check()
                page.locator(".mv-check summary").first.click()
                expect(page.locator(".mv-why:visible")).to_contain_text("49.9%")
                expect(page.locator(".mv-static").first).to_contain_text("live version")
            page.close()
        assert all(link.startswith(base + "/stats/week%205/") for link in links)
        assert all(urlopen(link).status == 200 for link in links)

"""The lessons as `mvlesson site` writes them, on a plain file server, under a path with a space."""

from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from tests.browser.lessons import open_everything, pictures

from mvlesson.course import HOME, LESSONS


@pytest.mark.parametrize("lesson", [HOME, *LESSONS], ids=lambda page: page.slug or "home")
def test_every_control_changes_its_picture_and_reset_undoes_it(visit, site, lesson):
    page = visit(lesson.address, base=site, width=390)
    open_everything(page)
    assert page.evaluate("App.scrollWidth") <= 390
    expect(page.locator("marimo-ui-element > :not(marimo-anywidget)")).to_have_count(0)
    expect(page.locator("mv-setting:empty")).to_have_count(0)
    for lab in page.locator(".mv-lab").all():
        expect(lab.get_by_role("img").first).to_be_visible()
        start = pictures(lab)
        for control in lab.locator("select, input, .mv-buttons button").all():
            use(control)
            page.wait_for_function(
                f"([lab, old]) => ({pictures.script})(lab) !== old",
                arg=[lab.element_handle(), start],
            )
            lab.get_by_role("button", name="Reset").click()
            page.wait_for_function(
                f"([lab, old]) => ({pictures.script})(lab) === old",
                arg=[lab.element_handle(), start],
            )
    links = set(page.locator("a:visible").evaluate_all("all => all.map(a => a.href)"))
    assert all(link.startswith(site) and urlopen(link).status == 200 for link in links)


def use(control):
    match control.evaluate("control => control.type"):
        case "range":
            control.press("End" if control.input_value() == "0" else "Home")
        case "select-one":
            control.select_option(index=int(control.evaluate("menu => menu.selectedIndex === 0")))
        case _:
            control.click()

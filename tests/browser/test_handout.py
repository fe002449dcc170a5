import pytest
from playwright.sync_api import expect

from tests.browser.test_slides import printed

pytestmark = pytest.mark.thorough

BACKGROUNDS = """() => [...document.querySelectorAll(':has(.mv-title)')]
    .map(box => getComputedStyle(box).backgroundColor)"""


@pytest.fixture(params=["visit", "visitor"])
def either(request):
    """A live notebook, and a light page."""
    return request.getfixturevalue(request.param)


def test_a_dark_lesson_prints_on_white_with_its_panels_side_by_side(either):
    page = either("/mean-response/", width=673, color_scheme="dark")  # A4, inside the margins
    expect(page.locator("body.dark")).to_have_count(1)
    page.emulate_media(media="print")
    assert set(page.evaluate(BACKGROUNDS)) <= {"rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"}
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
    panels = page.locator(".mv-scrubber").first.locator(".mv-panels > svg[role=img]")
    assert panels.nth(0).bounding_box()["y"] == panels.nth(1).bounding_box()["y"]


def test_a_handout_shows_what_each_menu_is_set_to(either):
    page = either("/assumptions/")
    menus = page.locator(".mv-controls select")
    menus.first.select_option(index=1)
    settings = menus.evaluate_all("all => all.map(menu => menu.selectedOptions[0].text)")
    page.emulate_media(media="print")
    assert len(settings) > 2 and all(menu.is_visible() for menu in menus.all())
    expect(page.locator(".mv-controls button:visible:not([role])")).to_have_count(0)
    words = " ".join(printed(page))
    assert [setting for setting in settings if setting not in words] == []
